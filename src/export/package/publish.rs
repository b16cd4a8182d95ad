//! Puts a finished package on disk, whole or not at all.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use same_file::is_same_file;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::blueprint::TEST_PREFIX;
use super::error::PackageError;
use super::files::PackageFiles;
use super::kattis;
use crate::files::{Destination, is_zip};

/// Refuses a path at which there is a file, or a folder that holds anything.
///
/// # Errors
///
/// It fails with [`PackageError::Exists`] if the path is taken.
pub fn check_vacant(path: &Path) -> Result<(), PackageError> {
    let is_taken = path.is_file() || entries(path).next().is_some();
    if is_taken { Err(PackageError::Exists(path.into())) } else { Ok(()) }
}

impl PackageFiles {
    /// Writes a zip, which holds the files under `zip_folder`, or else a folder.
    pub(super) fn publish(
        &self,
        path: &Path,
        zip_folder: &str,
        sources: &[PathBuf],
    ) -> Result<(), PackageError> {
        let written = if is_zip(path) {
            self.write_zip(&Destination::new(path)?.apart_from(sources)?, zip_folder)
        } else if path.is_dir() {
            self.write_into(path, &self.changes(path, sources)?)
        } else if path.symlink_metadata().is_ok() {
            return Err(PackageError::NotAFolder(path.into()));
        } else {
            self.write_new(path)
        };
        written.map_err(|cause| PackageError::Write { path: path.into(), cause })
    }

    fn write_zip(&self, destination: &Destination, folder: &str) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in self.iter() {
            // DOMjudge finds a submission that is a folder only by the folder's own entry.
            if let ["submissions", verdict, solver, _] = Vec::from_iter(name.split('/'))[..] {
                let entry = format!("{folder}submissions/{verdict}/{solver}");
                zip.add_directory(entry, options.unix_permissions(0o755))?;
            }
            zip.start_file(format!("{folder}{name}"), options)?;
            zip.write_all(bytes)?;
        }
        let (bytes, draft) = (zip.finish()?.into_inner(), destination.draft()?);
        draft.file().write_all(&bytes)?;
        draft.publish()
    }

    fn write_new(&self, path: &Path) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let parent = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(parent)?;
        let (_guard, staged) = self.stage(parent)?;
        fs::rename(staged, path)
    }

    /// The files that differ from those in the folder, each of which may be replaced.
    fn changes(&self, folder: &Path, sources: &[PathBuf]) -> Result<Vec<&str>, PackageError> {
        let mut changed = Vec::new();
        for (name, bytes) in self.iter() {
            let path = folder.join(name);
            let old = path.is_file().then(|| fs::read(&path).ok()).flatten();
            // A wrong solver that is read from its place in the package stays as its author has it,
            // although the package's copy gains headers and loses a byte order mark.
            let is_same_solver = |old: &[u8]| {
                bytes.ends_with(old.strip_prefix("\u{feff}".as_bytes()).unwrap_or(old))
                    && name.starts_with("submissions/")
                    && sources.iter().any(|source| is_same_file(&path, source).unwrap_or(false))
            };
            if !old.is_some_and(|old| old == bytes || is_same_solver(&old)) {
                Destination::new(&path)?.apart_from(sources)?;
                changed.push(name);
            }
        }
        Ok(changed)
    }

    /// Updates a folder that exists. The folder itself stays, as a shell may be in it or it may
    /// hold a user's files. Nothing in it is replaced until all the new files have been written.
    fn write_into(&self, folder: &Path, changed: &[&str]) -> io::Result<()> {
        let (_guard, staged) = self.stage(folder)?;
        changed.iter().try_for_each(|name| make_parent(&folder.join(name)))?;
        changed.iter().try_for_each(|name| fs::rename(staged.join(name), folder.join(name)))?;

        let groups =
            entries(&folder.join("data/secret")).filter(|name| is_numbered(name, "subtask"));
        let groups = Vec::from_iter(groups.map(|name| format!("data/secret/{name}/")));
        let fixed = ["", "testdata/", "data/", "data/sample/", "data/secret/"];
        for place in groups.iter().map(String::as_str).chain(fixed) {
            for name in Vec::from_iter(entries(&folder.join(place))) {
                let path = format!("{place}{name}");
                if is_generated(&folder.join(&path)) && !self.0.contains_key(&path) {
                    fs::remove_file(folder.join(path))?;
                }
            }
        }
        for group in groups {
            // This removes a group's folder only if it is empty.
            let _ = fs::remove_dir(folder.join(group));
        }
        Ok(())
    }

    /// Writes the files to a folder inside a temporary one, which alone has private permissions.
    fn stage(&self, parent: &Path) -> io::Result<(tempfile::TempDir, PathBuf)> {
        let guard = tempfile::Builder::new().prefix(".fewest-package-").tempdir_in(parent)?;
        let staged = guard.path().join("package");
        for (name, bytes) in self.iter() {
            make_parent(&staged.join(name))?;
            fs::write(staged.join(name), bytes)?;
        }
        Ok((guard, staged))
    }
}

fn make_parent(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

fn entries(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// Whether a package wrote the file. A test is known by its name, and a group's settings by their
/// first line.
fn is_generated(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.is_file()
        && match name.split_once('.') {
            Some((stem, "in" | "ans" | "out")) => is_numbered(stem, TEST_PREFIX),
            Some(("testdata" | "test_group", "yaml")) => {
                fs::read(path).is_ok_and(|text| text.starts_with(kattis::GROUP_MARK.as_bytes()))
            }
            _ => false,
        }
}

fn is_numbered(name: &str, prefix: &str) -> bool {
    let number = name.strip_prefix(prefix).unwrap_or_default();
    !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit())
}
