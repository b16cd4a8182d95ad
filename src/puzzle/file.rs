//! Reads a puzzle definition from TOML. `build.rs` uses it too, for the built-in puzzles.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::definition::{Definition, Goals, Rule, step_out_of_range};
use super::size::Size;

const KEYS: [&str; 7] = ["name", "rule", "size", "offsets", "wrap", "symbols", "goals"];

/// What is wrong in a puzzle file, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}{cause}", key.as_ref().map(|key| format!("key `{key}`: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct PuzzleFileError {
    /// The line, counted from 1. For a missing key it is the last one.
    pub line: usize,
    /// The key at fault, unless the line has none.
    pub key: Option<String>,
    /// The cause and its remedy.
    pub cause: String,
}

pub(super) fn parse(text: &str) -> Result<Definition, PuzzleFileError> {
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let key = text.lines().nth(line - 1).and_then(|line| line.split_once('='));
        PuzzleFileError {
            line,
            key: key.map(|(key, _)| key.trim().escape_debug().to_string()),
            cause: format!("not valid TOML: {}", error.message()),
        }
    })?;
    let file = File { text, table: table.into_inner() };
    if let Some(key) = file.table.keys().find(|key| !KEYS.contains(&key.get_ref().as_ref())) {
        return Err(file.error(key.get_ref(), format!("unknown; the keys are {}", KEYS.join(", "))));
    }

    let definition = Definition {
        name: file.required("name", |value| string(value).map(str::to_owned))?.into(),
        rule: file.required("rule", rule)?,
        size: file.required("size", size)?,
        offsets: file.required("offsets", offsets)?.into(),
        wrap: file.optional("wrap", boolean)?.unwrap_or(false),
        symbols: file.optional("symbols", symbols)?.unwrap_or(['0', '1']),
        goals: file.optional("goals", goals)?.unwrap_or_default(),
    };
    match definition.fault() {
        Some((key, cause)) => Err(file.error(key, cause)),
        None => Ok(definition),
    }
}

struct File<'a> {
    text: &'a str,
    table: DeTable<'a>,
}

type Read<T> = fn(&DeValue<'_>) -> Result<T, String>;

impl File<'_> {
    fn optional<T>(&self, key: &str, read: Read<T>) -> Result<Option<T>, PuzzleFileError> {
        let value = self.table.get(key).map(|value| read(value.get_ref()));
        value.transpose().map_err(|cause| self.error(key, cause))
    }

    fn required<T>(&self, key: &str, read: Read<T>) -> Result<T, PuzzleFileError> {
        let missing = "missing; every puzzle file needs name, rule, size and offsets";
        self.optional(key, read)?.ok_or_else(|| self.error(key, missing.into()))
    }

    fn error(&self, key: &str, cause: String) -> PuzzleFileError {
        let end = self.text.trim_end().len();
        let offset = self.table.get(key).map_or(end, |value| value.span().start);
        let key = Some(key.escape_debug().to_string());
        PuzzleFileError { line: line_at(self.text, offset), key, cause }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn string<'a>(value: &'a DeValue<'_>) -> Result<&'a str, String> {
    value.as_str().ok_or_else(|| format!("expected text in quotes, found {}", value.type_str()))
}

fn boolean(value: &DeValue<'_>) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| format!("expected true or false, found {}", value.type_str()))
}

fn rule(value: &DeValue<'_>) -> Result<Rule, String> {
    let name = string(value)?;
    let known = [Rule::Swap, Rule::Flip].into_iter().find(|rule| rule.name() == name);
    known.ok_or_else(|| format!("{name:?} is not a rule; write \"swap\" or \"flip\""))
}

fn size(value: &DeValue<'_>) -> Result<Size, String> {
    string(value)?.parse::<Size>().map_err(|error| error.to_string())
}

fn offsets(value: &DeValue<'_>) -> Result<Vec<[i8; 2]>, String> {
    const SHAPE: &str = "expected pairs of whole numbers, as in [[1, 0], [0, 1]]";
    let step = |value: &Spanned<DeValue<'_>>| {
        let number = value.get_ref().as_integer().ok_or(SHAPE)?;
        i8::from_str_radix(number.as_str(), number.radix()).map_err(|_| step_out_of_range())
    };
    let offset = |pair: &Spanned<DeValue<'_>>| match pair.get_ref().as_array().map(|a| &a[..]) {
        Some([rows, columns]) => Ok([step(rows)?, step(columns)?]),
        _ => Err(SHAPE.to_owned()),
    };
    value.as_array().ok_or(SHAPE)?.iter().map(offset).collect()
}

fn symbols(value: &DeValue<'_>) -> Result<[char; 2], String> {
    let symbols: Vec<char> = string(value)?.chars().collect();
    symbols.try_into().map_err(|_| "give the clear cell, then the set one, as in \"01\"".into())
}

fn goals(value: &DeValue<'_>) -> Result<Goals, String> {
    const SHAPE: &str = "write [\"clear\"], [\"set\"] or [\"clear\", \"set\"], or remove the key";
    let mut goals = Goals::default();
    for goal in value.as_array().filter(|goals| !goals.is_empty()).ok_or(SHAPE)?.iter() {
        match goal.get_ref().as_str() {
            Some("clear") => goals.clear = true,
            Some("set") => goals.set = true,
            _ => return Err(SHAPE.into()),
        }
    }
    Ok(goals)
}
