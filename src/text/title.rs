//! Tells a title from a mistyped first line. Skipping real cells would shift every later board,
//! so in doubt a line is not a title.
//!
//! Each function takes a line in which every run of separators is one space.

use super::alphabet::{Alphabet, Meaning};
use crate::puzzle::Size;

/// Easily typed or scanned for `0` and `1`.
const LOOKALIKES: &str = "OolI|";

/// What spreadsheets and data frames write in place of a value. `N/A` has lost its slash.
const MISSING_VALUES: [&str; 8] = ["nan", "na", "null", "none", "error", "err", "true", "false"];
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N A", "#VALUE!", "#REF!", "#DIV 0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

pub(super) fn is_title(text: &str, alphabet: &Alphabet, size: Size) -> bool {
    let is_cell = |character: char| matches!(alphabet.meaning(character), Meaning::Cell(_));
    let characters = || text.chars().filter(|&character| character != ' ');
    let cells = characters().filter(|&character| is_cell(character)).count();
    let others = characters().filter(|&c| !is_cell(c) && !LOOKALIKES.contains(c)).count();
    let longest_run = text.split(|c| !is_cell(c)).map(|run| run.chars().count()).max();
    let lone_cells = text.split(' ').filter(|word| word.parse().is_ok_and(is_cell)).count();
    let columns = size.columns() as usize;

    let words = || text.split_whitespace();
    let in_whole_words =
        words().filter(|word| word.chars().all(is_cell)).flat_map(str::chars).count();
    // Such as `xxxx` or `OXXO`: a row or a board, but in other symbols.
    let mut strangers = Vec::new();
    for character in characters() {
        if !is_cell(character) && !strangers.contains(&character) {
            strangers.push(character);
        }
    }
    let board = size.cells() as usize;
    let has_shape = [columns, board, 2 * board].contains(&characters().count());

    let is_numeric = |c: char| c.is_ascii_digit() || c.is_ascii_punctuation() || "eE".contains(c);
    let looks_like_data = others == 0
        || (cells >= others && 2 * cells >= columns)
        || longest_run >= Some(columns.max(3))
        || lone_cells >= columns.max(3) - 1
        || (columns == 1 && text.trim_end().len() == 1)
        || (characters().all(is_numeric) && characters().any(|c| c.is_ascii_digit()))
        || in_whole_words >= board.max(4)
        || (has_shape && strangers.len() <= 2 && strangers.iter().all(char::is_ascii))
        || words().all(|word| word.starts_with("0x"))
        || is_missing_values(&text.to_ascii_lowercase());
    !looks_like_data
}

fn is_missing_values(text: &str) -> bool {
    let joined = format!(" {text} ").replace(" n a", " na");
    joined.split_whitespace().all(|word| MISSING_VALUES.contains(&word))
}

/// Such a line begins with `#`, but taking it for a comment would drop a case.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Columns {
    StartFirst,
    TargetFirst,
}

/// The order of a header that names a column, or as many columns, for each of the two boards.
pub(super) fn columns(text: &str) -> Option<Columns> {
    let text = text.to_ascii_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let names = |word: &str, names: &[&str]| names.iter().any(|name| word.starts_with(name));
    let is_start = |word: &str| names(word, &["start", "source", "src", "from", "init", "初始"]);
    let is_target =
        |word: &str| names(word, &["target", "goal", "end", "final", "dst", "dest", "to", "目标"]);
    match (words.first()?, words[words.len() / 2]) {
        _ if !words.len().is_multiple_of(2) => None,
        (first, second) if is_start(first) && is_target(second) => Some(Columns::StartFirst),
        (first, second) if is_target(first) && is_start(second) => Some(Columns::TargetFirst),
        _ => None,
    }
}
