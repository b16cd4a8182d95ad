//! A problem's input and its promises in words, as Markdown.

use super::markdown::code;
use super::rules::{series, symbol};
use crate::error::wording::plural;
use crate::problem::{Allowed, Pieces, Problem};
use crate::puzzle::{Space, TwistedSpace};

pub(super) fn input(problem: &Problem) -> String {
    let format = &problem.input;
    let number = match (*format.cases.start(), format.most_cases_expected()) {
        (least, most) if least >= most => format!("exactly {least}"),
        (least, most) => format!("from {least} to {most}"),
    };
    let mut sentences = Vec::new();
    if format.counted {
        sentences.push(format!("The first line holds the number of cases, {number}."));
        if format.after_count != "\n" {
            sentences.push(format!("It is followed by {}.", gap(&format.after_count)));
        }
    } else if has_several_cases(problem) {
        sentences.push(format!("The input holds {number} cases; read until it ends."));
    }
    let subject = if sentences.is_empty() { "The input" } else { "A case" };
    let board = board_layout(problem);
    sentences.push(match (problem.puzzle.goals(), &*format.board_separator) {
        _ if problem.puzzle.start().is_some() => format!("{subject} is the target: {board}."),
        ([], "\n") => {
            format!("{subject} is the start and, directly below it, the target. Each is {board}.")
        }
        ([], "") => {
            format!("{subject} is the start, directly followed by the target. Each is {board}.")
        }
        ([], separator) => format!(
            "{subject} is the start, then {}, then the target. Each is {board}.",
            gap(separator)
        ),
        _ => format!("{subject} is the board: {board}."),
    });
    if has_several_cases(problem) {
        sentences.push(match &*format.case_separator {
            "\n" => "Each case begins on a new line.".into(),
            separator => format!("Cases are separated by {}.", gap(separator)),
        });
    }
    sentences.join(" ")
}

pub(super) fn has_several_cases(problem: &Problem) -> bool {
    *problem.input.cases.end() > 1
}

/// How one board is written, as in "4 lines of 4 characters".
fn board_layout(problem: &Problem) -> String {
    let (size, format) = (problem.puzzle.size(), &problem.input);
    let texts = format.texts(&problem.puzzle);
    let unit = match texts.iter().all(|text| text.chars().count() == 1) {
        true => "character",
        false if texts.iter().all(|text| text.parse::<i64>().is_ok()) => "number",
        false => "word",
    };
    let symbols = |count: u32| match &*format.cell_separator {
        "" => plural(count, unit),
        _ if count == 1 => plural(count, unit),
        " " => format!("{count} {unit}s separated by spaces"),
        separator => format!("{count} {unit}s separated by {}", gap(separator)),
    };
    let (rows, row) = (size.rows(), symbols(size.columns()));
    match &*format.row_separator {
        _ if rows == 1 => format!("{row} on one line"),
        "\n" => format!("{rows} lines of {row}"),
        separator if separator == format.cell_separator => {
            format!("{} on one line, row by row from the top", symbols(size.cells()))
        }
        separator => format!("{rows} rows of {row}, with {} between two rows", gap(separator)),
    }
}

/// The words for a separator that is not empty.
pub(super) fn gap(separator: &str) -> String {
    if separator.starts_with("\n\n") {
        return blank_lines(separator);
    }
    let named = separator.chars().map(|sign| match sign {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\n' => "a line break".into(),
        sign => code(&sign.to_string()),
    });
    series(named, "and")
}

/// The words for two line feeds or more.
fn blank_lines(line_feeds: &str) -> String {
    match line_feeds.len() - 1 {
        1 => "a blank line".into(),
        count => format!("{count} blank lines"),
    }
}

/// What the statement promises about the pieces and the distances of the cases.
pub(super) fn promises(problem: &Problem, may_be_impossible: bool) -> String {
    let (puzzle, mut sentences) = (&problem.puzzle, Vec::new());
    let (set, pieces) = (symbol(problem, 1), problem.pieces.unwrap_or_default());
    sentences.extend(match pieces.spaces(puzzle).unwrap_or_default().first() {
        Some(Space::Pieces { .. }) if pieces == Pieces::Any => (puzzle.goals().is_empty())
            .then(|| format!("The start and the target have equally many cells that hold {set}.")),
        Some(Space::Pieces { pieces, .. }) => {
            Some(format!("Every board has {set} in exactly {}.", plural(*pieces, "cell")))
        }
        Some(Space::Twisted(_)) if !puzzle.encoding().has_two_planes() => None,
        Some(Space::Arrangements(contents) | Space::Twisted(TwistedSpace { contents, .. })) => {
            let counts = &contents.counts[..puzzle.alphabet().len()];
            let counted =
                (0..).zip(counts).filter(|&(_, &count)| count > 0).map(|(index, &count)| {
                    format!("{} in {}", symbol(problem, index), plural(count, "cell"))
                });
            Some(match counts.iter().all(|&count| count == 1) {
                true => "Each of the symbols appears exactly once on a board.".into(),
                false => format!("Every board has {}.", series(counted, "and")),
            })
        }
        Some(Space::Masks { .. }) | None => None,
    });
    if problem.allowed != Allowed::ALL {
        sentences.push(format!("You may assume that {}.", distances(problem, may_be_impossible)));
    }
    sentences.join(" ")
}

/// The distances that a problem or a subtask allows, as a clause.
pub(super) fn distances(problem: &Problem, may_be_impossible: bool) -> String {
    let length = |words: String| match may_be_impossible {
        true => format!("a shortest solution has {words}, or there is none"),
        false => format!("a solution exists, and the shortest has {words}"),
    };
    let clause = match problem.allowed.moves.clone().into_inner() {
        (least, most) if least > most => "there is no solution".into(),
        (0, u32::MAX) if may_be_impossible => return "any case may occur".into(),
        (0, u32::MAX) => "a solution exists".into(),
        (least, u32::MAX) => length(format!("at least {}", plural(least, "move"))),
        (least, most) if least == most => length(format!("exactly {}", plural(most, "move"))),
        (0, most) => length(format!("at most {}", plural(most, "move"))),
        (least, most) => length(format!("from {least} to {most} moves")),
    };
    if has_several_cases(problem) { format!("in every case {clause}") } else { clause }
}
