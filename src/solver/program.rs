//! A solver as something that can be started: its command line, and how a judge would treat it.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::language::Runtime;
use super::limits::SOURCE_MEMORY_MIB;
use super::recipe::Recipe;

/// Commands that judges give more time and memory, without a version such as `3.12`.
const INTERPRETERS: &[&str] = &[
    "python", "pypy", "py", "java", "kotlin", "scala", "node", "nodejs", "ruby", "perl", "php",
    "lua", "mono", "dotnet",
];

/// A program that reads cases on stdin and prints their answers.
#[derive(Debug, Clone)]
pub struct Solver {
    origin: Origin,
    is_interpreted: bool,
}

#[derive(Debug, Clone)]
enum Origin {
    /// A program and its arguments, as the user gave them. It runs in the caller's folder.
    Command(Vec<OsString>),
    /// A submitted executable, by its absolute path.
    Executable(PathBuf),
    /// A source, and the folder in which it was built.
    Source(Arc<Recipe>, PathBuf),
}

impl Solver {
    /// An executable and its arguments. No shell reads them, and it runs in the caller's folder.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut words = Vec::from_iter(words.into_iter().map(Into::into));
        if words.is_empty() {
            words.push(OsString::new());
        }
        Self { is_interpreted: runs_interpreter(words[0].as_ref()), origin: Origin::Command(words) }
    }

    pub(super) fn executable(path: PathBuf) -> Self {
        Self { is_interpreted: runs_interpreter(&path), origin: Origin::Executable(path) }
    }

    pub(super) fn built(recipe: Recipe, folder: &Path) -> Self {
        let is_interpreted = recipe.language.runtime != Runtime::Native;
        Self { is_interpreted, origin: Origin::Source(recipe.into(), folder.into()) }
    }

    /// The same solver if its source were built in another folder.
    pub(super) fn built_in(&self, folder: &Path) -> Self {
        self.recipe().map_or_else(|| self.clone(), |recipe| Self::built(recipe.clone(), folder))
    }

    /// How it was built, if it is a source.
    pub(super) fn recipe(&self) -> Option<&Recipe> {
        match &self.origin {
            Origin::Source(recipe, _) => Some(recipe),
            Origin::Command(_) | Origin::Executable(_) => None,
        }
    }

    /// The program and its arguments under this memory limit. There is at least one word.
    pub(super) fn words(&self, memory_mib: Option<u64>) -> Vec<OsString> {
        match &self.origin {
            Origin::Command(words) => words.clone(),
            Origin::Executable(path) => vec![path.into()],
            Origin::Source(recipe, folder) => {
                recipe.run(folder, memory_mib.unwrap_or(SOURCE_MEMORY_MIB))
            }
        }
    }

    /// Whether it is the user's own command line, whose relative paths need the user's folder.
    pub(super) fn is_command(&self) -> bool {
        matches!(self.origin, Origin::Command(_))
    }

    /// Whether its stack may grow to the memory limit. A JVM is told so by an argument instead.
    pub(super) fn has_large_stack(&self) -> bool {
        self.recipe().is_some_and(|recipe| recipe.language.runtime != Runtime::Java)
    }

    /// Whether it gets a judge's allowance against a problem's limits.
    pub(super) fn is_interpreted(&self) -> bool {
        self.is_interpreted
    }
}

/// Whether the program is an interpreter, or a script whose first line names one.
fn runs_interpreter(program: &Path) -> bool {
    let is_interpreter = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        INTERPRETERS.contains(&name.trim_end_matches(char::is_numeric))
    };
    let mut start = Vec::new();
    if program.is_file() {
        let _ = File::open(program).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    is_interpreter(program) || line.split_whitespace().map(Path::new).any(is_interpreter)
}
