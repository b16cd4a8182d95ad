//! Why cases could not be drawn.

use crate::generate::BuildError;
use crate::oracle::OracleError;
use crate::problem::Allowed;
use crate::puzzle::PiecesError;
use crate::table::TableError;

/// Why a [`Domain`](super::Domain) could not be made or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DomainError {
    /// The piece count does not suit the puzzle.
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    /// A table could not be built in memory.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A case could not be labelled.
    #[error(transparent)]
    Oracle(#[from] OracleError),
    /// No case is at a distance that the problem allows.
    #[error("{} no case at distance {allowed}", if *is_certain { "this problem has" } else { "the search found" })]
    #[non_exhaustive]
    Empty {
        /// The distances that were asked for.
        allowed: Allowed,
        /// Whether the domain was counted, and not only explored.
        is_certain: bool,
    },
    /// The domain is too large to count, and random boards are too seldom allowed or too hard.
    #[error("this puzzle is too large to draw such cases uniformly")]
    NotUniform,
}

impl From<TableError> for DomainError {
    fn from(error: TableError) -> Self {
        Self::Oracle(error.into())
    }
}
