//! The one choice of which puzzle and which table a user's settings mean.

use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::oracle::Oracle;
use crate::puzzle::sliding::{MAX_CELLS, Sliding};
use crate::puzzle::{Board, Puzzle, Size, Space};
use crate::table::patterns::Patterns;
use crate::table::{Layout, Table, TableFolder, TableSpec};
use crate::text::{InputError, InputFault, read_board};

/// What a user has said about a puzzle and its table. Every part is optional.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TableChoice {
    /// The puzzle; by default that of `file`, or else [`Puzzle::default`].
    pub puzzle: Option<Puzzle>,
    /// A size to use in place of the puzzle's own.
    pub size: Option<Size>,
    /// Whether each case brings its target.
    pub pairs: bool,
    /// The text of each board that is to be a goal, in place of the puzzle's own goals.
    pub goals: Vec<String>,
    /// The piece count of a swap table.
    pub pieces: Option<u32>,
    /// The table; by default the one in [`TableFolder::from_environment`].
    pub file: Option<PathBuf>,
}

impl TableChoice {
    /// The puzzle that the settings describe, without a look at any table.
    ///
    /// # Errors
    ///
    /// It fails if the puzzle cannot have the size, or if the goals are too many or are no boards
    /// of it.
    pub fn described_puzzle(&self) -> Result<Puzzle> {
        self.adjust(self.puzzle.clone().unwrap_or_default())
    }

    /// The spec of the named file, or else that of the described puzzle in whichever layout is
    /// within the limit.
    ///
    /// # Errors
    ///
    /// It fails if the settings describe no table within the limit, or if the named file cannot be
    /// opened or contradicts them.
    pub fn spec(&self) -> Result<TableSpec> {
        let puzzle = match self.file.as_deref().map(|file| self.open_file(file)).transpose()? {
            Some((table, _)) if !table.spec().has_patterns() => {
                return Ok(table.spec().clone());
            }
            Some((_, puzzle)) => puzzle,
            None => self.described_puzzle()?,
        };
        let fitting = TableSpec::within_limit(&puzzle, self.pieces);
        fitting.map_or_else(|| TableSpec::new(puzzle, self.pieces, Layout::Full), Ok)
    }

    /// Opens the named file, or else the described table in the table folder.
    ///
    /// # Errors
    ///
    /// It fails as [`spec`](Self::spec) does, and if the table folder lacks the table or holds a
    /// damaged one.
    pub fn open(&self) -> Result<Table> {
        if let Some(file) = &self.file {
            // The caller wants the row of these goals. A table of pairs has no such row, although
            // it could answer their cases, so it is refused below.
            let (table, puzzle) = self.open_file(file)?;
            if table.spec().has_patterns() {
                let error =
                    Error::setting("pattern tables hold lower bounds, and no matrix of distances");
                return Err(error.in_file(file).with_remedy("name another table"));
            }
            let has_its_goals = table.spec().puzzle().goals() == puzzle.goals();
            return if has_its_goals {
                Ok(table)
            } else {
                Err(contradiction(file, &table, "goals"))
            };
        }
        let folder = Self::folder()?;
        let spec = self.spec()?;
        Ok(folder.open(&spec)?.presented_as(spec.puzzle().clone()))
    }

    /// Opens the pattern tables that the settings mean, if they mean any: the named file if it holds some,
    /// or the folder's if they are `wanted` or the puzzle has no other table there.
    pub(crate) fn open_patterns(&self, wanted: bool) -> Result<Option<Table>> {
        if let Some(file) = &self.file {
            return Ok(Some(self.open_file(file)?.0).filter(|table| table.spec().has_patterns()));
        }
        let (puzzle, folder) = (self.described_puzzle()?, Self::folder()?);
        let full = TableSpec::within_limit(&puzzle, self.pieces);
        if !wanted
            && (Sliding::of(&puzzle).is_none()
                || full.as_ref().is_some_and(|spec| folder.path_of(spec).exists()))
        {
            return Ok(None);
        }
        let spec = TableSpec::patterns(puzzle, None)?;
        // Without a goal, the tables of some goal are meant if there are none for every target.
        let classes = match spec.kind().patterns().and_then(Patterns::only_class) {
            Some(class) => vec![Some(class), None],
            None => Vec::from_iter([None].into_iter().chain((0..MAX_CELLS).map(Some))),
        };
        match classes
            .into_iter()
            .find_map(|class| folder.open_patterns(spec.puzzle(), class).transpose())
        {
            None if wanted || full.is_none() => folder.open(&spec).map(Some),
            found => found.transpose(),
        }
    }

    /// An oracle with the chosen table if a file is named, and otherwise with the table folder.
    ///
    /// # Errors
    ///
    /// It fails if the settings describe no puzzle, or if the named file cannot be opened or contradicts them.
    pub fn oracle(&self) -> Result<Oracle> {
        let Some(file) = &self.file else {
            let puzzle = self.described_puzzle()?;
            return Ok(match TableFolder::from_environment() {
                Some(folder) => Oracle::with_folder(puzzle, folder),
                None => Oracle::new(puzzle),
            });
        };
        let (table, puzzle) = self.open_file(file)?;
        let mut oracle = Oracle::new(puzzle);
        oracle.add_table(table);
        Ok(oracle)
    }

    /// The table folder, for a caller that cannot do without one.
    ///
    /// # Errors
    ///
    /// It fails if the user has none.
    pub fn folder() -> Result<TableFolder> {
        TableFolder::from_environment().ok_or_else(|| {
            let error = Error::new(ErrorKind::BadDestination, "this user has no cache folder");
            error.with_remedy("set FEWEST_DIR, or name the table's file")
        })
    }

    /// Opens the named table and holds it against the other settings. Returns it with the puzzle
    /// that it is to answer.
    fn open_file(&self, path: &Path) -> Result<(Table, Puzzle)> {
        let table = Table::open(path)?;
        let stored = table.spec().puzzle();
        let shown = if self.pairs { stored.clone().with_pairs() } else { stored.clone() };
        let named = self.puzzle.clone().unwrap_or_else(|| stored.clone());
        // A puzzle that cannot have the table's size keeps its own, and is refused for that below.
        let asked = self.adjust(named.resized(stored.size()).unwrap_or(named))?;
        let holds_every_pair = !table.spec().is_for_goals();
        let goals_fit = if let Some(patterns) = table.spec().kind().patterns() {
            let class = |goal| patterns.sliding.class_of(patterns.sliding.blank_cell(goal));
            let is_served =
                |&goal: &Board| table.spec().space().contains(goal) && patterns.serve(class(goal));
            asked.goals().iter().all(is_served)
        } else if holds_every_pair {
            asked.goals() == shown.goals() || !self.goals.is_empty()
        } else {
            asked.goals() == stored.goals()
        };
        let differences = [
            ("size", asked.size() != stored.size()),
            ("moves", asked.moves() != stored.moves()),
            ("goals", !goals_fit),
            (
                "contents",
                stored.has_many_kinds() && Space::standard(&asked) != table.spec().space(),
            ),
            ("piece count", self.pieces.is_some() && self.pieces != table.spec().pieces()),
        ];
        match differences.into_iter().find(|&(_, differs)| differs) {
            Some((aspect, _)) => Err(contradiction(path, &table, aspect)),
            // In these cases the order of the symbols changes answers, so input must be read in the
            // symbols of the puzzle that was asked for.
            None if asked.has_many_kinds()
                || asked.start().is_some()
                || !asked.definition().goals.boards.is_empty()
                || asked.goals() != shown.goals() =>
            {
                Ok((table.presented_as(asked.clone()), asked))
            }
            None => Ok((table.presented_as(shown.clone()), shown)),
        }
    }

    /// Applies the settings for size, goals and pairs to the puzzle.
    fn adjust(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if let Some(size) = self.size {
            puzzle = puzzle.resized(size)?;
        }
        if !self.goals.is_empty() {
            let goals = self.goals.iter().map(|text| read_goal(&puzzle, text));
            puzzle = puzzle.with_goals(&goals.collect::<Result<Vec<_>>>()?)?;
        }
        Ok(if self.pairs { puzzle.with_pairs() } else { puzzle })
    }
}

fn read_goal(puzzle: &Puzzle, text: &str) -> Result<Board> {
    read_board(puzzle, text).map_err(|error| {
        let goal = Error::setting(format!(
            "the goal {text:?} is no board of {puzzle}: {}",
            error.message()
        ));
        match (error.remedy(), error.detail::<InputError>()) {
            (Some(remedy), Some(InputError { fault: InputFault::Tiles, .. })) => {
                goal.with_remedy(remedy)
            }
            (Some(remedy), _) => {
                goal.with_remedy(remedy).with_command_remedy(format!("{remedy}, or check --size"))
            }
            (None, _) => goal.with_command_remedy("check --size"),
        }
    })
}

fn contradiction(path: &Path, table: &Table, aspect: &str) -> Error {
    let (path, found) = (path.display(), table.spec());
    Error::setting(format!(
        "{path} is a table of {found}, and differs in its {aspect} from what the options name"
    ))
    .with_command_remedy("leave them out, or name another table")
}
