//! The options of a build, and its two destinations: a file or memory.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Kernel;
use crate::table::publish::{Draft, Occupant, occupant};
use crate::table::{Table, TableError, TableSpec};
use crate::text::byte_count;

/// Why a build failed. Whatever stood at the destination is still whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// This processor cannot run the kernel.
    #[error("this processor cannot run the {} kernel; use --kernel auto", .0.name())]
    Unavailable(Kernel),
    /// The destination holds a file that is not a table.
    #[error("{}: this file is not a fewest table; choose another --out, or overwrite it with --force", .0.display())]
    OtherFile(PathBuf),
    /// The destination is a folder, a device or a pipe.
    #[error("{}: this is not a regular file; give --out the name of a file", .0.display())]
    NotAFile(PathBuf),
    /// The disk has too little room.
    #[error(
        "{}: the table needs {} of free disk space, and there is {}; free some, or choose another place with --out",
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
    #[error("{}: the table cannot be written: {cause}; check the folder's permissions and free space, or choose another place with --out", path.display())]
    #[non_exhaustive]
    Write {
        /// The destination.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// The worker threads could not start.
    #[error("the worker threads cannot start: {0}; try a lower --threads")]
    Threads(io::Error),
    /// The progress callback asked to stop.
    #[error("the build was stopped")]
    Stopped,
    /// The finished table did not open.
    #[error(transparent)]
    Table(#[from] TableError),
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

    /// Chooses the kernel of a swap table. A flip table is one search, the same with any.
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
        let check_destination = || match occupant(path).map_err(failed)? {
            Occupant::NotAFile => Err(BuildError::NotAFile(path.into())),
            Occupant::OtherFile if !self.force => Err(BuildError::OtherFile(path.into())),
            _ => Ok(()),
        };
        check_destination()?;
        let draft = Draft::create(path).map_err(failed)?;
        let needed = self.spec.file_bytes();
        if let Some(available) = draft.available_bytes().filter(|&available| available < needed) {
            return Err(BuildError::NoSpace { path: path.into(), needed, available });
        }
        draft.fill_mapped(needed, |file, finished| self.fill(file, finished)).map_err(failed)??;
        // Another file may have arrived during a long build.
        check_destination()?;
        draft.publish().map_err(failed)
    }

    /// Builds the table in memory, and touches no file.
    pub fn in_memory(&self) -> Result<Table, BuildError> {
        self.check_kernel()?;
        let mut bytes = vec![0; self.spec.file_bytes() as usize];
        self.fill(&mut bytes, &|_| {})?;
        Ok(Table::from_bytes(bytes)?)
    }

    fn check_kernel(&self) -> Result<(), BuildError> {
        self.kernel.is_available().then_some(()).ok_or(BuildError::Unavailable(self.kernel))
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("Builder");
        builder.field("spec", &self.spec).field("kernel", &self.kernel).finish_non_exhaustive()
    }
}
