//! The result of a stress test, as data.

use super::extra::Extra;
use crate::puzzle::Distance;
use crate::solver::run::Usage;
use crate::solver::trial::{Count, Evidence, InputForm};

/// What a [`Stress`](super::Stress) test found. It is the same for any number of jobs, but for
/// `usage` and for the extra cases that a budget leaves untried.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// The number of cases in the plan.
    pub planned: u64,
    /// The number, from 1, of the plan's case at which a failure ended the test.
    pub stopped_at: Option<u64>,
    /// The distances that were tried, in order; empty if the test stopped early.
    pub by_distance: Vec<(Distance, Count)>,
    /// The number of batches that fail although both their halves pass. It is 0 if the test stopped
    /// early.
    pub failed_batches: u64,
    /// What the extra cases showed. None are tried unless the plan passes.
    pub extra: Extra,
    /// The first failure on clean input, in the plan or else among the extra cases.
    pub first_failure: Option<Evidence>,
    /// Each input form that was tried, and its first failure.
    pub forms: Vec<(InputForm, Option<Evidence>)>,
    /// The worst time and the worst memory of one run.
    pub usage: Usage,
}

impl Report {
    /// Whether nothing failed.
    pub fn passed(&self) -> bool {
        self.first_failure.is_none() && self.forms.iter().all(|(_, failure)| failure.is_none())
    }
}
