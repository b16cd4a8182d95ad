//! Turns bytes into cases, however they are cut into reads.
//!
//! The grammar reads the first cases, and a template is learnt from one of them. From then on the
//! template reads whatever fits it, and the grammar reads the rest.
//!
//! To use several cores, a [`Forecast`] lets any thread read a later chunk by the template before
//! the parser has got there. The result is a [`Guess`], which the parser accepts only if the
//! grammar, on reaching that place, is in the state that the template starts from.

#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::decode::Decoder;
use super::grammar::{CountLine, Grammar, Respelling, Shape};
use super::template::Template;
use super::{Batch, InputError};
use crate::problem::Problem;
use crate::puzzle::{Board, Case, Puzzle};

/// A template is learnt once the grammar has read this many cases in a row, then at twice as many,
/// and so on. So an irregular input spends little time on templates that do not fit.
const FIRST_LESSON: u64 = 4;
const MOST_CASES_BETWEEN_LESSONS: u64 = 1024;

type Outcome = Result<(), InputError>;

#[derive(Debug)]
pub(crate) struct Parser {
    decoder: Decoder,
    /// The buffer for the text of one read.
    text: String,
    grammar: Grammar,
    template: Option<Arc<Template>>,
    /// The cases that the grammar has read since a template last served.
    slow_cases: u64,
    /// The bytes of text since the end of the last case.
    past_case: usize,
}

/// What a parser knows of the input to come, with which any thread can read a later chunk.
#[derive(Debug, Clone)]
pub(crate) struct Forecast {
    template: Arc<Template>,
    encoding: &'static Encoding,
    /// Where in the input a case ended.
    boundary: u64,
}

/// Cases that were read ahead of their turn. They count only if the grammar, on reaching them,
/// stands where their template starts.
#[derive(Debug, Default)]
pub(crate) struct Guess {
    /// The template that read the cases, and where they lie in the chunk.
    template: Option<(Arc<Template>, std::ops::Range<usize>)>,
    /// The cases, after one spare element. That is kept for the case which the chunk before left
    /// unfinished, so that the vector can become the batch's without a copy.
    cases: Vec<Case>,
    /// The buffer for a chunk of UTF-16, at one byte for each unit.
    narrowed: Vec<u8>,
}

impl Forecast {
    /// Reads the cases of `chunk` into `guess`, from the first place at which one should begin.
    /// `offset` is where the chunk lies in the input.
    pub(crate) fn read_ahead(&self, offset: u64, chunk: &[u8], guess: &mut Guess) {
        let unit = bytes_per_ascii(self.encoding);
        if !offset.is_multiple_of(unit as u64) {
            return;
        }
        let text =
            if unit == 1 { chunk } else { narrow(chunk, self.encoding, &mut guess.narrowed) };
        let start = match self.template.length() {
            Some(length) => {
                length - ((offset - self.boundary) / unit as u64 % length as u64) as usize
            }
            None => text.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1),
        };
        // After a line break the decoder holds no part of a character, so it may skip the cases.
        let Some(([.., b'\n' | b'\r'], rest)) = text.split_at_checked(start) else { return };
        guess.cases.clear();
        guess.cases.push(Case::to_goal(Board(0)));
        let end = start + self.template.read(rest, usize::MAX, &mut guess.cases);
        guess.template = Some((self.template.clone(), unit * start..unit * end));
    }
}

/// Gives the template one byte for each unit of UTF-16, so that its places are those of the chunk.
/// A unit that is not ASCII becomes NUL, at which every template stops.
fn narrow<'a>(chunk: &[u8], encoding: &Encoding, narrowed: &'a mut Vec<u8>) -> &'a [u8] {
    let turn = if encoding == UTF_16BE { 8 } else { 0 };
    let units = chunk.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit).rotate_left(turn));
    narrowed.clear();
    narrowed.extend(units.map(|unit| if unit < 0x80 { unit as u8 } else { 0 }));
    narrowed
}

fn bytes_per_ascii(encoding: &Encoding) -> usize {
    if encoding == UTF_8 { 1 } else { 2 }
}

impl Parser {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self {
            decoder: Decoder::default(),
            text: String::new(),
            grammar: Grammar::new(puzzle),
            template: None,
            slow_cases: 0,
            past_case: 0,
        }
    }

    /// A parser that takes each board as a case of its own.
    pub(super) fn of_boards(puzzle: &Puzzle) -> Self {
        let mut parser = Self::new(puzzle);
        parser.grammar.shape = Shape::Start;
        parser
    }

    pub(crate) fn for_problem(problem: &Problem) -> Self {
        let mut parser = Self::new(&problem.puzzle);
        parser.grammar.count = match (problem.input.counted, &problem.name) {
            (false, _) => CountLine::NotWanted,
            (true, None) => CountLine::Awaited,
            (true, Some(_)) => CountLine::Possible(*problem.input.cases.end()),
        };
        parser.grammar.preamble.columns.clone_from(&problem.input.columns);
        parser.grammar.respelling = Respelling::new(&problem.puzzle, &problem.input);
        parser.grammar.preamble.has_header = problem.input.has_header;
        // A problem's statement leaves no doubt that its boards come in pairs.
        parser.grammar.notes_pairing &= problem.name.is_none();
        parser
    }

    /// Empties the batch for the next cases.
    pub(crate) fn begin(&self, batch: &mut Batch) {
        batch.begin_after(self.grammar.cases);
    }

    pub(crate) fn expect_count(&mut self, counted: bool) {
        self.grammar.count = if counted { CountLine::Awaited } else { CountLine::NotWanted };
    }

    /// What the parser expects of the input after the `offset` bytes that it has been fed, if it
    /// has a template.
    pub(crate) fn forecast(&self, offset: u64) -> Option<Forecast> {
        let encoding = self.decoder.encoding();
        let boundary = offset.checked_sub((self.past_case * bytes_per_ascii(encoding)) as u64)?;
        Some(Forecast { template: self.template.clone()?, encoding, boundary })
    }

    pub(crate) fn feed(&mut self, bytes: &[u8], batch: &mut Batch) -> Outcome {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        self.decoder.decode(bytes, &mut text);
        let outcome = self.feed_text(&text, batch);
        self.text = text;
        outcome
    }

    /// As [`feed`](Self::feed), with the same result, but without reading again what was guessed.
    pub(crate) fn feed_guessed(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess,
        batch: &mut Batch,
    ) -> Outcome {
        let Some((template, guessed)) = guess.template.take() else {
            return self.feed(chunk, batch);
        };
        self.feed(&chunk[..guessed.start], batch)?;
        if self.grammar.room_for(&template.stride) < Some(guess.cases.len() - 1) {
            return self.feed(&chunk[guessed.start..], batch);
        }
        let first = batch.cases.len();
        if let [unfinished] = batch.cases[..] {
            guess.cases[0] = unfinished;
            std::mem::swap(&mut batch.cases, &mut guess.cases);
        } else {
            batch.cases.extend(&guess.cases[1..]);
        }
        self.account_for(&template, batch, first);
        self.feed(&chunk[guessed.end..], batch)
    }

    pub(crate) fn finish(&mut self, batch: &mut Batch) -> Outcome {
        let mut rest = String::new();
        self.decoder.finish(&mut rest);
        self.feed_text(&rest, batch)?;
        self.grammar.end_input(batch).map_err(|error| self.grammar.diagnose(error))
    }

    pub(crate) fn unreadable(&self, error: io::Error) -> InputError {
        self.grammar.unreadable(error)
    }

    fn feed_text(&mut self, mut text: &str, batch: &mut Batch) -> Outcome {
        while !text.is_empty() {
            if let Some(template) = self.template.take() {
                if let Some(room) = self.grammar.room_for(&template.stride) {
                    let first = batch.cases.len();
                    text = &text[template.read(text.as_bytes(), room, &mut batch.cases)..];
                    self.account_for(&template, batch, first);
                }
                self.template = Some(template);
            }
            let before = self.grammar.checkpoint();
            let cases = batch.cases.len();
            let (case_text, rest) = text.split_at(self.feed_case(text, batch)?);
            text = rest;
            if batch.cases.len() == cases {
                self.past_case += case_text.len();
                continue;
            }
            (self.past_case, self.slow_cases) = (0, self.slow_cases + 1);
            let is_lesson = self.slow_cases >= FIRST_LESSON && self.slow_cases.is_power_of_two()
                || self.slow_cases.is_multiple_of(MOST_CASES_BETWEEN_LESSONS);
            let stride =
                before.filter(|_| is_lesson).and_then(|before| self.grammar.stride_since(before));
            if let Some(template) =
                stride.and_then(|stride| Template::learn(&self.grammar, case_text, stride))
            {
                self.template = Some(template.into());
            }
        }
        Ok(())
    }

    /// Gives the grammar the text up to the end of a case, and returns its length.
    fn feed_case(&mut self, text: &str, batch: &mut Batch) -> Result<usize, InputError> {
        let cases = batch.cases.len();
        for (index, character) in text.char_indices() {
            self.grammar.push(character, batch).map_err(|error| self.grammar.diagnose(error))?;
            if batch.cases.len() > cases && !text[index..].starts_with("\r\n") {
                return Ok(index + character.len_utf8());
            }
        }
        Ok(text.len())
    }

    /// Tells the grammar that the template has read the batch's cases from index `first` on.
    fn account_for(&mut self, template: &Template, batch: &mut Batch, first: usize) {
        self.grammar.repeat(&template.stride, batch, first);
        if batch.cases.len() > first + 1 {
            (self.past_case, self.slow_cases) = (0, 0);
        }
    }
}
