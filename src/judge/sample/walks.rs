//! Finds cases at every distance in a domain that is too large for a table.
//!
//! A walk makes seeded moves for as long as they take its case farther from being solved, or
//! closer. Each changes the distance by one, so the walk passes a case at every distance on its
//! way. Walks go up from solved cases, and down from the hardest cases that can be reached from
//! extreme boards. The oracle gives every distance exactly.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use super::random::Random;
use super::request::{Mix, Request};
use crate::error::Result;
use crate::oracle::{HardCase, Oracle};
use crate::problem::{Demand, Problem};
use crate::puzzle::{Board, Case, Distance, Move, Puzzle, Space};

/// The search for more cases ends after this many tries in a row that bring none.
const MAX_FRUITLESS_TRIES: u32 = 100;

/// The cases that have been found, by their distance and piece count.
pub(super) type Pool = BTreeMap<(Distance, Space), BTreeSet<Case>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Farther,
    Closer,
}

/// A case on a walk, with its distance.
#[derive(Clone, Copy)]
struct Rung {
    distance: Distance,
    case: Case,
}

pub(super) struct Walker<'a> {
    oracle: &'a Oracle,
    /// Only the cases that this problem allows are kept.
    problem: &'a Problem,
    spaces: &'a [Space],
    random: &'a mut Random,
    /// The number of cases to look for.
    wanted: u64,
    /// The distance at which walks end, if it is the only one that is wanted.
    only: Option<Distance>,
    /// The distance above which a case may be taken for impossible.
    most: u32,
    pool: Pool,
}

impl<'a> Walker<'a> {
    pub(super) fn new(oracle: &'a Oracle, request: &'a mut Request<'_>) -> Self {
        let Request { mix, count, problem, spaces, random, .. } = request;
        let only = if let Mix::At(distance) = *mix { Some(distance) } else { None };
        Self {
            oracle,
            problem,
            spaces,
            random,
            wanted: *count,
            only,
            most: u32::MAX,
            pool: Pool::new(),
        }
    }

    /// Walks until the pool has the wanted number of cases, with some of each piece count, or until
    /// further walks bring nothing new.
    pub(super) fn gather(mut self) -> Result<Pool> {
        let peaks = self.spaces.iter().map(|&space| self.peaks(space));
        let peaks = peaks.collect::<Result<Vec<_>, _>>()?;
        let size = |pool: &Pool| pool.values().map(|cases| cases.len() as u64).sum::<u64>();
        let (mut walks, mut fruitless) = (0, 0);
        while walks < self.spaces.len()
            || fruitless < MAX_FRUITLESS_TRIES && (walks < 4 || size(&self.pool) < self.wanted)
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
            let top = self.walk(solved, Heading::Farther)?;
            if Some(top.distance) != self.only && !peaks.is_empty() {
                self.walk(peaks[round % peaks.len()], Heading::Closer)?;
            }
            walks += 1;
            fruitless = if size(&self.pool) > before { 0 } else { fruitless + 1 };
        }
        Ok(self.pool)
    }

    /// Collects up to the wanted number of cases from random boards, without walking.
    pub(super) fn scatter(mut self) -> Result<Vec<Case>> {
        self.most = self.problem.allowed.search_bound();
        let (mut found, mut fruitless) = (0, 0);
        while found < self.wanted && fruitless < MAX_FRUITLESS_TRIES {
            let space = self.spaces[self.random.below(self.spaces.len() as u64) as usize];
            let (start, other) = (self.random.board(space), self.random.board(space));
            let target = self.oracle.puzzle().goals().is_empty().then_some(other);
            self.label(Case { start, target })?;
            let now = self.pool.values().map(|cases| cases.len() as u64).sum();
            (found, fruitless) = (now, if now > found { 0 } else { fruitless + 1 });
        }
        Ok(self.pool.into_values().flatten().collect())
    }

    /// The cases at which walks up from the extreme boards end, hardest first.
    fn peaks(&mut self, space: Space) -> Result<Vec<Rung>> {
        let mut peaks = Vec::new();
        for case in self.extremes(space) {
            let rung = self.label(case)?;
            peaks.push(self.walk(rung, Heading::Farther)?);
        }
        peaks.retain(|peak| peak.distance != Distance::Impossible);
        peaks.sort_by_key(|peak| std::cmp::Reverse(peak.distance));
        Ok(peaks)
    }

    /// Finds the distance of the case, and keeps it if it is wanted.
    fn label(&mut self, case: Case) -> Result<Rung> {
        let distance = self.measure(case)?;
        distance.into_iter().for_each(|distance| self.keep(Rung { distance, case }));
        // A case that is too hard to search is treated as impossible, so that no walk goes on from
        // it.
        Ok(Rung { distance: distance.unwrap_or(Distance::Impossible), case })
    }

    /// The distance of the case, or `None` if it is too hard to search.
    fn measure(&self, case: Case) -> Result<Option<Distance>> {
        match self.oracle.bounded_distance(case, self.most) {
            Err(error) if error.detail::<HardCase>().is_some() => Ok(None),
            distance => distance.map(Some),
        }
    }

    fn keep(&mut self, Rung { distance, case }: Rung) {
        let known = |_| Ok::<_, Infallible>(distance);
        if self.problem.violation(case, Demand::Usual, known) == Ok(None) {
            let space = Space::around(self.oracle.puzzle(), case.start);
            self.pool.entry((distance, space)).or_default().insert(case);
        }
    }

    /// Moves the start or the target, trying the moves in a seeded order, for as long as that
    /// changes the distance in the direction of `heading`. Returns the last case.
    fn walk(&mut self, mut rung: Rung, heading: Heading) -> Result<Rung> {
        let (moves, farther) = (self.oracle.puzzle().moves().iter(), heading == Heading::Farther);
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
                // A start gets at most one closer by a move, and at most one farther by its inverse.
                // For a target it is the other way round.
                let step = if farther == on_target { step } else { step.inverse() };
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

    /// Cases that are likely to be among the hardest: pieces packed at opposite sides or corners,
    /// tiles in opposite orders, or for a flip rule every cell set or pressed.
    fn extremes(&self, space: Space) -> Vec<Case> {
        let cases = match space {
            Space::Pieces { pieces, .. } => packed_apart(self.oracle.puzzle(), pieces as usize),
            Space::Masks { .. } => return all_inverted(self.oracle.puzzle()),
            Space::Arrangements(_) | Space::Twisted(_) => {
                vec![Case::pair(space.board(0), space.board((space.len() - 1) as u64))]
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

/// Cases whose `count` pieces go from one corner or side of the board to the opposite one.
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
