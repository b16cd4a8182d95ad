//! Writes a command's results, to stdout or to files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use fewest::files::Destination;
use tempfile::TempPath;

use crate::shared::failure::{Failure, print};
use crate::shared::remedy::shortage;
use crate::tool::interrupt;

/// Prints a report on a solver or a test set. A bad verdict is exit 1 even if nobody reads it.
pub(crate) fn print_verdict(report: &str, passed: bool) -> Result<(), Failure> {
    match print(report) {
        Ok(()) | Err(Failure { code: 0, .. }) if !passed => Err(Failure { code: 1, message: None }),
        printed => printed,
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let remedy = shortage(error)
        .unwrap_or("check the folder's permissions and free space, or choose another --out");
    Failure::system(format!("{}: this cannot be written: {error}; {remedy}", path.display()))
}

/// Checks a file that is to be written, which must be none of the `sources` that its contents come
/// from.
pub(crate) fn destination(path: &Path, sources: &[PathBuf]) -> Result<Destination, Failure> {
    Ok(Destination::new(path)?.apart_from(sources)?)
}

/// Writes the parts to `path`, or for `-` to stdout.
pub(crate) fn save<Part: AsRef<[u8]>>(
    path: &Path,
    sources: &[PathBuf],
    mut parts: impl Iterator<Item = Result<Part, Failure>>,
) -> Result<(), Failure> {
    let is_stdout = path.as_os_str() == "-";
    let failed = |error: io::Error| match error.kind() {
        kind if is_stdout || kind == io::ErrorKind::BrokenPipe => Failure::writing(error),
        _ => cannot_write(path, &error),
    };
    let mut write_to = |file: &mut dyn Write| {
        let mut file = BufWriter::with_capacity(1 << 20, file);
        for part in &mut parts {
            interrupt::check()?;
            file.write_all(part?.as_ref()).map_err(failed)?;
        }
        file.flush().map_err(failed)
    };
    if is_stdout {
        return write_to(&mut io::stdout().lock());
    }
    let destination = destination(path, sources)?;
    if destination.file().is_some() {
        interrupt::defer();
    }
    let draft = destination.draft().map_err(failed)?;
    write_to(&mut draft.file())?;
    draft.publish().map_err(failed)
}

/// Files that appear together. Each is first written under a hidden name beside its destination, so
/// a full disk or Ctrl-C leaves the earlier files as they were. They are not drafts, because a draft
/// keeps its file open, and a set may have more files than a process may open.
pub(crate) struct FileSet {
    /// Each hidden file, which is removed if it is dropped, and the file that it is to become.
    staged: Vec<(TempPath, PathBuf)>,
}

impl FileSet {
    pub(crate) fn new() -> Self {
        interrupt::defer();
        Self { staged: Vec::new() }
    }

    pub(crate) fn add(
        &mut self,
        path: &Path,
        sources: &[PathBuf],
        bytes: &[u8],
    ) -> Result<(), Failure> {
        interrupt::check()?;
        let destination = destination(path, sources)?;
        let written = match destination.file() {
            Some(file) => stage(file, bytes).map(|hidden| self.staged.push((hidden, file.into()))),
            // A device or a pipe holds nothing that could be lost.
            None => destination.create().and_then(|mut stream| stream.write_all(bytes)),
        };
        written.map_err(|error| cannot_write(path, &error))
    }

    pub(crate) fn publish(self) -> Result<(), Failure> {
        self.staged.into_iter().try_for_each(|(hidden, file)| {
            hidden.persist(&file).map_err(|failed| cannot_write(&file, &failed.error))
        })
    }
}

/// Writes the bytes to a hidden file beside `file`, with the permissions that `file` has.
fn stage(file: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = file.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let made =
        tempfile::Builder::new().prefix(".fewest-").make_in(folder, |at| File::create_new(at));
    let (mut opened, hidden) = made?.into_parts();
    opened.write_all(bytes)?;
    if let Ok(replaced) = fs::metadata(file) {
        // Some file systems have no permissions to set.
        let _ = opened.set_permissions(replaced.permissions());
    }
    Ok(hidden)
}
