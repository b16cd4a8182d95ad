//! The check of a heuristic that is written in Python.

use fewest::internal::Counterexample;
use fewest::judge::Domain;
use fewest::{Board, Case};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::arrays::arrays_of;
use crate::errors::Raised;

/// The start and the target, the distance, the value, and the board after a move with its value.
type Found = Option<(u64, Option<u64>, u32, f64, Option<(u64, f64)>)>;
/// The overestimates, the inconsistencies, and the fields of the error at each distance.
type Tally = (u64, u64, Vec<(u32, u64, u64, f64, f64, f64)>);
/// The cases, whether they are all, the mean value and distance, an overestimate, an inconsistency and the tally.
pub(crate) type Report = (u64, bool, f64, f64, Found, Found, Tally);

pub(crate) fn check(
    py: Python<'_>,
    domain: &Domain,
    heuristic: &Py<PyAny>,
    seed: u64,
) -> PyResult<Report> {
    let call = |cases: &[Case], values: &mut Vec<f64>| {
        Python::attach(|py| {
            py.check_signals()?;
            let found = heuristic.bind(py).call1(arrays_of(py, cases))?;
            values.extend(found.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?);
            Ok(())
        })
        .map_err(Raised)
    };
    let report = py.detach(|| domain.check_heuristic(seed, call)).map_err(|Raised(error)| error)?;
    let found = |found: Option<Counterexample>| {
        found.map(|Counterexample { case, distance, value, after, .. }| {
            (
                case.start.mask(),
                case.target.map(Board::mask),
                distance,
                value,
                after.map(|(board, value)| (board.mask(), value)),
            )
        })
    };
    let errors = (report.errors.iter())
        .map(|at| (at.distance, at.cases, at.overestimates, at.mean, at.least, at.greatest));
    Ok((
        report.cases,
        report.is_exhaustive,
        report.mean_value,
        report.mean_distance,
        found(report.overestimate),
        found(report.inconsistency),
        (report.overestimates, report.inconsistencies, errors.collect()),
    ))
}
