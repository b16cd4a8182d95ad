//! Tests a plan in mixed batches, and finds the smallest input that shows a failure.

use std::collections::BTreeSet;

use super::schedule::{Schedule, halves};
use super::time_budget::{self, TimeBudget};
use crate::judge::Plan;
use crate::puzzle::Case;
use crate::solver::trial::{Evidence, Finding, Tally, Trial};
use crate::solver::{SolverError, hints};

/// The most runs spent on leaving out parts of a batch whose halves both pass.
const THINNING_RUNS: u32 = 150;
/// If no more than this many cases fail together, each is also tried alone.
const MAX_TRIED_ALONE: u64 = 16;

/// Runs the plan, which must be easiest first. Returns its counts, and the evidence of its first
/// failure after shrinking.
pub(in crate::solver) fn test(
    schedule: Schedule<'_>,
    trial: &Trial<'_>,
    plan: &Plan,
) -> Result<(Tally, Option<Evidence>), SolverError> {
    let batch = schedule.batch.min(plan.len());
    let mixed = if batch > 1 { plan.mixed(batch)? } else { plan.clone() };
    let mut tally = schedule.run(trial, &mixed)?;
    let Some((start, finding)) = tally.first.take() else { return Ok((tally, None)) };
    let end = start + finding.cases.len();
    let (whole_time, quick) = (finding.slow_but_right, trial.without_explanations());
    if batch > 1 && schedule.time_budget.is_some_and(TimeBudget::is_spent) {
        let (case_number, finding) =
            time_budget::first_alone(&quick, plan)?.unwrap_or((end, finding));
        return Ok((
            tally,
            Some(hints::explained(finding.with_time_of(whole_time), case_number, trial)?),
        ));
    }

    let mut shrinker =
        Shrinker { trial: &quick, pass_alone: BTreeSet::new(), runs_left: THINNING_RUNS };
    let finding = shrinker.smallest(finding)?;
    let each_passes_alone = finding.cases.cases().all(|case| shrinker.pass_alone.contains(&case));
    let is_single = finding.cases.len() == 1;
    let (case_number, finding) = match batch > 1 && is_single {
        true => shrinker.easiest(schedule.for_follow_up(), plan, start, finding)?,
        false => (end, finding),
    };
    let mut evidence = hints::explained(finding.with_time_of(whole_time), case_number, trial)?;
    evidence.each_passes_alone = each_passes_alone && !is_single;
    Ok((tally, Some(evidence)))
}

/// Looks for smaller inputs on which a solver still fails.
struct Shrinker<'a> {
    trial: &'a Trial<'a>,
    /// The cases that have passed in a run of their own, which need not be repeated.
    pass_alone: BTreeSet<Case>,
    runs_left: u32,
}

impl Shrinker<'_> {
    /// The smallest failing input that halving, thinning and single cases lead to.
    fn smallest(&mut self, finding: Finding) -> Result<Finding, SolverError> {
        let mut finding = self.halve(finding)?;
        while let Some(thinner) = self.thin(&finding)? {
            finding = self.halve(thinner)?;
        }
        if (2..=MAX_TRIED_ALONE).contains(&finding.cases.len()) {
            for index in 0..finding.cases.len() {
                if let Some(single) = self.failure(&finding.cases.slice(index..index + 1))? {
                    return Ok(single);
                }
            }
        }
        Ok(finding)
    }

    /// Shrinks a failure to its suspect case if that fails alone, and otherwise to a failing half,
    /// again and again.
    fn halve(&mut self, mut finding: Finding) -> Result<Finding, SolverError> {
        'smaller: while finding.cases.len() > 1 {
            let suspect = finding.suspect.map(|index| index..index + 1);
            for part in suspect.into_iter().chain(halves(0..finding.cases.len())) {
                if let Some(smaller) = self.failure(&finding.cases.slice(part))? {
                    finding = smaller;
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(finding)
    }

    /// Leaves out ever smaller parts of the input while the rest still fails, which is known as
    /// delta debugging. A failure by a time limit is left as it is, since each failed run would
    /// cost that limit again.
    fn thin(&mut self, finding: &Finding) -> Result<Option<Finding>, SolverError> {
        let is_slow = |finding: &Finding| finding.cause.is_slow();
        if is_slow(finding) || !(3..=Plan::MAX_LISTED).contains(&finding.cases.len()) {
            return Ok(None);
        }
        let mut cases: Vec<Case> = finding.cases.cases().collect();
        let (mut thinnest, mut gap, mut from) = (None, cases.len().div_ceil(4), 0);
        while self.runs_left > 0 && cases.len() > 2 && !thinnest.as_ref().is_some_and(is_slow) {
            if from >= cases.len() {
                if gap == 1 {
                    break;
                }
                (gap, from) = (gap.div_ceil(2), 0);
            }
            gap = gap.min(cases.len() / 2);
            let rest = [&cases[..from], &cases[cases.len().min(from + gap)..]].concat();
            self.runs_left -= 1;
            match self.failure(&finding.cases.with_cases(rest.clone()))? {
                Some(thinner) => (cases, thinnest) = (rest, Some(thinner)),
                None => from += gap,
            }
        }
        Ok(thinnest)
    }

    /// Finds the earliest case of the plan that fails alone, and returns it with its number. The
    /// batches were mixed, so `found` is only the first that was met, in the batch that began at
    /// `batch_start`.
    fn easiest(
        &mut self,
        schedule: Schedule<'_>,
        plan: &Plan,
        batch_start: u64,
        found: Finding,
    ) -> Result<(u64, Finding), SolverError> {
        let places_before = |single: &Finding| {
            plan.places_before(single.cases.case(0), batch_start).unwrap_or_default()
        };
        let earlier = places_before(&found);
        if earlier.is_empty() {
            return Ok((earlier.end + 1, found));
        }
        // Many solvers fail every case, so trying the very first often saves running a batch.
        if let Some(first) = self.failure(&plan.slice(0..1))? {
            return Ok((1, first));
        }
        if let Some((_, finding)) = schedule.run(self.trial, &plan.slice(earlier.clone()))?.first {
            let finding = self.halve(finding)?;
            if finding.cases.len() == 1 {
                return Ok((places_before(&finding).end + 1, finding));
            }
        }
        Ok((earlier.end + 1, found))
    }

    fn failure(&mut self, cases: &Plan) -> Result<Option<Finding>, SolverError> {
        let single = (cases.len() == 1).then(|| cases.case(0));
        if single.is_some_and(|case| self.pass_alone.contains(&case)) {
            return Ok(None);
        }
        let finding = self.trial.failure(cases)?;
        self.pass_alone.extend(single.filter(|_| finding.is_none()));
        Ok(finding)
    }
}
