//! Answers a case that takes a search, by the cheapest means at hand.
//!
//! The search from both ends needs no set-up, so it comes first. Once its work has paid for a table,
//! it is broken off and the table takes over: one of distances if that is small, and otherwise, for
//! a sliding puzzle, pattern tables for IDA*.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::direct::{AtLeast, Search};
use super::earned::{Earned, MAX_BYTES_IN_MEMORY, Standing};
use super::slides::{NODES, Slides};
use super::{HardCase, Oracle};
use crate::error::wording::plural;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::sliding::Sliding;
use crate::puzzle::{Case, Distance, Space};
use crate::table::{Table, TableSpec, Targets, decode_entry};

/// The memory that a search from both ends may use, at a budget of 1. In a puzzle too large for any
/// table most cases are hopeless, so there it is less, and they are refused sooner.
const SEARCH_BYTES: u64 = 512 << 20;
const SEARCH_BYTES_PAST_TABLES: u64 = 96 << 20;

/// Until the searches have generated this many boards, the oracle neither opens nor plans a table. They
/// take about a millisecond, so easy cases stay quick.
const FREE_BOARDS: usize = 1 << 15;

/// A callback that is told, from any thread, how many cases IDA* has solved and the length that it is
/// trying. If it breaks, the search stops.
pub(super) type Watcher = fn(u64, u32) -> ControlFlow<()>;

/// What the searches of one oracle have gathered.
#[derive(Debug)]
pub(super) struct Aids {
    /// The bytes that tables in memory may still take.
    pub(super) room: AtomicU64,
    /// A table of distances for each piece count.
    pub(super) distances: Vec<Earned>,
    pub(super) slides: Option<Slides>,
}

impl Aids {
    pub(super) fn pattern_files(&self) -> impl Iterator<Item = &Table> {
        self.slides.iter().flat_map(Slides::files)
    }
}

impl Oracle {
    pub(super) fn search(&self, search: &Search, case: Case, most: u32) -> Result<Distance> {
        let ends = search.possible_ends(&case);
        if ends.is_empty() {
            return Ok(Distance::Impossible);
        }
        let from_both_ends = |boards| search.distance(case.start, &ends, most, boards);
        let space = Space::around(&self.puzzle, case.start);
        let slides =
            || self.aids().slides.as_ref().filter(|_| space == Space::standard(&self.puzzle));
        let patterns = loop {
            let work = search.work.load(Relaxed);
            let standing = match self.named_patterns {
                None if work < FREE_BOARDS => Standing::Owed(FREE_BOARDS - work),
                None => self.distance_table(case, space, work),
                Some(_) => Standing::Never,
            };
            let slides = matches!(standing, Standing::Never).then(slides).flatten();
            let owed = match (standing, slides) {
                (Standing::Ready(table), _) => match table.nearest(&case, self.puzzle.goals())? {
                    Some(&entry) => return Ok(decode_entry(entry)),
                    None => break None,
                },
                (Standing::Owed(owed), _) => owed,
                (Standing::Never, None) => break None,
                (Standing::Never, Some(slides)) => {
                    match self.patterns(slides, &ends, work, !self.prefers_direct)? {
                        Standing::Ready(tables) => break Some((slides, tables)),
                        Standing::Owed(owed) => owed,
                        Standing::Never => break None,
                    }
                }
            };
            match from_both_ends(owed) {
                Ok(distance) => return Ok(distance),
                Err(_) => search.work.fetch_max(work + owed, Relaxed),
            };
        };

        // IDA* never ends on an impossible case, so it goes first only where parity has ruled those out.
        let mut least = 0u32;
        let mut answer = |outcome: Result<Distance, AtLeast>| {
            outcome.inspect_err(|proved| least = proved.0.max(least)).ok()
        };
        let goes_first = patterns.as_ref().is_some_and(|(slides, _)| slides.is_decided_by_parity);
        if !goes_first && let Some(distance) = answer(from_both_ends(usize::MAX)) {
            return Ok(distance);
        }
        if let Some((slides, tables)) = &patterns {
            if let Some(distance) = answer(self.deepen(slides, tables, case, &ends, most)?) {
                return Ok(distance);
            }
            // Of the tables in the folder and those in memory, the ones that were passed over may be larger.
            let row_bytes =
                |tables: &[&Table]| tables.iter().map(|table| table.spec().section(0).len()).max();
            if let Standing::Ready(others) =
                self.patterns(slides, &ends, usize::MAX, self.prefers_direct)?
                && row_bytes(&others) > row_bytes(tables)
                && let Some(distance) = answer(self.deepen(slides, &others, case, &ends, most)?)
            {
                return Ok(distance);
            }
        }
        if goes_first && let Some(distance) = answer(from_both_ends(usize::MAX)) {
            return Ok(distance);
        }
        Err(self.too_hard(case, least, patterns.is_some()))
    }

    pub(super) fn aids(&self) -> &Aids {
        self.aids.get_or_init(|| {
            Box::new(Aids {
                room: self.search_bytes.unwrap_or(u64::MAX).min(MAX_BYTES_IN_MEMORY).into(),
                distances: self.tables.iter().map(|_| Earned::default()).collect(),
                slides: Sliding::of(&self.puzzle).map(Slides::new),
            })
        })
    }

    /// The table of a few rows that would answer the case.
    fn distance_table(&self, case: Case, space: Space, work: usize) -> Standing<&Table> {
        let is_own_space = self.puzzle.space(space.pieces()).ok() == Some(space);
        if !self.makes_tables
            || !is_own_space
            || case.target.is_some() != self.puzzle.goals().is_empty()
        {
            return Standing::Never;
        }
        let has_few_rows = |spec: &TableSpec| matches!(spec.kind().targets(), Targets::Listed(_));
        let spec = || TableSpec::within_limit(&self.puzzle, space.pieces()).filter(has_few_rows);
        let aids = self.aids();
        aids.distances[space.pieces().unwrap_or(0) as usize].standing(work, &aids.room, spec)
    }

    /// The memory of a search from both ends.
    pub(super) fn search_memory(&self) -> u64 {
        // A fixed start gets the memory of a goal, since plans draw its cases as that goal's.
        let backwards = self.puzzle.start().map(|start| self.puzzle.backwards_to(start));
        let has_table =
            TableSpec::within_limit(backwards.as_ref().unwrap_or(&self.puzzle), None).is_some();
        let usual = if has_table { SEARCH_BYTES } else { SEARCH_BYTES_PAST_TABLES };
        self.search_bytes.unwrap_or((usual as f64 * self.budget) as u64)
    }

    fn too_hard(&self, case: Case, least: u32, had_patterns: bool) -> Error {
        let covers = |spec: &TableSpec| {
            spec.space().rank(case.start).is_some()
                && case.target.is_some() == self.puzzle.goals().is_empty()
        };
        let table = TableSpec::within_limit(&self.puzzle, None).filter(covers);
        let limit = match had_patterns {
            true => plural((NODES * self.budget) as u64, "node"),
            false => format!("{} MiB of memory", self.search_memory().div_ceil(1 << 20)),
        };
        let message = format!(
            "this case takes at least {}, and is too hard to search within {limit}",
            plural(least, "move")
        );
        let more = (self.budget * 10.0) as f32;
        let error = match table {
            Some(_) => Error::new(ErrorKind::TooHard, message),
            None if had_patterns => Error::new(ErrorKind::TooHard, message)
                .with_remedy("raise the budget, or build pattern tables of larger groups")
                .with_command_remedy(format!(
                    "pass --budget {more}, or run `fewest build` for this puzzle with --patterns and larger groups"
                )),
            None => Error::new(ErrorKind::TooHard, message + ", and no table can hold it")
                .with_remedy("raise the budget, or use a smaller board, or a case with fewer moves")
                .with_command_remedy(format!(
                    "pass --budget {more}, or use a smaller board, or a case with fewer moves"
                )),
        };
        error.with_detail(HardCase { case, table })
    }
}
