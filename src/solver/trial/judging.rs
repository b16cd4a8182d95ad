//! Runs the solver once on some cases, and judges what it prints as that arrives.

use std::time::Duration;

use super::cause::Cause;
use super::settings::Trial;
use super::tally::{Finding, Tally};
use crate::judge::{Fault, Output, Plan, Verdict};
use crate::puzzle::Board;
use crate::solver::SolverError;
use crate::solver::run::{Ending, FinishedRun, Run, folder};

/// A failed run that left files is a verdict only if the disk has room for them and this much more.
const SPARE_ROOM_BYTES: u64 = 1 << 20;
/// Only this much of those files counts, or a solver that fills the disk would end the whole test.
const MOST_COUNTED_FILE_BYTES: u64 = 128 << 20;

/// The first fault of an output, with the index of its case and the board that its moves reached.
struct PlacedFault {
    fault: Fault,
    case: Option<u64>,
    reached: Option<Board>,
}

impl Trial<'_> {
    /// Runs the solver once, and returns how it failed, if it did.
    pub(in crate::solver) fn failure(&self, cases: &Plan) -> Result<Option<Finding>, SolverError> {
        Ok(self.run(cases, &|_| {})?.1)
    }

    /// Runs the solver once, and returns the counts of its answers and how it failed, if it did.
    /// `judged` is told now and then how many answers have been judged.
    pub(in crate::solver) fn run(
        &self,
        cases: &Plan,
        judged: &dyn Fn(u64),
    ) -> Result<(Tally, Option<Finding>), SolverError> {
        let given = self.given(cases);
        let limits = self.bounds(&given);
        let folder = self.shared.take_empty_folder();
        let launch = self.solver.launch(limits.memory_mib, limits.files, limits.sandbox);
        let mut run = Run::start(&launch, self.input(&given), folder, limits, self.check_stop)?;
        if self.shared.worst_usage().peak_mib <= 1.0 {
            run.measure_closely();
        }
        let (mut tally, fault) = self.judge_output(&given, cases.len(), &mut run, judged)?;
        let FinishedRun { ending, succeeded_late, record, files_left, empty_folder } =
            run.finish()?;
        let usage = record.usage;
        self.shared.record(usage);
        self.shared.keep_empty_folder(empty_folder);
        (tally.cpu_seconds, tally.waited) = (usage.cpu_seconds, record.waited);

        let output_was_right = fault.is_none();
        let suspect = fault.as_ref().and_then(|fault| fault.case);
        let mut reached = None;
        let cause = match (ending, fault) {
            (Ending::OutputLimit, _) => Cause::OutputLimit(limits.output_bytes),
            (Ending::TimeLimit, _) => Cause::TimeLimit(limits.wall),
            (Ending::CpuLimit(time), _) => Cause::CpuLimit(time),
            (Ending::MemoryLimit(mib), _) => Cause::MemoryLimit(mib),
            // A JVM exits with success if the error ends a thread other than the main one.
            (Ending::Exited(status), fault)
                if record.ran_out_of_heap && (!status.success() || fault.is_some()) =>
            {
                Cause::OutOfHeap
            }
            (Ending::Exited(status), _) if !status.success() => Cause::Crash(status),
            (_, Some(placed)) => {
                reached = placed.reached.filter(|_| placed.fault == Fault::GoalMissed);
                Cause::Rejected(placed.fault)
            }
            (_, None) => return Ok((tally, None)),
        };
        if !files_left.is_empty() {
            // The solver may have failed only because the disk could not take what it wrote.
            let bytes = files_left.iter().fold(0, |sum, (_, bytes)| bytes.saturating_add(sum));
            folder::demand_room(bytes.min(MOST_COUNTED_FILE_BYTES) + SPARE_ROOM_BYTES)
                .map_err(SolverError::Folder)?;
        }
        tally.is_broken |= !matches!(cause, Cause::Rejected(_));
        if cause.is_slow() && limits.allows_overtime && !succeeded_late {
            self.shared.record_hang();
        }
        let slow_but_right = (succeeded_late && output_was_right).then(|| match cause {
            Cause::CpuLimit(_) => Duration::from_secs_f64(usage.cpu_seconds),
            _ => record.waited,
        });
        if cases.len() == 1 {
            // A right answer does not make up for a crash after it.
            tally = Tally::default();
            (tally.cpu_seconds, tally.waited) = (usage.cpu_seconds, record.waited);
            tally.at(cases.truth(cases.case(0))?).failed = 1;
        }
        let cases = cases.clone();
        let finding =
            Finding { cases, suspect, cause, reached, output_was_right, slow_but_right, record };
        Ok((tally, Some(finding)))
    }

    /// Judges the output of a run, and counts the answers to its first `distinct` cases, which the
    /// rest of `given` only repeats.
    fn judge_output(
        &self,
        given: &Plan,
        distinct: u64,
        run: &mut Run<'_>,
        judged: &dyn Fn(u64),
    ) -> Result<(Tally, Option<PlacedFault>), SolverError> {
        let (mut output, mut tally, mut first) = (Output::new(run), Tally::default(), None);
        let mut index = 0;
        for part in given.parts() {
            judged(index.min(distinct));
            let truths = given.truths(&part)?;
            for (&case, &truth) in part.iter().zip(&truths) {
                match self.judge.answer(case, truth, &mut output)? {
                    Verdict::Accepted(_) if index >= distinct => {}
                    Verdict::Accepted(claimed) => {
                        let count = tally.at(truth);
                        count.passed += 1;
                        count.claimed += f64::from(claimed.moves().unwrap_or(0)) + output.fraction;
                    }
                    Verdict::Rejected(fault) => {
                        tally.at(truth).failed += u64::from(index < distinct);
                        tally.is_broken = fault.is_bad_format() || index >= distinct;
                        let (case, reached) = (Some(index % distinct), output.reached());
                        first.get_or_insert(PlacedFault { fault, case, reached });
                        if tally.is_broken {
                            return Ok((tally, first));
                        }
                    }
                }
                index += 1;
            }
        }
        output.reader().expect_no_more();
        let leftover = self.judge.leftover(&mut output)?;
        tally.is_broken = leftover.is_some();
        Ok((
            tally,
            first.or(leftover.map(|fault| PlacedFault { fault, case: None, reached: None })),
        ))
    }
}
