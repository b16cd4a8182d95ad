//! Every valid input of a problem, and test plans drawn from them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::slice;

use super::Pieces;
use super::census::{Census, draw};
use super::random::Random;
use super::walks::{Pool, Walker};
use crate::generate::{BuildError, Builder};
use crate::oracle::{Oracle, OracleError};
use crate::puzzle::{Case, Distance, PiecesError, Puzzle};
use crate::table::{Layout, TableError, TableSpec};

/// Tables up to this size in all are built in memory, which covers every 4×4 piece count at once.
const MAX_CENSUS_BYTES: u64 = 96 << 20;

/// Why a [`Domain`] could not be made or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DomainError {
    /// The piece count does not suit the puzzle.
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    /// A table could not be built in memory.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A case could not be labelled.
    #[error(transparent)]
    Oracle(#[from] OracleError),
}

impl From<TableError> for DomainError {
    fn from(error: TableError) -> Self {
        Self::Oracle(error.into())
    }
}

/// The valid inputs of a puzzle with given piece counts. No table on disk is read or needed.
///
/// A small domain is counted in full, from tables built in memory, and draws from it are uniform.
/// A large one is explored by seeded walks, which need not find its very hardest cases. Either
/// way, a seed gives the same cases on any platform.
#[derive(Debug)]
pub struct Domain {
    oracle: Oracle,
    counts: Vec<Option<u32>>,
    /// One for each piece count; none if the domain is large.
    parts: Vec<Census>,
}

impl Domain {
    /// Counts the domain if it is small.
    pub fn new(puzzle: Puzzle, pieces: Pieces) -> Result<Self, DomainError> {
        let counts = pieces.counts(&puzzle)?;
        let specs =
            counts.iter().map(|&count| TableSpec::new(puzzle.clone(), count, Layout::Compact));
        let specs = specs.collect::<Result<Vec<_>, _>>().ok();
        let specs = specs.filter(|specs| {
            specs.iter().map(TableSpec::file_bytes).sum::<u64>() <= MAX_CENSUS_BYTES
        });
        let mut domain = Self { oracle: Oracle::new(puzzle), counts, parts: Vec::new() };
        for spec in specs.unwrap_or_default() {
            let table = Builder::new(spec).in_memory()?;
            domain.parts.push(Census::new(&table)?);
            domain.oracle.add_table(table);
        }
        Ok(domain)
    }

    /// The oracle that labels the cases.
    pub fn oracle(&self) -> &Oracle {
        &self.oracle
    }

    /// The number of inputs, if the domain is small enough to be counted.
    pub fn size(&self) -> Option<u64> {
        self.parts.iter().map(Census::len).reduce(|a, b| a + b)
    }

    /// Appends the inputs with these indices below [`size`](Self::size), in a fixed order.
    pub fn list(&self, indices: Range<u64>, out: &mut Vec<Case>) {
        let mut first = 0;
        for part in &self.parts {
            let local = |index: u64| index.saturating_sub(first).min(part.len());
            let indices = local(indices.start)..local(indices.end);
            if !indices.is_empty() {
                part.list(indices, out);
            }
            first += part.len();
        }
    }

    /// The distances that occur, in order: all of them, or in a large domain those that walks find.
    pub fn distances(&self) -> Result<Vec<Distance>, DomainError> {
        if self.parts.is_empty() {
            return Ok(self.walk(None, 0, &mut Random::new(0))?.into_keys().collect());
        }
        let distances: BTreeSet<Distance> = self.parts.iter().flat_map(Census::distances).collect();
        Ok(distances.into_iter().collect())
    }

    /// `count` distinct cases, or all there are, spread evenly over the distances and piece
    /// counts, easiest first. Fewer cases than distances still include the extremes.
    pub fn spread(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        self.draw_spread(count, false, seed)
    }

    /// As [`spread`](Self::spread), with more than `count` cases if that gives each distance one.
    pub fn covering(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        self.draw_spread(count, true, seed)
    }

    /// `count` distinct cases at one distance, or as many as there are or walks find.
    pub fn at_distance(
        &self,
        distance: Distance,
        count: u64,
        seed: u64,
    ) -> Result<Vec<Case>, DomainError> {
        let random = &mut Random::new(seed);
        if self.parts.is_empty() {
            let found = self.walk(Some(distance), count, random)?.remove(&distance);
            return Ok(some_of(found.unwrap_or_default(), count, random));
        }
        Ok(draw(&self.oracle, &self.parts, distance, count, random)?)
    }

    fn draw_spread(&self, count: u64, cover: bool, seed: u64) -> Result<Vec<Case>, DomainError> {
        let random = &mut Random::new(seed);
        let mut cases = Vec::new();
        let total =
            |levels: &[(Distance, u64)]| if cover { count.max(levels.len() as u64) } else { count };
        if self.parts.is_empty() {
            let pool = self.walk(None, count, random)?;
            let levels: Vec<_> =
                pool.iter().map(|(&distance, found)| (distance, found.len() as u64)).collect();
            for (found, quota) in
                pool.into_values().zip(quotas_by_distance(total(&levels), &levels))
            {
                cases.extend(some_of(found, quota, random));
            }
            return Ok(cases);
        }
        let sizes = |distance: Distance| self.parts.iter().map(move |part| part.count(distance));
        let levels: Vec<_> = self.distances()?.into_iter().map(|d| (d, sizes(d).sum())).collect();
        for (&(distance, _), quota) in
            levels.iter().zip(quotas_by_distance(total(&levels), &levels))
        {
            let mut parts: Vec<(&Census, u64)> = self.parts.iter().zip(sizes(distance)).collect();
            random.shuffle(&mut parts);
            let quotas = share(quota, &parts.iter().map(|&(_, size)| size).collect::<Vec<_>>());
            for ((part, _), quota) in parts.into_iter().zip(quotas) {
                cases.extend(draw(&self.oracle, slice::from_ref(part), distance, quota, random)?);
            }
        }
        Ok(cases)
    }

    fn walk(
        &self,
        only: Option<Distance>,
        wanted: u64,
        random: &mut Random,
    ) -> Result<Pool, OracleError> {
        Walker::new(&self.oracle, &self.counts, only, random).gather(wanted)
    }
}

fn some_of(cases: BTreeSet<Case>, count: u64, random: &mut Random) -> Vec<Case> {
    let mut cases: Vec<Case> = cases.into_iter().collect();
    random.shuffle(&mut cases);
    cases.truncate(count.try_into().unwrap_or(usize::MAX));
    cases
}

/// How many cases each distance gets, given how many it has. If some must go without, the order of
/// preference is the diameter, 0, impossible, and then whichever is farthest from those taken.
fn quotas_by_distance(total: u64, levels: &[(Distance, u64)]) -> Vec<u64> {
    let solvable = levels.iter().filter(|(distance, _)| *distance != Distance::Impossible).count();
    let mut order = Vec::new();
    for extreme in [solvable.saturating_sub(1), 0, solvable] {
        if extreme < levels.len() && !order.contains(&extreme) {
            order.push(extreme);
        }
    }
    let mut gaps: Vec<usize> = (0..solvable).map(|level| level.min(solvable - 1 - level)).collect();
    while let Some((next, 1..)) = gaps.iter().copied().enumerate().max_by_key(|&(_, gap)| gap) {
        order.push(next);
        gaps.iter_mut().enumerate().for_each(|(level, gap)| *gap = level.abs_diff(next).min(*gap));
    }
    let capacities: Vec<u64> = order.iter().map(|&level| levels[level].1).collect();
    let mut quotas = vec![0; levels.len()];
    order
        .into_iter()
        .zip(share(total, &capacities))
        .for_each(|(level, quota)| quotas[level] = quota);
    quotas
}

/// Splits `total` as evenly as the capacities allow. The earlier places get what does not divide.
fn share(mut total: u64, capacities: &[u64]) -> Vec<u64> {
    let mut shares = vec![0; capacities.len()];
    loop {
        let open =
            shares.iter().zip(capacities).filter(|(share, capacity)| share < capacity).count();
        if open == 0 || total == 0 {
            return shares;
        }
        let portion = (total / open as u64).max(1);
        for (share, capacity) in shares.iter_mut().zip(capacities) {
            let given = portion.min(capacity - *share).min(total);
            *share += given;
            total -= given;
        }
    }
}
