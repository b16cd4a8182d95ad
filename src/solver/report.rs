//! The result of a stress test, as data.

use std::fmt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use super::input::{self, InputForm};
use super::tally::Finding;
use super::trial::Trial;
use super::{Extra, Files, Solver, SolverError, Usage, file_names, warnings};
use crate::judge::{Fault, Plan};
use crate::problem::InputFormat;
use crate::puzzle::{Board, Distance};
use crate::text::byte_count;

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
    /// Batches that fail although both their halves pass; 0 if the test stopped early.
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

/// The cases of one distance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// Those with a right answer.
    pub passed: u64,
    /// Those without.
    pub failed: u64,
    /// The sum of the counts that the solver gave for those that passed.
    pub claimed: f64,
}

impl Count {
    /// Passed or failed.
    pub fn cases(self) -> u64 {
        self.passed + self.failed
    }
}

/// Why a run failed: the first of these that applies.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It printed more than this many bytes.
    OutputLimit(u64),
    /// It held more than this many MiB.
    MemoryLimit(u64),
    /// It used more processor time than this.
    CpuLimit(Duration),
    /// It was still running after this long.
    TimeLimit(Duration),
    /// It ended with something other than success.
    Crash(ExitStatus),
    /// The judge rejected its output.
    Rejected(Fault),
}

impl Cause {
    /// `output-limit`, `memory-limit`, `time-limit`, `crash`, `bad-format` or `wrong-answer`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::OutputLimit(_) => "output-limit",
            Self::MemoryLimit(_) => "memory-limit",
            Self::CpuLimit(_) | Self::TimeLimit(_) => "time-limit",
            Self::Crash(_) => "crash",
            Self::Rejected(fault) if fault.is_bad_format() => "bad-format",
            Self::Rejected(_) => "wrong-answer",
        }
    }

    /// Whether another such run would cost a whole time limit again.
    pub(crate) fn is_slow(&self) -> bool {
        matches!(self, Self::CpuLimit(_) | Self::TimeLimit(_))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutputLimit(bytes) => {
                write!(f, "the solver printed more than {}", byte_count((*bytes).into()))
            }
            Self::MemoryLimit(mib) => write!(f, "the solver used more than {mib} MiB of memory"),
            Self::CpuLimit(time) => {
                write!(f, "the solver used more than {} s of CPU time", time.as_secs_f64())
            }
            Self::TimeLimit(time) => {
                write!(f, "the solver was still running after {} s", time.as_secs_f64())
            }
            Self::Crash(status) => write!(f, "the solver ended with {status}"),
            Self::Rejected(fault) => fault.fmt(f),
        }
    }
}

/// A failed run, narrowed as far as it still fails, with all that is needed to repeat it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Evidence {
    /// What went wrong.
    pub cause: Cause,
    /// The cases of the run. If there are several, neither half of them fails alone.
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
    /// The time that the solver took for the whole input in which it passed a time limit, if it then
    /// answered rightly in overtime. It is processor time or wall-clock time, as the limit is.
    pub slow_but_right: Option<Duration>,
    /// What is known about a crash, each a phrase for a person.
    clues: Vec<String>,
    waited: Duration,
    pub(super) solver: Solver,
    pub(super) memory_mib: Option<u64>,
    format: InputFormat,
    form: Option<InputForm>,
    verbatim: Option<Arc<[u8]>>,
}

impl Evidence {
    pub(super) fn new(
        finding: Finding,
        case_number: u64,
        trial: &Trial<'_>,
    ) -> Result<Self, SolverError> {
        let Finding {
            cases,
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
        } = finding;
        let culprit = suspect.or((cases.len() == 1).then_some(0));
        let distance = culprit.map(|index| cases.known_distance(cases.case(index)));
        let given = trial.given(&cases);
        let mut evidence = Self {
            is_extra: false,
            slow_but_right,
            waited,
            clues: match cause {
                Cause::Crash(status) if trial.explains => {
                    crash_clues(trial, status, output_was_right, last_words)?
                }
                _ => Vec::new(),
            },
            solver: trial.solver.clone(),
            memory_mib: trial.limits(&given).memory_mib,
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
            files: trial.limits.files.clone(),
            wanted_files: None,
            format: trial.problem.input.clone(),
            form: trial.form,
            verbatim: trial.verbatim.cloned(),
        };
        if trial.explains {
            evidence.wanted_files = file_names::find(trial, &evidence)?;
        }
        Ok(evidence)
    }

    /// What is known about a crash, in one line: that the output before it was right, the exception
    /// that ended it, or a compiler's warning that may explain it. It quotes the solver's own text.
    pub fn explanation(&self) -> Option<String> {
        (!self.clues.is_empty()).then(|| self.clues.join("; "))
    }

    /// Whether it passed the wall-clock limit while on a processor for under half of that time.
    pub fn was_mostly_idle(&self) -> bool {
        matches!(self.cause, Cause::TimeLimit(_))
            && 2.0 * self.usage.cpu_seconds < self.waited.as_secs_f64()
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

fn crash_clues(
    trial: &Trial<'_>,
    status: ExitStatus,
    output_was_right: bool,
    last_words: Option<String>,
) -> Result<Vec<String>, SolverError> {
    let recipe = trial.solver.recipe();
    let warning = recipe
        .map(|recipe| warnings::likely_cause(recipe, status.code().is_some(), trial.check_stop));
    let has_main = recipe.is_some_and(|recipe| recipe.language.is_c_or_cpp());
    let demand = match status.code() {
        None => "but it crashed afterwards",
        Some(_) if has_main => "but `main` must return 0",
        Some(_) => "but it must exit with 0",
    };
    let clues = [
        output_was_right.then(|| format!("its answer was right, {demand}")),
        last_words.map(|words| format!("stderr: {words}")),
        warning.transpose()?.flatten().map(|warning| format!("the compiler says {warning}")),
    ];
    // The solver's own text must not command a terminal.
    Ok(clues.into_iter().flatten().map(|clue| clue.replace(char::is_control, " ")).collect())
}
