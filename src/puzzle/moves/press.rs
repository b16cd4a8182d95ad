//! The move of a flip rule, which inverts a pattern of cells.

use super::Cell;
use crate::puzzle::Board;

/// A press of one cell. Presses commute, and each undoes itself, so a solution is a set of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Press {
    cell: Cell,
    mask: u64,
}

impl Press {
    /// The press of `cell`, which inverts the bits of `mask`.
    pub(super) fn new(cell: Cell, mask: u64) -> Self {
        Self { cell, mask }
    }

    pub(super) fn cell(self) -> Cell {
        self.cell
    }

    /// The cells that the press inverts. There are none if its whole pattern lies off the board.
    pub(crate) fn mask(self) -> u64 {
        self.mask
    }

    #[inline]
    pub(crate) fn apply(self, board: Board) -> Board {
        Board(board.0 ^ self.mask)
    }
}
