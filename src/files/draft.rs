//! Puts a file in place atomically. It is written as a draft beside its destination, synced, and
//! then renamed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

const DRAFT_PREFIX: &str = ".fewest-";
const DRAFT_SUFFIX: &str = ".partial";

/// A file beside its destination, locked for as long as its writer lives and removed if dropped.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// The rename that publishes the draft. A device or a pipe is written to directly, and has
    /// none.
    rename: Option<Rename>,
}

#[derive(Debug)]
struct Rename {
    from: TempPath,
    to: PathBuf,
    folder: PathBuf,
}

impl Draft {
    pub(super) fn direct(file: File) -> Self {
        Self { file, rename: None }
    }

    /// Creates the folder if need be, and clears it of the drafts of killed writers.
    pub(super) fn beside(destination: &Path) -> io::Result<Self> {
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?.to_owned();
        fs::create_dir_all(&folder)?;
        remove_abandoned_drafts(&folder);
        loop {
            let (file, from) = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .suffix(DRAFT_SUFFIX)
                .make_in(&folder, |path| File::create_new(path))?
                .into_parts();
            // Where the file system has no locks, no draft is ever taken for abandoned either.
            let _ = file.lock();
            // Another build may have swept it away just before it was locked.
            if from.try_exists()? {
                inherit_access(&file, destination);
                return Ok(Self {
                    file,
                    rename: Some(Rename { from, to: destination.into(), folder }),
                });
            }
        }
    }

    /// The file to fill.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// The free space for the draft, if the file system tells.
    pub(crate) fn available_bytes(&self) -> Option<u64> {
        let space = fs4::statvfs(&self.rename.as_ref()?.folder).ok()?;
        (space.total_space() > 0).then(|| space.available_space())
    }

    /// Syncs the draft and renames it over the destination.
    ///
    /// # Errors
    ///
    /// It fails if the system cannot sync or rename the file.
    pub fn publish(self) -> io::Result<()> {
        let Some(Rename { mut from, to, folder }) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        match fs::rename(&from, &to) {
            Err(error)
                if cfg!(windows)
                    && error.kind() == io::ErrorKind::PermissionDenied
                    && to.is_file() =>
            {
                replace_file_in_use(&from, &to)?;
            }
            renamed => renamed?,
        }
        from.disable_cleanup(true);
        // The rename is durable once the folder is, where a folder can be opened and synced.
        match File::open(folder).map(|folder| folder.sync_all()) {
            Ok(Err(error)) if cfg!(unix) && !is_not_offered(&error) => Err(error),
            _ => Ok(()),
        }
    }
}

/// Gives an empty file this length, and takes the space for it on the disk.
pub(crate) fn reserve(mut file: &File, bytes: u64) -> io::Result<()> {
    match fs4::FileExt::allocate(file, bytes) {
        Err(error) if is_not_offered(&error) => {
            io::copy(&mut io::repeat(0).take(bytes), &mut file)?;
        }
        reserved => reserved?,
    }
    file.set_len(bytes)
}

/// Windows may refuse to replace a mapped file, yet lets it be moved. It moves to the name of a
/// draft, so that a later build removes it if this one cannot.
fn replace_file_in_use(draft: &Path, destination: &Path) -> io::Result<()> {
    let aside = draft.with_extension(format!("old{DRAFT_SUFFIX}"));
    fs::rename(destination, &aside)?;
    fs::rename(draft, destination).inspect_err(|_| _ = fs::rename(&aside, destination))?;
    let _ = fs::remove_file(aside);
    Ok(())
}

/// Whether the error means that the file system lacks the operation. File systems report that in
/// either of these ways.
fn is_not_offered(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Gives the draft the owner and the permissions of the file that it replaces, as far as this user
/// may.
fn inherit_access(draft: &File, replaced: &Path) {
    let Ok(old) = fs::metadata(replaced) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = (fchown(draft, None, Some(old.gid())), fchown(draft, Some(old.uid()), None));
    }
    let _ = draft.set_permissions(old.permissions());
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
