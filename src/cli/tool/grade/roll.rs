//! Finds whom the sheet has rows for: each student, or with `--by-file` each solver.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, note};
use crate::cli::tool::interrupt;
use crate::cli::tool::stress::{FAILURES_FOLDER, FailureReport};
use crate::cli::tool::submissions::EntryOption;
use crate::error::wording::{name_text, plural, printable};
use crate::error::{Error, ErrorKind};
use crate::solver::{Absence, FOREIGN_REMEDY, Student, Submission};
use clap::Args;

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
    /// The solver, or why there is none to grade.
    pub(super) solver: Result<Submission, FailureReport>,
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
        // An earlier run from inside the class's folder saved its failures there, and they are no student.
        let earlier = Vec::from_iter(self.paths.iter().map(|class| class.join(FAILURES_FOLDER)));
        let ours = tests.into_iter().chain([saved]).chain(earlier.iter().map(PathBuf::as_path));
        let is_ours = |path: &Path| ours.clone().any(|folder| is_set_aside(path, folder));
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
    fn absence(&self, student: &Student, error: Error) -> Result<FailureReport, Failure> {
        let list = |files: &[PathBuf]| listed(files, NAMED_FILES);
        let Some(absence) = error.detail().filter(|_| error.kind() == ErrorKind::InvalidInput)
        else {
            return Err(error.into());
        };
        let (kind, reason) = match absence {
            Absence::SeveralSolvers(names) if names.iter().any(|name| *name != names[0]) => (
                "ambiguous",
                format!("choose the solver with --entry, as it could be any of {}", list(names)),
            ),
            Absence::SeveralSolvers(versions) | Absence::SeveralVersions(versions) => {
                ("ambiguous", format!("remove all but one of the versions {}", list(versions)))
            }
            Absence::ForeignLanguage(name, language) => {
                let name = name_text(name);
                (
                    "missing",
                    format!("{name} is {language}, which cannot be built here; {FOREIGN_REMEDY}"),
                )
            }
            Absence::NoSolver(others) if others.is_empty() => {
                ("missing", "no file was handed in".into())
            }
            Absence::NoSolver(others) => {
                let which = if self.entry.is_given() { " that --entry matches" } else { "" };
                ("missing", format!("there is no solver{which} among {}", list(others)))
            }
            Absence::Unreadable(cause) => {
                let path = error.position().path.as_deref().unwrap_or(student.path());
                let folder = student.path().parent().unwrap_or("".as_ref());
                let name = name_text(path.strip_prefix(folder).unwrap_or(path));
                ("missing", format!("{name} cannot be read: {cause}"))
            }
        };
        Ok(FailureReport::without_run(kind, reason, ""))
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
