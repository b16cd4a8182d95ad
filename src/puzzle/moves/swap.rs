//! The move of a swap rule, which exchanges the contents of two cells.

use std::hint::select_unpredictable;

use super::Cell;
use crate::puzzle::Board;

/// An exchange of two cells. It undoes itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Swap {
    cells: [Cell; 2],
    /// All the bits of both cells in a board.
    mask: u64,
    /// How many bits the higher cell lies above the lower one.
    gap: u8,
    /// The symbol that one of the two cells must hold, if the puzzle has a blank.
    blank: Option<u8>,
}

impl Swap {
    /// The swap of two different `cells`, whose bits in a board are `masks`.
    pub(super) fn new(cells: [Cell; 2], masks: [u64; 2], blank: Option<u8>) -> Self {
        debug_assert_eq!(masks[0] & masks[1], 0);
        let gap = masks[0].ilog2().abs_diff(masks[1].ilog2()) as u8;
        Self { cells, mask: masks[0] | masks[1], gap, blank }
    }

    #[inline(always)]
    pub(super) fn cells(self) -> [Cell; 2] {
        self.cells
    }

    /// All the bits of both cells in a board.
    pub(crate) fn mask(self) -> u64 {
        self.mask
    }

    /// The places of the two cells, counted from the board's last cell, the lower first.
    pub(crate) fn places(self) -> [usize; 2] {
        let cell_bits = self.mask.count_ones() / 2;
        [self.mask.trailing_zeros(), self.mask.ilog2()].map(|bit| (bit / cell_bits) as usize)
    }

    /// The board after the swap, or the same board if the swap is not allowed on it.
    #[inline]
    pub(crate) fn apply(self, board: Board) -> Board {
        select_unpredictable(self.is_allowed(board), self.exchange(board), board)
    }

    #[inline]
    pub(super) fn is_allowed(self, board: Board) -> bool {
        let lower_cell = self.lower_cell();
        self.blank.is_none_or(|blank| {
            let blank = u64::from(blank) << lower_cell.trailing_zeros();
            (board.0 & lower_cell == blank) | (board.0 >> self.gap & lower_cell == blank)
        })
    }

    /// The board with the two cells exchanged, for a caller that knows the swap to be allowed.
    #[inline(always)]
    pub(crate) fn exchange(self, board: Board) -> Board {
        let difference = (board.0 ^ board.0 >> self.gap) & self.lower_cell();
        Board(board.0 ^ difference ^ difference << self.gap)
    }

    #[inline(always)]
    fn lower_cell(self) -> u64 {
        self.mask & self.mask >> self.gap
    }
}
