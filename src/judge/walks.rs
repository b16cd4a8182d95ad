//! Cases for boards too large for a table: seeded walks and extreme boards, labelled exactly.
//!
//! A move changes a distance by at most one, so a walk that only ever gets farther, or only
//! closer, passes through a case at every distance on its way.

use std::collections::{BTreeMap, BTreeSet};

use super::random::Random;
use crate::oracle::{Oracle, OracleError};
use crate::problem::Allowed;
use crate::puzzle::{Board, Case, Distance, Move, Puzzle, Space};

/// The search for more cases ends after this many walks in a row that bring none.
const PATIENCE: u32 = 100;

/// Cases by distance and piece count.
pub(super) type Pool = BTreeMap<(Distance, Space), BTreeSet<Case>>;

#[derive(Clone, Copy)]
struct Rung {
    distance: Distance,
    case: Case,
}

pub(super) struct Walker<'a> {
    oracle: &'a Oracle,
    spaces: &'a [Space],
    allowed: &'a Allowed,
    random: &'a mut Random,
    /// If set, no other distance is kept, and walks end there.
    only: Option<Distance>,
    pool: Pool,
}

impl<'a> Walker<'a> {
    pub(super) fn new(
        oracle: &'a Oracle,
        spaces: &'a [Space],
        allowed: &'a Allowed,
        only: Option<Distance>,
        random: &'a mut Random,
    ) -> Self {
        Self { oracle, spaces, allowed, random, only, pool: Pool::new() }
    }

    /// Walks until the pool has `wanted` cases, with some of each piece count, or gives up.
    pub(super) fn gather(mut self, wanted: u64) -> Result<Pool, OracleError> {
        let peaks = self.spaces.iter().map(|&space| self.peaks(space));
        let peaks = peaks.collect::<Result<Vec<_>, _>>()?;
        let size = |pool: &Pool| pool.values().map(|cases| cases.len() as u64).sum::<u64>();
        let (mut walks, mut fruitless) = (0, 0);
        while walks < self.spaces.len()
            || fruitless < PATIENCE && (walks < 4 || size(&self.pool) < wanted)
        {
            let before = size(&self.pool);
            let (round, turn) = (walks / self.spaces.len(), walks % self.spaces.len());
            let (space, peaks) = (self.spaces[turn], &peaks[turn]);
            let (start, other) = (self.random.board(space), self.random.board(space));
            let goals = self.oracle.puzzle().goals();
            self.label(Case { start, target: goals.is_empty().then_some(other) })?;

            let solved = goals.get(walks % goals.len().max(1));
            let solved =
                self.label(solved.map_or(Case::pair(start, start), |&goal| Case::to_goal(goal)))?;
            let top = self.walk(solved, true)?;
            if Some(top.distance) != self.only && !peaks.is_empty() {
                self.walk(peaks[round % peaks.len()], false)?;
            }
            walks += 1;
            fruitless = if size(&self.pool) > before { 0 } else { fruitless + 1 };
        }
        Ok(self.pool)
    }

    /// Up to `wanted` cases of random boards.
    pub(super) fn scatter(mut self, wanted: u64) -> Result<Vec<Case>, OracleError> {
        let (mut found, mut fruitless) = (0, 0);
        while found < wanted && fruitless < PATIENCE {
            let space = self.spaces[self.random.below(self.spaces.len() as u64) as usize];
            let (start, other) = (self.random.board(space), self.random.board(space));
            let target = self.oracle.puzzle().goals().is_empty().then_some(other);
            self.label(Case { start, target })?;
            let now = self.pool.values().map(|cases| cases.len() as u64).sum();
            (found, fruitless) = (now, if now > found { 0 } else { fruitless + 1 });
        }
        Ok(self.pool.into_values().flatten().collect())
    }

    /// The hardest cases near the extreme boards, hardest first.
    fn peaks(&mut self, space: Space) -> Result<Vec<Rung>, OracleError> {
        let mut peaks = Vec::new();
        for case in self.extremes(space) {
            let rung = self.label(case)?;
            peaks.push(self.walk(rung, true)?);
        }
        peaks.retain(|peak| peak.distance != Distance::Impossible);
        peaks.sort_by_key(|peak| std::cmp::Reverse(peak.distance));
        Ok(peaks)
    }

    fn label(&mut self, case: Case) -> Result<Rung, OracleError> {
        let distance = self.measure(case)?;
        distance.into_iter().for_each(|distance| self.keep(Rung { distance, case }));
        // No walk goes on from an impossible case.
        Ok(Rung { distance: distance.unwrap_or(Distance::Impossible), case })
    }

    /// `None` if the case is too hard to search, which is as far as walks then go.
    fn measure(&self, case: Case) -> Result<Option<Distance>, OracleError> {
        match self.oracle.distance(case) {
            Err(OracleError::SearchLimit { .. }) => Ok(None),
            distance => distance.map(Some),
        }
    }

    fn keep(&mut self, Rung { distance, case }: Rung) {
        let space = Space::around(self.oracle.puzzle(), case.start);
        let is_wanted =
            self.allowed.contains(distance) && self.only.is_none_or(|only| only == distance);
        if is_wanted && self.spaces.contains(&space) {
            self.pool.entry((distance, space)).or_default().insert(case);
        }
    }

    /// Moves either board, in a seeded order, for as long as that gets farther, or closer.
    fn walk(&mut self, mut rung: Rung, farther: bool) -> Result<Rung, OracleError> {
        let moves = self.oracle.puzzle().moves().iter();
        let mut options: Vec<(Move, bool)> =
            moves.flat_map(|&step| [(step, false), (step, true)]).collect();
        options.retain(|&(_, on_target)| !on_target || rung.case.target.is_some());
        let mut moved = rung.distance != Distance::Impossible;
        while std::mem::take(&mut moved) {
            self.random.shuffle(&mut options);
            for &(step, on_target) in &options {
                if Some(rung.distance) == self.only {
                    return Ok(rung);
                }
                let Case { start, target } = rung.case;
                let case = match on_target {
                    true => Case { start, target: target.map(|board| step.apply(board)) },
                    false => Case { start: step.apply(start), target },
                };
                if case == rung.case {
                    continue;
                }
                let Some(distance) = self.measure(case)? else { return Ok(rung) };
                if distance != rung.distance && (distance > rung.distance) == farther {
                    (rung, moved) = (Rung { distance, case }, true);
                    self.keep(rung);
                }
            }
        }
        Ok(rung)
    }

    /// Pieces packed at opposite sides or corners; for a flip rule, every cell set or pressed.
    fn extremes(&self, space: Space) -> Vec<Case> {
        let cases = match space {
            Space::Pieces { pieces, .. } => packed_apart(self.oracle.puzzle(), pieces as usize),
            Space::Patterns { .. } => return all_inverted(self.oracle.puzzle()),
            Space::Arrangements(contents) => {
                vec![Case::pair(space.board(0), space.board(contents.len() - 1))]
            }
        };
        match self.oracle.puzzle().goals() {
            [] => cases,
            _ => cases.into_iter().flat_map(Case::boards).map(Case::to_goal).collect(),
        }
    }
}

fn all_inverted(puzzle: &Puzzle) -> Vec<Case> {
    let all_pressed = puzzle.moves().iter().fold(Board(0), |board, press| press.apply(board));
    let target = puzzle.goals().is_empty().then_some(Board(0));
    let end = puzzle.goals().first().map_or(0, |goal| goal.0);
    [all_pressed.0, puzzle.size().full_mask()]
        .map(|mask| Case { start: Board(mask ^ end), target })
        .into()
}

fn packed_apart(puzzle: &Puzzle, count: usize) -> Vec<Case> {
    let size = puzzle.size();
    let packed = |(down, right): (i32, i32)| {
        let mut cells: Vec<(u32, u32)> = size.positions().collect();
        cells.sort_by_key(|&(row, column)| down * row as i32 + right * column as i32);
        let board =
            |cells: &[(u32, u32)]| Board(cells.iter().map(|&(r, c)| size.cell_mask(r, c)).sum());
        Case::pair(board(&cells[..count]), board(&cells[cells.len() - count..]))
    };
    [(1, 1), (1, -1), (1, 0), (0, 1)].map(packed).into()
}
