//! The one search of a flip table, from the all-clear board.

use std::ops::ControlFlow;

use crate::puzzle::Puzzle;
use crate::table::UNREACHABLE;

/// Boards scanned between reports.
const STRETCH: usize = 1 << 20;

/// Each level scans the row for the boards of the last one, so no queue is needed beside it.
/// `report` gets the boards expanded so far.
pub(super) fn fill_row(
    puzzle: &Puzzle,
    row: &mut [u8],
    report: impl Fn(u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let presses: Vec<usize> = puzzle.moves().iter().map(|press| press.mask() as usize).collect();
    row.fill(UNREACHABLE);
    row[0] = 0;
    let mut expanded = 0;
    for depth in 0.. {
        let before = expanded;
        for first in (0..row.len()).step_by(STRETCH) {
            for board in first..row.len().min(first + STRETCH) {
                if row[board] == depth {
                    expanded += 1;
                    for press in &presses {
                        row[board ^ press] = row[board ^ press].min(depth + 1);
                    }
                }
            }
            report(expanded)?;
        }
        if expanded == before {
            break;
        }
    }
    ControlFlow::Continue(())
}
