//! The move of a permute rule, which rearranges any number of cells and is written as its name.

use arrayvec::ArrayString;

use super::names::MAX_NAME_BYTES;
use crate::puzzle::{Board, Size, set_bits};

/// A named rearrangement of the cells.
///
/// A [`Move`](super::Move) is `Copy` and may outlive its puzzle, so this owns no memory on the heap.
/// A cell is known here by its lowest bit in a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Permutation {
    name: ArrayString<MAX_NAME_BYTES>,
    /// For each cell, the cell whose piece it gets.
    sources: [u8; u64::BITS as usize],
    /// The cells whose pieces change their places.
    moved: u64,
    size: Size,
    cell_bits: u8,
}

impl Permutation {
    /// The move after which cell `i` holds what cell `from[i]` held. `from` must have each cell of
    /// the board once, counted from 0 in reading order, and the name must be a valid one.
    pub(super) fn new(name: &str, from: &[u8], size: Size, cell_bits: u32) -> Self {
        let name = ArrayString::from(name).expect("the name has been checked");
        let cell_bits = cell_bits as u8;
        let lowest_bit = |cell: u8| (from.len() as u8 - 1 - cell) * cell_bits;
        let (mut sources, mut moved) = ([0; _], 0);
        for (to, &source) in (0..).zip(from) {
            sources[usize::from(lowest_bit(to))] = lowest_bit(source);
            moved |= u64::from(to != source) << lowest_bit(to);
        }
        Self { name, sources, moved, size, cell_bits }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The cell from which the cell at `bit` gets its piece. Each cell is given by its lowest bit.
    #[inline(always)]
    pub(super) fn source(&self, bit: u32) -> u32 {
        self.sources[(bit % u64::BITS) as usize].into()
    }

    /// For each cell in reading order, the cell whose piece it gets. Cells count from 0.
    pub(crate) fn from(&self) -> Vec<u8> {
        let last = self.size.cells() as u8 - 1;
        let source = |place: u8| self.sources[usize::from(place * self.cell_bits)] / self.cell_bits;
        (0..=last).rev().map(|place| last - source(place)).collect()
    }

    /// All the bits of the cells whose pieces change their places.
    #[inline]
    pub(super) fn mask(&self) -> u64 {
        self.moved * self.last_cell()
    }

    /// The row and the column, counted from 0, of each of those cells.
    pub(super) fn moved_positions(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let Self { moved, size, cell_bits, .. } = *self;
        size.positions().filter(move |&(row, column)| {
            moved >> (size.cell_mask(row, column).ilog2() * u32::from(cell_bits)) & 1 == 1
        })
    }

    /// The permutation that undoes this one. It keeps the name, and is never printed.
    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = *self;
        self.transfers().for_each(|(source, to)| inverse.sources[usize::from(source)] = to);
        inverse
    }

    #[inline]
    pub(crate) fn apply(&self, board: Board) -> Board {
        let [after] = self.apply_to_masks([board.0]);
        Board(after)
    }

    /// Applies the move to several boards side by side, which the compiler does with vectors.
    #[inline(always)]
    pub(super) fn apply_to_masks<const N: usize>(&self, masks: [u64; N]) -> [u64; N] {
        let mut afters = masks.map(|mask| mask & !self.mask());
        for (source, to) in self.transfers() {
            for (after, mask) in afters.iter_mut().zip(masks) {
                *after |= (mask >> source & self.last_cell()) << to;
            }
        }
        afters
    }

    /// The old cell and the new cell of each piece that moves.
    #[inline(always)]
    fn transfers(&self) -> impl Iterator<Item = (u8, u8)> {
        set_bits(self.moved).map(|to| (self.sources[to], to as u8))
    }

    /// All the bits of the board's last cell.
    #[inline(always)]
    fn last_cell(&self) -> u64 {
        (1 << self.cell_bits) - 1
    }
}
