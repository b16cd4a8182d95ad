//! Which piece counts a problem allows.

use crate::puzzle::{PiecesError, Puzzle};

/// The piece counts of a swap problem's inputs. Start and target always have the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pieces {
    /// Half the cells, rounded down; for a flip rule, any.
    #[default]
    Usual,
    /// This many.
    Exactly(u32),
    /// From none to a full board.
    Any,
}

impl Pieces {
    /// Each allowed count, as [`Puzzle::piece_count`] gives it: one `None` for a flip rule.
    pub(super) fn counts(self, puzzle: &Puzzle) -> Result<Vec<Option<u32>>, PiecesError> {
        Ok(match (self, puzzle.piece_count(None)?) {
            (Self::Exactly(count), _) => vec![puzzle.piece_count(Some(count))?],
            (Self::Any, Some(_)) => (0..=puzzle.size().cells()).map(Some).collect(),
            (_, usual) => vec![usual],
        })
    }
}
