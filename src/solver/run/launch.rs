//! The command line, the folder and the stack with which one run starts. Both the run itself and the
//! shell command that repeats it take them from here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::limits::Files;

#[derive(Debug, Clone)]
pub(in crate::solver) struct Launch {
    /// The program and its arguments.
    pub(in crate::solver) words: Vec<OsString>,
    /// Whether the run gets an empty folder, as on a judge, in place of the caller's.
    pub(in crate::solver) has_own_folder: bool,
    /// The size that the program's stack may reach, if that is not the system's usual one.
    pub(in crate::solver) stack_mib: Option<u64>,
}

/// Makes the relative paths among the words absolute, so that they hold in another folder.
///
/// A bare name is a path only among the arguments of a user's command, for which `command_files` is
/// given. Elsewhere it is a program on the `PATH`, or a word such as the name of a Java class.
pub(in crate::solver) fn anchor(words: &mut [OsString], command_files: Option<&Files>) {
    for (index, word) in words.iter_mut().enumerate() {
        let path = Path::new(word);
        let has_folder = path.components().count() > 1;
        let is_called = |name| path.strip_prefix(".").unwrap_or(path) == Path::new(name);
        let is_path = match command_files {
            _ if path.is_absolute() => false,
            _ if index == 0 => has_folder,
            Some(files) => path.exists() && !is_called(files.input()) && !is_called(files.output()),
            None => has_folder && path.exists(),
        };
        if is_path {
            *word = absolute(path).into();
        }
    }
}

/// The path from the root, or as it is if the current folder is not known.
pub(in crate::solver) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
