//! Table errors in two layers: what is wrong in the bytes, and in which file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::TableSpec;
use super::header::FORMAT_VERSION;

/// What is wrong with a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// No file has that name.
    #[error("there is no such table")]
    Missing,
    /// The file could not be opened or mapped.
    #[error("the table cannot be read: {0}")]
    Unreadable(#[source] io::Error),
    /// The file does not begin with the magic number.
    #[error("this is not a fewest table, or its first bytes are damaged")]
    NotATable,
    /// The file ends inside the header.
    #[error("the table is truncated: it ends inside its header, after {found} bytes")]
    #[non_exhaustive]
    CutHeader {
        /// The length of the file.
        found: u64,
    },
    /// A later release wrote the file.
    #[error(
        "the table has format version {found}, newer than version {FORMAT_VERSION} of this program"
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The version in the file.
        found: u32,
    },
    /// The header fails its checksum or describes no table.
    #[error("the table's header is damaged")]
    Header,
    /// The file is not as long as its header implies.
    #[error(
        "the table is {}: it has {found} bytes and should have {expected}",
        if found < expected { "truncated" } else { "too long" }
    )]
    #[non_exhaustive]
    Length {
        /// The length that the header implies.
        expected: u64,
        /// The length of the file.
        found: u64,
    },
    /// A row fails its checksum.
    #[error("the table is damaged: row {row} fails its checksum")]
    #[non_exhaustive]
    Checksum {
        /// The row, counted from 0.
        row: usize,
    },
    /// The class index of a compact table fails its checksum or is wrong.
    #[error("the table's class index is damaged")]
    ClassIndex,
    /// An entry passes its checksum but does not follow from its neighbours.
    #[error(
        "the table is wrong: row {row}, column {column} holds {found}, but its neighbours imply {expected}"
    )]
    #[non_exhaustive]
    WrongEntry {
        /// The row, counted from 0.
        row: usize,
        /// The column, counted from 0.
        column: usize,
        /// The entry in the file.
        found: u8,
        /// The entry that the neighbour rule demands.
        expected: u8,
    },
    /// A path was led to a board from which no move gets closer.
    #[error("the table is wrong: its distances lead to no path")]
    NoPath,
    /// A file in the table folder holds another table than its name says.
    #[error("the file holds another table than its name says")]
    Misnamed,
    /// The file was written to while it was open.
    #[error("the table was changed while in use")]
    Changed,
}

/// A table that cannot be used. It prints the file and the cause.
#[derive(Debug)]
pub struct TableError(Box<Details>);

#[derive(Debug)]
struct Details {
    path: Option<PathBuf>,
    damage: Damage,
    expected: Option<TableSpec>,
}

impl TableError {
    /// An error of the file at `path`. `spec` is the table that the file should hold, where that is
    /// known.
    pub(crate) fn new(path: Option<&Path>, damage: Damage, spec: Option<&TableSpec>) -> Self {
        Self(Box::new(Details { path: path.map(Path::to_owned), damage, expected: spec.cloned() }))
    }

    /// Records which table the file should hold, unless its header has already told, so that a
    /// message can say what to build.
    pub(super) fn expecting(mut self, spec: &TableSpec) -> Self {
        self.0.expected.get_or_insert_with(|| spec.clone());
        self
    }

    /// The file, unless the table is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The table that the file should hold, where that is known.
    pub fn expected(&self) -> Option<&TableSpec> {
        self.0.expected.as_ref()
    }

    /// What is wrong.
    pub fn damage(&self) -> &Damage {
        &self.0.damage
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => write!(f, "{}: {}", path.display(), self.damage()),
            None => self.damage().fmt(f),
        }
    }
}

impl std::error::Error for TableError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.damage())
    }
}
