//! Finds the answers that earn points without any solving, when a solver gives them to every case.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::blueprint::{Blueprint, Test};
use super::error::PackageError;
use super::options::Format;
use super::subtasks::FULL_SCORE;
use crate::judge::TestMaker;

/// A note names at most this many answers.
const NAMED_ANSWERS: usize = 3;

/// Tells of the constant answers that earn the most points, if any earns some.
pub(super) fn note(blueprint: &Blueprint) -> Result<Option<String>, PackageError> {
    let mut bare = blueprint.problem.clone();
    bare.output.heading.clear();
    let maker = TestMaker::new(&blueprint.domain, &bare)?;
    let mut earned = BTreeMap::<String, u64>::new();
    let mut passes_a_subtask = false;
    for subtask in &blueprint.subtasks {
        passes_a_subtask |= only_answer(&maker, &subtask.tests)?.is_some();
        let groups = match blueprint.format {
            Format::Luogu => Vec::from_iter(
                subtask.scored_tests().map(|(test, points)| (std::slice::from_ref(test), points)),
            ),
            _ => vec![(&subtask.tests[..], subtask.points)],
        };
        for (tests, points) in groups.into_iter().filter(|&(_, points)| points > 0) {
            if let Some(answer) = only_answer(&maker, tests)? {
                *earned.entry(answer).or_default() += points;
            }
        }
    }
    let mut earned = Vec::from_iter(earned);
    earned.sort_by_key(|&(_, points)| Reverse(points));
    let named = earned.iter().take(NAMED_ANSWERS);
    let named = Vec::from_iter(named.map(|(answer, points)| format!("`{answer}` earns {points}")));
    let remedy = match blueprint.format {
        Format::Luogu if !passes_a_subtask => {
            "on the site, let each subtask score the least of its tests"
        }
        _ if blueprint.is_scored => {
            "mix cases of different answers in every subtask, as 0-3+impossible does"
        }
        _ => "allow more distances",
    };
    Ok((!named.is_empty()).then(|| {
        format!("a constant answer earns points: of {FULL_SCORE}, {}; {remedy}", named.join(", "))
    }))
}

/// The words of the answer to every case of the tests, if they all have the same.
fn only_answer(maker: &TestMaker<'_>, tests: &[Test]) -> Result<Option<String>, PackageError> {
    let mut common = None;
    for &case in tests.iter().flat_map(|test| &test.cases) {
        let answer = maker.texts(&[case])?.answer;
        if *common.get_or_insert_with(|| answer.clone()) != answer {
            return Ok(None);
        }
    }
    Ok(common.map(|answer| {
        Vec::from_iter(String::from_utf8_lossy(&answer).split_whitespace()).join(" ")
    }))
}
