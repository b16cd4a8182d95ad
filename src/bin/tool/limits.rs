//! The flags that limit one run of a solver, and the words for what it used.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use fewest::problem::Problem;
use fewest::solver::{Cause, Evidence, Files, Limits, Sandbox, Usage};

use crate::shared::failure::{Failure, note};
use crate::tool::interrupt;

#[derive(Args)]
pub(crate) struct LimitOptions {
    /// Wall-clock time for one run [default: 5, or 60 for several cases, and above the CPU limit]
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
    /// Confine compilers and solvers to their own files, with no network; it needs Linux 6.12
    #[arg(long)]
    pub(crate) sandbox: bool,
}

impl LimitOptions {
    /// The limits, with a sandbox that keeps the `hidden` paths from solvers if one was asked for. From
    /// here on, a signal ends the solvers before it ends this process.
    pub(crate) fn prepare<'a>(
        &self,
        hidden: impl Iterator<Item = &'a Path>,
    ) -> Result<Limits, Failure> {
        interrupt::prepare_for_solvers();
        let mut limits = self.unconfined();
        if self.sandbox {
            // These two programs would give a solver its answers.
            let tool = std::env::current_exe().into_iter();
            let binaries = tool.flat_map(|tool| [tool.with_file_name("fewest-query"), tool]);
            limits.sandbox = Some(Sandbox::new(hidden.map(PathBuf::from).chain(binaries))?);
        }
        Ok(limits)
    }

    pub(crate) fn has_any_flag(&self) -> bool {
        self.sandbox || self.unconfined() != Limits::default()
    }

    fn unconfined(&self) -> Limits {
        let mut limits = Limits::default();
        limits.wall = self.time_limit;
        limits.cpu = self.cpu_limit;
        limits.memory_mib = self.memory_limit;
        limits.files = self.files.clone();
        limits.scaled_second = self.time_scale.map(Duration::from_secs_f64);
        limits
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

    /// Prints a note if the errors of a solver or of its compiler show that the sandbox may be what made it
    /// fail.
    pub(crate) fn note_refusal(&self, solver: &str, errors: &str) {
        let refusals = ["Permission denied", "Operation not permitted"];
        if self.sandbox && refusals.iter().any(|refusal| errors.contains(refusal)) {
            note(format!(
                "{solver} was refused something that --sandbox forbids, which may be why it fails; only \
                 `grade --by-folder` builds a program of several files in the sandbox"
            ));
        }
    }

    /// Why a run failed, with the flag that may mend it.
    pub(crate) fn reason(&self, evidence: &Evidence) -> String {
        let cause = &evidence.cause;
        let remark = if let Some(files) = &evidence.wanted_files {
            let (input, output) = (files.input(), files.output());
            format!("it printed nothing, and uses files: add --files {input},{output}")
        } else if let Some(time) = evidence.slow_but_right {
            let remedy = match cause {
                Cause::CpuLimit(_) if self.cpu_limit.is_some() => "--cpu-limit allows more",
                Cause::CpuLimit(_) => "on a machine slower than the judge, use --time-scale",
                _ => "--time-limit allows more",
            };
            format!(
                "right, but slow: it answered the whole input in {:.2} s; {remedy}",
                time.as_secs_f64()
            )
        } else if evidence.was_mostly_idle() {
            "it used little CPU time: it was waiting, or the machine is busy and needs fewer \
             --jobs or a longer --time-limit"
                .into()
        } else if let Some(explanation) = evidence.explanation() {
            explanation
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
