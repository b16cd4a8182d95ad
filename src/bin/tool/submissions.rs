//! What the commands that take solvers as files have in common.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::solver::{Program, Student, Submission, SubmissionError};
use glob::Pattern;

use crate::shared::case_files::unreadable;
use crate::shared::failure::{Failure, note};
use crate::shared::remedy::shortage;
use crate::tool::escapes::{name_text, printable, printable_name};

pub(crate) const FOREIGN_REMEDY: &str =
    "an executable of the same name would do, or a .c, .cpp, .py, .java or .rs file";

#[derive(Args)]
pub(crate) struct EntryOption {
    /// Take only files of such a name as solvers, as in 'game.*'; it may be repeated
    #[arg(long, value_name = "GLOB")]
    entry: Vec<Pattern>,
}

impl EntryOption {
    pub(crate) fn is_given(&self) -> bool {
        !self.entry.is_empty()
    }

    /// Whether the file may be a solver. A pattern with folders in it is matched against as many of the
    /// last parts of the path.
    pub(crate) fn allows(&self, file: &Path) -> bool {
        let matches = |pattern: &Pattern| {
            let parts = Path::new(pattern.as_str()).iter().count();
            let end =
                PathBuf::from_iter(file.iter().skip(file.iter().count().saturating_sub(parts)));
            pattern.matches(&name_text(end))
        };
        !self.is_given() || self.entry.iter().any(matches)
    }

    pub(crate) fn solver_of(&self, student: &Student) -> Result<Submission, SubmissionError> {
        let allows: &dyn Fn(&Path) -> bool = &|file| self.allows(file);
        student.solver(self.is_given().then_some(allows))
    }
}

/// Tells of the headers without which the source would not have compiled.
pub(crate) fn note_added_headers(submission: &Submission, program: &Program) {
    let source = printable_name(submission.path());
    match program.added_headers() {
        [] => {}
        ["bits/stdc++.h"] => note(format!(
            "{source}: this compiler lacks <bits/stdc++.h>, so the standard headers stood in for it"
        )),
        headers => note(format!(
            "{source}: this compiles only with <{}> added, which older compilers included unasked",
            headers.join(">, <")
        )),
    }
}

impl From<SubmissionError> for Failure {
    fn from(error: SubmissionError) -> Self {
        let remedy = match error {
            SubmissionError::Test(error) => return error.into(),
            SubmissionError::Solver(error) => return error.into(),
            SubmissionError::Unreadable { path, cause, .. } if cause.raw_os_error().is_some() => {
                return unreadable(printable_name(path).as_ref(), &cause);
            }
            SubmissionError::Unreadable { .. } => "unpack it yourself, or ask for it again".into(),
            SubmissionError::ForeignLanguage { .. } => FOREIGN_REMEDY.into(),
            SubmissionError::NoSolver { .. } => {
                "name a .c, .cpp, .py, .java or .rs file, an executable, or a folder of them".into()
            }
            SubmissionError::SeveralSolvers { .. } => "choose one with --entry".into(),
            SubmissionError::SeveralVersions { .. } => "remove all but one".into(),
            SubmissionError::StarvedCompiler { .. } => {
                let remedy = "free some memory, raise the system's limit, or try a lower --jobs";
                return Self::system(printable(&format!("{error}; {remedy}")));
            }
            SubmissionError::NoCompiler { variable, .. } => {
                format!("install it, or name another in the variable {variable}")
            }
            SubmissionError::BrokenCompiler { variable, .. } => {
                format!("check the variable {variable}, and those that hold its flags")
            }
            SubmissionError::NoRuntime { .. } => {
                "install what is missing, or set TMPDIR to a folder whose programs may run".into()
            }
            SubmissionError::Folder(ref cause) => {
                let remedy = shortage(cause).unwrap_or("free some space, or set TMPDIR");
                return Self::system(format!("{error}; {remedy}"));
            }
            _ => return Self::system(error),
        };
        Self::usage(printable(&format!("{error}; {remedy}")))
    }
}
