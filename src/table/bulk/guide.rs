//! Tells which moves get closer, for the cases that a bulk index covers.
//!
//! Every board on a path has the same target, so all of them lie in the row of one class. A
//! [`Spot`] remembers that row and the symmetry that leads to it, and a move takes it straight to
//! the next column.

use super::closer_sets::CloserSets;
use super::{BulkIndex, MAX_MOVES, xor};
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Board, Case, set_bits};
use crate::table::Table;

/// A case as the bulk index sees it.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// The case's start and its only end.
    pub(super) board: u16,
    pub(super) end: u16,
    /// The class of the end, and the symmetry that leads to that class's row.
    pub(super) class: u16,
    pub(super) symmetry: u8,
    /// The start under that symmetry. Its rank is the column in that row.
    pub(super) image: u16,
    pub(super) rank: u16,
    /// Moves that are known not to get closer, with the bit of each move's number.
    pub(super) failed: u64,
}

/// A table with its bulk index. It reads the moves that get closer from the [`CloserSets`] if those
/// have been made, and otherwise finds the same moves by looking up where each one leads.
pub(crate) struct Guide<'a> {
    table: &'a Table,
    goals: &'a [Board],
    index: &'a BulkIndex,
    sets: Option<&'a CloserSets>,
}

impl Spot {
    pub(crate) fn is_solved(self) -> bool {
        self.board == self.end
    }
}

impl<'a> Guide<'a> {
    /// The number that stands for no move. Only a table with wrong entries under right checksums
    /// can leave a spot without a closer move. That spot stays where it is, and every later
    /// [`step`](Self::step) gives this number too.
    pub(crate) const STUCK: u16 = MAX_MOVES as u16;

    /// A guide to these `goals`, or `None` unless the table has made its bulk index.
    pub(crate) fn new(table: &'a Table, goals: &'a [Board]) -> Option<Self> {
        let mut guide = Self { table, goals, index: table.bulk_index(0)?, sets: None };
        guide.note_work(0);
        Some(guide)
    }

    /// Notes that the guide is about to be asked for the closer moves of so many more boards. It
    /// makes the sets once the boards so far are enough to pay for them.
    pub(crate) fn note_work(&mut self, boards: usize) {
        let (index, table) = (self.index, self.table);
        let make = || CloserSets::new(index, table);
        self.sets = index.closer_sets.get(boards, CloserSets::boards_to_repay(index), make);
    }

    /// Where the case lies, or `None` if the index does not cover it. What the guide will read for
    /// the case starts loading, so ask for many spots before using any.
    #[inline(always)]
    pub(crate) fn spot(&self, case: &Case) -> Option<Spot> {
        self.index.spot(case, self.goals).inspect(|spot| self.prefetch(spot))
    }

    /// Makes the first of the [`closer_moves`](Self::closer_moves), and returns its number. What
    /// the guide will read for the new spot starts loading.
    #[inline(always)]
    pub(crate) fn step(&self, spot: &mut Spot, closer: u32) -> u16 {
        let Some(sets) = self.sets else { return self.step_by_trying(spot, closer) };
        let number = sets.first(spot);
        self.make(spot, number.into());
        sets.prefetch(spot);
        number.into()
    }

    /// Does the work of [`step`](Self::step) without the sets.
    ///
    /// Moves without a common cell commute. So a move that has failed to get closer still fails
    /// after a move with no cell in common, and only the touching moves need another try.
    #[inline(always)]
    fn step_by_trying(&self, spot: &mut Spot, closer: u32) -> u16 {
        let Some(number) = self.try_moves(spot, closer).next() else {
            spot.failed = u64::MAX;
            return Self::STUCK;
        };
        let cells = self.index.move_images[number][usize::from(Symmetry::IDENTITY.0)];
        let touching = xor(&self.index.active_moves, Board(cells.into()));
        // The moves before this one have just failed, and this one would now lead back.
        spot.failed = (spot.failed | u64::MAX >> (63 - number)) & !touching;
        self.make(spot, number);
        self.prefetch(spot);
        number as u16
    }

    /// The moves that get closer, with the bit of each move's number. They lead to the distance
    /// `closer`, which is one less than the spot's.
    #[inline(always)]
    pub(crate) fn closer_moves(&self, spot: &Spot, closer: u32) -> u64 {
        match self.sets {
            Some(sets) => sets.get(spot).into(),
            None => self.try_moves(spot, closer).fold(0, |set, number| set | 1 << number),
        }
    }

    /// The numbers of the moves that get closer, found by looking up each move's entry in turn.
    #[inline(always)]
    fn try_moves(&self, spot: &Spot, closer: u32) -> impl Iterator<Item = usize> {
        let entry = |number| self.index.entry(self.table, self.place_after(spot, number));
        self.open_moves(spot).filter(move |&number| u32::from(entry(number)) == closer)
    }

    /// The moves that change the board and are not known to fail.
    #[inline(always)]
    fn open_moves(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        set_bits(xor(&self.index.active_moves, Board(spot.board.into())) & !spot.failed)
    }

    #[inline(always)]
    fn make(&self, spot: &mut Spot, number: usize) {
        let Spot { board, image, rank, .. } = self.after(spot, number);
        (spot.board, spot.image, spot.rank) = (board, image, rank);
    }

    #[inline(always)]
    fn after(&self, spot: &Spot, number: usize) -> Spot {
        let cells = &self.index.move_images[number];
        let image = spot.image ^ cells[usize::from(spot.symmetry % Symmetry::COUNT)];
        let board = spot.board ^ cells[usize::from(Symmetry::IDENTITY.0)];
        Spot { board, image, rank: self.index.rank(Board(image.into())) as u16, ..*spot }
    }

    /// Starts loading the spot's set, or else the entry of the first move to try.
    #[inline(always)]
    fn prefetch(&self, spot: &Spot) {
        if let Some(sets) = self.sets {
            sets.prefetch(spot);
        } else if let Some(number) = self.open_moves(spot).next() {
            self.index.prefetch(self.place_after(spot, number));
        }
    }

    /// The place in the index of the entry that this move leads to.
    #[inline(always)]
    fn place_after(&self, spot: &Spot, number: usize) -> usize {
        self.index.place(spot.class, self.after(spot, number).rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Builder, Layout, Puzzle, TableSpec};

    #[test]
    fn the_sets_are_made_when_they_are_due_and_hold_the_moves_that_trying_finds() {
        for (size, pieces) in [("3x3", 4), ("2x5", 5), ("4x4", 2)] {
            let puzzle = Puzzle::default().resized(size.parse().unwrap()).unwrap();
            let spec = TableSpec::new(puzzle, Some(pieces), Layout::Full).unwrap();
            let table = Builder::new(spec).in_memory().unwrap();
            let due = CloserSets::boards_to_repay(table.bulk_index(1 << 20).unwrap());
            let mut trying = Guide::new(&table, &[]).unwrap();
            trying.note_work(due - 1);
            let mut reading = Guide::new(&table, &[]).unwrap();
            reading.note_work(1);
            assert!(trying.sets.is_none() && reading.sets.is_some(), "{size}");
            for end in table.spec().boards() {
                for start in table.spec().boards().filter(|&start| start != end) {
                    let spot = trying.spot(&Case::pair(start, end)).unwrap();
                    let entry = table.nearest(&Case::pair(start, end), &[]).unwrap().unwrap();
                    let [tried, read] = [&trying, &reading]
                        .map(|guide| guide.closer_moves(&spot, u32::from(entry - 1)));
                    assert_ne!(tried, 0);
                    assert_eq!(read, tried, "{size}");
                }
            }
        }
    }
}
