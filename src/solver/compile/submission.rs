//! A solver as a file that someone has handed in, and the search for such files in folders.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::SubmissionError;
use super::language::Language;
use crate::solver::run::absolute;

/// A solver as its author hands it in: a C, C++, Python, Java or Rust source, or an executable.
#[derive(Debug, Clone)]
pub struct Submission {
    pub(in crate::solver) path: PathBuf,
    pub(in crate::solver) language: Option<&'static Language>,
}

impl Submission {
    /// The source at this path, if its extension is a known language's. It is not opened yet.
    pub fn source(path: impl Into<PathBuf>) -> Option<Self> {
        let path = path.into();
        Language::of(&path).map(|language| Self { path, language: Some(language) })
    }

    /// The solvers that the paths name, each once. A folder gives those at any depth in the order
    /// of their names, apart from hidden ones, and `on_other` is told of its other files.
    ///
    /// # Errors
    ///
    /// It fails if a path cannot be read, or holds no solver.
    pub fn find(
        paths: &[impl AsRef<Path>],
        mut on_other: impl FnMut(&Path),
    ) -> Result<Vec<Self>, SubmissionError> {
        let mut found = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let before = found.len();
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => {}
                    Ok(entry) => match Self::at(entry.path(), entry.depth() == 0)? {
                        Some(submission) => found.push(submission),
                        None if entry.depth() > 0 => on_other(entry.path()),
                        None => {}
                    },
                    Err(error)
                        if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) =>
                    {
                        on_other(error.path().unwrap_or(path));
                    }
                    Err(error) => {
                        let path = error.path().unwrap_or(path).to_owned();
                        let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                        return Err(SubmissionError::Unreadable { path, cause });
                    }
                }
            }
            if found.len() == before {
                return Err(SubmissionError::NoSolver { path: path.into() });
            }
        }
        let mut seen = HashSet::new();
        found.retain(|submission| seen.insert(absolute(&submission.path)));
        Ok(found)
    }

    /// The submission at this path, if it is one. A file that the user has named needs only to be
    /// marked as executable.
    fn at(path: &Path, is_named: bool) -> Result<Option<Self>, SubmissionError> {
        let metadata = fs::metadata(path).map_err(SubmissionError::unreadable(path))?;
        let is_program = || if is_named { may_run(path) } else { is_program(path) };
        let executable = || is_program().then(|| Self { path: path.into(), language: None });
        Ok(metadata.is_file().then(|| Self::source(path).or_else(executable)).flatten())
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name of the source's language, such as `C++`, or `None` for an executable.
    pub fn language(&self) -> Option<&'static str> {
        self.language.map(|language| language.name)
    }

    /// Whether the system can start the file as it is, as it can a script that begins with `#!`.
    pub fn is_executable(&self) -> bool {
        is_program(&self.path)
    }
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX" || name == "__pycache__"
}

/// Whether the file is a program. Some file systems mark every file as executable, so its first
/// bytes must show it too.
fn is_program(path: &Path) -> bool {
    const STARTS: [&[u8]; 5] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];
    let mut start = Vec::new();
    may_run(path)
        && path.extension().is_none_or(|extension| extension != "class")
        && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && STARTS.iter().any(|known| start.starts_with(known))
}

#[cfg(unix)]
fn may_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn may_run(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
