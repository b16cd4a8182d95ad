//! Checks a search heuristic against every pair of the 4×4 table, in process:
//! `cargo run --release --example heuristic`.

use std::error::Error;

use fewest::{Board, Builder, Case, Layout, Oracle, Puzzle, TableSpec};

/// Every piece that must cross a line between two rows, or two columns, costs a move.
fn crossings(start: Board, target: Board) -> u32 {
    let sides = [0xf000, 0xff00, 0xfff0, 0x8888, 0xcccc, 0xeeee];
    let pieces = |board: Board, side: u64| (board.mask() & side).count_ones();
    sides.into_iter().map(|side| pieces(start, side).abs_diff(pieces(target, side))).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let spec = TableSpec::new(Puzzle::default(), None, Layout::Full)?;
    let boards: Vec<Board> = spec.boards().collect();
    let oracle = Oracle::with_table(Builder::new(spec).in_memory()?);

    let (mut pairs, mut bounds, mut moves) = (0u64, 0u64, 0u64);
    for &target in &boards {
        let cases: Vec<Case> = boards.iter().map(|&start| Case::pair(start, target)).collect();
        let mut distances = Vec::new();
        oracle.distances(&cases, &mut distances)?;
        for (&start, distance) in boards.iter().zip(distances) {
            let (bound, Some(truth)) = (crossings(start, target), distance.moves()) else {
                continue;
            };
            if bound > truth {
                let (start, target) = (start.mask(), target.mask());
                return Err(format!("{start:016b} {target:016b}: {bound} is above {truth}").into());
            }
            (pairs, bounds, moves) =
                (pairs + 1, bounds + u64::from(bound), moves + u64::from(truth));
        }
    }
    let percent = 100.0 * bounds as f64 / moves as f64;
    println!(
        "admissible on all {pairs} pairs; the mean bound is {percent:.1}% of the mean distance"
    );
    Ok(())
}
