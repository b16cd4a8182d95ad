//! JSON Lines. Each line is one object and one case. Its keys are taken as a header and its values
//! as a row, so the rules for tables find the boards.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::Field;
use super::header::{self, Header};
use super::{Completed, Line, Syntax, rows};
use crate::problem::Columns;
use crate::puzzle::Case;
use crate::text::{Hint, InputError, InputFault};

/// Keys are looked for in objects that are nested this deep.
const MAX_DEPTH: usize = 8;

#[derive(Debug, Clone)]
pub(in crate::text) struct JsonLines {
    syntax: Syntax,
    chosen: Option<Columns>,
    /// What the keys of the last object meant, which saves working that out for every line.
    header: Option<Header>,
}

impl JsonLines {
    pub(super) fn new(syntax: Syntax, chosen: Option<Columns>) -> Self {
        Self { syntax, chosen, header: None }
    }

    pub(super) fn take(&mut self, line: Line<'_>) -> Completed {
        let mut object = Object::default();
        if let Err(error) = object.parse(line.text)
            && object.parse(self.syntax.uncommented(line.text)).is_err()
        {
            let is_skipped =
                self.syntax.trimmed(line.text).is_empty() || self.syntax.is_comment(line.text);
            return if is_skipped { Ok(None) } else { Err(invalid(line, &error)) };
        }
        let mut header = match self.header.take() {
            Some(known) if known.names == object.keys => known,
            known => self.header_of(line, &object, known.as_ref())?,
        };
        let case = header.case(&self.syntax, line, &object.values)?;
        header.watch(&self.syntax, line, &object.values)?;
        self.header = Some(header);
        Ok(Some((case, line.number)))
    }

    /// Appends up to `most` cases from the front of `text`, and returns how many bytes they are. It
    /// stops at a line that [`take`](Self::take) would refuse or learn from, so any thread may call it.
    pub(in crate::text) fn read(&self, text: &[u8], most: usize, cases: &mut Vec<Case>) -> usize {
        let Some(header) = &self.header else { return 0 };
        let (mut object, mut taken) = (Object::default(), 0);
        for _ in 0..most {
            let rest = &text[taken..];
            let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else { break };
            let line_break = if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
            let Ok(text) = str::from_utf8(&rest[..length]) else { break };
            let is_alike = rest[length + line_break - 1] == b'\n'
                && object.parse(text).is_ok()
                && header.names == object.keys
                && header.sees_nothing(&self.syntax, &object.values);
            let case = || header.case(&self.syntax, Line { number: 0, text }, &object.values);
            let Some(Ok(case)) = is_alike.then(case) else { break };
            cases.push(case);
            taken += length + line_break;
        }
        taken
    }

    /// Other keys may come and go, but every object keeps its boards under the keys of the first.
    pub(super) fn header_of(
        &self,
        line: Line<'_>,
        object: &Object<'_>,
        known: Option<&Header>,
    ) -> Result<Header, InputError> {
        let names = Vec::from_iter(object.keys.iter().map(|key| key.to_string()));
        let board_keys = |header: &Header| {
            Vec::from_iter(header.columns().filter_map(|place| header.names.get(place).cloned()))
        };
        let wanted = known.map(board_keys);
        if let Some(missing) = wanted.iter().flatten().find(|key| !names.contains(key)) {
            let message =
                format!("this object lacks the key {missing:?}; add it, or remove the line");
            return Err(line.error(0, InputFault::Unfinished, message));
        }
        let header = match &self.chosen {
            Some(columns) => Header::chosen(columns, names.clone(), &self.syntax)
                .map_err(|name| header::lacks_column(line, name, &names)),
            None => Header::understood(names.clone(), &self.syntax)
                .ok_or_else(|| header::unknown_names(&self.syntax, line, &names)),
        };
        let may_be_title = known.is_none().then_some(Hint::Skip(line.number));
        let header = header.map_err(|error| error.hinting(may_be_title))?;
        if let Some(wanted) = wanted.filter(|wanted| *wanted != board_keys(&header)) {
            let message = format!(
                "this object has its boards under {:?}, and the first under {wanted:?}; use the same keys, each once",
                board_keys(&header)
            );
            return Err(line.error(0, InputFault::ColumnOrder, message));
        }
        Ok(header)
    }
}

/// Whether the line begins as an object with a key does.
pub(super) fn is_object(line: &str) -> bool {
    line.trim_start().starts_with('{') && line.contains(':')
}

/// Refuses JSON that is not one object a line, as parts of it could pass for rows. `opening` keeps the
/// bracket that the first line leaves open.
pub(super) fn refuse_other_layouts(
    line: Line<'_>,
    opening: &mut Option<Option<char>>,
) -> Result<(), InputError> {
    let text = line.text.trim_start();
    let Some(first) = text.chars().next() else { return Ok(()) };
    let is_open = text.matches(['[', '{']).count() > text.matches([']', '}']).count();
    let message = match *opening.get_or_insert(is_open.then_some(first)) {
        _ if !text.contains("\":") && !text.contains("\" :") => return Ok(()),
        Some('{') if first == '"' => {
            "this JSON object is spread over several lines; write JSON Lines, with one whole object a line"
        }
        opening if opening == Some('[') || text.replace(' ', "").starts_with("[{") => {
            "this is a JSON array of objects; write JSON Lines, with one object a line, as `jq -c '.[]'` does"
        }
        _ => return Ok(()),
    };
    Err(line.error(0, InputFault::LineShape, message))
}

/// The line with quotes around each number that Python writes and JSON lacks, if it has any. Null would not
/// do, since as a candidate it claims that the case is impossible.
pub(super) fn with_quoted_nan(line: &str) -> Option<String> {
    const WORDS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];
    (line.contains(WORDS[0]) || line.contains(WORDS[2])).then_some(())?;
    let (mut mended, mut rest, mut is_in_string) = (String::new(), line, false);
    while let Some(first) = rest.chars().next() {
        let word = WORDS.into_iter().find(|word| !is_in_string && rest.starts_with(word));
        let is_escape = rest.starts_with("\\\\") || rest.starts_with("\\\"");
        let length = word.map_or(if is_escape { 2 } else { first.len_utf8() }, str::len);
        let quote = if word.is_some() { "\"" } else { "" };
        mended.extend([quote, &rest[..length], quote]);
        (rest, is_in_string) = (&rest[length..], is_in_string != (first == '"'));
    }
    Some(mended)
}

pub(super) fn invalid(line: Line<'_>, error: &serde_json::Error) -> InputError {
    let offset = error.column().saturating_sub(1);
    let rest = line.text.get(offset..).unwrap_or_default();
    let message = match ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
        Some(word) => {
            format!("{word} is not JSON, although Python writes it; write null in its place")
        }
        None => {
            // The message ends with a place that counts from this line, and so would mislead.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
            format!("this line is no JSON object ({cause}); JSON Lines has one whole object a line")
        }
    };
    line.error(offset, InputFault::LineShape, message)
}

/// The entries of one line in their order, with any key that is repeated. Those of an object inside
/// it follow, under keys such as `a.b`.
#[derive(Default)]
pub(super) struct Object<'a> {
    line: &'a str,
    pub(super) keys: Vec<Cow<'a, str>>,
    pub(super) values: Vec<Field<'a>>,
}

impl<'a> Object<'a> {
    pub(super) fn parse(&mut self, line: &'a str) -> Result<(), serde_json::Error> {
        self.line = line;
        self.keys.clear();
        self.values.clear();
        self.add(line, 0)
    }

    fn add(&mut self, text: &'a str, depth: usize) -> Result<(), serde_json::Error> {
        let (first, mut deserializer) = (self.keys.len(), serde_json::Deserializer::from_str(text));
        deserializer.deserialize_map(&mut *self)?;
        deserializer.end()?;
        let has_escapes = memchr::memchr(b'\\', text.as_bytes()).is_some();
        for place in first..self.keys.len() {
            let Cow::Borrowed(value) = self.values[place].text else { continue };
            // Quotes, brackets and commas are separators, so most values are read as they stand.
            if value.starts_with('{') && depth < MAX_DEPTH {
                let inner = self.keys.len();
                self.add(value, depth + 1)?;
                for index in inner..self.keys.len() {
                    self.keys[index] = format!("{}.{}", self.keys[place], self.keys[index]).into();
                }
            } else if value == "null" || has_escapes && value.contains('\\') {
                let unescaped = serde_json::from_str(value).map(plain_text);
                self.values[place].text = unescaped.map_or(value.into(), Cow::Owned);
            }
        }
        Ok(())
    }
}

fn plain_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.into_iter().map(plain_text)).join(";"))
        }
        other => other.to_string(),
    }
}

/// The value of a field of the object on this line.
pub(super) fn value<'a>(line: &'a str, field: &Field<'a>) -> rows::Value<'a> {
    let written = &line[field.offset..];
    match (&field.text, written.starts_with('"')) {
        (Cow::Borrowed(quoted), true) => rows::Value::Text(quoted[1..quoted.len() - 1].into()),
        (Cow::Owned(text), true) => rows::Value::Text(text.clone().into()),
        (Cow::Borrowed(raw), false) => rows::Value::Json(raw),
        (Cow::Owned(_), false) => {
            let raw = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(written));
            raw.map_or(rows::Value::Missing, |raw| rows::Value::Json(raw.get()))
        }
    }
}

/// A key that is borrowed from its line unless it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for &mut Object<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((Key(key), value)) = map.next_entry::<_, &RawValue>()? {
            let offset = value.get().as_ptr().addr() - self.line.as_ptr().addr();
            self.keys.push(key);
            self.values.push(Field { offset, text: value.get().into() });
        }
        Ok(())
    }
}
