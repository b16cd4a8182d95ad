//! The errors of lines above the cases that are no titles, and no header that is understood.

use super::fields::{self, likely_delimiter};
use super::header::{self, Header};
use super::{CaseTable, Line, Syntax, names, plain, title};
use crate::problem::{Columns, Dialect};
use crate::text::{Hint, InputError, InputFault};

/// The error of some lines, none of which has been read as a case. It is that of the first which
/// holds a board, or of the header above that. `stated` is the line that the user calls a header.
pub(super) fn of_lines(
    syntax: &Syntax,
    columns: Option<&Columns>,
    stated: Option<Line<'_>>,
    lines: &[Line<'_>],
) -> Option<InputError> {
    let holds_cells = |line: &Line<'_>| title::may_hold_board(syntax, line.text);
    let is_cells = |line: &Line<'_>| holds_cells(line) || syntax.cells(line.text).stray.is_none();
    let (above, rest) = lines.split_at(lines.iter().position(is_cells).unwrap_or(0));
    let &row = rest.first()?;
    let is_as_wide = |line: &Line<'_>| {
        let (named, found) =
            (line.names().len(), fields::names(row.text, likely_delimiter(line.text)));
        named > 1 && (named..=named + 1).contains(&found.len()) && holds_cells(&row)
    };
    let header = stated.into_iter().chain(above.iter().copied()).find(is_as_wide);
    let Some(columns) = columns else {
        if let Some(line) = header {
            return Some(header::unknown_names(syntax, line, &line.names()));
        }
        let error = plain::check_shape(syntax, row, &syntax.cells(row.text)).err()?;
        let has_columns = error.hints.is_empty() && holds_cells(&row) && row.names().len() > 1;
        let may_be_count = syntax.number(row.text).map(|_| Hint::CountLine(row.number));
        return Some(error.hinting(has_columns.then_some(Hint::Columns)).hinting(may_be_count));
    };
    let Some(first_name) = columns.first_name() else {
        return CaseTable::at(columns, syntax, likely_delimiter(row.text)).read(syntax, row).err();
    };
    let Some(line) = header.or(above.last().copied()).or(stated) else {
        let message = format!(
            "the column {first_name:?} is chosen by name, but no header stands above this row; add one, or choose columns by position"
        );
        return Some(row.error(0, InputFault::ColumnOrder, message));
    };
    let wanted = Header::chosen(columns, line.names(), syntax).err();
    Some(header::lacks_column(line, wanted.unwrap_or(first_name), &line.names()))
}

/// The error of a line above the `first` case that may be a header, or a case without its boards.
pub(super) fn ambiguous(syntax: &Syntax, line: Line<'_>, first: Line<'_>) -> InputError {
    let (names, table) = (line.names(), CaseTable::under(line.text, &Dialect::default(), syntax));
    let has_fields = line.text.contains(fields::DELIMITERS)
        || line.text.trim().contains("  ")
        || names.len() > 1 && names.len() == first.names().len()
        || names::listed(line.text).is_some();
    let error = if table.is_some_and(|table| table.header.is_reversed()) {
        return reversed(line);
    } else if syntax.is_error_value(syntax.trimmed(line.text)) {
        line.error(0, InputFault::StraySymbol, plain::ERROR_VALUE)
    } else if has_fields && !names.iter().all(|name| fields::is_missing(name)) {
        header::unknown_names(syntax, line, &names)
    } else {
        let message = format!(
            "{} may be a header that is not understood, or a case that has lost its boards; restore them, or remove the line",
            header::shown(&[line.text.into()])
        );
        line.error(0, InputFault::StraySymbol, message)
    };
    error.hinting([skip_to(first)])
}

/// The error of a header above plain lines, which are read with the start first.
pub(super) fn reversed(line: Line<'_>) -> InputError {
    let message = "this header puts the target first, but the lines under it do not have a field for each name; exchange the boards and remove this line, or write each board as one field";
    line.error(0, InputFault::ColumnOrder, message)
}

pub(super) fn may_be_numbering(line: Line<'_>) -> InputError {
    let message = "this line may be a case, or may only number the columns, as pandas does";
    line.error(0, InputFault::ColumnOrder, message).hinting([Hint::HeaderOrCase])
}

pub(super) fn skip_to(first: Line<'_>) -> Hint {
    Hint::Skip(first.number - 1)
}

/// The error of the first line of a list of scrambles, which may be a header that was not understood.
pub(super) fn of_scramble(syntax: &Syntax, line: Line<'_>) -> Option<InputError> {
    let error = syntax.scramble(line).err()?;
    let words = || line.text.split(|sign: char| !sign.is_alphanumeric());
    let has = |name| words().any(|word| names::listed(word) == Some(name));
    let cause = if has(names::Listed::Target) {
        "this header names a target, but a scramble is solved to the goal"
    } else if has(names::Listed::Start) && words().any(|word| word.eq_ignore_ascii_case("scramble"))
    {
        "this header names both a start and a scramble, but a scramble begins at the goal"
    } else {
        return Some(error);
    };
    let message = format!("{cause}; choose the scramble with --columns");
    Some(line.error(0, InputFault::StraySymbol, message))
}
