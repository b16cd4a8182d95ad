//! What runs of a solver have shown: the counts of its answers, and the first run that failed.

use std::time::Duration;

use super::cause::Cause;
use crate::judge::Plan;
use crate::puzzle::{Board, Distance};
use crate::solver::run::RunRecord;

/// A run that failed.
pub(in crate::solver) struct Finding {
    pub(in crate::solver) cases: Plan,
    /// The index of the first of the cases that got no right answer.
    pub(in crate::solver) suspect: Option<u64>,
    pub(in crate::solver) cause: Cause,
    /// Where the suspect's moves end, if they miss the goal.
    pub(in crate::solver) reached: Option<Board>,
    /// Whether the judge accepted all of its output, however the run ended.
    pub(in crate::solver) output_was_right: bool,
    /// The time in which it answered a whole input rightly, if that was past a time limit.
    pub(in crate::solver) slow_but_right: Option<Duration>,
    pub(in crate::solver) record: RunRecord,
}

impl Finding {
    /// Gives the finding of a part of an input the `slow_but_right` of the whole input. A part is
    /// shrunk until it barely exceeds the limit, so its own time would flatter a hopeless solver.
    pub(in crate::solver) fn with_time_of(self, whole: Option<Duration>) -> Self {
        Self { slow_but_right: whole.filter(|_| self.cause.is_slow()), ..self }
    }
}

/// The cases of one distance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// The number of cases with a right answer.
    pub passed: u64,
    /// The number of cases without a right answer.
    pub failed: u64,
    /// The sum of the counts that the solver gave for those that passed.
    pub claimed: f64,
}

impl Count {
    /// The number of cases, whether they passed or failed.
    pub fn cases(self) -> u64 {
        self.passed + self.failed
    }
}

/// What a number of runs have shown together.
#[derive(Default)]
pub(in crate::solver) struct Tally {
    /// The count of `Impossible`, and then that of each distance from 0.
    counts: Vec<Count>,
    /// The number of batches that fail although both their halves pass.
    pub(in crate::solver) failed_batches: u64,
    /// Whether a run ended badly or could not be read to its end, so that some of its cases have no
    /// verdict.
    pub(in crate::solver) is_broken: bool,
    /// The processor time of all the runs together.
    pub(in crate::solver) cpu_seconds: f64,
    /// The wall-clock time that counts against them together.
    pub(in crate::solver) waited: Duration,
    /// The earliest failed run, with its place in the plan.
    pub(in crate::solver) first: Option<(u64, Finding)>,
}

impl Tally {
    #[inline]
    pub(in crate::solver) fn at(&mut self, distance: Distance) -> &mut Count {
        let place = distance.moves().map_or(0, |moves| moves as usize + 1);
        if place >= self.counts.len() {
            self.counts.resize(place + 1, Count::default());
        }
        &mut self.counts[place]
    }

    /// The distances that were tried, in order.
    pub(in crate::solver) fn by_distance(&self) -> impl Iterator<Item = (Distance, Count)> {
        let solvable = (0..).map(Distance::Moves).zip(self.counts.iter().copied().skip(1));
        let impossible = self.counts.first().map(|&count| (Distance::Impossible, count));
        solvable.chain(impossible).filter(|(_, count)| count.cases() > 0)
    }

    pub(in crate::solver) fn add(&mut self, other: Self) {
        for (distance, count) in other.by_distance() {
            let sum = self.at(distance);
            sum.passed += count.passed;
            sum.failed += count.failed;
            sum.claimed += count.claimed;
        }
        self.cpu_seconds += other.cpu_seconds;
        self.waited += other.waited;
        self.failed_batches += other.failed_batches;
        let findings = self.first.take().into_iter().chain(other.first);
        self.first = findings.min_by_key(|&(place, _)| place);
    }
}
