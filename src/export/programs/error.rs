//! Why no C++ program was written.

use std::time::Duration;

use crate::judge::FormError;
use crate::puzzle::PiecesError;

/// Why a program could not be written for a problem.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// The answer form cannot be judged.
    #[error(transparent)]
    Form(#[from] FormError),
    /// The piece count does not suit the puzzle.
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    /// No method is sure to be fast enough.
    #[error("this problem is too large for a generated solution: one input could take more than {} s", limit.as_secs_f64())]
    #[non_exhaustive]
    TooSlow {
        /// The time that a solution may take.
        limit: Duration,
    },
    /// No method is sure to fit the memory.
    #[error(
        "this problem is too large for a generated solution: one input could take more than {limit} MiB"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The MiB that a solution may take.
        limit: u64,
    },
}
