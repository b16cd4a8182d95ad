//! The one description of a package that every format is written from.

use std::sync::Arc;
use std::time::Duration;

use super::error::PackageError;
use super::options::{Format, Options};
use crate::export::{
    CheckerProtocol, SourceError, checker_source, solution_source, validator_source,
};
use crate::judge::{Domain, DomainError, Protocol, TestMaker, TestTexts};
use crate::oracle::Oracle;
use crate::problem::{Allowed, Problem};
use crate::puzzle::{Case, Distance, Puzzle};
use crate::solver::Opponents;

/// The start of every generated test's name, which tells it from a user's own.
pub(super) const TEST_PREFIX: &str = "auto";
/// The number of cases in a package by default. Three quarters of them are typical, so a solver
/// that is wrong on 5% of inputs passes fewer than one package in 2000.
const DEFAULT_CASES: u64 = 200;
/// The fewest tests that are spread over the distances.
const SPREAD_TESTS: u64 = 20;
/// The distance that a sample should have, so that its answer can be checked by hand.
const SAMPLE_MOVES: u32 = 3;
const SAMPLE_CANDIDATES: u64 = 200;

#[derive(Debug)]
pub(super) struct Blueprint {
    pub(super) format: Format,
    pub(super) problem: Problem,
    pub(super) time_limit: Duration,
    pub(super) memory_mib: u64,
    pub(super) checker: String,
    pub(super) validator: String,
    pub(super) solution: Result<String, SourceError>,
    /// All the cases that the problem allows.
    pub(super) domain: Arc<Domain>,
    pub(super) samples: Vec<Test>,
    /// Whether subtasks were asked for. If not, there is one subtask that has every distance.
    pub(super) is_scored: bool,
    pub(super) subtasks: Vec<Subtask>,
    pub(super) untested: Vec<Distance>,
}

#[derive(Debug)]
pub(super) struct Subtask {
    /// The problem, narrowed to the subtask's distances.
    pub(super) problem: Problem,
    pub(super) domain: Arc<Domain>,
    pub(super) points: usize,
    pub(super) tests: Vec<Test>,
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
        let (time_limit, memory_mib) = problem.limits_or_defaults();
        (problem.time_limit, problem.memory_limit) = (Some(time_limit), Some(memory_mib));
        let (checker, validator, solution) = match options.format {
            // Kattis demands an accepted solution, so here a failure to generate one is an error.
            Format::Kattis | Format::Kattis2025 => {
                (CheckerProtocol::Kattis, Protocol::Kattis, Ok(solution_source(&problem)?))
            }
            _ => (CheckerProtocol::Testlib, Protocol::Testlib, solution_source(&problem)),
        };
        let mut blueprint = Self {
            format: options.format,
            time_limit,
            memory_mib,
            checker: checker_source(&problem, checker)?,
            validator: validator_source(&problem, validator)?,
            solution,
            domain: Domain::for_problem(oracle(&problem.puzzle), &problem)?.into(),
            problem,
            samples: Vec::new(),
            is_scored: !options.subtasks.is_empty(),
            subtasks: Vec::new(),
            untested: Vec::new(),
        };
        blueprint.divide(&options.subtasks, oracle)?;
        blueprint.draw_tests(options, opponents)?;
        blueprint.draw_samples(options.seed)?;
        Ok(blueprint)
    }

    pub(super) fn title(&self) -> &str {
        let Problem { title, name, puzzle, .. } = &self.problem;
        title.as_deref().or(name.as_deref()).unwrap_or(puzzle.name())
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.subtasks.iter().flat_map(|subtask| &subtask.tests)
    }

    /// Whether the statement must give an answer for impossible cases. Walks cannot show that a
    /// large domain has none.
    pub(super) fn may_be_impossible(&self) -> bool {
        let is_ruled_out = self.domain.size().is_some()
            && self.domain.distances().is_ok_and(|all| !all.contains(&Distance::Impossible));
        self.problem.allowed.impossible && !is_ruled_out
    }

    /// Makes the subtasks of the distances that were `asked` for, and one more for impossible cases
    /// that none of them takes.
    fn divide(
        &mut self,
        asked: &[Allowed],
        oracle: &dyn Fn(&Puzzle) -> Oracle,
    ) -> Result<(), PackageError> {
        if asked.is_empty() {
            let (problem, domain) = (self.problem.clone(), self.domain.clone());
            self.subtasks.push(Subtask { problem, domain, points: 100, tests: Vec::new() });
            return Ok(());
        }
        let (distances, mut ranges) = (self.domain.distances()?, asked.to_vec());
        if distances.contains(&Distance::Impossible) && !ranges.iter().any(|range| range.impossible)
        {
            ranges.push(Allowed::exactly(Distance::Impossible));
        }
        if ranges.len() > 100 {
            return Err(PackageError::TooManySubtasks(ranges.len()));
        }
        for (place, range) in ranges.iter().enumerate() {
            let overlaps = |other: &&Allowed| !range.within(other).is_empty();
            if let Some(other) = ranges[..place].iter().find(overlaps) {
                return Err(PackageError::Overlap(other.clone(), range.clone()));
            }
            let allowed = self.problem.allowed.within(range);
            let problem = Problem { allowed, ..self.problem.clone() };
            let domain = match Domain::for_problem(oracle(&problem.puzzle), &problem) {
                Ok(domain) if !domain.distances()?.is_empty() => domain.into(),
                Ok(_) | Err(DomainError::Empty { .. }) => {
                    return Err(PackageError::EmptySubtask { subtask: range.clone(), distances });
                }
                Err(error) => return Err(error.into()),
            };
            let points = points(place, ranges.len());
            self.subtasks.push(Subtask { problem, domain, points, tests: Vec::new() });
        }
        self.untested = distances;
        self.untested.retain(|&distance| !ranges.iter().any(|range| range.contains(distance)));
        Ok(())
    }

    /// Draws the tests of each subtask, and adds inputs that the opponents fail.
    fn draw_tests(
        &mut self,
        options: &Options,
        opponents: &Opponents<'_>,
    ) -> Result<(), PackageError> {
        let most = self.format.most_tests(self.time_limit).unwrap_or(u64::MAX);
        let mut hunted = Vec::new();
        for Subtask { problem, domain, .. } in &self.subtasks {
            hunted.push(opponents.hunt(problem, domain, options.seed)?);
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
        let mut drawn = Vec::new();
        for ((subtask, quota), hunted) in self.subtasks.iter().zip(quotas).zip(hunted) {
            let maker = TestMaker::new(&subtask.domain, &subtask.problem)?;
            let mut inputs = maker.varied(quota, options.seed)?;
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

    /// For each subtask, how many of its tests are spread over the distances, and how many it has
    /// in all. The spread tests are shared equally. The others are typical cases, and are shared in
    /// proportion to the subtasks' numbers of cases.
    fn quotas(&self, total: u64) -> Vec<(u64, u64)> {
        let count = self.subtasks.len() as u64;
        let spread = ((total / 4).max(SPREAD_TESTS.min(total / 2)) / count).max(1);
        let weight = |subtask: &Subtask| u128::from(subtask.domain.size().unwrap_or(1));
        let mut weights: u128 = self.subtasks.iter().map(weight).sum();
        let mut typical = total.saturating_sub(spread * count);
        let quota = |subtask| {
            let share = (u128::from(typical) * weight(subtask) / weights) as u64;
            (typical, weights) = (typical - share, weights - weight(subtask));
            (spread, spread + share)
        };
        self.subtasks.iter().map(quota).collect()
    }

    /// Draws the samples: an easy case, and an impossible one if there is any. Cases that are not
    /// also tests are preferred.
    fn draw_samples(&mut self, seed: u64) -> Result<(), PackageError> {
        let (mut solvable, mut impossible) = (Vec::new(), Vec::new());
        for case in self.domain.covering(SAMPLE_CANDIDATES, seed.wrapping_add(1))? {
            let is_test = self.tests().any(|test| test.cases == [case]);
            match self.problem.output.claimed(self.domain.oracle().distance(case)?).moves() {
                Some(moves) => solvable.push((is_test, moves.abs_diff(SAMPLE_MOVES), case)),
                None => impossible.push((is_test, 0, case)),
            }
        }
        let best = [solvable, impossible].into_iter().filter_map(|all| all.into_iter().min());
        let cases = Vec::from_iter(best.map(|(.., case)| case));
        let maker = TestMaker::new(&self.domain, &self.problem)?;
        let (least, most) = self.problem.input.cases.clone().into_inner();
        for (number, part) in (1..).zip(cases.chunks(most.clamp(1, 2) as usize)) {
            let cases = part.iter().copied().cycle().take(part.len().max(least as usize));
            let (name, cases) = (format!("{TEST_PREFIX}{number}"), Vec::from_iter(cases));
            self.samples.push(Test { name, texts: maker.texts(&cases)?, cases });
        }
        Ok(())
    }
}

impl Subtask {
    /// The subtask's distances, as the validator's `--distance` takes them.
    pub(super) fn bounds(&self) -> String {
        match self.problem.allowed.moves.clone().into_inner() {
            (least, most) if least > most => "impossible".into(),
            (least, u32::MAX) => format!("{least}-"),
            (least, most) => format!("{least}-{most}"),
        }
    }
}

/// The points of the one at `place`, when 100 are split evenly over so many `places`. The later
/// places get what does not divide.
pub(super) fn points(place: usize, places: usize) -> usize {
    100 / places + usize::from(places - place <= 100 % places)
}
