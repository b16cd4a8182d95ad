//! Tells a title from a mistyped first line, and a comment from a spreadsheet's error value, by
//! their shape. To skip real cells would shift every later board, so in doubt a line is data. The
//! manual's "Titles" states the same rules.

use std::collections::HashSet;

use super::Grammar;
use crate::text::alphabet::{Meaning, narrow};

impl Grammar {
    /// Whether a line with characters that are no cells may be skipped, or taken for a header.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let words = self.words_in(line);
        let is_mistyped = if self.alphabet.spellings[0].len() == 2 {
            self.resembles_two_colours(&words)
        } else {
            self.resembles_tiles(&words)
        };
        !(self.holds_most_of_a_board(line)
            || self.opens_list_of_cells(line)
            || is_values(&words)
            || is_mistyped)
    }

    /// Whether the text holds most of a board, by either of two tests:
    ///
    /// - More than half a board is single cells side by side, as in `x 1 0 1 1 0`.
    /// - More than two thirds of a board is in words of cells that stand side by side, or in runs
    ///   of at least a row, as in `1111 0000 1110 001o`.
    ///
    /// A number by itself between two words, as in `start 1,start 2`, is not counted.
    pub(super) fn holds_most_of_a_board(&self, text: &str) -> bool {
        let words = self.words_in(text);
        let cells_of = |word: &str| -> Option<Vec<u8>> {
            let cells = word.chars().map(|character| self.alphabet.cell(character));
            let cells = cells.collect::<Option<Vec<u8>>>()?;
            Some(self.alphabet.tile(&cells).map_or(cells, |tile| vec![tile]))
        };
        let as_cells = Vec::from_iter(words.iter().map(|word| cells_of(word)));
        let (mut singles, mut all) = (Vec::new(), Vec::new());
        for (index, word) in words.iter().enumerate() {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|at| as_cells.get(at));
            match &as_cells[index] {
                Some(cells) if neighbours.into_iter().flatten().any(Option::is_some) => {
                    singles.extend(cells.iter().filter(|_| cells.len() == 1));
                    all.extend(cells);
                }
                _ => {
                    let runs = self.runs(word, self.size.columns().max(2));
                    all.extend(runs.filter_map(cells_of).flatten());
                }
            }
        }
        let count = |cells: Vec<u8>| match self.has_distinct_tiles {
            // A date has many digits, but few different ones.
            true => count_different(cells) as u32,
            false => cells.len() as u32,
        };
        let (singles, all, board) = (count(singles), count(all), self.size.cells());
        singles >= 3 && 2 * singles > board || all >= 4 && 3 * all > 2 * board
    }

    /// Whether the line is like `array([[2, 8, 3],`, whose rows go on in the next lines.
    fn opens_list_of_cells(&self, line: &str) -> bool {
        let Some((_, list)) = line.split_once('[') else { return false };
        let first = list.chars().find(|&sign| self.alphabet.meaning(sign) != Meaning::Separator);
        line.matches('[').count() > line.matches(']').count()
            && first.is_some_and(|sign| self.alphabet.is_cell(sign))
    }

    /// Whether the line has a row in one run or as single cells, is half cells, or has the length
    /// of a row, a board or a case with only one or two other ASCII characters, as `OXXO` has.
    fn resembles_two_colours(&self, words: &[String]) -> bool {
        let row = self.size.columns();
        let is_single =
            |word: &String| word.chars().count() == 1 && self.strangers(word).is_empty();
        let has_row = words.iter().any(|word| self.runs(word, row.max(3)).next().is_some())
            || words.windows(row.max(3) as usize).any(|words| words.iter().all(is_single));

        let text = words.concat();
        let (length, strangers) = (text.chars().count() as u32, self.strangers(&text));
        let is_half_cells = 2 * (length - strangers.len() as u32) >= length.max(row);

        let has_other_symbols = self.lengths_of_lines().contains(&length)
            && strangers.iter().all(char::is_ascii)
            && count_different(strangers) <= 2;
        has_row || is_half_cells || has_other_symbols
    }

    /// Whether the line is within one character of a row, a board or a case, and about three
    /// quarters of it are cells. Digits and letters are common in titles, so fewer prove nothing.
    fn resembles_tiles(&self, words: &[String]) -> bool {
        let text = words.concat();
        let (length, strangers) = (text.chars().count() as u32, self.strangers(&text).len() as u32);
        let is_near = |cells: u32| length.abs_diff(cells) <= 1 && strangers <= cells.div_ceil(4);
        self.lengths_of_lines().into_iter().any(is_near)
    }

    /// The numbers of cells that a line of data may have. A puzzle with goals may be given pairs by
    /// mistake, so two boards count for it too.
    fn lengths_of_lines(&self) -> [u32; 3] {
        [self.size.columns(), self.size.cells(), 2 * self.size.cells()]
    }

    fn words_in(&self, text: &str) -> Vec<String> {
        self.alphabet.words(text).map(|word| word.chars().map(narrow).collect()).collect()
    }

    /// The characters that are no cells.
    fn strangers(&self, text: &str) -> Vec<char> {
        text.chars().filter(|&character| !self.alphabet.is_cell(character)).collect()
    }

    /// The runs of at least this many cells in a word.
    fn runs<'a>(&'a self, word: &'a str, least: u32) -> impl Iterator<Item = &'a str> {
        let runs = word.split(|character| !self.alphabet.is_cell(character));
        runs.filter(move |run| run.chars().count() >= least as usize)
    }
}

/// Whether the words are what a spreadsheet or a program leaves where boards were: numbers, truth
/// values, or one placeholder over and over.
fn is_values(words: &[String]) -> bool {
    let is_value = |word: &String| {
        let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E');
        let is_number = word.contains(|c: char| c.is_ascii_digit()) && !word.contains(is_letter);
        let word = word.to_ascii_lowercase();
        is_number || word.starts_with("0x") || word == "nan" || word.parse::<bool>().is_ok()
    };
    let (first, second) = words.split_at(words.len() / 2);
    words.iter().all(is_value) || first == second
}

/// Whether the text is a line of dashes or the like, which underlines a heading.
pub(super) fn is_underline(text: &str) -> bool {
    let is_stroke = |character| matches!(character, '-' | '=');
    text.split(|c| !is_stroke(c)).any(|run| run.len() > 3)
        && text.chars().all(|c| is_stroke(c) || matches!(c, ',' | ';' | '\t' | ' '))
}

/// Whether the text is a spreadsheet's error value, such as `#N/A`, `#SPILL!` or `########,`. In
/// every locale, such a value has capitals straight after the `#`, and then a closing mark or
/// another field. To take it for a comment would drop a case.
pub(super) fn is_error_value(text: &str, is_only_column: bool) -> bool {
    let text = text.trim_start_matches(['"', ' ']);
    let end = text.find([',', ';', '\t', '"', ' ']).unwrap_or(text.len());
    let (value, rest) = text.split_at(end);
    let is_field =
        is_only_column && rest.trim().is_empty() || rest.starts_with([',', ';', '\t', '"']);
    let is_capitals = value.contains(char::is_uppercase) && !value.contains(char::is_lowercase);
    let is_overflow = value.len() > 1 && value.bytes().all(|byte| byte == b'#');
    let next = rest.trim_start_matches([',', ';']).strip_prefix(' ').unwrap_or_default();
    let letters = next.chars().take_while(|c| c.is_lowercase());
    // More than two different letters cannot be a board of two symbols.
    if count_different(letters) > 2 {
        return false;
    }
    (is_capitals && (value.ends_with(['!', '?']) || value.contains('/')))
        || (is_field && (is_capitals || is_overflow))
}

fn count_different(symbols: impl IntoIterator<Item = impl Into<char>>) -> usize {
    HashSet::<char>::from_iter(symbols.into_iter().map(Into::into)).len()
}
