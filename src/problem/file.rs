//! Reads the keys of a problem file. The keys of a puzzle file may stand among them, and then
//! change the puzzle that the problem names.

use std::time::Duration;

use super::{Allowed, AnswerForm, InputFormat, OutputFormat, Pieces, Presentation, Problem};
use crate::puzzle::document::{Document, Typed, Value};
use crate::puzzle::{Puzzle, PuzzleFileError, file as puzzle_file};

const KEYS: &str = "title aliases puzzle pairs pieces cell_separator row_separator board_separator \
    cases min_cases max_cases after_count case_separator solvable_only unsolved_only distance answer \
    impossible impossible_above heading answer_separator time_limit memory_limit author source \
    license uuid story samples";

/// How many cases a plan puts in one input where the problem states no limit.
const CASES_WITHOUT_LIMIT: u64 = 20;
const MAX_CASES: u64 = 1_000_000;
const MAX_SAMPLES: usize = 20;
const MAX_TEXT_BYTES: usize = 200;
/// The judge cuts a solver's words at 24 bytes, so this leaves room for a case's number in a
/// heading.
const MAX_WORD_BYTES: usize = 16;

type Read<T> = Result<T, PuzzleFileError>;

pub(super) fn read(
    file: &Document<'_>,
    other_puzzle: impl FnOnce(&str) -> Result<Puzzle, String>,
) -> Read<Problem> {
    file.allow_only(&Vec::from_iter(
        puzzle_file::KEYS.iter().copied().chain(KEYS.split_whitespace()),
    ))?;
    let name = file.get("name", line)?;
    let name =
        name.ok_or_else(|| file.error("name", "missing; every problem file needs a name".into()))?;
    let base = file.get("puzzle", |value| {
        value.text().and_then(|name| Puzzle::built_in(name).map_or_else(|| other_puzzle(name), Ok))
    })?;
    if base.is_none() && !file.has("rule") {
        return Err(file
            .error("puzzle", "missing; name a puzzle, or give the keys of a puzzle file".into()));
    }
    let mut puzzle =
        Puzzle::new(puzzle_file::read_over(base.as_ref().map(Puzzle::definition), file)?);
    if file.get("pairs", Value::boolean)? == Some(true) {
        puzzle = puzzle.with_pairs();
    }
    Ok(Problem {
        name: Some(name),
        aliases: aliases(file)?.into_iter().map(str::to_owned).collect(),
        title: file.get("title", line)?,
        pieces: file.get("pieces", |value| pieces(value, &puzzle))?.or(Some(Pieces::Usual)),
        allowed: allowed(file)?,
        input: input(file)?,
        output: output(file, &puzzle)?,
        time_limit: file.get("time_limit", seconds)?,
        memory_limit: file.get("memory_limit", |value| number(value, 1, 1 << 20))?,
        presentation: presentation(file)?,
        puzzle,
    })
}

fn presentation(file: &Document<'_>) -> Read<Presentation> {
    let samples = file.get("samples", |value| match value.list()? {
        inputs if (1..=MAX_SAMPLES).contains(&inputs.len()) => {
            inputs.iter().map(|input| input.text().map(str::to_owned)).collect()
        }
        _ => Err(format!("give the inputs of 1 to {MAX_SAMPLES} samples")),
    })?;
    Ok(Presentation {
        author: file.get("author", line)?,
        source: file.get("source", line)?,
        license: file.get("license", line)?,
        uuid: file.get("uuid", line)?,
        story: file.get("story", |value| value.text().map(Into::into))?,
        samples: samples.unwrap_or_default(),
    })
}

pub(super) fn aliases<'d>(file: &'d Document<'_>) -> Read<Vec<&'d str>> {
    Ok(file
        .get("aliases", |value| value.list()?.iter().map(Value::text).collect())?
        .unwrap_or_default())
}

fn allowed(file: &Document<'_>) -> Read<Allowed> {
    let range = |value: &Value<'_>| {
        let text = value
            .integer()
            .map(|moves| moves.to_string())
            .or_else(|_| value.text().map(str::to_owned))?;
        text.parse::<Allowed>().map_err(|error| error.to_string())
    };
    let mut allowed = file.get("distance", range)?.unwrap_or(Allowed::ALL);
    allowed.impossible &= file.get("solvable_only", Value::boolean)? != Some(true);
    if file.get("unsolved_only", Value::boolean)? == Some(true) {
        allowed.moves = *allowed.moves.start().max(&1)..=*allowed.moves.end();
    }
    if allowed.is_empty() {
        return Err(file.error("distance", "the other keys rule all of these out; widen it".into()));
    }
    Ok(allowed)
}

fn input(file: &Document<'_>) -> Read<InputFormat> {
    let default = InputFormat::default();
    let cell_separator =
        file.get("cell_separator", |value| separator(value, "", false))?.unwrap_or_default();
    let row_separator =
        file.get("row_separator", |value| separator(value, &cell_separator, true))?;
    let row_separator = row_separator.unwrap_or(default.row_separator);
    let board_separator =
        file.get("board_separator", |value| separator(value, &row_separator, true))?;

    let (counted, is_single) = file
        .get("cases", |value| match value.text()? {
            "one" => Ok((false, true)),
            "counted" => Ok((true, false)),
            "until-end" => Ok((false, false)),
            _ => Err("write \"one\", \"counted\" or \"until-end\"".into()),
        })?
        .unwrap_or((false, true));
    let count = |key: &str, least: u64| {
        file.get(key, |value| match is_single {
            true => Err("an input holds one case; set `cases`, or remove this key".into()),
            false => number(value, least, MAX_CASES),
        })
    };
    let least = count("min_cases", 1)?.unwrap_or(1);
    let most = count("max_cases", least)?.or(is_single.then_some(1));
    Ok(InputFormat {
        cell_separator,
        row_separator,
        board_separator: board_separator.unwrap_or(default.board_separator),
        blank_line_is_optional: false,
        case_separator: file.get("case_separator", line_ends)?.unwrap_or(default.case_separator),
        counted,
        after_count: file.get("after_count", line_ends)?.unwrap_or(default.after_count),
        cases: least..=most.unwrap_or(u64::MAX),
        planned_cases: most.unwrap_or(CASES_WITHOUT_LIMIT.max(least)),
        ..default
    })
}

fn output(file: &Document<'_>, puzzle: &Puzzle) -> Read<OutputFormat> {
    let default = OutputFormat::default();
    let form = file.get("answer", |value| {
        let name = value.text()?;
        match AnswerForm::FOR_SOLVERS.iter().find(|form| form.name() == name) {
            Some(AnswerForm::Grid) if !puzzle.move_set().fits_a_grid() => {
                Err("only presses make a grid; write \"moves\"".into())
            }
            Some(AnswerForm::Packed) if !puzzle.size().has_single_digits() => {
                Err("this board needs two digits for a coordinate; write \"moves\"".into())
            }
            form => form
                .copied()
                .ok_or_else(|| "write \"count\", \"moves\", \"packed\" or \"grid\"".to_owned()),
        }
    })?;
    let impossible = file.get("impossible", |value| {
        let text = words(value)?;
        match text.split_whitespace().next() {
            Some(first)
                if !first.bytes().all(|byte| byte.is_ascii_digit()) && text == text.trim() =>
            {
                Ok(text)
            }
            _ => Err("give words that are no count, as in \"-1\" or \"No solution\"".into()),
        }
    })?;
    let heading = file.get("heading", |value| {
        Some(words(value)?).filter(|text| text.ends_with([' ', '\n'])).ok_or_else(|| {
            r#"end it with a space or a line feed, as in "Case {}: " or "PUZZLE #{}\n""#.to_owned()
        })
    })?;
    Ok(OutputFormat {
        form: form.unwrap_or(default.form),
        impossible: impossible.unwrap_or(default.impossible),
        impossible_above: file
            .get("impossible_above", |value| number(value, 0, 9999))?
            .map(|moves| moves as u32),
        heading: heading.unwrap_or_default(),
        answer_separator: file
            .get("answer_separator", line_ends)?
            .unwrap_or(default.answer_separator),
    })
}

fn pieces(value: &Value<'_>, puzzle: &Puzzle) -> Result<Pieces, String> {
    if value.text() == Ok("any") {
        return Ok(Pieces::Any);
    }
    let count = number(value, 0, 64).or(Err("give a number of pieces, or \"any\""))? as u32;
    puzzle
        .piece_count(Some(count))
        .map(|_| Pieces::Exactly(count))
        .map_err(|error| error.to_string())
}

/// Reads the text between cells, rows or boards. It must separate them at least as clearly as
/// `inner` separates their own parts, or an input could not be read back.
fn separator(value: &Value<'_>, inner: &str, may_end_line: bool) -> Result<String, String> {
    let text = value.text()?;
    if inner.contains('\n') || (may_end_line && text.contains('\n')) {
        return line_ends(value);
    }
    let is_plain = text.len() <= 4 && text.chars().all(|character| " \t,;/".contains(character));
    match is_plain && (inner.is_empty() || !text.is_empty()) {
        true => Ok(text.into()),
        false => Err("give up to four spaces, tabs, commas, semicolons or slashes; at least one if smaller parts have any".into()),
    }
}

fn line_ends(value: &Value<'_>) -> Result<String, String> {
    match value.text()? {
        text @ ("\n" | "\n\n" | "\n\n\n") => Ok(text.into()),
        _ => Err(r#"write "\n", or "\n\n" for a blank line"#.into()),
    }
}

fn line(value: &Value<'_>) -> Result<String, String> {
    let text = value.text()?;
    let fits = (1..=MAX_TEXT_BYTES).contains(&text.len()) && !text.contains(char::is_control);
    fits.then(|| text.into())
        .ok_or_else(|| format!("give 1 to {MAX_TEXT_BYTES} bytes of text on one line"))
}

/// Reads text that a solver is to print, such as a heading.
fn words(value: &Value<'_>) -> Result<String, String> {
    let text = value.text()?;
    let is_word = |word: &str| {
        word.len() <= MAX_WORD_BYTES
            && word.matches("{}").count() <= 1
            && !word.contains(|c: char| c.is_control() || c.is_whitespace())
    };
    let fits = text.len() <= MAX_TEXT_BYTES && text.split([' ', '\n']).all(is_word);
    fits.then(|| text.into()).ok_or_else(|| {
        format!("give up to {MAX_TEXT_BYTES} bytes, in words of up to {MAX_WORD_BYTES}")
    })
}

fn number(value: &Value<'_>, least: u64, most: u64) -> Result<u64, String> {
    let number =
        u64::try_from(value.integer()?).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a number from {least} to {most}"))
}

fn seconds(value: &Value<'_>) -> Result<Duration, String> {
    match value.thousandths()? {
        milliseconds @ 1..=1_000_000_000 => Ok(Duration::from_millis(milliseconds as u64)),
        _ => Err("give seconds between 0.001 and 1000000".into()),
    }
}
