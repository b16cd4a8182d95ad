//! A puzzle ready for use: its definition with the moves and goals worked out.

use std::borrow::Cow;
use std::fmt;

use super::moves::moves_of;
use super::{Board, Case, Cell, Definition, Goals, Move, PuzzleFileError, Rule, Size, file};

static BUILT_IN: &[Definition] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// A board size, a rule and the moves that follow from them. It prints as `swap 4x4`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    definition: Definition,
    moves: Vec<Move>,
    goals: Vec<Board>,
}

/// Why a [`Case`] does not belong to a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// The board has a bit set above the cells of this size.
    #[error("the mask {:#b} does not fit a {} board; use only its low {} bits", .0.mask(), .1, .1.cells())]
    BoardTooLarge(Board, Size),
    /// The case has no target and the puzzle no goal.
    #[error("this puzzle has no goal of its own; give the case a target")]
    MissingTarget,
}

/// Why a piece count does not suit a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PiecesError {
    /// The pieces outnumber the cells of this size.
    #[error("{} pieces do not fit a {} board; choose 0 to {}", .0, .1, .1.cells())]
    TooMany(u32, Size),
    /// A piece count was given for a flip rule.
    #[error("presses change the piece count of a flip puzzle; leave out --pieces")]
    FlipRule,
}

impl Puzzle {
    pub(crate) fn new(definition: Definition) -> Self {
        let Goals { clear, set } = definition.goals;
        let goals = [clear.then_some(0), set.then_some(definition.size.full_mask())];
        let goals = goals.into_iter().flatten().map(Board).collect();
        Self { moves: moves_of(&definition), goals, definition }
    }

    /// The built-in puzzle of this name: `swap`, `flip` or `lights-out`.
    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|definition| definition.name == name).cloned().map(Self::new)
    }

    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|definition| definition.name.as_ref())
    }

    /// Reads the text of a puzzle file.
    pub fn from_toml(text: &str) -> Result<Self, PuzzleFileError> {
        file::parse(text).map(Self::new)
    }

    /// The same rule on a board of another size.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self::new(Definition { size, ..self.definition })
    }

    /// The same puzzle without goals, so that each case brings its target.
    #[must_use]
    pub fn with_pairs(self) -> Self {
        Self::new(Definition { goals: Goals::default(), ..self.definition })
    }

    /// The name that the definition gives.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The kind of move.
    pub fn rule(&self) -> Rule {
        self.definition.rule
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.definition.size
    }

    /// The characters for a clear cell and for a set one.
    pub fn symbols(&self) -> [char; 2] {
        self.definition.symbols
    }

    /// Every move, in the order that paths prefer them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The boards that end a case without a target. Empty when each case brings its own.
    pub fn goals(&self) -> &[Board] {
        &self.goals
    }

    /// The piece count meant by `asked`: by default half the cells of a swap board, rounded down,
    /// and `None` for a flip rule.
    pub fn piece_count(&self, asked: Option<u32>) -> Result<Option<u32>, PiecesError> {
        let size = self.size();
        match (self.rule(), asked) {
            (Rule::Flip, None) => Ok(None),
            (Rule::Flip, Some(_)) => Err(PiecesError::FlipRule),
            (Rule::Swap, Some(asked)) if asked > size.cells() => {
                Err(PiecesError::TooMany(asked, size))
            }
            (Rule::Swap, _) => Ok(asked.or(Some(size.cells() / 2))),
        }
    }

    /// Each row of the board, top first, as its cells and whether they are set.
    pub fn rows(
        &self,
        board: Board,
    ) -> impl Iterator<Item = impl Iterator<Item = (Cell, bool)> + use<>> + use<> {
        let size = self.size();
        (0..size.rows()).map(move |row| {
            (0..size.columns()).map(move |column| {
                let cell = Cell { row: row as u8 + 1, column: column as u8 + 1 };
                (cell, board.0 & size.cell_mask(row, column) != 0)
            })
        })
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    pub(crate) fn boards_per_case(&self) -> u32 {
        if self.goals.is_empty() { 2 } else { 1 }
    }

    /// The boards at which the case counts as solved.
    pub(crate) fn ends<'a>(&'a self, case: &'a Case) -> &'a [Board] {
        case.target.as_ref().map_or(&self.goals, std::slice::from_ref)
    }

    pub(crate) fn check(&self, case: Case) -> Result<(), CaseError> {
        let size = self.size();
        match case.boards().find(|board| board.0 > size.full_mask()) {
            Some(board) => Err(CaseError::BoardTooLarge(board, size)),
            None if self.ends(&case).is_empty() => Err(CaseError::MissingTarget),
            None => Ok(()),
        }
    }

    /// Whether every distance is the same in both puzzles because their moves are.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        (self.size(), &self.moves) == (other.size(), &other.moves)
    }

    /// Whether `--puzzle NAME --size RxC` gives these moves.
    pub(crate) fn is_built_in(&self) -> bool {
        let Definition { name, rule, offsets, wrap, .. } = &self.definition;
        let same =
            |b: &Definition| (&b.name, &b.rule, &b.offsets, &b.wrap) == (name, rule, offsets, wrap);
        BUILT_IN.iter().any(same)
    }
}

impl Default for Puzzle {
    /// The 4×4 swap puzzle.
    fn default() -> Self {
        Self::built_in("swap").expect("data/puzzles defines swap")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.size())
    }
}
