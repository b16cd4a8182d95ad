//! Finds the students in the folder or the zip of a class.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::choice::choose;
use super::survey::survey;
use crate::files::is_zip;
use crate::solver::compile::{Submission, SubmissionError};
use crate::solver::run::absolute;
use crate::solver::zips::{Item, Parcel, is_hidden, split};

/// The folder or the zip that one student has handed in.
#[derive(Debug, Clone)]
pub struct Student {
    path: PathBuf,
    is_folder: bool,
    /// The student's part of a zip, unless `path` is a folder on the disk.
    parcel: Option<Arc<Parcel>>,
}

impl Student {
    /// The folders and zips directly inside each of the paths, in the order of their names and apart
    /// from hidden ones. A path is a folder or a zip, and `on_other` is told of its other files.
    ///
    /// # Errors
    ///
    /// It fails if a path cannot be read, or holds no student.
    pub fn find(
        paths: &[impl AsRef<Path>],
        mut on_other: impl FnMut(&Path),
    ) -> Result<Vec<Self>, SubmissionError> {
        let mut found = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let contents = Self::contents(path).map_err(SubmissionError::unreadable(path))?;
            let (students, others): (Vec<_>, Vec<_>) =
                contents.into_iter().partition(|item| item.is_folder || is_zip(&item.path));
            if students.is_empty() {
                return Err(SubmissionError::NoStudent { path: path.into() });
            }
            others.iter().for_each(|other| on_other(&other.path));
            found.extend(students);
        }
        let mut seen = HashSet::new();
        found.retain(|student| seen.insert(absolute(&student.path)));
        Ok(found)
    }

    /// The one student whose folder or zip this is, if it is either.
    pub fn at(path: impl Into<PathBuf>) -> Option<Self> {
        Some(Self::on_disk(path.into()))
            .filter(|student| student.is_folder || is_zip(&student.path))
    }

    fn on_disk(path: PathBuf) -> Self {
        let is_folder = path.is_dir();
        Self { parcel: (!is_folder).then(|| Parcel::whole(&path).into()), is_folder, path }
    }

    /// Every folder and file directly inside the path, as if each were a student.
    fn contents(class: &Path) -> io::Result<Vec<Self>> {
        if fs::metadata(class)?.is_dir() {
            let mut paths = fs::read_dir(class)?
                .map(|entry| Ok(entry?.path()))
                .collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            return Ok(paths
                .into_iter()
                .filter(|path| !is_hidden(path))
                .map(Self::on_disk)
                .collect());
        }
        // A zip's only folder is the class itself if the zip is named after it, or if several students
        // could be in it.
        let is_class = |folder: &Item, inside: &[Item]| {
            let students = inside.iter().filter(|item| item.is_folder || is_zip(&item.path));
            folder.path.file_name() == class.file_stem() || students.count() > 1
        };
        let items = if is_zip(class) { split(class, is_class, |_| false)? } else { Vec::new() };
        let zipped =
            |Item { path, is_folder, parcel }| Self { path, is_folder, parcel: Some(parcel) };
        Ok(items.into_iter().map(zipped).collect())
    }

    /// The name of the folder, or that of the zip without its extension.
    pub fn name(&self) -> &OsStr {
        if self.is_folder { self.path.file_name() } else { self.path.file_stem() }
            .unwrap_or_default()
    }

    /// Where the folder or the zip is. Inside a zip it is a path such as `class.zip/ann`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The student's one solver, together with the other files of its program. If `is_entry` is
    /// given, only a file whose path it accepts can be the one in which the program starts.
    ///
    /// # Errors
    ///
    /// [`NoSolver`](SubmissionError::NoSolver), [`SeveralSolvers`](SubmissionError::SeveralSolvers),
    /// [`SeveralVersions`](SubmissionError::SeveralVersions) and
    /// [`Unreadable`](SubmissionError::Unreadable) concern this student alone. Any other error is the
    /// machine's.
    pub fn solver(
        &self,
        is_entry: Option<&dyn Fn(&Path) -> bool>,
    ) -> Result<Submission, SubmissionError> {
        choose(&self.path, &survey(&self.path, self.parcel.clone())?, is_entry)
    }
}
