//! Files of cases and of answers, as `check`, `audit` and `draw` read them.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use fewest::judge::{Fault, Judge, JudgeError};
use fewest::text::CaseReader;
use fewest::{Case, Puzzle};

use crate::failure::Failure;

/// The cases of a file, or for `-` of stdin. An error begins `file:line:column`.
pub(crate) fn read_cases(
    puzzle: &Puzzle,
    path: &Path,
    counted: bool,
) -> Result<impl Iterator<Item = Result<Case, Failure>> + use<>, Failure> {
    let (name, input): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        ("<stdin>".into(), Box::new(io::stdin()))
    } else {
        (path.display().to_string(), Box::new(open(path)?))
    };
    let cases = CaseReader::new(puzzle, input).counted(counted).cases();
    Ok(cases.map(move |case| case.map_err(|error| Failure::usage(format!("{name}:{error}")))))
}

/// The first fault in a file of answers, with the index of its case.
pub(crate) fn judge_file(
    judge: Judge<'_>,
    cases: &[Case],
    path: &Path,
) -> Result<Option<(usize, Fault)>, Failure> {
    judge.first_fault(cases, BufReader::new(open(path)?)).map_err(|error| match error {
        JudgeError::Read(error) => unreadable(path, &error),
        other => other.into(),
    })
}

/// The fault, with its case if there are several.
pub(crate) fn describe(cases: &[Case], (index, fault): &(usize, Fault)) -> String {
    if cases.len() == 1 { fault.to_string() } else { format!("case {}: {fault}", index + 1) }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::usage(format!("{}: this cannot be read: {error}; check the path", path.display()))
}

fn open(path: &Path) -> Result<File, Failure> {
    File::open(path).map_err(|error| unreadable(path, &error))
}
