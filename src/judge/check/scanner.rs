//! Reads the exact bytes that a validator demands, one at a time, and says what it found instead.

use std::io::BufRead;
use std::ops::RangeInclusive;

use crate::text::{Hint, InputError, InputFault, count_range, listed};

pub(super) struct Scanner<R> {
    input: R,
    crlf: bool,
    line: u64,
    column: u64,
}

impl<R: BufRead> Scanner<R> {
    /// `crlf` says whether a line may end in CRLF as well as in a line feed.
    pub(super) fn new(input: R, crlf: bool) -> Self {
        Self { input, crlf, line: 1, column: 1 }
    }

    /// The line and the column of the next character.
    pub(super) fn place(&self) -> (u64, u64) {
        (self.line, self.column)
    }

    /// Reads the number of cases, which must be written plainly and be one of `allowed`.
    pub(super) fn count(&mut self, allowed: &RangeInclusive<u64>) -> Result<u64, InputError> {
        // A number of this many digits cannot overflow.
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

    /// Reads exactly this separator.
    pub(super) fn gap(&mut self, text: &str) -> Result<(), InputError> {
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

    /// Reads the longest of the symbols' `texts` that comes next, and returns its index.
    pub(super) fn cell(&mut self, texts: &[String]) -> Result<u64, InputError> {
        let mut read = Vec::new();
        while let Some(byte) = self.peek()?
            && texts.iter().any(|text| {
                text.as_bytes().strip_prefix(&read[..]).and_then(<[u8]>::first) == Some(&byte)
            })
        {
            read.push(byte);
            self.input.consume(1);
        }
        let Some(index) = texts.iter().position(|text| text.as_bytes() == read) else {
            let symbols = Vec::from_iter(texts.concat().chars());
            return Err(match symbols.len() == texts.len() {
                true => self.expected(&listed(&symbols, "or")),
                false => self.expected(&format!("one of {}", texts.join(", "))),
            });
        };
        self.column += texts[index].chars().count() as u64;
        Ok(index as u64)
    }

    pub(super) fn line_end(&mut self) -> Result<(), InputError> {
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

    pub(super) fn peek(&mut self) -> Result<Option<u8>, InputError> {
        match self.input.fill_buf() {
            Ok(bytes) => Ok(bytes.first().copied()),
            Err(error) => Err(InputError::unreadable((self.line, self.column), error)),
        }
    }

    /// The error for whatever comes next, where `what` should have come.
    pub(super) fn expected(&mut self, what: &str) -> InputError {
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
