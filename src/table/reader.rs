//! Opens a table and hands out its sections, each checked the first time that it is used.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt, io};

use super::{Bytes, Damage, Layout, TableError, TableSpec, header, mapping, section_checksum};
use crate::puzzle::symmetry::{BoardMap, Symmetry};

/// An open table. Give it to an [`Oracle`](crate::Oracle) to ask for distances and paths.
pub struct Table {
    bytes: Bytes,
    path: Option<PathBuf>,
    spec: TableSpec,
    /// Which sections have passed their checksums.
    checked: Box<[AtomicBool]>,
    /// For the compact layout, by number: the symmetries that the puzzle really has.
    maps: [Option<BoardMap>; Symmetry::COUNT as usize],
}

impl Table {
    /// Maps a table file and checks its header and length; no row is read yet.
    ///
    /// While the table is open, its file may be removed or have another renamed over it, as a
    /// build does. It must not be written to or truncated in place.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let map = || {
            // Opening a named pipe would block.
            if !fs::metadata(path)?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            mapping::map_for_reading(&File::open(path)?)
        };
        let damage = match map() {
            Ok(map) => return Self::new(Bytes::Mapped(map), Some(path)),
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Damage::Missing,
                _ => Damage::Unreadable(error),
            },
        };
        Err(TableError::new(Some(path), damage, None))
    }

    /// Takes the contents of a table file, with the same checks as [`open`](Self::open).
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::new(Bytes::Owned(bytes), None)
    }

    fn new(bytes: Bytes, path: Option<&Path>) -> Result<Self, TableError> {
        let spec = header::decode(&bytes).map_err(|damage| TableError::new(path, damage, None))?;
        let (expected, found) = (spec.file_bytes(), bytes.len() as u64);
        if found != expected {
            return Err(TableError::new(path, Damage::Length { expected, found }, Some(&spec)));
        }
        let mut maps = [const { None }; Symmetry::COUNT as usize];
        if let (Layout::Compact, Some(pieces)) = (spec.layout(), spec.pieces()) {
            for symmetry in Symmetry::group(spec.puzzle(), pieces) {
                maps[usize::from(symmetry.0)] = Some(BoardMap::new(symmetry, spec.puzzle().size()));
            }
        }
        let checked = (0..spec.sections()).map(|_| AtomicBool::new(false)).collect();
        Ok(Self { bytes, path: path.map(Path::to_owned), spec, checked, maps })
    }

    /// Which table this is.
    pub fn spec(&self) -> &TableSpec {
        &self.spec
    }

    /// The file, unless the table is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The version of the file format that the table is written in.
    pub fn format_version(&self) -> u32 {
        header::FORMAT_VERSION
    }

    /// A stored row, checked.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> Result<&[u8], TableError> {
        if !self.checked[row].load(Relaxed) {
            self.check(row)?;
        }
        Ok(&self.bytes[self.spec.section(row)])
    }

    /// The encoded [`ClassEntry`](super::ClassEntry) of each board of a compact table, checked.
    #[inline(always)]
    pub(crate) fn class_index(&self) -> Result<&[[u8; 4]], TableError> {
        Ok(self.row(self.spec.rows())?.as_chunks().0)
    }

    #[inline]
    pub(crate) fn board_map(&self, symmetry: Symmetry) -> Option<&BoardMap> {
        self.maps[usize::from(symmetry.0)].as_ref()
    }

    #[cold]
    pub(crate) fn error(&self, damage: Damage) -> TableError {
        TableError::new(self.path(), damage, Some(&self.spec))
    }

    #[cold]
    fn check(&self, section: usize) -> Result<(), TableError> {
        let stored = &self.bytes[self.spec.checksums_start() + 4 * section..][..4];
        let bytes = &self.bytes[self.spec.section(section)];
        if section_checksum(header::checksum(&self.bytes), section, bytes) == stored {
            self.checked[section].store(true, Relaxed);
            Ok(())
        } else if section < self.spec.rows() {
            Err(self.error(Damage::Checksum { row: section }))
        } else {
            Err(self.error(Damage::ClassIndex))
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("path", &self.path).field("spec", &self.spec).finish_non_exhaustive()
    }
}
