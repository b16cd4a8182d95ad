//! A problem's checker, validator and solution as C++14 that needs only the standard library.
//!
//! Each program is `cpp/shared.cpp`, followed by the files in `cpp` for its role. The module `data`
//! writes the problem as constants, which replace the mark `// DATA` in the shared file. The module
//! `method` chooses the file that finds shortest paths.

mod data;
mod error;
mod method;

pub use error::SourceError;

use crate::judge::{FormError, Protocol};
use crate::problem::{AnswerForm, Problem};
use crate::text::AnswerWriter;

const SHARED: &str = include_str!("cpp/shared.cpp");
const DATA_MARK: &str = "// DATA";
const READER: &str = include_str!("cpp/reader.cpp");
const ANSWER: &str = include_str!("cpp/answer.cpp");
const CHECKER: &str = include_str!("cpp/checker.cpp");
const PROTOCOLS: &str = include_str!("cpp/protocols.cpp");
const VALIDATOR: &str = include_str!("cpp/validator.cpp");
const SOLUTION: &str = include_str!("cpp/solution.cpp");

/// How a judge system calls an exported checker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckerProtocol {
    /// `IN OUT ANS [REPORT [-appes]]`; exit 0 accepts, and 1 and 2 reject.
    #[default]
    Testlib,
    /// `IN ANS FEEDBACK_DIR [ARGS] < OUT`; exit 42 accepts, and 43 rejects.
    Kattis,
    /// `IN ANS OUT`; exit 0 accepts.
    Hustoj,
    /// `IN ANS OUT`; the score, 0 or 1, is on stdout.
    Cms,
    /// `IN OUT ANS FULL_SCORE SCORE_FILE MESSAGE_FILE`; the full score or 0 goes into the score's
    /// file.
    Lemon,
    /// The files `input`, `user_out` and `answer`; the score, 0 or 100, is on stdout.
    Syzoj,
    /// As `Testlib`, but a wrong format is a wrong answer, exit 1.
    Luogu,
}

impl CheckerProtocol {
    /// Every protocol.
    pub const ALL: &[Self] = &[
        Self::Testlib,
        Self::Kattis,
        Self::Hustoj,
        Self::Cms,
        Self::Lemon,
        Self::Syzoj,
        Self::Luogu,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Hustoj => "hustoj",
            Self::Cms => "cms",
            Self::Lemon => "lemon",
            Self::Syzoj => "syzoj",
            Self::Luogu => "luogu",
        }
    }
}

/// The source of a checker. It replays a contestant's moves, and takes the fewest that are needed
/// from the jury's file, which is the setter's answer.
///
/// # Errors
///
/// It fails if the problem's answer form cannot be judged, or its piece count does not suit its
/// puzzle.
pub fn checker_source(problem: &Problem, protocol: CheckerProtocol) -> Result<String, SourceError> {
    check_form(problem)?;
    source("checker", problem, Some(protocol.name()), &[READER, ANSWER, CHECKER, PROTOCOLS])
}

/// The source of a validator of the input on stdin. When run, it takes `--distance A-B` to narrow
/// the problem's distances, and ignores other arguments. Only the judge systems of [`Protocol`]
/// call validators.
///
/// # Errors
///
/// It fails if the problem's piece count does not suit its puzzle.
pub fn validator_source(problem: &Problem, protocol: Protocol) -> Result<String, SourceError> {
    let method = method::source(&problem.puzzle);
    source("validator", problem, Some(protocol.name()), &[method, VALIDATOR])
}

/// The source of a solution that meets the problem's limits. A problem without limits gets 2 s and
/// 256 MiB.
///
/// # Errors
///
/// It fails as [`checker_source`] does, and if the solution could exceed a limit on the largest
/// input.
pub fn solution_source(problem: &Problem) -> Result<String, SourceError> {
    check_form(problem)?;
    method::check_limits(problem)?;
    source("solution", problem, None, &[READER, method::source(&problem.puzzle), SOLUTION])
}

fn check_form(problem: &Problem) -> Result<(), FormError> {
    AnswerWriter::for_problem(problem)?;
    let form = problem.output.form;
    AnswerForm::FOR_SOLVERS.contains(&form).then_some(()).ok_or(FormError::NotForSolvers(form))
}

fn source(
    role: &str,
    problem: &Problem,
    protocol: Option<&str>,
    bodies: &[&str],
) -> Result<String, SourceError> {
    let (types, rules) = SHARED.split_once(DATA_MARK).expect("the template has its mark");
    let (data, bodies) = (data::constants(problem, protocol)?, bodies.join("\n"));
    let text = format!("// A {role}, written by fewest. C++14.\n\n{types}{data}{rules}\n{bodies}");
    // A checkout may have given the templates CRLF.
    Ok(text.replace('\r', ""))
}
