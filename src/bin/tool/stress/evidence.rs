//! Saves a failing input, and shows the failure.

use std::path::{Path, PathBuf};

use fewest::problem::Problem;
use fewest::solver::{Evidence, InputForm};
use fewest::text::{AnswerWriter, board_text};
use fewest::{Board, Distance, Puzzle};
use serde_json::{Value, json};

use super::TestOptions;
use super::hint::Hint;
use super::repeat::Repeat;
use crate::shared::failure::{Failure, note};
use crate::tool::escapes::{is_command, printable};
use crate::tool::interrupt;
use crate::tool::output;

const SHOWN_LINES: usize = 30;
const SHOWN_STDERR_LINES: usize = 10;
const SHOWN_COLUMNS: usize = 200;
/// The most of an input that a report holds. A user's file is not split into parts, so it may be huge.
const MOST_SHOWN_BYTES: usize = 1 << 20;

pub(crate) struct SavedEvidence {
    evidence: Evidence,
    /// Why the run failed, with the flag that may mend it.
    reason: String,
    hint: Option<Hint>,
    /// The text of the input. Of a large batch it is only the first part.
    input: String,
    expected: String,
    reached: Option<String>,
    saved: Option<PathBuf>,
    repeat: Option<String>,
}

impl SavedEvidence {
    /// Saves the input in the folder of `--save`, unless it came from the file `kept`. If that fails, the
    /// verdict still stands.
    pub(crate) fn new(
        evidence: &Evidence,
        problem: &Problem,
        options: &TestOptions,
        repeat: Option<&Repeat>,
        kept: Option<&Path>,
    ) -> Result<Self, Failure> {
        let oracle = evidence.cases.oracle();
        let writer = AnswerWriter::for_problem(problem)?;
        let shown: Vec<_> = evidence.given.cases().take(SHOWN_LINES + 1).collect();
        let mut expected = Vec::new();
        oracle.write_answers(0, &shown, &writer, &mut Vec::new(), &mut expected)?;
        let reached = evidence.reached.map(|board| rows(&problem.puzzle, board));

        let saved = kept.map(PathBuf::from).or_else(|| save_input(evidence, &options.save));
        interrupt::check()?;
        let repeat = repeat.zip(saved.as_ref());
        let repeat = repeat.map(|(repeat, file)| repeat.line(file, evidence.was_confined));
        let first_part = evidence.input().next().unwrap_or_default();
        let input = text(&first_part[..first_part.len().min(MOST_SHOWN_BYTES)]);
        Ok(Self {
            evidence: evidence.clone(),
            reason: options.limits.reason(evidence),
            hint: None,
            input,
            expected: text(&expected),
            reached,
            saved,
            repeat,
        })
    }

    pub(super) fn with_hint(self, hint: Option<Hint>) -> Self {
        Self { hint, ..self }
    }

    fn reason(&self) -> String {
        let hint = self.hint.as_ref().map(|hint| format!(" ({hint})"));
        self.reason.clone() + &hint.unwrap_or_default()
    }

    pub(super) fn as_text(&self, planned: u64) -> String {
        let Evidence { cause, case_number, suspect, distance, stdout_start, stderr_end, .. } =
            &self.evidence;
        let cases = self.evidence.cases.len();
        let is_batch = cases > 1;
        let place = match self.evidence.form() {
            Some(form) => format!("only in the input form {}", form.name()),
            None if self.evidence.is_extra && is_batch => format!("on {cases} extra cases"),
            None if self.evidence.is_extra => format!("on extra case {case_number}"),
            None if is_batch => format!("on {cases} cases of {planned}"),
            None => format!("on case {case_number} of {planned}"),
        };
        let distance = distance.map(|d| format!(", at distance {d}")).unwrap_or_default();
        let mut report =
            format!("{} {place}{distance}\n{}\n", cause.kind(), printable(&self.reason()));
        if is_batch {
            let number = if cases == 2 { "two".into() } else { cases.to_string() };
            report += &match self.evidence.each_passes_alone {
                true => {
                    format!("it takes {number} cases together to show this, and each passes alone")
                }
                false if self.evidence.is_verbatim() => "the input was run as it is".into(),
                false => "neither half of this batch fails alone".into(),
            };
            if let Some(index) = suspect {
                report += &format!("; its case {} is the first without a right answer", index + 1);
            }
            report.push('\n');
        }
        let given = self.evidence.given.len();
        if given > cases {
            report += &format!("the input repeats cases, as it must hold at least {given}\n");
        }
        report += &section("input", &self.input, if given > 1 { SHOWN_LINES } else { usize::MAX });
        report += &section("expected", &self.expected, SHOWN_LINES);
        report += &section("received", &text(stdout_start), SHOWN_LINES);
        if let Some(board) = &self.reached {
            report += &section("board reached", board, usize::MAX);
        }
        if let Some(crash) = &self.evidence.crash_report {
            report += &section("from stderr", crash, SHOWN_STDERR_LINES);
        } else if !stderr_end.is_empty() {
            let stderr = text(stderr_end);
            let lines: Vec<&str> = stderr.lines().collect();
            let end = lines[lines.len().saturating_sub(SHOWN_STDERR_LINES)..].join("\n");
            report += &section("end of stderr", &end, SHOWN_STDERR_LINES);
        }
        if let Some(line) = &self.repeat {
            report += &format!("\nrepeat it with:\n  {line}\n");
        }
        report
    }

    pub(crate) fn as_json(&self) -> Value {
        json!({
            "kind": self.evidence.cause.kind(),
            "reason": self.reason(),
            "slow_but_right": self.evidence.slow_but_right.is_some(),
            "passes_with": self.hint.as_ref().map(|hint| &hint.options),
            "form": self.evidence.form().map(InputForm::name),
            "cases": self.evidence.cases.len(),
            "input": self.input,
            "distance": self.evidence.distance.and_then(Distance::moves),
            "expected": self.expected,
            "received": text(&self.evidence.stdout_start),
            "reached": self.reached,
            "stderr": self.evidence.crash_report.clone().unwrap_or_else(|| text(&self.evidence.stderr_end)),
            "saved": self.saved.as_deref().map(Path::to_string_lossy),
            "repeat": self.repeat,
        })
    }
}

/// The file is named for its contents, so that a later failure does not replace it.
fn save_input(evidence: &Evidence, folder: &Path) -> Option<PathBuf> {
    let mut crc = crc32fast::Hasher::new();
    evidence.input().for_each(|text| crc.update(&text));
    let file = folder.join(format!("failure-{:08x}.in", crc.finalize()));
    let saved = output::save(&file, &[], evidence.input().map(Ok));
    saved.map(|()| file).map_err(|failure| failure.message.map(note)).ok()
}

fn rows(puzzle: &Puzzle, board: Board) -> String {
    let symbols = Vec::from_iter(board_text(puzzle, board).chars());
    symbols
        .chunks(puzzle.size().columns() as usize)
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// An indented section of a report, cut to `most_lines`. Control characters are spelt out, so that
/// a solver's output cannot command the terminal.
pub(super) fn section(title: &str, body: &str, most_lines: usize) -> String {
    let mut section = format!("\n{title}:{}\n", if body.is_empty() { " nothing" } else { "" });
    let mut lines = body.split_terminator('\n');
    for line in lines.by_ref().take(most_lines) {
        section += if line.is_empty() { "" } else { "  " };
        for character in line.chars().take(SHOWN_COLUMNS) {
            match is_command(character) && character != '\t' {
                true => section.extend(character.escape_default()),
                false => section.push(character),
            }
        }
        section += if line.chars().count() > SHOWN_COLUMNS { "…\n" } else { "\n" };
    }
    section + lines.next().map_or("", |_| "  …\n")
}
