//! Bounds what a solver that hangs or crashes may cost, while its failures are counted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::judge::Plan;
use crate::solver::SolverError;
use crate::solver::trial::{Cause, Finding, Tally, Trial};

/// The budget, as a number of time limits.
const TIME_LIMITS: u64 = 3;
/// Time is counted in these parts of a time limit.
const PARTS: u64 = 1_000_000;

/// The time that one solver's bad runs have taken, in [`PARTS`] of a time limit. Wrong answers cost
/// nothing and quick crashes cost little, so such failures are all counted.
#[derive(Default)]
pub(in crate::solver) struct TimeBudget(AtomicU64);

impl TimeBudget {
    pub(in crate::solver) fn is_spent(&self) -> bool {
        self.0.load(Relaxed) >= TIME_LIMITS * PARTS
    }

    /// As [`Trial::run`], and charges a run that ends badly to the budget.
    pub(in crate::solver) fn run(
        &self,
        trial: &Trial<'_>,
        cases: &Plan,
        judged: &dyn Fn(u64),
    ) -> Result<(Tally, Option<Finding>), SolverError> {
        let start = Instant::now();
        let (tally, finding) = trial.run(cases, judged)?;
        let cost = match finding.as_ref().map(|finding| &finding.cause) {
            None | Some(Cause::Rejected(_)) => 0,
            Some(cause) if cause.is_slow() => PARTS,
            Some(_) => {
                (start.elapsed().div_duration_f64(time_limit(trial, cases)).min(1.0) * PARTS as f64)
                    as u64
            }
        };
        self.0.fetch_add(cost, Relaxed);
        Ok((tally, finding))
    }
}

/// Tries the plan's cases one at a time for a few time limits at most, and returns the first that
/// fails, with its number. This meets one hang, where halving a batch would meet one at each level.
pub(in crate::solver) fn first_alone(
    trial: &Trial<'_>,
    plan: &Plan,
) -> Result<Option<(u64, Finding)>, SolverError> {
    let start = Instant::now();
    for place in 0..plan.len() {
        let case = plan.slice(place..place + 1);
        if start.elapsed() > time_limit(trial, &case).saturating_mul(TIME_LIMITS as u32) {
            break;
        }
        if let Some(finding) = trial.failure(&case)? {
            return Ok(Some((place + 1, finding)));
        }
    }
    Ok(None)
}

fn time_limit(trial: &Trial<'_>, cases: &Plan) -> Duration {
    let bounds = trial.bounds(cases);
    bounds.cpu.unwrap_or(bounds.wall).min(bounds.wall)
}
