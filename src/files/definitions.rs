//! Puzzles and problems by name, or from their files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::problem::Problem;
use crate::puzzle::Puzzle;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The built-in puzzle of this name, or else the puzzle in the file at this path. The path of a
/// file that is read is appended to `read`, so that the caller can avoid overwriting it.
///
/// # Errors
///
/// It fails if the name is neither built in nor a readable file of UTF-8 text, or if a key in the
/// file is wrong.
pub fn load_puzzle(name: &Path, read: &mut Vec<PathBuf>) -> Result<Puzzle> {
    if let Some(puzzle) = name.to_str().and_then(Puzzle::built_in) {
        return Ok(puzzle);
    }
    let text = read_text(name, "puzzle", || Puzzle::built_in_names().map(str::to_owned).collect())?;
    read.push(name.into());
    Puzzle::from_toml(&text).map_err(|error| error.in_file(name))
}

/// As [`load_puzzle`], for a problem. A puzzle file or a story that it names is looked for beside
/// it, and its path is appended to `read` too.
///
/// # Errors
///
/// It fails as [`load_puzzle`] does, for the problem's file or for the puzzle file that it names.
pub fn load_problem(name: &Path, read: &mut Vec<PathBuf>) -> Result<Problem> {
    if let Some(problem) =
        name.to_str().and_then(|name| Problem::built_in(&name.to_ascii_lowercase()))
    {
        return Ok(problem);
    }
    let text = read_text(name, "problem", || {
        Problem::all_built_in().filter_map(|problem| problem.name).collect()
    })?;
    read.push(name.into());
    let puzzle = |file: &str| {
        load_puzzle(&name.with_file_name(file), read).map_err(|error| error.to_string())
    };
    let mut problem = Problem::from_toml(&text, puzzle).map_err(|error| error.in_file(name))?;
    if let Some(story) = &mut problem.presentation.story {
        *story = name.with_file_name(&story);
        read.push(story.clone());
    }
    if let Some(tests) = &mut problem.presentation.tests {
        *tests = name.with_file_name(&tests);
    }
    Ok(problem)
}

fn read_text(path: &Path, kind: &'static str, known: fn() -> Vec<String>) -> Result<String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| {
        let message = format!("this is no built-in {kind} and cannot be read as a file: {cause}");
        let remedy = format!("choose one of {}, or name a .toml file", known().join(", "));
        Error::new(ErrorKind::InvalidInput, message).in_file(path).with_remedy(remedy)
    })?;
    let text = String::from_utf8(bytes).ok().filter(|text| text.len() as u64 <= MAX_FILE_BYTES);
    text.ok_or_else(|| {
        Error::input("a puzzle file or a problem file is UTF-8 text of at most 1 MiB; save it so")
            .in_file(path)
    })
}
