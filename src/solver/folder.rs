//! The empty folder in which one run takes place, and the input and output files in it.

use std::ffi::OsString;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{SpooledTempFile, TempDir};

use super::Files;
use crate::files::reserve;

/// More of stdout than this waits on disk.
const HELD_BYTES: usize = 1 << 20;

/// Dropping it removes the folder.
pub(super) fn temporary_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("fewest-").tempdir()
}

/// Fails unless so many bytes can be written among the temporary files. Space is really taken for a
/// moment, since the free space that a file system reports ignores quotas.
pub(super) fn demand_room(bytes: u64) -> io::Result<()> {
    reserve(&tempfile::tempfile()?, bytes)
}

/// The name and the size of each entry of a folder, unless the folder cannot be read.
pub(super) fn entries(folder: &Path) -> Option<Vec<(OsString, u64)>> {
    let sized =
        |entry: DirEntry| (entry.file_name(), entry.metadata().map_or(0, |file| file.len()));
    Some(fs::read_dir(folder).ok()?.flatten().map(sized).collect())
}

/// Writes the input under its name in the folder, and opens it to be the solver's stdin too.
pub(super) fn write_input(
    folder: &Path,
    files: &Files,
    mut input: impl Iterator<Item = Vec<u8>>,
) -> io::Result<File> {
    let path = folder.join(files.input());
    File::create(&path).and_then(|mut file| input.try_for_each(|text| file.write_all(&text)))?;
    File::open(path)
}

/// The answers of a solver that may write them to a file or to stdout.
pub(super) struct OutputFile {
    path: PathBuf,
    /// Stdout is held back until it is known whether the solver writes the file.
    stdout: SpooledTempFile,
}

impl OutputFile {
    pub(super) fn new(folder: &Path, files: &Files) -> Self {
        Self { path: folder.join(files.output()), stdout: SpooledTempFile::new(HELD_BYTES) }
    }

    /// The size of the file, if the solver has made one.
    pub(super) fn written_bytes(&self) -> Option<u64> {
        fs::metadata(&self.path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    pub(super) fn hold(&mut self, stdout: &[u8]) -> io::Result<()> {
        self.stdout.write_all(stdout)
    }

    /// The file, or else stdout.
    pub(super) fn answers(&mut self) -> io::Result<Box<dyn Read>> {
        if let Some(bytes) = self.written_bytes() {
            // A file that the solver made unreadable holds no answer.
            let Ok(file) = File::open(&self.path) else { return Ok(Box::new(io::empty())) };
            return Ok(Box::new(file.take(bytes)));
        }
        self.stdout.rewind()?;
        Ok(Box::new(std::mem::replace(&mut self.stdout, SpooledTempFile::new(0))))
    }
}
