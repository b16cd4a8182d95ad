//! The dimensions of a board.

use std::fmt;
use std::str::FromStr;

/// A board is one `u64`, and a cell takes at least one bit of it.
pub(crate) const MAX_CELLS: u32 = 64;

/// Rows and columns of a board of 1 to 64 cells. It parses from, and prints as, `4x5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

/// Why a [`Size`] was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two numbers joined by `x`.
    #[error("{0:?} is not a size; write rows and columns as in 4x5")]
    Malformed(String),
    /// The rows and columns make no cell, or more than 64.
    #[error("a {0}x{1} board is out of range; choose a size of 1 to {MAX_CELLS} cells")]
    OutOfRange(u32, u32),
}

impl Size {
    /// A size of `rows` by `columns`.
    ///
    /// # Errors
    ///
    /// It fails if the board would have no cell, or more than 64.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        match rows.checked_mul(columns) {
            Some(1..=MAX_CELLS) => Ok(Self { rows: rows as u8, columns: columns as u8 }),
            _ => Err(SizeError::OutOfRange(rows, columns)),
        }
    }

    /// The number of rows.
    pub fn rows(self) -> u32 {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> u32 {
        self.columns.into()
    }

    /// The number of cells.
    pub fn cells(self) -> u32 {
        self.rows() * self.columns()
    }

    /// Whether every row and column has a number of one digit, as packed moves need.
    pub(crate) fn has_single_digits(self) -> bool {
        self.rows.max(self.columns) <= 9
    }

    /// The mask with every cell set.
    pub(crate) fn full_mask(self) -> u64 {
        u64::MAX >> (MAX_CELLS - self.cells())
    }

    /// The mask of one cell, by zero-based row and column.
    pub(crate) fn cell_mask(self, row: u32, column: u32) -> u64 {
        1 << (self.cells() - 1 - (row * self.columns() + column))
    }

    /// Every zero-based row and column, in reading order.
    pub(crate) fn positions(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.cells()).map(move |cell| (cell / self.columns(), cell % self.columns()))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)))
            .ok_or_else(|| SizeError::Malformed(text.to_owned()))?;
        Self::new(rows, columns)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
