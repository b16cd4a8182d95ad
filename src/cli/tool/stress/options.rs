//! The options that `stress` and `grade` share.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::cli::failure::{Failure, note};
use crate::cli::tool::interrupt;
use crate::cli::tool::limits::{Author, LimitOptions};
use crate::cli::tool::options::{ProblemOptions, judging_oracle};
use crate::cli::tool::progress::Progress;
use crate::error::ErrorKind;
use crate::judge::{Domain, Plan};
use crate::problem::{InputFormat, Problem};
use crate::solver::{Limits, Stress};
use clap::{Args, value_parser};

/// The number of extra cases of each kind after the default plan, and the processor time that cuts them short.
const DEFAULT_EXTRA_CASES: u64 = 1000;
const DEFAULT_EXTRA_CPU: Duration = Duration::from_secs(5);
/// However slow a solver is, a fault on 1% of a kind passes so many cases with only one seed in 150.
const LEAST_EXTRA_CASES: u64 = 500;

pub(crate) const FAILURES_FOLDER: &str = "fewest-failures";

#[derive(Args)]
pub(crate) struct TestOptions {
    /// How many cases [default: 200, or enough for every distance, piece count and one full input]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MAX_LISTED))]
    cases: Option<u64>,
    /// Try every input there is
    #[arg(long, conflicts_with = "cases")]
    all: bool,
    /// After the plan passes, try N random solvable cases and N impossible ones [default: 1000, or at least 500 for a slow solver; 0 with --cases, --all or --batch]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=Plan::MAX_LISTED))]
    extra: Option<u64>,
    /// The same seed gives the same plan
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give each run N cases: one a line, or in the layout of --problem
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    batch: Option<u64>,
    /// How many solvers run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    #[command(flatten)]
    pub(crate) limits: LimitOptions,
    /// The folder for failing inputs
    #[arg(long, value_name = "DIR", default_value = FAILURES_FOLDER)]
    pub(crate) save: PathBuf,
    #[command(flatten)]
    problem: ProblemOptions,
}

impl TestOptions {
    pub(crate) fn load(&self) -> Result<(Problem, Plan), Failure> {
        let mut problem = self.problem.load()?.problem;
        if self.batch.is_some() && problem.name.is_none() {
            let counted = problem.input.counted;
            problem.input = InputFormat::bulk(&problem.puzzle);
            problem.input.counted = counted;
        }
        self.limits.note_idle_scale(&problem);
        let domain = Arc::new(Domain::for_problem(
            judging_oracle(&problem.puzzle, self.problem.budget),
            &problem,
        )?);
        let plan = self.plan(&problem, &domain)?;
        domain.untried_distances(plan.cases())?.into_iter().for_each(note);
        Ok((problem, plan))
    }

    fn plan(&self, problem: &Problem, domain: &Arc<Domain>) -> Result<Plan, Failure> {
        let input_cases = self.batch.unwrap_or(problem.input.planned_cases);
        let plan = match (self.all, self.cases) {
            (true, _) => Plan::all(domain.clone(), self.seed),
            (_, None) if problem.name.is_some() => {
                Plan::filling(domain.clone(), input_cases, self.seed)
            }
            (_, cases) => Plan::sample(domain.clone(), cases, self.seed),
        };
        match plan {
            Ok(plan)
                if plan.len().div_ceil(input_cases) > Plan::MAX_LISTED && self.batch.is_none() =>
            {
                Err(Failure::usage(format!(
                    "--all would start the solver {} times; add --batch 1000000 to give it many \
                     cases a run, or use --cases N",
                    plan.len().div_ceil(input_cases)
                )))
            }
            Ok(plan) => Ok(plan),
            Err(error) if error.kind() != ErrorKind::TooLarge => Err(error.into()),
            Err(too_many) => Err(Failure::usage(format!(
                "--all cannot run: {} has {too_many}; use --cases N for a sample of every distance",
                domain.oracle().puzzle()
            ))),
        }
    }

    /// The limits, as [`LimitOptions::prepare`] gives them. The saved failures are hidden too.
    pub(crate) fn prepare<'a>(
        &'a self,
        author: Author,
        hidden: impl Iterator<Item = &'a Path>,
    ) -> Result<Limits, Failure> {
        self.limits.prepare(author, hidden.chain([&*self.save]))
    }

    pub(crate) fn stress<'a>(
        &self,
        problem: &Problem,
        plan: Plan,
        limits: Limits,
        progress: &'a Progress,
    ) -> Stress<'a> {
        let (extra, cpu_budget) = match self.extra {
            Some(cases) => (cases, None),
            None if self.cases.is_some() || self.all || self.batch.is_some() => (0, None),
            None => (DEFAULT_EXTRA_CASES, Some(DEFAULT_EXTRA_CPU)),
        };
        Stress::new(problem.clone(), plan)
            .extra(extra, cpu_budget)
            .least_extra(LEAST_EXTRA_CASES)
            .batch(self.batch.and_then(NonZeroU64::new))
            .jobs(self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())))
            .limits(limits)
            .on_progress(|done, total| {
                progress.show(done, total);
                interrupt::flow()
            })
    }
}
