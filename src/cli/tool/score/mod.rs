//! `fewest score`: streams lists of candidates through the library, prints a `sheet` with a row for
//! each, and then their `summary`.

mod sheet;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::case_files;
use crate::cli::failure::{Failure, note, print};
use crate::cli::remedy::explained;
use crate::cli::searches::Budget;
use crate::cli::settings::{Flags, Settings};
use crate::cli::tool::options::{DialectOptions, PuzzleOptions, one_of};
use crate::error::{Error, Result};
use crate::judge::score::{Candidate, Entry, Rating, Score, Scorer};
use crate::oracle::Oracle;
use crate::problem::{Column, Columns};
use crate::puzzle::SlideNotation;
use crate::text::stream::{Input, map_rows};
use crate::text::{InputError, InputFault, InputNote, Row, RowBlock, RowColumns, RowCutter, Value};
use sheet::Sheet;
use summary::Summary;

/// The causes of so many rows without a verdict on their moves are told.
const EXPLAINED_ROWS: usize = 3;
const QUOTED_CHARACTERS: usize = 40;

/// Score a file of proposed solutions, and show where each goes wrong
#[derive(Args)]
#[command(after_help = "\
The columns are verdict, length, fewest, first_mistake and left. A verdict is optimal, longer,
unfinished, illegal, unreadable or too-hard. The exit code is 1 unless all are optimal.

Examples:
  fewest score --keep id answers.csv > scores.csv
  fewest score --puzzle slide --goal 123456780 --notation blank --json answers.jsonl")]
pub(crate) struct ScoreArgs {
    /// Tables or JSON Lines, with a case and its candidate in each row; - is stdin
    #[arg(default_value = "-", value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The column of the candidates, by name or position
    #[arg(long, value_name = "COLUMN", default_value = "moves", value_parser = one_column)]
    moves: Column,
    /// Columns to copy to the front of each row, such as id,model
    #[arg(long, value_name = "LIST")]
    keep: Option<Columns>,
    /// Slides are UDLR for the way of the blank or of the tile, or the number of the tile
    #[arg(long, value_name = "NAME", value_parser = one_of(SlideNotation::ALL, SlideNotation::name))]
    notation: Option<SlideNotation>,
    /// Print CSV with a header [default]
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// Use this table and its puzzle, not the table folder
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Let the search of a case spend X times the default
    #[arg(long, value_name = "X", default_value = "1", hide_default_value = true)]
    budget: Budget,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    dialect: DialectOptions,
}

/// The result of one block of rows.
struct Scored {
    kept_names: Option<Vec<String>>,
    text: Vec<u8>,
    summary: Summary,
    titles: Vec<InputNote>,
    causes: Vec<Error>,
    /// What [`Scorer::confirm_notation`] has found.
    notation: Result<bool>,
}

/// What has been delivered so far.
#[derive(Default)]
struct Progress {
    kept_names: Option<Vec<String>>,
    summary: Summary,
    causes: usize,
    knows_notation: bool,
}

impl ScoreArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Settings { problem, choice, .. } =
            Flags { table: self.table.clone(), ..self.puzzle.flags() }.load()?;
        let oracle = self.budget.given_to(choice.oracle()?);
        let mut problem = self.dialect.apply(problem);
        if problem.name.is_none() {
            problem.puzzle.clone_from(oracle.puzzle());
        }
        if let Some(notation) = self.notation {
            problem = problem.with_notation(notation)?;
        }
        case_files::refuse_output_as_input(&self.inputs)?;
        let kept = self.keep.clone().map_or(Vec::new(), |columns| columns.0);
        let columns = RowColumns { moves: self.moves.clone(), kept };
        let sheet = Sheet { is_json: self.json, is_on_terminal: io::stdout().is_terminal() };
        let (scorer, mut progress) = (Scorer::new(&problem), Progress::default());
        if problem.input.dialect.scrambles {
            // A setting that allows no scramble at all is the user's fault, and not that of each row.
            scorer.scramble_reader().board("").map_err(Error::setting)?;
        }
        for (number, path) in (1..).zip(&self.inputs) {
            let input = Input::file(case_files::open(oracle.puzzle(), path)?);
            let work = |block: &RowBlock| score_block(&oracle, &scorer, sheet, block);
            map_rows(RowCutter::new(&problem, columns.clone()), input, work, |scored| {
                // One of several parts of a list may have no rows.
                if let Err(error) = &scored
                    && is_empty(error)
                    && (progress.kept_names.is_some() || number < self.inputs.len())
                {
                    note(format!(
                        "{}: the input holds no candidate",
                        case_files::name(path).display()
                    ));
                    return ControlFlow::Break(());
                }
                let scored = scored.map_err(|error| case_files::about(path, error).into());
                let delivered = scored.and_then(|scored| progress.deliver(path, sheet, scored));
                // A reader that has closed its pipe has not seen that every candidate is optimal.
                let end =
                    |failure: Failure| Failure { code: failure.code.max(1), ..failure }.exit();
                delivered.map_or_else(end, ControlFlow::Continue)
            });
        }
        let _ = write!(io::stderr(), "{}", progress.summary);
        if progress.summary.is_all_optimal() {
            Ok(())
        } else {
            Err(Failure { code: 1, message: None })
        }
    }
}

impl Progress {
    fn deliver(&mut self, path: &Path, sheet: Sheet, scored: Scored) -> Result<(), Failure> {
        let Some(kept_names) = scored.kept_names else { return Ok(()) };
        if !self.knows_notation {
            self.knows_notation =
                scored.notation.map_err(|error| error.in_file(case_files::name(path)))?;
        }
        scored.titles.iter().for_each(|title| case_files::tell(path, title));
        if self.kept_names.is_none() {
            print(sheet.header(self.kept_names.insert(kept_names))?)?;
        }
        print(scored.text)?;
        for cause in scored.causes.into_iter().take(EXPLAINED_ROWS - self.causes) {
            note(explained(cause.in_file(case_files::name(path))));
            self.causes += 1;
        }
        self.summary.add_all(scored.summary);
        Ok(())
    }
}

fn score_block(oracle: &Oracle, scorer: &Scorer, sheet: Sheet, block: &RowBlock) -> Result<Scored> {
    let rows = block.rows();
    let (entries, mut scores) =
        (Vec::from_iter(rows.iter().map(|row| entry(scorer, row))), Vec::new());
    scorer.score(oracle, &entries, &mut scores)?;
    oracle.check_unchanged()?;
    let (mut text, mut summary) = (Vec::new(), Summary::default());
    let write_row = sheet.row_writer(block.kept_names().unwrap_or_default());
    for (row, score) in rows.iter().zip(&scores) {
        write_row(&row.kept, score, &mut text);
        summary.add(score);
    }
    let causes = rows.iter().zip(&scores).filter_map(|(row, score)| cause(scorer, row, score));
    Ok(Scored {
        kept_names: block.kept_names().map(Vec::from),
        text,
        summary,
        titles: block.notes.clone(),
        causes: causes.take(EXPLAINED_ROWS).collect(),
        notation: scorer.confirm_notation(&entries, &scores),
    })
}

fn entry<'a>(scorer: &Scorer, row: &'a Row<'_>) -> Entry<'a> {
    let candidate = match &row.moves {
        _ if may_go_on(scorer, row) => Candidate::Unreadable,
        Value::Missing => Candidate::Unreadable,
        Value::Text(text) => Candidate::Text(text),
        Value::Json(text) => Candidate::Text(text),
    };
    (row.case.as_ref().ok().copied(), candidate)
}

fn may_go_on(scorer: &Scorer, row: &Row<'_>) -> bool {
    row.spare.as_ref().is_some_and(|spare| scorer.has_moves(spare))
}

/// Why the row is unreadable or too hard, if it is.
fn cause(scorer: &Scorer, row: &Row<'_>, score: &Score) -> Option<Error> {
    let message = match (score.verdict, &row.case, entry(scorer, row).1) {
        (Rating::TooHard, ..) => "the search gave up; raise --budget, or build a table".into(),
        (Rating::Unreadable, Err(fault), _) => return Some((**fault).clone().into()),
        (Rating::Unreadable, _, Candidate::Text(text)) if scorer.may_begin_with_count(text) => {
            "the first number may be a move or the count of the others; put all the moves on one line".into()
        }
        (Rating::Unreadable, _, Candidate::Text(text)) => {
            let start = String::from_iter(text.chars().take(QUOTED_CHARACTERS));
            let more = if start.len() < text.len() { "…" } else { "" };
            let form = match scorer.names()[..] {
                [] => "as `fewest-query --answer moves` prints them".into(),
                ref names => format!("from {}", names.join(" ")),
            };
            format!("{start:?}{more} is no sequence of moves; give only moves, {form}")
        }
        (Rating::Unreadable, ..) if may_go_on(scorer, row) => {
            "the moves may go on in the next field; put all of them in quotes, or name the columns in a header".into()
        }
        (Rating::Unreadable, ..) => "this row has no candidate; add its moves".into(),
        _ => return None,
    };
    Some(Error::input(message).at(row.line, Some(1)))
}

fn is_empty(error: &Error) -> bool {
    error.detail::<InputError>().is_some_and(|found| found.fault == InputFault::Empty)
}

fn one_column(text: &str) -> Result<Column, String> {
    let Columns(mut columns) = text.parse().map_err(|error: Error| error.to_string())?;
    columns.pop().filter(|_| columns.is_empty()).ok_or("give one name or position".into())
}
