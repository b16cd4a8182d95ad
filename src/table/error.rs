//! Table errors in two layers: what is wrong in the bytes, and in which file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::header::FORMAT_VERSION;
use super::{Layout, TableSpec};
use crate::puzzle::Puzzle;
use crate::text::shell_word;

/// What is wrong with a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// No file has that name.
    #[error("there is no such table")]
    Missing,
    /// The file could not be opened or mapped.
    #[error("the table cannot be read: {0}")]
    Unreadable(io::Error),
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
}

/// A table that cannot be used. It prints the file, the cause and the command that mends it.
#[derive(Debug)]
pub struct TableError(Box<Details>);

#[derive(Debug)]
struct Details {
    path: Option<PathBuf>,
    damage: Damage,
    build_command: Option<String>,
}

impl TableError {
    /// `spec` is the table that the file should hold, where that is known.
    pub(crate) fn new(path: Option<&Path>, damage: Damage, spec: Option<&TableSpec>) -> Self {
        let build_command = spec.map(build_command);
        Self(Box::new(Details { path: path.map(Path::to_owned), damage, build_command }))
    }

    /// Names the table to build, if the file itself could not.
    pub(super) fn expecting(mut self, spec: &TableSpec) -> Self {
        self.0.build_command.get_or_insert_with(|| build_command(spec));
        self
    }

    /// The file, unless the table is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// What is wrong.
    pub fn damage(&self) -> &Damage {
        &self.0.damage
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { path, damage, build_command } = &*self.0;
        let Some(path) = path else { return write!(f, "{damage}") };
        let (advice, force) = match damage {
            Damage::Missing => ("build it with", ""),
            Damage::Unreadable(_) => ("check the path and its permissions, or build it with", ""),
            Damage::NotATable => ("name a table, or overwrite this file with", " --force"),
            Damage::NewerFormat { .. } => ("upgrade fewest, or rebuild it with", ""),
            _ => ("rebuild it with", ""),
        };
        let command = build_command.as_deref().unwrap_or("fewest build");
        let out = shell_word(path.as_os_str());
        write!(f, "{}: {damage}; {advice} `{command} --out {out}{force}`", path.display())?;
        if build_command.is_none() {
            write!(f, " (add the puzzle's options, unless it is the default one)")?;
        }
        Ok(())
    }
}

impl std::error::Error for TableError {}

/// The command that builds this table in the table folder.
pub fn build_command(spec: &TableSpec) -> String {
    let puzzle = spec.puzzle();
    let mut command = String::from("fewest build");
    let usual = Puzzle::built_in(puzzle.name()).filter(|_| puzzle.is_built_in());
    match &usual {
        None => command += " --puzzle ITS-PUZZLE-FILE.toml",
        Some(usual) if *usual != Puzzle::default() => {
            command += &format!(" --puzzle {}", puzzle.name());
        }
        Some(_) => {}
    }
    if usual.is_none_or(|usual| usual.size() != puzzle.size()) {
        command += &format!(" --size {}", puzzle.size());
    }
    if let Some(pieces) = spec.pieces().filter(|_| Ok(spec.pieces()) != puzzle.piece_count(None)) {
        command += &format!(" --pieces {pieces}");
    }
    if spec.layout() != Layout::default() {
        command += &format!(" --layout {}", spec.layout().name());
    }
    command
}
