//! How a generated program finds a shortest path, and whether that fits a problem's limits.

use super::error::SourceError;
use crate::direct::{Ball, Method, null_dimensions};
use crate::problem::{AnswerForm, Problem};
use crate::puzzle::{Board, Puzzle, Space};

// These are generous costs of the steps of the optimised C++, in nanoseconds.
const PER_CASE: f64 = 500.0;
const PER_CELL_READ: f64 = 50.0;
const PER_MOVE_WRITTEN: f64 = 100.0;
const PER_MATCHING_STEP: f64 = 2.0;
const PER_PRESS_SET: f64 = 8.0;
const PER_BOARD_MADE: f64 = 100.0;

const BYTES_PER_BOARD_MADE: f64 = 16.0;
const RUNTIME_MIB: f64 = 4.0;

// The C++ gives up beyond these sizes.
const MAX_NULL_DIMENSIONS: i32 = 28;
const MAX_BOARDS_MADE: f64 = 4e7;

/// The number of boards, besides the goals, around which a search is tried to estimate its size.
const TRIED_BOARDS: u128 = 8;

/// The C++ that finds a shortest path in this puzzle.
pub(super) fn source(puzzle: &Puzzle) -> &'static str {
    match Method::of(puzzle) {
        Method::Matching(_) => include_str!("cpp/matching.cpp"),
        Method::Elimination(_) => include_str!("cpp/elimination.cpp"),
        // This template grows both of its sides forwards, which is right for swaps.
        Method::Search(_) => include_str!("cpp/search.cpp"),
    }
}

/// Refuses a problem whose largest input could take that C++ past the limits. It counts steps
/// instead of measuring time, so that every machine decides alike.
pub(super) fn check_limits(problem: &Problem) -> Result<(), SourceError> {
    let Problem { puzzle, input, .. } = problem;
    let (time, memory) = problem.limits_or_defaults();
    let cases = input.most_cases_expected() as f64;
    let (cells, ends) = (f64::from(puzzle.size().cells()), puzzle.goals().len().max(1) as f64);
    let written = if problem.output.form == AnswerForm::Count { 0.0 } else { 2.0 * cells };
    let read = cells * f64::from(puzzle.boards_per_case());
    let text = cases * (PER_CASE + read * PER_CELL_READ + written * PER_MOVE_WRITTEN);
    let left = time.as_nanos() as f64 - text;

    let (nanoseconds, bytes) = match Method::of(puzzle) {
        Method::Matching(_) => (cases * ends * (cells / 2.0).powi(3) * PER_MATCHING_STEP, 0.0),
        Method::Elimination(presses) => match null_dimensions(presses) as i32 {
            dimensions @ ..=MAX_NULL_DIMENSIONS => {
                (cases * ends * (cells + 2f64.powi(dimensions)) * PER_PRESS_SET, 0.0)
            }
            _ => (f64::INFINITY, 0.0),
        },
        Method::Search(_) => {
            let (in_all, at_once) = search_work(problem, cases, left / PER_BOARD_MADE);
            let made = if at_once > MAX_BOARDS_MADE { f64::INFINITY } else { in_all };
            (made * PER_BOARD_MADE, at_once * BYTES_PER_BOARD_MADE)
        }
    };
    if nanoseconds > left {
        Err(SourceError::TooSlow { limit: time })
    } else if RUNTIME_MIB + bytes / f64::from(1 << 20) > memory as f64 {
        Err(SourceError::TooLarge { limit: memory })
    } else {
        Ok(())
    }
}

/// Estimates how many boards a search from both ends makes for one input of so many `cases`, and
/// the most that it holds at once. No more than `budget` boards need be counted.
fn search_work(problem: &Problem, cases: f64, budget: f64) -> (f64, f64) {
    let Problem { puzzle, allowed, output, .. } = problem;
    let space = Space::standard(puzzle);
    let cells = f64::from(puzzle.size().cells());
    let share_allowed = match puzzle.blank().zip(space.contents()) {
        Some((blank, contents)) => 2.0 * f64::from(contents.counts[usize::from(blank)]) / cells,
        None => 1.0,
    };
    let whole = space.len() as f64 * puzzle.moves().len() as f64 * share_allowed.min(1.0);
    let both_sides = |side: f64| match puzzle.goals() {
        [] => (2.0 * cases * side, 2.0 * side),
        // The search from the goals is kept for all the cases, and grows as large as all the
        // searches from their starts together.
        _ => [2.0 * whole.min(cases * side); 2].into(),
    };
    let farthest = if allowed.impossible { u32::MAX } else { *allowed.moves.end() };
    let most = farthest.min(output.most_moves());
    if most == u32::MAX {
        return both_sides(whole);
    }
    let enough = (budget / cases).min(MAX_BOARDS_MADE) / 2.0;
    let tried =
        (0..TRIED_BOARDS).map(|n| vec![space.board((space.len() * n / TRIED_BOARDS) as u64)]);
    let side = tried.chain([puzzle.goals().to_vec()]).try_fold(0.0, |largest: f64, centre| {
        Some(largest.max(made_around(puzzle, centre, most.div_ceil(2), enough)?))
    });
    both_sides(side.unwrap_or(whole))
}

/// How many boards a search from `centres` to this depth makes, or `None` if that exceeds `enough`.
fn made_around(puzzle: &Puzzle, centres: Vec<Board>, depth: u32, enough: f64) -> Option<f64> {
    let (mut ball, mut made) = (Ball::forwards(puzzle), 0.0);
    ball.centre_on(centres);
    for _ in 0..depth {
        if ball.rim().is_empty() {
            break;
        }
        // The ball asks for room for all of a board's moves before it knows which of them are idle.
        made += ball.grow((enough - made) as usize + puzzle.moves().len()).ok()? as f64;
        if made > enough {
            return None;
        }
    }
    Some(made)
}
