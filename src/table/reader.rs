//! An open table. It hands out its rows, each checked the first time that it is used, and finds the
//! entry of a case whatever its kind.

use std::fs::{self, File};
use std::io::Read;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt, io};

use super::bulk::BulkIndex;
use super::deferred::Deferred;
use super::kind::Entries;
use super::{Damage, Layout, TableSpec, header, section_checksum};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Case, Distance, MoveSet, MoveTables, Puzzle, Space};
use crate::table::system::mapping::{self, Bytes};
use crate::table::system::watch::Watch;

/// Making the bulk index takes about as long as answering this many cases from a fresh table.
const CASES_BEFORE_INDEX: usize = 2048;

/// An open table. Give it to an [`Oracle`](crate::Oracle) to ask for distances and paths.
///
/// ```
/// use fewest::{Builder, Layout, Puzzle, Table, TableSpec};
///
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("flip.fewest");
/// let flip = Puzzle::built_in("flip").ok_or("no such puzzle")?;
/// Builder::new(TableSpec::new(flip, None, Layout::Full)?).write(&file)?;
/// let game = Table::open(&file)?.goal_histogram()?.ok_or("flip has goals")?;
/// assert_eq!(game.diameter(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    bytes: Bytes,
    path: Option<PathBuf>,
    /// Only a mapped file can change while it is open, so only that is watched.
    watch: Option<Watch>,
    spec: TableSpec,
    /// The header's checksum as it was on opening. The checksum of every section starts from it.
    seed: u32,
    version: u32,
    /// Which sections have passed their checksums.
    checked: Box<[AtomicBool]>,
    bulk_index: Deferred<BulkIndex>,
    move_tables: Deferred<MoveTables>,
}

impl Table {
    /// Maps a table file and checks its header and length; no row is read yet.
    ///
    /// While the table is open, its file may be removed or have another renamed over it, as a
    /// build does. It must not be written to in place: [`check_unchanged`](Self::check_unchanged)
    /// tells if it was, and reading a part that was cut off raises `SIGBUS`. Where that cannot be
    /// ruled out, use [`read`](Self::read).
    ///
    /// # Errors
    ///
    /// It fails if the file is missing or unreadable, is no table, has a later format, or has a
    /// damaged header or the wrong length.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_expecting(path.as_ref(), None)
    }

    /// As [`open`](Self::open). An error tells of the `expected` table, unless the header has told.
    pub(super) fn open_expecting(path: &Path, expected: Option<&TableSpec>) -> Result<Self> {
        let (map, watch) = with_file(path, expected, |file| {
            let watch = Watch::new(file)?;
            Ok((mapping::map_for_reading(watch.file())?, watch))
        })?;
        Ok(Self { watch: Some(watch), ..Self::new(Bytes::Mapped(map), Some(path), expected)? })
    }

    /// Reads a table file wholly into memory, where nothing that happens to the file reaches it.
    ///
    /// # Errors
    ///
    /// It fails as [`open`](Self::open) does.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = with_file(path, None, |file| {
            let mut bytes = Vec::new();
            (&file).take(header::MAX_BYTES as u64).read_to_end(&mut bytes)?;
            // A large file that is no table is refused by its first bytes, without being read.
            if header::decode(&bytes).is_ok() {
                (&file).read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        })?;
        Self::new(Bytes::Lent(Box::new(bytes)), Some(path), None)
    }

    /// Takes the contents of a table file, such as a vector or a static slice, with the same checks as
    /// [`open`](Self::open). `bytes` must give the same bytes every time.
    ///
    /// # Errors
    ///
    /// It fails if the bytes are no table, have a later format, or have a damaged header or the
    /// wrong length.
    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Result<Self> {
        Self::new(Bytes::Lent(Box::new(bytes)), None, None)
    }

    /// Checks that the mapped file is still what was opened. Call this after computing answers and
    /// before passing them on. If it succeeds, they came from checked bytes. It costs one system
    /// call.
    ///
    /// # Errors
    ///
    /// It fails if the file has been written to.
    pub fn check_unchanged(&self) -> Result<()> {
        let contents_hold = || {
            let mut sections = self.checked.iter().enumerate();
            sections.all(|(section, checked)| !checked.load(Relaxed) || self.check(section).is_ok())
        };
        let holds = self.watch.as_ref().is_none_or(|watch| watch.is_unchanged(contents_hold));
        holds.then_some(()).ok_or_else(|| self.error(Damage::Changed))
    }

    /// The same table as one of another puzzle with the same moves, which may have other symbols or
    /// goals.
    pub(crate) fn presented_as(mut self, puzzle: Puzzle) -> Self {
        self.spec.set_puzzle(puzzle);
        self
    }

    fn new(bytes: Bytes, path: Option<&Path>, expected: Option<&TableSpec>) -> Result<Self> {
        let spec = header::decode(&bytes).map_err(|damage| damage.error(path, expected))?;
        let (expected, found) = (spec.file_bytes(), bytes.len() as u64);
        if found != expected {
            return Err(Damage::Length { expected, found }.error(path, Some(&spec)));
        }
        let checked = (0..spec.sections()).map(|_| AtomicBool::new(false)).collect();
        let (seed, version) =
            (header::checksum(&bytes[..spec.header_bytes()]), header::version(&bytes));
        Ok(Self {
            bytes,
            path: path.map(Path::to_owned),
            watch: None,
            spec,
            seed,
            version,
            checked,
            bulk_index: Deferred::new(),
            move_tables: Deferred::new(),
        })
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
    pub(crate) fn format_version(&self) -> u32 {
        self.version
    }

    /// The bulk index. It is made once the cases that have been asked for, with `more`, are enough
    /// to pay for it.
    pub(super) fn bulk_index(&self, more: usize) -> Option<&BulkIndex> {
        self.bulk_index.get(more, CASES_BEFORE_INDEX, || BulkIndex::new(self))
    }

    /// The move tables of a twisted puzzle's table of goals. They are made once the paths that have been
    /// asked for, with `more`, are enough to pay for them.
    pub(crate) fn move_tables(&self, more: usize) -> Option<&MoveTables> {
        let (Space::Twisted(space), MoveSet::Twisted(moves)) =
            (self.spec.space(), self.spec.puzzle().move_set())
        else {
            return None;
        };
        // The tables cost about as much to make as this many paths cost to find without them.
        let due = 64 + space.contents.len() as usize / 4;
        self.move_tables.get(more, due, || {
            self.spec.is_for_goals().then(|| MoveTables::new(space, moves).into())
        })
    }

    /// All of [`matrix_row`](Self::matrix_row) at once, checked and with no copy, if the table stores
    /// its matrix whole.
    ///
    /// # Errors
    ///
    /// It fails if a row is damaged.
    pub fn matrix(&self) -> Result<Option<&[u8]>> {
        let rows = self.spec.rows();
        if self.spec.layout() != Layout::Full || rows != self.spec.matrix_rows() {
            return Ok(None);
        }
        (0..rows).try_for_each(|row| self.row(row).map(drop))?;
        Ok(Some(&self.bytes[self.spec.section(0).start..self.spec.section(rows - 1).end]))
    }

    /// A stored row. Its checksum is tested the first time that it is asked for.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> Result<&[u8]> {
        if !self.checked[row].load(Relaxed) {
            self.check(row)?;
        }
        Ok(&self.bytes[self.spec.section(row)])
    }

    /// The index that follows the rows of a compact table, once its checksum holds.
    #[inline(always)]
    pub(super) fn index(&self) -> Result<&[u8]> {
        self.row(self.spec.rows())
    }

    #[cold]
    pub(crate) fn error(&self, damage: Damage) -> Error {
        damage.error(self.path(), Some(&self.spec))
    }

    #[cold]
    fn check(&self, section: usize) -> Result<()> {
        let stored = &self.bytes[self.spec.checksums_start() + 4 * section..][..4];
        let bytes = &self.bytes[self.spec.section(section)];
        if section_checksum(self.seed, section, bytes) == stored {
            self.checked[section].store(true, Relaxed);
            Ok(())
        } else if section < self.spec.rows() {
            Err(self.error(Damage::Checksum { row: section }))
        } else {
            Err(self.error(Damage::ClassIndex))
        }
    }

    /// Appends the distances of the leading cases that the table covers, and returns their number.
    /// It stops before a case whose row is damaged, which gets its error when it is asked for alone.
    pub(crate) fn distances(
        &self,
        cases: &[Case],
        goals: &[Board],
        out: &mut Vec<Distance>,
    ) -> usize {
        if goals.len() <= 1
            && let Some(index) = self.bulk_index(cases.len())
        {
            return index.distances(self, cases, goals, out);
        }
        self.spec().kind().distances(self, cases, goals, out)
    }

    /// Makes at once the indexes that the paths of a run will repay. The run begins with `cases` and is
    /// `times` as long as they are.
    pub(crate) fn expect_paths(&self, cases: &[Case], goals: &[Board], times: usize) {
        if goals.len() <= 1
            && let Some(index) = self.bulk_index(cases.len().saturating_mul(times.max(1)))
        {
            index.expect_paths(self, cases, goals, times);
        }
    }

    /// The entry that answers the case, or `None` if the table does not cover it. A case without a
    /// target ends at the nearest of `goals`.
    #[inline]
    pub(crate) fn nearest(&self, case: &Case, goals: &[Board]) -> Result<Option<&u8>> {
        self.spec().kind().nearest(self, case, goals)
    }

    /// For each row of the matrix, the stored row that holds the same entries in some order.
    pub(crate) fn stored_rows(&self) -> impl Iterator<Item = Result<usize>> {
        let targets = self.spec().boards().take(self.spec().matrix_rows());
        targets.enumerate().map(|(rank, target)| self.spec().kind().row_of(self, rank, target))
    }

    /// The entries of one row of the matrix in whichever order is cheapest, and a function that
    /// gives the start of the entry at each place.
    pub(crate) fn starts(&self, index: usize) -> Result<(Entries<'_>, impl Fn(usize) -> Board)> {
        let (spec, target) = (self.spec(), self.spec().board(index));
        let start = move |column: usize| spec.kind().start_at(spec, column, target);
        Ok((spec.kind().entries(self, index)?, start))
    }

    /// The distance from each board to the nearest of the puzzle's goals, if it has any.
    pub(crate) fn goal_row(&self) -> Result<Option<Entries<'_>>> {
        self.spec().kind().goal_row(self)
    }

    /// One row of the whole matrix, whatever the layout: the distance from each of
    /// [`TableSpec::boards`](super::TableSpec::boards) to the board of this index, with 255 for
    /// impossible. A flip table has only row 0, and so has a swap table with goals, where it
    /// measures to the nearest goal. Past the last row the result is `None`.
    ///
    /// # Errors
    ///
    /// It fails if the part of the table that holds the row is damaged.
    pub fn matrix_row(&self, index: usize) -> Result<Option<Vec<u8>>> {
        let row = || Ok(self.spec().kind().matrix_row(self, index)?.into_owned());
        (index < self.spec().matrix_rows()).then(row).transpose()
    }
}

/// Opens a regular file for `take`, and words a failure of either as the table's error.
fn with_file<T>(
    path: &Path,
    expected: Option<&TableSpec>,
    take: impl FnOnce(File) -> io::Result<T>,
) -> Result<T> {
    let open = || match fs::metadata(path)?.is_file() {
        true => File::open(path),
        // Opening a named pipe would block.
        false => Err(io::Error::other("it is not a regular file")),
    };
    open().and_then(take).map_err(|error| {
        let damage = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Damage::Missing,
            _ => Damage::Unreadable(error),
        };
        damage.error(Some(path), expected)
    })
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("path", &self.path).field("spec", &self.spec).finish_non_exhaustive()
    }
}
