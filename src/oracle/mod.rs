//! Distances from a table or computed directly.

mod choices;
mod descent;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::direct::{Direct, NullSpaceError, OutOfRoom};
use crate::puzzle::{Board, Case, CaseError, Distance, Puzzle, Space};
use crate::table::{
    ChoiceError, Damage, Table, TableChoice, TableError, TableFolder, TableSpec, decode_entry,
};
use crate::text::{AnswerForm, AnswerWriter};

/// The memory of a search. Where no table can exist, most cases are hopeless, and are refused sooner.
const SEARCH_BYTES: u64 = 512 << 20;
const SEARCH_BYTES_PAST_TABLES: u64 = 96 << 20;

/// Why a case got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The case does not belong to the puzzle.
    #[error(transparent)]
    Case(#[from] CaseError),
    /// The table that covers the case is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
    /// No table covers the case, and its flip rule cannot be solved directly.
    #[error(transparent)]
    NullSpace(#[from] NullSpaceError),
    /// The boards on the case's shortest paths are too many to visit.
    #[error("this case has too many boards on its shortest paths to count them")]
    TooManyPaths,
    /// No table covers the case, and it is too hard to search.
    #[error(
        "{}this case is too hard to search within {} MiB of memory",
        place(path.as_deref(), *line), bytes >> 20
    )]
    #[non_exhaustive]
    SearchLimit {
        /// The limit.
        bytes: u64,
        /// The table that would answer it, if one can be built.
        table: Option<Box<TableSpec>>,
        /// The case that was searched.
        case: Case,
        /// The file that holds the case, if that is known.
        path: Option<PathBuf>,
        /// The line on which the case begins, if that is known.
        line: Option<u64>,
    },
}

impl OracleError {
    /// Records the line of a case that is too hard to search. Any other error stays as it is.
    pub(crate) fn on_line(mut self, found: Option<u64>) -> Self {
        if let Self::SearchLimit { line, .. } = &mut self {
            *line = found;
        }
        self
    }
}

/// The start of a message that says where a case stands.
fn place(path: Option<&Path>, line: Option<u64>) -> String {
    match (path, line) {
        (Some(path), Some(line)) => format!("{}:{line}: ", path.display()),
        (Some(path), None) => format!("{}: ", path.display()),
        (None, Some(line)) => format!("line {line}: "),
        (None, None) => String::new(),
    }
}

/// Answers any case of one puzzle exactly: from a table where one covers it, otherwise directly.
/// Both give the same distances and the same paths. Threads may share one oracle.
#[derive(Debug)]
pub struct Oracle {
    puzzle: Puzzle,
    folder: Option<TableFolder>,
    /// Whether the folder is only for what cannot be computed directly.
    prefers_direct: bool,
    search_bytes: Option<u64>,
    /// By piece count, looked for when first needed. Any other has the first place.
    tables: Vec<OnceLock<Option<Box<Table>>>>,
    direct: OnceLock<Result<Direct, NullSpaceError>>,
}

impl Oracle {
    /// An oracle that computes every answer directly.
    pub fn new(puzzle: Puzzle) -> Self {
        let tables = (0..=puzzle.size().cells()).map(|_| OnceLock::new()).collect();
        Self {
            puzzle,
            folder: None,
            prefers_direct: false,
            search_bytes: None,
            tables,
            direct: OnceLock::new(),
        }
    }

    /// An oracle for the table's own puzzle.
    pub fn with_table(table: Table) -> Self {
        let mut oracle = Self::new(table.spec().puzzle().clone());
        oracle.add_table(table);
        oracle
    }

    /// The table must be one of this puzzle.
    pub(crate) fn add_table(&mut self, table: Table) {
        let place = table.spec().pieces().unwrap_or(0) as usize;
        self.tables[place] = Some(Box::new(table)).into();
    }

    /// An oracle that opens the folder's tables for this puzzle as cases need them. One that
    /// cannot be reached or mapped counts as absent; a damaged one is an error.
    pub fn with_folder(puzzle: Puzzle, folder: TableFolder) -> Self {
        Self { folder: Some(folder), ..Self::new(puzzle) }
    }

    /// An oracle that answers directly, and opens the folder's table only for a case that cannot be
    /// solved so. A judge then depends on no file that it does not need.
    pub fn with_folder_as_last_resort(puzzle: Puzzle, folder: TableFolder) -> Self {
        Self { prefers_direct: true, ..Self::with_folder(puzzle, folder) }
    }

    /// An oracle with the chosen table if a file is named, and otherwise with the table folder.
    pub fn with_choice(choice: &TableChoice) -> Result<Self, ChoiceError> {
        Ok(match &choice.file {
            Some(file) => {
                let (table, puzzle) = choice.open_file(file)?;
                let mut oracle = Self::new(puzzle);
                oracle.add_table(table);
                oracle
            }
            None => Self {
                folder: TableFolder::from_environment(),
                ..Self::new(choice.described_puzzle()?)
            },
        })
    }

    /// Sets the memory that a search for a case of more than two symbols may use. It is 512 MiB by
    /// default, or 96 MiB for a puzzle too large for any table.
    #[must_use]
    pub fn with_search_limit(self, bytes: u64) -> Self {
        Self { search_bytes: Some(bytes), direct: OnceLock::new(), ..self }
    }

    /// Another oracle that looks in the same folder.
    pub(crate) fn sibling(&self) -> Self {
        let (folder, prefers_direct) = (self.folder.clone(), self.prefers_direct);
        Self { folder, prefers_direct, ..Self::new(self.puzzle.clone()) }
    }

    /// The same oracle for [`Puzzle::with_pairs`].
    #[must_use]
    pub fn with_pairs(self) -> Self {
        Self { puzzle: self.puzzle.with_pairs(), ..self }
    }

    /// The puzzle that it answers.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The table that covers cases which start from this board, if there is one.
    pub fn table_for(&self, start: Board) -> Result<Option<&Table>, TableError> {
        self.table_of(Space::around(&self.puzzle, start), !self.prefers_direct)
    }

    #[inline]
    pub(crate) fn table_of(
        &self,
        space: Space,
        may_open: bool,
    ) -> Result<Option<&Table>, TableError> {
        let Some(place) = self.tables.get(space.pieces().unwrap_or(0) as usize) else {
            return Ok(None);
        };
        if let (None, Some(folder), true) = (place.get(), &self.folder, may_open)
            && self.puzzle.space(space.pieces()) == Ok(space)
        {
            let found = match folder.find(&self.puzzle, space) {
                Err(error) if matches!(error.damage(), Damage::Unreadable(_)) => None,
                found => found?,
            };
            // If another thread was quicker, its table serves as well.
            let _ = place.set(found.map(Box::new));
        }
        Ok(place.get().and_then(Option::as_deref).filter(|table| table.spec().space() == space))
    }

    /// The fewest moves that solve the case.
    pub fn distance(&self, case: Case) -> Result<Distance, OracleError> {
        self.distance_within(case, u32::MAX)
    }

    /// The fewest moves, or `Impossible` if they are more than `most`, which ends a search early.
    pub fn distance_within(&self, case: Case, most: u32) -> Result<Distance, OracleError> {
        let distance = self.bounded_distance(case, most)?;
        Ok(if distance > Distance::Moves(most) { Distance::Impossible } else { distance })
    }

    /// The truth for a caller that need not tell distances above `most` from `Impossible`. A search
    /// ends there and gives `Impossible`; a table or a formula still gives the exact distance.
    #[inline]
    pub(crate) fn bounded_distance(&self, case: Case, most: u32) -> Result<Distance, OracleError> {
        self.puzzle.check(case)?;
        let space = Space::around(&self.puzzle, case.start);
        let look_up = |may_open: bool| -> Result<Option<Distance>, TableError> {
            let Some(table) = self.table_of(space, may_open)? else { return Ok(None) };
            Ok(table.nearest(&case, self.puzzle.goals())?.map(|&entry| decode_entry(entry)))
        };
        match look_up(!self.prefers_direct)? {
            Some(distance) => Ok(distance),
            None => self.compute(case, most).or_else(|error| {
                // If only a table could answer and the folder's is out of reach, that is the error.
                look_up(true)?.ok_or_else(|| {
                    match self.folder.as_ref().map(|own| own.find(&self.puzzle, space)) {
                        Some(Err(unreachable)) => unreachable.into(),
                        _ => error,
                    }
                })
            }),
        }
    }

    /// Appends the distance of each case to `out`. With a large table this is several times as
    /// fast as asking one by one. After an error, `out` holds the answers before the failed case.
    pub fn distances(&self, cases: &[Case], out: &mut Vec<Distance>) -> Result<(), OracleError> {
        self.distances_within(cases, u32::MAX, out)
    }

    /// Above `most`, a distance may be given as `Impossible`.
    pub(crate) fn distances_within(
        &self,
        cases: &[Case],
        most: u32,
        out: &mut Vec<Distance>,
    ) -> Result<(), OracleError> {
        let mut rest = cases;
        while let [case, others @ ..] = rest {
            out.push(self.distance_within(*case, most)?);
            rest = others;
            if let Some(table) = self.table_for(case.start)? {
                rest = &rest[table.distances(rest, self.puzzle.goals(), out)..];
            }
        }
        Ok(())
    }

    /// Appends each case's answer to `text`, and its distance to `distances`. A path is found only
    /// if the form shows it. After an error, both hold the answers before the failed case.
    /// `index` is that of the first case in its input, from 0.
    pub fn write_answers(
        &self,
        mut index: u64,
        cases: &[Case],
        writer: &AnswerWriter<'_>,
        distances: &mut Vec<Distance>,
        text: &mut Vec<u8>,
    ) -> Result<(), OracleError> {
        if writer.form() == AnswerForm::Count {
            let first = distances.len();
            let outcome = self.distances_within(cases, writer.most_moves(), distances);
            writer.write_distances(index, &distances[first..], text);
            return outcome;
        }
        self.paths_within(cases, writer.most_moves(), |case, path| {
            writer.write_at(index, case, path, text);
            index += 1;
            distances
                .push(path.map_or(Distance::Impossible, |path| Distance::Moves(path.len() as u32)));
        })
    }

    /// [`Table::check_unchanged`] for every table that has been opened.
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        let mut tables = self.tables.iter().filter_map(|place| place.get()?.as_deref());
        tables.try_for_each(Table::check_unchanged)
    }

    fn compute(&self, case: Case, most: u32) -> Result<Distance, OracleError> {
        let table = |puzzle: &Puzzle| TableSpec::within_limit(puzzle, None);
        let bytes = || {
            self.search_bytes.unwrap_or(if table(&self.puzzle).is_some() {
                SEARCH_BYTES
            } else {
                SEARCH_BYTES_PAST_TABLES
            })
        };
        let direct = self.direct.get_or_init(|| Direct::new(&self.puzzle, bytes));
        let distance = direct.as_ref().map_err(Clone::clone)?.distance(
            case.start,
            self.puzzle.ends(&case),
            most,
        );
        distance.map_err(|OutOfRoom| {
            let covers = |spec: &TableSpec| {
                spec.space().rank(case.start).is_some()
                    && case.target.is_some() == self.puzzle.goals().is_empty()
            };
            OracleError::SearchLimit {
                bytes: bytes(),
                table: table(&self.puzzle).filter(covers).map(Box::new),
                case,
                path: None,
                line: None,
            }
        })
    }
}
