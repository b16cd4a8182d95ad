//! Every valid input of a problem, and test plans drawn from them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::slice;

use super::census::{Census, draw};
use super::quotas::{self, BySpace};
use super::random::Random;
use super::walks::{Pool, Walker};
use super::{Pieces, uniform};
use crate::generate::{BuildError, Builder};
use crate::oracle::{Oracle, OracleError};
use crate::problem::{Allowed, Problem};
use crate::puzzle::{Case, Distance, PiecesError, Puzzle, Space};
use crate::table::{Layout, TableError, TableSpec};

/// Tables up to this size in all are built in memory, which covers every 4×4 piece count at once.
const MAX_CENSUS_BYTES: u64 = 96 << 20;

/// A walk searches at every step, so each search must be short.
const WALK_SEARCH_BYTES: u64 = 512 << 10;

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
    /// No case is at a distance that the problem allows.
    #[error("{} no case at distance {allowed}", if *is_certain { "this problem has" } else { "the search found" })]
    #[non_exhaustive]
    Empty {
        /// The distances that were asked for.
        allowed: Allowed,
        /// Whether the domain was counted, and not only explored.
        is_certain: bool,
    },
    /// The domain is too large to count, and random boards are too seldom allowed or too hard.
    #[error("this puzzle is too large to draw such cases uniformly")]
    NotUniform,
}

impl From<TableError> for DomainError {
    fn from(error: TableError) -> Self {
        Self::Oracle(error.into())
    }
}

/// The valid inputs of a problem: its piece counts, at its distances. No table on disk is needed.
///
/// A small domain is counted in full, from tables built in memory, and draws from it are uniform.
/// A large one is explored by seeded walks, which need not find its very hardest cases. Either
/// way, a seed gives the same cases on any platform.
#[derive(Debug)]
pub struct Domain {
    oracle: Oracle,
    spaces: Vec<Space>,
    allowed: Allowed,
    /// The distance above which the problem's answer is that of an impossible case.
    limit: Option<u32>,
    /// One for each space; none if the domain is large.
    parts: Vec<Census>,
}

impl Domain {
    /// Counts the domain if it is small.
    pub fn new(puzzle: Puzzle, pieces: Pieces) -> Result<Self, DomainError> {
        let problem = Problem { pieces: Some(pieces), ..Problem::new(puzzle.clone()) };
        Self::for_problem(Oracle::new(puzzle), &problem)
    }

    /// The cases that the problem allows. The oracle must be one of its puzzle; its tables label
    /// the cases of a large domain.
    pub fn for_problem(oracle: Oracle, problem: &Problem) -> Result<Self, DomainError> {
        let puzzle = oracle.puzzle();
        let spaces = problem.pieces.unwrap_or_default().spaces(puzzle)?;
        let specs = spaces
            .iter()
            .map(|space| TableSpec::new(puzzle.clone(), space.pieces(), Layout::Compact));
        let specs = specs.collect::<Result<Vec<_>, _>>().ok();
        let specs = specs.filter(|specs| {
            specs.iter().map(TableSpec::file_bytes).sum::<u64>() <= MAX_CENSUS_BYTES
        });
        let (allowed, limit) = (problem.allowed.clone(), problem.output.impossible_above);
        let mut domain = Self { oracle, spaces, allowed, limit, parts: Vec::new() };
        let tables =
            specs.unwrap_or_default().into_iter().map(|spec| Builder::new(spec).in_memory());
        let tables = match tables.collect() {
            Err(BuildError::TooDeep) => Vec::new(),
            built => built?,
        };
        for table in tables {
            domain.parts.push(Census::new(&table, &problem.allowed)?);
            domain.oracle.add_table(table);
        }
        if domain.size() == Some(0) { Err(domain.empty()) } else { Ok(domain) }
    }

    /// A domain that is only walked, which is quicker where a few cases are wanted.
    pub(crate) fn uncounted(puzzle: Puzzle, pieces: Pieces) -> Result<Self, DomainError> {
        let (spaces, oracle) = (pieces.spaces(&puzzle)?, Oracle::new(puzzle));
        Ok(Self { oracle, spaces, allowed: Allowed::ALL, limit: None, parts: Vec::new() })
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
                part.list(&self.oracle, indices, out);
            }
            first += part.len();
        }
    }

    /// The distances that occur, in order: all of them, or in a large domain those that walks find.
    pub fn distances(&self) -> Result<Vec<Distance>, DomainError> {
        let mut distances: BTreeSet<Distance> =
            self.parts.iter().flat_map(Census::distances).collect();
        if self.parts.is_empty() {
            let pool = self.walk(None, 0, &mut Random::new(0))?;
            distances.extend(pool.into_keys().map(|(distance, _)| distance));
        }
        Ok(distances.into_iter().collect())
    }

    /// `count` distinct cases, or all there are, spread evenly over the distances and piece
    /// counts, easiest first. Fewer cases than distances still include the extremes. Where answers
    /// above a limit count as impossible, the limit and the distance after it get a larger share.
    pub fn spread(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        self.draw_spread(count, false, seed)
    }

    /// As [`spread`](Self::spread), with more than `count` cases if it takes more to give each
    /// distance and each piece count one.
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
        if !self.allowed.contains(distance) {
            return Ok(Vec::new());
        }
        if self.parts.is_empty() {
            let found = self.walk(Some(distance), count, random)?;
            return Ok(some_of(found.into_values().flatten().collect(), count, random));
        }
        Ok(draw(&self.oracle, &self.parts, distance, count, random)?)
    }

    /// Exactly `count` cases with their distances, in a mixed order: all at `distance`, or spread as
    /// [`spread`](Self::spread) does. They are distinct as far as there are enough, and then repeat.
    pub fn sample(
        &self,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        let cases = match distance {
            Some(distance) => self.at_distance(distance, count, seed)?,
            None => self.spread(count, seed)?,
        };
        self.labelled(cases, count, distance, seed)
    }

    /// As [`sample`](Self::sample), but every case is as likely as any other, so most are at the
    /// common distances. It fails with [`DomainError::NotUniform`] where that cannot be had.
    pub fn uniform_sample(
        &self,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        let random = &mut Random::new(!seed);
        let allowed = self.allowed.within(&distance.map_or(Allowed::ALL, Allowed::exactly));
        if !self.parts.is_empty() {
            let cases = self.counted_uniform(&allowed, count, random)?;
            return self.labelled(cases, count, distance, seed);
        }
        let mut cases = BTreeSet::new();
        while (cases.len() as u64) < count {
            let (before, missing) = (cases.len(), count - cases.len() as u64);
            let drawn = uniform::draw(&self.oracle, &self.spaces, &allowed, missing, random)?;
            cases.extend(drawn.ok_or(DomainError::NotUniform)?);
            if cases.len() == before {
                break;
            }
        }
        self.labelled(Vec::from_iter(cases), count, distance, seed)
    }

    /// Gives the cases of a sample their distances, repeats them up to `count`, and mixes them.
    fn labelled(
        &self,
        cases: Vec<Case>,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        if let Some(distance) = distance.filter(|_| cases.is_empty() && count > 0) {
            return Err(DomainError::Empty {
                allowed: Allowed::exactly(distance),
                is_certain: !self.parts.is_empty(),
            });
        }
        let mut distances = Vec::new();
        self.oracle.distances(&cases, &mut distances)?;
        self.oracle.check_unchanged()?;
        let mut sample =
            Vec::from_iter(cases.into_iter().zip(distances).cycle().take(count as usize));
        Random::new(seed).shuffle(&mut sample);
        Ok(sample)
    }

    /// Whether its cases are labelled by a search, which a bound on the distance ends early.
    pub(crate) fn is_searched(&self) -> bool {
        self.parts.is_empty() && self.spaces[0].is_labelled()
    }

    pub(super) fn spaces(&self) -> &[Space] {
        &self.spaces
    }

    /// `count` distinct cases in no order, drawn as random inputs are, so most are at the common
    /// distances. A large domain may give fewer: random boards can be ruled out, or too hard.
    pub(crate) fn typical(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        // Another stream than that of a spread with the same seed.
        let random = &mut Random::new(!seed);
        if !self.parts.is_empty() {
            return self.counted_uniform(&self.allowed, count, random);
        }
        let mut cases = self.with_walker(None, random, |walker| walker.scatter(count))?;
        random.shuffle(&mut cases);
        Ok(cases)
    }

    /// Up to `count` cases in no order whose answer is a number of moves, and whether they are uniform
    /// among all such cases. If a large domain allows no uniform draw, they come from walks.
    pub(super) fn solvable(&self, count: u64, seed: u64) -> Result<(Vec<Case>, bool), DomainError> {
        let random = &mut Random::new(!seed);
        let most = self.limit.unwrap_or(u32::MAX);
        let allowed = self.allowed.within(&Allowed { moves: 0..=most, impossible: false });
        // Where no solvable case is allowed, this gives none for a large domain too.
        if !self.parts.is_empty() || allowed.moves.is_empty() {
            return Ok((self.counted_uniform(&allowed, count, random)?, true));
        }
        let quick = self.quick_oracle()?;
        let oracle = quick.as_ref().unwrap_or(&self.oracle);
        if let Some(cases) = uniform::draw(oracle, &self.spaces, &allowed, count, random)? {
            return Ok((cases, true));
        }
        let pool = Walker::new(oracle, &self.spaces, &allowed, None, random).gather(count)?;
        Ok((some_of(pool.into_values().flatten().collect(), count, random), false))
    }

    /// Up to `count` distinct cases in no order, uniform among those of a counted domain that are at
    /// the `wanted` distances.
    fn counted_uniform(
        &self,
        wanted: &Allowed,
        count: u64,
        random: &mut Random,
    ) -> Result<Vec<Case>, DomainError> {
        let distances = BTreeSet::from_iter(self.parts.iter().flat_map(Census::distances));
        let size_of = |distance| self.parts.iter().map(|part| part.count(distance)).sum::<u64>();
        let distances = distances.into_iter().filter(|&distance| wanted.contains(distance));
        let levels = Vec::from_iter(distances.map(|distance| (distance, size_of(distance))));
        let chosen = random.subset(count, levels.iter().map(|&(_, size)| size).sum());
        let (mut first, mut cases) = (0, Vec::new());
        for (distance, size) in levels {
            let quota = chosen.range(first..first + size).count() as u64;
            cases.extend(draw(&self.oracle, &self.parts, distance, quota, random)?);
            first += size;
        }
        random.shuffle(&mut cases);
        Ok(cases)
    }

    fn draw_spread(&self, count: u64, cover: bool, seed: u64) -> Result<Vec<Case>, DomainError> {
        let random = &mut Random::new(seed);
        let mut pool =
            if self.parts.is_empty() { self.walk(None, count, random)? } else { Pool::new() };
        // How many cases there are, by distance and piece count.
        let mut sizes: BTreeMap<Distance, Vec<(Space, u64)>> = BTreeMap::new();
        for (&(distance, space), found) in &pool {
            sizes.entry(distance).or_default().push((space, found.len() as u64));
        }
        for (part, &space) in self.parts.iter().zip(&self.spaces) {
            for distance in part.distances() {
                sizes.entry(distance).or_default().push((space, part.count(distance)));
            }
        }
        if sizes.is_empty() {
            return Err(self.empty());
        }
        let total = |groups: &[(Space, u64)]| groups.iter().map(|&(_, size)| size).sum();
        let levels: Vec<_> =
            sizes.iter().map(|(&distance, groups)| (distance, total(groups))).collect();
        let least = if cover { levels.len() + self.spaces.len() - 1 } else { 0 };
        let quotas = quotas::leaning(count, least as u64, self.limit, &levels);

        let mut by_space = BySpace::default();
        let mut cases = Vec::new();
        for ((distance, groups), quota) in sizes.into_iter().zip(quotas) {
            for (space, quota) in by_space.split(quota, groups) {
                let part = self.parts.iter().zip(&self.spaces).find(|&(_, &own)| own == space);
                cases.extend(match part {
                    Some((part, _)) => {
                        draw(&self.oracle, slice::from_ref(part), distance, quota, random)?
                    }
                    None => {
                        some_of(pool.remove(&(distance, space)).unwrap_or_default(), quota, random)
                    }
                });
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
        self.with_walker(only, random, |walker| walker.gather(wanted))
    }

    fn with_walker<T>(
        &self,
        only: Option<Distance>,
        random: &mut Random,
        work: impl FnOnce(Walker<'_>) -> Result<T, OracleError>,
    ) -> Result<T, OracleError> {
        let quick = self.quick_oracle()?;
        work(Walker::new(
            quick.as_ref().unwrap_or(&self.oracle),
            &self.spaces,
            &self.allowed,
            only,
            random,
        ))
    }

    /// An oracle whose searches are all short, unless the domain's own needs no search.
    fn quick_oracle(&self) -> Result<Option<Oracle>, OracleError> {
        let needs_search =
            self.spaces[0].is_labelled() && self.oracle.table_of(self.spaces[0], true)?.is_none();
        let quick =
            || Oracle::new(self.oracle.puzzle().clone()).with_search_limit(WALK_SEARCH_BYTES);
        Ok(needs_search.then(quick))
    }

    pub(super) fn empty(&self) -> DomainError {
        DomainError::Empty { allowed: self.allowed.clone(), is_certain: !self.parts.is_empty() }
    }
}

fn some_of(cases: BTreeSet<Case>, count: u64, random: &mut Random) -> Vec<Case> {
    let mut cases: Vec<Case> = cases.into_iter().collect();
    random.shuffle(&mut cases);
    cases.truncate(count.try_into().unwrap_or(usize::MAX));
    cases
}
