//! The `fewest stress --input` command that repeats a failed run.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::StressArgs;
use crate::error::wording::shell_word;
use crate::solver::{Student, Submission};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};

/// The options that choose the cases or shape the report, and those that the command gives anew.
const LEFT_OUT: &str =
    "all cases extra forms input jobs json keep-going no-sandbox sandbox save seed";

/// All of the command but its input.
#[derive(Clone)]
pub(crate) struct Repeat {
    /// The user's options that bear on one run, each as its long name and its value.
    options: Vec<(String, Option<OsString>)>,
    /// The words that name the solver, unless an option does.
    solver: Vec<OsString>,
}

impl Repeat {
    /// The repeat of a `solver`, with those of the `typed` options that `stress` takes too.
    pub(super) fn new(typed: &ArgMatches, solver: Vec<OsString>) -> Self {
        let mut options = Vec::new();
        for option in StressArgs::augment_args(Command::new("stress")).get_arguments() {
            let id = option.get_id().as_str();
            let is_typed = typed.ids().any(|known| known == id)
                && typed.value_source(id) == Some(ValueSource::CommandLine);
            let is_kept = |name: &&str| is_typed && !LEFT_OUT.split(' ').any(|left| left == *name);
            let Some(name) = option.get_long().filter(is_kept) else { continue };
            let value = |raw: &OsStr| option.get_action().takes_values().then(|| raw.into());
            let values = typed.get_raw(id).into_iter().flatten();
            options.extend(values.map(|raw| (name.into(), value(raw))));
        }
        Self { options, solver }
    }

    /// The repeat of a solver that `grade` has found, unless it lies inside the zip of a class.
    pub(crate) fn of_submission(
        typed: &ArgMatches,
        submission: &Submission,
        student: Option<&Student>,
    ) -> Option<Self> {
        let path =
            Some(student.map_or(submission.path(), Student::path)).filter(|path| path.exists())?;
        let mut repeat = Self::new(typed, Vec::new());
        // `stress` would take an executable for a command, and a leading dash for an option.
        let is_plain_source = student.is_none()
            && submission.language().is_some()
            && !submission.is_executable()
            && !starts_with_dash(path.as_ref());
        match is_plain_source {
            true => repeat.solver.push(path.into()),
            false => repeat.options.push(("submission".into(), Some(path.into()))),
        }
        repeat.options.retain(|(name, _)| name != "entry" || student.is_some());
        Some(repeat)
    }

    /// The repeat for one input of `grade`. Only a user's test is read in the user's dialect, and
    /// only the plan comes in batches.
    pub(crate) fn for_graded_input(&self, is_users_test: bool) -> Self {
        let idle: &[&str] = if is_users_test {
            &["batch"]
        } else {
            &["columns", "header", "no-header", "skip", "scrambles"]
        };
        let mut repeat = self.clone();
        repeat.options.retain(|(name, _)| !idle.contains(&name.as_str()));
        repeat
    }

    /// The line for this platform's shell.
    pub(super) fn line(&self, input: &Path, is_confined: bool) -> String {
        let option = |name: &str, value: Option<&OsStr>| match value {
            Some(value) if starts_with_dash(value) => format!("--{name}={}", shell_word(value)),
            Some(value) => format!("--{name} {}", shell_word(value)),
            None => format!("--{name}"),
        };
        let mut words = vec!["fewest stress".into(), option("input", Some(input.as_ref()))];
        if is_confined {
            words.push(option("sandbox", None));
        } else if self.options.iter().any(|(name, _)| name == "submission") {
            words.push(option("no-sandbox", None));
        }
        words.extend(self.options.iter().map(|(name, value)| option(name, value.as_deref())));
        words.extend(self.solver.iter().map(|word| shell_word(word)));
        words.join(" ")
    }
}

fn starts_with_dash(word: &OsStr) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}
