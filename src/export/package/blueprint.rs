//! The one description of a package that every format is written from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::error::PackageError;
use super::options::{Format, Options};
use super::subtasks::{Subtask, may_be_impossible};
use super::{drawing, own, samples, story};
use crate::export::{
    CheckerProtocol, SourceError, checker_source, solution_source, validator_source,
};
use crate::judge::{Domain, Protocol, TestMaker, TestTexts};
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::puzzle::{Case, Distance, Puzzle};
use crate::solver::Opponents;

#[derive(Debug)]
pub(super) struct Blueprint {
    pub(super) format: Format,
    pub(super) problem: Problem,
    pub(super) time_limit: Duration,
    pub(super) memory_mib: u64,
    /// The setter's story in Markdown. It may be empty.
    pub(super) story: String,
    pub(super) checker: String,
    pub(super) validator: String,
    pub(super) solution: Result<String, SourceError>,
    /// All the cases that the problem allows.
    pub(super) domain: Arc<Domain>,
    pub(super) may_be_impossible: bool,
    pub(super) samples: Vec<Test>,
    /// The files of the setter's own tests.
    pub(super) own_files: Vec<PathBuf>,
    /// Whether subtasks were asked for. If not, there is one subtask that has every distance.
    pub(super) is_scored: bool,
    pub(super) subtasks: Vec<Subtask>,
    /// The distances that were found in the domain, if there are subtasks.
    pub(super) distances: Vec<Distance>,
    /// Those of them that no subtask has.
    pub(super) untested: Vec<Distance>,
}

#[derive(Debug)]
pub(super) struct Test {
    /// The name of the test's files. It has one run of digits, which no other test shares, because
    /// some judges pair files by that. Samples are numbered apart.
    pub(super) name: String,
    pub(super) cases: Vec<Case>,
    pub(super) texts: TestTexts,
}

impl Blueprint {
    pub(super) fn new(
        problem: &Problem,
        options: &Options,
        opponents: &Opponents<'_>,
        oracle: &dyn Fn(&Puzzle) -> Oracle,
    ) -> Result<Self, PackageError> {
        let mut problem = problem.clone();
        let (format, (time_limit, asked_mib)) = (options.format, problem.limits_or_defaults());
        let memory_mib = format.other_memory_limit(asked_mib).map_or(asked_mib, |(mib, _)| mib);
        (problem.time_limit, problem.memory_limit) = (Some(time_limit), Some(memory_mib));
        problem.files.take_if(|files| !format.takes(files));
        drawing::check_size(&problem, options)?;
        let (checker, validator, solution) = match format {
            // Kattis demands an accepted solution, so here a failure to generate one is an error.
            Format::Kattis | Format::Kattis2025 => {
                (CheckerProtocol::Kattis, Protocol::Kattis, Ok(solution_source(&problem)?))
            }
            Format::Luogu => (CheckerProtocol::Luogu, Protocol::Testlib, solution_source(&problem)),
            _ => (CheckerProtocol::Testlib, Protocol::Testlib, solution_source(&problem)),
        };
        let (checker, validator) =
            (checker_source(&problem, checker)?, validator_source(&problem, validator)?);
        let story = story::read(&problem)?;
        let domain = Arc::new(Domain::for_problem(oracle(&problem.puzzle), &problem)?);
        // The setter's samples are read first, so that a fault in them shows before the long work.
        let mut inputs = samples::given(&problem, &domain)?;
        let is_scored = !options.subtasks.is_empty();
        let distances = if is_scored { domain.distances()? } else { Vec::new() };
        let subtasks = match is_scored {
            true => Subtask::divide(&problem, &distances, options, oracle)?,
            false => vec![Subtask::whole(problem.clone(), domain.clone())],
        };
        let is_tested =
            |&found: &Distance| subtasks.iter().any(|one| one.problem.allowed.contains(found));
        let untested = distances.iter().copied().filter(|found| !is_tested(found)).collect();
        let own = own::read(&problem, &domain, &subtasks)?;
        let mut blueprint = Self {
            format,
            time_limit,
            memory_mib,
            story,
            checker,
            validator,
            solution,
            may_be_impossible: may_be_impossible(&problem, &domain),
            domain,
            problem,
            samples: Vec::new(),
            own_files: own.iter().map(|test| test.path.clone()).collect(),
            is_scored,
            subtasks,
            distances,
            untested,
        };
        let tests = drawing::tests(&blueprint, options, opponents, &own)?;
        for (subtask, tests) in blueprint.subtasks.iter_mut().zip(tests) {
            subtask.tests = tests;
        }
        if inputs.is_empty() {
            inputs = samples::drawn(&blueprint, options.seed)?;
        }
        let maker = TestMaker::new(&blueprint.domain, &blueprint.problem)?;
        for (number, cases) in (1..).zip(inputs) {
            let name = format!("auto{number}");
            blueprint.samples.push(Test { name, texts: maker.texts(&cases)?, cases });
        }
        Ok(blueprint)
    }

    pub(super) fn title(&self) -> &str {
        let Problem { title, name, puzzle, .. } = &self.problem;
        title.as_deref().or(name.as_deref()).unwrap_or(puzzle.name())
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.subtasks.iter().flat_map(|subtask| &subtask.tests)
    }
}
