//! The flags that limit one run of a solver, and the words for what it used.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::failure::{Failure, note};
use crate::cli::tool::interrupt;
use crate::problem::{Files, Problem};
use crate::solver::{Cause, FailedRun, Limits, Sandbox, Usage};
use clap::{Args, value_parser};

const SANDBOX_REMARK: &str = "the sandbox may be the cause, as --no-sandbox would show";

#[derive(Args)]
pub(crate) struct LimitOptions {
    /// Wall-clock time for one run, without waits for a core [default: 5, or 60 for several cases, and above the CPU limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Processor time for one run, children included [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    cpu_limit: Option<Duration>,
    /// Multiply the problem's time limit, where this machine is slower or faster than its judge
    #[arg(long, value_name = "X", value_parser = factor)]
    time_scale: Option<f64>,
    /// Resident memory for one run, children included [default: the problem's, or 1024 for a source]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Run in an empty folder with the input in IN, and judge OUT if the solver writes it
    #[arg(long, value_name = "IN,OUT")]
    files: Option<Files>,
    /// Confine compilers and solvers to their own files, with no network [default, except for your own solver]
    #[arg(long, overrides_with = "no_sandbox")]
    sandbox: bool,
    /// Run compilers and solvers with all your rights
    #[arg(long, overrides_with = "sandbox")]
    no_sandbox: bool,
}

/// Whose code a command runs, which decides whether it is confined by default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    User,
    Others,
}

impl LimitOptions {
    /// The limits, with any sandbox keeping the `hidden` paths from solvers. From here on, a signal ends
    /// the solvers before it ends this process.
    pub(crate) fn prepare<'a>(
        &self,
        author: Author,
        hidden: impl Iterator<Item = &'a Path>,
    ) -> Result<Limits, Failure> {
        interrupt::prepare_for_solvers();
        let mut limits = self.unconfined();
        limits.no_sandbox = self.no_sandbox;
        if self.confines(author) {
            // These two programs would give a solver its answers.
            let tool = std::env::current_exe().into_iter();
            let binaries = tool.flat_map(|tool| [tool.with_file_name("fewest-query"), tool]);
            limits.sandbox = Some(Sandbox::new(hidden.map(PathBuf::from).chain(binaries))?);
        }
        Ok(limits)
    }

    fn confines(&self, author: Author) -> bool {
        self.sandbox || author == Author::Others && !self.no_sandbox
    }

    /// Whether a flag was given that would mean nothing without a solver.
    pub(crate) fn has_any_flag(&self) -> bool {
        self.sandbox || self.unconfined() != Limits::default()
    }

    fn unconfined(&self) -> Limits {
        Limits {
            wall: self.time_limit,
            cpu: self.cpu_limit,
            memory_mib: self.memory_limit,
            files: self.files.clone(),
            time_scale: self.time_scale,
            ..Limits::default()
        }
    }

    /// Prints a note if --time-scale has no limit to multiply, so that it does not seem to have
    /// been applied.
    pub(crate) fn note_idle_scale(&self, problem: &Problem) {
        if self.time_scale.is_some() && (self.cpu_limit.is_some() || problem.time_limit.is_none()) {
            note(
                "--time-scale changes nothing here, as it multiplies only a problem's own time limit",
            );
        }
    }

    /// Why a solver could not be built or started, with a remark if its `errors` show that the sandbox may
    /// be the cause.
    pub(crate) fn reason_without_run(&self, author: Author, cause: &str, errors: &str) -> String {
        match self.confines(author) && Sandbox::may_explain(errors) {
            true => format!("{SANDBOX_REMARK}: {cause}"),
            false => cause.into(),
        }
    }

    /// Why a run failed, with the flag that may mend it.
    pub(crate) fn reason(&self, run: &FailedRun) -> String {
        let reason = self.explained_cause(run);
        // The remark comes first, since a row may cut a long reason short.
        if run.may_be_due_to_sandbox() { format!("{SANDBOX_REMARK}: {reason}") } else { reason }
    }

    fn explained_cause(&self, run: &FailedRun) -> String {
        let cause = &run.cause;
        let is_unused = |files: &&Files| files.are_demanded() && run.stdout_start().is_empty();
        let remark = if let Some(files) = &run.wanted_files {
            let (input, output) = (files.input(), files.output());
            format!("it printed nothing, and uses files: add --files {input},{output}")
        } else if let Some(files) = run.files.as_ref().filter(is_unused) {
            let (input, output) = (files.input(), files.output());
            format!(
                "it wrote nothing to {output}: this problem demands the files {input} and {output}, in place of stdin and stdout"
            )
        } else if let Some(time) = run.slow_but_right {
            let remedy = match cause {
                Cause::CpuLimit(_) if self.cpu_limit.is_some() => "--cpu-limit allows more",
                Cause::CpuLimit(_) => "on a machine slower than the judge, use --time-scale",
                _ => "--time-limit allows more",
            };
            format!(
                "right, but slow: it answered the whole input in {:.2} s; {remedy}",
                time.as_secs_f64()
            )
        } else if run.was_mostly_idle() {
            "it used little CPU time, so it was sleeping or waiting".into()
        } else if !run.clues.is_empty() {
            run.clues.join("; ")
        } else {
            return cause.to_string();
        };
        format!("{cause} ({remark})")
    }
}

/// The seconds of processor time and the MiB, rounded up to the digits that mean something.
pub(crate) fn rounded(usage: Usage) -> (f64, f64) {
    ((usage.cpu_seconds * 1e3).ceil() / 1e3, (usage.peak_mib * 10.0).ceil() / 10.0)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds between 0.001 and 1000000")
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f64| (0.001..=1000.0).contains(factor));
    factor.ok_or("give a factor between 0.001 and 1000, such as 2")
}
