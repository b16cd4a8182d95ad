//! Opens a file of cases for either binary, and puts its name before what the reader has to say.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use fewest::text::{Hint, InputError, InputNote};
use fewest::{OracleError, Puzzle};

use crate::shared::failure::{Failure, note};
use crate::shared::remedy::shortage;

/// Opens a file of cases, or stdin for `-`.
pub(crate) fn open(puzzle: &Puzzle, path: &Path) -> Result<File, Failure> {
    if path.as_os_str() != "-" {
        return File::open(path).map_err(|error| unreadable(path, &error));
    }
    if io::stdin().is_terminal() {
        note(format!("type cases of {puzzle}, or see --help"));
    }
    #[cfg(unix)]
    let stdin = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let stdin = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    stdin.map(File::from).map_err(|error| unreadable(path, &error))
}

pub(crate) fn name(path: &Path) -> std::path::Display<'_> {
    if path.as_os_str() == "-" { Path::new("<stdin>") } else { path }.display()
}

/// The failure of an input that is not cases, with the flags that its hints point to.
pub(crate) fn bad_input(path: &Path, error: &InputError) -> Failure {
    let hints = error.hints.iter().map(|hint| match hint {
        Hint::CountLine(line) => {
            format!(" (if line {line} is the number of cases, pass --counted)")
        }
        Hint::NoCountLine => ", or leave out --counted".into(),
        Hint::Size => ", or check --size".into(),
        Hint::Pairs => ", or pass --pairs if it is a target".into(),
        Hint::Start => ", or pass --pairs to give each case a start".into(),
        Hint::FlipGame => " (for Flip Game, pass --puzzle flip)".into(),
        Hint::Crlf => ", or pass --crlf".into(),
        Hint::Columns => ", or choose the columns of the boards with --columns".into(),
        Hint::Positions => ", or choose the boards' columns by position with --columns".into(),
        Hint::Skip(lines) => format!(" (if it is a title, pass --skip {lines})"),
        Hint::HeaderOrCase if error.line > 1 => {
            format!("; pass --skip {}, and --header or --no-header", error.line - 1)
        }
        Hint::HeaderOrCase => "; pass --header or --no-header".into(),
        Hint::Goal => " (if each board is a case, name the goal with --goal)".into(),
        Hint::GoalOrPairs => {
            "; pass --goal with the board to reach, or --pairs if each start is followed by its target".into()
        }
        Hint::SizeOf(size) => format!(" (if the boards are {size}, pass --size {size})"),
        _ => String::new(),
    });
    Failure::usage(format!("{}:{error}{}", name(path), hints.collect::<String>()))
}

/// The failure of a case in this file that got no answer.
pub(crate) fn unanswered(file: &Path, mut error: OracleError) -> Failure {
    if let OracleError::SearchLimit { path, .. } = &mut error {
        *path = Some(name(file).to_string().into());
    }
    error.into()
}

pub(crate) fn remark(path: &Path, remark: &InputNote) -> String {
    format!("{}:{remark}", name(path))
}

pub(crate) fn tell(path: &Path, about: &InputNote) {
    note(remark(path, about));
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let cause = format!("{}: this cannot be read: {error}", path.display());
    match shortage(error) {
        Some(remedy) => Failure::system(format!("{cause}; {remedy}")),
        None => Failure::usage(format!("{cause}; check the path")),
    }
}
