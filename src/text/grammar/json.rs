//! JSON Lines. Each line is one object and one case. Its keys are taken as a header and its values
//! as a row, so the rules for tables find the boards.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::Field;
use super::header::{Header, best_named};
use super::names::{BoardRole, ColumnName};
use super::{Grammar, Outcome, Shape};
use crate::text::{Batch, Hint, InputError, InputFault};

/// What the keys of the last object meant, which saves working that out for every line.
#[derive(Debug)]
pub(super) struct Keys {
    written: Vec<String>,
    header: Header,
    /// The place of a board that the puzzle fixes, and that our own answers give all the same. It is
    /// the goal that was reached, or the fixed start.
    fixed_board: Option<usize>,
}

/// One line. The keys keep their order, and one that is repeated is not lost.
pub(super) struct Object<'a> {
    pub(super) keys: Vec<String>,
    pub(super) values: Vec<Field<'a>>,
}

impl<'a> Object<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, serde_json::Error> {
        let ObjectEntries(keys, values) = serde_json::from_str(line)?;
        let ranges = values.iter().map(|value| {
            let start = value.get().as_ptr().addr() - line.as_ptr().addr();
            start..start + value.get().len()
        });
        let mut values = Field::all(line, ranges);
        for value in &mut values {
            // Quotes, brackets and commas are separators, so most values are read as they stand.
            if value.text == "null" || value.text.contains('\\') {
                value.text = Cow::Owned(plain_text(serde_json::from_str(&value.text)?));
            }
        }
        Ok(Self { keys, values })
    }

    pub(super) fn names(&self) -> Vec<ColumnName> {
        self.keys.iter().map(|key| ColumnName::new(key)).collect()
    }
}

fn plain_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => Vec::from_iter(items.into_iter().map(plain_text)).join(" "),
        other => other.to_string(),
    }
}

/// The keys of an object and their unparsed values, in the order of the line.
#[derive(Default)]
struct ObjectEntries<'a>(Vec<String>, Vec<&'a RawValue>);

impl<'a> Deserialize<'a> for ObjectEntries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for ObjectEntries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push(key);
            self.1.push(value);
        }
        Ok(self)
    }
}

impl Grammar {
    /// Whether a line above the cases begins a JSON object. An array of objects is an error, as
    /// parts of it could pass for rows.
    pub(super) fn begins_json_object(&mut self) -> Result<bool, InputError> {
        let text = self.line.text.trim_start();
        let has_key = text.contains("\":") || text.contains("\" :");
        self.preamble.has_json_key |= has_key;
        if has_key && self.preamble.opening == Some('[') && text.starts_with(['[', '{', '"']) {
            return Err(self.json_array());
        }
        Ok(has_key && text.starts_with('{'))
    }

    /// Takes the keys of the first object for the header. One object without a board may be a title
    /// above plain lines, so its error waits for what follows.
    pub(super) fn begin_json_lines(&mut self, is_title: bool) -> Outcome {
        if let Some(error) = self.preamble.skipped_object.take() {
            return Err(error);
        }
        let object = Object::parse(&self.line.text).map_err(|error| self.invalid_json(&error));
        let keys = object.and_then(|object| {
            let keys = self.keys_of(&object)?;
            if self.preamble.columns.is_none() {
                self.check_vague_start(&keys.header, &object.values)?;
            }
            Ok(keys)
        });
        match keys {
            Ok(keys) => self.json = Some(keys),
            Err(error) if is_title => self.preamble.skipped_object = Some(error),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(super) fn take_object(&mut self, batch: &mut Batch) -> Outcome {
        let Some(known) = &self.json else { return Ok(()) };
        if self.line.is_comment {
            return Ok(());
        }
        let object = Object::parse(&self.line.text).map_err(|error| self.invalid_json(&error))?;
        let changed = (object.keys != known.written).then(|| self.changed_keys(known, &object));
        let changed = changed.transpose()?;
        let keys = changed.as_ref().unwrap_or(known);
        let cells = self.read_boards(&keys.header, &object.values)?;
        self.check_rows(&keys.header, &object)?;
        if let Some(board) = keys.fixed_board.map(|place| &object.values[place])
            && !self.is_fixed_board([board])
            && self.holds_most_of_a_board(&board.text)
        {
            let message = match self.shape {
                Shape::Target(_) => "this start is not the one that the puzzle fixes; remove it",
                Shape::Start | Shape::Pair => "this target is no goal of the puzzle; remove it",
            };
            let error = self.error(board.column, InputFault::LineShape, message);
            return Err(error.hinting([self.shape.spare_board().1]));
        }
        if changed.is_some() {
            self.json = changed;
        }
        self.take_whole_case(cells, batch)
    }

    /// Refuses a nested array with another number of rows than the board has, even if its number of
    /// cells fits.
    fn check_rows(&self, header: &Header, object: &Object<'_>) -> Outcome {
        if header.columns().count() != self.shape.boards() as usize {
            return Ok(());
        }
        for board in header.columns().filter_map(|place| object.values.get(place)) {
            let rows = board.text.matches('[').count().saturating_sub(1) as u32;
            if rows > 1 && rows != self.size.rows() && board.text.starts_with('[') {
                let message = format!(
                    "this array has {rows} rows, and the board is {}; reshape it",
                    self.size
                );
                return Err(self
                    .error(board.column, InputFault::LineShape, message)
                    .hinting([Hint::Size]));
            }
        }
        Ok(())
    }

    fn keys_of(&self, object: &Object<'_>) -> Result<Keys, InputError> {
        let (written, mut names) = (object.keys.clone(), object.names());
        if let Some(columns) = &self.preamble.columns {
            let header = Header::chosen(columns, names, self.shape.boards())
                .map_err(|wanted| self.lacks_column(self.line_number, wanted, &object.names()))?;
            return Ok(Keys { written, header, fixed_board: None });
        }
        // With several goals, a user's target would ask for one of them and not for the nearest. So
        // it is ignored only in the output of `--answer json`, where it names the goal that was
        // reached.
        let has_key = |key: &str| written.iter().any(|found| found == key);
        let may_name_goal = self.goals.len() == 1
            || !self.goals.is_empty() && has_key("distance") && has_key("moves");
        let (starts, targets) =
            (best_named(&names, BoardRole::Start), best_named(&names, BoardRole::Target));
        let fixed_board = match (self.shape, &starts[..], &targets[..]) {
            (Shape::Target(_), &[start], [_]) => Some(start),
            (_, _, &[target]) if may_name_goal => Some(target),
            _ => None,
        };
        if let Some(place) = fixed_board {
            names[place].keyword = None;
        }
        match Header::by_names(names, self.shape) {
            Some(header) => Ok(Keys { written, header, fixed_board }),
            None => Err(self.unknown_keys(&object.names())),
        }
    }

    /// Other keys may come and go, but every object keeps its boards under the keys of the first.
    fn changed_keys(&self, known: &Keys, object: &Object<'_>) -> Result<Keys, InputError> {
        let of_boards = |keys: &Keys| {
            Vec::from_iter(
                keys.header.columns().filter_map(|place| keys.written.get(place).cloned()),
            )
        };
        let wanted = of_boards(known);
        if let Some(missing) = wanted.iter().find(|key| !object.keys.contains(key)) {
            let message =
                format!("this object lacks the key {missing:?}; add it, or remove the line");
            return Err(self.error(1, InputFault::Unfinished, message));
        }
        let keys = self.keys_of(object)?;
        if of_boards(&keys) != wanted {
            let message = format!(
                "this object has its boards under {:?}, and the first under {wanted:?}; use the same keys, each once",
                of_boards(&keys)
            );
            return Err(self.error(1, InputFault::ColumnOrder, message));
        }
        Ok(keys)
    }
}
