//! The bulk index: a copy of a table that answers a long run of cases faster. It serves swaps of
//! two colours on at most 16 cells.
//!
//! # How it works
//!
//! A query is one read at a random place, and most of its time goes into finding that page of
//! memory. So the index makes the pages few. It copies only one row for each symmetry class, as a
//! compact table stores them, and keeps four bits for each entry. On the 4×4 board the copy takes 6
//! MB instead of 166 MB.
//!
//! To answer a pair, it looks up the class of the target and the symmetry that leads to that
//! class's row. It applies the same symmetry to the start, whose rank is then the column. A board
//! has two bytes, so its rank and its image each take two small look-ups. The few distances that do
//! not fit four bits are read from the table itself.
//!
//! Every board on a path has the same target, so all its look-ups are in one row. A [`BulkCursor`]
//! holds the image of the board under that row's symmetry, and moves that image directly. It also
//! keeps the moves that are still worth trying, as a set of bits.

use std::num::NonZeroU64;

use memmap2::MmapMut;

use super::mapping::{self, prefetch};
use super::{Table, decode_entry};
use crate::jobs;
use crate::puzzle::symmetry::{BoardMap, Symmetry};
use crate::puzzle::{Board, Case, Distance, MoveSet, Space, rank, set_bits};

/// The entry of the copy that stands for this distance and all above it, which only the table
/// itself tells apart.
pub(crate) const FAR: u8 = 15;
/// The largest copy that is made. A rule with few symmetries would have more rows than are worth
/// copying.
const MAX_BYTES: usize = 48 << 20;
/// A set of moves is one `u64`.
const MAX_MOVES: usize = 64;
const HUGE_PAGE: usize = 2 << 20;
const CASES_AT_ONCE: usize = 256;

/// A function of a board, as one look-up table for its low byte and one for its high byte. The two
/// results are called shares, and their sum or their XOR is the function's value.
type ByBytes<T> = [[T; 256]; 2];

pub(crate) struct BulkIndex {
    full_mask: u64,
    /// The sum of the two shares is the rank of a board with the table's piece count, and is 2^16
    /// or more for any other board.
    ranks: ByBytes<u32>,
    /// For each symmetry, the image of the board's low byte and of its high byte. XOR the two to
    /// get the image of the board.
    images: [ByBytes<u16>; Symmetry::COUNT as usize],
    /// The XOR of the two shares is the set of moves that are active on the board. Those are the
    /// swaps with exactly one set cell, as the others change nothing.
    active_moves: ByBytes<u64>,
    effects: [Effect; MAX_MOVES],
    /// For each rank, the place at which the row of that board's class begins in the copy, shifted
    /// up by four bits. The low four bits are the symmetry that leads to that row.
    classes: Vec<u32>,
    /// For each class, the number of its row in the table.
    stored_rows: Vec<u32>,
    /// The number of entries in a row of the copy. It is made even, so that every row begins on a
    /// byte.
    stride: usize,
    /// The copied rows, with two entries in each byte.
    nibbles: MmapMut,
}

/// What one move does to a cursor. A set of moves has the bit of each move's number.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// The move's two cells under each symmetry.
    masks: [u16; Symmetry::COUNT as usize],
    /// The moves that share exactly one cell with this one. Making it turns each of them from idle
    /// to active, or back.
    touching: u64,
}

/// A board that descends in the row of its target's class.
pub(crate) struct BulkCursor<'a> {
    index: &'a BulkIndex,
    symmetry: u8,
    row: u32,
    /// The board under the symmetry.
    image: u16,
    /// The `active` moves change the board. The `open` ones are those of them that may still get
    /// closer.
    active: u64,
    open: u64,
    /// The move that was tried last, and the place in the copy of the entry that it leads to.
    tried: u8,
    place: u32,
}

impl BulkIndex {
    /// Makes the index. The result is `None` if the table is of another kind, or if a row is
    /// damaged, which single look-ups then report.
    pub(super) fn new(table: &Table) -> Option<Box<Self>> {
        let (spec, puzzle) = (table.spec(), table.spec().puzzle());
        let swaps = match puzzle.move_set() {
            MoveSet::Swaps(swaps) if swaps.len() <= MAX_MOVES => swaps,
            MoveSet::Swaps(_) | MoveSet::Presses(_) => return None,
        };
        let Space::Pieces { cells: ..=16, pieces } = spec.space() else { return None };
        let partition = spec.kind().symmetry_classes(table, pieces)?;
        let stride = spec.states().next_multiple_of(2);
        let nibbles = copy_rows(table, &partition.rows, stride)?;
        let classes = (partition.entries.iter())
            .map(|entry| ((entry.class * stride) as u32) << 4 | u32::from(entry.symmetry.0))
            .collect();

        let (group, full_mask) = (Symmetry::group(puzzle, pieces), puzzle.size().full_mask());
        let mut images = [[[0; 256]; 2]; Symmetry::COUNT as usize];
        for &symmetry in &group {
            let map = BoardMap::new(symmetry, puzzle.size());
            images[usize::from(symmetry.0)] = [
                std::array::from_fn(|bits| map.apply(bits as u64 & full_mask) as u16),
                std::array::from_fn(|bits| {
                    (map.apply((bits as u64) << 8 & full_mask) ^ map.apply(0)) as u16
                }),
            ];
        }

        let (mut active_moves, mut effects) = ([[0; 256]; 2], [Effect::default(); MAX_MOVES]);
        for (number, step) in swaps.iter().enumerate() {
            for cell in set_bits(step.mask()) {
                let shares = active_moves[cell / 8].iter_mut().enumerate();
                shares
                    .for_each(|(bits, moves)| *moves ^= (bits as u64 >> (cell % 8) & 1) << number);
            }
        }
        for (effect, step) in effects.iter_mut().zip(swaps) {
            let cells = Board(step.mask());
            effect.masks = images.each_ref().map(|image| xor(image, cells) ^ xor(image, Board(0)));
            effect.touching = xor(&active_moves, cells);
        }
        let ranks = rank_shares(pieces);
        Some(Box::new(Self {
            full_mask,
            ranks,
            images,
            active_moves,
            effects,
            classes,
            stored_rows: partition.rows,
            stride,
            nibbles,
        }))
    }

    /// Does the work of [`Table::distances`] for `table`, which must be the one that the index was
    /// made of.
    pub(super) fn distances(
        &self,
        table: &Table,
        cases: &[Case],
        goals: &[Board],
        out: &mut Vec<Distance>,
    ) -> usize {
        let (mut places, mut entries, before) = ([0; CASES_AT_ONCE], [0; CASES_AT_ONCE], out.len());
        for block in cases.chunks(CASES_AT_ONCE) {
            // Finding a block's entries before reading any lets their cache misses overlap.
            let find = |(place, case): (&mut usize, &Case)| {
                self.cursor(case, goals).map(|at| *place = self.ask(at.row as usize, at.image))
            };
            let found = places.iter_mut().zip(block).map_while(find).count();
            let (first, nibbles, entries) = (out.len(), &self.nibbles[..], &mut entries[..found]);
            entries
                .iter_mut()
                .zip(&places)
                .for_each(|(entry, &place)| *entry = nibble(nibbles, place));
            out.extend(entries.iter().map(|&entry| Distance::Moves(entry.into())));
            if entries.contains(&FAR) {
                for index in (0..found).filter(|&index| entries[index] == FAR) {
                    out[first + index] = self.far_distance(table, places[index]);
                }
            }
            if found < block.len() {
                break;
            }
        }
        out.len() - before
    }

    /// A cursor on the case's start, or `None` unless the case has exactly one end and both boards
    /// have the table's pieces.
    #[inline(always)]
    pub(crate) fn cursor(&self, case: &Case, goals: &[Board]) -> Option<BulkCursor<'_>> {
        let target =
            case.only_end(goals).filter(|target| case.start.0 | target.0 <= self.full_mask)?;
        let class = *self.classes.get(self.rank(target))?;
        let (symmetry, row) = (class as u8 % Symmetry::COUNT, class >> 4);
        let (image, active) = (
            xor(&self.images[usize::from(symmetry)], case.start),
            xor(&self.active_moves, case.start),
        );
        let cursor = BulkCursor {
            index: self,
            symmetry,
            row,
            image,
            active,
            open: active,
            tried: 0,
            place: 0,
        };
        // A symmetry maps only the table's boards onto the table's boards, so the image shows
        // whether the start is one.
        (self.rank(Board(image.into())) < self.classes.len()).then_some(cursor)
    }

    /// Returns the place of a board's entry in the copied row that begins at `row`, and starts
    /// loading that entry.
    #[inline(always)]
    fn ask(&self, row: usize, image: u16) -> usize {
        let place = row + self.rank(Board(image.into()));
        prefetch(self.nibbles.as_ptr().wrapping_add(place / 2));
        place
    }

    #[inline(always)]
    fn rank(&self, board: Board) -> usize {
        let [low, high] = shares(&self.ranks, board);
        low.wrapping_add(high) as usize
    }

    #[cold]
    fn far_distance(&self, table: &Table, place: usize) -> Distance {
        let row = table
            .row(self.stored_rows[place / self.stride] as usize)
            .expect("the row was checked when it was copied");
        decode_entry(row[place % self.stride])
    }
}

impl BulkCursor<'_> {
    /// Takes the first open move, starts loading the entry that it leads to, and returns its
    /// number.
    #[inline(always)]
    pub(crate) fn try_next(&mut self) -> Option<u16> {
        self.tried = NonZeroU64::new(self.open)?.trailing_zeros() as u8;
        self.open &= self.open - 1;
        self.place = self.index.ask(self.row as usize, self.image ^ self.effect().0) as u32;
        Some(self.tried.into())
    }

    /// Makes the move that was tried if it leads to this distance, which must be below [`FAR`], and
    /// returns whether it did. It has no branch, since the outcome cannot be predicted.
    ///
    /// Moves without a common cell commute. So a move that has failed to get closer still fails
    /// after a move with no cell in common, and only the touching moves are opened again.
    #[inline(always)]
    pub(crate) fn advance_if(&mut self, distance: u32) -> bool {
        debug_assert!(distance < FAR.into());
        let is_closer = u32::from(nibble(&self.index.nibbles, self.place as usize)) == distance;
        let ((mask, touching), all) = (self.effect(), u64::from(is_closer).wrapping_neg());
        self.image ^= mask & all as u16;
        self.active ^= touching & all;
        self.open = (self.open | touching & all) & self.active;
        is_closer
    }

    #[inline(always)]
    fn effect(&self) -> (u16, u64) {
        let effect = &self.index.effects[usize::from(self.tried % 64)];
        (effect.masks[usize::from(self.symmetry % Symmetry::COUNT)], effect.touching)
    }
}

/// Copies these rows on every core, at four bits an entry and `stride` entries a row. The result is
/// `None` if the copy would be too large or cannot be made, or if a row is damaged.
fn copy_rows(table: &Table, rows: &[u32], stride: usize) -> Option<MmapMut> {
    let bytes = Some(rows.len() * stride / 2).filter(|&bytes| bytes <= MAX_BYTES)?;
    let mut nibbles = mapping::zeroed(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
    let rows_per_part = HUGE_PAGE / stride;
    let parts = nibbles.chunks_mut(rows_per_part * stride / 2).zip(rows.chunks(rows_per_part));
    // Every other worker of a stream waits for the index, so all the cores are free.
    let threads = jobs::cores().min(bytes.div_ceil(HUGE_PAGE));
    let copy_part = |(copy, rows): (&mut [u8], &[u32])| pack(table, rows, copy).ok_or(());
    jobs::share(threads, parts, || copy_part).ok()?.ok()?;
    Some(nibbles)
}

/// Copies these rows of the table into `nibbles`, or returns `None` if one fails its checksum.
fn pack(table: &Table, rows: &[u32], nibbles: &mut [u8]) -> Option<()> {
    for (copy, &row) in nibbles.chunks_exact_mut(table.spec().states().div_ceil(2)).zip(rows) {
        let (pairs, odd) = table.row(row as usize).ok()?.as_chunks::<2>();
        for (byte, &pair) in copy.iter_mut().zip(pairs) {
            // Two entries are taken as one signed word, because the compiler then turns this loop
            // into vectors.
            let near = |shift: u32| (i16::from_le_bytes(pair) >> shift & 0xff).min(FAR.into());
            *byte = (near(0) | near(8) << 4) as u8;
        }
        copy[pairs.len()..].iter_mut().zip(odd).for_each(|(byte, &last)| *byte = last.min(FAR));
    }
    Some(())
}

/// The shares of a rank. The high byte's share depends on the number of pieces in the low byte, but
/// on a valid board that number is `pieces` minus the pieces in the high byte. Above its 16 bits,
/// the sum of the shares counts the pieces that are too many or missing, so any other board gets a
/// rank that is out of range.
fn rank_shares(pieces: u32) -> ByBytes<u32> {
    let share =
        |bits: u64, below: u32| rank::rank_and_pieces(bits | ((1 << below.min(8)) - 1)).0 as u32;
    let low = |bits: usize| share(bits as u64, 0) + (bits.count_ones() << 16);
    let high = |bits: usize| {
        let below = pieces.wrapping_sub(bits.count_ones());
        share((bits as u64) << 8, below).wrapping_sub(below << 16)
    };
    [std::array::from_fn(low), std::array::from_fn(high)]
}

#[inline(always)]
fn nibble(bytes: &[u8], place: usize) -> u8 {
    bytes[place / 2] >> (place % 2 * 4) & 15
}

#[inline(always)]
fn shares<T: Copy>(table: &ByBytes<T>, board: Board) -> [T; 2] {
    [table[0][usize::from(board.0 as u8)], table[1][usize::from((board.0 >> 8) as u8)]]
}

#[inline(always)]
fn xor<T: Copy + std::ops::BitXor<Output = T>>(table: &ByBytes<T>, board: Board) -> T {
    let [low, high] = shares(table, board);
    low ^ high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_shares_add_up_to_the_rank_and_expose_a_wrong_piece_count() {
        for pieces in 0..=16 {
            let (ranks, states) = (rank_shares(pieces), rank::binomial(16, pieces));
            for board in (0..1 << 16).map(Board) {
                let [low, high] = shares(&ranks, board);
                let sum = u64::from(low.wrapping_add(high));
                match board.pieces() == pieces {
                    true => assert_eq!(sum, board.rank()),
                    false => assert!(sum >= states, "{board:?} is taken for {pieces} pieces"),
                }
            }
        }
    }
}
