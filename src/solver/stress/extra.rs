//! Random cases after the plan. The plan gives each distance a few cases, so a fault that shows on
//! one input in a hundred often passes it.

use std::time::Duration;

use super::schedule::Schedule;
use super::shrink;
use crate::judge::Plan;
use crate::solver::SolverError;
use crate::solver::trial::{Evidence, Trial};

/// What the cases of [`Stress::extra`](super::Stress::extra) showed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extra {
    /// The number of cases that were tried, up to a failure at which the test stopped.
    pub cases: u64,
    /// How many of them failed.
    pub failures: u64,
    /// Whether the budget of processor time left some untried.
    pub was_cut_short: bool,
    /// Whether every solvable case was equally likely among them. Where random boards are too hard
    /// to search, or are hardly ever allowed, the cases come from walks instead.
    pub is_uniform: bool,
}

/// The extra cases of a test, drawn once for any number of solvers.
pub(in crate::solver) struct ExtraCases {
    plan: Plan,
    is_uniform: bool,
    cpu_budget: Option<Duration>,
}

impl ExtraCases {
    pub(in crate::solver) fn draw(
        plan: &Plan,
        count: u64,
        cpu_budget: Option<Duration>,
    ) -> Result<Self, SolverError> {
        let (plan, is_uniform) = plan.extra(count)?;
        Ok(Self { plan, is_uniform, cpu_budget })
    }

    /// Tries the cases in their random order, so that a test which is cut short is still uniform.
    pub(in crate::solver) fn test(
        &self,
        schedule: Schedule<'_>,
        trial: &Trial<'_>,
    ) -> Result<(Extra, Option<Evidence>), SolverError> {
        if self.plan.is_empty() {
            return Ok((Extra::default(), None));
        }
        let schedule = Schedule { cpu_budget: self.cpu_budget, ..schedule };
        let (tally, mut failure) = shrink::test(schedule, trial, &self.plan)?;
        let (cases, failures) = match &failure {
            Some(failure) if !schedule.keep_going => (failure.case_number, 1),
            _ => {
                tally.by_distance().fold((0, tally.failed_batches), |(all, failed), (_, count)| {
                    (all + count.cases(), failed + count.failed)
                })
            }
        };
        failure.iter_mut().for_each(|failure| failure.is_extra = true);
        let was_cut_short = failure.is_none() && cases < self.plan.len();
        Ok((Extra { cases, failures, was_cut_short, is_uniform: self.is_uniform }, failure))
    }
}
