//! Uniformly random cases of a domain that is too large to be counted.
//!
//! Random boards are drawn until enough of them are allowed. Each is labelled exactly, so a case
//! that is too hard to search ends the attempt: to skip it would favour the easy cases.

use super::random::Random;
use super::request::Request;
use crate::error::Result;
use crate::oracle::direct::Method;
use crate::oracle::{HardCase, Oracle};
use crate::puzzle::sliding::Sliding;
use crate::puzzle::{Board, Case, Distance, Space};

/// The most draws for each case that is kept, where each distance takes a search.
const SEARCHES_PER_CASE: u64 = 16;

/// The most draws for each case that is kept, where pattern tables make the searches quick. Only a few
/// boards of the 15-puzzle in a hundred are within the 45 moves that its usual problems allow.
const SLIDES_PER_CASE: u64 = 64;
/// The most draws for each case that is kept, where a quick formula gives the distances.
const FORMULAS_PER_CASE: u64 = 1024;
/// The allowance of draws starts as if this many cases had been kept, so that early bad luck does
/// not end the attempt.
const ADVANCE_CASES: u64 = 16;

const DRAWS_AT_ONCE: u64 = 64;

/// `count` cases at the distances of the request, which may repeat, or `None` if the attempt ends.
pub(super) fn draw(
    oracle: &Oracle,
    request: &mut Request<'_>,
    count: u64,
) -> Result<Option<Vec<Case>>> {
    let (spaces, allowed, random) = (request.spaces, &request.problem.allowed, &mut request.random);
    let is_searched = Method::of(oracle.puzzle()).is_search();
    let is_compact_grid =
        Sliding::of(oracle.puzzle()).is_some_and(|sliding| sliding.is_compact_grid());
    let per_case = match is_searched {
        true if is_compact_grid => SLIDES_PER_CASE,
        true => SEARCHES_PER_CASE,
        false => FORMULAS_PER_CASE,
    };
    let by_presses = matches!(spaces[0], Space::Masks { .. }) && !allowed.impossible;
    let flip_goals = if by_presses { goals_apart(oracle)? } else { Vec::new() };
    let (mut cases, mut draws) = (Vec::new(), 0);
    while (cases.len() as u64) < count {
        // A batch holds no more than could all be kept, and its searches use every core.
        let batch = (count - cases.len() as u64).min(DRAWS_AT_ONCE);
        draws += batch;
        if draws > per_case * (cases.len() as u64 + ADVANCE_CASES) {
            return Ok(None);
        }
        let case = |_| match by_presses {
            true => solvable_by_presses(oracle, spaces[0], &flip_goals, random),
            false => any_case(oracle, spaces, random),
        };
        let (drawn, mut distances) = (Vec::from_iter((0..batch).map(case)), Vec::new());
        match oracle.distances_within(&drawn, allowed.search_bound(), &mut distances) {
            Err(error) if error.detail::<HardCase>().is_some() => return Ok(None),
            outcome => outcome?,
        }
        let labelled = drawn.into_iter().zip(distances);
        cases.extend(
            labelled.filter(|&(_, distance)| allowed.contains(distance)).map(|(case, _)| case),
        );
    }
    Ok(Some(cases))
}

/// A case of boards from one of the spaces, each such case being as likely as any other.
pub(super) fn any_case(oracle: &Oracle, spaces: &[Space], random: &mut Random) -> Case {
    let puzzle = oracle.puzzle();
    loop {
        // Several spaces are all the piece counts, which together hold every mask.
        let mut board = || match spaces {
            [only] => random.board(*only),
            _ => Board(random.bits() & puzzle.size().full_mask()),
        };
        let case = Case { start: board(), target: puzzle.goals().is_empty().then(board) };
        let space = Space::around(puzzle, case.start);
        if case.target.is_none_or(|target| Space::around(puzzle, target) == space) {
            return case;
        }
    }
}

/// A uniformly random solvable case of a flip rule. Most boards may be impossible, but a random set
/// of presses gives each solvable one equally often.
fn solvable_by_presses(
    oracle: &Oracle,
    space: Space,
    goals: &[Board],
    random: &mut Random,
) -> Case {
    let end = match goals {
        [] => random.board(space),
        _ => goals[random.below(goals.len() as u64) as usize],
    };
    let presses = oracle.puzzle().moves().iter().filter(|_| random.bits() & 1 == 1);
    let start = presses.fold(end, |board, press| press.apply(board));
    Case { start, target: goals.is_empty().then_some(end) }
}

/// The goals of a flip rule, without any that moves join to an earlier one. The boards around such
/// a goal would be drawn twice as often.
fn goals_apart(oracle: &Oracle) -> Result<Vec<Board>> {
    let mut apart = Vec::new();
    'goals: for &goal in oracle.puzzle().goals() {
        for &earlier in &apart {
            if oracle.distance(Case::pair(goal, earlier))? != Distance::Impossible {
                continue 'goals;
            }
        }
        apart.push(goal);
    }
    Ok(apart)
}
