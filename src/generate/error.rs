//! Why a table could not be built.

use std::io;
use std::path::PathBuf;

use super::kernel::Kernel;
use crate::table::TableError;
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
