//! Shares a plan among jobs.

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::SolverError;
use super::patience::Patience;
use super::tally::Tally;
use super::trial::Trial;
use crate::judge::Plan;

#[derive(Clone, Copy)]
pub(super) struct Schedule<'a> {
    pub(super) batch: u64,
    pub(super) jobs: usize,
    pub(super) keep_going: bool,
    /// Ends the runs early, even if they are to keep going.
    pub(super) patience: Option<&'a Patience>,
    /// No further run starts once all of them together have used this much processor time.
    pub(super) cpu_budget: Option<Duration>,
    /// Counts the cases that are judged.
    pub(super) done: Option<&'a AtomicU64>,
}

impl Schedule<'_> {
    /// For the runs that look into a result: they stop at a failure, and are no progress.
    pub(super) fn for_follow_up(self) -> Self {
        Self { keep_going: false, patience: None, cpu_budget: None, done: None, ..self }
    }

    /// Runs start in the plan's order, and a failure ends only those after it, so the failure
    /// found is the earliest however many jobs there are.
    pub(super) fn run(self, trial: &Trial<'_>, plan: &Plan) -> Result<Tally, SolverError> {
        let total = plan.len();
        let batch = self.batch.min(total).max(1);
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(total));
        let sum = Mutex::new(Tally::default());
        let job = |_: rayon::BroadcastContext<'_>| loop {
            let used = sum.lock().unwrap_or_else(PoisonError::into_inner).cpu_seconds;
            if self.cpu_budget.is_some_and(|budget| used >= budget.as_secs_f64()) {
                return Ok(());
            }
            let start = next.fetch_add(batch, Relaxed);
            let is_moot = || start >= end.load(Relaxed);
            if is_moot() {
                return Ok(());
            }
            let check_stop =
                || if is_moot() { Err(SolverError::Stopped) } else { (trial.check_stop)() };
            let places = start..total.min(start + batch);
            let (last, counted) = (places.end, Cell::new(start));
            let reached = |place: u64| {
                let gain = place.saturating_sub(counted.replace(place.max(counted.get())));
                self.done.map(|done| done.fetch_add(gain, Relaxed));
            };
            match self.examine(&Trial { check_stop: &check_stop, ..*trial }, plan, places, &reached)
            {
                Ok(tally) => {
                    if tally.first.is_some() && !self.keep_going {
                        end.fetch_min(start + 1, Relaxed);
                    }
                    sum.lock().unwrap_or_else(PoisonError::into_inner).add(tally);
                }
                Err(_) if is_moot() => return Ok(()),
                Err(error) => {
                    end.store(0, Relaxed);
                    return Err(error);
                }
            }
            reached(last);
        };
        let jobs = self.jobs.min(total.div_ceil(batch).max(1) as usize);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| SolverError::Threads(io::Error::other(error)))?;
        pool.broadcast(job).into_iter().collect::<Result<(), SolverError>>()?;
        Ok(sum.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn examine(
        self,
        trial: &Trial<'_>,
        plan: &Plan,
        places: Range<u64>,
        reached: &dyn Fn(u64),
    ) -> Result<Tally, SolverError> {
        let start = places.start;
        let (cases, judged) = (plan.slice(places.clone()), |judged| reached(start + judged));
        let (mut tally, finding) = match self.patience {
            Some(patience) if patience.is_spent() => return Ok(Tally::default()),
            Some(patience) => patience.run(trial, &cases, &judged)?,
            None => trial.run(&cases, &judged)?,
        };
        let first = finding.map(|finding| (start, finding));
        if !(self.keep_going && tally.is_broken) {
            tally.first = first;
            return Ok(tally);
        }
        // A broken batch leaves cases unjudged; its halves show which of them fail.
        let mut sum = Tally::default();
        for half in halves(places) {
            sum.add(self.examine(&trial.without_explanations(), plan, half, reached)?);
        }
        let whole_time = first.as_ref().and_then(|(_, whole)| whole.slow_but_right);
        sum.first = sum.first.map(|(place, part)| (place, part.with_time_of(whole_time)));
        if sum.first.is_none() {
            sum.failed_batches += 1;
            sum.first = first;
        }
        Ok(sum)
    }
}

pub(super) fn halves(Range { start, end }: Range<u64>) -> [Range<u64>; 2] {
    let middle = start.midpoint(end);
    [start..middle, middle..end]
}
