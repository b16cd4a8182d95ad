//! `fewest-query`: reads its `options`, streams each input through the library, and prints the
//! answers and any `notes`.

mod notes;
mod options;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use crate::cli::case_files;
use crate::cli::failure::{Failure, print, survive_truncated_tables};
use crate::cli::settings::Settings;
use crate::oracle::Oracle;
use crate::text::stream::{self, Event, Input};
use crate::text::{AnswerForm, AnswerWriter};

use notes::Notes;
use options::QueryArgs;

/// Runs `fewest-query`.
pub fn main() {
    run().unwrap_or_else(Failure::exit);
}

fn run() -> Result<(), Failure> {
    let Some(options) = QueryArgs::from_arguments()? else { return Ok(()) };
    survive_truncated_tables(false);
    let Settings { mut problem, choice, .. } = options.flags.load()?;
    problem.input.dialect = options.dialect.clone();
    let oracle = if options.direct {
        Oracle::without_tables(problem.puzzle.clone())
    } else {
        choice.oracle()?
    };
    let oracle = options.budget.given_to(oracle);
    if problem.name.is_none() {
        problem.puzzle.clone_from(oracle.puzzle());
    }
    if let Some(notation) = options.notation {
        problem = problem.with_notation(notation)?;
        problem.output.form = options.flags.answer.unwrap_or(AnswerForm::Names);
    }
    let mut writer = AnswerWriter::for_problem(&problem)?;
    if writer.form() == AnswerForm::Boards {
        writer = writer.on_screen(screen_width(), wants_colour());
    }
    case_files::refuse_output_as_input(&options.inputs)?;
    let mut notes = Notes::new(&options);
    for path in &options.inputs {
        let input = Input::file(case_files::open(oracle.puzzle(), path)?);
        stream::answer_all(&oracle, &problem, &writer, input, |event| {
            let outcome = match event {
                Event::Text(text) => print(text),
                Event::Answered(batch, distances) => {
                    notes.add(&oracle, path, batch, distances);
                    Ok(())
                }
                Event::Failed(error) => Err(case_files::about(path, error).into()),
            };
            outcome.map_or_else(Failure::exit, ControlFlow::Continue)
        });
    }
    Ok(())
}

fn screen_width() -> usize {
    let terminal = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

fn wants_colour() -> bool {
    let setting = |name: &str| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && setting("NO_COLOR").is_empty() && setting("TERM") != "dumb"
}
