//! The whole matrix, its histogram and the whole graph as arrays.

use fewest::internal::{TableChoice, edges};
use fewest::{Builder, ErrorKind, Table, TableSpec};
use numpy::PyArray1;
use numpy::ndarray::ArrayView1;
use pyo3::prelude::*;

use crate::arrays::Array;
use crate::errors::{bad_input, exception};
use crate::moves::Moves;
use crate::waiting::{Stop, interruptibly};

/// A matrix without a table is built in memory up to this size, and one is unpacked up to the other.
const MAX_IMPLIED_BUILD: u64 = 256 << 20;
const MAX_UNPACKED_BYTES: u128 = 2 << 30;

/// The owner of a table whose bytes a NumPy array points into. The array keeps it alive.
#[pyclass(frozen)]
struct Owner(Table);

pub(crate) fn matrix<'py>(
    py: Python<'py>,
    choice: &TableChoice,
) -> PyResult<(Array<'py, u8>, usize)> {
    let spec = choice.spec().map_err(exception)?;
    let (table, unpacked) = interruptibly(py, |stop| {
        let table = open_or_build(choice, &spec, stop)?;
        if table.matrix().map_err(exception)?.is_some() {
            return Ok((table, None));
        }
        if spec.matrix_rows() as u128 * spec.states() as u128 > MAX_UNPACKED_BYTES {
            return Err(bad_input(format!(
                "the whole matrix of {spec} would take more than 2 GiB; ask `distances` for the parts that you need"
            )));
        }
        let mut entries = Vec::new();
        for index in (0..spec.matrix_rows()).take_while(|_| stop.flow().is_continue()) {
            entries.extend(table.matrix_row(index).map_err(exception)?.unwrap_or_default());
        }
        table.check_unchanged().map_err(exception)?;
        Ok((table, Some(entries)))
    })?;
    if let Some(entries) = unpacked {
        return Ok((PyArray1::from_vec(py, entries), spec.matrix_rows()));
    }
    let owner = Bound::new(py, Owner(table))?;
    let entries = ArrayView1::from(owner.get().0.matrix().map_err(exception)?.unwrap_or_default());
    // SAFETY: the array holds the owner, whose table never moves or frees its bytes. The caller
    // marks it read-only before anyone else sees it.
    Ok((
        unsafe { PyArray1::borrow_from_array(&entries, owner.clone().into_any()) },
        spec.matrix_rows(),
    ))
}

fn open_or_build(choice: &TableChoice, spec: &TableSpec, stop: &Stop) -> PyResult<Table> {
    match choice.open() {
        Err(error)
            if error.kind() == ErrorKind::MissingTable
                && spec.file_bytes() <= MAX_IMPLIED_BUILD =>
        {
            Builder::new(spec.clone()).on_progress(|_, _| stop.flow()).in_memory()
        }
        opened => opened,
    }
    .map_err(exception)
}

pub(crate) fn histogram(py: Python<'_>, choice: &TableChoice) -> PyResult<Vec<u64>> {
    let spec = choice.spec().map_err(exception)?;
    interruptibly(py, |stop| {
        let table = open_or_build(choice, &spec, stop)?;
        let counted = table.goal_histogram().transpose().unwrap_or_else(|| table.histogram());
        table.check_unchanged().and(counted).map(|histogram| histogram.counts).map_err(exception)
    })
}

pub(crate) fn graph<'py>(
    py: Python<'py>,
    spec: TableSpec,
    moves: &Moves,
) -> PyResult<Array<'py, i64>> {
    let edges = interruptibly(py, |stop| {
        let mut all = Vec::new();
        for edge in edges(&spec).take_while(|_| stop.flow().is_continue()) {
            if (all.len() * size_of::<i64>()) as u128 > MAX_UNPACKED_BYTES {
                return Err(bad_input(format!(
                    "the graph of {spec} has too many edges for 2 GiB; choose a smaller board"
                )));
            }
            all.extend(
                [edge.from, edge.to, moves.index_of(edge.step, edge.board)? as u64]
                    .map(u64::cast_signed),
            );
        }
        Ok(all)
    })?;
    Ok(PyArray1::from_vec(py, edges))
}
