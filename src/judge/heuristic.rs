//! Holds a search heuristic against the true distances.
//!
//! A heuristic is admissible if it is never above the distance, and consistent if no move lowers it
//! by more than one. A small domain is checked case by case, and a large one on a seeded sample.

use super::{Domain, DomainError};
use crate::oracle::OracleError;
use crate::puzzle::{Board, Case, Distance, Space};

/// Every case is tried if there are at most this many, which covers the 4×4 swap puzzle.
const MAX_CASES: u128 = 1 << 28;
/// Every case is tried only if each space also has at most this many boards, as the 8-puzzle has.
const MAX_STATES: u128 = 1 << 20;
/// The size of the sample that is tried otherwise, in a domain that is counted.
const COUNTED_SAMPLE: u64 = 200_000;
/// The size of that sample in a domain that is explored by walks.
const WALKED_SAMPLE: u64 = 5000;
/// About this many cases go to the heuristic at once.
const CHUNK: usize = 1 << 17;
/// The slack in the test of consistency, since two values that are one apart may seem farther after
/// rounding.
const ROUNDING: f64 = 1e-5;

/// What [`Domain::check_heuristic`] found. Impossible cases may have any value.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct HeuristicReport {
    /// The cases that were tried, each with its neighbours.
    pub cases: u64,
    /// Whether they were all that there are. If not, a fault may have been missed.
    pub is_exhaustive: bool,
    /// The easiest case whose value is above its distance.
    pub overestimate: Option<Counterexample>,
    /// The easiest case whose value falls by more than one in a move.
    pub inconsistency: Option<Counterexample>,
    /// The mean value of the solvable cases.
    pub mean_value: f64,
    /// Their mean distance.
    pub mean_distance: f64,
}

/// A case that shows a heuristic's fault.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The case.
    pub case: Case,
    /// Its true distance.
    pub distance: u32,
    /// The heuristic's value.
    pub value: f64,
    /// For an inconsistency: the start after the move, and its value.
    pub after: Option<(Board, f64)>,
}

/// Why a heuristic could not be checked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HeuristicError<E> {
    /// The heuristic's own error.
    #[error(transparent)]
    Heuristic(E),
    /// The heuristic gave another number of values than it got cases.
    #[error("the heuristic gave {found} values for {expected} cases; give one for each")]
    #[non_exhaustive]
    Length {
        /// The cases.
        expected: usize,
        /// The values.
        found: usize,
    },
    /// The heuristic gave NaN for this case.
    #[error("the heuristic gave NaN; give a number for every case")]
    NotANumber(Case),
    /// The truth could not be found.
    #[error(transparent)]
    Domain(#[from] DomainError),
}

impl<E> From<OracleError> for HeuristicError<E> {
    fn from(error: OracleError) -> Self {
        Self::Domain(error.into())
    }
}

impl HeuristicReport {
    /// Whether no value is above its distance.
    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether it is admissible, and no move changes a value by more than one.
    pub fn is_consistent(&self) -> bool {
        self.is_admissible() && self.inconsistency.is_none()
    }

    /// The mean value as a share of the mean distance.
    pub fn closeness(&self) -> f64 {
        if self.mean_distance > 0.0 { self.mean_value / self.mean_distance } else { 1.0 }
    }
}

impl Domain {
    /// Tries a heuristic on every case with the domain's pieces, or where there are too many on a
    /// seeded sample of every distance. `heuristic` appends a value for each case of a chunk; an
    /// error from it ends the check, which is also the way to cancel.
    ///
    /// # Errors
    ///
    /// It fails if the heuristic fails, gives NaN or gives the wrong number of values, or if the
    /// true distances cannot be found.
    pub fn check_heuristic<E>(
        &self,
        seed: u64,
        heuristic: impl FnMut(&[Case], &mut Vec<f64>) -> Result<(), E>,
    ) -> Result<HeuristicReport, HeuristicError<E>> {
        let mut check = Check {
            domain: self,
            heuristic,
            report: HeuristicReport::default(),
            solvable: 0,
            values: Vec::new(),
            distances: Vec::new(),
        };
        let has_targets = self.oracle().puzzle().goals().is_empty();
        let cases =
            |space: &Space| space.len().saturating_mul(if has_targets { space.len() } else { 1 });
        let is_exhaustive = self.spaces().iter().all(|space| space.len() <= MAX_STATES)
            && self.spaces().iter().map(cases).sum::<u128>() <= MAX_CASES;
        match (is_exhaustive, self.size()) {
            (true, _) => {
                self.spaces().iter().try_for_each(|&space| check.every_case(space, has_targets))?
            }
            (false, Some(_)) => check.sample(&self.covering(COUNTED_SAMPLE, seed)?)?,
            (false, None) => check.sample(&self.covering(WALKED_SAMPLE, seed)?)?,
        }
        self.oracle().check_unchanged().map_err(DomainError::from)?;
        let (report, count) = (check.report, check.solvable.max(1) as f64);
        Ok(HeuristicReport {
            is_exhaustive,
            mean_value: report.mean_value / count,
            mean_distance: report.mean_distance / count,
            ..report
        })
    }
}

struct Check<'a, H> {
    domain: &'a Domain,
    heuristic: H,
    /// The report so far, with sums in place of its means.
    report: HeuristicReport,
    solvable: u64,
    /// The heuristic's values for the chunk that is being checked, and its true distances.
    values: Vec<f64>,
    distances: Vec<Distance>,
}

impl<E, H: FnMut(&[Case], &mut Vec<f64>) -> Result<(), E>> Check<'_, H> {
    /// Checks every case of the space. A chunk holds every start for some targets, so the value of
    /// each case's neighbours is in the same chunk.
    fn every_case(&mut self, space: Space, has_targets: bool) -> Result<(), HeuristicError<E>> {
        let boards = Vec::from_iter(space.boards_from(0).take(space.len() as usize));
        let (puzzle, mut edges, mut after) =
            (self.domain.oracle().puzzle(), Vec::new(), Vec::new());
        // A move and the one that undoes it are listed as one edge, which is compared both ways.
        let is_reversible = puzzle.move_set().is_reversible();
        for (&board, from) in boards.iter().zip(0..) {
            after.clear();
            space.ranks_after(puzzle.moves(), board, &mut after);
            let listed = after.iter().filter(|&&to| to > from || !is_reversible);
            edges.extend(listed.map(|&to| [from as u32, to as u32]));
        }
        let targets =
            if has_targets { boards.iter().copied().map(Some).collect() } else { vec![None] };
        let mut cases = Vec::new();
        for targets in targets.chunks(CHUNK.div_ceil(boards.len())) {
            cases.clear();
            cases.extend(
                targets
                    .iter()
                    .flat_map(|&target| boards.iter().map(move |&start| Case { start, target })),
            );
            self.evaluate(&cases, cases.len())?;
            for first in (0..cases.len()).step_by(boards.len()) {
                let row = &self.values[first..];
                let jumps =
                    |&[a, b]: &[u32; 2]| (row[a as usize] - row[b as usize]).abs() > 1.0 + ROUNDING;
                for [a, b] in Vec::from_iter(edges.iter().copied().filter(jumps)) {
                    self.compare_across_move(&cases, first + a as usize, first + b as usize);
                }
            }
        }
        Ok(())
    }

    /// Checks these cases, each together with the cases that are one move from it.
    fn sample(&mut self, sample: &[Case]) -> Result<(), HeuristicError<E>> {
        let moves = self.domain.oracle().puzzle().moves();
        for chunk in sample.chunks(CHUNK.div_ceil(moves.len() + 1)) {
            let (mut cases, mut pairs) = (chunk.to_vec(), Vec::new());
            for (index, &case) in chunk.iter().enumerate() {
                for start in moves
                    .iter()
                    .map(|step| step.apply(case.start))
                    .filter(|&start| start != case.start)
                {
                    pairs.push((index, cases.len()));
                    cases.push(Case { start, ..case });
                }
            }
            self.evaluate(&cases, chunk.len())?;
            for (index, neighbour) in pairs {
                self.compare_across_move(&cases, index, neighbour);
            }
        }
        Ok(())
    }

    /// Gets the values and the distances of a chunk, and looks for an overestimate. Only the first
    /// `counted` cases go into the means, since the others are their neighbours.
    fn evaluate(&mut self, cases: &[Case], counted: usize) -> Result<(), HeuristicError<E>> {
        let Self { values, distances, report, .. } = self;
        values.clear();
        (self.heuristic)(cases, values).map_err(HeuristicError::Heuristic)?;
        if values.len() != cases.len() {
            return Err(HeuristicError::Length { expected: cases.len(), found: values.len() });
        }
        distances.clear();
        self.domain.oracle().distances(cases, distances)?;
        report.cases += counted as u64;
        for (index, ((&case, &value), distance)) in
            cases.iter().zip(&*values).zip(&*distances).enumerate()
        {
            if value.is_nan() {
                return Err(HeuristicError::NotANumber(case));
            }
            let Some(distance) = distance.moves() else { continue };
            if index < counted {
                self.solvable += 1;
                report.mean_value += value;
                report.mean_distance += f64::from(distance);
            }
            if value > distance.into() {
                keep_easier(
                    &mut report.overestimate,
                    Counterexample { case, distance, value, after: None },
                );
            }
        }
        Ok(())
    }

    /// Compares two cases, of which one move leads from the first to the second. If the move can be
    /// undone, the way back is a move too.
    fn compare_across_move(&mut self, cases: &[Case], from: usize, to: usize) {
        self.compare(cases, from, to);
        if self.domain.oracle().puzzle().move_set().is_reversible() {
            self.compare(cases, to, from);
        }
    }

    /// Records an inconsistency if the value falls by more than one from one case to the other.
    fn compare(&mut self, cases: &[Case], from: usize, to: usize) {
        let (value, after) = (self.values[from], Some((cases[to].start, self.values[to])));
        if let Some(distance) =
            self.distances[from].moves().filter(|_| value - self.values[to] > 1.0 + ROUNDING)
        {
            keep_easier(
                &mut self.report.inconsistency,
                Counterexample { case: cases[from], distance, value, after },
            );
        }
    }
}

fn keep_easier(kept: &mut Option<Counterexample>, found: Counterexample) {
    if kept.is_none_or(|kept| found.distance < kept.distance) {
        *kept = Some(found);
    }
}
