//! Turns the lines of a problem that has its own texts for symbols into the puzzle's symbols.
//!
//! Such a line is held back until it ends. If it is a row, a board or a case in those texts, the
//! grammar gets it respelt, with every cell in its column. Any other line goes to the grammar as it
//! is, so the puzzle's symbols can still be read in every layout.

use super::{Grammar, Outcome};
use crate::problem::InputFormat;
use crate::puzzle::Puzzle;
use crate::text::Batch;
use crate::text::alphabet::Meaning;

/// No line of two boards in the longest texts is longer than this.
const MAX_HELD_BYTES: usize = 4096;

#[derive(Debug)]
pub(in crate::text) struct Respelling {
    /// The text of each symbol.
    texts: Vec<String>,
    /// The symbol that is written as a space, if there is one.
    pub(super) space: Option<u8>,
    /// The number of cells in a line of the problem's layout, where a space is a symbol.
    width: usize,
    held: String,
}

impl Respelling {
    /// The respelling of this format, or `None` if it writes the puzzle's symbols as they are.
    pub(in crate::text) fn new(puzzle: &Puzzle, format: &InputFormat) -> Option<Self> {
        let size = puzzle.size();
        (!format.symbol_texts.is_empty()).then(|| Self {
            texts: format.texts(puzzle),
            space: format.space_symbol(puzzle).map(|symbol| symbol as u8),
            width: if format.row_separator.is_empty() { size.cells() } else { size.columns() }
                as usize,
            held: String::new(),
        })
    }
}

impl Grammar {
    /// Takes the next character, and adds to `batch` the case that it completes, if any.
    #[inline]
    pub(in crate::text) fn push(&mut self, character: char, batch: &mut Batch) -> Outcome {
        match &mut self.respelling {
            None => return self.push_symbol(character, batch),
            Some(Respelling { held, .. }) if !character.is_control() || character == '\t' => {
                if held.len() < MAX_HELD_BYTES {
                    held.push(character);
                    return Ok(());
                }
            }
            Some(_) => {}
        }
        self.release_line(batch)?;
        self.push_symbol(character, batch)
    }

    /// Gives the grammar the text that has been held back.
    pub(super) fn release_line(&mut self, batch: &mut Batch) -> Outcome {
        let Some(respelling) = &mut self.respelling else { return Ok(()) };
        let line = std::mem::take(&mut respelling.held);
        let respelt = self.respelt(&line).filter(|_| self.line.length == 0);
        respelt.unwrap_or(line).chars().try_for_each(|symbol| self.push_symbol(symbol, batch))
    }

    fn respelt(&self, line: &str) -> Option<String> {
        let respelling = self.respelling.as_ref().filter(|_| !self.may_be_count(line))?;
        match respelling.space {
            Some(space) => self.with_space_as(space, respelling.width, line),
            None => self.with_words_as_symbols(&respelling.texts, line),
        }
    }

    fn may_be_count(&self, line: &str) -> bool {
        let number =
            line.trim().parse().ok().filter(|count: &u64| count.to_string() == line.trim());
        number.is_some_and(|number| self.is_above_cases() && self.count.allows(number))
    }

    /// Editors and web pages drop spaces at the end of a line, or add some. So a line that is one
    /// cell short has the space in its last cell.
    fn with_space_as(&self, space: u8, width: usize, line: &str) -> Option<String> {
        let cells = line.trim_end();
        let is_cell = |character: char| character == ' ' || self.alphabet.is_cell(character);
        let fits =
            (width - 1..=width).contains(&cells.chars().count()) && cells.chars().all(is_cell);
        let symbol = self.alphabet.symbol(space).to_string();
        (fits && !cells.is_empty()).then(|| format!("{cells:width$}").replace(' ', &symbol))
    }

    fn with_words_as_symbols(&self, texts: &[String], line: &str) -> Option<String> {
        let is_separator = |character| self.alphabet.meaning(character) == Meaning::Separator;
        let (mut respelt, mut cells) = (String::new(), 0);
        for piece in line.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            if !word.is_empty() {
                let symbol =
                    self.alphabet.symbol(texts.iter().position(|text| text == word)? as u8);
                respelt += &format!("{symbol:0$}", word.chars().count());
                cells += 1;
            }
            respelt += &piece[word.len()..];
        }
        self.lengths().contains(&cells).then_some(respelt)
    }
}
