//! What the flags that describe a problem mean, in either binary: each overrides one setting.

use std::path::PathBuf;

use fewest::files::{load_problem, load_puzzle};
use fewest::problem::{AnswerForm, Problem};
use fewest::{Oracle, Size, TableChoice};

use crate::shared::failure::Failure;

#[derive(Default)]
pub(crate) struct Flags {
    pub(crate) problem: Option<PathBuf>,
    pub(crate) puzzle: Option<PathBuf>,
    pub(crate) size: Option<Size>,
    pub(crate) pairs: bool,
    pub(crate) goals: Vec<String>,
    pub(crate) answer: Option<AnswerForm>,
    pub(crate) counted: bool,
    pub(crate) table: Option<PathBuf>,
}

pub(crate) struct Settings {
    pub(crate) problem: Problem,
    /// The choice of table. Its puzzle is `None` if no flag names one, so that a table's file may
    /// bring its own.
    pub(crate) choice: TableChoice,
    /// The files that were read, which no result may replace.
    #[allow(dead_code, reason = "fewest-query writes no file")]
    pub(crate) files: Vec<PathBuf>,
}

impl Flags {
    pub(crate) fn load(&self) -> Result<Settings, Failure> {
        if self.pairs && !self.goals.is_empty() {
            return Err(Failure::usage(
                "with --pairs each case brings its target, and with --goal none does; leave one out",
            ));
        }
        let mut files = Vec::new();
        let problem = self.problem.as_deref().map(|name| load_problem(name, &mut files));
        let problem = problem.transpose().map_err(Failure::usage)?;
        let puzzle = self.puzzle.as_deref().map(|name| load_puzzle(name, &mut files));
        let puzzle = puzzle.transpose().map_err(Failure::usage)?;

        let mut choice = TableChoice::default();
        // A problem's size is part of it, which a named table must not contradict.
        let own_size =
            problem.as_ref().filter(|_| puzzle.is_none()).map(|problem| problem.puzzle.size());
        choice.puzzle = puzzle.or_else(|| Some(problem.as_ref()?.puzzle.clone()));
        (choice.size, choice.pairs) = (self.size.or(own_size), self.pairs);
        choice.goals.clone_from(&self.goals);
        choice.file.clone_from(&self.table);
        // Only a named table's own puzzle tells how its goals are written.
        let puzzle = match (&choice.puzzle, &choice.file) {
            (None, Some(_)) if !self.goals.is_empty() => {
                Oracle::with_choice(&choice)?.puzzle().clone()
            }
            _ => choice.described_puzzle()?,
        };
        let mut problem = match problem {
            Some(problem) => problem.with_puzzle(puzzle),
            None => Problem::new(puzzle),
        };
        problem.output.form = self.answer.unwrap_or(problem.output.form);
        problem.input.dialect.pairs = self.pairs;
        if self.counted {
            problem.input.count_cases();
        }
        Ok(Settings { problem, choice, files })
    }
}
