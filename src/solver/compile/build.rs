//! Compiles a submission, and makes sure that a failure is the source's fault before calling it
//! one.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use tempfile::TempDir;

use super::error::SubmissionError;
use super::failure::CompileFailure;
use super::language::Language;
use super::program::Program;
use super::recipe::Recipe;
use super::solver::Solver;
use super::submission::Submission;
use crate::solver::SolverError;
use crate::solver::run::{StopCheck, absolute, folder};

const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// A compile error counts against the source only if this much of the disk is free, which is all
/// that an ordinary solver needs.
const ORDINARY_ROOM_BYTES: u64 = 4 << 20;
/// If the compiler's messages mention a full disk, this much must be free, which is more than any
/// judge gives.
const AMPLE_ROOM_BYTES: u64 = 1 << 30;

impl Submission {
    /// Compiles a source in a temporary folder. The inner error is a verdict on the source; the
    /// outer one is not. `go_on` is called many times a second, and stops the compiler if it breaks.
    ///
    /// # Errors
    ///
    /// It fails if the source cannot be read, if the compiler is missing or broken, if the
    /// temporary folder has too little room, or if `go_on` breaks.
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

/// Tries to compile the source in each dialect, and then in each again with the headers that its
/// errors call for.
///
/// If all fail, the failure that is reported is the last one in the first dialect, which is the
/// usual one. A failure that blames a full disk goes before it.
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

/// Runs the compiler once, and returns its failure if the source does not compile.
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

/// Checks that the compiler accepts a program that does nothing. Bad flags or half an installation
/// would otherwise fail every student.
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
