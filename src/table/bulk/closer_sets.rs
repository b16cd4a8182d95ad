//! For each entry of the bulk index, the set of moves that get closer.
//!
//! # How it works
//!
//! Without the sets, each step of a path makes a random read for every move that it tries. With
//! them it makes one, and the lowest bit of the set is its move.
//!
//! A move takes a board to the same column in every row. So the rows are taken 16 at a time and
//! transposed, which makes a vector of each board's 16 entries. One comparison with the vector of
//! a neighbour then tells for all 16 rows whether that move gets closer.
//!
//! The reads of a path are mostly waits for memory. So the sets are stored row by row, which keeps
//! similar boards in one line of the cache, and each takes only as many bytes as its moves need.
//!
//! A stored set names the moves of the board's image under a symmetry. One look-up for each of its
//! bytes carries it back to the moves of the board itself.

use memmap2::MmapMut;

use super::guide::{Guide, Spot};
use super::{BulkIndex, HUGE_PAGE, spare_memory, xor};
use crate::jobs;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Board, set_bits};
use crate::table::Table;
use crate::table::mapping::prefetch;

/// The most memory that the sets of one table may take. The 4×4 table's take 34 MB.
const MAX_BYTES: usize = 96 << 20;
/// The number of rows that are compared at once.
const ROWS: usize = 16;
/// A set is one `u32`, so a rule with more than 32 moves gets no sets.
const SET_BYTES: usize = 4;
/// Making the sets of this many entries takes about as long as the sets save on one board.
const ENTRIES_PER_BOARD: usize = 3;

/// One byte for each of the rows that are compared at once.
type Vector = [u8; ROWS];
/// For each move, the rank of the board that it leads to. An idle move leads to the board itself.
type Neighbours = [[u16; 8]; SET_BYTES];
/// A look-up table for each turn or mirror, and for each byte of a stored set.
type ByTurn<T> = [[[T; 256]; SET_BYTES]; Symmetry::TURNS as usize];

pub(super) struct CloserSets {
    /// A row of sets for each class. A set is read as [`SET_BYTES`] bytes even where it is shorter,
    /// so a row ends in that many spare ones.
    rows: MmapMut,
    row_bytes: usize,
    set_bytes: usize,
    /// The moves that each byte of a stored set stands for.
    carried_back: ByTurn<u32>,
    /// The number of the first of those moves, or [`Guide::STUCK`] if the byte stands for none. A
    /// path needs no more, and these are few enough to stay in the fastest cache.
    first_moves: ByTurn<u8>,
}

impl CloserSets {
    /// For how many boards the sets must be used before they have saved the time that they cost.
    pub(super) fn boards_to_repay(index: &BulkIndex) -> usize {
        index.stored_rows.len() * index.stride / ENTRIES_PER_BOARD
    }

    /// Makes the sets on every core. The result is `None` if the rule has too many moves, or if the
    /// memory or the threads cannot be had.
    #[cold]
    pub(super) fn new(index: &BulkIndex, table: &Table) -> Option<Box<Self>> {
        let (moves, boards) = (index.moves, index.classes.len());
        let set_bytes = moves.div_ceil(8);
        let row_bytes = boards * set_bytes + SET_BYTES;
        let bytes = index.stored_rows.len() * row_bytes;
        if set_bytes > SET_BYTES || bytes > MAX_BYTES {
            return None;
        }
        let mut rows = spare_memory(bytes)?;
        let neighbours =
            Vec::from_iter(table.spec().boards().map(|board| neighbours_of(index, board)));
        let parts = rows[..bytes].chunks_mut(ROWS * row_bytes).zip(index.stored_rows.chunks(ROWS));
        let new_worker = || {
            let (mut columns, neighbours) = (vec![[0; ROWS]; boards], &neighbours);
            move |(part, rows): (&mut [u8], &[u32])| {
                transpose(table, rows, &mut columns).ok_or(())?;
                for (rank, neighbours) in neighbours.iter().enumerate() {
                    let sets = compare(&columns, rank, &neighbours[..set_bytes]);
                    // The spare bytes of each set are overwritten by the next.
                    for (row, set) in part.chunks_mut(row_bytes).zip(sets) {
                        row[rank * set_bytes..][..SET_BYTES].copy_from_slice(&set.to_le_bytes());
                    }
                }
                Ok::<_, ()>(())
            }
        };
        jobs::share(jobs::cores().min(bytes.div_ceil(HUGE_PAGE)), parts, new_worker).ok()?.ok()?;
        let carried_back: ByTurn<u32> = std::array::from_fn(|turn| carry_back(index, turn));
        let first = |moves: u32| set_bits(moves.into()).next().unwrap_or(Guide::STUCK.into()) as u8;
        let mut first_moves: ByTurn<u8> = [[[0; _]; _]; _];
        let meanings = carried_back.as_flattened().as_flattened();
        (first_moves.as_flattened_mut().as_flattened_mut().iter_mut().zip(meanings))
            .for_each(|(number, &moves)| *number = first(moves));
        Some(Box::new(Self { rows, row_bytes, set_bytes, carried_back, first_moves }))
    }

    /// The moves that get closer, with the bit of each move's number.
    #[inline(always)]
    pub(super) fn get(&self, spot: &Spot) -> u32 {
        self.look_up(spot, &self.carried_back).fold(0, |set, moves| set | moves)
    }

    /// The number of the first move that gets closer, or [`Guide::STUCK`].
    #[inline(always)]
    pub(super) fn first(&self, spot: &Spot) -> u8 {
        self.look_up(spot, &self.first_moves).fold(u8::MAX, u8::min)
    }

    /// Looks up each byte of the spot's stored set. A byte past its end stands for no moves.
    #[inline(always)]
    fn look_up<T: Copy>(&self, spot: &Spot, by_turn: &ByTurn<T>) -> impl Iterator<Item = T> {
        let set = &self.rows[self.place(spot)..][..SET_BYTES];
        let by_byte = by_turn[usize::from(spot.symmetry % Symmetry::TURNS)].iter();
        by_byte.zip(set).map(|(meanings, &byte)| meanings[usize::from(byte)])
    }

    /// Starts loading what [`get`](Self::get) will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, spot: &Spot) {
        prefetch(self.rows.as_ptr().wrapping_add(self.place(spot)));
    }

    #[inline(always)]
    fn place(&self, spot: &Spot) -> usize {
        usize::from(spot.class) * self.row_bytes + usize::from(spot.rank) * self.set_bytes
    }
}

fn neighbours_of(index: &BulkIndex, board: Board) -> Neighbours {
    let mut neighbours = [[index.rank(board) as u16; 8]; SET_BYTES];
    for number in set_bits(xor(&index.active_moves, board)) {
        let cells = index.move_images[number][usize::from(Symmetry::IDENTITY.0)];
        neighbours[number / 8][number % 8] = index.rank(Board(board.0 ^ u64::from(cells))) as u16;
    }
    neighbours
}

/// Gives each column its entries in these rows of the table, or returns `None` if a row fails its
/// checksum.
fn transpose(table: &Table, rows: &[u32], columns: &mut [Vector]) -> Option<()> {
    for (lane, &row) in (0..ROWS).zip(rows) {
        let entries = table.row(row as usize).ok()?;
        columns.iter_mut().zip(entries).for_each(|(column, &entry)| column[lane] = entry);
    }
    Some(())
}

/// The sets of the board of this rank in all the rows at once. The compiler turns each loop over
/// the lanes into vector instructions.
#[inline(always)]
fn compare(columns: &[Vector], rank: usize, neighbours: &[[u16; 8]]) -> [u32; ROWS] {
    let (closer, mut sets) = (columns[rank].map(|entry| entry.wrapping_sub(1)), [0; ROWS]);
    for eight_ranks in neighbours.iter().rev() {
        let mut found = [0u8; ROWS];
        for (bit, &rank) in eight_ranks.iter().enumerate() {
            let after = &columns[usize::from(rank)];
            for lane in 0..ROWS {
                found[lane] |= u8::from(after[lane] == closer[lane]) << bit;
            }
        }
        for lane in 0..ROWS {
            sets[lane] = sets[lane] << 8 | u32::from(found[lane]);
        }
    }
    sets
}

/// For each byte of a stored set, the moves whose images under this turn or mirror it holds.
fn carry_back(index: &BulkIndex, turn: usize) -> [[u32; 256]; SET_BYTES] {
    let mut meanings = [[0; 256]; SET_BYTES];
    let (identity, move_images) =
        (usize::from(Symmetry::IDENTITY.0), &index.move_images[..index.moves]);
    for (number, cells) in move_images.iter().enumerate() {
        // A turn that is no symmetry of the rule has no images, and is never asked for.
        let image = move_images.iter().position(|other| other[identity] == cells[turn]);
        let Some(image) = image else { continue };
        for (byte, moves) in (0..).zip(&mut meanings[image / 8]) {
            *moves |= (byte >> (image % 8) & 1) << number;
        }
    }
    meanings
}
