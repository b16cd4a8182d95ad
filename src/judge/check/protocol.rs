//! How a judge system calls a checker or a validator, and how it reads their result.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// A judge system's conventions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// `IN OUT [ANS [REPORT]]`, as Polygon and most others call a checker.
    #[default]
    Testlib,
    /// `IN ANS FEEDBACK_DIR [WORD...] < OUT`, as Kattis and DOMjudge do.
    Kattis,
}

/// The files that a checker is called with.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The test's input.
    pub input: PathBuf,
    /// The contestant's output, unless it is on stdin.
    pub output: Option<PathBuf>,
    /// The jury's answer.
    pub answer: Option<PathBuf>,
    /// Where the ruling is to be written.
    pub report: Option<PathBuf>,
}

impl Protocol {
    /// Every protocol.
    pub const ALL: &[Self] = &[Self::Testlib, Self::Kattis];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
        }
    }

    /// The arguments that [`call`](Self::call) takes.
    pub fn usage(self) -> &'static str {
        match self {
            Self::Testlib => "IN OUT [ANS [REPORT]]",
            Self::Kattis => "IN ANS FEEDBACK_DIR < OUT",
        }
    }

    /// The files that a checker's arguments name, or `None` if the arguments are too few or too
    /// many.
    pub fn call(self, arguments: &[impl AsRef<Path>]) -> Option<Call> {
        let at = |place: usize| arguments.get(place).map(|path| path.as_ref().to_owned());
        let (output, answer, report) = match self {
            Self::Testlib if arguments.len() > 4 => return None,
            Self::Testlib => (Some(at(1)?), at(2), at(3)),
            // The words after these are settings for Kattis's own comparison of tokens.
            Self::Kattis => (None, at(1), Some(at(2)?.join("judgemessage.txt"))),
        };
        Some(Call { input: at(0)?, output, answer, report })
    }

    /// A checker's exit code.
    pub fn checker_code(self, outcome: Outcome) -> i32 {
        match (self, outcome) {
            (_, Outcome::JudgeFailure) => 3,
            (Self::Testlib, Outcome::Accepted) => 0,
            (Self::Testlib, Outcome::WrongAnswer) => 1,
            (Self::Testlib, Outcome::BadFormat) => 2,
            (Self::Kattis, Outcome::Accepted) => 42,
            (Self::Kattis, Outcome::WrongAnswer | Outcome::BadFormat) => 43,
        }
    }

    /// A validator's exit code.
    pub fn validator_code(self, is_valid: bool) -> i32 {
        self.checker_code(match (self, is_valid) {
            (_, true) => Outcome::Accepted,
            (Self::Testlib, false) => Outcome::JudgeFailure,
            (Self::Kattis, false) => Outcome::WrongAnswer,
        })
    }
}

/// The kinds of [`Ruling`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Every answer is right.
    Accepted,
    /// An answer is false.
    WrongAnswer,
    /// The output is not in the answer form.
    BadFormat,
    /// The test or the judge is at fault, and the contestant is not.
    JudgeFailure,
}

impl Outcome {
    const ALL: [Self; 4] = [Self::Accepted, Self::WrongAnswer, Self::BadFormat, Self::JudgeFailure];

    /// The words with which testlib begins its line for this outcome, and the outcome's name in its
    /// XML report.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("ok ", "accepted"),
            Self::WrongAnswer => ("wrong answer ", "wrong-answer"),
            Self::BadFormat => ("wrong output format ", "presentation-error"),
            Self::JudgeFailure => ("FAIL ", "fail"),
        }
    }
}

const XML_START: &str = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = ""#;

/// A checker's result. It prints as testlib's line, from whose start judges read the outcome.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// Its kind.
    pub outcome: Outcome,
    /// The reason, for a person.
    pub reason: String,
}

impl Ruling {
    /// A ruling with this reason.
    pub fn new(outcome: Outcome, reason: impl Display) -> Self {
        Self { outcome, reason: reason.to_string() }
    }

    /// The report in testlib's XML form. It is all ASCII.
    pub fn to_xml(&self) -> String {
        let mut xml = format!("{XML_START}{}\">", self.outcome.words().1);
        for character in self.reason.chars() {
            match character {
                // XML has no way to write most control characters.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('.'),
                '&' | '<' | '>' | '"' | '\x7f'.. => xml += &format!("&#{};", u32::from(character)),
                _ => xml.push(character),
            }
        }
        xml + "</result>\n"
    }

    /// Whether a file that begins with these bytes holds a ruling, as a line or as XML.
    pub fn begins(bytes: &[u8]) -> bool {
        let mut starts =
            Outcome::ALL.map(|outcome| outcome.words().0).into_iter().chain([XML_START]);
        starts.any(|start| bytes.starts_with(start.as_bytes()))
    }
}

impl Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.outcome.words().0, self.reason)
    }
}
