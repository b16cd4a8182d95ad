//! Exact distances without a table. These methods share nothing with breadth-first search, so
//! they and the tables are witnesses for each other.

mod assignment;
mod elimination;
mod matching;

use crate::puzzle::{Board, Distance, Puzzle, Rule};

pub use elimination::NullSpaceError;

#[derive(Debug)]
pub(crate) enum Direct {
    Swap(matching::Matching),
    Flip(elimination::Elimination),
}

impl Direct {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, NullSpaceError> {
        match puzzle.rule() {
            Rule::Swap => Ok(Self::Swap(matching::Matching::new(puzzle))),
            Rule::Flip => elimination::Elimination::new(puzzle).map(Self::Flip),
        }
    }

    /// Both boards must fit the puzzle.
    pub(crate) fn distance(&self, start: Board, target: Board) -> Distance {
        match self {
            Self::Swap(matching) => matching.distance(start.mask(), target.mask()),
            Self::Flip(elimination) => elimination.distance(start.mask() ^ target.mask()),
        }
    }
}
