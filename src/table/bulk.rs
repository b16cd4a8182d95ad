//! Look-ups for a long run of cases on a board of at most 16 cells.
//!
//! A random read costs what it takes to find its page, so the aim is few pages. Every pair is
//! carried by a symmetry onto the row of its target's class, in a full table too, and those rows
//! are copied at four bits an entry: on 4×4, 6 MB stand for 166.

use std::num::NonZeroU64;
use std::sync::{Mutex, PoisonError};
use std::thread;

use memmap2::MmapMut;

use super::mapping::{self, prefetch};
use super::{Rows, Table, decode_entry};
use crate::puzzle::symmetry::{BoardMap, Symmetry};
use crate::puzzle::{Board, Case, Distance, Space, rank, set_bits};

/// Stands for this distance and all above it, which only the table itself tells apart.
pub(crate) const FAR: u8 = 15;
/// A rule with few symmetries has too many rows to copy.
const MAX_BYTES: usize = 48 << 20;
const HUGE_PAGE: usize = 2 << 20;
const CASES_AT_ONCE: usize = 256;

/// A function of a board, as the shares of its two bytes.
type ByBytes<T> = [[T; 256]; 2];

pub(crate) struct Index {
    full_mask: u64,
    /// Their sum is the rank, for a board with the table's piece count, and else 2^16 or more.
    ranks: ByBytes<u32>,
    /// Their XOR is the board under each symmetry.
    images: [ByBytes<u16>; Symmetry::COUNT as usize],
    /// Their XOR is the moves that change the board, as bits: those with exactly one set cell.
    active_moves: ByBytes<u64>,
    effects: [Effect; 64],
    /// By rank: the place of the class's row, above the symmetry that leads to it.
    classes: Vec<u32>,
    /// By class: its row in the table.
    stored: Vec<usize>,
    /// The entries of a class's row, made even.
    stride: usize,
    nibbles: MmapMut,
}

/// What a move does, with sets of moves as bits by their numbers.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// Its mask under each symmetry.
    masks: [u16; Symmetry::COUNT as usize],
    /// The moves that share one cell with it, and so turn from idle to active or back.
    touching: u64,
}

/// A board that descends in the row of its target's class.
pub(crate) struct Cursor<'a> {
    index: &'a Index,
    symmetry: u8,
    row: u32,
    /// The board under the symmetry.
    image: u16,
    /// The moves that change the board, and those of them that may get closer.
    active: u64,
    open: u64,
    /// The move that was tried, and where its entry is.
    tried: u8,
    place: u32,
}

impl Index {
    /// `None` if the table is of another kind, or a row is damaged; single look-ups then tell which.
    pub(super) fn new(table: &Table) -> Option<Box<Self>> {
        let (spec, puzzle) = (table.spec(), table.spec().puzzle());
        let (Space::Pieces { cells: ..=16, pieces }, Rows::Every | Rows::Classes, ..=64) =
            (spec.space(), spec.stored(), puzzle.moves().len())
        else {
            return None;
        };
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

        let class = |(rank, board): (usize, Board)| {
            if spec.stored() == Rows::Classes {
                return table.class_entry(rank).ok().map(|entry| (entry.row, entry.symmetry));
            }
            let image =
                |&symmetry: &Symmetry| (xor(&images[usize::from(symmetry.0)], board), symmetry);
            let (least, symmetry) = group.iter().map(image).min_by_key(|&(image, _)| image)?;
            Some((Board(least.into()).rank() as usize, symmetry))
        };
        let by_rank: Vec<_> = spec.boards().enumerate().map(class).collect::<Option<_>>()?;
        let mut is_used = vec![false; spec.rows()];
        by_rank.iter().for_each(|&(row, _)| is_used[row] = true);
        let stored = Vec::from_iter((0..spec.rows()).filter(|&row| is_used[row]));
        let stride = spec.states().next_multiple_of(2);
        let number =
            |row: usize| stored.partition_point(|&earlier| earlier < row) as u32 * stride as u32;
        let classes = by_rank
            .iter()
            .map(|&(row, symmetry)| number(row) << 4 | u32::from(symmetry.0))
            .collect();

        let bytes = Some(stored.len() * stride / 2).filter(|&bytes| bytes <= MAX_BYTES)?;
        let mut nibbles = mapping::zeroed(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
        let parts = Mutex::new(
            nibbles
                .chunks_mut(HUGE_PAGE / stride * stride / 2)
                .zip(stored.chunks(HUGE_PAGE / stride)),
        );
        let next_part = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work =
            || std::iter::from_fn(next_part).try_for_each(|(copy, rows)| pack(table, rows, copy));
        // Every other worker waits for this, so its cores are free.
        thread::scope(|scope| {
            let cores = thread::available_parallelism()
                .map_or(1, usize::from)
                .min(bytes.div_ceil(HUGE_PAGE));
            let helpers: Vec<_> =
                (1..cores).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            helpers.into_iter().fold(work(), |packed, helper| packed.and(helper.join().ok()?))
        })?;

        let (mut active_moves, mut effects) = ([[0; 256]; 2], [Effect::default(); 64]);
        for (number, step) in puzzle.moves().iter().enumerate() {
            for cell in set_bits(step.mask()) {
                let shares = active_moves[cell / 8].iter_mut().enumerate();
                shares
                    .for_each(|(bits, moves)| *moves ^= (bits as u64 >> (cell % 8) & 1) << number);
            }
        }
        for (effect, step) in effects.iter_mut().zip(puzzle.moves()) {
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
            stored,
            stride,
            nibbles,
        }))
    }

    /// As [`Table::distances`]; `table` is the one that the index was made of.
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

    /// A cursor on the case's start, if the case has one end, and both boards are the table's.
    #[inline(always)]
    pub(crate) fn cursor(&self, case: &Case, goals: &[Board]) -> Option<Cursor<'_>> {
        let target =
            case.only_end(goals).filter(|target| case.start.0 | target.0 <= self.full_mask)?;
        let class = *self.classes.get(self.rank(target))?;
        let (symmetry, row) = (class as u8 % Symmetry::COUNT, class >> 4);
        let (image, active) = (
            xor(&self.images[usize::from(symmetry)], case.start),
            xor(&self.active_moves, case.start),
        );
        let cursor =
            Cursor { index: self, symmetry, row, image, active, open: active, tried: 0, place: 0 };
        // A symmetry keeps exactly the table's piece count.
        (self.rank(Board(image.into())) < self.classes.len()).then_some(cursor)
    }

    /// Starts loading the entry of a board of the table, and tells its place.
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
            .row(self.stored[place / self.stride])
            .expect("the row was checked when it was copied");
        decode_entry(row[place % self.stride])
    }
}

impl Cursor<'_> {
    #[inline(always)]
    pub(crate) fn try_next(&mut self) -> Option<u16> {
        self.tried = NonZeroU64::new(self.open)?.trailing_zeros() as u8;
        self.open &= self.open - 1;
        self.place = self.index.ask(self.row as usize, self.image ^ self.effect().0) as u32;
        Some(self.tried.into())
    }

    /// The distance must be below [`FAR`]. Moves without a common cell commute, so one that did not
    /// get closer before the move that is made will not after it, and is not tried again.
    #[inline(always)]
    pub(crate) fn advance_if(&mut self, distance: u32) -> bool {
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

/// Copies these rows, each checked, at four bits an entry.
fn pack(table: &Table, rows: &[usize], nibbles: &mut [u8]) -> Option<()> {
    for (copy, &row) in nibbles.chunks_exact_mut(table.spec().states().div_ceil(2)).zip(rows) {
        let (pairs, odd) = table.row(row).ok()?.as_chunks::<2>();
        for (byte, &pair) in copy.iter_mut().zip(pairs) {
            // As one signed word, which the compiler turns into vectors.
            let near = |shift: u32| (i16::from_le_bytes(pair) >> shift & 0xff).min(FAR.into());
            *byte = (near(0) | near(8) << 4) as u8;
        }
        copy[pairs.len()..].iter_mut().zip(odd).for_each(|(byte, &last)| *byte = last.min(FAR));
    }
    Some(())
}

/// The high byte fixes the piece count of the low one, and so its own share of the rank. Above 16
/// bits, the two shares count the pieces that are over or missing.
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
