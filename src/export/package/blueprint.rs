//! The one description of a package that every format is written from.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::error::PackageError;
use super::options::{Format, Options};
use super::subtasks::{Subtask, may_be_impossible};
use super::{samples, story};
use crate::export::{
    CheckerProtocol, SourceError, checker_source, solution_source, validator_source,
};
use crate::judge::{Domain, Protocol, TestMaker, TestTexts};
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::puzzle::{Case, Distance, Puzzle};
use crate::solver::Opponents;

/// The start of every generated test's name, which tells it from a user's own.
pub(super) const TEST_PREFIX: &str = "auto";
/// The number of cases in a package by default. Three quarters of them are typical, so a solver
/// that is wrong on 5% of inputs passes fewer than one package in 2000.
const DEFAULT_CASES: u64 = 200;
/// The fewest tests that are spread over the distances.
const SPREAD_TESTS: u64 = 20;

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
            is_scored,
            subtasks,
            distances,
            untested,
        };
        blueprint.draw_tests(options, opponents)?;
        if inputs.is_empty() {
            inputs = samples::drawn(&blueprint, options.seed)?;
        }
        let maker = TestMaker::new(&blueprint.domain, &blueprint.problem)?;
        for (number, cases) in (1..).zip(inputs) {
            let name = format!("{TEST_PREFIX}{number}");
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

    /// Draws the tests of each subtask, and adds inputs that the opponents fail.
    fn draw_tests(
        &mut self,
        options: &Options,
        opponents: &Opponents<'_>,
    ) -> Result<(), PackageError> {
        let most = self.format.most_tests(self.time_limit).unwrap_or(u64::MAX);
        let (mut hunted, seeds) = (Vec::new(), self.seeds(options.seed));
        for (Subtask { problem, domain, .. }, &seed) in self.subtasks.iter().zip(&seeds) {
            hunted.push(opponents.hunt(problem, domain, seed)?);
        }
        // Where the judge allows few tests, each wrong solver keeps fewer of its inputs, but always
        // its easiest.
        let beaten = hunted.iter().flatten().filter(|inputs| !inputs.is_empty()).count() as u64;
        let each = usize::try_from((most / 3 / beaten.max(1)).max(1)).unwrap_or(usize::MAX);
        hunted.iter_mut().flatten().for_each(|inputs| inputs.truncate(each));
        let room = most.saturating_sub(hunted.iter().flatten().flatten().count() as u64);

        let size = TestMaker::ordinary_size(&self.problem);
        let enough = SPREAD_TESTS + (DEFAULT_CASES - SPREAD_TESTS).div_ceil(size);
        let quotas = self.quotas(options.tests.unwrap_or(enough.min(room)));
        let (mut drawn, mut seen) = (Vec::new(), BTreeSet::new());
        for (place, (subtask, hunted)) in self.subtasks.iter().zip(hunted).enumerate() {
            let (spread, mut count) = quotas[place];
            if self.format == Format::Luogu && options.tests.is_none() {
                // Each test there must be worth a point of its own subtask.
                let added = hunted.iter().flatten().count() as u64;
                count = count.min(subtask.points.saturating_sub(added)).max(1);
            }
            let maker = TestMaker::new(&subtask.domain, &subtask.problem)?;
            let inputs = maker.varied((spread.min(count), count), seeds[place])?.into_iter();
            // Subtasks that share impossible cases may draw the same ones. A subtask keeps the
            // inputs that an earlier one has only if it would otherwise have no impossible case.
            let (mut inputs, repeated): (Vec<_>, Vec<_>) =
                inputs.partition(|input| seen.insert(input.clone()));
            if !repeated.is_empty() {
                let mut distances = Vec::new();
                subtask.domain.oracle().distances(&inputs.concat(), &mut distances)?;
                if !distances.contains(&Distance::Impossible) {
                    inputs.extend(repeated);
                }
            }
            for input in hunted.into_iter().flatten() {
                if !inputs.contains(&input) {
                    inputs.push(input);
                }
            }
            drawn.push(inputs);
        }
        let digits = drawn.iter().map(Vec::len).sum::<usize>().to_string().len().max(3);
        let mut names = (1..).map(|number: u64| format!("{TEST_PREFIX}{number:0digits$}"));
        for (subtask, inputs) in self.subtasks.iter_mut().zip(drawn) {
            let maker = TestMaker::new(&subtask.domain, &subtask.problem)?;
            for (cases, name) in inputs.into_iter().zip(&mut names) {
                subtask.tests.push(Test { name, texts: maker.texts(&cases)?, cases });
            }
        }
        Ok(())
    }

    /// The seed of each subtask. Those that share impossible cases get different ones, which are far
    /// from any seed that the setter may try next.
    fn seeds(&self, seed: u64) -> Vec<u64> {
        let with_impossible = self.subtasks.iter().scan(0u64, |earlier, subtask| {
            let shift = if subtask.has_impossible { *earlier << 32 } else { 0 };
            *earlier += u64::from(subtask.has_impossible);
            Some(seed.wrapping_add(shift))
        });
        with_impossible.collect()
    }

    /// For each subtask, how many of its tests are spread over the distances, and how many it has
    /// in all. The spread tests are shared equally. The others are typical cases, and are shared in
    /// proportion to the subtasks' numbers of cases, or on Luogu to their points.
    fn quotas(&self, total: u64) -> Vec<(u64, u64)> {
        let count = self.subtasks.len() as u64;
        let spread = ((total / 4).max(SPREAD_TESTS.min(total / 2)) / count).max(1);
        let weight = |subtask: &Subtask| match self.format {
            Format::Luogu => u128::from(subtask.points),
            _ => u128::from(subtask.domain.size().unwrap_or(1)),
        };
        let mut weights: u128 = self.subtasks.iter().map(weight).sum();
        let mut typical = total.saturating_sub(spread * count);
        let quota = |subtask| {
            let share = (u128::from(typical) * weight(subtask) / weights) as u64;
            (typical, weights) = (typical - share, weights - weight(subtask));
            (spread, spread + share)
        };
        self.subtasks.iter().map(quota).collect()
    }
}
