//! The board, the moves and the goal of a puzzle in words, as Markdown.

use super::markdown::{block, code};
use crate::problem::Problem;
use crate::puzzle::{Move, MoveSet, Puzzle};
use crate::text::plural;

pub(super) const NUMBERING: &str =
    "Rows are numbered from 1 at the top, and columns from 1 at the left.";

/// A way in which two cells can lie to each other, for which there are common words.
struct Relation {
    /// The words between the two cells, as in "a cell that shares an edge with it".
    words: &'static str,
    /// A sentence that explains the words, if they need one.
    explanation: &'static str,
    /// Whether it holds between cells that are so many rows and so many columns apart.
    holds: fn(u32, u32) -> bool,
}

const fn plain(words: &'static str, holds: fn(u32, u32) -> bool) -> Relation {
    Relation { words, explanation: "", holds }
}

/// On a small board several of these are the same, and then the first is taken.
const RELATIONS: &[Relation] = &[
    plain("shares an edge with", |rows, columns| rows + columns == 1),
    plain("shares an edge or a corner with", |rows, columns| rows.max(columns) == 1),
    plain("shares only a corner with", |rows, columns| (rows, columns) == (1, 1)),
    plain("shares a row with", |rows, _| rows == 0),
    plain("shares a column with", |_, columns| columns == 0),
    plain("shares a row or a column with", |rows, columns| rows == 0 || columns == 0),
    Relation {
        words: "is a knight's move away from",
        explanation: " A knight moves two rows and one column, or one row and two columns.",
        holds: |rows, columns| rows * columns == 2,
    },
];

pub(super) fn board(puzzle: &Puzzle) -> String {
    let shape = match (puzzle.size().rows(), puzzle.size().columns()) {
        (1, columns) => format!("is a row of {}", plural(columns, "cell")),
        (rows, columns) => format!("has {} and {}", plural(rows, "row"), plural(columns, "column")),
    };
    let symbols = (0..).take(puzzle.alphabet().len());
    let pieces = symbols.filter(|&index| Some(index) != puzzle.blank());
    let pieces = series(pieces.map(|index| symbol(puzzle, index)), "or");
    match puzzle.blank().map(|blank| symbol(puzzle, blank)) {
        Some(blank) => format!(
            "The board {shape}. A cell is either empty, which is written {blank}, or holds a piece \
             marked {pieces}."
        ),
        None => format!("The board {shape}. Each cell holds {pieces}."),
    }
}

pub(super) fn moves(puzzle: &Puzzle) -> String {
    let rule = in_common_words(puzzle).unwrap_or_else(|| in_coordinates(puzzle));
    match puzzle.move_set() {
        MoveSet::Swaps(_) => rule,
        MoveSet::Presses(_) => {
            let [clear, set] = [0, 1].map(|index| symbol(puzzle, index));
            format!("{rule} A flip turns {clear} into {set}, and {set} into {clear}.")
        }
    }
}

/// The rule of a move in common words, if any describe exactly the moves that the puzzle has.
fn in_common_words(puzzle: &Puzzle) -> Option<String> {
    // Where no move joins two cells, any relation that the board has no room for would fit.
    let cells = || puzzle.size().positions();
    cells().find(|&from| cells().any(|to| to != from && joins(puzzle, from, to)))?;
    let mut choices =
        [false, true].into_iter().flat_map(|wraps| RELATIONS.iter().map(move |one| (one, wraps)));
    let (Relation { words, explanation, .. }, wraps) =
        choices.find(|&(relation, wraps)| describes(relation, wraps, puzzle))?;
    let rule = match puzzle.move_set() {
        MoveSet::Presses(_) => {
            let itself = match cells().all(|cell| joins(puzzle, cell, cell)) {
                true => "that cell and ",
                false if cells().any(|cell| joins(puzzle, cell, cell)) => {
                    return None;
                }
                false => "",
            };
            format!("A move presses a cell, which flips {itself}every other cell that {words} it.")
        }
        MoveSet::Swaps(_) if puzzle.blank().is_some() => {
            format!("A move takes a piece to an empty cell that {words} its own cell.")
        }
        MoveSet::Swaps(_) => {
            format!("A move exchanges the contents of a cell and of another that {words} it.")
        }
    };
    let wrapping = match wraps {
        true => " The board wraps around: cells on opposite edges are next to each other.",
        false => "",
    };
    Some(format!("{rule}{explanation}{wrapping}"))
}

/// Whether the moves join exactly those different cells between which the relation holds.
fn describes(relation: &Relation, wraps: bool, puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    // On a board that wraps, a cell can be reached either way round, and after a further lap.
    let gaps = |from: u32, to: u32, length: u32| {
        let gap = from.abs_diff(to);
        [gap, length - gap, length + gap, 2 * length - gap].into_iter().take(if wraps {
            4
        } else {
            1
        })
    };
    size.positions().all(|from| {
        size.positions().filter(|&to| to != from).all(|to| {
            let holds = gaps(from.0, to.0, size.rows()).any(|rows| {
                gaps(from.1, to.1, size.columns()).any(|columns| (relation.holds)(rows, columns))
            });
            holds == joins(puzzle, from, to)
        })
    })
}

/// Whether a move exchanges the two cells, or a press of the first flips the second. Their rows and
/// columns count from 0.
fn joins(puzzle: &Puzzle, from: (u32, u32), to: (u32, u32)) -> bool {
    let names = |step: &Move, (row, column): (u32, u32)| {
        step.cells().any(|cell| (cell.row.into(), cell.column.into()) == (row + 1, column + 1))
    };
    let mut moves = puzzle.moves().iter().filter(|step| names(step, from));
    match puzzle.move_set() {
        MoveSet::Swaps(_) => moves.any(|step| names(step, to)),
        MoveSet::Presses(_) => {
            moves.any(|step| step.mask() & puzzle.size().cell_mask(to.0, to.1) != 0)
        }
    }
}

/// The rule of a move by the offsets and edges of the puzzle's file.
fn in_coordinates(puzzle: &Puzzle) -> String {
    let definition = puzzle.definition();
    let shifted = |name: char, by: i8| if by == 0 { name.into() } else { format!("{name}{by:+}") };
    let cell =
        |&[down, right]: &[i8; 2]| format!("({}, {})", shifted('r', down), shifted('c', right));
    let reached = |conjunction| series(definition.offsets.iter().map(cell), conjunction);
    let mut text = format!("{NUMBERING} Cell (r, c) is in row r and column c. ");
    text += &match puzzle.move_set() {
        MoveSet::Presses(_) => {
            format!("A move presses any cell (r, c), which flips {}.", reached("and"))
        }
        MoveSet::Swaps(_) if definition.offsets.is_empty() => {
            "A move exchanges the contents of two cells.".into()
        }
        MoveSet::Swaps(_) => {
            format!("A move exchanges the contents of any cell (r, c) and of {}.", reached("or"))
        }
    };
    text += match (definition.wrap, puzzle.move_set()) {
        _ if definition.offsets.is_empty() => "",
        (true, MoveSet::Presses(_)) => {
            " Rows and columns wrap around the edges, and a cell that is named twice flips once."
        }
        (true, MoveSet::Swaps(_)) => " Rows and columns wrap around the edges.",
        (false, MoveSet::Presses(_)) => " Places outside the board are ignored.",
        (false, MoveSet::Swaps(_)) => " Both must be on the board.",
    };
    if !definition.edges.is_empty() {
        let pairs =
            definition.edges.iter().map(|[a, b, c, d]| format!("({a}, {b}) with ({c}, {d})"));
        let also = if definition.offsets.is_empty() { "only" } else { "also" };
        text += &format!(" It may {also} exchange {}.", series(pairs, "or"));
    }
    if puzzle.blank().is_some() {
        text += " One of the two cells must be empty.";
    }
    text
}

/// The task, with each goal as a grid whose rows are written as those of an input are.
pub(super) fn task(problem: &Problem) -> String {
    let puzzle = &problem.puzzle;
    let grids = puzzle.goals().iter().map(|&goal| {
        let cells = Vec::from_iter(puzzle.characters(goal).map(String::from));
        let rows = cells.chunks(puzzle.size().columns() as usize);
        block(
            "",
            &String::from_iter(rows.map(|row| row.join(&problem.input.cell_separator) + "\n")),
        )
    });
    let grids = Vec::from_iter(grids).join("\n\nor\n\n");
    match puzzle.goals() {
        [] => "Find the fewest moves that turn a start board into a target board.".into(),
        [_] => format!("Find the fewest moves that turn a given board into this goal:\n\n{grids}"),
        _ => format!(
            "Find the fewest moves that turn a given board into one of these goals:\n\n{grids}"
        ),
    }
}

pub(super) fn symbol(puzzle: &Puzzle, index: u8) -> String {
    code(&puzzle.alphabet()[usize::from(index)].to_string())
}

/// Joins the items as in `a, b or c`.
pub(super) fn series(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match Vec::from_iter(items).split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => "nothing".into(),
    }
}
