//! The options of a build, and its two destinations: a file or memory.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::{fmt, io};

use super::error::BuildError;
use super::fill::Filler;
use super::kernel::Kernel;
use crate::files::{Destination, DestinationError, reserve};
use crate::table::{Table, TableSpec, header, mapping};

/// Builds one table. No option changes its bytes.
///
/// ```
/// use fewest::{Builder, Layout, Puzzle, TableSpec};
///
/// let spec = TableSpec::new(Puzzle::default(), Some(2), Layout::Compact)?;
/// let table = Builder::new(spec).in_memory()?;
/// table.verify(|_done, _total| {})?;
/// assert_eq!(table.spec().states(), 120);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Builder<'a> {
    filler: Filler<'a>,
    force: bool,
}

impl<'a> Builder<'a> {
    /// A build with the fastest kernel on every core.
    pub fn new(spec: TableSpec) -> Self {
        let progress = Box::new(|_, _| ControlFlow::Continue(()));
        Self {
            filler: Filler { spec, kernel: Kernel::Auto, threads: None, progress },
            force: false,
        }
    }

    /// Chooses the kernel. Only a table with a row for each board or class uses one.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { filler: Filler { kernel, ..self.filler }, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { filler: Filler { threads: Some(threads), ..self.filler }, ..self }
    }

    /// Whether to overwrite a file that is not a table.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Calls `progress`, from any thread, with the work done and the most there can be. If it
    /// breaks, the build ends with [`BuildError::Stopped`].
    pub fn on_progress(self, progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync + 'a) -> Self {
        Self { filler: Filler { progress: Box::new(progress), ..self.filler }, ..self }
    }

    /// Writes the table to `path`, creating its folder. Whatever happens, `path` holds either
    /// what it held before or the whole new table, and readers of the old one are unharmed.
    ///
    /// # Errors
    ///
    /// It fails if the kernel cannot run, if the path holds something other than a table and
    /// [`force`](Self::force) is not set, if disk space or memory runs out, if a distance is above
    /// 254, or if the progress callback breaks.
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
        let needed = self.filler.spec.file_bytes();
        if let Some(available) = draft.available_bytes().filter(|&available| available < needed) {
            return Err(BuildError::NoSpace { path: path.into(), needed, available });
        }
        // The space is reserved first, because a write through a map that meets a full disk kills
        // the process.
        reserve(draft.file(), needed).map_err(failed)?;
        mapping::fill_mapped(draft.file(), |file, finished| self.filler.fill(file, finished))
            .map_err(failed)??;
        // Another file may have arrived during a long build.
        check_destination()?;
        draft.publish().map_err(failed)
    }

    /// Builds the table in memory, and touches no file.
    ///
    /// # Errors
    ///
    /// It fails if the kernel cannot run, if memory runs out, if a distance is above 254, or if the
    /// progress callback breaks.
    pub fn in_memory(&self) -> Result<Table, BuildError> {
        self.check_kernel()?;
        let mut bytes =
            mapping::zeroed(self.filler.spec.file_bytes() as usize).map_err(BuildError::Memory)?;
        self.filler.fill(&mut bytes, &|_| {})?;
        Ok(Table::from_owner(bytes)?)
    }

    fn check_kernel(&self) -> Result<(), BuildError> {
        self.filler
            .kernel
            .is_available()
            .then_some(())
            .ok_or(BuildError::Unavailable(self.filler.kernel))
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
        builder
            .field("spec", &self.filler.spec)
            .field("kernel", &self.filler.kernel)
            .finish_non_exhaustive()
    }
}
