//! All that the runs of one test have in common.

use std::sync::Arc;

use super::input::{self, InputForm};
use super::shared::SharedByRuns;
use crate::judge::{Judge, Plan};
use crate::problem::{Files, Problem};
use crate::solver::compile::Solver;
use crate::solver::run::{Limits, StopCheck};

/// A solver with the conditions under which it is run. A variation is a copy with a field changed.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Trial<'a> {
    pub(in crate::solver) solver: &'a Solver,
    pub(in crate::solver) problem: &'a Problem,
    /// The departure from the clean layout in which the input is written, if any.
    pub(in crate::solver) form: Option<InputForm>,
    /// The bytes of a user's test, which the solver gets in place of the cases in the problem's
    /// layout.
    pub(in crate::solver) verbatim: Option<&'a Arc<[u8]>>,
    pub(in crate::solver) judge: Judge<'a>,
    /// The most cases in one input, if that overrides the problem's.
    pub(in crate::solver) batch: Option<u64>,
    pub(in crate::solver) limits: &'a Limits,
    pub(in crate::solver) shared: &'a SharedByRuns,
    /// Whether a failure is looked into, by overtime, further runs and the compiler, to say why.
    pub(in crate::solver) explains: bool,
    pub(in crate::solver) check_stop: StopCheck<'a>,
}

impl<'a> Trial<'a> {
    /// The user's files, or else the problem's.
    pub(in crate::solver) fn files(&self) -> Option<&'a Files> {
        self.limits.files.as_ref().or(self.problem.files.as_ref())
    }

    /// The number of cases in a full input.
    pub(in crate::solver) fn cases_per_input(&self) -> u64 {
        self.batch.unwrap_or(self.problem.input.planned_cases).max(1)
    }

    /// The same trial for runs whose failure is not shown as it is, and so needs no overtime and no
    /// hints.
    pub(in crate::solver) fn without_explanations(&self) -> Self {
        Self { explains: false, ..*self }
    }

    /// The cases that an input of `cases` really holds. If they are fewer than the problem's
    /// minimum they are repeated, which brings in no other case that could be to blame.
    pub(in crate::solver) fn given(&self, cases: &Plan) -> Plan {
        if self.verbatim.is_some() {
            return cases.clone();
        }
        cases.repeated_to(self.cases_per_input().min(*self.problem.input.cases.start()))
    }

    pub(in crate::solver) fn input(&self, given: &Plan) -> impl Iterator<Item = Vec<u8>> + use<> {
        input::text(&self.problem.input, self.form, self.verbatim, given)
    }
}
