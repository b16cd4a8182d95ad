//! The one test of whether a problem allows a case. The validator, the checker and the sampler all
//! ask here, so that no test is drawn which one of the others would refuse.

use super::{Pieces, Problem};
use crate::puzzle::{Board, Case, Distance, Space};

/// How closely a case is held to the problem's pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    /// Only pieces that the problem [states](Problem::states_pieces) are demanded. A checker must
    /// not refuse a setter's test for a rule that nobody has given.
    Stated,
    /// Where the problem states no pieces, the usual ones are demanded.
    Usual,
}

/// Why a problem does not allow a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Violation {
    /// This board of the case does not have the pieces of the expected space.
    Pieces { board: Board, expected: Space },
    /// The case is at this distance, which the problem rules out.
    Distance(Distance),
}

impl Problem {
    /// The first reason why the problem does not allow the case, if there is one.
    ///
    /// `distance` is called only if the problem rules out some distances. It is given a bound, above
    /// which it may answer `Impossible`, so that a search can end early.
    pub(crate) fn violation<E>(
        &self,
        case: Case,
        demand: Demand,
        distance: impl FnOnce(u32) -> Result<Distance, E>,
    ) -> Result<Option<Violation>, E> {
        let demands_pieces = demand == Demand::Usual || self.states_pieces();
        if let Some(violation) = self.wrong_pieces(case).filter(|_| demands_pieces) {
            return Ok(Some(violation));
        }
        let allowed = &self.allowed;
        let allows_every_far_case = allowed.impossible && *allowed.moves.end() == u32::MAX;
        let distance = match allowed.moves.start().checked_sub(1) {
            None if allows_every_far_case => return Ok(None),
            Some(too_near) if allows_every_far_case => distance(too_near)?,
            _ => distance(u32::MAX)?,
        };
        Ok((!allowed.contains(distance)).then_some(Violation::Distance(distance)))
    }

    /// The part of [`violation`](Self::violation) that needs no distance. A target must have the
    /// pieces of its start, even where the problem allows any number.
    pub(crate) fn wrong_pieces(&self, case: Case) -> Option<Violation> {
        let expected = match (Space::standard(&self.puzzle), self.pieces.unwrap_or_default()) {
            (Space::Pieces { cells, .. }, Pieces::Exactly(pieces)) => {
                Space::Pieces { cells, pieces }
            }
            (Space::Pieces { .. }, Pieces::Any) => Space::around(&self.puzzle, case.start),
            (standard, _) => standard,
        };
        let board = case.boards().find(|&board| !expected.contains(board))?;
        Some(Violation::Pieces { board, expected })
    }

    /// Whether someone has said which pieces a board has: the statement of a named problem, or a
    /// user who gave a piece count.
    pub(crate) fn states_pieces(&self) -> bool {
        match (Space::standard(&self.puzzle), self.pieces) {
            (Space::Arrangements(_) | Space::Twisted(_), _) | (_, Some(Pieces::Any)) => {
                self.name.is_some()
            }
            (Space::Pieces { .. } | Space::Masks { .. }, pieces) => pieces.is_some(),
        }
    }
}
