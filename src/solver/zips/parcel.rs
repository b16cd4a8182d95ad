//! Unpacks one student's part of a zip, with the zips inside it, within fixed limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempDir;
use zip::ZipArchive;

use super::names::entry_path;
use crate::files::is_zip;

/// The most that one parcel may unpack to, the zips inside it included.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
/// The most zips that may lie one inside the other, counting the outermost.
const MAX_DEPTH: u32 = 3;
/// The most entries that any one zip may list.
const MAX_ENTRIES: usize = 100_000;
/// The most folders that may lie one inside the other, since each takes room however small its files.
const MAX_FOLDER_DEPTH: usize = 32;

pub(super) type Archive = ZipArchive<BufReader<File>>;

/// The entries of a zip that are unpacked together.
#[derive(Debug)]
pub(in crate::solver) struct Parcel {
    zip: PathBuf,
    /// The zip, which all its parcels share, and the indices of this one's entries. It is `None` for
    /// a whole zip, which is open only while it is unpacked.
    part: Option<(Arc<Mutex<Archive>>, Vec<usize>)>,
}

/// The files of a parcel in a temporary folder, which is removed when this is dropped. Each zip among
/// them has become a folder of the same name.
#[derive(Debug)]
pub(in crate::solver) struct Unpacked {
    folder: TempDir,
    zip: PathBuf,
}

/// What a parcel may still unpack to.
struct Room {
    bytes: u64,
    files: usize,
}

impl Parcel {
    pub(in crate::solver) fn whole(zip: &Path) -> Self {
        Self { zip: zip.into(), part: None }
    }

    pub(super) fn part(zip: &Path, archive: Arc<Mutex<Archive>>, entries: Vec<usize>) -> Self {
        Self { zip: zip.into(), part: Some((archive, entries)) }
    }

    pub(in crate::solver) fn unpack(&self, folder: TempDir) -> io::Result<Unpacked> {
        let mut room = Room { bytes: MAX_BYTES, files: MAX_FILES };
        match &self.part {
            None => room.unpack_whole(File::open(&self.zip)?, folder.path(), 1)?,
            Some((archive, entries)) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                for &index in entries {
                    room.unpack_entry(&mut archive, index, folder.path(), 1)?;
                }
            }
        }
        Ok(Unpacked { folder, zip: self.zip.clone() })
    }
}

impl Unpacked {
    /// Where the file with this shown path is now.
    pub(in crate::solver) fn real(&self, shown: &Path) -> PathBuf {
        self.folder.path().join(shown.strip_prefix(&self.zip).unwrap_or(shown))
    }

    /// The shown path of an unpacked file.
    pub(in crate::solver) fn shown(&self, real: &Path) -> PathBuf {
        self.zip.join(real.strip_prefix(&self.folder).unwrap_or(real))
    }

    /// A compiler's messages with shown paths in place of the temporary ones.
    pub(in crate::solver) fn with_shown_paths(&self, messages: &str) -> String {
        messages.replace(&*self.folder.path().to_string_lossy(), &self.zip.to_string_lossy())
    }
}

pub(super) fn open(file: File) -> io::Result<Archive> {
    let archive = ZipArchive::new(BufReader::new(file))?;
    match archive.len() {
        ..=MAX_ENTRIES => Ok(archive),
        _ => Err(io::Error::other(format!("a zip may have at most {MAX_ENTRIES} entries"))),
    }
}

impl Room {
    fn unpack_whole(&mut self, zip: File, folder: &Path, depth: u32) -> io::Result<()> {
        if depth > MAX_DEPTH {
            return Err(io::Error::other(format!("zips may lie at most {MAX_DEPTH} deep")));
        }
        let mut archive = open(zip)?;
        (0..archive.len())
            .try_for_each(|index| self.unpack_entry(&mut archive, index, folder, depth))
    }

    /// Writes one entry below `folder`. Links are left out, so no later entry can go through one.
    fn unpack_entry(
        &mut self,
        archive: &mut Archive,
        index: usize,
        folder: &Path,
        depth: u32,
    ) -> io::Result<()> {
        let mut entry = archive.by_index(index)?;
        let name = entry_path(entry.name_raw())?;
        let Some(name) = name.filter(|_| !entry.is_dir() && !entry.is_symlink()) else {
            return Ok(());
        };
        let size = entry.size();
        self.take(&name, size)?;
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut file = if is_zip(&path) { tempfile::tempfile()? } else { File::create_new(&path)? };
        // The size that an entry states is not trusted.
        if io::copy(&mut (&mut entry).take(size + 1), &mut file)? > size {
            return Err(io::Error::other("an entry is larger than the zip says"));
        }
        if is_zip(&path) {
            let inner = path.file_name().unwrap_or_default();
            let named =
                |error: io::Error| io::Error::new(error.kind(), format!("in {inner:?}: {error}"));
            return self.unpack_whole(file, &path, depth + 1).map_err(named);
        }
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0) {
            make_executable(file, &path)?;
        }
        Ok(())
    }

    fn take(&mut self, name: &Path, bytes: u64) -> io::Result<()> {
        let limit = match (self.bytes.checked_sub(bytes), self.files.checked_sub(1)) {
            _ if name.components().count() > MAX_FOLDER_DEPTH + 1 => {
                format!("folders that lie {MAX_FOLDER_DEPTH} deep")
            }
            (None, _) => format!("{} MiB", MAX_BYTES >> 20),
            (_, None) => format!("{MAX_FILES} files"),
            (Some(bytes), Some(files)) => {
                *self = Self { bytes, files };
                return Ok(());
            }
        };
        Err(io::Error::other(format!("it unpacks to more than {limit}")))
    }
}

/// Marks a file that was just written as a program, and waits until it can be started.
///
/// The system starts no file that is open for writing, and a child that another thread is starting
/// holds a copy of every descriptor for a moment. The lock lasts until the last copy is closed.
#[cfg(unix)]
fn make_executable(file: File, path: &Path) -> io::Result<()> {
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    file.lock()?;
    drop(file);
    File::open(path)?.lock_shared()
}
