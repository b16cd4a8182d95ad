//! `fewest-query`: reads its `options`, streams each input through the library, and prints the
//! answers and any `notes`.

mod notes;
mod options;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use fewest::Oracle;
use fewest::stream::{self, Event, Input, StreamError};
use fewest::text::{AnswerForm, AnswerWriter};

use crate::shared::case_files;
use crate::shared::failure::{Failure, print, survive_truncated_tables};
use crate::shared::settings::Settings;
use notes::Notes;
use options::Options;

pub(crate) fn run() -> Result<(), Failure> {
    let Some(options) = Options::from_arguments()? else { return Ok(()) };
    survive_truncated_tables(false);
    let Settings { mut problem, choice, .. } = options.flags.load()?;
    (problem.input.columns, problem.input.has_header) = (options.columns.clone(), options.header);
    let oracle = if options.direct {
        Oracle::new(problem.puzzle.clone())
    } else {
        Oracle::with_choice(&choice)?
    };
    if problem.name.is_none() {
        problem.puzzle.clone_from(oracle.puzzle());
    }
    let mut writer = AnswerWriter::for_problem(&problem)?;
    if writer.form() == AnswerForm::Boards {
        writer = writer.on_screen(screen_width(), wants_colour());
    }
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
                Event::Failed(StreamError::Input(error)) => {
                    Err(case_files::bad_input(path, &error))
                }
                Event::Failed(StreamError::Oracle(error)) => {
                    Err(case_files::unanswered(path, error))
                }
                Event::Failed(error) => Err(Failure::system(error)),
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
