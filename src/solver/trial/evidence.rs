//! A failed run as a user is shown it.

use std::sync::Arc;
use std::time::Duration;

use super::cause::Cause;
use super::input::{self, InputForm};
use super::settings::Trial;
use super::tally::Finding;
use crate::judge::Plan;
use crate::problem::Files;
use crate::problem::InputFormat;
use crate::puzzle::{Board, Distance};
use crate::solver::SolverError;
use crate::solver::run::{RunRecord, Sandbox, Usage};

/// A failed run, narrowed as far as it still fails.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Evidence {
    /// What went wrong.
    pub cause: Cause,
    /// The cases of the run. If there are several, neither half of them fails alone, unless they are a user's file.
    pub cases: Plan,
    /// What the input held: `cases`, repeated if they are fewer than the problem's minimum.
    pub given: Plan,
    /// The number, from 1, of the one case in the plan, or of the last case of the failed batch.
    pub case_number: u64,
    /// Whether there are several cases, and each was seen to pass in a run of its own.
    pub each_passes_alone: bool,
    /// The index among `cases` of the first without a right answer.
    pub suspect: Option<u64>,
    /// The distance of the one case, or of the suspect, unless a search ended at the problem's
    /// `impossible_above` without finding it.
    pub distance: Option<Distance>,
    /// The board on which that case's moves end, if they miss the goal.
    pub reached: Option<Board>,
    /// The first 2 KiB that the solver printed.
    pub stdout_start: Vec<u8>,
    /// The last 2 KiB of its stderr.
    pub stderr_end: Vec<u8>,
    /// The lines of stderr that name the cause of a crash, if its end does not.
    pub crash_report: Option<String>,
    /// What this run used.
    pub usage: Usage,
    /// The files that it was given.
    pub files: Option<Files>,
    /// Files with which the solver answers, if it printed nothing and was given none.
    pub wanted_files: Option<Files>,
    /// Whether the cases are extra ones, among which `case_number` then counts.
    pub is_extra: bool,
    /// The time that the solver took for the whole input in which it exceeded a time limit, if it then
    /// answered rightly in overtime. It is processor time or wall-clock time, as the limit is.
    pub slow_but_right: Option<Duration>,
    /// Whether the run was confined.
    pub was_confined: bool,
    /// Whether it failed in a way in which a right solver may fail in its sandbox.
    pub sandbox_may_be_the_cause: bool,
    /// What is known about a crash, each a phrase for a person.
    clues: Vec<String>,
    waited: Duration,
    format: InputFormat,
    form: Option<InputForm>,
    verbatim: Option<Arc<[u8]>>,
}

impl Evidence {
    pub(in crate::solver) fn new(
        finding: Finding,
        case_number: u64,
        trial: &Trial<'_>,
        clues: Vec<String>,
    ) -> Result<Self, SolverError> {
        let Finding { cases, suspect, cause, reached, slow_but_right, record, .. } = finding;
        let sandbox = trial.limits.sandbox.as_ref();
        let sandbox_may_be_the_cause =
            sandbox.is_some_and(|sandbox| may_be_to_blame(sandbox, &cause, &record));
        // `Evidence` has most of the record as public fields, so they are moved out of it here.
        let RunRecord { stdout_start, stderr_end, crash_report, usage, waited, .. } = record;
        let culprit = suspect.or((cases.len() == 1).then_some(0));
        let distance = culprit.map(|index| cases.known_distance(cases.case(index)));
        let given = trial.given(&cases);
        Ok(Self {
            is_extra: false,
            slow_but_right,
            waited,
            clues,
            was_confined: sandbox.is_some(),
            sandbox_may_be_the_cause,
            distance: distance.transpose()?.flatten(),
            each_passes_alone: false,
            given,
            reached,
            cause,
            cases,
            case_number,
            suspect,
            stdout_start,
            stderr_end,
            crash_report,
            usage,
            files: trial.files().cloned(),
            wanted_files: None,
            format: trial.problem.input.clone(),
            form: trial.form,
            verbatim: trial.verbatim.cloned(),
        })
    }

    /// What is known about a crash, in one line: that the output before it was right, the exception
    /// that ended it, or a compiler's warning that may explain it. It quotes the solver's own text.
    pub fn explanation(&self) -> Option<String> {
        (!self.clues.is_empty()).then(|| self.clues.join("; "))
    }

    /// Whether it exceeded the wall-clock limit while on a processor for under half of that time.
    pub fn was_mostly_idle(&self) -> bool {
        matches!(self.cause, Cause::TimeLimit(_))
            && 2.0 * self.usage.cpu_seconds < self.waited.as_secs_f64()
    }

    /// Whether the input was a user's file, which was not narrowed.
    pub fn is_verbatim(&self) -> bool {
        self.verbatim.is_some()
    }

    /// The form that the input was in, if not the clean one.
    pub fn form(&self) -> Option<InputForm> {
        self.form
    }

    /// The bytes that the solver was given, in parts of up to 2048 cases, or a test's file whole.
    pub fn input(&self) -> impl Iterator<Item = Vec<u8>> + use<> {
        input::text(&self.format, self.form, self.verbatim.as_ref(), &self.given)
    }
}

fn may_be_to_blame(sandbox: &Sandbox, cause: &Cause, record: &RunRecord) -> bool {
    // The filter ends a program that is built for another processor.
    #[cfg(unix)]
    if let Cause::Crash(status) = cause
        && std::os::unix::process::ExitStatusExt::signal(status) == Some(libc::SIGSYS)
    {
        return true;
    }
    // A C program whose `tmpfile` fails rarely says so.
    let gave_up = match cause {
        Cause::Crash(_) => true,
        Cause::Rejected(_) => record.stdout_start.is_empty(),
        _ => false,
    };
    let errors =
        [&record.stderr_start, &record.stderr_end].map(|text| String::from_utf8_lossy(text));
    gave_up && !sandbox.has_private_tmp() || errors.iter().any(|text| Sandbox::may_explain(text))
}
