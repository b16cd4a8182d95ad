//! The options of a build, and its two destinations: a file or memory.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Kernel;
use crate::files::{Destination, DestinationError, reserve};
use crate::table::{Table, TableError, TableSpec, header, mapping};
use crate::text::byte_count;

/// Why a build failed. Whatever stood at the destination is still whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// This processor cannot run the kernel.
    #[error("this processor cannot run the {} kernel", .0.name())]
    Unavailable(Kernel),
    /// The destination holds a file that is not a table.
    #[error("{}: this file is not a fewest table", .0.display())]
    OtherFile(PathBuf),
    /// The destination is a folder, a device or a pipe.
    #[error("{}: this is not a regular file", .0.display())]
    NotAFile(PathBuf),
    /// The disk has too little room.
    #[error(
        "{}: the table needs {} of free disk space, and there is {}",
        path.display(), byte_count((*needed).into()), byte_count((*available).into())
    )]
    #[non_exhaustive]
    NoSpace {
        /// The destination.
        path: PathBuf,
        /// The size of the table.
        needed: u64,
        /// The free bytes.
        available: u64,
    },
    /// The file could not be created, reserved, synced or renamed.
    #[error("{}: the table cannot be written: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The destination.
        path: PathBuf,
        /// The system's error.
        #[source]
        cause: io::Error,
    },
    /// The worker threads could not start.
    #[error("the worker threads cannot start: {0}")]
    Threads(#[source] io::Error),
    /// The progress callback asked to stop.
    #[error("the build was stopped")]
    Stopped,
    /// The finished table did not open.
    #[error(transparent)]
    Table(#[from] TableError),
    /// Some distance does not fit an entry.
    #[error("this puzzle has a distance above 254, which a table cannot hold")]
    TooDeep,
    /// The table, or the work on it, does not fit in memory.
    #[error("there is too little memory to build the table: {0}")]
    Memory(#[source] io::Error),
}

type Progress<'a> = Box<dyn Fn(u64, u64) -> ControlFlow<()> + Sync + 'a>;

/// Builds one table. No option changes its bytes.
#[must_use]
pub struct Builder<'a> {
    pub(super) spec: TableSpec,
    pub(super) kernel: Kernel,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) progress: Progress<'a>,
    force: bool,
}

impl<'a> Builder<'a> {
    /// A build with the fastest kernel on every core.
    pub fn new(spec: TableSpec) -> Self {
        let progress = Box::new(|_, _| ControlFlow::Continue(()));
        Self { spec, kernel: Kernel::Auto, threads: None, progress, force: false }
    }

    /// Chooses the kernel of a swap table. A table of a few rows is the same with any.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether to overwrite a file that is not a table.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Calls `progress`, from any thread, with the work done and the most there can be. If it
    /// breaks, the build ends with [`BuildError::Stopped`].
    pub fn on_progress(self, progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Writes the table to `path`, creating its folder. Whatever happens, `path` holds either
    /// what it held before or the whole new table, and readers of the old one are unharmed.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), BuildError> {
        self.check_kernel()?;
        let path = path.as_ref();
        let failed = |cause: io::Error| BuildError::Write { path: path.into(), cause };
        let check_destination = || {
            let destination = Destination::new(path).map_err(|error| match error {
                DestinationError::Unreachable(_, cause) => failed(cause),
                DestinationError::ReadOnly(_) => {
                    failed(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
                }
                _ => BuildError::NotAFile(path.into()),
            })?;
            let file = destination.file().ok_or_else(|| BuildError::NotAFile(path.into()))?;
            match self.force || is_free_or_table(file).map_err(failed)? {
                true => Ok(destination),
                false => Err(BuildError::OtherFile(path.into())),
            }
        };
        let draft = check_destination()?.draft().map_err(failed)?;
        let needed = self.spec.file_bytes();
        if let Some(available) = draft.available_bytes().filter(|&available| available < needed) {
            return Err(BuildError::NoSpace { path: path.into(), needed, available });
        }
        // To write through a map into a hole on a full disk would be fatal.
        reserve(draft.file(), needed).map_err(failed)?;
        mapping::fill_mapped(draft.file(), |file, finished| self.fill(file, finished))
            .map_err(failed)??;
        // Another file may have arrived during a long build.
        check_destination()?;
        draft.publish().map_err(failed)
    }

    /// Builds the table in memory, and touches no file.
    pub fn in_memory(&self) -> Result<Table, BuildError> {
        self.check_kernel()?;
        let mut bytes =
            mapping::zeroed(self.spec.file_bytes() as usize).map_err(BuildError::Memory)?;
        self.fill(&mut bytes, &|_| {})?;
        Ok(Table::from_owner(bytes)?)
    }

    fn check_kernel(&self) -> Result<(), BuildError> {
        self.kernel.is_available().then_some(()).ok_or(BuildError::Unavailable(self.kernel))
    }
}

fn is_free_or_table(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        file => file?.take(header::MAGIC.len() as u64).read_to_end(&mut start)?,
    };
    Ok(start == header::MAGIC)
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("Builder");
        builder.field("spec", &self.spec).field("kernel", &self.kernel).finish_non_exhaustive()
    }
}
