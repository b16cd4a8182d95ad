//! A solver as something that can be started: its command line, and how a judge would treat it. A
//! [`Program`] is one that owns the files which were built for it.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

use super::language::Runtime;
use super::recipe::{Recipe, SOURCE_MEMORY_MIB, heap_bound};
use super::toolchains::folders_of;
use crate::problem::Files;
use crate::solver::handed::Staged;
use crate::solver::run::{Launch, Sandbox, anchor, installation};

/// The commands to which judges give more time and memory. A version after the name, as in
/// `python3.12`, is ignored.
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

    pub(crate) fn executable(path: PathBuf) -> Self {
        Self { is_interpreted: runs_interpreter(&path), origin: Origin::Executable(path) }
    }

    pub(crate) fn built(recipe: Recipe, folder: &Path) -> Self {
        let is_interpreted = recipe.language.runtime != Runtime::Native;
        Self { is_interpreted, origin: Origin::Source(recipe.into(), folder.into()) }
    }

    /// The recipe by which the solver was built, if it is a source.
    pub(crate) fn recipe(&self) -> Option<&Recipe> {
        match &self.origin {
            Origin::Source(recipe, _) => Some(recipe),
            Origin::Command(_) | Origin::Executable(_) => None,
        }
    }

    /// The program and its arguments under this memory limit. There is at least one word.
    pub(crate) fn words(&self, memory_mib: Option<u64>) -> Vec<OsString> {
        match &self.origin {
            Origin::Command(words) => {
                let bound = memory_mib.filter(|_| is_untuned_java(words)).map(heap_bound);
                [&words[..1], bound.as_slice(), &words[1..]].concat()
            }
            Origin::Executable(path) => vec![path.into()],
            Origin::Source(recipe, folder) => {
                recipe.run(folder, memory_mib.unwrap_or(SOURCE_MEMORY_MIB))
            }
        }
    }

    /// How to start one run under this memory limit. Only the user's own command line runs in the
    /// user's folder, which its relative paths need, and only if it is given neither `files` nor a
    /// `sandbox`.
    pub(crate) fn launch(
        &self,
        memory_mib: Option<u64>,
        files: Option<&Files>,
        sandbox: Option<&Sandbox>,
    ) -> Launch {
        let (mut words, is_command) =
            (self.words(memory_mib), matches!(self.origin, Origin::Command(_)));
        let has_own_folder = files.is_some() || sandbox.is_some() || !is_command;
        if has_own_folder {
            anchor(&mut words, is_command, files);
        }
        let readable = sandbox.map(|sandbox| self.own_files(&words, sandbox)).unwrap_or_default();
        let (build_folder, is_java) = match &self.origin {
            Origin::Source(recipe, folder) => {
                (Some(folder.clone()), recipe.language.runtime == Runtime::Java)
            }
            Origin::Command(_) | Origin::Executable(_) => (None, false),
        };
        // A source's stack may grow to the memory limit. A JVM is told so by an argument instead.
        let stack_mib = memory_mib.filter(|_| build_folder.is_some() && !is_java);
        Launch {
            words,
            has_own_folder,
            stack_mib,
            readable,
            data: self.recipe().map(|recipe| recipe.sources.data()).unwrap_or_default(),
            build_folder,
            has_fixed_locale: is_java,
        }
    }

    /// What the solver may read in a sandbox besides its build folder, where these words start it. A command
    /// may read the installation of its program, and the files and folders that it names.
    fn own_files(&self, words: &[OsString], sandbox: &Sandbox) -> Vec<PathBuf> {
        match &self.origin {
            Origin::Source(..) => Vec::new(),
            Origin::Executable(path) => vec![path.clone()],
            Origin::Command(_) => {
                let named = words.iter().map(PathBuf::from).filter(|path| path.is_absolute());
                let (files, mut folders): (Vec<_>, Vec<_>) = named.partition(|path| path.is_file());
                folders
                    .extend(folders_of(words[0].as_ref()).iter().flat_map(|bin| installation(bin)));
                folders
                    .iter()
                    .flat_map(|folder| sandbox.visible_parts(folder))
                    .chain(files)
                    .collect()
            }
        }
    }

    /// The memory limit where neither the user nor the problem gives one. Only a source has it.
    pub(crate) fn default_memory_mib(&self) -> Option<u64> {
        self.recipe().map(|_| SOURCE_MEMORY_MIB)
    }

    /// Whether the solver gets the extra time and memory that judges give to slow languages.
    pub(crate) fn is_interpreted(&self) -> bool {
        self.is_interpreted
    }
}

/// Whether the command starts a JVM whose heap the user cannot have sized. A bound of ours could contradict
/// theirs, and the JVM would not start.
fn is_untuned_java(words: &[OsString]) -> bool {
    let starts_with =
        |start: &&str| words.iter().any(|word| word.to_string_lossy().starts_with(start));
    let is_set = |name: &&str| std::env::var_os(name).is_some();
    Path::new(&words[0]).file_stem().is_some_and(|name| name == "java")
        && !["-Xm", "-XX:", "@"].iter().any(starts_with)
        && !["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].iter().any(is_set)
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

/// A submission that is ready to run. Dropping it removes what was compiled.
#[derive(Debug)]
pub struct Program {
    pub(crate) solver: Solver,
    /// An executable has no folder, and neither has a program whose files were removed.
    pub(crate) folder: Option<TempDir>,
    /// The copies of a student's files.
    pub(crate) staged: Option<Staged>,
}

impl Program {
    /// The solver, to be given to [`Stress::run`](crate::solver::Stress::run).
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The standard, edition or encoding under which it compiled, unless the user's flags chose.
    pub(crate) fn standard(&self) -> Option<&'static str> {
        self.solver.recipe()?.dialect
    }

    /// The standard headers that a C++ source uses without including them, as older compilers
    /// allowed, or `bits/stdc++.h` if the compiler lacks that. They were supplied.
    pub(crate) fn added_headers(&self) -> &[&'static str] {
        self.solver.recipe().map_or(&[], |recipe| &recipe.headers)
    }

    /// Removes what was compiled. The program still tells how it was built, but cannot run.
    pub(crate) fn remove_files(&mut self) {
        (self.folder, self.staged) = (None, None);
    }
}
