//! The rows as a table, as CSV or as JSON.

use std::collections::HashSet;

use fewest::solver::Grade;
use fewest::text::plural;
use serde_json::{Value, json};

use super::row::{Detail, Row};
use crate::tool::output::printable;
use crate::tool::stress::what_extra_cases_show;

/// The title of each column, and the JSON pointer to its value in a row's object.
const CSV_COLUMNS: [(&str, &str); 15] = [
    ("name", "/name"),
    ("verdict", "/verdict"),
    ("kind", "/kind"),
    ("passed", "/passed"),
    ("cases", "/cases"),
    ("untried", "/untried"),
    ("cpu_seconds", "/cpu_seconds"),
    ("peak_mib", "/peak_mib"),
    ("path", "/path"),
    ("standard", "/standard"),
    ("test", "/first_failure/test"),
    ("distance", "/first_failure/distance"),
    ("reason", "/first_failure/reason"),
    ("saved", "/first_failure/saved"),
    ("missed_by_tests", "/missed_by_tests/kind"),
];
const SHOWN_REASON: usize = 300;

pub(super) fn as_json(rows: &[Row<'_>]) -> String {
    format!("{}\n", json!({ "solvers": Vec::from_iter(rows.iter().map(Row::as_json)) }))
}

pub(super) fn as_csv(rows: &[Row<'_>]) -> String {
    let line = |row: &Row<'_>| {
        let object = row.as_json();
        let cells = CSV_COLUMNS.map(|(_, pointer)| match object.pointer(pointer) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => csv_text(text),
            Some(number) => number.to_string(),
        });
        cells.join(",") + "\n"
    };
    CSV_COLUMNS.map(|(title, _)| title).join(",") + "\n" + &String::from_iter(rows.iter().map(line))
}

/// The text as a cell of CSV. An apostrophe keeps a spreadsheet from taking it for a formula. It is
/// quoted if it holds a `;` too, since some spreadsheets split there.
fn csv_text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = format!("{}{text}", if is_formula { "'" } else { "" });
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

pub(super) fn as_text(rows: &[Row<'_>]) -> String {
    let names_differ = HashSet::<String>::from_iter(rows.iter().map(Row::name)).len() == rows.len();
    let name = |row: &Row<'_>| printable(&if names_differ { row.name() } else { row.path() });
    let titles = ["solver", "verdict", "passed", "cpu s", "MiB", "standard", "easiest failure"];
    let mut lines = vec![titles.map(String::from)];
    lines.extend(rows.iter().map(|row| cells(name(row), row)));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let [a, b, c, d, e, f] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let mut text = String::new();
    for [name, verdict, passed, cpu, peak, standard, failure] in &lines {
        let line = format!(
            "{name:a$}  {verdict:b$}  {passed:>c$}  {cpu:>d$}  {peak:>e$}  {standard:f$}  {failure}"
        );
        text += line.trim_end();
        text.push('\n');
    }
    let passed = rows.iter().filter(|row| row.failure.is_none()).count();
    text.push('\n');
    // A slow solver gets fewer extra cases, so the summary quotes the smallest number.
    let flawless = rows.iter().filter(|row| row.failure.is_none() && row.missed_by_tests.is_none());
    let fewest = flawless.map(|row| row.grade.extra).min_by_key(|extra| extra.cases);
    if let Some(shown) = fewest.and_then(what_extra_cases_show) {
        let weak = rows.iter().any(|row| row.missed_by_tests.is_some());
        let others = if weak { " and is not named below" } else { "" };
        text += &format!("each solver that passes{others} also passes at least {shown}\n");
    }
    text += &format!("{passed} of {} passed\n", plural(rows.len() as u64, "solver"));
    for row in rows {
        if let Some(missed) = &row.missed_by_tests {
            let (name, kind, detail) = (name(row), missed.kind, describe(missed));
            text += &format!(
                "weak tests: {name} passes them all, but fails the plan: {kind} on {detail}\n"
            );
        }
    }
    text
}

fn cells(name: String, row: &Row<'_>) -> [String; 7] {
    let Grade { passed, cases, untried, usage, program, .. } = row.grade;
    let measured = |figure: String| if program.is_some() { figure } else { "-".into() };
    let mut failure = row.failure.as_ref().map(describe).unwrap_or_default();
    if *untried > 0 {
        failure += &format!("; stopped with {untried} untried");
    }
    [
        name,
        row.failure.as_ref().map_or("pass", |failure| failure.kind).into(),
        format!("{passed}/{cases}"),
        measured(format!("{:.3}", usage.cpu_seconds)),
        measured(format!("{:.1}", usage.peak_mib)),
        row.standard().unwrap_or("-").into(),
        failure,
    ]
}

fn describe(Detail { place, reason, saved, .. }: &Detail) -> String {
    let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
    let saved = saved.as_ref().map(|file| format!(" ({file})")).unwrap_or_default();
    let cut = if reason.chars().count() > SHOWN_REASON { "…" } else { "" };
    let reason = String::from_iter(reason.chars().take(SHOWN_REASON));
    printable(&format!("{place}{reason}{cut}{saved}"))
}
