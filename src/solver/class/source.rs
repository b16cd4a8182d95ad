//! What the text of a source or a header tells about its part in a program.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use crate::solver::compile::{Language, Runtime, is_in_name, java_class_path, tokens};
use crate::solver::handed::HandedFile;

pub(super) struct Source<'a> {
    pub(super) file: &'a HandedFile,
    /// This is `None` for a header.
    pub(super) language: Option<&'static Language>,
    /// A hash of its bytes, by which copies are recognised.
    pub(super) digest: u64,
    /// Whether it defines `main`. In Python, it asks if it is `__main__`, or calls `print` or `main` at its top level.
    pub(super) has_main: bool,
    /// The paths that it includes in C or C++, or the modules that it imports in Python.
    pub(super) uses: Vec<PathBuf>,
    /// The path at which javac looks for its class, such as `club/Game.java`.
    pub(super) class_path: Option<PathBuf>,
    /// The names of the student's files that it has in quotes.
    pub(super) quoted: Vec<&'a OsStr>,
}

impl<'a> Source<'a> {
    pub(super) fn new(file: &'a HandedFile, bytes: &[u8], file_names: &HashSet<&'a OsStr>) -> Self {
        let (text, language) = (encoding_rs::UTF_8.decode(bytes).0, Language::of(&file.name));
        let runtime = language.map_or(Runtime::Native, |language| language.runtime);
        let (has_main, uses) = match runtime {
            Runtime::Python => {
                let prints = text
                    .lines()
                    .any(|line| line.starts_with("print(") || line.starts_with("main("));
                (prints || text.contains("__main__"), imports(&text))
            }
            Runtime::Java | Runtime::Native => (defines_main(&text), includes(&text)),
        };
        let words = text.split(['"', '\'', '/', '\\']);
        Self {
            file,
            language,
            digest: BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes),
            has_main,
            uses,
            class_path: (runtime == Runtime::Java).then(|| java_class_path(&file.name, bytes)),
            quoted: words.filter_map(|word| file_names.get(OsStr::new(word)).copied()).collect(),
        }
    }

    pub(super) fn name(&self) -> &'a Path {
        &self.file.name
    }

    pub(super) fn is_python(&self) -> bool {
        self.language.is_some_and(|language| language.runtime == Runtime::Python)
    }
}

fn defines_main(source: &str) -> bool {
    let mut before = ["", ""];
    tokens(source).any(|token| {
        let [earlier, name] = before;
        before = [name, token];
        // A program with a misspelt `main` must not leave the field to another beside it.
        let is_misspelt = ["int", "void"].contains(&earlier)
            && ["mian", "amin", "mani", "Main", "_tmain"].contains(&name);
        token == "(" && (earlier != "." && name == "main" || is_misspelt)
    })
}

/// The paths of the `#include` lines that are not commented out.
fn includes(source: &str) -> Vec<PathBuf> {
    let path_after = |hash: &str| {
        // The tokens leave out a path in quotes, so it is read from the source itself.
        let rest = &source[hash.as_ptr().addr() - source.as_ptr().addr() + 1..];
        let rest = rest.trim_start().strip_prefix("include")?.trim_start();
        let (path, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>', '\n'])?;
        Some(path.replace('\\', "/").into())
    };
    tokens(source).filter(|&token| token == "#").filter_map(path_after).collect()
}

/// The modules that a source in Python imports. The name in `from parts import gaps` is given as
/// `parts/gaps`, since it is a module only if it lies in that folder.
fn imports(source: &str) -> Vec<PathBuf> {
    let lines = source.lines().flat_map(|line| line.split('#').next());
    let mut statements = lines.flat_map(|line| line.split(';')).map(str::trim);
    let names = |text: &str| {
        let words = text.split(|sign| !is_in_name(sign)).filter(|word| !word.is_empty());
        Vec::from_iter(words.map(PathBuf::from))
    };
    let mut modules = Vec::new();
    while let Some(statement) = statements.next() {
        modules.extend(statement.strip_prefix("import ").map(names).unwrap_or_default());
        let from = statement.strip_prefix("from ").and_then(|rest| rest.split_once(" import"));
        let Some((packages, members)) = from else { continue };
        let (packages, mut members) = (names(packages), members.to_owned());
        if members.contains('(') && !members.contains(')') {
            for line in statements.by_ref() {
                members.extend([" ", line]);
                if line.contains(')') {
                    break;
                }
            }
        }
        let package = packages.last().cloned().unwrap_or_default();
        modules.extend(names(&members).iter().map(|member| package.join(member)).chain(packages));
    }
    modules
}
