//! The lines above the cases: a count or the board's side, titles, and a header.
//!
//! A header that was only guessed is on trial until the first line under it, which may prove it to
//! be a title. A title is remembered until then too, as it may warn that the target comes first.

use super::fields::{self, DELIMITERS, first_delimiter, occurs_in_prose};
use super::header::{self, Header};
use super::json::Object;
use super::table::Table;
use super::{Count, Grammar, Outcome, title};
use crate::problem::Columns;
use crate::text::{Batch, Hint, InputError, InputFault, InputNote};

const MAX_TITLE_LINES: u32 = 20;

/// What the user has said about the lines above the cases, and what they have shown so far.
#[derive(Debug, Default)]
pub(in crate::text) struct Preamble {
    pub(in crate::text) columns: Option<Columns>,
    /// Whether the user has said that the first line is a header.
    pub(in crate::text) has_header: bool,
    /// The lines so far that were not blank, and how many of them were comments and titles.
    lines: u32,
    comments: u32,
    titles: u32,
    has_side: bool,
    /// The header of the table, or else the last title or comment that may name the columns.
    pub(super) names: Option<TextLine>,
    /// The error to report if a JSON object that was skipped as a title proves to be a case.
    pub(super) skipped_object: Option<InputError>,
    /// The first character of the input, and whether a line has had a key of a JSON object.
    pub(super) opening: Option<char>,
    pub(super) has_json_key: bool,
}

#[derive(Debug)]
pub(super) struct TextLine {
    pub(super) number: u64,
    pub(super) text: String,
    is_comment: bool,
    /// Whether the line could be a sentence or a remark that happens to hold names of columns.
    may_be_prose: bool,
    warns_of_order: bool,
}

impl Preamble {
    pub(super) fn header_may_be_prose(&self) -> bool {
        self.names.as_ref().is_some_and(|line| line.may_be_prose)
    }
}

impl Grammar {
    /// Returns `true` if the line belongs above the cases and has been dealt with. Otherwise the
    /// line is a comment or the first of the cases, and any table is set up to read it.
    pub(super) fn take_preamble(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let is_header = self.is_stated_header();
        let is_taken = self.take_number(is_header)
            || self.json.is_none() && self.take_text(is_header, batch)?;
        if !is_taken && !self.line.is_comment && self.count == Count::Awaited {
            let message = "expected the number of cases on this line; add it";
            return Err(self.error(1, InputFault::Count, message).hinting([Hint::NoCountLine]));
        }
        Ok(is_taken)
    }

    /// Whether this is the header that the user has promised. A comment can be that header, so
    /// under one only `0,1,2,…` is still dropped; any other line might be a board.
    fn is_stated_header(&mut self) -> bool {
        if self.count == Count::Awaited && self.line.as_count(&self.alphabet).is_some() {
            return false;
        }
        let Preamble { has_header, lines, comments, .. } = self.preamble;
        self.preamble.lines = lines.saturating_add(1);
        self.preamble.comments = comments.saturating_add(self.line.is_comment.into());
        has_header && (lines == 0 || lines == comments && self.counts_columns())
    }

    /// Takes a line that gives the number of cases, or the side of a square board.
    fn take_number(&mut self, is_header: bool) -> bool {
        let number = self.line.as_count(&self.alphabet).filter(|_| !is_header);
        if self.count == Count::NotWanted {
            self.possible_count_line = number.map(|_| self.line_number);
        }
        let Some(number) = number else { return false };
        let may_be_cells = self.line.stray.is_none() && self.lengths().contains(&self.line.count());
        let is_count = match self.count {
            Count::Awaited => true,
            Count::Possible(_) if !may_be_cells => true,
            // A number that is also a row or a board must have no leading zero, and be within the
            // problem's bound, or small if there is none.
            Count::Possible(most) => {
                number.checked_ilog10() == Some(self.line.count() - 1)
                    && number <= if most == u64::MAX { 9999 } else { most }
            }
            Count::NotWanted | Count::Given(_) => false,
        };
        if is_count {
            self.count = Count::Given(number);
            return true;
        }
        let is_side = [self.size.rows(), self.size.columns()].map(u64::from) == [number; 2];
        is_side && !may_be_cells && !std::mem::replace(&mut self.preamble.has_side, true)
    }

    fn take_text(&mut self, is_header: bool, batch: &mut Batch) -> Result<bool, InputError> {
        let is_title = is_header
            || self.line.stray.is_some()
                && self.preamble.titles < MAX_TITLE_LINES
                && self.is_title(&self.line.text);
        if !is_header && !self.line.is_comment && self.find_json_lines(is_title)? {
            return Ok(false);
        }
        if self.take_header(is_title, batch) {
            return Ok(true);
        }
        match self.preamble.columns.clone() {
            None => self.try_header(batch)?,
            Some(columns) if !is_header => self.find_first_row(&columns, is_title)?,
            Some(_) => {}
        }
        if self.table.is_none() && is_title {
            self.skip_title(is_header, batch);
            return Ok(true);
        }
        if !self.line.is_comment {
            self.check_first_line(batch)?;
        }
        Ok(false)
    }

    /// Whether the line is the first object of JSON Lines. One object without a board may be a
    /// title above plain lines, so its error waits for what follows.
    fn find_json_lines(&mut self, is_title: bool) -> Result<bool, InputError> {
        let text = self.line.text.trim_start();
        if !text.contains("\":") && !text.contains("\" :") {
            return Ok(false);
        }
        self.preamble.has_json_key = true;
        if self.preamble.opening == Some('[') && text.starts_with(['[', '{', '"']) {
            return Err(self.json_array());
        }
        if !text.starts_with('{') {
            return Ok(false);
        }
        if let Some(error) = self.preamble.skipped_object.take() {
            return Err(error);
        }
        let object = Object::parse(&self.line.text).map_err(|error| self.invalid_json(&error));
        match object.and_then(|object| self.first_keys(&object)) {
            Ok(keys) => (self.json, self.table) = (Some(keys), None),
            Err(error) if is_title => self.preamble.skipped_object = Some(error),
            Err(error) => return Err(error),
        }
        Ok(self.json.is_some())
    }

    /// Takes the line for the header if it names the columns. It replaces an earlier header,
    /// unless it is a comment.
    fn take_header(&mut self, is_title: bool, batch: &mut Batch) -> bool {
        let (text, is_comment) = (&self.line.text, self.line.is_comment);
        if is_comment && self.table.is_some()
            || self
                .preamble
                .skipped_object
                .as_ref()
                .is_some_and(|error| error.line == self.line_number)
        {
            return false;
        }
        let found = match &self.preamble.columns {
            None if is_title => Header::guess(text, self.boards_per_case),
            Some(columns) if columns.has_names() => {
                header::ways_to_read(text).find_map(|(delimiter, names)| {
                    Some((delimiter, Header::chosen(columns, names, self.boards_per_case).ok()?))
                })
            }
            _ => None,
        };
        let Some((delimiter, header)) = found else { return false };
        let (is_guess, has_others) = (self.preamble.columns.is_none(), header.has_other_columns());
        self.dismiss_header(batch);
        self.remember_names(
            is_guess && (is_comment || occurs_in_prose(delimiter) && has_others),
            false,
        );
        let takes_plain_lines = if is_guess { !has_others } else { header.names.len() == 1 };
        self.table = Some(Table::new(header, delimiter, takes_plain_lines));
        true
    }

    /// Makes a title of a guessed header if the first line under it is no row of its table.
    fn try_header(&mut self, batch: &mut Batch) -> Outcome {
        let (Some(table), Some(named)) = (&self.table, &self.preamble.names) else { return Ok(()) };
        if self.line.is_comment || title::is_underline(&self.line.text) {
            return Ok(());
        }
        let Table { header, delimiter, .. } = table;
        let is_row = self.read_row(table).is_ok();
        let has_its_fields = fields::ranges(&self.line.text, *delimiter)
            .is_ok_and(|fields| fields.len() == header.names.len());
        let begins_board = self.size.rows() > 1
            && self.line.stray.is_none()
            && self.line.count() == self.size.columns();
        // A title may hold a comma; the plain case under it then lacks the other columns.
        let is_plain_case = !is_row
            && !header.is_reversed()
            && self.is_plain_case()
            && !self.line.has_empty_field();
        if !(begins_board || is_plain_case || named.may_be_prose && !(is_row && has_its_fields)) {
            return Ok(());
        }
        // In prose, the names must be as close as in `target and start`.
        let is_meant = !named.may_be_prose
            || header.parts[0][0] <= 2 && header.columns().any(|column| column == 0);
        if header.is_reversed() && !named.is_comment && is_meant {
            let message = "this header puts the target before the start, and its rows do not fit it; exchange the boards, or give each row every column";
            return Err(InputError::new((named.number, 1), InputFault::ColumnOrder, message));
        }
        self.dismiss_header(batch);
        Ok(())
    }

    fn dismiss_header(&mut self, batch: &mut Batch) {
        let named = self.table.take().and(self.preamble.names.as_ref());
        let title = named.filter(|line| !line.is_comment);
        batch.notes.extend(title.map(|line| InputNote::Title(line.number)));
    }

    /// Sets up the table at its first row, for columns that the user chose by position. Its
    /// delimiter is the first under which those columns hold a case.
    fn find_first_row(&mut self, columns: &Columns, is_title: bool) -> Outcome {
        let may_be_skipped = is_title || self.line.is_comment;
        let header = match Header::chosen(columns, Vec::new(), self.boards_per_case) {
            _ if self.table.is_some() => return Ok(()),
            Ok(header) => header,
            Err(_) if may_be_skipped => return Ok(()),
            Err(wanted) => return Err(self.lacks_header_with(columns, wanted)),
        };
        let table = |delimiter: char| Table::new(header.clone(), delimiter, false);
        let reads = |table: &Table| !self.is_no_row(table) && self.read_row(table).is_ok();
        let failing = || (!may_be_skipped).then(|| table(first_delimiter(&self.line.text)));
        self.table = DELIMITERS.into_iter().map(table).find(reads).or_else(failing);
        Ok(())
    }

    fn skip_title(&mut self, is_header: bool, batch: &mut Batch) {
        let (text, is_comment) = (&self.line.text, self.line.is_comment);
        let has_fields = !occurs_in_prose(first_delimiter(text));
        let warns =
            (has_fields || !is_comment) && header::warns_of_order(text, self.boards_per_case);
        let has_warned = self.preamble.names.as_ref().is_some_and(|line| line.warns_of_order);
        if warns || !has_warned && (has_fields || !is_comment) {
            self.remember_names(true, warns);
        }
        if !is_comment && !is_header {
            self.preamble.titles += 1;
            batch.notes.push(InputNote::Title(self.line_number));
        }
    }

    fn remember_names(&mut self, may_be_prose: bool, warns_of_order: bool) {
        let (number, text, is_comment) =
            (self.line_number, self.line.text.clone(), self.line.is_comment);
        self.preamble.names =
            Some(TextLine { number, text, is_comment, may_be_prose, warns_of_order });
    }

    /// Looks at the first line of the cases for signs that its columns are not what they seem.
    fn check_first_line(&self, batch: &mut Batch) -> Outcome {
        let (text, names) = (&self.line.text, self.preamble.names.as_ref());
        if self.counts_columns() {
            batch.notes.push(InputNote::CountsColumns(self.line_number));
        }
        match (&self.table, names) {
            _ if self.preamble.columns.is_some() || title::is_underline(text) => {}
            (Some(Table { header, delimiter, .. }), Some(named)) => {
                self.check_vague_start(
                    header,
                    &fields::split(text, *delimiter).unwrap_or_default(),
                )?;
                if header.has_unordered_numbers() {
                    let columns = Columns::at(header.columns());
                    batch.notes.push(InputNote::Numbered { line: named.number, columns });
                }
            }
            (None, Some(named)) if named.warns_of_order => {
                let count = |line| header::names_in(line, first_delimiter(&named.text)).len();
                if !named.is_comment || count(text) == count(&named.text) {
                    let message = "by these names the first board is not the start; call the columns `start` and `target`, or remove this line if it is a title";
                    let error =
                        InputError::new((named.number, 1), InputFault::ColumnOrder, message);
                    return Err(error.hinting([Hint::Columns]));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the line is `0,1,2,…`, which pandas writes above columns that have no names.
    pub(super) fn counts_columns(&self) -> bool {
        let text = &self.line.text;
        let delimiter = first_delimiter(text);
        let names = Vec::from_iter(text.trim_start_matches(delimiter).split(delimiter));
        !occurs_in_prose(delimiter)
            && names.len() > 2
            && names
                .iter()
                .zip(0..)
                .all(|(name, number): (_, u32)| name.trim_matches(['"', ' ']) == number.to_string())
    }
}
