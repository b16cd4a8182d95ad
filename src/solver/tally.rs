//! What runs of a solver have shown.

use std::time::Duration;

use super::{Cause, Count, Usage};
use crate::judge::Plan;
use crate::puzzle::{Board, Distance};

/// A run that failed.
pub(super) struct Finding {
    pub(super) cases: Plan,
    /// The first of them that got no right answer.
    pub(super) suspect: Option<u64>,
    pub(super) cause: Cause,
    /// Where the suspect's moves end, if they miss the goal.
    pub(super) reached: Option<Board>,
    pub(super) stdout_start: Vec<u8>,
    pub(super) stderr_end: Vec<u8>,
    pub(super) crash_report: Option<String>,
    pub(super) last_words: Option<String>,
    /// Whether the judge accepted all of its output, however the run ended.
    pub(super) output_was_right: bool,
    /// The time in which it answered a whole input rightly, if that was past a time limit.
    pub(super) slow_but_right: Option<Duration>,
    pub(super) waited: Duration,
    pub(super) usage: Usage,
}

impl Finding {
    /// Gives the finding of a part of an input the `slow_but_right` of the whole input. A part is
    /// shrunk until it barely passes the limit, so its own time would flatter a hopeless solver.
    pub(super) fn with_time_of(self, whole: Option<Duration>) -> Self {
        Self { slow_but_right: whole.filter(|_| self.cause.is_slow()), ..self }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    /// `Impossible`, then each count from 0.
    counts: Vec<Count>,
    /// Batches that fail although both their halves pass.
    pub(super) failed_batches: u64,
    /// Whether a run ended badly or could not be read to its end.
    pub(super) is_broken: bool,
    /// The processor time of all the runs together.
    pub(super) cpu_seconds: f64,
    /// The earliest failed run, with its place in the plan.
    pub(super) first: Option<(u64, Finding)>,
}

impl Tally {
    #[inline]
    pub(super) fn at(&mut self, distance: Distance) -> &mut Count {
        let place = distance.moves().map_or(0, |moves| moves as usize + 1);
        if place >= self.counts.len() {
            self.counts.resize(place + 1, Count::default());
        }
        &mut self.counts[place]
    }

    /// The distances that were tried, in order.
    pub(super) fn by_distance(&self) -> impl Iterator<Item = (Distance, Count)> {
        let solvable = (0..).map(Distance::Moves).zip(self.counts.iter().copied().skip(1));
        let impossible = self.counts.first().map(|&count| (Distance::Impossible, count));
        solvable.chain(impossible).filter(|(_, count)| count.cases() > 0)
    }

    pub(super) fn add(&mut self, other: Self) {
        for (distance, count) in other.by_distance() {
            let sum = self.at(distance);
            sum.passed += count.passed;
            sum.failed += count.failed;
            sum.claimed += count.claimed;
        }
        self.cpu_seconds += other.cpu_seconds;
        self.failed_batches += other.failed_batches;
        let findings = self.first.take().into_iter().chain(other.first);
        self.first = findings.min_by_key(|&(place, _)| place);
    }
}
