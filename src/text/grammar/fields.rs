//! Splits a line of a table of cases, such as CSV, into its fields. It follows CSV's quoting, and
//! keeps the place of each field for messages.

use std::borrow::Cow;
use std::ops::Range;

/// The characters that may separate fields, in the order in which they are tried. A space stands
/// for any run of white space.
pub(super) const DELIMITERS: [char; 6] = [',', ';', '\t', '，', '/', ' '];

/// Whether the delimiter also occurs between the words of ordinary text, so that it is no sign of a
/// table.
pub(super) fn occurs_in_prose(delimiter: char) -> bool {
    matches!(delimiter, ' ' | '/')
}

/// The earliest entry of [`DELIMITERS`] that occurs anywhere in the line, or a space.
pub(super) fn first_delimiter(line: &str) -> char {
    DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)).unwrap_or(' ')
}

/// A field of a row, or a value of a JSON object.
#[derive(Debug)]
pub(super) struct Field<'a> {
    /// The column of the text at which the field begins, counted in characters from 1.
    pub(super) column: u64,
    pub(super) text: Cow<'a, str>,
}

impl<'a> Field<'a> {
    /// The fields in these ranges of the line, which must ascend.
    pub(super) fn all(line: &'a str, ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Self> {
        let (mut counted, mut column) = (0, 1);
        let field = |range: Range<usize>| {
            column += line[counted..range.start].chars().count() as u64;
            counted = range.start;
            Self { column, text: line[range].into() }
        };
        ranges.into_iter().map(field).collect()
    }
}

/// A fault in the quotes of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quote {
    /// A field is still in quotes at the end of the text.
    Open,
    /// Text follows a closing quote, at this offset in bytes.
    Stray(usize),
}

pub(super) fn split(line: &str, delimiter: char) -> Result<Vec<Field<'_>>, Quote> {
    Ok(Field::all(line, ranges(line, delimiter)?))
}

/// The bytes of each field, with its quotes. As in CSV, a quote opens only at the start of a field,
/// after any spaces.
pub(super) fn ranges(text: &str, delimiter: char) -> Result<Vec<Range<usize>>, Quote> {
    let parts = |c: char| if delimiter == ' ' { c.is_whitespace() } else { c == delimiter };
    let (mut fields, mut start) = (Vec::new(), 0);
    loop {
        let mut rest = text[start..].trim_start_matches(|c| c == ' ' && delimiter != ' ');
        let is_quoted = rest.starts_with('"');
        while let Some(inside) = rest.strip_prefix('"') {
            rest = inside.split_once('"').ok_or(Quote::Open)?.1;
        }
        let (tail, next) =
            rest.split_once(parts).map_or((rest, None), |(tail, next)| (tail, Some(next)));
        let tail_start = text.len() - rest.len();
        if is_quoted && !tail.trim().is_empty() {
            return Err(Quote::Stray(tail_start));
        }
        let field = start..tail_start + tail.len();
        if delimiter != ' ' || !field.is_empty() {
            fields.push(field);
        }
        let Some(next) = next else { return Ok(fields) };
        start = text.len() - next.len();
    }
}
