//! Why a test could not be judged.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::TestSet;
use crate::judge::{DomainError, JudgeError, Mistake};
use crate::oracle::OracleError;
use crate::problem::Allowed;
use crate::puzzle::Distance;
use crate::text::{InputError, count_range};

/// A fault in the tests or in the judge, which says nothing about a solver.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TestError {
    /// A file or a folder could not be read.
    #[error("{}: this cannot be read: {source}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A zip is damaged, encrypted, or packed in a way that is not supported.
    #[error("{}: this cannot be unpacked: {source}", path.display())]
    #[non_exhaustive]
    Zip {
        /// The zip, or its member.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A zip's tests or a stream have more than [`TestSet::MAX_BYTES`].
    #[error(
        "{}: this passes the limit of {} MiB for what is read from a zip or a pipe",
        path.display(),
        TestSet::MAX_BYTES >> 20
    )]
    #[non_exhaustive]
    TooLarge {
        /// The file at which the limit was exceeded.
        path: PathBuf,
    },
    /// A zip has more than [`TestSet::MAX_ENTRIES`].
    #[error("{}: this passes the limit of {} entries in a zip", path.display(), TestSet::MAX_ENTRIES)]
    #[non_exhaustive]
    TooManyEntries {
        /// The zip.
        path: PathBuf,
    },
    /// Nothing in the set is named as an input.
    #[error("{}: there is no *.in file here, nor another input with an answer", path.display())]
    #[non_exhaustive]
    NoTests {
        /// The folder or zip.
        path: PathBuf,
    },
    /// An input cannot be read as cases.
    #[error("{}:{source}", path.display())]
    #[non_exhaustive]
    Input {
        /// The input.
        path: PathBuf,
        /// What is wrong, and where.
        source: InputError,
    },
    /// A board has another piece count than the problem demands.
    #[error("{}: a board's piece count is {found}, not {expected}", path.display())]
    #[non_exhaustive]
    PieceCount {
        /// The input.
        path: PathBuf,
        /// The board's count.
        found: u32,
        /// The problem's count.
        expected: u32,
    },
    /// A board has other pieces than the problem's.
    #[error("{}: a board of case {case} does not have the pieces {expected}", path.display())]
    #[non_exhaustive]
    Contents {
        /// The input.
        path: PathBuf,
        /// The case, counted from 1.
        case: usize,
        /// The problem's pieces, in order.
        expected: String,
    },
    /// An input has more or fewer cases than the problem allows.
    #[error("{}: the number of cases is {found}, and must be {}", path.display(), count_range(allowed))]
    #[non_exhaustive]
    CaseCount {
        /// The input.
        path: PathBuf,
        /// Its number of cases.
        found: u64,
        /// The problem's.
        allowed: RangeInclusive<u64>,
    },
    /// A case is at a distance that the problem rules out.
    #[error("{}: case {case} is at distance {found}, and the allowed distances are {allowed}", path.display())]
    #[non_exhaustive]
    Distance {
        /// The input.
        path: PathBuf,
        /// The case, counted from 1.
        case: usize,
        /// Its distance.
        found: Distance,
        /// The problem's.
        allowed: Allowed,
    },
    /// The jury's answer disagrees with the truth.
    #[error("{}: the jury's answer is wrong: {mistake}", path.display())]
    #[non_exhaustive]
    WrongJury {
        /// The jury's file.
        path: PathBuf,
        /// Its first mistake.
        mistake: Mistake,
    },
    /// The truth could not be found, or the contestant's output could not be read.
    #[error(transparent)]
    Judge(#[from] JudgeError),
    /// The problem's distances could not be found.
    #[error(transparent)]
    Domain(#[from] DomainError),
    /// Two entries of a zip have one name, so it is not clear which a judge would use.
    #[error("{}: two entries of this zip have the same name", path.display())]
    #[non_exhaustive]
    RepeatedName {
        /// The zip.
        path: PathBuf,
    },
}

impl TestError {
    pub(super) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Unreadable { path: path.into(), source }
    }
}

impl From<OracleError> for TestError {
    fn from(error: OracleError) -> Self {
        Self::Judge(error.into())
    }
}
