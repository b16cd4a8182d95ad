//! The line that is being read. Only a bounded amount of it is kept, however long it is.

use crate::puzzle::Size;
use crate::text::alphabet::{Alphabet, narrow};

/// The cells of two boards of the largest size, which no valid line exceeds.
pub(super) const MAX_LINE_CELLS: u32 = 128;
pub(super) const MAX_TEXT_BYTES: usize = 64 << 10;

#[derive(Debug, Default)]
pub(super) struct Line {
    /// The number of characters that have been read.
    pub(super) length: u64,
    pub(super) cells: Vec<u8>,
    /// The column of each cell.
    pub(super) columns: Vec<u64>,
    /// The first character that is neither a cell nor a separator, and its column.
    pub(super) stray: Option<(char, u64)>,
    pub(super) is_comment: bool,
    /// The start of the line. Only a row of a table, a comment and a line above the cases keep it.
    pub(super) text: String,
    /// The number of line breaks inside the quoted fields of a row.
    pub(super) breaks: u64,
    /// The last character that separated two fields of a spreadsheet, and the number of cells
    /// before it.
    last_delimiter: Option<(char, u32)>,
    passed_empty_field: bool,
}

impl Line {
    pub(super) fn clear(&mut self) {
        (self.length, self.breaks, self.stray, self.is_comment) = (0, 0, None, false);
        (self.last_delimiter, self.passed_empty_field) = (None, false);
        self.cells.clear();
        self.columns.clear();
        self.text.clear();
    }

    pub(super) fn count(&self) -> u32 {
        self.cells.len() as u32
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.is_empty() && self.stray.is_none()
    }

    /// Whether the line is exactly this many cells, evenly grouped, and nothing else.
    pub(super) fn has_shape(&self, cells: u32, size: Size) -> bool {
        self.stray.is_none() && self.count() == cells && self.uneven_group(size).is_none()
    }

    pub(super) fn add_cell(&mut self, cell: u8, column: u64) {
        self.cells.push(cell);
        self.columns.push(column);
    }

    pub(super) fn end_field(&mut self, delimiter: char) {
        let here = (delimiter, self.count());
        self.passed_empty_field |= self.cells.is_empty() || self.last_delimiter == Some(here);
        self.last_delimiter = Some(here);
    }

    pub(super) fn has_fields(&self) -> bool {
        self.last_delimiter.is_some()
    }

    pub(super) fn has_empty_field(&self) -> bool {
        self.passed_empty_field
            || self.last_delimiter.is_some_and(|(_, cells)| cells == self.count())
    }

    /// The line as a number, if it is written as a count would be.
    pub(super) fn as_count(&self, alphabet: &Alphabet) -> Option<u64> {
        let mut words = alphabet.words(&self.text);
        let text: String = words.next()?.chars().map(narrow).collect();
        text.parse().ok().filter(|count: &u64| count.to_string() == text && words.next().is_none())
    }

    /// Reads each group of digits as the number of one tile, if the line is no row, board or case
    /// as it stands but is one that way.
    pub(super) fn read_numbers(&mut self, alphabet: &Alphabet, size: Size, lengths: &[u32]) {
        let has_shape = || lengths.contains(&self.count()) && self.uneven_group(size).is_none();
        if !alphabet.has_numbers || has_shape() || !lengths.contains(&(self.groups() as u32)) {
            return;
        }
        let mut rest = &self.cells[..];
        let groups = self.columns.chunk_by(|left, right| left + 1 == *right);
        let tiles =
            groups.map(|group| Some((alphabet.tile(rest.split_off(..group.len())?)?, group[0])));
        if let Some(tiles) = tiles.collect() {
            (self.cells, self.columns) = tiles;
        }
    }

    /// The number of runs of cells with no separator inside them.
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
