//! The rows of a table. Each is exactly one case.

use super::fields::{self, Field, Quote};
use super::header::{self, Header};
use super::names::{self, Listed};
use super::{Completed, Line, MAX_LINE_BYTES, Syntax};
use crate::problem::{Columns, Dialect};
use crate::puzzle::Case;
use crate::text::{Hint, InputError, InputFault};

/// A quote that is never closed must not swallow the input.
const MAX_LINES_IN_QUOTES: u64 = 100;

const OPEN_QUOTE: &str =
    "a quote in this row is not closed; close it, or remove it if it is a ditto mark";

#[derive(Debug, Clone)]
pub(super) struct CaseTable {
    pub(super) header: Header,
    pub(super) delimiter: char,
    /// The first line and the text so far of a row whose quoted field goes on in the next line.
    open_row: Option<(u64, String)>,
}

impl CaseTable {
    /// The table under this text, if it is a header with all the names that are needed.
    pub(super) fn under(text: &str, dialect: &Dialect, syntax: &Syntax) -> Option<Self> {
        // A header of one name has no delimiter, and a comma leaves the spaces in its rows alone.
        let is_spaced = !text.contains(fields::DELIMITERS);
        let delimiters = fields::delimiters(text).filter(|&sign| sign != ' ' || is_spaced);
        is_spaced.then_some(',').into_iter().chain(delimiters).find_map(|delimiter| {
            let names = fields::names(text, delimiter);
            let header = match &dialect.columns {
                _ if dialect.header == Some(false) => return None,
                Some(columns) => {
                    columns.first_name().and(Header::chosen(columns, names, syntax).ok())?
                }
                None => Header::understood(names, syntax)?,
            };
            // Between spaces, `Goal state` is one name and not two.
            let is_one_name = dialect.columns.is_none()
                && matches!(&header.parts[..], [start, target] if start[0] == target[0] + 1)
                && names::listed(&header.names[header.parts[0][0]]) == Some(Listed::Board)
                && delimiter == ' ';
            (!is_one_name).then_some(Self { header, delimiter, open_row: None })
        })
    }

    /// The table without a header, for `columns` that are all positions.
    pub(super) fn at(columns: &Columns, syntax: &Syntax, delimiter: char) -> Self {
        let header = Header::chosen(columns, Vec::new(), syntax);
        Self { header: header.expect("a position needs no name"), delimiter, open_row: None }
    }

    pub(super) fn is_between_cases(&self) -> bool {
        self.open_row.is_none()
    }

    pub(super) fn take(&mut self, syntax: &Syntax, line: Line<'_>) -> Completed {
        let joined =
            self.open_row.take().map(|row| self.continued(syntax, row, line)).transpose()?;
        let row = match &joined {
            Some((number, text)) => Line { number: *number, text },
            None if syntax.trimmed(line.text).is_empty() && line.text.trim() != "\"" => {
                return Ok(None);
            }
            None if self.is_comment(syntax, line) => return Ok(None),
            None => line,
        };
        match self.read(syntax, row) {
            Ok((case, fields)) => {
                self.header.watch(syntax, row, &fields)?;
                self.header.demand_whole_scramble(syntax, row, &fields)?;
                Ok(Some((case, row.number)))
            }
            Err(_) if self.is_open(row) => {
                self.open_row = Some((row.number, row.text.into()));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn end_input(&self) -> Result<(), InputError> {
        let error = |number| InputError::new((number, 1), InputFault::LineShape, OPEN_QUOTE);
        self.open_row.as_ref().map_or(Ok(()), |&(number, _)| Err(error(number)))
    }

    pub(super) fn is_open(&self, row: Line<'_>) -> bool {
        fields::split(row.text, self.delimiter).is_err_and(|quote| quote == Quote::Open)
    }

    /// Adds a line to an open row. If it and the row's first line each hold a case, the quote was
    /// something else, such as a ditto mark.
    fn continued(
        &self,
        syntax: &Syntax,
        (number, row): (u64, String),
        line: Line<'_>,
    ) -> Result<(u64, String), InputError> {
        let holds_case = |text: &str| {
            let text = &text.replace('"', "'");
            let fields = fields::split(text, self.delimiter).unwrap_or_default();
            self.header.case(syntax, Line { text, ..line }, &fields).is_ok()
        };
        let is_too_long = line.number - number > MAX_LINES_IN_QUOTES || row.len() > MAX_LINE_BYTES;
        if is_too_long || holds_case(line.text) && row.lines().next().is_some_and(holds_case) {
            return Err(InputError::new((number, 1), InputFault::LineShape, OPEN_QUOTE));
        }
        Ok((number, row + "\n" + line.text))
    }

    /// A line that begins with `#` is a row if that may begin its id: the first column holds no
    /// board, and the line has an id such as `#7`, a case, or as many fields as the header.
    pub(super) fn is_comment(&self, syntax: &Syntax, line: Line<'_>) -> bool {
        if !syntax.is_comment(line.text) {
            return false;
        }
        let fields = fields::split(line.text, self.delimiter).unwrap_or_default();
        let Some(first) = fields.first().map(|field| field.text.trim()) else { return true };
        if !syntax.trimmed(first).starts_with(['#', '＃']) {
            return false;
        }
        if self.header.columns().any(|column| column == 0) {
            // A spreadsheet fills a cell that is too narrow with `#`.
            let is_overflow = first.len() > 1 && first.bytes().all(|byte| byte == b'#');
            let is_value = is_overflow || syntax.is_error_value(first);
            return !(is_value && fields.len() >= self.header.names.len());
        }
        let is_id = first.trim_start_matches('#').parse::<u64>().is_ok();
        let is_row = is_id
            || self.delimiter != ' ' && fields.len() == self.header.names.len()
            || self.read(syntax, line).is_ok() && (self.delimiter != ' ' || first != "#");
        !is_row
    }

    /// The case of a row, and its fields. A row that is none as it stands may end in a comment.
    pub(super) fn read<'a>(
        &self,
        syntax: &Syntax,
        row: Line<'a>,
    ) -> Result<(Case, Vec<Field<'a>>), InputError> {
        self.read_whole(syntax, row).or_else(|error| {
            let text = syntax.uncommented(row.text);
            self.read_whole(syntax, Line { text, ..row }).map_err(|_| error)
        })
    }

    fn read_whole<'a>(
        &self,
        syntax: &Syntax,
        row: Line<'a>,
    ) -> Result<(Case, Vec<Field<'a>>), InputError> {
        let fields = self.fields(row)?;
        Ok((self.header.case(syntax, row, &fields)?, fields))
    }

    /// The fields of a row, which must be no more than the header names.
    pub(super) fn fields<'a>(&self, row: Line<'a>) -> Result<Vec<Field<'a>>, InputError> {
        let fields = fields::split(row.text, self.delimiter).map_err(|quote| match quote {
            Quote::Open => row.error(0, InputFault::LineShape, OPEN_QUOTE),
            Quote::Stray(offset) => {
                let message = "text follows a closing quote here; put the whole field in quotes, and double any inside it";
                row.error(offset, InputFault::LineShape, message)
            }
        })?;
        let names = &self.header.names;
        if let Some(extra) = fields.get(names.len()).filter(|_| !names.is_empty()) {
            let message = format!(
                "this row has {} fields, but the header names only {}; give every column a name, and put a field that holds the delimiter in quotes",
                fields.len(),
                header::shown(names)
            );
            let error = row.error(extra.offset, InputFault::LineShape, message);
            return Err(error.hinting([Hint::Positions]));
        }
        Ok(fields)
    }
}
