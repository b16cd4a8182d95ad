//! A state space: a set of boards that no move leads out of, with each board numbered by its rank.
//!
//! Code that depends on the kind of space matches it in full, so that the compiler lists every
//! place that must learn about a new kind.

use super::{Board, Contents, Move, Puzzle, TwistedSpace, rank};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Space {
    /// Two colours under swaps or permutations: the masks with this many set bits, in ascending order.
    Pieces { cells: u32, pieces: u32 },
    /// Two colours under presses: every mask, which is its own rank.
    Masks { cells: u32 },
    /// More kinds of piece: every arrangement of them, in ascending order.
    Arrangements(Contents),
    /// Pieces that can be twisted: every arrangement with every twist, in ascending order.
    Twisted(TwistedSpace),
}

impl Space {
    /// The space that moves from this board stay in.
    #[inline]
    pub(crate) fn around(puzzle: &Puzzle, board: Board) -> Self {
        let cells = puzzle.size().cells();
        match (puzzle.rule().keeps_pieces(), puzzle.has_many_kinds()) {
            (true, true) if puzzle.twists() > 1 => {
                Self::Twisted(TwistedSpace::around(puzzle.encoding(), board))
            }
            (true, true) => Self::Arrangements(Contents::of(board, cells, puzzle.cell_bits())),
            (true, false) => Self::Pieces { cells, pieces: board.pieces() },
            (false, _) => Self::Masks { cells },
        }
    }

    /// The space of a table or a test plan, unless another piece count is asked for.
    pub(crate) fn standard(puzzle: &Puzzle) -> Self {
        let (definition, cells) = (puzzle.definition(), puzzle.size().cells());
        let board =
            match (definition.start.as_ref().or(definition.contents.as_ref()), puzzle.goals()) {
                (Some(contents), _) => puzzle.encoding().board(contents),
                (None, &[goal, ..]) => goal,
                (None, []) if !puzzle.has_many_kinds() => Board((1 << (cells / 2)) - 1),
                (None, []) if definition.symbols.len() == 1 => Board(0),
                (None, []) => puzzle.encoding().board(&Vec::from_iter(0..cells as u8)),
            };
        Self::around(puzzle, board)
    }

    /// The spaces of every piece count on this board, or only this space if it has no piece count.
    pub(crate) fn with_any_pieces(self) -> Vec<Self> {
        match self {
            Self::Pieces { cells, .. } => {
                (0..=cells).map(|pieces| Self::Pieces { cells, pieces }).collect()
            }
            Self::Masks { .. } | Self::Arrangements(_) | Self::Twisted(_) => vec![self],
        }
    }

    /// The piece count, where it is what tells a puzzle's spaces apart.
    #[inline]
    pub(crate) fn pieces(self) -> Option<u32> {
        match self {
            Self::Pieces { pieces, .. } => Some(pieces),
            Self::Masks { .. } | Self::Arrangements(_) | Self::Twisted(_) => None,
        }
    }

    /// The pieces that every board here has, unless moves change them.
    pub(crate) fn contents(self) -> Option<Contents> {
        match self {
            Self::Pieces { cells, .. } => Some(Contents::of(self.board(0), cells, 1)),
            Self::Masks { .. } => None,
            Self::Arrangements(contents) | Self::Twisted(TwistedSpace { contents, .. }) => {
                Some(contents)
            }
        }
    }

    /// The number of boards.
    pub(crate) fn len(self) -> u128 {
        match self {
            Self::Pieces { cells, pieces } => rank::binomial(cells, pieces).into(),
            Self::Masks { cells } => 1 << cells,
            Self::Arrangements(contents) => contents.len().into(),
            Self::Twisted(twisted) => twisted.len(),
        }
    }

    /// The board's index in ascending order, if it belongs here.
    #[inline(always)]
    pub(crate) fn rank(self, board: Board) -> Option<u64> {
        match self {
            Self::Pieces { cells, pieces } => {
                let (rank, found) = rank::rank_and_pieces(board.0);
                (found == pieces && board.0.unbounded_shr(cells) == 0).then_some(rank)
            }
            Self::Masks { cells } => (board.0.unbounded_shr(cells) == 0).then_some(board.0),
            Self::Arrangements(contents) => contents.rank(board),
            Self::Twisted(twisted) => twisted.rank(board),
        }
    }

    pub(crate) fn contains(self, board: Board) -> bool {
        self.rank(board).is_some()
    }

    /// The board of a rank below [`len`](Self::len).
    pub(crate) fn board(self, rank: u64) -> Board {
        Board(match self {
            Self::Pieces { pieces, .. } => rank::unrank(rank, pieces),
            Self::Masks { .. } => rank,
            Self::Arrangements(contents) => contents.board(rank).0,
            Self::Twisted(twisted) => twisted.board(rank).0,
        })
    }

    /// The boards from this rank on. The iterator does not end, so the caller must stop at the last
    /// board of the space.
    pub(crate) fn boards_from(self, rank: u64) -> impl Iterator<Item = Board> {
        std::iter::successors(Some(self.board(rank)), move |board| {
            Some(Board(match self {
                Self::Pieces { .. } => rank::successor(board.0),
                Self::Masks { .. } => board.0.wrapping_add(1),
                Self::Arrangements(contents) => contents.successor(*board).0,
                Self::Twisted(twisted) => twisted.successor(*board).0,
            }))
        })
    }

    /// Appends the rank of the board after each of the moves that changes it. The board must belong
    /// to this space.
    #[inline]
    pub(crate) fn ranks_after(self, moves: &[Move], board: Board, out: &mut Vec<u64>) {
        let first = out.len();
        out.resize(first + moves.len(), 0);
        // Whether a move changes the board cannot be predicted, so idle ones are dropped without a
        // branch.
        let mut end = first;
        for step in moves {
            out[end] = step.apply(board).0;
            end += usize::from(out[end] != board.0);
        }
        out.truncate(end);
        for after in &mut out[first..] {
            *after = self.rank(Board(*after)).expect("a move stays in its space");
        }
    }
}
