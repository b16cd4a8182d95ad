//! Turns a submission into a solver that can be run.

use std::collections::VecDeque;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use tempfile::TempDir;

use super::language::Language;
use super::launch::absolute;
use super::process::{Ending, FinishedRun, StopCheck};
use super::recipe::{COMPILE_MEMORY_MIB, COMPILE_TIME, Commands, Recipe};
use super::{Solver, SolverError, Submission, SubmissionError, folder};

const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// How compilers and linkers report a disk on which they cannot write.
const FULL_DISK_MESSAGES: [&str; 6] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "Bus error",
];
/// A compile error is a verdict only where the disk has this much room, which an ordinary solver
/// needs at most. If the compiler speaks of the disk, there must be more than any judge gives.
const ORDINARY_ROOM_BYTES: u64 = 4 << 20;
const AMPLE_ROOM_BYTES: u64 = 1 << 30;

/// A submission that is ready to run. Dropping it removes what was compiled.
#[derive(Debug)]
pub struct Program {
    solver: Solver,
    folder: Option<TempDir>,
}

impl Program {
    /// What to give to [`Stress::run`](super::Stress::run).
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The standard, edition or encoding under which it compiled, unless the user's flags chose.
    pub fn standard(&self) -> Option<&'static str> {
        self.solver.recipe()?.dialect
    }

    /// The standard headers that a C++ source uses without including them, as older compilers
    /// allowed, or `bits/stdc++.h` if the compiler lacks that. They were supplied.
    pub fn added_headers(&self) -> &[&'static str] {
        self.solver.recipe().map_or(&[], |recipe| &recipe.headers)
    }

    /// The commands that build it again in `folder`, or `None` for an executable.
    pub fn commands(&self, folder: &Path) -> Option<Commands> {
        self.solver.recipe().map(|recipe| recipe.commands(folder))
    }

    /// Removes what was compiled. The program still tells how it was built, but cannot run.
    pub(super) fn remove_files(&mut self) {
        self.folder = None;
    }
}

/// The verdict on a source that a working compiler rejects. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompileFailure {
    /// The start of the compiler's messages, from its first error.
    pub messages: String,
    /// Whether the compiler was stopped at its limit of time, memory or output.
    pub was_stopped: bool,
}

impl CompileFailure {
    /// Its name in reports, beside those of [`Cause::kind`](super::Cause::kind).
    pub const KIND: &str = "compile-error";

    fn of(run: FinishedRun) -> Option<Self> {
        let was_stopped = match run.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(_) => false,
            _ => true,
        };
        let text = [run.stderr_start, run.stdout_start].concat();
        let text = String::from_utf8_lossy(&text);
        // Warnings may come first, and a Python error comes after its place.
        let lines: Vec<&str> = text.lines().collect();
        let is_warning = |line: &&str| line.contains("warning:");
        let first_error = lines.iter().position(|line| is_error(line)).unwrap_or(0);
        let start = if lines[..first_error].iter().any(is_warning) { first_error } else { 0 };
        Some(Self { messages: lines[start..].join("\n"), was_stopped })
    }

    /// A source can print these words too, so they alone prove nothing.
    fn blames_the_disk(&self) -> bool {
        FULL_DISK_MESSAGES.iter().any(|message| self.messages.contains(message))
    }
}

fn is_error(line: &str) -> bool {
    ["error:", "error[", "Error:", "undefined reference"].iter().any(|mark| line.contains(mark))
}

impl fmt::Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.was_stopped {
            let seconds = COMPILE_TIME.as_secs();
            return write!(f, "compiling takes more than {seconds} s or {COMPILE_MEMORY_MIB} MiB");
        }
        let lines = || self.messages.lines();
        let line = lines().find(|line| is_error(line)).or_else(|| lines().next());
        f.write_str(line.unwrap_or("the compiler failed without a message").trim())
    }
}

impl Submission {
    /// Compiles a source in a temporary folder. The inner error is a verdict on the source; the
    /// outer one is not. `go_on` is called many times a second, and stops the compiler if it breaks.
    pub fn compile(
        &self,
        go_on: impl Fn() -> ControlFlow<()> + Sync,
    ) -> Result<Result<Program, CompileFailure>, SubmissionError> {
        let Some(language) = self.language else {
            let solver = Solver::executable(absolute(&self.path));
            return Ok(Ok(Program { solver, folder: None }));
        };
        let check_stop = || go_on().continue_value().ok_or(SolverError::Stopped);
        let mut text = Vec::new();
        let read = File::open(&self.path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut text));
        if read.map_err(SubmissionError::unreadable(&self.path))? as u64 > MAX_SOURCE_BYTES {
            let messages = format!("the source is larger than {} MiB", MAX_SOURCE_BYTES >> 20);
            return Ok(Err(CompileFailure { messages, was_stopped: false }));
        }
        let built = build(language, &self.path, &text, &check_stop)?;
        if let Err(failure) = &built {
            let room =
                if failure.blames_the_disk() { AMPLE_ROOM_BYTES } else { ORDINARY_ROOM_BYTES };
            folder::demand_room(room).map_err(SubmissionError::Folder)?;
            prove_compiler(language, &check_stop)?;
        }
        Ok(built)
    }
}

/// Tries each dialect, and then each again with the headers that its errors call for. The failure
/// is the last under the first dialect, which is the usual one, unless another met a full disk.
fn build(
    language: &'static Language,
    source: &Path,
    text: &[u8],
    check_stop: StopCheck<'_>,
) -> Result<Result<Program, CompileFailure>, SubmissionError> {
    let folder = temporary_folder()?;
    let plain = Recipe::new(language, source, text);
    let copy = plain.copy(folder.path());
    if let Some(copy) = &copy {
        fs::write(copy, &text[plain.skipped_bytes..]).map_err(SubmissionError::Folder)?;
    }
    let dialects = language.dialects();
    let (usual, dialects) = (dialects[0], dialects.into_iter());
    let mut attempts = VecDeque::from_iter(dialects.map(|dialect| plain.with_dialect(dialect)));
    let mut reported: Option<CompileFailure> = None;
    while let Some(mut recipe) = attempts.pop_front() {
        let Some(failure) = attempt(&recipe, folder.path(), check_stop)? else {
            recipe.settle_interpreter(check_stop)?;
            let solver = Solver::built(recipe, folder.path());
            return Ok(Ok(Program { solver, folder: Some(folder) }));
        };
        match recipe.with_more_headers(&failure.messages) {
            _ if failure.was_stopped => attempts.clear(),
            // A long list of errors is cut off, so it may take several rounds to find every header.
            Some(next) if !recipe.headers.is_empty() => attempts.push_front(next),
            next => attempts.extend(next),
        }
        let is_better = |earlier: &CompileFailure| {
            failure.blames_the_disk() || recipe.dialect == usual && !earlier.blames_the_disk()
        };
        if reported.as_ref().is_none_or(is_better) {
            reported = Some(failure);
        }
    }
    let mut failure =
        reported.unwrap_or(CompileFailure { messages: String::new(), was_stopped: false });
    if let Some(copy) = copy {
        failure.messages =
            failure.messages.replace(&*copy.to_string_lossy(), &source.to_string_lossy());
    }
    Ok(Err(failure))
}

fn attempt(
    recipe: &Recipe,
    folder: &Path,
    check_stop: StopCheck<'_>,
) -> Result<Option<CompileFailure>, SubmissionError> {
    match recipe.run_compiler(folder, &[], check_stop) {
        Ok(run) => Ok(CompileFailure::of(run)),
        Err(SolverError::Start { program, cause }) => {
            let Language { name: language, compiler: (variable, _), .. } = *recipe.language;
            Err(SubmissionError::NoCompiler { language, variable, program, cause })
        }
        Err(other) => Err(other.into()),
    }
}

/// Bad flags, or half an installation, would otherwise fail every student.
fn prove_compiler(
    language: &'static Language,
    check_stop: StopCheck<'_>,
) -> Result<(), SubmissionError> {
    let folder = temporary_folder()?;
    let source = folder.path().join("specimen").with_extension(language.extension());
    fs::write(&source, language.specimen).map_err(SubmissionError::Folder)?;
    let built = build(language, &source, language.specimen.as_bytes(), check_stop)?;
    built.map(drop).map_err(|failure| match failure.blames_the_disk() {
        true => SubmissionError::Folder(io::Error::other(failure.to_string())),
        false => SubmissionError::BrokenCompiler {
            language: language.name,
            variable: language.compiler.0,
            failure,
        },
    })
}

fn temporary_folder() -> Result<TempDir, SubmissionError> {
    folder::temporary_folder().map_err(SubmissionError::Folder)
}
