//! A problem: a puzzle, and how a judge words it. No I/O.
//!
//! One description drives what is written for a solver, what a validator demands, what a checker
//! accepts and what a query prints. [`Problem::new`] is the wording that a bare puzzle has, and a
//! setting is overridden by assigning to its field.

mod columns;
mod file;
mod format;
mod pieces;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::time::Duration;

pub(crate) use columns::Column;
pub use columns::{Columns, ColumnsError};
pub use format::{AnswerForm, InputFormat, OutputFormat};
pub use pieces::Pieces;

use crate::puzzle::document::{Document, Entry, Value};
use crate::puzzle::{Distance, Puzzle, PuzzleFileError};

static BUILT_IN: &[(&str, Document)] = include!(concat!(env!("OUT_DIR"), "/problems.rs"));

/// A puzzle with the layout of its inputs and answers, the cases that it allows, and its limits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// `None` for a bare puzzle.
    pub name: Option<String>,
    /// Other names of a built-in problem.
    pub aliases: Vec<String>,
    /// What its judge calls it.
    pub title: Option<String>,
    /// The rules.
    pub puzzle: Puzzle,
    /// The piece counts of its inputs. With `None`, plans use [`Pieces::Usual`] and any is read.
    pub pieces: Option<Pieces>,
    /// The distances of its cases.
    pub allowed: Allowed,
    /// How cases are written.
    pub input: InputFormat,
    /// How answers are written.
    pub output: OutputFormat,
    /// The processor time for one input.
    pub time_limit: Option<Duration>,
    /// The memory for one input, in MiB.
    pub memory_limit: Option<u64>,
}

/// A set of distances. It parses from `7`, `5-12`, `5-` or `impossible`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowed {
    /// The counts among them.
    pub moves: RangeInclusive<u32>,
    /// Whether [`Distance::Impossible`] is one.
    pub impossible: bool,
}

/// Text that is no [`Allowed`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("give a number of moves, a range such as 5-12 or 5-, or `impossible`")]
#[non_exhaustive]
pub struct AllowedError;

impl Problem {
    /// One case of any distance as rows, with a blank line between two boards; the answer a count.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            name: None,
            aliases: Vec::new(),
            title: None,
            puzzle,
            pieces: None,
            allowed: Allowed::ALL,
            input: InputFormat::default(),
            output: OutputFormat::default(),
            time_limit: None,
            memory_limit: None,
        }
    }

    /// The same wording for other rules.
    #[must_use]
    pub fn with_puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle, ..self }
    }

    /// The built-in problem of this name or alias.
    pub fn built_in(name: &str) -> Option<Self> {
        let is_called = |(own, file): &&(&str, Document)| {
            *own == name || file::aliases(file).is_ok_and(|all| all.contains(&name))
        };
        BUILT_IN.iter().find(is_called).map(|(_, file)| read_built_in(file))
    }

    /// Every built-in problem, by name.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(|(_, file)| read_built_in(file))
    }

    /// Reads the text of a problem file. `other_puzzle` is asked for a `puzzle` that is not built
    /// in, and gives it or the cause.
    pub fn from_toml(
        text: &str,
        other_puzzle: impl FnOnce(&str) -> Result<Puzzle, String>,
    ) -> Result<Self, PuzzleFileError> {
        file::read(&Document::parse(text)?, other_puzzle)
    }
}

fn read_built_in(file: &Document) -> Problem {
    file::read(file, |name| Err(name.into())).expect("the tests read every built-in problem")
}

impl Allowed {
    /// Every distance.
    pub const ALL: Self = Self { moves: 0..=u32::MAX, impossible: true };

    pub(crate) fn exactly(distance: Distance) -> Self {
        let moves = distance.moves().map_or(RangeInclusive::new(1, 0), |moves| moves..=moves);
        Self { moves, impossible: distance == Distance::Impossible }
    }

    /// Whether the distance is one of them.
    pub fn contains(&self, distance: Distance) -> bool {
        distance.moves().map_or(self.impossible, |moves| self.moves.contains(&moves))
    }

    /// The distances that are in both sets.
    #[must_use]
    pub fn within(&self, other: &Self) -> Self {
        let least = *self.moves.start().max(other.moves.start());
        let most = *self.moves.end().min(other.moves.end());
        Self { moves: least..=most, impossible: self.impossible && other.impossible }
    }

    /// The one distance, if there is exactly one.
    pub fn only(&self) -> Option<Distance> {
        let (&least, &most) = (self.moves.start(), self.moves.end());
        match self.impossible {
            true => (least > most).then_some(Distance::Impossible),
            false => (least == most).then_some(Distance::Moves(least)),
        }
    }
}

impl std::fmt::Display for Allowed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = match (*self.moves.start(), *self.moves.end()) {
            (least, most) if least > most => None,
            (least, most) if least == most => Some(least.to_string()),
            (least, u32::MAX) => Some(format!("{least} or more")),
            (least, most) => Some(format!("{least}-{most}")),
        };
        let impossible = self.impossible.then(|| Distance::Impossible.to_string());
        let parts = Vec::from_iter(moves.into_iter().chain(impossible));
        if parts.is_empty() { f.write_str("none") } else { f.write_str(&parts.join(", or ")) }
    }
}

impl std::str::FromStr for Allowed {
    type Err = AllowedError;

    fn from_str(text: &str) -> Result<Self, AllowedError> {
        if text.eq_ignore_ascii_case("impossible") {
            return Ok(Self::exactly(Distance::Impossible));
        }
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        let most = if most.is_empty() { Ok(u32::MAX) } else { most.parse() };
        match (least.parse(), most) {
            (Ok(least), Ok(most)) if least <= most => {
                Ok(Self { moves: least..=most, impossible: false })
            }
            _ => Err(AllowedError),
        }
    }
}
