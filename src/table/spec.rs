//! The description of a table, which tells its size and where its parts lie before any file exists.
//!
//! A file is the header, the rows, an index if the table is compact, and then a checksum for each
//! row and for the index. The rows and the index are called its sections.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::header;
use super::kind::{self, Kind};
use super::patterns::{Partition, Patterns};
use crate::error::wording::byte_count;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::sliding::Sliding;
use crate::puzzle::{Board, Puzzle, Space};

const MAX_TABLE_BYTES: u64 = 16 << 30;

/// The checksum of one section. It starts from the header's checksum and the section's number, so a
/// section fails it in any other place or under any other header.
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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Compact => "compact",
        }
    }
}

/// A table that can be built: a puzzle, a piece count and a layout within the size limit.
///
/// ```
/// use fewest::{Layout, Puzzle, TableSpec};
///
/// let full = TableSpec::new(Puzzle::default(), None, Layout::Full)?;
/// assert_eq!((full.states(), full.rows()), (12870, 12870));
/// assert_eq!(TableSpec::new(Puzzle::default(), None, Layout::Compact)?.rows(), 887);
/// # Ok::<(), fewest::Error>(())
/// ```
#[derive(Clone)]
pub struct TableSpec {
    puzzle: Puzzle,
    space: Space,
    kind: Arc<dyn Kind>,
    header_bytes: usize,
    states: usize,
    rows: usize,
    row_bytes: usize,
    /// The length of the index that follows the rows, or 0 if this kind of table has none.
    index_bytes: usize,
}

impl TableSpec {
    /// Describes a table, and works out its size without visiting a board.
    ///
    /// A table of two symbols has `pieces` pieces, by default half the cells. One of a flip rule or
    /// of more symbols takes `None`. Only the pairs of a swap rule of two symbols have a compact
    /// layout, and any other table reports [`Layout::Full`] whichever is asked for.
    ///
    /// # Errors
    ///
    /// It fails if the piece count does not suit the puzzle, or if the file would be larger than 16
    /// GiB.
    pub fn new(puzzle: Puzzle, pieces: Option<u32>, layout: Layout) -> Result<Self> {
        let space = puzzle.space(pieces)?;
        // The table of all pairs serves a fixed start, so no header records one.
        let puzzle = if puzzle.start().is_some() { puzzle.with_pairs() } else { puzzle };
        let kind = kind::choose(&puzzle, space, layout);
        Self::of_kind(puzzle, space, kind)
    }

    /// Describes the additive pattern tables of a sliding puzzle. They serve its goals, or every
    /// target if it has none. `groups` parts the tiles, as in `1,2,3,4/5,6,7,8`.
    ///
    /// # Errors
    ///
    /// It fails unless the puzzle slides distinct tiles into one blank, if `groups` does not part
    /// them, or if the file would be larger than 16 GiB.
    pub fn patterns(puzzle: Puzzle, groups: Option<&str>) -> Result<Self> {
        let sliding = Sliding::of(&puzzle).ok_or_else(|| not_sliding(&puzzle))?;
        let puzzle = if puzzle.start().is_some() { puzzle.with_pairs() } else { puzzle };
        let partitions = Partition::all(&puzzle, &sliding, groups)?;
        Self::of_partitions(puzzle, sliding, partitions)
    }

    pub(crate) fn of_partitions(
        puzzle: Puzzle,
        sliding: Sliding,
        partitions: Vec<Partition>,
    ) -> Result<Self> {
        let space = Space::standard(&puzzle);
        Self::of_kind(puzzle, space, Arc::new(Patterns::new(sliding, partitions)))
    }

    fn of_kind(puzzle: Puzzle, space: Space, kind: Arc<dyn Kind>) -> Result<Self> {
        let states = space.len();
        let fits = |bytes: u128| bytes <= MAX_TABLE_BYTES.min(isize::MAX as u64).into();
        let header_bytes = header::length(&puzzle);
        let file_bytes = |kind: &dyn Kind| header_bytes as u128 + section_bytes(kind, states);
        let bytes = file_bytes(&*kind);
        if !fits(bytes) {
            if Sliding::of(&puzzle).is_some() {
                let error = size_error(bytes);
                return Err(match kind.patterns() {
                    Some(_) => error.with_remedy("choose smaller groups, or one goal"),
                    None => error
                        .with_remedy("queries need no table, and pattern tables speed them up")
                        .with_command_remedy(
                            "queries need no table; add --patterns for tables that speed them up",
                        ),
                });
            }
            let compact = file_bytes(&*kind::choose(&puzzle, space, Layout::Compact));
            return Err(too_large(bytes, fits(compact).then_some(compact)));
        }
        let (rows, index_bytes) =
            (kind.stored_rows(states) as usize, kind.index_bytes(states) as usize);
        let row_bytes = kind.row_bytes(states) as usize;
        Ok(Self {
            puzzle,
            space,
            kind,
            header_bytes,
            states: states as usize,
            rows,
            row_bytes,
            index_bytes,
        })
    }

    /// The full table if that is within the limit, else the compact one, else none.
    pub(crate) fn within_limit(puzzle: &Puzzle, pieces: Option<u32>) -> Option<Self> {
        let spec = |layout: Layout| Self::new(puzzle.clone(), pieces, layout).ok();
        spec(Layout::Full).or_else(|| spec(Layout::Compact))
    }

    /// The puzzle whose distances the table holds.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The piece count of a table of two symbols, and `None` for a flip rule or more symbols.
    pub fn pieces(&self) -> Option<u32> {
        self.space.pieces()
    }

    /// How the matrix is stored.
    pub fn layout(&self) -> Layout {
        self.kind.layout()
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
    #[doc(hidden)]
    pub fn matrix_rows(&self) -> usize {
        match self.kind.patterns() {
            Some(_) => 0,
            None if self.kind.has_row_per_target() => self.states,
            None => 1,
        }
    }

    /// Whether the table's one row measures to the nearest of its puzzle's goals, so that it serves
    /// no others. The table of a flip rule is the same for every goal.
    pub(crate) fn is_for_goals(&self) -> bool {
        self.kind.fixed_goals().is_some()
    }

    /// The length of the file.
    pub fn file_bytes(&self) -> u64 {
        (self.checksums_start() + 4 * self.sections()) as u64
    }

    /// Every board in the order of a row: by ascending mask.
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        self.space.boards_from(0).take(self.states)
    }

    /// The board of one column.
    pub(crate) fn board(&self, column: usize) -> Board {
        self.space.board(column as u64)
    }

    /// Whether the file holds pattern tables in place of distances.
    #[doc(hidden)]
    pub fn has_patterns(&self) -> bool {
        self.kind.patterns().is_some()
    }

    /// The partitions of pattern tables. Any other table has none.
    pub(crate) fn partitions(&self) -> &[Partition] {
        self.kind.patterns().map_or(&[], |patterns| &patterns.partitions)
    }

    pub(crate) fn space(&self) -> Space {
        self.space
    }

    #[inline]
    pub(crate) fn kind(&self) -> &dyn Kind {
        &*self.kind
    }

    /// Whether each case brings its target although the matrix is a single row, as under a flip rule.
    pub(crate) fn pairs_share_one_row(&self) -> bool {
        self.puzzle.goals().is_empty() && !self.kind.has_row_per_target()
    }

    /// Takes the name, the symbols and, as far as the rows allow, the goals of another puzzle with
    /// the same moves.
    pub(super) fn set_puzzle(&mut self, puzzle: Puzzle) {
        if self.has_patterns() {
            // The groups are named by the tiles of the goal that they were built for.
        } else if self.kind.has_row_per_target() {
            // These rows measure to each target, so they stay those of a puzzle without goals.
            self.puzzle = puzzle.with_pairs();
        } else if !self.is_for_goals() || puzzle.goals() == self.puzzle.goals() {
            self.puzzle = puzzle;
        }
    }

    /// The number of entries in all the rows.
    pub(crate) fn entries(&self) -> usize {
        self.rows * self.row_bytes
    }

    pub(crate) fn header_bytes(&self) -> usize {
        self.header_bytes
    }

    /// The number of checksummed sections: the rows, and the index if there is one.
    pub(crate) fn sections(&self) -> usize {
        self.rows + usize::from(self.index_bytes > 0)
    }

    /// Where a section lies in the file.
    pub(crate) fn section(&self, section: usize) -> Range<usize> {
        let start = self.header_bytes + section * self.row_bytes;
        start..start + if section < self.rows { self.row_bytes } else { self.index_bytes }
    }

    pub(crate) fn checksums_start(&self) -> usize {
        self.section(self.sections() - 1).end
    }
}

/// The size that a table's sections and their checksums would have, which may be far past any limit.
fn section_bytes(kind: &dyn Kind, states: u128) -> u128 {
    let with_checksum = |bytes: u128| if bytes > 0 { bytes + 4 } else { 0 };
    let rows = kind
        .stored_rows(states)
        .saturating_mul(with_checksum(kind.row_bytes(states)))
        .min(u128::MAX / 2);
    rows + with_checksum(kind.index_bytes(states))
}

pub(crate) fn not_sliding(puzzle: &Puzzle) -> Error {
    Error::setting(format!(
        "{puzzle} has no pattern tables, as it does not slide two or more distinct tiles into one blank"
    ))
    .with_command_remedy("leave out --patterns")
}

fn size_error(bytes: u128) -> Error {
    let (size, limit) = (byte_count(bytes), MAX_TABLE_BYTES >> 30);
    Error::new(
        ErrorKind::TooLarge,
        format!("this table would take {size}, and the limit is {limit} GiB"),
    )
}

/// `compact_bytes` is the size of the compact layout, if that is within the limit.
fn too_large(bytes: u128, compact_bytes: Option<u128>) -> Error {
    const DIRECT: &str = "queries and judging give exact answers with no table at all (with more than two symbols or a permute rule, where a search reaches)";
    let error = size_error(bytes);
    match compact_bytes.map(byte_count) {
        Some(size) => error
            .with_remedy(format!("the compact layout takes {size}"))
            .with_command_remedy(format!("--layout compact takes {size}, and {DIRECT}")),
        None => error.with_command_remedy(format!(
            "no layout, compact included, is small enough, but {DIRECT}"
        )),
    }
}

impl PartialEq for TableSpec {
    /// The kind and the sizes follow from what is compared here.
    fn eq(&self, other: &Self) -> bool {
        (&self.puzzle, self.space, self.layout()) == (&other.puzzle, other.space, other.layout())
            && self.partitions() == other.partitions()
    }
}

impl Eq for TableSpec {}

impl fmt::Debug for TableSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut spec = f.debug_struct("TableSpec");
        spec.field("puzzle", &self.puzzle).field("space", &self.space);
        spec.field("layout", &self.layout()).field("rows", &self.rows).finish_non_exhaustive()
    }
}

impl fmt::Display for TableSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.puzzle)?;
        match self.pieces() {
            _ if self.has_patterns() => write!(f, " in pattern tables"),
            Some(1) => write!(f, " with 1 piece"),
            Some(pieces) => write!(f, " with {pieces} pieces"),
            None if self.pairs_share_one_row() => {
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
    use crate::puzzle::symmetry::Symmetry;
    use crate::table::UNREACHABLE;

    /// With k pieces on n cells no swap rule needs more than k(n - k) moves, which a line does. So
    /// a table of the pairs of two colours is never too deep for its entries.
    #[test]
    fn every_distance_of_an_allowed_table_of_two_colours_fits_a_byte() {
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
