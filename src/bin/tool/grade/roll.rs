//! Finds whom the sheet has rows for: each solver, or with `--by-folder` each student.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use fewest::solver::{Student, Submission, SubmissionError};
use fewest::text::plural;

use crate::shared::failure::{Failure, note};
use crate::shared::remedy::shortage;
use crate::tool::escapes::{name_text, printable};
use crate::tool::interrupt;
use crate::tool::submissions::EntryOption;

/// The most files that a message names, unless each of them could be a student's whole work.
const NAMED_FILES: usize = 5;

#[derive(Args)]
pub(super) struct RollOptions {
    /// A C, C++, Python, Java or Rust source, an executable, or a folder or zip of them
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    /// Give one row to each folder or zip directly inside a PATH, as one student's work
    #[arg(long)]
    pub(super) by_folder: bool,
    #[command(flatten)]
    entry: EntryOption,
}

/// Who is on the sheet, before any student's files have been looked at.
pub(super) enum Roll {
    Solvers(Vec<Submission>),
    Students(Vec<Student>),
}

/// What one row is about.
pub(super) struct Entrant {
    pub(super) student: Option<Student>,
    pub(super) solver: Result<Submission, Absence>,
}

/// Why a student has no solver to grade.
pub(super) struct Absence {
    pub(super) kind: &'static str,
    pub(super) reason: String,
}

impl RollOptions {
    /// Finds the solvers or the students, apart from any in the folders of the `tests` and the `saved`
    /// failures. Other files get a note, since a student whose file is of no known kind must not drop
    /// out unnoticed.
    pub(super) fn find(&self, tests: Option<&Path>, saved: &Path) -> Result<Roll, Failure> {
        let is_set_aside = |path: &Path, folder: &Path| {
            is_inside(path, folder) && !self.paths.iter().any(|named| is_inside(named, folder))
        };
        let is_ours =
            |path: &Path| tests.into_iter().chain([saved]).any(|folder| is_set_aside(path, folder));
        let mut others = Vec::new();
        let on_other = |other: &Path| others.extend((!is_ours(other)).then(|| other.to_owned()));
        if self.by_folder {
            let mut students = Student::find(&self.paths, on_other)?;
            students.retain(|student| !is_ours(student.path()));
            // Any of these files may be all that a student has handed in, so each is named.
            note_left_out(&others, "outside the students' folders and zips", others.len());
            if let [only] = &students[..] {
                note(printable(&format!(
                    "{} is the only student; if it is the class, give its folder as the PATH",
                    name_text(only.path())
                )));
            }
            return match students.is_empty() {
                true => Err(Failure::usage(
                    "only the tests and the saved failures are there; name the folder of the class",
                )),
                false => Ok(Roll::Students(students)),
            };
        }
        let found = Submission::find(&self.paths, on_other);
        let solvers = found.iter().flatten().map(Submission::path);
        let solvers = solvers.filter(|path| !is_ours(path));
        if self.looks_like_a_class(solvers.chain(others.iter().map(PathBuf::as_path))) {
            note(
                "if each folder or zip here is one student's, add --by-folder to get one row for each",
            );
        }
        let mut solvers = found?;
        note_left_out(&others, "with no source or executable", NAMED_FILES);
        solvers.retain(|solver| self.entry.allows(solver.path()));
        match solvers.is_empty() && self.entry.is_given() {
            true => Err(Failure::usage(
                "no solver has a name that --entry matches; capitals matter, and the shell must not expand the pattern",
            )),
            false => Ok(Roll::Solvers(solvers)),
        }
    }

    /// Whether the files would belong to several students under `--by-folder`.
    fn looks_like_a_class<'a>(&self, files: impl Iterator<Item = &'a Path>) -> bool {
        let students = self.paths.iter().flat_map(|path| Student::find(&[path], |_| ())).flatten();
        let students = HashSet::<_>::from_iter(students.map(|student| student.path().to_owned()));
        let owner = |file: &'a Path| file.ancestors().find(|&around| students.contains(around));
        HashSet::<_>::from_iter(files.filter_map(owner)).len() > 1
    }

    /// The entrants of the roll, for which each student's solver is chosen.
    pub(super) fn entrants(&self, roll: Roll) -> Result<Vec<Entrant>, Failure> {
        let with_solver = |student: Student| {
            interrupt::check()?;
            let solver = match self.entry.solver_of(&student) {
                Ok(solver) => Ok(solver),
                Err(error) => Err(self.absence(&student, error)?),
            };
            Ok(Entrant { student: Some(student), solver })
        };
        match roll {
            Roll::Students(students) => students.into_iter().map(with_solver).collect(),
            Roll::Solvers(solvers) => Ok(solvers
                .into_iter()
                .map(|solver| Entrant { student: None, solver: Ok(solver) })
                .collect()),
        }
    }

    /// Words an error that concerns this student alone. Any other ends the grading.
    fn absence(&self, student: &Student, error: SubmissionError) -> Result<Absence, Failure> {
        let list =
            |files: &[PathBuf]| listed(files.iter().map(|file| within(student, file)), NAMED_FILES);
        let (kind, reason) = match error {
            SubmissionError::SeveralSolvers { candidates, .. } => {
                let names = list(&candidates);
                (
                    "ambiguous",
                    format!("choose the solver with --entry, as it could be any of {names}"),
                )
            }
            SubmissionError::SeveralVersions { versions, .. } => {
                ("ambiguous", format!("remove all but one of the versions {}", list(&versions)))
            }
            SubmissionError::NoSolver { others, .. } if others.is_empty() => {
                ("missing", "no file was handed in".into())
            }
            SubmissionError::NoSolver { others, .. } => {
                let wanted = if self.entry.is_given() {
                    "no solver that --entry matches"
                } else {
                    "no source or binary"
                };
                ("missing", format!("there is {wanted} among {}", list(&others)))
            }
            SubmissionError::Unreadable { path, cause, .. } if shortage(&cause).is_none() => {
                let name = name_text(within(student, &path));
                ("missing", format!("{name} cannot be read: {cause}"))
            }
            other => return Err(other.into()),
        };
        Ok(Absence { kind, reason })
    }
}

/// The path of a student's file from the student's folder, or the name of that folder itself.
pub(super) fn within<'a>(student: &Student, file: &'a Path) -> &'a Path {
    let inner =
        file.strip_prefix(student.path()).ok().filter(|inner| !inner.as_os_str().is_empty());
    inner.or(file.file_name().map(Path::new)).unwrap_or(file)
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}

fn listed<'a>(files: impl ExactSizeIterator<Item = &'a Path>, most: usize) -> String {
    let more = if files.len() > most { ", …" } else { "" };
    Vec::from_iter(files.take(most).map(name_text)).join(", ") + more
}

fn note_left_out(files: &[PathBuf], why: &str, most_named: usize) {
    if !files.is_empty() {
        let (count, names) = (
            plural(files.len() as u64, "file"),
            listed(files.iter().map(PathBuf::as_path), most_named),
        );
        note(printable(&format!("left out {count} {why}: {names}")));
    }
}
