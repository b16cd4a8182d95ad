//! Which table is meant, how large it is, and where its parts lie.

use std::fmt;
use std::ops::Range;

use super::Renaming;
use super::header::HEADER_BYTES;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Board, Distance, PiecesError, Puzzle, Space};
use crate::text::byte_count;

/// The entry of a pair that no moves join.
pub(crate) const UNREACHABLE: u8 = u8::MAX;

const MAX_TABLE_BYTES: u64 = 16 << 30;

#[inline]
pub(crate) fn decode_entry(entry: u8) -> Distance {
    if entry == UNREACHABLE { Distance::Impossible } else { Distance::Moves(entry.into()) }
}

/// The seed ties a section to its place and its header, so that neither can be exchanged.
pub(crate) fn section_checksum(header_checksum: u32, section: usize, bytes: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new_with_initial(header_checksum.wrapping_add(section as u32));
    crc.update(bytes);
    crc.finalize().to_le_bytes()
}

/// How a swap table stores its matrix.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A row for every board.
    #[default]
    Full,
    /// A row for every symmetry class of boards.
    Compact,
}

impl Layout {
    /// The layout as the commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Compact => "compact",
        }
    }
}

/// In the compact layout: the row of a board's class, and the symmetry that takes the board to
/// that row's own.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ClassEntry {
    pub(crate) row: usize,
    pub(crate) symmetry: Symmetry,
}

impl ClassEntry {
    #[inline]
    pub(crate) fn decode(bytes: [u8; 4]) -> Self {
        let word = u32::from_le_bytes(bytes);
        Self { row: word as usize >> 4, symmetry: Symmetry(bytes[0] & 15) }
    }

    pub(crate) fn encode(self) -> [u8; 4] {
        ((self.row as u32) << 4 | u32::from(self.symmetry.0)).to_le_bytes()
    }
}

/// Why no table can be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// The piece count does not suit the puzzle.
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    /// The file would pass the limit of 16 GiB.
    #[error(
        "this table would take {}, and the limit is {} GiB", byte_count(*bytes), MAX_TABLE_BYTES >> 30
    )]
    #[non_exhaustive]
    TooLarge {
        /// The size of the table asked for.
        bytes: u128,
        /// The size of the compact layout, if that is within the limit.
        compact_bytes: Option<u64>,
    },
}

/// What the stored rows measure to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    /// Each board, by rank.
    Every,
    /// The least board of each symmetry class. An index follows the rows.
    Classes,
    /// The all-clear board alone, as a flip distance depends only on `start ^ target`.
    Differences,
    /// The nearest of the puzzle's goals, in one row.
    Goals,
    /// The few boards that any target with distinct tiles can be renamed to.
    Renamed,
}

/// A table that can be built: a puzzle, a piece count and a layout within the size limit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableSpec {
    puzzle: Puzzle,
    space: Space,
    stored: Rows,
    states: usize,
    rows: usize,
}

impl TableSpec {
    /// Works out the size, at once, and refuses what is too large.
    ///
    /// A swap table has `pieces` pieces, by default half the cells. A flip table takes `None`; it
    /// is one row whichever layout is asked for, and reports [`Layout::Full`]. So does a table of
    /// a puzzle with goals, and one of more than two symbols, which takes `None` too.
    pub fn new(puzzle: Puzzle, pieces: Option<u32>, layout: Layout) -> Result<Self, SpecError> {
        let space = puzzle.space(pieces)?;
        let states = space.len();
        let plan = |layout: Layout| match (space, layout) {
            (Space::Patterns { .. }, _) => (Rows::Differences, 1),
            _ if !puzzle.goals().is_empty() => (Rows::Goals, 1),
            (Space::Arrangements(_), _) if puzzle.has_distinct_tiles() => {
                (Rows::Renamed, Renaming::new(&puzzle).sources.len() as u128)
            }
            (Space::Pieces { .. }, Layout::Full) | (Space::Arrangements(_), _) => {
                (Rows::Every, states)
            }
            (Space::Pieces { pieces, .. }, Layout::Compact) => {
                let group = Symmetry::group(&puzzle, pieces);
                (Rows::Classes, Symmetry::count_classes(&group, puzzle.size(), pieces).into())
            }
        };
        // The limit also keeps every distance between two-colour pairs below `UNREACHABLE`; see the test below.
        let allowed = |bytes: u128| bytes <= MAX_TABLE_BYTES.min(isize::MAX as u64).into();
        let (stored, rows) = plan(layout);
        let bytes = file_bytes(states, (stored, rows));
        if !allowed(bytes) {
            let compact = file_bytes(states, plan(Layout::Compact));
            let compact_bytes = allowed(compact).then_some(compact as u64);
            return Err(SpecError::TooLarge { bytes, compact_bytes });
        }
        Ok(Self { puzzle, space, stored, states: states as usize, rows: rows as usize })
    }

    /// The same as [`within_limit`](Self::within_limit).
    pub fn usual(puzzle: &Puzzle, pieces: Option<u32>) -> Option<Self> {
        Self::within_limit(puzzle, pieces)
    }

    /// The full table if that is within the limit, else the compact one, else none.
    pub fn within_limit(puzzle: &Puzzle, pieces: Option<u32>) -> Option<Self> {
        let spec = |layout: Layout| Self::new(puzzle.clone(), pieces, layout).ok();
        spec(Layout::Full).or_else(|| spec(Layout::Compact))
    }

    /// The puzzle whose distances the table holds.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The piece count of a swap table; `None` for a flip table.
    pub fn pieces(&self) -> Option<u32> {
        self.space.pieces()
    }

    /// How the matrix is stored.
    pub fn layout(&self) -> Layout {
        if self.stored == Rows::Classes { Layout::Compact } else { Layout::Full }
    }

    /// The number of boards, which is the length of a row.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The number of rows stored.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of rows of the matrix that the table stands for: one for each board of a swap
    /// table, and one in all for a flip table or one of goals.
    pub fn matrix_rows(&self) -> usize {
        match self.stored {
            Rows::Every | Rows::Classes | Rows::Renamed => self.states,
            Rows::Differences | Rows::Goals => 1,
        }
    }

    /// The length of the file.
    pub fn file_bytes(&self) -> u64 {
        file_bytes(self.states as u128, (self.stored, self.rows as u128)) as u64
    }

    /// Every board in the order of a row: by ascending mask.
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        self.space.boards_from(0).take(self.states)
    }

    /// The board of one column.
    pub(crate) fn board(&self, column: usize) -> Board {
        self.space.board(column as u64)
    }

    pub(crate) fn space(&self) -> Space {
        self.space
    }

    pub(crate) fn stored(&self) -> Rows {
        self.stored
    }

    /// The goals that a row of [`Rows::Goals`] measures to.
    pub(crate) fn goals(&self) -> Vec<Board> {
        let goals = self.puzzle.goals().iter().copied();
        goals
            .filter(|&goal| self.stored == Rows::Goals && self.space.rank(goal).is_some())
            .collect()
    }

    /// The symmetries that the rows rely on.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        match (self.stored, self.space) {
            (Rows::Classes, Space::Pieces { pieces, .. }) => Symmetry::group(&self.puzzle, pieces),
            _ => Vec::new(),
        }
    }

    /// The puzzle must have the same moves.
    pub(super) fn set_puzzle(&mut self, puzzle: Puzzle) {
        self.puzzle = match self.stored {
            // A row of goals means nothing without them.
            Rows::Goals if puzzle.goals() != self.puzzle.goals() => return,
            Rows::Goals | Rows::Differences => puzzle,
            // These rows measure to each target, so they stay those of a puzzle without goals.
            Rows::Every | Rows::Classes | Rows::Renamed => puzzle.with_pairs(),
        };
    }

    /// Each row is a checksummed section, and so is the class index, which follows them.
    pub(crate) fn sections(&self) -> usize {
        self.rows + usize::from(self.stored == Rows::Classes)
    }

    pub(crate) fn section(&self, section: usize) -> Range<usize> {
        let start = HEADER_BYTES + section * self.states;
        start..start + if section < self.rows { self.states } else { 4 * self.states }
    }

    pub(crate) fn checksums_start(&self) -> usize {
        self.section(self.sections() - 1).end
    }
}

fn file_bytes(states: u128, (stored, rows): (Rows, u128)) -> u128 {
    let index = if stored == Rows::Classes { 4 * states + 4 } else { 0 };
    HEADER_BYTES as u128 + rows.saturating_mul(states + 4).min(u128::MAX / 2) + index
}

impl fmt::Display for TableSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.puzzle)?;
        match self.pieces() {
            Some(1) => write!(f, " with 1 piece"),
            Some(pieces) => write!(f, " with {pieces} pieces"),
            None if self.puzzle.goals().is_empty() && self.stored == Rows::Differences => {
                write!(f, " in pairs")
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::rank;

    /// No swap rule needs more than k(n - k) moves, the figure for a line, and no flip rule more
    /// than n. The kernels rely on this test instead of checking for overflow.
    #[test]
    fn every_distance_of_an_allowed_table_fits_a_byte() {
        for cells in 1..=64 {
            for pieces in 0..=cells {
                let states = u128::from(rank::binomial(cells, pieces));
                let fewest_rows = states.div_ceil(Symmetry::COUNT.into());
                if states * fewest_rows <= MAX_TABLE_BYTES.into() {
                    assert!(pieces * (cells - pieces) < UNREACHABLE.into(), "{pieces} of {cells}");
                }
            }
        }
    }
}
