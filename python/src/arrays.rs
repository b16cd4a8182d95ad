//! Arrays of masks as cases, answered in parts on every core.

use std::time::{Duration, Instant};

use fewest::{Board, Case, Error, Oracle};
use numpy::ndarray::{ArrayView1, s};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::at_index;
use crate::waiting::{Stop, interruptibly};

const TASK: usize = 1 << 16;
const FEWEST_TASKS: usize = 256;
/// The most cases in one part. So few are answered by the calling thread alone, if a table makes
/// that quick.
const MAX_PART: usize = 2048;
const QUICK: Duration = Duration::from_millis(5);

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;

pub(crate) type CaseArrays<'py> = (Array<'py, u64>, Option<Array<'py, u64>>);

/// An array of masks with any stride, so that one target can serve every start without a copy.
pub(crate) type Masks<'py> = PyReadonlyArray1<'py, u64>;

struct Cases<'a> {
    starts: ArrayView1<'a, u64>,
    targets: Option<ArrayView1<'a, u64>>,
}

/// Fills `width` items of `out` for each case. `answer` appends the items of the cases from some index on, up to the
/// first that fails, and `convert` makes each what the array holds.
pub(crate) fn answer_each<Item, Out: Send>(
    oracle: &Oracle,
    (starts, targets): (&Masks<'_>, Option<&Masks<'_>>),
    (out, width): (&mut [Out], usize),
    answer: impl Fn(usize, &[Case], &mut Vec<Item>) -> Result<(), Error> + Sync,
    convert: impl Fn(Item) -> Out + Sync,
) -> PyResult<()> {
    let py = starts.py();
    let cases = Cases::new(starts, targets);
    let has_table = || matches!(oracle.table_for(Board::from_mask(cases.starts[0])), Ok(Some(_)));
    // Without a table a case may take long, so even a few are shared out.
    let task_length = match cases.starts.len() {
        count if count <= 1 || has_table() => TASK,
        count => count.div_ceil(FEWEST_TASKS).min(TASK),
    };
    let task = |number: usize, out: &mut [Out], stop: &Stop| {
        let (mut first, mut part, mut items, mut length) =
            (number * task_length, Vec::new(), Vec::new(), 1);
        let mut rest = out;
        while !rest.is_empty() && stop.flow().is_continue() {
            let (started, count) = (Instant::now(), length.min(rest.len() / width));
            cases.fill(first..first + count, &mut part);
            items.clear();
            answer(first, &part, &mut items)
                .map_err(|error| (first + items.len() / width, error))?;
            let slots = rest.split_off_mut(..items.len()).unwrap_or_default();
            slots.iter_mut().zip(items.drain(..)).for_each(|(slot, item)| *slot = convert(item));
            // Parts grow only while they are quick, so that Ctrl-C is seen soon.
            first += count;
            length = if started.elapsed() < QUICK {
                MAX_PART.min(4 * length)
            } else {
                length.div_ceil(2)
            };
        }
        Ok(())
    };
    let worded = |(index, error): (usize, Error)| at_index(index, error);
    if cases.starts.len() <= 1 || cases.starts.len() <= MAX_PART && has_table() {
        return py.detach(|| task(0, out, &Stop::default())).map_err(worded);
    }
    interruptibly(py, |stop| {
        let tasks = out.par_chunks_mut(task_length * width.max(1)).enumerate().with_max_len(1);
        tasks
            .find_map_first(|(number, out)| task(number, out, stop).err())
            .map_or(Ok(()), |fault| Err(worded(fault)))
    })
}

impl<'a> Cases<'a> {
    fn new(starts: &'a Masks<'_>, targets: Option<&'a Masks<'_>>) -> Self {
        Self { starts: starts.as_array(), targets: targets.map(Masks::as_array) }
    }

    fn fill(&self, indices: std::ops::Range<usize>, out: &mut Vec<Case>) {
        out.clear();
        let starts = self.starts.slice(s![indices.clone()]);
        let targets = self.targets.as_ref().map(|targets| targets.slice(s![indices]));
        let pair = |(&start, &target): (&u64, &u64)| {
            Case::pair(Board::from_mask(start), Board::from_mask(target))
        };
        match (starts.as_slice(), targets.as_ref().map(|array| (array, array.as_slice()))) {
            (Some(starts), Some((_, Some(targets)))) => {
                out.extend(starts.iter().zip(targets).map(pair))
            }
            (_, Some((targets, _))) => out.extend(starts.iter().zip(targets).map(pair)),
            (_, None) => {
                out.extend(starts.iter().map(|&start| Case::to_goal(Board::from_mask(start))))
            }
        }
    }
}

/// All the cases of these arrays as one list.
pub(crate) fn cases_of(starts: &Masks<'_>, targets: Option<&Masks<'_>>) -> Vec<Case> {
    let (cases, mut all) = (Cases::new(starts, targets), Vec::new());
    cases.fill(0..cases.starts.len(), &mut all);
    all
}

/// The masks of the starts, and of the targets if the cases have any.
pub(crate) fn arrays_of<'py>(py: Python<'py>, cases: &[Case]) -> CaseArrays<'py> {
    let starts = PyArray1::from_iter(py, cases.iter().map(|case| case.start.mask()));
    let targets: Option<_> = cases.iter().map(|case| case.target.map(Board::mask)).collect();
    (starts, targets.map(|targets| PyArray1::from_vec(py, targets)))
}
