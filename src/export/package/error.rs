//! Why no package was made or published.

use crate::export::SourceError;
use crate::files::OutputError;
use crate::judge::DomainError;
use crate::oracle::OracleError;
use crate::problem::Allowed;
use crate::puzzle::Distance;
use crate::solver::{HuntError, SubmissionError};
use crate::text::PackedError;

/// Why a [`Package`](super::Package) could not be made or published.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackageError {
    /// The problem has no case for a subtask, or walks found none.
    #[error("no case was found for the subtask at distance {subtask}")]
    #[non_exhaustive]
    EmptySubtask {
        /// Its distances.
        subtask: Allowed,
        /// Those that do occur.
        distances: Vec<Distance>,
    },
    /// Two subtasks share a distance.
    #[error("the subtasks {0} and {1} overlap")]
    Overlap(Allowed, Allowed),
    /// Some subtask would be worth no point.
    #[error("there are {0} subtasks, and 100 points allow at most 100")]
    TooManySubtasks(usize),
    /// The tests would hold too many cases.
    #[error("the package would hold {cases} cases, and the limit is {limit}")]
    #[non_exhaustive]
    TooManyCases {
        /// How many.
        cases: u64,
        /// The most there may be.
        limit: u64,
    },
    /// The package could not be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// Cases could not be drawn or answered.
    #[error(transparent)]
    Domain(#[from] DomainError),
    /// Answers cannot be written in the problem's form.
    #[error(transparent)]
    Packed(#[from] PackedError),
    /// A program that the judge needs could not be generated.
    #[error(transparent)]
    Source(#[from] SourceError),
    /// The wrong solvers could not be tried.
    #[error(transparent)]
    Hunt(#[from] HuntError),
    /// A wrong solver could not be read.
    #[error(transparent)]
    Submission(#[from] SubmissionError),
    /// The points do not add up to 100, or leave a subtask none.
    #[error(
        "the points that are given add up to {given}, but the subtasks must share exactly 100, and each needs some"
    )]
    #[non_exhaustive]
    Points {
        /// The sum of the points that were given.
        given: u64,
        /// Whether impossible cases needed one more subtask than was asked for.
        adds_impossible: bool,
    },
    /// A key of the problem's file that only packages use is wrong.
    #[error("the problem's key `{key}`: {cause}")]
    #[non_exhaustive]
    Key {
        /// The key.
        key: &'static str,
        /// The cause and its remedy.
        cause: String,
    },
}

impl From<OracleError> for PackageError {
    fn from(error: OracleError) -> Self {
        Self::Domain(error.into())
    }
}
