//! Holds an input to the problem's exact layout, byte for byte.

use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use super::Pieces;
use super::allowed::forbidden_distance;
use crate::oracle::{Oracle, OracleError};
use crate::problem::{Allowed, InputFormat, Problem};
use crate::puzzle::{Board, Case, PiecesError, Puzzle, Space};
use crate::text::{Hint, InputError, InputFault, board_text, listed, plural};

/// Why a [`Validator`] did not accept an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ValidationError {
    /// The input is invalid, or could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A case's distance could not be found, which says nothing about the input.
    #[error(transparent)]
    Oracle(#[from] OracleError),
}

/// Accepts only what a problem's statement allows: its layout in the puzzle's own symbols, its
/// number of cases, its piece counts and its distances.
#[derive(Debug, Clone)]
pub struct Validator<'a> {
    puzzle: &'a Puzzle,
    spaces: Vec<Space>,
    format: InputFormat,
    /// `None` if every distance is allowed.
    distances: Option<(&'a Oracle, &'a Allowed)>,
    crlf: bool,
}

impl<'a> Validator<'a> {
    /// A validator of one case with these piece counts: rows that each end in a line feed, at most
    /// one empty line between two boards, and nothing after them.
    pub fn new(puzzle: &'a Puzzle, pieces: Pieces) -> Result<Self, PiecesError> {
        let (spaces, format) = (pieces.spaces(puzzle)?, InputFormat::default());
        Ok(Self { puzzle, spaces, format, distances: None, crlf: false })
    }

    /// A validator of the problem's inputs. The oracle must be one of its puzzle, and is asked only
    /// if the problem rules out some distances.
    pub fn for_problem(oracle: &'a Oracle, problem: &'a Problem) -> Result<Self, PiecesError> {
        Ok(Self {
            format: problem.input.clone(),
            distances: (problem.allowed != Allowed::ALL).then_some((oracle, &problem.allowed)),
            ..Self::new(&problem.puzzle, problem.pieces.unwrap_or_default())?
        })
    }

    /// Whether a line may end in CRLF.
    #[must_use]
    pub fn crlf(self, crlf: bool) -> Self {
        Self { crlf, ..self }
    }

    /// The first case of a valid input, or the first place where it is not valid.
    pub fn read(&self, input: impl BufRead) -> Result<Case, InputError> {
        let mut first = None;
        match self.read_each(input, |case| _ = first.get_or_insert(case)) {
            Ok(()) => Ok(first.expect("a valid input holds a case")),
            Err(ValidationError::Input(error)) => Err(error),
            Err(error) => Err(InputError::unreadable((1, 1), io::Error::other(error))),
        }
    }

    /// Hands over each case, up to the first place where the input is not valid.
    pub fn read_each(
        &self,
        input: impl BufRead,
        mut on_case: impl FnMut(Case),
    ) -> Result<(), ValidationError> {
        let mut cursor = Cursor { input, crlf: self.crlf, line: 1, column: 1 };
        let mut counts = (*self.format.cases.start()).max(1)..=*self.format.cases.end();
        if self.format.counted {
            let count = cursor.count(&counts)?;
            cursor.gap(&self.format.after_count)?;
            counts = count..=count;
        }
        for number in 1.. {
            on_case(self.case(&mut cursor)?);
            match cursor.peek()? {
                None if number >= *counts.start() => break,
                None => {
                    let what = format!("case {} of {}", number + 1, count_range(&counts));
                    return Err(cursor.expected(&what).into());
                }
                Some(_) if number >= *counts.end() => {
                    return Err(cursor.expected("the end of the input").into());
                }
                Some(_) => cursor.gap(self.format.case_separator.get(1..).unwrap_or_default())?,
            }
        }
        Ok(())
    }

    fn case(&self, cursor: &mut Cursor<impl BufRead>) -> Result<Case, ValidationError> {
        let place = (cursor.line, cursor.column);
        let case = if self.puzzle.boards_per_case() == 1 {
            Case::to_goal(self.board(cursor, "\n", &self.spaces)?)
        } else {
            let InputFormat { board_separator, blank_line_is_optional, .. } = &self.format;
            let is_optional = *blank_line_is_optional && board_separator == "\n\n";
            let gap = if is_optional { "\n" } else { board_separator };
            let start = self.board(cursor, gap, &self.spaces)?;
            if is_optional && matches!(cursor.peek()?, Some(b'\n' | b'\r')) {
                cursor.line_end()?;
            }
            Case::pair(start, self.board(cursor, "\n", &[Space::around(self.puzzle, start)])?)
        };
        if let Some((oracle, allowed)) = self.distances {
            let forbidden = forbidden_distance(oracle, allowed, case)
                .map_err(|error| error.on_line(Some(place.0)))?;
            oracle.check_unchanged().map_err(OracleError::from)?;
            if let Some(distance) = forbidden {
                let message = format!(
                    "the case that begins here is at distance {distance}, and the allowed distances are {allowed}"
                );
                return Err(InputError::new(place, InputFault::NotStrict, message).into());
            }
        }
        Ok(case)
    }

    /// Reads a board and the gap after it.
    fn board(
        &self,
        cursor: &mut Cursor<impl BufRead>,
        after: &str,
        spaces: &[Space],
    ) -> Result<Board, InputError> {
        let (place, size) = ((cursor.line, cursor.column), self.puzzle.size());
        let mut board = Board(0);
        for done in 1..=size.cells() {
            board.0 = board.0 << self.puzzle.cell_bits() | cursor.cell(self.puzzle)?;
            cursor.gap(match done % size.columns() {
                _ if done == size.cells() => after,
                0 => &self.format.row_separator,
                _ => &self.format.cell_separator,
            })?;
        }
        match spaces[0] {
            _ if spaces.contains(&Space::around(self.puzzle, board)) => Ok(board),
            Space::Pieces { pieces: expected, .. } => {
                let found = plural(board.pieces(), "piece");
                let message =
                    format!("the board that begins here has {found}, and must have {expected}");
                Err(InputError::new(place, InputFault::NotStrict, message))
            }
            Space::Patterns { .. } => Ok(board),
            space @ Space::Arrangements(_) => {
                let pieces = |space: Space| board_text(self.puzzle, space.board(0));
                let (found, expected) = (pieces(Space::around(self.puzzle, board)), pieces(space));
                let message = format!(
                    "the board that begins here has the pieces {found}, and must have {expected}"
                );
                Err(InputError::new(place, InputFault::NotStrict, message))
            }
        }
    }
}

/// `3`, `1 to 10` or `2 or more`.
pub(super) fn count_range(counts: &RangeInclusive<u64>) -> String {
    match (*counts.start(), *counts.end()) {
        (least, most) if least == most => least.to_string(),
        (least, u64::MAX) => format!("{least} or more"),
        (least, most) => format!("{least} to {most}"),
    }
}

struct Cursor<R> {
    input: R,
    crlf: bool,
    line: u64,
    column: u64,
}

impl<R: BufRead> Cursor<R> {
    fn count(&mut self, allowed: &RangeInclusive<u64>) -> Result<u64, InputError> {
        // Fewer than would overflow.
        const MAX_DIGITS: u64 = 18;
        if !matches!(self.peek()?, Some(b'1'..=b'9')) {
            return Err(self.expected("the number of cases, from 1 and with no leading zero"));
        }
        let mut count = 0;
        while let Some(digit @ b'0'..=b'9') = self.peek()?
            && self.column <= MAX_DIGITS
        {
            count = count * 10 + u64::from(digit - b'0');
            self.step();
        }
        if allowed.contains(&count) {
            return Ok(count);
        }
        let message =
            format!("the number of cases is {count}, and must be {}", count_range(allowed));
        Err(InputError::new((1, 1), InputFault::NotStrict, message))
    }

    fn gap(&mut self, text: &str) -> Result<(), InputError> {
        for byte in text.bytes() {
            match byte {
                b'\n' => self.line_end()?,
                _ if self.peek()? == Some(byte) => self.step(),
                _ => return Err(self.expected(&format!("{:?}", char::from(byte)))),
            }
        }
        Ok(())
    }

    fn step(&mut self) {
        self.input.consume(1);
        self.column += 1;
    }

    fn cell(&mut self, puzzle: &Puzzle) -> Result<u64, InputError> {
        let (mut read, symbols) = (Vec::new(), puzzle.alphabet());
        loop {
            let byte = self.peek()?;
            read.extend(byte);
            let begins_so =
                |symbol: &char| symbol.encode_utf8(&mut [0; 4]).as_bytes().starts_with(&read);
            let Some(index) = symbols.iter().position(begins_so).filter(|_| byte.is_some()) else {
                return Err(self.expected(&listed(symbols, "or")));
            };
            self.input.consume(1);
            if read.len() == symbols[index].len_utf8() {
                self.column += 1;
                return Ok(index as u64);
            }
        }
    }

    fn line_end(&mut self) -> Result<(), InputError> {
        if self.crlf && self.peek()? == Some(b'\r') {
            self.input.consume(1);
        }
        if self.peek()? != Some(b'\n') {
            return Err(self.expected("a line feed"));
        }
        self.input.consume(1);
        (self.line, self.column) = (self.line + 1, 1);
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>, InputError> {
        match self.input.fill_buf() {
            Ok(bytes) => Ok(bytes.first().copied()),
            Err(error) => Err(InputError::unreadable((self.line, self.column), error)),
        }
    }

    fn expected(&mut self, what: &str) -> InputError {
        let mut hint = None;
        let found = match self.peek() {
            Err(error) => return error,
            Ok(None) => "the end of the input".into(),
            Ok(Some(b'\n')) => "a line feed".into(),
            Ok(Some(b'\r')) if !self.crlf => {
                hint = Some(Hint::Crlf);
                "a carriage return; end lines with LF".into()
            }
            Ok(Some(byte)) if byte.is_ascii() => format!("{:?}", char::from(byte)),
            Ok(Some(byte)) => format!("the byte {byte:#04x}"),
        };
        let message = format!("expected {what}, found {found}");
        InputError::new((self.line, self.column), InputFault::NotStrict, message).hinting(hint)
    }
}
