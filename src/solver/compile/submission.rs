//! A solver as a file that someone has handed in, and the search for such files in folders and zips.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::error::SubmissionError;
use super::language::{Language, is_header};
use crate::files::is_zip;
use crate::solver::run::absolute;
use crate::solver::run::folder::temporary_folder;
use crate::solver::zips::{Item, Parcel, Unpacked, is_hidden, split};

/// A solver as its author hands it in: a C, C++, Python, Java or Rust source, or an executable.
#[derive(Debug, Clone)]
pub struct Submission {
    pub(in crate::solver) path: PathBuf,
    pub(in crate::solver) language: Option<&'static Language>,
    pub(in crate::solver) project: Project,
    /// The part of a zip that holds the files, whose paths are then shown paths.
    pub(in crate::solver) parcel: Option<Arc<Parcel>>,
}

/// The rest of a student's program. It is empty for a source that stands alone.
#[derive(Debug, Clone, Default)]
pub(in crate::solver) struct Project {
    /// The student's folder, all of which a confined compiler may read.
    pub(in crate::solver) folder: Option<PathBuf>,
    /// The sources that the compiler is given besides the main one.
    pub(in crate::solver) helpers: Vec<PathBuf>,
    /// The sources whose headers the program includes, which are tried if the `helpers` fail.
    pub(in crate::solver) declared_helpers: Vec<PathBuf>,
    /// The sources that the language may look for by itself.
    pub(in crate::solver) modules: Vec<PathBuf>,
    pub(in crate::solver) header_folders: Vec<PathBuf>,
}

impl Submission {
    /// The source at this path, if its extension is a known language's. It is not opened yet.
    pub fn source(path: impl Into<PathBuf>) -> Option<Self> {
        let path = path.into();
        Language::of(&path).map(|language| Self::lone(path, Some(language)))
    }

    fn lone(path: PathBuf, language: Option<&'static Language>) -> Self {
        Self { path, language, project: Project::default(), parcel: None }
    }

    /// The solvers that the paths name, each once. A folder or a zip gives those at any depth in
    /// the order of their names, apart from hidden ones, and `on_other` is told of its other files.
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
            match is_zip(path) && path.is_file() {
                true => found.extend(Self::in_zip(path, &mut on_other)?),
                false => found.extend(Self::at_or_below(path, true, &mut on_other)?),
            }
            if found.len() == before {
                return Err(SubmissionError::NoSolver { path: path.into(), others: Vec::new() });
            }
        }
        let mut seen = HashSet::new();
        found.retain(|submission| seen.insert(absolute(&submission.path)));
        Ok(found)
    }

    fn in_zip(zip: &Path, on_other: &mut dyn FnMut(&Path)) -> Result<Vec<Self>, SubmissionError> {
        let mut found = Vec::new();
        for Item { path, parcel, .. } in
            split(zip, |_, _| true, is_header).map_err(SubmissionError::unreadable(zip))?
        {
            let unpacked = unpack(&parcel, &path)?;
            // A parcel without files leaves nothing.
            if unpacked.real(&path).exists() {
                let inside = Self::at_or_below(&unpacked.real(&path), false, &mut |other| {
                    on_other(&unpacked.shown(other))
                })?;
                found.extend(inside.into_iter().map(|real| Self {
                    path: unpacked.shown(&real.path),
                    parcel: Some(parcel.clone()),
                    ..real
                }));
            }
        }
        Ok(found)
    }

    /// The solvers at a path on the disk. `is_users` tells whether the user has named that path.
    fn at_or_below(
        path: &Path,
        is_users: bool,
        on_other: &mut dyn FnMut(&Path),
    ) -> Result<Vec<Self>, SubmissionError> {
        let is_named = |entry: &DirEntry| is_users && entry.depth() == 0;
        let mut found = Vec::new();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => match Self::at(entry.path(), is_named(&entry))? {
                    Some(submission) => found.push(submission),
                    None if !is_named(&entry) => on_other(entry.path()),
                    None => {}
                },
                Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {
                    on_other(error.path().unwrap_or(path));
                }
                Err(error) => {
                    let path = error.path().unwrap_or(path).to_owned();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(SubmissionError::Unreadable { path, cause });
                }
            }
        }
        Ok(found)
    }

    /// The submission at this path, if it is one. A file that the user has named needs only to be
    /// marked as executable.
    fn at(path: &Path, is_named: bool) -> Result<Option<Self>, SubmissionError> {
        let metadata = fs::metadata(path).map_err(SubmissionError::unreadable(path))?;
        let is_program = || if is_named { may_run(path) } else { is_program(path) };
        let executable = || is_program().then(|| Self::lone(path.into(), None));
        Ok(metadata.is_file().then(|| Self::source(path).or_else(executable)).flatten())
    }

    /// Where the file is. Inside a zip it is a path such as `class.zip/ann/main.cpp`.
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

    /// The same submission with its files on the disk, where those of a zip stay for as long as the
    /// second value is kept.
    pub(super) fn on_disk(&self) -> Result<(Self, Option<Unpacked>), SubmissionError> {
        let Some(parcel) = &self.parcel else { return Ok((self.clone(), None)) };
        let unpacked = unpack(parcel, &self.path)?;
        let mut real = Self { parcel: None, ..self.clone() };
        let Project { folder, helpers, declared_helpers, modules, header_folders } =
            &mut real.project;
        for path in folder
            .iter_mut()
            .chain(helpers)
            .chain(declared_helpers)
            .chain(modules)
            .chain(header_folders)
            .chain([&mut real.path])
        {
            *path = unpacked.real(path);
        }
        Ok((real, Some(unpacked)))
    }

    /// The bytes of the file.
    pub(super) fn read(&self) -> Result<Vec<u8>, SubmissionError> {
        let (real, _unpacked) = self.on_disk()?;
        fs::read(real.path).map_err(SubmissionError::unreadable(&self.path))
    }
}

/// Unpacks the parcel whose shown path is `path`. A failure is the zip's, unless the machine ran out
/// of something.
pub(in crate::solver) fn unpack(parcel: &Parcel, path: &Path) -> Result<Unpacked, SubmissionError> {
    use io::ErrorKind::{FileTooLarge, OutOfMemory, QuotaExceeded, StorageFull};
    let folder = temporary_folder().map_err(SubmissionError::Folder)?;
    parcel.unpack(folder).map_err(|cause| match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge | OutOfMemory => SubmissionError::Folder(cause),
        _ => SubmissionError::Unreadable { path: path.into(), cause },
    })
}

/// Whether the file is a program. Some file systems mark every file as executable, so its first
/// bytes must show it too.
pub(in crate::solver) fn is_program(path: &Path) -> bool {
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
