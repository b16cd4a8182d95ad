//! Puts a file in place atomically: reserve, fill a draft, sync, rename.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::header::MAGIC;
use super::mapping::{self, Finished};

const DRAFT_PREFIX: &str = ".fewest-";
const DRAFT_SUFFIX: &str = ".partial";

/// What stands where a table is to go.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    NothingOrTable,
    OtherFile,
    /// A folder, a device or a pipe.
    NotAFile,
}

pub(crate) fn occupant(path: &Path) -> io::Result<Occupant> {
    match fs::metadata(path) {
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => Ok(Occupant::NotAFile),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Occupant::NothingOrTable),
        Err(error) => Err(error),
        Ok(metadata) if !metadata.is_file() => Ok(Occupant::NotAFile),
        Ok(_) => {
            let mut start = Vec::new();
            File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
            Ok(if start == MAGIC { Occupant::NothingOrTable } else { Occupant::OtherFile })
        }
    }
}

/// A file beside the destination, locked for as long as its writer lives and removed if dropped.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
    folder: PathBuf,
}

impl Draft {
    /// Creates the folder if need be, and clears it of the drafts of killed writers.
    pub fn create(destination: &Path) -> io::Result<Self> {
        // Through a symbolic link, the file that it points to is replaced.
        let destination = fs::canonicalize(destination).or(std::path::absolute(destination))?;
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?.to_owned();
        fs::create_dir_all(&folder)?;
        remove_abandoned_drafts(&folder);
        loop {
            let file = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .suffix(DRAFT_SUFFIX)
                .make_in(&folder, |path| File::create_new(path))?;
            // Where the file system has no locks, no draft is ever taken for abandoned either.
            let _ = file.as_file().lock();
            // Another build may have swept it away just before it was locked.
            if file.path().try_exists()? {
                return Ok(Self { file, destination, folder });
            }
        }
    }

    /// The file to fill.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// The free space for the draft, if the file system tells.
    pub(crate) fn available_bytes(&self) -> Option<u64> {
        fs4::statvfs(&self.folder).ok().filter(|s| s.total_space() > 0).map(|s| s.available_space())
    }

    /// Reserves the space first: writing through a map into a hole on a full disk is fatal.
    pub(crate) fn fill_mapped<T>(
        &self,
        bytes: u64,
        fill: impl FnOnce(&mut [u8], Finished<'_>) -> T,
    ) -> io::Result<T> {
        let mut file = self.file.as_file();
        match fs4::FileExt::allocate(file, bytes) {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                io::copy(&mut io::repeat(0).take(bytes), &mut file)?;
            }
            reserved => reserved?,
        }
        file.set_len(bytes)?;
        mapping::fill_mapped(file, fill)
    }

    /// Syncs the draft and renames it over the destination.
    pub fn publish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        // The standard rename replaces a file that readers hold open, on Windows too.
        let (_locked, mut path) = self.file.into_parts();
        fs::rename(&path, &self.destination)?;
        path.disable_cleanup(true);
        // The rename is durable once the folder is; Windows cannot open a folder to sync it.
        if cfg!(unix) {
            File::open(&self.folder)?.sync_all()?;
        }
        Ok(())
    }
}

/// A draft that nobody has locked belongs to a build that was killed.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(DRAFT_PREFIX)
            && name.ends_with(DRAFT_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
