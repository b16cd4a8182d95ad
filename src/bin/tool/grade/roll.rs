//! Finds whom the sheet has rows for: each student, or with `--by-file` each solver.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::solver::{Student, Submission, SubmissionError};
use fewest::text::plural;

use crate::shared::failure::{Failure, note};
use crate::tool::escapes::{name_text, printable};
use crate::tool::interrupt;
use crate::tool::submissions::{EntryOption, FOREIGN_REMEDY};

/// The most of one student's files that a row names.
const NAMED_FILES: usize = 8;

#[derive(Args)]
pub(super) struct RollOptions {
    /// A class as a folder or a zip, such as an export of Canvas, Moodle or Blackboard; or one solver
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    /// Give a row to each student [default]
    #[arg(long, overrides_with = "by_file")]
    by_folder: bool,
    /// Give a row to each source or executable, at any depth
    #[arg(long, overrides_with = "by_folder")]
    by_file: bool,
    #[command(flatten)]
    entry: EntryOption,
}

/// What one row is about.
pub(super) struct Entrant {
    /// This is `None` for a loose solver.
    pub(super) student: Option<Student>,
    pub(super) solver: Result<Submission, Absence>,
}

/// Why a student has no solver to grade.
pub(super) struct Absence {
    pub(super) kind: &'static str,
    pub(super) reason: String,
}

impl RollOptions {
    /// Finds the entrants, apart from any in the folders of the `tests` and the `saved` failures. Every
    /// file that belongs to none is named, since it may be all that someone has handed in.
    pub(super) fn entrants(
        &self,
        tests: Option<&Path>,
        saved: &Path,
    ) -> Result<Vec<Entrant>, Failure> {
        let is_set_aside = |path: &Path, folder: &Path| {
            is_inside(path, folder) && !self.paths.iter().any(|named| is_inside(named, folder))
        };
        let is_ours =
            |path: &Path| tests.into_iter().chain([saved]).any(|folder| is_set_aside(path, folder));
        let (mut others, mut entrants) = (Vec::new(), Vec::new());
        let on_other = |other: &Path| others.push(other.to_owned());
        if self.by_file {
            let solvers = Submission::find(&self.paths, on_other)?.into_iter();
            entrants.extend(solvers.map(|solver| Entrant { student: None, solver: Ok(solver) }));
        } else {
            let students = Student::find(&self.paths, on_other)?;
            for student in students.into_iter().filter(|student| !is_ours(student.path())) {
                interrupt::check()?;
                let solver = match self.entry.solver_of(&student) {
                    Ok(solver) => Ok(solver),
                    Err(error) => Err(self.absence(&student, error)?),
                };
                entrants
                    .push(Entrant { student: (!student.is_loose()).then_some(student), solver });
            }
        }
        entrants.retain(|entrant| match entrant {
            Entrant { student: None, solver: Ok(solver) } if !self.entry.allows(solver.path()) => {
                others.push(solver.path().into());
                false
            }
            _ => true,
        });
        others.retain(|other| !is_ours(other));
        note_files(&others, "with no row");
        let solvers = entrants.iter().flat_map(|entrant| &entrant.solver);
        note_files(
            &Vec::from_iter(solvers.flat_map(Submission::unread_files).cloned()),
            "that cannot be read",
        );
        match (entrants.is_empty(), self.entry.is_given()) {
            (false, _) => Ok(entrants),
            (true, true) => Err(Failure::usage(
                "no solver has a name that --entry matches; capitals matter, and the shell must not expand the pattern",
            )),
            (true, false) => Err(Failure::usage(
                "only the tests and the saved failures are there; name the folder of the class",
            )),
        }
    }

    /// Words an error that concerns this student alone. Any other ends the grading.
    fn absence(&self, student: &Student, error: SubmissionError) -> Result<Absence, Failure> {
        let list = |files: &[PathBuf]| listed(files, NAMED_FILES);
        let (kind, reason) = match error {
            SubmissionError::SeveralSolvers { candidates, .. }
                if candidates.iter().any(|name| *name != candidates[0]) =>
            {
                let names = list(&candidates);
                (
                    "ambiguous",
                    format!("choose the solver with --entry, as it could be any of {names}"),
                )
            }
            SubmissionError::SeveralSolvers { candidates: versions, .. }
            | SubmissionError::SeveralVersions { versions, .. } => {
                ("ambiguous", format!("remove all but one of the versions {}", list(&versions)))
            }
            SubmissionError::ForeignLanguage { source_name, language, .. } => {
                let name = name_text(source_name);
                (
                    "missing",
                    format!("{name} is {language}, which cannot be built here; {FOREIGN_REMEDY}"),
                )
            }
            SubmissionError::NoSolver { others, .. } if others.is_empty() => {
                ("missing", "no file was handed in".into())
            }
            SubmissionError::NoSolver { others, .. } if self.entry.is_given() => (
                "missing",
                format!("there is no solver that --entry matches among {}", list(&others)),
            ),
            SubmissionError::NoSolver { others, .. } => {
                ("missing", format!("there is no solver among {}", list(&others)))
            }
            SubmissionError::Unreadable { path, cause, .. } => {
                let folder = student.path().parent().unwrap_or("".as_ref());
                let name = name_text(path.strip_prefix(folder).unwrap_or(&path));
                ("missing", format!("{name} cannot be read: {cause}"))
            }
            other => return Err(other.into()),
        };
        Ok(Absence { kind, reason })
    }
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}

fn listed(files: &[PathBuf], most: usize) -> String {
    let more = if files.len() > most { ", …" } else { "" };
    Vec::from_iter(files.iter().take(most).map(name_text)).join(", ") + more
}

fn note_files(files: &[PathBuf], which: &str) {
    if !files.is_empty() {
        let count = plural(files.len() as u64, "file");
        note(printable(&format!("left out {count} {which}: {}", listed(files, usize::MAX))));
    }
}
