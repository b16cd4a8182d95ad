//! `fewest stress`: tests one solver, which is a command or a `source`.
//!
//! `options` has the flags that `grade` shares. `report` words the result, with the words for
//! each `failure`, its `boards`, the command to `repeat` it, and any `hint` at other options.

mod boards;
mod failure;
mod hint;
mod options;
mod repeat;
mod report;
mod source;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

use crate::cli::failure::{Failure, note};
use crate::cli::tool::limits::Author;
use crate::cli::tool::options::{DialectOptions, one_of};
use crate::cli::tool::output::json_line;
use crate::cli::tool::progress::Progress;
use crate::cli::tool::submissions::{EntryOption, note_added_headers};
use crate::cli::tool::{interrupt, limits, output};
use crate::judge::{Plan, TestFile};
use crate::problem::Problem;
use crate::solver::{self, Expect, FailedRun, Mismatch, Program, Solver};
use crate::text::AnswerForm;
use clap::{ArgMatches, Args};

pub(crate) use failure::FailureReport;
pub(crate) use hint::OptionsHint;
pub(crate) use options::{FAILURES_FOLDER, TestOptions};
pub(crate) use repeat::Repeat;
use report::Summary;
pub(crate) use report::what_extra_cases_show;

/// Run a solver on cases of every distance, and judge its answers
#[derive(Args)]
#[command(
    override_usage = "fewest stress [OPTIONS] SOURCE\n       fewest stress [OPTIONS] -- COMMAND...",
    after_help = "\
Without --sandbox, your solver runs with all your rights.

Examples:
  fewest stress solver.cpp
  fewest stress -- ./my-solver
  fewest stress --problem p1225 -- ./my-solver
  fewest stress --answer moves --forms -- python3 solver.py
  fewest stress --all --batch 1000000 -- fewest-query"
)]
#[command(mut_arg("entry", |entry| entry.conflicts_with("command")))]
#[command(mut_arg("columns", |columns| columns.requires("input")))]
#[command(mut_arg("header", |header| header.requires("input")))]
#[command(mut_arg("no_header", |no_header| no_header.requires("input")))]
#[command(mut_arg("skip", |skip| skip.requires("input")))]
#[command(mut_arg("scrambles", |scrambles| scrambles.requires("input")))]
pub(crate) struct StressArgs {
    /// Run the solver once, on this saved input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "all", "extra", "forms"])]
    input: Option<PathBuf>,
    /// Take and confine the solver as `grade` does: from a student's folder or zip, a source or an executable
    #[arg(long, value_name = "PATH", conflicts_with = "command")]
    submission: Option<PathBuf>,
    #[command(flatten)]
    entry: EntryOption,
    /// Go on after a failure, and count failures by distance
    #[arg(long)]
    keep_going: bool,
    /// Also try CRLF, trailing spaces, no final newline and no blank line between boards
    #[arg(long)]
    forms: bool,
    /// What the solver prints: the distance, or a heuristic that is never above it
    #[arg(long, default_value = "exact", value_parser = one_of(&[Expect::Exact, Expect::LowerBound], Expect::name))]
    expect: Expect,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// A C, C++, Python, Java or Rust source; or a program and its arguments, which no shell reads
    #[arg(
        trailing_var_arg = true,
        required_unless_present = "submission",
        value_name = "SOURCE|COMMAND"
    )]
    command: Vec<OsString>,
    #[command(flatten)]
    test: TestOptions,
    #[command(flatten)]
    dialect: DialectOptions,
}

impl StressArgs {
    pub(crate) fn run(self, typed: &ArgMatches) -> Result<(), Failure> {
        let (stress, typed) = self.with_trailing_options(typed)?;
        stress.judge(&Repeat::new(&typed, stress.solver_words()))
    }

    fn judge(&self, repeat: &Repeat) -> Result<(), Failure> {
        let (problem, plan) = self.test.load()?;
        let problem = self.dialect.apply(problem);
        if self.expect == Expect::LowerBound && problem.output.form != AnswerForm::Count {
            let remedy =
                if problem.name.is_some() { "add --answer count" } else { "leave out --answer" };
            return Err(Failure::usage(format!("a lower bound is only a count; {remedy}")));
        }
        let author = if self.submission.is_some() { Author::Others } else { Author::User };
        let limits = self.test.prepare(author, self.input.as_deref().into_iter())?;
        let mut program = None;
        if let Some(source) = self.submitted()? {
            let compiled = source.compile(limits.sandbox.as_ref(), interrupt::flow);
            interrupt::check()?;
            match compiled? {
                Ok(compiled) => note_added_headers(&source, program.insert(compiled)),
                Err(failure) => {
                    let (cause, errors) = (failure.to_string(), &failure.messages);
                    let reason = self.test.limits.reason_without_run(author, &cause, errors);
                    return source::reject(&failure, &reason, &plan, self.json);
                }
            }
        }
        let command = Solver::command(&self.command);
        let solver = program.as_ref().map_or(&command, Program::solver);
        let (report, mismatch) = self.test(solver, &problem, plan, limits)?;
        let hint = mismatch.map(|mismatch| OptionsHint::new(&problem, &mismatch));

        let kept = self.input.as_deref().filter(|input| input.is_file());
        let save =
            |run: &'_ FailedRun| FailureReport::new(run, &problem, &self.test, Some(repeat), kept);
        let mut first = report.first_failure.as_ref().map(save).transpose()?;
        if let (Some(first), Some(hint)) = (&mut first, &hint) {
            first.add_hint(hint);
        }
        if self.forms && report.stopped_at.is_none() && report.forms.is_empty() {
            note(
                "the input forms were not tried, as the solver fails their cases in the clean one",
            );
        }
        let form_failures = report.forms.iter().filter_map(|(_, failure)| failure.as_ref());
        let summary = Summary {
            puzzle: problem.puzzle.to_string(),
            standard: program.as_ref().and_then(Program::standard),
            added_headers: program.as_ref().map_or(&[], Program::added_headers),
            lower_bound: self.expect == Expect::LowerBound,
            first,
            form_failures: form_failures.map(save).collect::<Result<_, _>>()?,
            report: &report,
        };
        if !self.json && std::io::stderr().is_terminal() {
            let (seconds, mib) = limits::rounded(report.usage);
            note(format!("one run used at most {seconds} s of CPU time and {mib} MiB"));
        }
        let text = if self.json { json_line(&summary.as_json()) } else { summary.as_text() };
        output::print_verdict(&text, report.passed())
    }

    fn test(
        &self,
        solver: &Solver,
        problem: &Problem,
        plan: Plan,
        limits: solver::Limits,
    ) -> Result<(solver::Report, Option<Mismatch>), Failure> {
        let progress = Progress::new("testing");
        let stress = self.test.stress(problem, plan, limits, &progress);
        let stress = stress.expect(self.expect).keep_going(self.keep_going).forms(self.forms);
        let result = match &self.input {
            Some(input) => {
                stress.run_input(solver, &TestFile::at(input)).map(|report| (report, None))
            }
            None => (stress.run(solver))
                .and_then(|report| stress.mismatch(solver, &report).map(|hint| (report, hint))),
        };
        interrupt::check()?;
        Ok(result?)
    }
}
