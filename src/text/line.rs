//! What is remembered of the line being read: a fixed amount, however long the line is.

use super::alphabet::{Meaning, narrow};
use crate::puzzle::Size;

/// Two boards of the largest size.
pub(super) const MAX_LINE_CELLS: u32 = u128::BITS;

/// Enough for the most cells with a separator after each, and what follows them.
const MAX_TEXT_BYTES: usize = 2048;

#[derive(Debug, Default)]
pub(super) struct Line {
    /// The characters read so far.
    pub(super) length: u64,
    /// The cells, the last one lowest.
    pub(super) bits: u128,
    /// The column of each cell.
    pub(super) columns: Vec<u64>,
    /// The first character that is neither a cell nor a separator, and its column.
    pub(super) stray: Option<(char, u64)>,
    pub(super) is_comment: bool,
    /// The commas and semicolons, which part the fields of a spreadsheet.
    pub(super) commas: u64,
    /// The start of the line, with each run of separators as one space. Only lines that may be a
    /// title, a count or a comment keep it.
    pub(super) text: String,
}

impl Line {
    pub(super) fn clear(&mut self) {
        (self.length, self.bits, self.stray, self.is_comment) = (0, 0, None, false);
        self.commas = 0;
        self.columns.clear();
        self.text.clear();
    }

    pub(super) fn cells(&self) -> u32 {
        self.columns.len() as u32
    }

    pub(super) fn is_blank(&self) -> bool {
        self.columns.is_empty() && self.stray.is_none()
    }

    pub(super) fn keep_text(&mut self, character: char, meaning: Meaning) {
        match meaning {
            _ if self.text.len() >= MAX_TEXT_BYTES => {}
            Meaning::Separator if self.text.is_empty() || self.text.ends_with(' ') => {}
            Meaning::Separator => self.text.push(' '),
            Meaning::Cell(_) | Meaning::Other => self.text.push(narrow(character)),
        }
    }

    /// The line as a number, if it is written as a count would be.
    pub(super) fn as_count(&self) -> Option<u64> {
        let text = self.text.trim_end();
        text.parse().ok().filter(|count: &u64| count.to_string() == text)
    }

    pub(super) fn groups(&self) -> usize {
        self.columns.chunk_by(|left, right| left + 1 == *right).count()
    }

    /// The column where the cells stop being grouped as single cells, rows or boards. Uneven
    /// groups are a sign of lost or extra cells that happen to add up.
    pub(super) fn uneven_group(&self, size: Size) -> Option<u64> {
        let starts_group = |cell: usize| self.columns[cell] != self.columns[cell - 1] + 1;
        let cells = self.columns.len();
        if self.groups() == 1 {
            return None;
        }
        let board = size.cells() as usize;
        (0..cells).step_by(board).find_map(|first| {
            let mut inside = first + 1..cells.min(first + board);
            let group =
                inside.clone().find(|&cell| starts_group(cell)).map_or(board, |c| c - first);
            let uneven = if first > 0 && !starts_group(first) {
                Some(first)
            } else if ![1, size.columns() as usize, board].contains(&group) {
                Some(first + group)
            } else {
                inside.find(|&cell| starts_group(cell) != (cell - first).is_multiple_of(group))
            };
            uneven.map(|cell| self.columns[cell])
        })
    }
}
