//! Runs the solver once on some cases, and judges what it prints as that arrives.

use std::sync::Arc;
use std::time::Duration;

use super::input::{self, InputForm};
use super::limits::Bounds;
use super::process::{Ending, FinishedRun, Run, StopCheck};
use super::shared::SharedByRuns;
use super::tally::{Finding, Tally};
use super::{Cause, Limits, Solver, SolverError, folder};
use crate::judge::{Fault, Judge, Output, Plan, Verdict};
use crate::problem::{AnswerForm, Problem};
use crate::puzzle::{Board, Space};

/// What a run may print beyond the longest right answers.
const EXTRA_OUTPUT_BYTES: u64 = 8 << 20;
/// A failed run that left files is a verdict only if the disk has room for them and this much more.
const SPARE_ROOM_BYTES: u64 = 1 << 20;
/// Only this much of those files counts, or a solver that fills the disk would end the whole test.
const MOST_COUNTED_FILE_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) solver: &'a Solver,
    pub(super) problem: &'a Problem,
    pub(super) form: Option<InputForm>,
    /// A test's own bytes, in place of the cases in the problem's layout.
    pub(super) verbatim: Option<&'a Arc<[u8]>>,
    pub(super) judge: Judge<'a>,
    /// The most cases in one input, if that overrides the problem's.
    pub(super) batch: Option<u64>,
    pub(super) limits: &'a Limits,
    /// How many runs share a core.
    pub(super) crowd: u32,
    pub(super) shared: &'a SharedByRuns,
    /// Whether a failure is looked into, by overtime, further runs and the compiler, to say why.
    pub(super) explains: bool,
    pub(super) check_stop: StopCheck<'a>,
}

/// The first fault of an output.
struct PlacedFault {
    fault: Fault,
    case: Option<u64>,
    reached: Option<Board>,
}

impl Trial<'_> {
    /// How many cases fill an input.
    pub(super) fn full(&self) -> u64 {
        self.batch.unwrap_or(self.problem.input.planned_cases).max(1)
    }

    /// For runs whose failure is not shown as it is, and so needs no overtime.
    pub(super) fn without_explanations(&self) -> Self {
        Self { explains: false, ..*self }
    }

    /// What an input of these cases holds. Repeating them reaches the problem's minimum, and brings
    /// in no other case that could be to blame.
    pub(super) fn given(&self, cases: &Plan) -> Plan {
        cases.repeated_to(self.full().min(*self.problem.input.cases.start()))
    }

    pub(super) fn input(&self, given: &Plan) -> impl Iterator<Item = Vec<u8>> + use<> {
        input::text(&self.problem.input, self.form, self.verbatim, given)
    }

    pub(super) fn failure(&self, cases: &Plan) -> Result<Option<Finding>, SolverError> {
        Ok(self.run(cases, &|_| {})?.1)
    }

    /// `judged` is told, now and then, how many answers are judged.
    pub(super) fn run(
        &self,
        cases: &Plan,
        judged: &dyn Fn(u64),
    ) -> Result<(Tally, Option<Finding>), SolverError> {
        let given = self.given(cases);
        let limits = self.limits(&given);
        let folder = self.shared.take_empty_folder();
        let mut run = Run::start(self.solver, self.input(&given), folder, limits, self.check_stop)?;
        if self.shared.worst_usage().peak_mib <= 1.0 {
            run.measure_closely();
        }
        let (mut tally, fault) = self.judge_output(&given, cases.len(), &mut run, judged)?;
        let FinishedRun {
            ending,
            succeeded_late,
            waited,
            stdout_start,
            stderr_end,
            crash_report,
            last_words,
            usage,
            files_left,
            empty_folder,
            ..
        } = run.finish()?;
        self.shared.record(usage);
        self.shared.keep_empty_folder(empty_folder);
        tally.cpu_seconds = usage.cpu_seconds;

        let output_was_right = fault.is_none();
        let suspect = fault.as_ref().and_then(|fault| fault.case);
        let mut reached = None;
        let cause = match (ending, fault) {
            (Ending::OutputLimit, _) => Cause::OutputLimit(limits.output_bytes),
            (Ending::TimeLimit, _) => Cause::TimeLimit(limits.wall),
            (Ending::CpuLimit(time), _) => Cause::CpuLimit(time),
            (Ending::MemoryLimit(mib), _) => Cause::MemoryLimit(mib),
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
            _ => waited,
        });
        if cases.len() == 1 {
            // A right answer does not make up for a crash after it.
            tally = Tally::default();
            tally.cpu_seconds = usage.cpu_seconds;
            tally.at(cases.truth(cases.case(0))?).failed = 1;
        }
        Ok((
            tally,
            Some(Finding {
                cases: cases.clone(),
                suspect,
                cause,
                reached,
                stdout_start,
                stderr_end,
                crash_report,
                last_words,
                output_was_right,
                slow_but_right,
                waited,
                usage,
            }),
        ))
    }

    pub(super) fn limits(&self, cases: &Plan) -> Bounds<'_> {
        let puzzle = cases.oracle().puzzle();
        let cells = u64::from(puzzle.size().cells());
        // A sliding tile may have to go round and round. No line needs more than 16 bytes.
        let longest = if Space::standard(puzzle).is_labelled() {
            cells.pow(3)
        } else {
            cells.max(cells * cells / 4)
        };
        let output = &self.problem.output;
        let moves = if output.form == AnswerForm::Count { 0 } else { longest };
        let wording = output.heading_of(cases.len()).len()
            + (output.impossible.len() + output.answer_separator.len()).saturating_sub(16);
        let bytes = EXTRA_OUTPUT_BYTES + cases.len() * (16 * (1 + moves) + wording as u64);
        Bounds::new(self, cases.len(), bytes)
    }

    /// Counts the answers to the first `own` cases, which the rest only repeat.
    fn judge_output(
        &self,
        given: &Plan,
        own: u64,
        run: &mut Run<'_>,
        judged: &dyn Fn(u64),
    ) -> Result<(Tally, Option<PlacedFault>), SolverError> {
        let (mut output, mut tally, mut first) = (Output::new(run), Tally::default(), None);
        let mut index = 0;
        for part in given.parts() {
            judged(index.min(own));
            let truths = given.truths(&part)?;
            for (&case, &truth) in part.iter().zip(&truths) {
                match self.judge.answer(case, truth, &mut output)? {
                    Verdict::Accepted(_) if index >= own => {}
                    Verdict::Accepted(claimed) => {
                        let count = tally.at(truth);
                        count.passed += 1;
                        count.claimed += f64::from(claimed.moves().unwrap_or(0)) + output.fraction;
                    }
                    Verdict::Rejected(fault) => {
                        tally.at(truth).failed += u64::from(index < own);
                        tally.is_broken = fault.is_bad_format() || index >= own;
                        let (case, reached) = (Some(index % own), output.reached());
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
