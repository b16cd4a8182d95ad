//! Lists the files that a student has handed in, and notes what each one is. Only these notes are
//! kept, so each zip is removed again as soon as it has been read.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::traits::Traits;
use crate::files::is_zip;
use crate::solver::compile::{
    Language, SubmissionError, is_header, is_program, read_source, unpack,
};
use crate::solver::zips::{Parcel, is_hidden};

/// A folder that holds one of these files was made by Cargo or by CMake.
const MARKS_OF_TOOLS: [&str; 2] = ["CACHEDIR.TAG", "cmake.check_cache"];
/// What a virtual environment of Python has beside its `pyvenv.cfg`. The student's own files may lie
/// there too.
const PARTS_OF_ENVIRONMENTS: [&str; 6] = ["bin", "include", "lib", "lib64", "scripts", "share"];
/// The extensions of sources in which students write solvers, but which cannot be compiled here.
const FOREIGN_SOURCES: [&str; 8] = ["pas", "pp", "go", "kt", "cs", "hs", "rb", "swift"];

/// The files that lie together on the disk or in one parcel. A program never spans two places.
pub(super) struct Place {
    pub(super) folder: PathBuf,
    pub(super) parcel: Option<Arc<Parcel>>,
    pub(super) files: Vec<HandedFile>,
    /// Every folder that holds a source with a `main`, at any depth.
    pub(super) around_mains: HashSet<PathBuf>,
}

pub(super) struct HandedFile {
    /// Its shown path.
    pub(super) path: PathBuf,
    pub(super) kind: FileKind,
    /// A hash of its bytes, by which copies are recognised.
    pub(super) digest: u64,
    pub(super) traits: Traits,
}

#[derive(Clone, Copy)]
pub(super) enum FileKind {
    Source(&'static Language),
    Header,
    ForeignSource,
    Binary,
    /// A program that begins with `#!`, and is in none of the languages.
    Script,
    Other,
}

/// Surveys a student's folder or parcel, and then each zip that lies in a folder on the disk.
pub(super) fn survey(
    folder: &Path,
    parcel: Option<Arc<Parcel>>,
) -> Result<Vec<Place>, SubmissionError> {
    let unpacked = parcel.as_ref().map(|parcel| unpack(parcel, folder)).transpose()?;
    let real_folder = unpacked.as_ref().map_or(folder.into(), |unpacked| unpacked.real(folder));
    let shown =
        |real: &Path| unpacked.as_ref().map_or(real.into(), |unpacked| unpacked.shown(real));
    let (mut files, mut others) = (Vec::new(), Vec::new());
    // Links are not followed, since one could lead to the work of another student.
    let walk = WalkDir::new(&real_folder).min_depth(1).sort_by_file_name().into_iter();
    // A parcel without files leaves no folder.
    for entry in
        walk.filter_entry(is_own_work).filter(|_| unpacked.is_none() || real_folder.exists())
    {
        let entry = entry.map_err(|error| SubmissionError::Unreadable {
            path: shown(error.path().unwrap_or(&real_folder)),
            cause: error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
        })?;
        let path = shown(entry.path());
        if entry.file_type().is_file() && is_zip(&path) {
            others.extend(survey(&path, Some(Parcel::whole(&path).into()))?);
        } else if !entry.file_type().is_dir() {
            files
                .push(HandedFile::read(&entry, &path).map_err(SubmissionError::unreadable(&path))?);
        }
    }
    let mains = files.iter().filter(|file| file.traits.has_main && file.language().is_some());
    let around_mains = mains.flat_map(|main| main.folder().ancestors()).map(Into::into).collect();
    Ok([Place { folder: folder.into(), parcel, files, around_mains }]
        .into_iter()
        .chain(others)
        .collect())
}

fn is_own_work(entry: &DirEntry) -> bool {
    let is_marked = || MARKS_OF_TOOLS.iter().any(|mark| entry.path().join(mark).exists());
    let is_environment = || {
        is_among(entry.file_name(), &PARTS_OF_ENVIRONMENTS)
            && entry.path().with_file_name("pyvenv.cfg").exists()
    };
    !(is_hidden(entry.path()) || entry.file_type().is_dir() && (is_marked() || is_environment()))
}

fn is_among(name: &OsStr, known: &[&str]) -> bool {
    known.iter().any(|known| name.eq_ignore_ascii_case(known))
}

impl HandedFile {
    fn read(entry: &DirEntry, shown: &Path) -> io::Result<Self> {
        let real = entry.path();
        let kind = match Language::of(real) {
            _ if !entry.file_type().is_file() => FileKind::Other,
            Some(language) => FileKind::Source(language),
            None if is_header(real) => FileKind::Header,
            None if is_among(real.extension().unwrap_or_default(), &FOREIGN_SOURCES) => {
                FileKind::ForeignSource
            }
            None if is_program(real) => FileKind::Binary,
            None => FileKind::Other,
        };
        let bytes = if matches!(kind, FileKind::Other) { Vec::new() } else { read_source(real)? };
        let (kind, traits) = match kind {
            FileKind::Source(language) => (kind, Traits::of(real, Some(language), &bytes)),
            FileKind::Header => (kind, Traits::of(real, None, &bytes)),
            FileKind::Binary if bytes.starts_with(b"#!") => (FileKind::Script, Traits::default()),
            _ => (kind, Traits::default()),
        };
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        Ok(Self { path: shown.into(), kind, digest: hasher.finish(), traits })
    }

    pub(super) fn language(&self) -> Option<&'static Language> {
        if let FileKind::Source(language) = self.kind { Some(language) } else { None }
    }

    pub(super) fn stem(&self) -> &OsStr {
        self.path.file_stem().unwrap_or_default()
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}
