//! Chooses the tests of each subtask: drawn ones, those that wrong solvers fail, and the setter's own.

use std::collections::BTreeSet;

use super::blueprint::Blueprint;
use super::constant;
use super::options::{Format, Options};
use super::own::OwnTest;
use super::subtasks::{PackageTest, Subtask};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::TestMaker;
use crate::problem::Problem;
use crate::puzzle::Distance;
use crate::solver::Opponents;

/// The number of cases in a package by default. Three quarters of them are typical, so a solver
/// that is wrong on 5% of inputs passes fewer than one package in 2000.
const DEFAULT_CASES: u64 = 200;
/// The fewest tests that are spread over the distances.
const SPREAD_TESTS: u64 = 20;
/// The most cases that are drawn for a package, which is made in memory.
const MAX_CASES: u64 = 4_000_000;
/// How many times more inputs are drawn than needed, where their answers must be balanced.
const SURPLUS: u64 = 4;

fn default_tests(problem: &Problem) -> u64 {
    SPREAD_TESTS + (DEFAULT_CASES - SPREAD_TESTS).div_ceil(TestMaker::ordinary_size(problem))
}

/// Refuses a package of too many cases before any is drawn.
pub(super) fn check_size(problem: &Problem, options: &Options) -> Result<()> {
    let size = TestMaker::ordinary_size(problem);
    // There may be two samples, and each subtask has one input of the greatest size.
    let inputs = options.tests.unwrap_or(default_tests(problem)).saturating_add(2);
    let growth = problem.input.planned_cases.saturating_sub(size);
    let cases =
        inputs.saturating_mul(size).saturating_add(growth * options.subtasks.len().max(1) as u64);
    match cases > MAX_CASES {
        true => {
            let message =
                format!("the package would hold {cases} cases, and the limit is {MAX_CASES}");
            let remedy = "lower --count, or the problem's `min_cases` or `max_cases`";
            Err(Error::new(ErrorKind::TooLarge, message).with_command_remedy(remedy))
        }
        false => Ok(()),
    }
}

/// The tests of each subtask.
pub(super) fn tests(
    blueprint: &Blueprint,
    options: &Options,
    opponents: &Opponents<'_>,
    own: &[OwnTest],
) -> Result<Vec<Vec<PackageTest>>> {
    let Blueprint { format, subtasks, .. } = blueprint;
    let most = format.most_tests(blueprint.time_limit).unwrap_or(u64::MAX);
    if most == 0 && options.tests.is_none() {
        let cause = format!("{} takes no test with so long a time limit", format.name());
        return Err(Error::setting(cause)
            .with_remedy("lower `time_limit`, or give the number of tests")
            .with_command_remedy(
                "lower `time_limit`, or pass --count if your judge is set up for more",
            ));
    }
    let (mut counterexamples, seeds) = (Vec::new(), seeds(subtasks, options.seed));
    for (Subtask { problem, domain, .. }, &seed) in subtasks.iter().zip(&seeds) {
        counterexamples.push(opponents.find_counterexamples(problem, domain, seed)?);
    }
    // Where the judge allows few tests, each wrong solver keeps fewer of its inputs, but always
    // its easiest.
    let beaten =
        counterexamples.iter().flatten().filter(|inputs| !inputs.is_empty()).count() as u64;
    let each = usize::try_from((most / 3 / beaten.max(1)).max(1)).unwrap_or(usize::MAX);
    counterexamples.iter_mut().flatten().for_each(|inputs| inputs.truncate(each));
    let room = most
        .saturating_sub((counterexamples.iter().flatten().flatten().count() + own.len()) as u64);

    let total = options.tests.unwrap_or(default_tests(&blueprint.problem).min(room));
    let (mut drawn, mut seen) = (Vec::new(), BTreeSet::new());
    for (place, (spread, mut count)) in quotas(blueprint, total).into_iter().enumerate() {
        let subtask = &subtasks[place];
        let own = own.iter().filter(|test| test.subtask == place);
        let own = Vec::from_iter(own.map(|test| &test.cases));
        let fixed =
            Vec::from_iter(counterexamples[place].iter().flatten().chain(own.iter().copied()));
        if *format == Format::Luogu && options.tests.is_none() {
            // Each test there must be worth a point of its own subtask.
            count = count.min(subtask.points.saturating_sub(fixed.len() as u64)).max(1);
        }
        let maker = TestMaker::new(&subtask.domain, &subtask.problem)?;
        let candidates = |least: u64| {
            let mut inputs = maker.candidates((spread.min(count), count), least, seeds[place])?;
            inputs.retain(|input| !own.contains(&input));
            Ok::<_, Error>(inputs)
        };
        let mut inputs = candidates(count)?;
        inputs.truncate(count as usize);
        if *format == Format::Luogu
            && !constant::is_balanced(blueprint, fixed.iter().copied().chain(&inputs))?
        {
            let mut more = candidates(SURPLUS * count)?;
            more.retain(|input| !fixed.contains(&input));
            // A subtask has few different answers. If it took fewer tests until none of them earned more
            // than a fifth, it would lose most of its tests.
            let may_take_fewer = options.tests.is_none() && !blueprint.is_scored;
            inputs = constant::balanced(blueprint, more, &fixed, count, may_take_fewer)?;
        }
        // Subtasks that share impossible cases may draw the same ones. A subtask keeps the
        // inputs that an earlier one has only if it would otherwise have no impossible case.
        let (mut inputs, repeated): (Vec<_>, Vec<_>) =
            maker.easiest_first(inputs)?.into_iter().partition(|input| seen.insert(input.clone()));
        if !repeated.is_empty() {
            let mut distances = Vec::new();
            subtask.domain.oracle().distances(&inputs.concat(), &mut distances)?;
            if !distances.contains(&Distance::Impossible) {
                inputs.extend(repeated);
            }
        }
        for input in counterexamples[place].iter().flatten() {
            if !inputs.contains(input) && !own.contains(&input) {
                inputs.push(input.clone());
            }
        }
        let own = own.into_iter().map(|cases| ("own", cases.clone()));
        drawn.push(Vec::from_iter(inputs.into_iter().map(|cases| ("auto", cases)).chain(own)));
    }

    let digits = drawn.iter().map(Vec::len).sum::<usize>().to_string().len().max(3);
    let (mut tests, mut numbers) = (Vec::new(), 1u64..);
    for (subtask, inputs) in subtasks.iter().zip(drawn) {
        let maker = TestMaker::new(&subtask.domain, &subtask.problem)?;
        let named = inputs.into_iter().zip(&mut numbers).map(|((origin, cases), number)| {
            let name = format!("{origin}{number:0digits$}");
            maker.texts(&cases).map(|texts| PackageTest { name, texts, cases })
        });
        tests.push(named.collect::<Result<_, _>>()?);
    }
    Ok(tests)
}

/// The seed of each subtask. Those that share impossible cases get different ones, which are far
/// from any seed that the setter may try next.
fn seeds(subtasks: &[Subtask], seed: u64) -> Vec<u64> {
    let with_impossible = subtasks.iter().scan(0u64, |earlier, subtask| {
        let shift = if subtask.has_impossible { *earlier << 32 } else { 0 };
        *earlier += u64::from(subtask.has_impossible);
        Some(seed.wrapping_add(shift))
    });
    with_impossible.collect()
}

/// For each subtask, how many of its tests are spread over the distances, and how many it has
/// in all. The spread tests are shared equally. The others are typical cases, and are shared in
/// proportion to the subtasks' numbers of cases, or on Luogu to their points.
fn quotas(Blueprint { format, subtasks, .. }: &Blueprint, total: u64) -> Vec<(u64, u64)> {
    let count = subtasks.len() as u64;
    let spread = ((total / 4).max(SPREAD_TESTS.min(total / 2)) / count).max(1);
    let weight = |subtask: &Subtask| match format {
        Format::Luogu => u128::from(subtask.points),
        _ => u128::from(subtask.domain.size().unwrap_or(1)),
    };
    let mut weights: u128 = subtasks.iter().map(weight).sum();
    let mut typical = total.saturating_sub(spread * count);
    let quota = |subtask| {
        let share = (u128::from(typical) * weight(subtask) / weights) as u64;
        (typical, weights) = (typical - share, weights - weight(subtask));
        (spread, spread + share)
    };
    subtasks.iter().map(quota).collect()
}
