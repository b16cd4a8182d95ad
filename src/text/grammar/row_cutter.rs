//! Finds the header of a list of candidates, and cuts what follows into rows that any thread can read.

use std::ops::Range;
use std::sync::Arc;

use super::row_end::{MAX_ROW_BYTES, RowEnd, closing_quote, row_end};
use super::rows::{Row, RowColumns, RowFormat};
use super::{CaseSyntax, CaseTable, CountLine, Line, Preamble, Syntax, diagnosis, json};
use crate::problem::Problem;
use crate::text::decode::{CONTROL_Z, Decoder};
use crate::text::{InputError, InputFault, InputNote};

/// So much of the start of a longer row is read for its kept columns.
const KEPT_CHARACTERS: usize = 1000;
/// One of so many first objects of JSON Lines must have all the keys, or those are taken to be wrong.
const MAX_OBJECTS_BEFORE_KEYS: usize = 1000;

#[derive(Debug)]
pub(crate) struct RowCutter {
    syntax: Syntax,
    columns: RowColumns,
    decoder: Decoder,
    preamble: Preamble,
    lines_to_skip: u64,
    /// How the rows are written, once the preamble has ended.
    layout: Option<CaseSyntax>,
    /// Where their values are, once a row has shown that.
    format: Option<Arc<RowFormat>>,
    /// The error of the first row, while no row has shown it.
    first_error: Option<InputError>,
    /// The text that has not been handed out. Its rows end at `cut`.
    block: RowBlock,
    cut: usize,
    line_number: u64,
    /// Where in a row that is too long the cut lies, while that is being dropped.
    dropping: Option<Dropping>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dropping {
    InQuotes,
    InLine,
}

#[derive(Debug)]
enum RowText {
    /// The row's place in the text of its block.
    At(Range<usize>),
    /// An object in which null stands for what is not JSON.
    Mended(String),
    /// The start of a row that is too long.
    TooLong(String),
}

/// Some whole rows.
#[derive(Debug, Default)]
pub(crate) struct RowBlock {
    text: String,
    /// Each row with the number of its first line.
    rows: Vec<(u64, RowText)>,
    format: Option<Arc<RowFormat>>,
    pub(crate) notes: Vec<InputNote>,
}

impl RowBlock {
    /// The names of the kept columns, once the header is known.
    pub(crate) fn kept_names(&self) -> Option<&[String]> {
        self.format.as_ref().map(|format| &format.kept_names[..])
    }

    /// The rows, without the empty ones and the comments.
    pub(crate) fn rows(&self) -> Vec<Row<'_>> {
        let Some(format) = &self.format else { return Vec::new() };
        let mut reader = format.reader();
        let rows = self.rows.iter().filter_map(|&(number, ref text)| match text {
            RowText::At(place) => reader(Line { number, text: &self.text[place.clone()] }),
            RowText::Mended(text) => reader(Line { number, text }),
            RowText::TooLong(text) => {
                let kept = reader(Line { number, text }).map(|row| row.kept).unwrap_or_default();
                Some(Row { kept, ..Row::unreadable(too_long(number)) })
            }
        });
        rows.collect()
    }
}

impl RowCutter {
    pub(crate) fn new(problem: &Problem, columns: RowColumns) -> Self {
        let mut dialect = problem.input.dialect.clone();
        let has_only_positions =
            dialect.columns.as_ref().is_some_and(|all| all.first_name().is_none());
        if has_only_positions && columns.has_names() {
            dialect.header.get_or_insert(true);
        }
        Self {
            syntax: Syntax::new(problem),
            columns,
            decoder: Decoder::default(),
            lines_to_skip: dialect.skip,
            preamble: Preamble::new(dialect),
            layout: None,
            format: None,
            first_error: None,
            block: RowBlock::default(),
            cut: 0,
            line_number: 1,
            dropping: None,
        }
    }

    /// The rows that these bytes complete. It fails only if the input is no list of candidates.
    pub(crate) fn feed(&mut self, bytes: &[u8], is_last: bool) -> Result<RowBlock, InputError> {
        let mut text = std::mem::take(&mut self.block.text);
        self.decoder.decode(bytes, &mut text);
        if is_last {
            self.decoder.finish(&mut text);
            let closed = text.trim_end().strip_suffix(CONTROL_Z).map(str::len);
            text.truncate(closed.unwrap_or(text.len()).max(self.cut));
        }
        while self.cut < text.len() && self.take_row(&text, is_last)? {}
        if self.format.is_none() {
            let is_hopeless =
                self.block.rows.len() > MAX_OBJECTS_BEFORE_KEYS || self.cut > 4 * MAX_ROW_BYTES;
            if is_last || is_hopeless {
                return Err(self.no_rows());
            }
            if self.block.rows.is_empty() {
                text.drain(..std::mem::take(&mut self.cut));
            }
            self.block.text = text;
            return Ok(RowBlock::default());
        }
        let rest =
            RowBlock { text: text.split_off(std::mem::take(&mut self.cut)), ..RowBlock::default() };
        Ok(RowBlock {
            text,
            format: self.format.clone(),
            ..std::mem::replace(&mut self.block, rest)
        })
    }

    /// Takes the row at the cut, or returns `false` if its end has not come yet.
    fn take_row(&mut self, text: &str, is_last: bool) -> Result<bool, InputError> {
        let rest = &text[self.cut..];
        let table = match (&self.layout, self.dropping) {
            (_, Some(Dropping::InQuotes)) => return Ok(self.drop_quoted(rest, is_last)),
            (Some(CaseSyntax::Table(table)), None) => Some(table),
            _ => None,
        };
        let length = match row_end(rest, table.map(|table| table.delimiter), is_last) {
            RowEnd::At(length) => length,
            RowEnd::Open { line, .. }
                if table.is_some_and(|table| self.has_rows(table, &rest[line..])) =>
            {
                line
            }
            RowEnd::Open { quote, .. } => {
                self.take_long_row(rest);
                (self.cut, self.dropping) = (self.cut + quote + 1, Some(Dropping::InQuotes));
                return Ok(true);
            }
            RowEnd::Unseen if self.dropping.is_some() || rest.len() > MAX_ROW_BYTES + 1 => {
                self.take_long_row(rest);
                (self.cut, self.dropping) =
                    (self.cut + rest.trim_end_matches('\r').len(), Some(Dropping::InLine));
                return Ok(false);
            }
            RowEnd::Unseen => return Ok(false),
        };
        let line = Line { number: self.line_number, text: &rest[..length] };
        if self.dropping.is_some() || length > MAX_ROW_BYTES {
            self.take_long_row(rest);
        } else if line.number > self.lines_to_skip && self.take_line(line)? {
            // The first row of a table may go on for more lines, so it is cut again.
            return Ok(true);
        }
        let line_break = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        self.line_number += 1 + line_feeds(line.text);
        (self.cut, self.dropping) = (text.len().min(self.cut + length + line_break), None);
        Ok(true)
    }

    /// Takes a line above the rows, or a row. It returns `true` for the first row, which it leaves.
    fn take_line(&mut self, line: Line<'_>) -> Result<bool, InputError> {
        let text = RowText::At(self.cut..self.cut + line.text.len());
        match &self.layout {
            None => match self.layout_at(line)? {
                // JSON Lines has no header and so no titles. What stands above its first object are bad rows.
                Some(layout @ CaseSyntax::Json(_)) => {
                    (self.layout, self.block.notes) = (Some(layout), Vec::new())
                }
                Some(layout) => (self.layout, self.block.rows) = (Some(layout), Vec::new()),
                None => {
                    if !line.text.trim().is_empty() && !self.syntax.is_comment(line.text) {
                        self.block.rows.push((line.number, text));
                    }
                    return Ok(false);
                }
            },
            Some(layout) => {
                let mended = matches!(layout, CaseSyntax::Json(_))
                    .then(|| json::with_quoted_nan(line.text))
                    .flatten();
                self.find_format(Line { text: mended.as_deref().unwrap_or(line.text), ..line })?;
                self.block.rows.push((line.number, mended.map_or(text, RowText::Mended)));
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether any of the first lines of the text is a row, so that an open quote above them is a slip.
    fn has_rows(&self, table: &CaseTable, text: &str) -> bool {
        text.lines()
            .take(100)
            .any(|text| table.read(&self.syntax, Line { number: 0, text }).is_ok())
    }

    /// Drops the text up to its closing quote, or returns `false` if that has not come yet.
    fn drop_quoted(&mut self, rest: &str, is_last: bool) -> bool {
        // The last quote may be the first of two.
        let rest = if is_last { rest } else { rest.trim_end_matches('"') };
        let closed = closing_quote(rest.as_bytes());
        let length = closed.map_or(rest.len(), |quote| quote + 1);
        (self.cut, self.line_number) =
            (self.cut + length, self.line_number + line_feeds(&rest[..length]));
        self.dropping = closed.map(|_| Dropping::InLine).or(self.dropping);
        closed.is_some()
    }

    fn take_long_row(&mut self, row: &str) {
        if self.dropping.is_none() && self.line_number > self.lines_to_skip {
            let text = row.chars().take(KEPT_CHARACTERS).take_while(|&sign| sign != '\n').collect();
            if self.layout.is_none() {
                self.layout = self.preamble.known_table().inspect(|_| self.block.rows.clear());
            }
            self.block.rows.push((self.line_number, RowText::TooLong(text)));
        }
    }

    /// Gives the line to the preamble, and returns the layout if it is the first row.
    fn layout_at(&mut self, line: Line<'_>) -> Result<Option<CaseSyntax>, InputError> {
        let notes = &mut self.block.notes;
        match self.preamble.take(&self.syntax, line, &mut CountLine::NotWanted, notes) {
            Ok(Some(CaseSyntax::Plain(_) | CaseSyntax::Scrambles)) => self.preamble.known_table().map(Some).ok_or_else(|| {
                let message = "no header names the columns above this row; add one such as `start,moves`, or give their positions with --columns and --moves";
                line.error(0, InputFault::ColumnOrder, message)
            }),
            // The preamble takes a `null` above an object for a case that has lost its boards.
            Err(error) if error.fault != InputFault::LineShape && json::is_object(line.text) => Ok(Some(self.preamble.json_lines(&self.syntax))),
            // Below a header, even the worst line is only a bad row.
            Err(error) => self.preamble.known_table().map(Some).ok_or_else(|| {
                diagnosis::refuse_binary(line).err().unwrap_or(error)
            }),
            settled => settled,
        }
    }

    fn find_format(&mut self, line: Line<'_>) -> Result<(), InputError> {
        let (None, Some(layout)) = (&self.format, &self.layout) else { return Ok(()) };
        match RowFormat::new(&self.syntax, layout, &self.columns, line) {
            Ok(format) => self.format = Some(format.into()),
            Err(error) if matches!(layout, CaseSyntax::Json(_)) => {
                _ = self.first_error.get_or_insert(error)
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn no_rows(&mut self) -> InputError {
        let unexplained = self.first_error.take().or(self.preamble.end_input(&self.syntax).err());
        unexplained.unwrap_or_else(|| {
            let message = "the input holds no candidate; give a header such as `start,moves` and a row for each";
            InputError::new((self.line_number, 1), InputFault::Empty, message)
        })
    }

    pub(crate) fn unreadable(&self, error: std::io::Error) -> InputError {
        InputError::unreadable((self.line_number, 1), error)
    }
}

fn too_long(line: u64) -> InputError {
    let message = format!("this row is longer than {} MiB; shorten it", MAX_ROW_BYTES >> 20);
    InputError::new((line, 1), InputFault::LineShape, message)
}

fn line_feeds(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
