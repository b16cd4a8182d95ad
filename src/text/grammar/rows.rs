//! The case, the candidate and the kept values in one row of a table or object of JSON Lines.

use std::borrow::Cow;

use super::fields::{self, Field};
use super::header::{self, Header};
use super::json::{self, JsonLines, Object};
use super::{CaseSyntax, CaseTable, Line, Syntax, title};
use crate::problem::Column;
use crate::puzzle::Case;
use crate::text::{InputError, InputFault};

/// The columns that are read beside the boards.
#[derive(Debug, Clone)]
pub(crate) struct RowColumns {
    pub(crate) moves: Column,
    pub(crate) kept: Vec<Column>,
}

impl RowColumns {
    pub(super) fn has_names(&self) -> bool {
        self.kept.iter().chain([&self.moves]).any(|column| matches!(column, Column::Named(_)))
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Value<'a> {
    Missing,
    Text(Cow<'a, str>),
    /// A value of JSON other than a string, as it was written.
    Json(&'a str),
}

#[derive(Debug)]
pub(crate) struct Row<'a> {
    pub(crate) line: u64,
    pub(crate) case: Result<Case, Box<InputError>>,
    pub(crate) moves: Value<'a>,
    /// The field after the moves, if it has neither a name nor a use, so that it may hold more of them.
    pub(crate) spare: Option<Cow<'a, str>>,
    pub(crate) kept: Vec<Value<'a>>,
}

impl Row<'_> {
    pub(super) fn unreadable(error: InputError) -> Self {
        Self {
            line: error.line,
            case: Err(error.into()),
            moves: Value::Missing,
            spare: None,
            kept: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub(super) struct RowFormat {
    syntax: Syntax,
    columns: RowColumns,
    layout: Layout,
    /// The places of the values in the first row that has them all.
    first: Places,
    pub(super) kept_names: Vec<String>,
}

#[derive(Debug)]
enum Layout {
    Table(Box<CaseTable>),
    Json(Box<JsonLines>),
}

/// Where the values are among some names.
#[derive(Debug, Clone)]
struct Places {
    header: Header,
    moves: Option<usize>,
    kept: Vec<Option<usize>>,
    /// Our own answers call a case impossible by a `distance` of null beside an empty list of `moves`. A data
    /// frame makes NaN of that null.
    distance: Option<usize>,
}

impl Places {
    fn new(mut header: Header, columns: &RowColumns) -> Self {
        let place = |column| place_of(column, &header.names);
        let (moves, kept) = (place(&columns.moves), Vec::from_iter(columns.kept.iter().map(place)));
        let own = header
            .names
            .windows(4)
            .position(|keys| keys == ["start", "target", "distance", "moves"]);
        let distance = own.filter(|first| moves == Some(first + 3)).map(|first| first + 2);
        header.exempt(&Vec::from_iter(kept.iter().chain([&moves]).flatten().copied()));
        Self { header, moves, kept, distance }
    }

    fn uses(&self, column: usize) -> bool {
        let mut values = self.kept.iter().chain([&self.moves]).flatten().copied();
        values.any(|at| at == column) || self.header.columns().any(|at| at == column)
    }

    /// The row of these fields. `value` tells what one of them holds.
    #[inline]
    fn row<'a>(
        &self,
        line: Line<'_>,
        case: Result<Case, InputError>,
        fields: &[Field<'a>],
        value: impl Fn(&Field<'a>) -> Value<'a>,
    ) -> Row<'a> {
        let at = |place: Option<usize>| place.and_then(|place| fields.get(place));
        let value_at = |place: Option<usize>| at(place).map_or(Value::Missing, &value);
        let has_text = |place, text: &str| at(place).is_some_and(|field| field.text == text);
        let moves = match value_at(self.moves) {
            Value::Json("[]")
                if has_text(self.distance, "") || has_text(self.distance, "\"NaN\"") =>
            {
                Value::Json("null")
            }
            // The field has the names in a list without their escapes.
            Value::Json(list) if list.contains('\\') => {
                at(self.moves).map_or(Value::Missing, |field| Value::Text(field.text.clone()))
            }
            moves => moves,
        };
        Row {
            line: line.number,
            case: case.map_err(Box::new),
            moves,
            spare: None,
            kept: self.kept.iter().copied().map(value_at).collect(),
        }
    }
}

fn place_of(column: &Column, names: &[String]) -> Option<usize> {
    match column {
        Column::At(position) => Some(*position).filter(|&at| names.is_empty() || at < names.len()),
        Column::Named(name) => header::called(name, names).filter(|all| all.len() == 1)?.pop(),
    }
}

impl RowFormat {
    /// The format that a first row shows, which must have every column.
    pub(super) fn new(
        syntax: &Syntax,
        layout: &CaseSyntax,
        columns: &RowColumns,
        line: Line<'_>,
    ) -> Result<Self, InputError> {
        let mut object = Object::default();
        let (layout, header, fields) = match layout {
            CaseSyntax::Table(table) => {
                let fields = fields::split(line.text, table.delimiter).unwrap_or_default();
                (Layout::Table(table.clone()), table.header.clone(), fields)
            }
            CaseSyntax::Json(lines) => {
                object.parse(line.text).map_err(|error| json::invalid(line, &error))?;
                (Layout::Json(lines.clone()), lines.header_of(line, &object, None)?, object.values)
            }
            CaseSyntax::Plain(_) | CaseSyntax::Scrambles => {
                unreachable!("plain lines are refused above the rows")
            }
        };
        let mut first = Places::new(header, columns);
        let names = &first.header.names;
        let wanted = [(&columns.moves, &first.moves)]
            .into_iter()
            .chain(columns.kept.iter().zip(&first.kept));
        if let Some((index, (column, _))) =
            wanted.enumerate().find(|(_, (_, place))| place.is_none())
        {
            let name = match column {
                Column::Named(name) => format!("is called {name:?}"),
                Column::At(position) => format!("has the position {}", position + 1),
            };
            let flag = if index == 0 { "--moves" } else { "--keep" };
            let message =
                format!("no single column {name}; give {flag} one of {}", header::shown(names));
            return Err(line.error(0, InputFault::ColumnOrder, message));
        }
        let name = |&place: &usize| names.get(place).cloned().unwrap_or((place + 1).to_string());
        let kept_names = first.kept.iter().flatten().map(name).collect();
        first.header.watch(syntax, line, &fields)?;
        first.header.watch_only_fixed_boards();
        Ok(Self { syntax: syntax.clone(), columns: columns.clone(), layout, first, kept_names })
    }

    /// A function that reads a row, or gives `None` for an empty line or a comment.
    pub(super) fn reader<'a>(&self) -> impl FnMut(Line<'a>) -> Option<Row<'a>> {
        let (mut object, mut places) = (Object::default(), self.first.clone());
        move |line| match &self.layout {
            Layout::Table(table) => self.table_row(table, line),
            Layout::Json(lines) => self.json_row(lines, line, &mut object, &mut places),
        }
    }

    #[inline]
    fn case(
        &self,
        header: &Header,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<Case, InputError> {
        if !header.sees_nothing(&self.syntax, fields) {
            header.clone().watch(&self.syntax, line, fields)?;
        }
        header.case(&self.syntax, line, fields)
    }

    fn table_row<'a>(&self, table: &CaseTable, line: Line<'a>) -> Option<Row<'a>> {
        let (syntax, header) = (&self.syntax, &self.first.header);
        if syntax.trimmed(line.text).is_empty() || table.is_comment(syntax, line) {
            return None;
        }
        let fields = table.fields(line);
        let case = fields.as_ref().map_err(Clone::clone).and_then(|all| {
            if syntax.scrambles.is_some() && !self.first.uses(header.parts[0][0] + 1) {
                header.demand_whole_scramble(syntax, line, all)?;
            }
            self.case(header, line, all)
        });
        if case.is_err() && title::is_rule(syntax, line.text) {
            return None;
        }
        // A row with spoilt quotes or spare fields still has its first ones, such as its id.
        let fields = fields.unwrap_or_else(|_| fields::leading(line.text, table.delimiter));
        let spare = self.first.moves.and_then(|moves| {
            header.unnamed_after(moves, &fields).filter(|_| !self.first.uses(moves + 1))
        });
        let row = self.first.row(line, case, &fields, |field| Value::Text(field.unquoted()));
        Some(Row { spare: spare.map(Field::unquoted), ..row })
    }

    fn json_row<'a>(
        &self,
        lines: &JsonLines,
        line: Line<'a>,
        object: &mut Object<'a>,
        places: &mut Places,
    ) -> Option<Row<'a>> {
        if let Err(error) = object.parse(line.text)
            && object.parse(self.syntax.uncommented(line.text)).is_err()
        {
            let is_empty =
                self.syntax.trimmed(line.text).is_empty() && !line.text.contains(['{', '[']);
            let is_skipped = is_empty || self.syntax.is_comment(line.text);
            return (!is_skipped).then(|| Row::unreadable(json::invalid(line, &error)));
        }
        let value = |field: &Field<'a>| json::value(line.text, field);
        if places.header.names != object.keys {
            match lines.header_of(line, object, Some(&self.first.header)) {
                Ok(header) => *places = Places::new(header, &self.columns),
                Err(error) => {
                    let names = object.keys.iter().map(|key| key.to_string()).collect();
                    let header = Header { names, parts: Vec::new(), watched: Vec::new() };
                    return Some(Places::new(header, &self.columns).row(
                        line,
                        Err(error),
                        &object.values,
                        value,
                    ));
                }
            }
            places.header.watch_only_fixed_boards();
        }
        Some(places.row(
            line,
            self.case(&places.header, line, &object.values),
            &object.values,
            value,
        ))
    }
}
