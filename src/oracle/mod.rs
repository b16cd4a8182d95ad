//! The one place that answers a case.
//!
//! An [`Oracle`] takes each distance from a table if one covers the case, and otherwise from a
//! direct method. All else is built on distances: `descent` finds a shortest path, `best_moves` finds
//! every best move, and `counting` counts the shortest paths. Where the direct method is a
//! search, `searching` chooses its means, among them the `earned` tables, and `sharing` gives it every
//! core.

mod best_moves;
mod counting;
mod descent;
pub(crate) mod direct;
mod earned;
mod searching;
mod sharing;
mod slides;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};

pub(crate) use earned::MAX_BYTES_IN_MEMORY;
use searching::{Aids, Watcher};

use crate::error::{Error, Result};
use crate::oracle::direct::{Direct, Method, NullSpace};
use crate::puzzle::{Board, Case, Distance, Puzzle, Space};
use crate::table::{Damage, Guide, Table, TableFolder, TableSpec, decode_entry};

/// After so many searches, a list looks again for a table that they may have earned.
const SEARCHES_AT_ONCE: usize = 1024;

/// Answers any case of one puzzle exactly: from a table where one covers it, otherwise directly.
/// Both give the same distances and the same paths. Threads may share one oracle.
///
/// ```
/// use fewest::text::read_board;
/// use fewest::{Case, Distance, Oracle, Puzzle};
///
/// let oracle = Oracle::new(Puzzle::built_in("flip").ok_or("no such puzzle")?);
/// let case = Case::to_goal(read_board(oracle.puzzle(), "bwwb bbwb bwwb bwww")?);
/// assert_eq!(oracle.distance(case)?, Distance::Moves(4));
/// assert_eq!(oracle.path(case)?.map(|path| path.len()), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Oracle {
    puzzle: Puzzle,
    folder: Option<TableFolder>,
    /// Whether the folder is only for what cannot be computed directly.
    prefers_direct: bool,
    /// Whether searches may earn a table of distances.
    makes_tables: bool,
    search_bytes: Option<u64>,
    budget: f64,
    watcher: Watcher,
    /// One slot for each piece count, filled when a case first needs its table. A puzzle without
    /// piece counts uses slot 0.
    tables: Vec<OnceLock<Option<Box<Table>>>>,
    named_patterns: Option<Box<Table>>,
    direct: OnceLock<Result<Direct, NullSpace>>,
    aids: OnceLock<Box<Aids>>,
    /// Held by the one list of cases that has helper threads.
    helpers: Mutex<()>,
}

/// The detail of the error of a search that gave up.
pub(crate) struct HardCase {
    pub(crate) case: Case,
    /// The table that would answer it, if one can be built.
    pub(crate) table: Option<TableSpec>,
}

impl Oracle {
    /// An oracle that needs no file. Once its searches would have paid for a small table, it makes that
    /// in memory, of at most 96 MiB in all.
    pub fn new(puzzle: Puzzle) -> Self {
        let tables = (0..=puzzle.size().cells()).map(|_| OnceLock::new()).collect();
        Self {
            puzzle,
            folder: None,
            prefers_direct: false,
            makes_tables: true,
            search_bytes: None,
            budget: 1.0,
            watcher: |_, _| ControlFlow::Continue(()),
            named_patterns: None,
            aids: OnceLock::new(),
            helpers: Mutex::new(()),
            tables,
            direct: OnceLock::new(),
        }
    }

    /// An oracle that never makes a table of distances, and so is a witness for one.
    #[doc(hidden)]
    pub fn without_tables(puzzle: Puzzle) -> Self {
        Self { makes_tables: false, ..Self::new(puzzle) }
    }

    /// An oracle for the table's own puzzle.
    pub fn with_table(table: Table) -> Self {
        let mut oracle = Self::new(table.spec().puzzle().clone());
        oracle.add_table(table);
        oracle
    }

    /// Puts a table of this puzzle in its slot.
    pub(crate) fn add_table(&mut self, table: Table) {
        let place = table.spec().pieces().unwrap_or(0) as usize;
        match table.spec().kind().patterns() {
            Some(_) => self.named_patterns = Some(table.into()),
            None => self.tables[place] = Some(Box::new(table)).into(),
        }
    }

    /// An oracle that opens the folder's tables for this puzzle as cases need them. One that
    /// cannot be reached or mapped counts as absent; a damaged one is an error.
    pub fn with_folder(puzzle: Puzzle, folder: TableFolder) -> Self {
        Self { folder: Some(folder), ..Self::new(puzzle) }
    }

    /// An oracle that answers directly, and opens the folder's table only for a case that cannot be
    /// solved so. A judge then depends on no file that it does not need.
    pub(crate) fn with_folder_as_last_resort(puzzle: Puzzle, folder: TableFolder) -> Self {
        Self { prefers_direct: true, ..Self::with_folder(puzzle, folder) }
    }

    /// Sets the memory that a search may use, for a case of more than two symbols or of a permute
    /// rule. It is 512 MiB by default, or 96 MiB for a puzzle too large for any table. No larger table is
    /// made in memory.
    #[must_use]
    pub fn with_search_limit(self, bytes: u64) -> Self {
        Self { search_bytes: Some(bytes), direct: OnceLock::new(), aids: OnceLock::new(), ..self }
    }

    /// Multiplies what the search of one case may spend: a billion nodes with pattern tables, and
    /// otherwise the default memory of [`with_search_limit`](Self::with_search_limit).
    ///
    /// # Errors
    ///
    /// It fails unless the factor is a number above 0.
    pub fn with_budget(self, factor: f64) -> Result<Self> {
        if !Self::is_budget(factor) {
            let error = Error::setting(format!("the budget is {factor}"));
            return Err(error.with_remedy("give a factor above 0, such as 10"));
        }
        Ok(Self { budget: factor, direct: OnceLock::new(), ..self })
    }

    pub(crate) fn is_budget(factor: f64) -> bool {
        factor > 0.0 && factor.is_finite()
    }

    /// Has a long search call `watcher` every few milliseconds, from any thread, with the number of
    /// costly cases that are solved and the length that is being tried. If it breaks, the search stops.
    #[doc(hidden)]
    #[must_use]
    pub fn watched_by(self, watcher: fn(u64, u32) -> ControlFlow<()>) -> Self {
        Self { watcher, ..self }
    }

    /// A new oracle with the same puzzle and folder, and with no table open.
    pub(crate) fn sibling(&self) -> Self {
        let Self { prefers_direct, budget, watcher, .. } = *self;
        Self {
            folder: self.folder.clone(),
            prefers_direct,
            budget,
            watcher,
            ..Self::new(self.puzzle.clone())
        }
    }

    /// The puzzle that it answers.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The table that covers cases which start from this board, if there is one.
    ///
    /// # Errors
    ///
    /// It fails if the folder's file for that table is damaged.
    #[doc(hidden)]
    pub fn table_for(&self, start: Board) -> Result<Option<&Table>> {
        self.table_of(Space::around(&self.puzzle, start), !self.prefers_direct)
    }

    /// The table of this space, if the oracle has it. With `may_open`, an empty slot is first
    /// filled from the folder.
    #[inline]
    pub(crate) fn table_of(&self, space: Space, may_open: bool) -> Result<Option<&Table>> {
        let Some(place) = self.tables.get(space.pieces().unwrap_or(0) as usize) else {
            return Ok(None);
        };
        if let (None, Some(folder), true) = (place.get(), &self.folder, may_open)
            && self.puzzle.space(space.pieces()).ok() == Some(space)
        {
            let found = match folder.find(&self.puzzle, space) {
                Err(error) if Damage::is_unreadable(&error) => None,
                found => found?,
            };
            // If another thread was quicker, its table serves as well.
            let _ = place.set(found.map(Box::new));
        }
        let earned = || self.aids.get()?.distances[space.pieces().unwrap_or(0) as usize].get();
        Ok(place
            .get()
            .and_then(Option::as_deref)
            .or_else(earned)
            .filter(|table| table.spec().space() == space))
    }

    /// The fewest moves that solve the case.
    ///
    /// # Errors
    ///
    /// It fails if the case does not belong to the puzzle, if the table that covers it is damaged,
    /// or if no table covers it and it is too hard for the direct method.
    pub fn distance(&self, case: Case) -> Result<Distance> {
        self.distance_within(case, u32::MAX)
    }

    /// The fewest moves, or `Impossible` if they are more than `most`, which ends a search early.
    pub(crate) fn distance_within(&self, case: Case, most: u32) -> Result<Distance> {
        let distance = self.bounded_distance(case, most)?;
        Ok(if distance > Distance::Moves(most) { Distance::Impossible } else { distance })
    }

    /// As [`distance_within`](Self::distance_within), for a board that moves have reached from a case with
    /// this `table`. That spares checking the board, and looking for its table.
    #[inline]
    pub(crate) fn distance_in(
        &self,
        table: Option<&Table>,
        case: Case,
        most: u32,
    ) -> Result<Distance> {
        match table.map(|table| table.nearest(&case, self.puzzle.goals())).transpose()?.flatten() {
            Some(&entry) if u32::from(entry) > most => Ok(Distance::Impossible),
            Some(&entry) => Ok(decode_entry(entry)),
            None => self.distance_within(case, most),
        }
    }

    /// The distance, for a caller that need not tell those above `most` from `Impossible`. A search
    /// ends there and gives `Impossible`, while a table or a formula still gives the exact
    /// distance.
    #[inline]
    pub(crate) fn bounded_distance(&self, case: Case, most: u32) -> Result<Distance> {
        self.puzzle.check(case)?;
        let space = Space::around(&self.puzzle, case.start);
        let look_up = |may_open: bool| -> Result<Option<Distance>> {
            let Some(table) = self.table_of(space, may_open)? else { return Ok(None) };
            Ok(table.nearest(&case, self.puzzle.goals())?.map(|&entry| decode_entry(entry)))
        };
        match look_up(!self.prefers_direct)? {
            Some(distance) => Ok(distance),
            None => self.compute(case, most).or_else(|error| {
                // If only a table could answer and the folder's is out of reach, that is the error.
                look_up(true)?.ok_or_else(|| {
                    match self.folder.as_ref().map(|folder| folder.find(&self.puzzle, space)) {
                        Some(Err(unreachable)) => unreachable,
                        _ => error,
                    }
                })
            }),
        }
    }

    /// Appends the distance of each case to `out`. With a large table this is several times as
    /// fast as asking one by one. After an error, `out` holds the answers before the failed case.
    ///
    /// # Errors
    ///
    /// It fails at the first case for which [`distance`](Self::distance) would.
    pub fn distances(&self, cases: &[Case], out: &mut Vec<Distance>) -> Result<()> {
        self.distances_within(cases, u32::MAX, out)
    }

    /// As [`distances`](Self::distances), but a distance above `most` may be given as `Impossible`.
    pub(crate) fn distances_within(
        &self,
        cases: &[Case],
        most: u32,
        out: &mut Vec<Distance>,
    ) -> Result<()> {
        let mut rest = cases;
        while let [case, ..] = rest {
            // A table stops before a case that it cannot answer. That case is then asked alone,
            // which finds its distance elsewhere or words its error.
            let table = self.table_for(case.start).ok().flatten();
            let mut answered =
                table.map_or(0, |table| table.distances(rest, self.puzzle.goals(), out));
            if answered == 0 {
                let searches = table.is_none() && Method::of(&self.puzzle).is_search();
                answered = if searches { SEARCHES_AT_ONCE.min(rest.len()) } else { 1 };
                let ask = |&case: &Case| self.distance_within(case, most);
                self.ask_each(&rest[..answered], ask, |_, distance| out.push(distance))?;
            }
            rest = &rest[answered..];
        }
        Ok(())
    }

    /// Calls [`Table::check_unchanged`] on every table that has been opened.
    ///
    /// # Errors
    ///
    /// It fails if the file of one of them has been written to.
    pub fn check_unchanged(&self) -> Result<()> {
        let stored = self.aids.get().into_iter().flat_map(|aids| aids.pattern_files());
        self.open_tables()
            .chain(self.named_patterns.as_deref())
            .chain(stored)
            .try_for_each(Table::check_unchanged)
    }

    fn open_tables(&self) -> impl Iterator<Item = &Table> {
        let earned = self
            .aids
            .get()
            .into_iter()
            .flat_map(|aids| &aids.distances)
            .filter_map(|earned| earned.get());
        self.tables.iter().filter_map(|place| place.get()?.as_deref()).chain(earned)
    }

    /// A guide for each table that has made its bulk index. No two of them cover the same case.
    fn guides(&self) -> impl Iterator<Item = Guide<'_>> {
        self.open_tables().filter_map(|table| Guide::new(table, self.puzzle.goals()))
    }

    /// Answers the case by the puzzle's direct method.
    fn compute(&self, case: Case, most: u32) -> Result<Distance> {
        self.direct()?
            .distance(case.start, self.puzzle.ends(&case), |search| self.search(search, case, most))
    }

    fn direct(&self) -> Result<&Direct> {
        let direct = self.direct.get_or_init(|| Direct::new(&self.puzzle, || self.search_memory()));
        direct.as_ref().map_err(NullSpace::error)
    }
}
