//! Failures that say nothing about a solver's answers.

use std::ffi::OsString;
use std::io;

use crate::judge::{DomainError, FormError, JudgeError};
use crate::oracle::OracleError;

/// Why no verdict was reached. Every solver that was started has been ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// The command names nothing that can be run.
    #[error("{program:?} cannot be started: {cause}")]
    #[non_exhaustive]
    Start {
        /// The command's first word.
        program: OsString,
        /// The system's error.
        #[source]
        cause: io::Error,
    },
    /// The system has no room for another process.
    #[error("{program:?} cannot be started for lack of {lacking}: {cause}")]
    #[non_exhaustive]
    Exhausted {
        /// The command's first word.
        program: OsString,
        /// `memory`, `file descriptors` or `processes`.
        lacking: &'static str,
        /// The system's error.
        #[source]
        cause: io::Error,
    },
    /// Other work kept a compiler or a solver from the cores, so its time limit could not be judged.
    #[error("the machine is too busy to time a solver, which was mostly waiting for a core")]
    Busy,
    /// A running solver could not be fed, read or waited for.
    #[error("the solver cannot be watched: {0}")]
    Watch(#[source] io::Error),
    /// A run's input or its own folder could not be made, written or read, as on a full disk.
    #[error("the temporary folder of a run cannot be used: {0}")]
    Folder(#[source] io::Error),
    /// The system cannot confine a program as a [`Sandbox`](super::Sandbox) must, so it was not run.
    #[error("the sandbox cannot be set up: {0}")]
    Sandbox(#[source] io::Error),
    /// The threads that watch the solvers could not start.
    #[error("the jobs cannot start: {0}")]
    Threads(#[source] io::Error),
    /// The progress callback asked to stop.
    #[error("the test was stopped")]
    Stopped,
    /// Answers in the expected form cannot be judged.
    #[error(transparent)]
    Form(#[from] FormError),
    /// The judge failed.
    #[error(transparent)]
    Judge(#[from] JudgeError),
    /// The extra cases could not be drawn.
    #[error(transparent)]
    Domain(#[from] DomainError),
}

impl SolverError {
    /// The error of a program that could not be started, which is the machine's fault if something
    /// has run out.
    pub(super) fn starting(program: OsString, cause: io::Error) -> Self {
        #[cfg(unix)]
        let lacks_descriptors = matches!(cause.raw_os_error(), Some(libc::EMFILE | libc::ENFILE));
        #[cfg(not(unix))]
        let lacks_descriptors = false;
        let lacking = match cause.kind() {
            io::ErrorKind::OutOfMemory => "memory",
            io::ErrorKind::WouldBlock => "processes",
            _ if lacks_descriptors => "file descriptors",
            _ => return Self::Start { program, cause },
        };
        Self::Exhausted { program, lacking, cause }
    }
}

impl From<OracleError> for SolverError {
    fn from(error: OracleError) -> Self {
        Self::Judge(error.into())
    }
}
