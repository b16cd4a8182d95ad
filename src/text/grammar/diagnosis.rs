//! Looks at a refused line for what it really is: a form that is not read, or a board of another
//! size.

use super::{Line, Syntax};
use crate::puzzle::{MAX_SYMBOLS, Size};
use crate::text::{Hint, InputError, InputFault};

/// How some kinds of file begin once they are decoded as text, and what to do about them.
const SIGNATURES: [(&str, &str); 3] = [
    ("PK\u{3}\u{4}", "this is a workbook or another zip file; save its sheet as CSV, or unzip it"),
    ("\u{fffd}\u{fffd}\u{11}\u{871}", "this is an Excel workbook; save its sheet as CSV"),
    ("\u{1f}\u{fffd}\u{8}", "this is a gzip file; unpack it, or pipe it in through `gzip -dc`"),
];

/// Fails if the line is no text, which therefore cannot be a title.
pub(super) fn refuse_binary(line: Line<'_>) -> Result<(), InputError> {
    if let Some((_, message)) = SIGNATURES.iter().find(|(start, _)| line.text.starts_with(start)) {
        return Err(line.error(0, InputFault::StraySymbol, *message));
    }
    let message = "a NUL byte is not text; save the input as UTF-8, or as UTF-16 with a BOM";
    line.text.find('\0').map_or(Ok(()), |at| Err(line.error(at, InputFault::StraySymbol, message)))
}

/// Gives an error above the first case a better cause or remedy.
pub(super) fn improve(error: InputError, syntax: &Syntax, line: Line<'_>) -> InputError {
    if let Err(binary) = refuse_binary(line) {
        return binary;
    }
    if let Some(message) = foreign_form(syntax, line.text, error.fault) {
        return InputError::new((error.line, error.column), error.fault, message);
    }
    match fitting_size(syntax, line.text).filter(|&size| size != syntax.size) {
        Some(size) => {
            let kept = error.hints.iter().filter(|hint| matches!(hint, Hint::CountLine(_)));
            InputError {
                hints: [Hint::SizeOf(size)].iter().chain(kept).copied().collect(),
                ..error
            }
        }
        None => error,
    }
}

fn foreign_form(syntax: &Syntax, text: &str, fault: InputFault) -> Option<&'static str> {
    let is_float = |word: &&str| {
        let is_cell = |cell: f64| cell.fract() == 0.0 && cell < MAX_SYMBOLS as f64;
        word.contains('.') && word.parse().is_ok_and(is_cell)
    };
    let floats = syntax.alphabet.words(text).filter(is_float).count();
    let is_long_array =
        text.starts_with('[') && syntax.cells(text).count() > syntax.cells_per_case();
    Some(if matches!(fault, InputFault::ColumnOrder | InputFault::Unfinished) {
        return None;
    } else if floats >= syntax.size.columns().max(2) as usize {
        "these cells are floats, as NumPy writes them; write whole numbers, with `astype(int)` or savetxt's `fmt=\"%d\"`"
    } else if text.contains("array([") || text.contains("tensor([") || text.contains(" ... ") {
        "this is a printed NumPy array; write the array with savetxt and `fmt=\"%d\"`"
    } else if is_long_array {
        "this line has more than a case; a JSON array must have a row, a board or a case on each line"
    } else {
        return None;
    })
}

/// The size of which the line gives the side, or holds a row or all of the 15-puzzle.
fn fitting_size(syntax: &Syntax, text: &str) -> Option<Size> {
    if let Some(side @ 2..=8) = syntax.number(text) {
        return Size::new(side as u32, side as u32).ok();
    }
    let words = Vec::from_iter(syntax.alphabet.words(text));
    let numbers = Vec::from_iter(words.iter().filter_map(|word| word.parse::<u8>().ok()));
    let has_high_tiles = (10..=15).all(|tile| numbers.contains(&tile));
    let is_row = words.len() == 4 && numbers.len() >= 3 && numbers.iter().all(|&tile| tile < 16);
    let is_hexadecimal = |word: &&str| word.len() == 16 && ('a'..='f').all(|c| word.contains(c));
    let fits = has_high_tiles || is_row || words.iter().any(is_hexadecimal);
    Size::new(4, 4).ok().filter(|_| fits && syntax.has_distinct_tiles && syntax.size.rows() > 1)
}
