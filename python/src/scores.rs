//! The scores of a column of candidates, as rows of numbers.

use std::sync::{Mutex, PoisonError};

use fewest::internal::{Score, Scorer};
use fewest::{Case, Oracle};
use numpy::ndarray::ArrayView1;
use pyo3::prelude::*;

use crate::arrays::{Masks, answer_each};
use crate::candidates::Candidates;
use crate::errors::exception;

pub(crate) fn fill(
    oracle: &Oracle,
    scorer: &Scorer,
    cases: (&Masks<'_>, Option<&Masks<'_>>),
    is_unreadable: ArrayView1<'_, bool>,
    candidates: &Bound<'_, PyAny>,
    rows: &mut [[i32; 5]],
) -> PyResult<()> {
    let called_by_numbers = scorer.names().iter().any(|name| name.parse::<u32>().is_ok());
    let candidates = Candidates::new(candidates, called_by_numbers)?;
    // Each part tells what it shows about the notation, and the earliest that shows anything counts.
    let notation = Mutex::new((usize::MAX, Ok(false)));
    let row = |score: Score| {
        let [a, b, c, d] = score.numbers().map(|number| number.map_or(-1, u32::cast_signed));
        [score.verdict as i32, a, b, c, d]
    };
    let answer = |first: usize, cases: &[Case], scores: &mut Vec<Score>| {
        let entry = |(index, &case): (usize, _)| {
            ((!is_unreadable[index]).then_some(case), candidates.get(index))
        };
        let entries = Vec::from_iter((first..).zip(cases).map(entry));
        scorer.score(oracle, &entries, scores)?;
        let shown = scorer.confirm_notation(&entries, scores);
        let mut earliest = notation.lock().unwrap_or_else(PoisonError::into_inner);
        if first < earliest.0 && !matches!(shown, Ok(false)) {
            *earliest = (first, shown);
        }
        Ok(())
    };
    answer_each(oracle, cases, (rows, 1), answer, row)?;
    notation.into_inner().unwrap_or_else(PoisonError::into_inner).1.map(drop).map_err(exception)
}
