//! The lines above the cases: a count or the board's side, titles, and a header.
//!
//! A header that was only guessed may yet prove to be a title, and a title may warn that the target
//! comes first. So the line is remembered until the first row settles it.

use super::fields::{first_delimiter, occurs_in_prose};
use super::header::{self, Header};
use super::table::CaseTable;
use super::{CountLine, Grammar};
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
    /// Whether a title has had several filled fields, as a header has.
    had_fields: bool,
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
    pub(super) is_comment: bool,
    /// Whether the line could be a sentence or a remark that happens to hold names of columns.
    pub(super) may_be_prose: bool,
    /// Whether the line is no header, but says that the first board is not the start.
    pub(super) warns_of_order: bool,
}

impl Preamble {
    pub(super) fn header_may_be_prose(&self) -> bool {
        self.names.as_ref().is_some_and(|line| line.may_be_prose)
    }

    pub(super) fn has_passed_header(&self) -> bool {
        self.has_header || self.had_fields
    }
}

impl Grammar {
    /// Returns `true` if the line belongs above the cases and has been dealt with. Otherwise the
    /// line is a comment or the first of the cases, and any table is set up to read it.
    pub(super) fn take_preamble(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let is_header = self.is_stated_header();
        let is_taken = self.take_number(is_header)
            || self.json.is_none() && self.take_text(is_header, batch)?;
        if !is_taken && !self.line.is_comment && self.count == CountLine::Awaited {
            let message = "expected the number of cases on this line; add it";
            return Err(self.error(1, InputFault::Count, message).hinting([Hint::NoCountLine]));
        }
        Ok(is_taken)
    }

    /// Whether this line is the header that the user has promised. That is the first line, even if
    /// it is a comment. After comments, a line `0,1,2,…` is a header too, unless a comment has
    /// already named that many columns.
    fn is_stated_header(&mut self) -> bool {
        if self.count == CountLine::Awaited && self.line.as_count(&self.alphabet).is_some() {
            return false;
        }
        let Preamble { has_header, lines, comments, .. } = self.preamble;
        self.preamble.lines = lines.saturating_add(1);
        self.preamble.comments = comments.saturating_add(self.line.is_comment.into());
        let width = |line: &str| header::names_in(line, first_delimiter(line)).len();
        let is_named = || {
            self.preamble
                .names
                .as_ref()
                .is_some_and(|line| width(&line.text) == width(&self.line.text))
        };
        has_header && (lines == 0 || lines == comments && self.counts_columns() && !is_named())
    }

    /// Takes a line that gives the number of cases, or the side of a square board.
    fn take_number(&mut self, is_header: bool) -> bool {
        let number = self.line.as_count(&self.alphabet).filter(|_| !is_header);
        if self.count == CountLine::NotWanted {
            self.possible_count_line = number.map(|_| self.line_number);
        }
        let Some(number) = number else { return false };
        let may_be_cells = self.line.stray.is_none() && self.lengths().contains(&self.line.count());
        let is_count = match self.count {
            CountLine::Awaited => true,
            CountLine::Possible(_) if !may_be_cells => true,
            // A number that is also a row or a board must have no leading zero.
            CountLine::Possible(_) => {
                number.checked_ilog10() == Some(self.line.count() - 1) && self.count.allows(number)
            }
            CountLine::NotWanted | CountLine::Given(_) => false,
        };
        if is_count {
            self.count = CountLine::Given(number);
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
        // JSON Lines has no header, so an object with a board is a case whatever the user has said.
        if !self.line.is_comment && self.begins_json_object()? {
            self.dismiss_header(batch);
            self.begin_json_lines(self.is_title(&self.line.text))?;
            self.preamble.skipped_object.take_if(|_| is_header);
            batch.notes.extend(self.json.is_none().then_some(InputNote::Title(self.line_number)));
            return Ok(self.json.is_none());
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

    /// Takes the line for the header if it names the columns. It replaces an earlier header,
    /// unless it is a comment.
    fn take_header(&mut self, is_title: bool, batch: &mut Batch) -> bool {
        let (text, is_comment) = (&self.line.text, self.line.is_comment);
        if is_comment && self.table.is_some() {
            return false;
        }
        let found = match &self.preamble.columns {
            None if is_title => Header::guess(text, self.shape),
            Some(columns) if columns.has_names() => {
                header::ways_to_read(text).find_map(|(delimiter, names)| {
                    Some((delimiter, Header::chosen(columns, names, self.shape.boards()).ok()?))
                })
            }
            _ => None,
        };
        let Some((delimiter, header)) = found else { return false };
        let (is_guess, has_others) = (self.preamble.columns.is_none(), header.has_other_columns());
        self.dismiss_header(batch);
        let may_be_prose = is_guess && (is_comment || occurs_in_prose(delimiter) && has_others);
        self.remember_names(may_be_prose, false);
        let takes_plain_lines = if is_guess { !has_others } else { header.names.len() == 1 };
        self.table = Some(CaseTable::new(header, delimiter, takes_plain_lines));
        true
    }

    pub(super) fn dismiss_header(&mut self, batch: &mut Batch) {
        let named = self.table.take().and(self.preamble.names.as_ref());
        let title = named.filter(|line| !line.is_comment);
        batch.notes.extend(title.map(|line| InputNote::Title(line.number)));
    }

    /// Skips a title or a comment. Its names are kept if they may be those of the columns.
    fn skip_title(&mut self, is_header: bool, batch: &mut Batch) {
        let (text, is_comment) = (&self.line.text, self.line.is_comment);
        let delimiter = first_delimiter(text);
        let names = header::names_in(text, delimiter);
        let filled = names.iter().filter(|name| !name.text.is_empty()).count();
        let has_fields = !occurs_in_prose(delimiter) && filled > 1;
        let may_name_columns =
            !is_comment || has_fields && names.iter().all(|name| !name.text.contains(' '));
        let warns = header::warns_of_order(text, self.shape);
        let has_warned = self.preamble.names.as_ref().is_some_and(|line| line.warns_of_order);
        self.preamble.had_fields |=
            has_fields && !is_comment && !header::is_spaced(text, delimiter);
        if may_name_columns && (warns || !has_warned) {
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

    /// Whether the line is `0,1,2,…`, which pandas writes above columns that have no names.
    pub(super) fn counts_columns(&self) -> bool {
        let text = &self.line.text;
        let delimiter = first_delimiter(text);
        let names = text.trim_start_matches(delimiter).split(delimiter);
        let numbers = Vec::from_iter(names.map(|name| name.trim_matches(['"', ' ']).parse().ok()));
        !occurs_in_prose(delimiter)
            && numbers.len() > 2
            && numbers.iter().zip(0usize..).all(|(&number, place)| number == Some(place))
    }
}
