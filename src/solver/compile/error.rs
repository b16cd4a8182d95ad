//! Failures with submissions that are no fault of their authors.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::failure::CompileFailure;
use crate::judge::TestError;
use crate::solver::SolverError;

/// Why submissions could not be found, compiled or graded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SubmissionError {
    /// A file or folder cannot be read, or a zip cannot be unpacked within the limits.
    #[error("{}: this cannot be read: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// Its path.
        path: PathBuf,
        /// The system's error.
        #[source]
        cause: io::Error,
    },
    /// A path is no source and no executable, and holds none.
    #[error("{}: no solver is there", path.display())]
    #[non_exhaustive]
    NoSolver {
        /// That path.
        path: PathBuf,
        /// The names of the files that a student has handed in instead.
        others: Vec<PathBuf>,
    },
    /// A student has handed in several programs, any of which could be the solver.
    #[error("{}: {} different solvers are there", path.display(), candidates.len())]
    #[non_exhaustive]
    SeveralSolvers {
        /// The student's folder or zip.
        path: PathBuf,
        /// The name of the file in which each program starts.
        candidates: Vec<PathBuf>,
    },
    /// A student's program needs a file of which there are several different versions.
    #[error("{}: the solver has {} versions of one file", path.display(), versions.len())]
    #[non_exhaustive]
    SeveralVersions {
        /// The student's folder or zip.
        path: PathBuf,
        /// The names of those versions.
        versions: Vec<PathBuf>,
    },
    /// A student's work is in a language that cannot be built.
    #[error("{}: {} is {language}, which cannot be built here", path.display(), source_name.display())]
    #[non_exhaustive]
    ForeignLanguage {
        /// The student's folder or zip.
        path: PathBuf,
        /// The first such source.
        source_name: PathBuf,
        /// Such as `Go`.
        language: &'static str,
    },
    /// A language's compiler cannot be started.
    #[error("{language} needs {program:?}, which cannot be started: {cause}")]
    #[non_exhaustive]
    NoCompiler {
        /// Such as `C++`.
        language: &'static str,
        /// The environment variable that names the compiler.
        variable: &'static str,
        /// The compiler.
        program: OsString,
        /// The system's error.
        #[source]
        cause: io::Error,
    },
    /// A compiler rejects even a program that does nothing.
    #[error("the {language} compiler fails even on an empty program: {failure}")]
    #[non_exhaustive]
    BrokenCompiler {
        /// Such as `C++`.
        language: &'static str,
        /// The environment variable that names the compiler.
        variable: &'static str,
        /// What it says.
        failure: CompileFailure,
    },
    /// The system has refused a compiler memory or a process, or has killed it.
    #[error("the system starved the compiler of {}: {message}", path.display())]
    #[non_exhaustive]
    StarvedCompiler {
        /// The source.
        path: PathBuf,
        /// What the compiler says.
        message: String,
    },
    /// A source was compiled, but the system cannot start the result or its runtime.
    #[error("{} was compiled, but {cause}", path.display())]
    #[non_exhaustive]
    NoRuntime {
        /// The source.
        path: PathBuf,
        /// A [`SolverError::Start`].
        #[source]
        cause: SolverError,
    },
    /// The folder to compile in cannot be made or written, or has too little room for a verdict.
    #[error("a temporary folder cannot be written: {0}")]
    Folder(#[source] io::Error),
    /// A test cannot be read, or its jury is wrong.
    #[error(transparent)]
    Test(#[from] TestError),
    /// A compiler or a solver could not be watched, or the work was stopped.
    #[error(transparent)]
    Solver(#[from] SolverError),
}

impl SubmissionError {
    /// The error of a file that was handed in. It is the outer one if the machine ran out of something.
    pub(in crate::solver) fn of_file(path: &Path, cause: io::Error) -> Result<Self, Self> {
        use io::ErrorKind::{FileTooLarge, OutOfMemory, QuotaExceeded, StorageFull};
        #[cfg(unix)]
        if matches!(cause.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
            return Err(Self::Folder(cause));
        }
        match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge | OutOfMemory => Err(Self::Folder(cause)),
            _ => Ok(Self::Unreadable { path: path.into(), cause }),
        }
    }

    pub(in crate::solver) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { path: path.into(), cause }
    }
}
