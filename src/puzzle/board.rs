//! Boards, the questions asked about them, and the answers.

use std::fmt;

use super::rank;

/// The cells of a board as bits. The first cell read is the highest bit in use, so a board
/// written out is its mask in binary.
///
/// With more than two symbols, a cell is the index of its symbol in
/// [`Puzzle::cell_bits`](super::Puzzle::cell_bits) bits. Where pieces can be twisted, all the twists lie in a
/// second plane below the symbols. A board does not know its puzzle, so
/// [`pieces`](Self::pieces) and [`rank`](Self::rank) then count bits and not cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(crate) u64);

impl Board {
    /// The board whose set cells are the set bits of `mask`.
    pub const fn from_mask(mask: u64) -> Self {
        Self(mask)
    }

    /// The set cells as bits.
    pub const fn mask(self) -> u64 {
        self.0
    }

    /// The index of the symbol at a `place`, in a board of so many `bits` a cell. Places count from
    /// 0 at the last cell.
    #[inline(always)]
    pub(crate) fn symbol(self, place: u32, bits: u32) -> u8 {
        self.0.wrapping_shr(place * bits) as u8 & ((1 << bits) - 1) & 15
    }

    /// The board with these cells in reading order, at so many `bits` a cell.
    #[inline]
    pub(crate) fn from_cells(cells: impl IntoIterator<Item = u8>, bits: u32) -> Self {
        Self(cells.into_iter().fold(0, |mask, cell| mask << bits | u64::from(cell)))
    }

    /// The number of set cells.
    pub const fn pieces(self) -> u32 {
        self.0.count_ones()
    }

    /// The board's index among the masks of its piece count, in ascending order.
    pub fn rank(self) -> u64 {
        rank::rank_and_pieces(self.0).0
    }

    /// The board of `pieces` set cells with this [`rank`](Self::rank), if 64 cells have one.
    pub fn from_rank(rank: u64, pieces: u32) -> Option<Self> {
        (rank < rank::binomial(u64::BITS, pieces)).then(|| Self(rank::unrank(rank, pieces)))
    }
}

/// One question: how few moves take `start` to `target`?
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// The board to begin from.
    pub start: Board,
    /// The board to reach, or `None` for the nearest of the puzzle's goals.
    pub target: Option<Board>,
}

impl Case {
    /// From `start` to `target`.
    pub const fn pair(start: Board, target: Board) -> Self {
        Self { start, target: Some(target) }
    }

    /// From `start` to the nearest of the puzzle's goals.
    pub const fn to_goal(start: Board) -> Self {
        Self { start, target: None }
    }

    /// The start, then the target if there is one.
    pub fn boards(self) -> impl Iterator<Item = Board> {
        [self.start].into_iter().chain(self.target)
    }

    /// The one board at which the case can end: its target, or else the goal of a puzzle that has
    /// exactly one.
    #[inline(always)]
    pub(crate) fn only_end(self, goals: &[Board]) -> Option<Board> {
        // The goal has a value even where there is none. Otherwise the compiler may leave the last
        // case's target in its register, and each case of a loop then waits for the one before it.
        let goal = goals.first().copied().unwrap_or(Board(0));
        (self.target.is_some() || goals.len() == 1).then_some(self.target.unwrap_or(goal))
    }
}

/// The fewest moves that solve a case. `Impossible` sorts after every count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Distance {
    /// This many moves are needed.
    Moves(u32),
    /// No sequence of moves solves the case.
    Impossible,
}

impl Distance {
    /// The count, unless the case is impossible.
    pub const fn moves(self) -> Option<u32> {
        match self {
            Self::Moves(moves) => Some(moves),
            Self::Impossible => None,
        }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Impossible => f.pad("Impossible"),
        }
    }
}
