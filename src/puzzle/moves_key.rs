//! Reads and writes the items of a puzzle file's key `moves`.

use super::document::{Typed, Value};
use super::file::quoted;
use super::moves::{Change, Part, Recipe};

const FAMILIES: [(&str, Part); 3] =
    [("prefix", Part::EachPrefix), ("row", Part::EachRow), ("column", Part::EachColumn)];

pub(super) fn read(item: &Value<'_>) -> Result<Recipe, String> {
    let [name, from, rotate, reverse, first, each] =
        item.fields(["name", "from", "rotate", "reverse", "first", "each"])?;
    let name =
        name.ok_or(r#"a move needs a name, as in { name = "L", from = [2, 3, 1] }"#)?.text()?;
    // A number that is out of range becomes one that no board has, and so gets that error.
    let small = |number: i64| u8::try_from(number).unwrap_or(u8::MAX);
    let change = match (from, rotate, reverse.map(Value::boolean).transpose()?) {
        (Some(from), None, None) => {
            let index = |cell: &Value<'_>| cell.integer().map(|n| small(n.saturating_sub(1)));
            Change::From(from.list()?.iter().map(index).collect::<Result<_, _>>()?)
        }
        (None, Some(by), None) => Change::Rotate(
            by.integer()?.try_into().or(Err("give `rotate` a number from -128 to 127"))?,
        ),
        (None, None, Some(true)) => Change::Reverse,
        _ => return Err("give a move exactly one of `from`, `rotate` and `reverse = true`".into()),
    };
    let part = match (first, each.map(Value::text).transpose()?) {
        (None, None) => Part::Whole,
        (Some(count), None) => Part::First(small(count.integer()?)),
        (Some(_), Some(_)) => return Err("give a move `first` or `each`, and not both".into()),
        (None, Some(_)) if !name.contains("{}") => {
            return Err(r#"with `each`, put {} in the name for the number, as in "R{}""#.into());
        }
        (None, Some(each)) => {
            let family = FAMILIES.iter().find(|&&(word, _)| word == each);
            family.ok_or(r#"write `each` as "prefix", "row" or "column""#)?.1
        }
    };
    Ok(Recipe { name: name.into(), part, change })
}

pub(super) fn write(Recipe { name, part, change }: &Recipe) -> String {
    let part = match (part, FAMILIES.iter().find(|(_, family)| family == part)) {
        (_, Some((word, _))) => format!(", each = \"{word}\""),
        (Part::First(count), _) => format!(", first = {count}"),
        _ => String::new(),
    };
    let change = match change {
        Change::From(from) => format!("from = {:?}", Vec::from_iter(from.iter().map(|at| at + 1))),
        Change::Rotate(by) => format!("rotate = {by}"),
        Change::Reverse => "reverse = true".into(),
    };
    format!("{{ name = {}{part}, {change} }}", quoted(name))
}
