//! The rows of a table. Each is exactly one case, and its other columns are ignored.

use super::fields::{self, Field, Quote};
use super::header::Header;
use super::line::{Line, MAX_LINE_CELLS};
use super::{Grammar, Outcome, Shape, title};
use crate::puzzle::Board;
use crate::text::alphabet::Meaning;
use crate::text::{Batch, InputError, InputFault};

/// A quote that is never closed must not swallow the input.
const MAX_LINES_IN_QUOTES: u64 = 100;

#[derive(Debug)]
pub(super) struct CaseTable {
    pub(super) header: Header,
    pub(super) delimiter: char,
    /// Whether a row may also be a plain line, whose boards are parted in any other way.
    pub(super) takes_plain_lines: bool,
    /// Whether the last row was such a line.
    pub(super) read_plain_line: bool,
}

impl CaseTable {
    pub(super) fn new(header: Header, delimiter: char, takes_plain_lines: bool) -> Self {
        Self { header, delimiter, takes_plain_lines, read_plain_line: false }
    }
}

impl Grammar {
    /// Whether the line break that has just come lies inside a quoted field.
    pub(super) fn is_inside_quotes(&self) -> bool {
        let text = &self.line.text;
        if !text.contains('"') || self.line.is_comment || self.line.breaks >= MAX_LINES_IN_QUOTES {
            return false;
        }
        let delimiter = match &self.table {
            Some(_) if self.is_above_cases() && self.preamble.header_may_be_prose() => {
                return false;
            }
            Some(table) => table.delimiter,
            None if self.preamble.columns.is_some() && self.json.is_none() => {
                fields::first_delimiter(text)
            }
            None => return false,
        };
        fields::ranges(text, delimiter) == Err(Quote::Open)
    }

    pub(super) fn take_row(&mut self, batch: &mut Batch) -> Outcome {
        let Some(table) = &self.table else { return Ok(()) };
        if self.is_no_row(table) {
            return Ok(());
        }
        let (cells, is_plain_line) = self.read_row(table)?;
        self.table.iter_mut().for_each(|table| table.read_plain_line = is_plain_line);
        self.take_whole_case(cells, batch)
    }

    /// Whether the line is a comment, or the rule under the header.
    pub(super) fn is_no_row(&self, table: &CaseTable) -> bool {
        if self.line.is_comment {
            !self.is_row_despite_hash(table)
        } else {
            self.is_above_cases() && title::is_underline(&self.line.text)
        }
    }

    /// A line that begins with `#` is a row if that is a spreadsheet's error value, or an id such
    /// as `#7` in a row with every column. A `#` before a whole case only puts the row aside.
    fn is_row_despite_hash(&self, table: &CaseTable) -> bool {
        let CaseTable { header, delimiter, .. } = table;
        let text = self.line.text.trim_start();
        let first_word = text.split_inclusive(' ').next().unwrap_or_default();
        let is_only_field = header.names.len() == 1 && first_word.trim() == text.trim();
        let columns = header.columns().map(|last| last + 1).fold(header.names.len(), usize::max);
        // With spaces as the delimiter, any comment looks like a row. So there it counts as one
        // only if the user's chosen columns hold a case.
        let holds_chosen_case = || self.preamble.columns.is_some() && self.read_row(table).is_ok();
        let has_every_column = (*delimiter != ' ' || holds_chosen_case())
            && !text.starts_with("# ")
            && fields::ranges(text, *delimiter).is_ok_and(|found| found.len() >= columns);
        let is_put_aside = header.columns().any(|column| column == 0)
            && (!first_word.contains(*delimiter) || self.line.count() >= self.cells_per_case());
        title::is_error_value(first_word, is_only_field) || has_every_column && !is_put_aside
    }

    /// The cells of the start and then of the target, and whether the row was a plain line.
    pub(super) fn read_row(&self, table: &CaseTable) -> Result<(Vec<u8>, bool), InputError> {
        let header = &table.header;
        self.read_by_columns(table).map(|cells| (cells, false)).or_else(|error| {
            let has_unnamed = header.names.len() > header.columns().count();
            if !table.takes_plain_lines
                || !self.is_plain_case()
                || has_unnamed && self.line.has_empty_field()
            {
                return Err(error);
            }
            let mut cells = self.line.cells.clone();
            cells.rotate_left(if header.is_reversed() { self.size.cells() as usize } else { 0 });
            Ok((cells, true))
        })
    }

    /// Whether the line would be one whole case if there were no header.
    pub(super) fn is_plain_case(&self) -> bool {
        self.line.has_shape(self.cells_per_case(), self.size)
    }

    fn read_by_columns(&self, table: &CaseTable) -> Result<Vec<u8>, InputError> {
        let text = &self.line.text;
        let fields = fields::split(text, table.delimiter).map_err(|quote| {
            let (column, message) = match quote {
                Quote::Open => (1, "a quote in this row is not closed; close it, or remove it"),
                Quote::Stray(offset) => (text[..offset].chars().count() as u64 + 1, "text follows a closing quote here; put the whole field in quotes, and double any inside it"),
            };
            self.error(column, InputFault::LineShape, message)
        })?;
        let cells = self.read_boards(&table.header, &fields)?;
        let is_board = |field: &&Field<'_>| {
            let symbols = || self.alphabet.words(&field.text).flat_map(str::chars);
            symbols().all(|symbol| self.alphabet.is_cell(symbol))
                && symbols().count() >= (self.size.cells() as usize).max(4)
        };
        let named = table.header.names.len();
        if let Some(unnamed) = fields.get(named).filter(is_board)
            && named > 0
            && table.header.columns().all(|column| column < named)
        {
            let message = "this row has a board in a column that the header does not name; give each case its own row, or name the column";
            let error = self.error(unnamed.column, InputFault::LineShape, message);
            return Err(
                error.hinting((self.shape.boards() == 1).then_some(self.shape.spare_board().1))
            );
        }
        Ok(cells)
    }

    /// The cells in the header's columns of a row, or of a JSON object.
    pub(super) fn read_boards(
        &self,
        header: &Header,
        fields: &[Field<'_>],
    ) -> Result<Vec<u8>, InputError> {
        let is_one_part = header.parts.len() < self.shape.boards() as usize;
        let (names, length) = if is_one_part {
            (["case", ""], self.cells_per_case())
        } else {
            (["start", "target"], self.size.cells())
        };
        let mut cells = Vec::new();
        for (columns, name) in header.parts.iter().zip(names) {
            let chosen = || columns.iter().filter_map(|&column| fields.get(column));
            let found = self.cells_in(chosen(), length);
            if found.is_blank() {
                let message = format!(
                    "the {name} is empty or missing in this row; give every board, or remove the line"
                );
                return Err(self.error(1, InputFault::Unfinished, message));
            }
            if !found.has_shape(length, self.size) {
                let text = Vec::from_iter(chosen().map(|field| field.text.as_ref())).join(" ");
                let text = String::from_iter(text.chars().take(80));
                return Err(self.is_no_board(name, &text, &found, is_one_part));
            }
            cells.extend(found.cells);
        }
        Ok(cells)
    }

    /// Reads these fields as if they were a line, which is expected to have `length` cells.
    pub(super) fn cells_in<'a>(
        &self,
        fields: impl IntoIterator<Item = &'a Field<'a>>,
        length: u32,
    ) -> Line {
        let mut found = Line::default();
        for field in fields {
            for (character, column) in field.text.chars().zip(field.column..) {
                match self.alphabet.meaning(character) {
                    _ if matches!(character, '\n' | '\r') || found.count() > MAX_LINE_CELLS => {}
                    Meaning::Cell(cell) => found.add_cell(cell, column),
                    Meaning::Other => _ = found.stray.get_or_insert((character, column)),
                    Meaning::Separator => {}
                }
            }
        }
        found.read_numbers(&self.alphabet, self.size, &[length]);
        found
    }

    /// Whether these fields hold a board that the puzzle fixes, which is a goal or its start.
    pub(super) fn is_fixed_board<'a>(
        &self,
        fields: impl IntoIterator<Item = &'a Field<'a>>,
    ) -> bool {
        let found = self.cells_in(fields, self.size.cells());
        found.has_shape(self.size.cells(), self.size) && {
            let board = Board::from_cells(found.cells, self.bits);
            self.goals.contains(&board) || self.shape == Shape::Target(board)
        }
    }
}
