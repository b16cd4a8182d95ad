//! Solves a sliding puzzle by IDA*: which pattern tables serve a case, and the deepening over all its ends.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Oracle;
use super::direct::{AtLeast, Ida};
use super::earned::{Earned, Standing};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::sliding::{ByCell, Sliding};
use crate::puzzle::{Board, Case, Distance, Space};
use crate::table::patterns::Partition;
use crate::table::{Damage, Table, TableSpec, not_sliding};

/// The nodes that IDA* may generate for one case, at a budget of 1.
pub(super) const NODES: f64 = 1e9;

/// IDA* recurses once for each move, so it gives up on longer paths.
const MAX_MOVES: u32 = 1000;

/// A distance is remembered if it took this many nodes, until there are too many.
const NODES_WORTH_KEEPING: u64 = 1000;
const MAX_KEPT_DISTANCES: usize = 200_000;

#[derive(Debug)]
pub(super) struct Slides {
    sliding: Sliding,
    pub(super) is_decided_by_parity: bool,
    /// The step from one length that IDA* tries to the next. It is 2 where parity rules out the others.
    stride: u32,
    /// The pattern tables for each class of the target's blank: the folder's, and those in memory.
    stored: ByCell<OnceLock<Option<Box<Table>>>>,
    earned: ByCell<Earned>,
    /// The distances along the paths that were costly to find. The descent asks for them next.
    known: Mutex<HashMap<Case, u32>>,
    solved: AtomicU64,
}

impl Slides {
    pub(super) fn new(sliding: Sliding) -> Self {
        Self {
            is_decided_by_parity: sliding.is_decided_by_parity(),
            stride: if sliding.is_bipartite() { 2 } else { 1 },
            sliding,
            stored: ByCell::default(),
            earned: ByCell::default(),
            known: Mutex::default(),
            solved: 0.into(),
        }
    }

    /// The folder's pattern tables that have been opened.
    pub(super) fn files(&self) -> impl Iterator<Item = &Table> {
        self.stored.iter().filter_map(|slot| slot.get()?.as_deref())
    }
}

impl Oracle {
    /// Appends the lower bound that the pattern tables give for each case, or `Impossible` where parity
    /// or a group of tiles shows that. Without tables on disk, small ones are made in memory.
    ///
    /// # Errors
    ///
    /// It fails if the puzzle does not slide distinct tiles, or a case does not belong to it.
    #[doc(hidden)]
    pub fn pattern_estimates(&self, cases: &[Case], out: &mut Vec<Distance>) -> Result<()> {
        let slides = self.aids().slides.as_ref().ok_or_else(|| not_sliding(&self.puzzle))?;
        cases.iter().try_for_each(|&case| {
            self.puzzle.check(case)?;
            if Space::around(&self.puzzle, case.start) != Space::standard(&self.puzzle) {
                return Err(Error::input("a pattern estimate needs each tile once"));
            }
            out.push(self.direct()?.distance(case.start, &[], |search| {
                let ends = search.possible_ends(&case);
                let Standing::Ready(tables) = self.patterns(slides, &ends, usize::MAX, true)?
                else {
                    return Err(Error::new(
                        ErrorKind::OutOfMemory,
                        "the pattern tables do not fit in memory",
                    ));
                };
                let estimate = |(table, end)| Ok(Ida::new(table, case.start, end)?.estimate());
                let estimates =
                    tables.into_iter().zip(ends).map(estimate).collect::<Result<Vec<_>>>()?;
                Ok(estimates
                    .into_iter()
                    .flatten()
                    .min()
                    .map_or(Distance::Impossible, Distance::Moves))
            })?);
            Ok(())
        })
    }

    /// The pattern tables of each end: the named ones, or with `may_open` the folder's, or else those
    /// in memory.
    pub(super) fn patterns<'a>(
        &'a self,
        slides: &'a Slides,
        ends: &[Board],
        work: usize,
        may_open: bool,
    ) -> Result<Standing<Vec<&'a Table>>> {
        let (sliding, mut tables) = (&slides.sliding, Vec::new());
        for &end in ends {
            let class = sliding.class_of(sliding.blank_cell(end));
            if let (None, Some(folder), true) = (slides.stored[class].get(), &self.folder, may_open)
            {
                let found = match folder.find_patterns(&self.puzzle, class) {
                    Err(error) if Damage::is_unreadable(&error) => None,
                    found => found?,
                };
                // If another thread was quicker, its table serves as well.
                let _ = slides.stored[class].set(found.map(Box::new));
            }
            let serves =
                |table: &&Table| table.spec().kind().patterns().is_some_and(|all| all.serve(class));
            let stored = slides.stored[class].get().and_then(Option::as_deref).filter(|_| may_open);
            let spec = || {
                let partitions = vec![Partition::small(sliding, class)];
                TableSpec::of_partitions(
                    self.puzzle.clone().with_pairs(),
                    sliding.clone(),
                    partitions,
                )
                .ok()
            };
            let file = self.named_patterns.as_deref().filter(serves).or(stored);
            match file.map_or_else(
                || slides.earned[class].standing(work, &self.aids().room, spec),
                Standing::Ready,
            ) {
                Standing::Ready(table) => tables.push(table),
                Standing::Owed(owed) => return Ok(Standing::Owed(owed)),
                Standing::Never => return Ok(Standing::Never),
            }
        }
        Ok(Standing::Ready(tables))
    }

    /// Runs IDA* towards all the ends, one length after the other.
    pub(super) fn deepen(
        &self,
        slides: &Slides,
        tables: &[&Table],
        case: Case,
        ends: &[Board],
        most: u32,
    ) -> Result<Result<Distance, AtLeast>> {
        let known = || slides.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&moves) = known().get(&case) {
            return Ok(Ok(Distance::Moves(moves)));
        }
        let mut searches = Vec::new();
        for (table, &end) in tables.iter().zip(ends) {
            let ida = Ida::new(table, case.start, end)?;
            searches.extend(ida.estimate().map(|moves| (moves, ida)));
        }
        let (mut nodes, mut is_stopped) = (0u64, false);
        while let Some((moves, ida)) =
            searches.iter_mut().min_by_key(|(moves, _)| *moves).filter(|(moves, _)| *moves <= most)
        {
            let length = *moves;
            let mut go_on = |more: u64| {
                nodes += more;
                is_stopped = nodes > NODES_WORTH_KEEPING
                    && (self.watcher)(slides.solved.load(Relaxed), length).is_break();
                match is_stopped || nodes as f64 > NODES * self.budget || length > MAX_MOVES {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            match ida.try_length(length, &mut go_on) {
                ControlFlow::Break(()) if is_stopped => return Err(Error::stopped()),
                ControlFlow::Break(()) => return Ok(Err(AtLeast(length))),
                ControlFlow::Continue(false) => *moves += slides.stride,
                ControlFlow::Continue(true) => {
                    if nodes > NODES_WORTH_KEEPING {
                        slides.solved.fetch_add(1, Relaxed);
                        let mut known = known();
                        if known.len() > MAX_KEPT_DISTANCES {
                            known.clear();
                        }
                        known.extend(ida.path.iter().map(|&start| Case { start, ..case }).zip(0..));
                    }
                    return Ok(Ok(Distance::Moves(length)));
                }
            }
        }
        Ok(Ok(Distance::Impossible))
    }
}
