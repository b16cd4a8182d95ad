//! Why a case got no answer, and where that case stands in its input.

use std::path::{Path, PathBuf};

use crate::direct::NullSpaceError;
use crate::puzzle::{Case, CaseError};
use crate::table::{TableError, TableSpec};

/// Why a case got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The case does not belong to the puzzle.
    #[error(transparent)]
    Case(#[from] CaseError),
    /// The table that covers the case is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
    /// No table covers the case, and its flip rule cannot be solved directly.
    #[error(transparent)]
    NullSpace(#[from] NullSpaceError),
    /// The boards on the case's shortest paths are too many to visit.
    #[error("this case has too many boards on its shortest paths to count them")]
    TooManyPaths,
    /// No table covers the case, and it is too hard to search.
    #[error(
        "{}this case is too hard to search within {} MiB of memory",
        place(path.as_deref(), *line), bytes >> 20
    )]
    #[non_exhaustive]
    SearchLimit {
        /// The limit.
        bytes: u64,
        /// The table that would answer it, if one can be built.
        table: Option<Box<TableSpec>>,
        /// The case that was searched.
        case: Case,
        /// The file that holds the case, if that is known.
        path: Option<PathBuf>,
        /// The line on which the case begins, if that is known.
        line: Option<u64>,
    },
}

impl OracleError {
    /// Records the line of a case that is too hard to search. Any other error stays as it is.
    pub(crate) fn on_line(mut self, found: Option<u64>) -> Self {
        if let Self::SearchLimit { line, .. } = &mut self {
            *line = found;
        }
        self
    }
}

/// The start of a message that says where a case stands, as far as that is known.
fn place(path: Option<&Path>, line: Option<u64>) -> String {
    match (path, line) {
        (Some(path), Some(line)) => format!("{}:{line}: ", path.display()),
        (Some(path), None) => format!("{}: ", path.display()),
        (None, Some(line)) => format!("line {line}: "),
        (None, None) => String::new(),
    }
}
