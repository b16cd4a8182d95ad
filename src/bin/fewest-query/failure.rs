//! How a run ends early, and notes on stderr.

use std::fmt::Display;
use std::io::{self, Write};

use fewest::OracleError;

pub(crate) struct Failure {
    code: i32,
    message: Option<String>,
}

impl Failure {
    /// Bad usage or input.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { code: 2, message: Some(message.to_string()) }
    }

    /// A table or the system failed.
    pub(crate) fn system(message: impl Display) -> Self {
        Self { code: 3, message: Some(message.to_string()) }
    }

    pub(crate) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { code: 0, message: None },
            _ => Self::system(format!("the answers cannot be written: {error}")),
        }
    }

    /// Ends the process at once, as another thread may be waiting for input that never comes.
    pub(crate) fn exit<T>(self) -> T {
        if let Some(message) = self.message {
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        std::process::exit(self.code)
    }
}

impl From<OracleError> for Failure {
    fn from(error: OracleError) -> Self {
        match error {
            OracleError::Table(error) => Self::system(error),
            other => Self::usage(other),
        }
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Self {
        Self::usage(format!("{error}; see fewest-query --help"))
    }
}

pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "note: {message}");
}
