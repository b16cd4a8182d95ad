//! The one rule for exported programs, packages and test sets: a file is replaced freely only if we
//! wrote it and nobody has changed it since.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ledger::{self, Entry, Fingerprint, Ledger};
use super::{Destination, DestinationError};

/// Why an [`Output`] was not published.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// Users' work would be replaced or removed.
    #[error("nothing was written, as this work would be lost:\n{}", lines(.0))]
    Conflicts(Vec<Conflict>),
    /// There is a file where a folder is to go.
    #[error("{}: this is no folder", .0.display())]
    NotAFolder(PathBuf),
    /// A file may not be replaced.
    #[error(transparent)]
    Destination(#[from] DestinationError),
    /// The system refused a write.
    #[error("{}: this cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, #[source] io::Error),
}

/// A user's file that an output would replace or remove.
#[derive(Debug, Clone)]
pub struct Conflict {
    path: PathBuf,
    reason: &'static str,
}

/// Users' files that were replaced or removed, and where their old contents are.
#[derive(Debug, Clone)]
pub struct Backup {
    place: PathBuf,
    files: Vec<Conflict>,
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} keeps the old contents of:\n{}", self.place.display(), lines(&self.files))
    }
}

fn lines(conflicts: &[Conflict]) -> String {
    let line = |Conflict { path, reason }: &Conflict| format!("  {}: {reason}", path.display());
    Vec::from_iter(conflicts.iter().map(line)).join("\n")
}

/// One file, or a set of files in a folder. Nothing appears until all of it has been written, so a
/// full disk or Ctrl-C leaves the earlier files as they were.
#[derive(Debug)]
pub struct Output {
    /// The file or the folder, as the user named it.
    place: PathBuf,
    /// The folder that has the ledger.
    folder: PathBuf,
    set: Option<&'static str>,
    /// Whether the folder may hold no hidden file.
    pub(crate) shows_ledger: bool,
    sources: Vec<PathBuf>,
    earlier: Ledger,
    written: Ledger,
    /// A hidden folder inside each existing folder that gets files, so that a rename publishes them.
    /// They are not drafts, because a set may have more files than a process may keep open.
    stages: BTreeMap<PathBuf, TempDir>,
    renames: Vec<(PathBuf, PathBuf)>,
    removals: Vec<PathBuf>,
    conflicts: BTreeMap<PathBuf, &'static str>,
}

impl Output {
    /// One file with these contents. It must be none of the `sources` that they come from.
    ///
    /// # Errors
    ///
    /// It fails as [`add`](Self::add) does.
    pub fn file(path: &Path, contents: &[u8], sources: &[PathBuf]) -> Result<Self, OutputError> {
        let mut output = Self::new(path, path.parent().unwrap_or(path), None, sources);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        output.stage(path, &name, contents, None)?;
        Ok(output)
    }

    /// A set of files in a folder, which takes the place of an earlier set of the same name. None of
    /// `sources` is changed.
    ///
    /// # Errors
    ///
    /// It fails if something other than a folder is there.
    pub fn set(
        folder: &Path,
        name: &'static str,
        sources: &[PathBuf],
    ) -> Result<Self, OutputError> {
        match !folder.is_dir() && folder.symlink_metadata().is_ok() {
            true => Err(OutputError::NotAFolder(folder.into())),
            false => Ok(Self::new(folder, folder, Some(name), sources)),
        }
    }

    fn new(place: &Path, folder: &Path, set: Option<&'static str>, sources: &[PathBuf]) -> Self {
        Self {
            place: place.into(),
            folder: folder.into(),
            set,
            shows_ledger: false,
            sources: sources.into(),
            earlier: ledger::read(folder),
            written: Ledger::new(),
            stages: BTreeMap::new(),
            renames: Vec::new(),
            removals: Vec::new(),
            conflicts: BTreeMap::new(),
        }
    }

    /// Adds a file of the set, by its path from the folder.
    ///
    /// # Errors
    ///
    /// It fails if a folder, a read-only file or a source is there, or if the system refuses a write.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<(), OutputError> {
        self.stage(&self.folder.join(name), name, contents, self.set)
    }

    /// Adds a file that stays when a later set lacks it, as it may be the last copy of a user's work.
    pub(crate) fn add_lasting(&mut self, name: &str, contents: &[u8]) -> Result<(), OutputError> {
        self.stage(&self.folder.join(name), name, contents, None)
    }

    /// Whether the file of the folder is one that this set replaces or removes.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        let name = path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy();
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        self.written.contains_key(&name) || self.earlier.get(&name).is_some_and(|e| self.owns(e))
    }

    /// Marks a user's file as one that cannot stay beside the set.
    pub(crate) fn displace(
        &mut self,
        path: &Path,
        reason: &'static str,
    ) -> Result<(), OutputError> {
        Destination::new(path)?.apart_from(&self.sources)?;
        if self.conflicts.insert(path.into(), reason).is_none() {
            self.removals.push(path.into());
        }
        Ok(())
    }

    /// Puts the outputs in place. With `force`, users' files that they replace or remove are first
    /// copied to a place beside each output.
    ///
    /// # Errors
    ///
    /// It fails if there are such files and `force` is not set, or if the system refuses a write.
    pub fn publish(mut outputs: Vec<Self>, force: bool) -> Result<Vec<Backup>, OutputError> {
        outputs.iter_mut().try_for_each(Self::retire_earlier_set)?;
        let conflicts = Vec::from_iter(outputs.iter().flat_map(Self::conflicts));
        if !force && !conflicts.is_empty() {
            return Err(OutputError::Conflicts(conflicts));
        }
        let endangered = outputs.iter().filter(|output| !output.conflicts.is_empty());
        let backups = endangered.map(Self::back_up).collect::<Result<_, _>>()?;
        outputs.into_iter().try_for_each(Self::replace)?;
        Ok(backups)
    }

    fn owns(&self, entry: &Entry) -> bool {
        self.set.is_some() && entry.set.as_deref() == self.set
    }

    fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.conflicts.iter().map(|(path, &reason)| Conflict { path: path.clone(), reason })
    }

    /// Why the file must not be lost, if it holds a user's work.
    fn users_work(&self, path: &Path, name: &str) -> Option<&'static str> {
        let found = path.is_file().then(|| Fingerprint::of_file(path).ok())?;
        match self.earlier.get(name) {
            _ if found.is_some_and(|found| found.bytes == 0) => None,
            Some(entry) => (found != Some(entry.fingerprint)).then_some("it was edited"),
            None => Some("fewest has no record of writing it"),
        }
    }

    fn stage(
        &mut self,
        path: &Path,
        name: &str,
        contents: &[u8],
        set: Option<&str>,
    ) -> Result<(), OutputError> {
        let entry = Entry { fingerprint: Fingerprint::of(contents), set: set.map(Into::into) };
        let destination = Destination::new(path);
        let is_file = destination.as_ref().map_or(true, |place| place.file().is_some());
        let old = fs::metadata(path).ok().filter(|old| is_file && old.is_file());
        let is_as_long = old.as_ref().is_some_and(|old| old.len() == contents.len() as u64);
        if !(is_as_long && fs::read(path).is_ok_and(|old| old == contents)) {
            let destination = destination?.apart_from(&self.sources)?;
            let Some(file) = destination.file() else {
                // A device or a pipe holds nothing that could be lost.
                let written = destination.create().and_then(|mut sink| sink.write_all(contents));
                return written.map_err(failed(path));
            };
            self.conflicts.extend(self.users_work(path, name).map(|reason| (path.into(), reason)));
            let hidden = self.hide(file, contents).map_err(failed(path))?;
            // Some file systems have no permissions to set.
            let _ = old.map(|old| fs::set_permissions(&hidden, old.permissions()));
            self.renames.push((hidden, file.into()));
        }
        self.written.insert(name.into(), entry);
        Ok(())
    }

    /// Writes the contents to a hidden place on the file system of `file`.
    fn hide(&mut self, file: &Path, contents: &[u8]) -> io::Result<PathBuf> {
        let home =
            file.ancestors().find(|folder| folder.is_dir()).ok_or(io::ErrorKind::NotFound)?;
        let stage = match self.stages.entry(home.into()) {
            Occupied(stage) => stage.into_mut(),
            Vacant(place) => place.insert(TempDir::with_prefix_in(".fewest-", home)?),
        };
        let hidden = stage.path().join(self.renames.len().to_string());
        fs::write(&hidden, contents).map(|()| hidden)
    }

    /// Plans to remove the files of the earlier set that this one lacks.
    fn retire_earlier_set(&mut self) -> Result<(), OutputError> {
        let earlier = self.earlier.iter().filter(|(_, entry)| self.owns(entry));
        let left = earlier.map(|(name, _)| name).filter(|&name| !self.written.contains_key(name));
        for name in Vec::from_iter(left.cloned()) {
            let path = self.folder.join(&name);
            let is_source = |source| same_file::is_same_file(&path, source).unwrap_or(false);
            if !path.is_file() || self.sources.iter().any(is_source) {
                continue;
            }
            match self.users_work(&path, &name) {
                Some(reason) => self.displace(&path, reason)?,
                None => self.removals.push(path),
            }
        }
        Ok(())
    }

    /// Copies the users' files to `PLACE.old-N`, with the first number that is free.
    fn back_up(&self) -> Result<Backup, OutputError> {
        let named: PathBuf = match self.place.file_name() {
            Some(_) => self.place.components().collect(),
            None => self.place.canonicalize().map_err(failed(&self.place))?,
        };
        let mut places = (1..).map(|number: u64| {
            let mut name = named.clone().into_os_string();
            name.push(format!(".old-{number}"));
            PathBuf::from(name)
        });
        let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        let copy = |path: &PathBuf| {
            let copy = match self.set {
                Some(_) => place.join(path.strip_prefix(&self.folder).unwrap_or(path)),
                None => place.clone(),
            };
            make_parent(&copy)?;
            let (mut old, mut copy) = (File::open(path)?, File::create_new(copy)?);
            let _ = copy.set_permissions(old.metadata()?.permissions());
            io::copy(&mut old, &mut copy)?;
            copy.sync_all()
        };
        self.conflicts.keys().try_for_each(copy).map_err(failed(&place))?;
        Ok(Backup { place, files: self.conflicts().collect() })
    }

    fn replace(self) -> Result<(), OutputError> {
        for (_, file) in &self.renames {
            make_parent(file).map_err(failed(file))?;
        }
        for (hidden, file) in &self.renames {
            fs::rename(hidden, file).map_err(failed(file))?;
        }
        drop(self.stages);
        for file in &self.removals {
            fs::remove_file(file).map_err(failed(file))?;
            // A judge takes an empty folder for a group without tests.
            let folders = file.ancestors().skip(1).take_while(|&folder| folder != self.folder);
            let _ = folders.map(fs::remove_dir).find(Result::is_err);
        }
        if !self.written.is_empty() {
            let recorded = ledger::update(&self.folder, |ledger| ledger.extend(self.written));
            recorded.map_err(failed(&self.place))?;
        }
        if self.shows_ledger {
            ledger::show(&self.folder).map_err(failed(&self.place))?;
        }
        Ok(())
    }
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> OutputError {
    move |cause| OutputError::Write(path.into(), cause)
}

fn make_parent(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}
