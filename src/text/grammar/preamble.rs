//! The lines above the cases: a count or the board's side, comments, titles and a header.
//!
//! Only the first line of the cases shows what a line of text above it can be, so such lines are
//! held back until then.

use super::fields::{self, likely_delimiter};
use super::refusal::{self, ambiguous, may_be_numbering, skip_to};
use super::{
    CaseSyntax, CaseTable, CountLine, JsonLines, Line, PlainLines, Shape, Syntax, diagnosis, json,
    plain, title,
};
use crate::problem::{Columns, Dialect};
use crate::text::{Hint, InputError, InputFault, InputNote};

const MAX_TITLE_LINES: usize = 20;
/// Only so many of the first comments, and the last one, are looked at for a header.
const MAX_COMMENTS: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Preamble {
    dialect: Dialect,
    /// The lines that may be titles.
    texts: Vec<Held>,
    comments: Vec<Held>,
    /// The latest comment past the limit. Its number is 0 if there is none.
    last_comment: Held,
    /// The header's line. It has a table, unless it is a header only by the user's word.
    header: Option<Held>,
    table: Option<CaseTable>,
    /// The table under a header that is a comment, as NumPy's `savetxt` writes it.
    comment_table: Option<CaseTable>,
    has_side: bool,
    /// Once there is a line that is not empty, the bracket that it leaves open, if any.
    opening: Option<Option<char>>,
}

#[derive(Debug, Default)]
struct Held {
    number: u64,
    text: String,
}

impl Held {
    fn of(line: Line<'_>) -> Self {
        Self { number: line.number, text: line.text.into() }
    }

    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }
}

/// The layout of the cases, if a line is the first of them.
type Settled = Result<Option<CaseSyntax>, InputError>;

impl Preamble {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// The line of this number, if it has been held back.
    pub(super) fn line(&self, number: u64) -> Option<Line<'_>> {
        self.texts.iter().map(Held::line).find(|line| line.number == number)
    }

    pub(super) fn take(
        &mut self,
        syntax: &Syntax,
        line: Line<'_>,
        count: &mut CountLine,
        notes: &mut Vec<InputNote>,
    ) -> Settled {
        let layout = if syntax.is_comment(line.text) {
            self.take_comment(syntax, line)?
        } else {
            diagnosis::refuse_binary(line)?;
            json::refuse_other_layouts(line, &mut self.opening)?;
            if syntax.is_blank(line.text) {
                return Ok(None);
            }
            if self.take_number(syntax, line, count) {
                self.skip_titles(notes);
                return Ok(None);
            }
            if self.last_comment.number > 0 && self.table.is_none() {
                let comment = std::mem::take(&mut self.last_comment);
                self.keep_comment(syntax, comment);
            }
            self.take_line(syntax, line, *count)?
        };
        if layout.is_some() {
            if *count == CountLine::Awaited {
                let message = "expected the number of cases on this line; add it";
                return Err(line.error(0, InputFault::Count, message).hinting([Hint::NoCountLine]));
            }
            self.skip_titles(notes);
        }
        Ok(layout)
    }

    pub(super) fn json_lines(&self, syntax: &Syntax) -> CaseSyntax {
        CaseSyntax::Json(JsonLines::new(syntax.clone(), self.dialect.columns.clone()).into())
    }

    /// The table under the header, if one has been understood.
    pub(super) fn known_table(&self) -> Option<CaseSyntax> {
        self.table.clone().map(|table| CaseSyntax::Table(table.into()))
    }

    pub(super) fn end_input(&self, syntax: &Syntax) -> Result<(), InputError> {
        self.unexplained(syntax, None).map_or(Ok(()), Err)
    }

    fn skip_titles(&mut self, notes: &mut Vec<InputNote>) {
        notes.extend(self.texts.drain(..).map(|held| InputNote::Title(held.number)));
    }

    /// Takes a line that gives the number of cases, or the side of a square board.
    fn take_number(&mut self, syntax: &Syntax, line: Line<'_>, count: &mut CountLine) -> bool {
        let Some(number) = syntax.number(line.text) else { return false };
        let may_be_cells = syntax.cells(line.text).fit(&syntax.lengths(), syntax.size);
        let is_count = match *count {
            CountLine::Awaited => true,
            _ if self.awaits_header() || self.table.is_some() => return false,
            CountLine::Possible(_) => !may_be_cells || count.allows(number),
            CountLine::NotWanted | CountLine::Given(_) => false,
        };
        if is_count {
            *count = CountLine::Given(number);
            return true;
        }
        let is_side = [syntax.size.rows(), syntax.size.columns()].map(u64::from) == [number; 2];
        is_side
            && !may_be_cells
            && syntax.scrambles.is_none()
            && !std::mem::replace(&mut self.has_side, true)
    }

    fn take_comment(&mut self, syntax: &Syntax, line: Line<'_>) -> Settled {
        if self.awaits_header() {
            self.header = Some(Held::of(line));
            self.keep_comment(syntax, Held::of(line));
            return Ok(None);
        }
        let table = match self.positions() {
            Some(columns) => Some(&CaseTable::at(columns, syntax, likely_delimiter(line.text))),
            None => self.table.as_ref().or(self.comment_table.as_ref()),
        };
        if let Some(table) = table.filter(|table| !table.is_comment(syntax, line)) {
            return self.begin_table(syntax, table.clone(), line);
        }
        if self.comments.len() < MAX_COMMENTS {
            self.keep_comment(syntax, Held::of(line));
        } else {
            self.last_comment.number = line.number;
            line.text.clone_into(&mut self.last_comment.text);
        }
        Ok(None)
    }

    fn keep_comment(&mut self, syntax: &Syntax, comment: Held) {
        // A comment that only confirms the order of plain lines need not hold them to its fields.
        let is_needed = |CaseTable { header, .. }: &CaseTable| {
            self.dialect.columns.is_some() || !header.columns().eq(0..header.names.len())
        };
        let table = CaseTable::under(&comment.text, &self.dialect, syntax).filter(is_needed);
        self.comment_table = table.or(self.comment_table.take());
        self.comments.push(comment);
    }

    fn take_line(&mut self, syntax: &Syntax, line: Line<'_>, count: CountLine) -> Settled {
        if json::is_object(line.text) {
            if let Some(lost) = self.texts.iter().find(|held| fields::is_missing(&held.text)) {
                return Err(ambiguous(syntax, lost.line(), line));
            }
            return Ok(Some(self.json_lines(syntax)));
        }
        let text = syntax.uncommented(line.text);
        if self.awaits_scrambles(syntax) && CaseTable::under(text, &self.dialect, syntax).is_none()
        {
            return match syntax.scramble(line) {
                Ok(None) => Ok(None),
                Ok(Some(_)) => match self.unexplained(syntax, None) {
                    Some(error) => Err(error.hinting([skip_to(line)])),
                    None => Ok(Some(CaseSyntax::Scrambles)),
                },
                // Only a header below it could make this line a title.
                Err(_) => self.hold(syntax, Held::of(line)),
            };
        }
        let cells = syntax.cells(text);
        let is_plain = cells.fit(&syntax.lengths(), syntax.size);
        if self.awaits_header() || self.is_numbering(syntax, line)? {
            self.table = CaseTable::under(text, &self.dialect, syntax);
            self.header = Some(Held::of(line));
            return Ok(None);
        }
        if let Some(table) = self.table_that_reads(syntax, line) {
            return self.begin_table(syntax, table, line);
        }
        if !is_plain && let Some(table) = CaseTable::under(text, &self.dialect, syntax) {
            self.table = Some(table);
            let earlier = self.header.replace(Held::of(line));
            return earlier.map_or(Ok(None), |earlier| self.hold(syntax, earlier));
        }
        if title::is_rule(syntax, text) && (self.header.is_some() || !self.texts.is_empty()) {
            return Ok(None);
        }
        let is_board_row = is_plain && cells.count() < syntax.size.cells();
        if let Some(table) = &self.table
            && (!is_board_row || table.is_open(line) || self.dialect.columns.is_some())
        {
            return self.begin_table(syntax, table.clone(), line);
        }
        if cells.stray.is_some() && self.dialect.header != Some(false) {
            return self.hold(syntax, Held::of(line));
        }
        if self.dialect.columns.is_some() || !is_plain && !self.texts.is_empty() {
            return self.unexplained(syntax, Some(line)).map_or(Ok(None), Err);
        }
        if is_plain && self.dialect.header != Some(false) {
            self.check_above_plain(syntax, line, is_board_row)?;
        }
        let may_be_count = count == CountLine::NotWanted && syntax.number(text).is_some();
        let is_array = self.opening.flatten().is_some();
        Ok(Some(CaseSyntax::Plain(
            PlainLines::new(is_array, may_be_count.then_some(line.number)).into(),
        )))
    }

    fn hold(&mut self, syntax: &Syntax, text: Held) -> Settled {
        self.texts.push(text);
        if self.texts.len() <= MAX_TITLE_LINES {
            return Ok(None);
        }
        let message =
            format!("more than {MAX_TITLE_LINES} titles stand above the cases; remove some");
        let too_many = || self.texts[0].line().error(0, InputFault::LineShape, message);
        Err(self.unexplained(syntax, None).unwrap_or_else(too_many))
    }

    /// Whether the lines to come are scrambles, unless one of them turns out to be a header.
    fn awaits_scrambles(&self, syntax: &Syntax) -> bool {
        syntax.scrambles.is_some()
            && self.dialect.columns.is_none()
            && self.table.is_none()
            && !self.awaits_header()
    }

    fn awaits_header(&self) -> bool {
        self.dialect.header == Some(true) && self.header.is_none()
    }

    /// The user's columns, if they need no header.
    fn positions(&self) -> Option<&Columns> {
        self.dialect.columns.as_ref().filter(|columns| columns.first_name().is_none())
    }

    /// The lines that may be titles, and that no header below them has made so.
    fn open_texts(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        let header = self.header.as_ref().map_or(0, |held| held.number);
        self.texts.iter().map(Held::line).filter(move |line| line.number > header)
    }

    /// Whether the line is the header `0,1,2,…`. It can also be a board, unless it has an empty name
    /// for pandas' index, so the user must say which it is.
    fn is_numbering(&self, syntax: &Syntax, line: Line<'_>) -> Result<bool, InputError> {
        let is_as_wide = |held: &Held| held.line().names().len() == line.names().len();
        if self.dialect.header == Some(false)
            || !title::counts_columns(line.text)
            || self.table.is_some()
            // `0,1` is a common row, and would be an odd header for any board that it can be a row of.
            || syntax.lengths().contains(&2) && line.names().len() == 2
            || self.header.as_ref().is_some_and(is_as_wide)
        {
            return Ok(false);
        }
        match self.dialect.header.is_some() || line.text.starts_with(fields::DELIMITERS) {
            false if !syntax.has_statement => Err(may_be_numbering(line)),
            is_header => Ok(is_header),
        }
    }

    /// The table of which the line is a row, by a header or by the user's positions.
    fn table_that_reads(&self, syntax: &Syntax, line: Line<'_>) -> Option<CaseTable> {
        let width = |table: &CaseTable| table.read(syntax, line).ok().map(|(_, row)| row.len());
        if let Some(columns) = self.positions() {
            let tables =
                fields::delimiters(line.text).map(|sign| CaseTable::at(columns, syntax, sign));
            let is_open = |table: &CaseTable| table.delimiter != ' ' && table.is_open(line);
            return tables.into_iter().find(|table| width(table).is_some() || is_open(table));
        }
        match (&self.table, &self.comment_table) {
            (Some(table), _) => width(table).map(|_| table.clone()),
            (_, table) => table.clone().filter(|t| width(t) == Some(t.header.names.len())),
        }
    }

    /// Begins the table at its first row, unless a line above that is ambiguous.
    fn begin_table(&self, syntax: &Syntax, mut table: CaseTable, row: Line<'_>) -> Settled {
        let width = fields::split(row.text, table.delimiter).map_or(0, |fields| fields.len());
        let mut header = self.header.as_ref().map(Held::line);
        if let Some(line) = header.filter(|line| title::counts_columns(line.text))
            && self.dialect.header.is_none()
            && row.text.starts_with(table.delimiter)
        {
            return Err(may_be_numbering(line));
        }
        for line in self.open_texts().rev() {
            let names = fields::names(line.text, table.delimiter);
            if self.positions().is_some()
                && title::is_header(syntax, &names, table.header.columns())
            {
                header = Some(line);
                break;
            }
            let has_id = line.text.trim_start().starts_with(|sign: char| sign.is_ascii_digit());
            if has_id || title::may_be_row(syntax, line.text, row.text) {
                let error = table.read(syntax, line).err();
                return Err(error.unwrap_or(ambiguous(syntax, line, row)).hinting([skip_to(row)]));
            }
        }
        match header {
            Some(line) if self.positions().is_some() => {
                table.header.names = fields::names(line.text, table.delimiter);
                table.header.names.resize(width.max(table.header.names.len()), String::new());
            }
            // R's `write.table` quotes everything, and gives its column of row names no name.
            Some(line) if line.text.starts_with('"') && row.text.starts_with('"') => {
                let named = format!("\"\"{}{}", table.delimiter, line.text);
                let wider = CaseTable::under(&named, &self.dialect, syntax);
                table = wider.filter(|wider| wider.header.names.len() == width).unwrap_or(table);
            }
            _ => {}
        }
        Ok(Some(CaseSyntax::Table(table.into())))
    }

    /// Checks that all above `first`, the first plain line, can be skipped.
    fn check_above_plain(
        &self,
        syntax: &Syntax,
        first: Line<'_>,
        is_board_row: bool,
    ) -> Result<(), InputError> {
        let refuse = |line: Line<'_>| Err(ambiguous(syntax, line, first));
        if let Some(line) = self.header.as_ref().map(Held::line) {
            if self.table.as_ref().is_some_and(|table| table.header.is_reversed()) {
                return Err(refusal::reversed(line));
            }
            let has_names = line.names().len() > 1 && !syntax.is_comment(line.text);
            let has_letters = syntax.cells(line.text).stray.is_some_and(|(_, c)| !c.is_numeric());
            if syntax.shape == Shape::Pair && !is_board_row && has_names && has_letters {
                return refuse(line);
            }
        }
        for line in self.open_texts() {
            let count = syntax.number(line.text).map(|_| Hint::CountLine(line.number));
            if count.is_some()
                || title::may_be_cells(syntax, line.text) && !fields::is_missing(line.text)
            {
                let shape = plain::check_shape(syntax, line, &syntax.cells(line.text));
                shape.map_err(|error| error.hinting([count.unwrap_or(skip_to(first))]))?;
            }
            let may_be_row = !is_board_row && title::may_be_row(syntax, line.text, first.text);
            if may_be_row || fields::is_missing(line.text) {
                return refuse(line);
            }
        }
        let may_reverse = |held: &&Held| title::may_reverse_pairs(syntax, &held.text, first.text);
        let is_pair = syntax.shape == Shape::Pair && !is_board_row;
        self.comments
            .iter()
            .filter(|_| is_pair)
            .find(may_reverse)
            .map_or(Ok(()), |c| refuse(c.line()))
    }

    /// The error of the lines that are held back, and of a `current` one, when no case has come.
    fn unexplained(&self, syntax: &Syntax, current: Option<Line<'_>>) -> Option<InputError> {
        if self.awaits_scrambles(syntax) {
            return refusal::of_scramble(syntax, self.open_texts().next()?);
        }
        let (stated, columns) =
            (self.header.as_ref().map(Held::line), self.dialect.columns.as_ref());
        refusal::of_lines(
            syntax,
            columns,
            stated,
            &Vec::from_iter(self.open_texts().chain(current)),
        )
    }
}
