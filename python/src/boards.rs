//! Arrays of boards from text and as text.

use fewest::internal::{ScrambleReader, board_reader};
use fewest::text::board_text;
use fewest::{Board, Case, Puzzle};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrays::{Array, Masks};
use crate::errors::{at_index, bad_input, exception};

pub(crate) fn masks<'py>(
    puzzle: &Puzzle,
    items: &Bound<'py, PyList>,
) -> (Array<'py, u64>, Vec<usize>) {
    let (read, mut others) = (board_reader(puzzle), Vec::new());
    let board = |item: &Bound<'_, PyAny>| read(item.cast::<PyString>().ok()?.to_str().ok()?).ok();
    let masks = items.iter().enumerate().map(|(index, item)| {
        board(&item).map_or_else(
            || {
                others.push(index);
                0
            },
            Board::mask,
        )
    });
    (PyArray1::from_iter(items.py(), masks), others)
}

pub(crate) fn scrambles<'py>(
    py: Python<'py>,
    reader: &ScrambleReader,
    texts: &[String],
) -> PyResult<Array<'py, u64>> {
    let mask = |(index, text): (usize, &String)| {
        reader
            .board(text)
            .map(Board::mask)
            .map_err(|cause| bad_input(format!("index {index}: {cause}")))
    };
    let masks = py.detach(|| texts.iter().enumerate().map(mask).collect::<PyResult<_>>())?;
    Ok(PyArray1::from_vec(py, masks))
}

pub(crate) fn texts(puzzle: &Puzzle, masks: &Masks<'_>) -> PyResult<Vec<String>> {
    let masks = masks.as_array();
    let text = |(index, &mask): (usize, &u64)| {
        let board = Board::from_mask(mask);
        let worded =
            |error| if masks.len() > 1 { at_index(index, error) } else { exception(error) };
        puzzle.check(Case::pair(board, board)).map(|()| board_text(puzzle, board)).map_err(worded)
    };
    masks.iter().enumerate().map(text).collect()
}

pub(crate) fn first_with_repeated_tile(puzzle: &Puzzle, masks: &Masks<'_>) -> Option<usize> {
    let (py, masks) = (masks.py(), masks.as_array());
    let (kinds, all_tiles) = (puzzle.alphabet().len() as u8, (1 << puzzle.alphabet().len()) - 1);
    let tile = |cell: u8| if puzzle.twists() > 1 { cell % kinds } else { cell };
    let repeats_tile = |&mask: &u64| {
        let board = Board::from_mask(mask);
        let tiles = puzzle.cells(board).fold(0u32, |tiles, cell| tiles | 1 << tile(cell));
        // A mask that is no board at all gets another error.
        tiles != all_tiles && puzzle.check(Case::pair(board, board)).is_ok()
    };
    puzzle.has_distinct_tiles().then(|| py.detach(|| masks.iter().position(repeats_tile)))?
}
