//! Finds out whether a solver that ran out of time is right, but slow.
//!
//! Only the failure that is reported runs again with more time. Every other run ends at its limit,
//! so a solver that hangs costs little more, and the verdict is always that of the exact limit.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::trial::Trial;
use super::{Cause, Limits, SolverError};
use crate::judge::Plan;

/// The second run gets this many times each limit, but at most [`MOST_OVERTIME`] more.
const STRETCH: u32 = 3;
const MOST_OVERTIME: Duration = Duration::from_secs(5);

/// The time in which the solver answers these cases rightly, if a little more than the limit is
/// enough. It is processor time or wall-clock time, as the limit in `cause` is.
pub(super) fn time_needed(
    trial: &Trial<'_>,
    cases: &Plan,
    cause: &Cause,
) -> Result<Option<Duration>, SolverError> {
    let stretch =
        |limit: Duration| limit.saturating_mul(STRETCH).min(limit.saturating_add(MOST_OVERTIME));
    let bounds = trial.limits(&trial.given(cases));
    let (wall, cpu) = (Some(stretch(bounds.wall)), bounds.cpu.map(stretch));
    let (limits, usage) = (Limits { wall, cpu, ..trial.limits.clone() }, Mutex::default());
    let start = Instant::now();
    match (Trial { limits: &limits, usage: &usage, ..*trial }).failure(cases) {
        Ok(None) => {}
        Err(SolverError::Stopped) => return Err(SolverError::Stopped),
        // The verdict is known, and must not be lost for the sake of a hint.
        Ok(Some(_)) | Err(_) => return Ok(None),
    }
    let usage = usage.into_inner().unwrap_or_else(PoisonError::into_inner);
    trial.record(usage);
    Ok(Some(match cause {
        Cause::CpuLimit(_) => Duration::from_secs_f64(usage.cpu_seconds),
        _ => start.elapsed(),
    }))
}
