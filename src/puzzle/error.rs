//! Why a case, a piece count or a size does not suit a puzzle.

use super::{Board, Size};

/// Why a [`Case`](super::Case) does not belong to a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// The board has a bit set above the cells of this size.
    #[error("the mask {:#b} does not fit a {} board; use only its low {} bits", .0.mask(), .1, .1.cells())]
    BoardTooLarge(Board, Size),
    /// The case has no target and the puzzle no goal.
    #[error("this puzzle has no goal of its own; give the case a target")]
    MissingTarget,
    /// In a puzzle of more than two symbols: the mask has too many bits, or a cell that is no symbol.
    /// [`Puzzle::board`](super::Puzzle::board) makes a board from its cells.
    #[error("the mask {:#x} is no board of this puzzle; give it one symbol for each cell, and no more bits", .0.mask())]
    NotABoard(Board),
}

/// Why a piece count does not suit a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PiecesError {
    /// The pieces outnumber the cells of this size.
    #[error("{} pieces do not fit a {} board; choose 0 to {}", .0, .1, .1.cells())]
    TooMany(u32, Size),
    /// A piece count was given for a flip rule.
    #[error("presses change the piece count of a flip puzzle")]
    FlipRule,
    /// A piece count was given for a puzzle of more than two symbols.
    #[error("this puzzle has more than two kinds of piece, so its `contents` say how many of each")]
    ManyKinds,
    /// Another piece count was given than this one, which the puzzle's fixed start has.
    #[error("the start of this puzzle is fixed, and its piece count is {0}")]
    FixedStart(u32),
}

/// Why a puzzle cannot have another size: its symbols, boards, edges or moves do not fit it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name} cannot have the size {size}, as {}", if *key == "size" { cause.clone() } else { format!("its `{key}` would not fit") })]
#[non_exhaustive]
pub struct ResizeError {
    /// The puzzle's name.
    pub name: String,
    /// The size that was asked for.
    pub size: Size,
    /// The key of a puzzle file that would have to change.
    pub key: &'static str,
    /// What a puzzle file of that size would be told.
    pub cause: String,
}
