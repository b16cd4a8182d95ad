//! One solver's or student's row of a grade sheet, with its failing inputs saved.

use std::path::Path;

use clap::ArgMatches;
use fewest::problem::Problem;
use fewest::solver::{Evidence, Grade, Program, Shortfall, Student};
use serde_json::{Value, json};

use super::roll::Absence;
use crate::shared::failure::Failure;
use crate::tool::escapes::name_text;
use crate::tool::limits::{self, Author};
use crate::tool::stress::{Repeat, SavedEvidence, TestOptions};

pub(super) struct Row<'a> {
    pub(super) student: Option<&'a Student>,
    grade: Option<&'a Grade>,
    pub(super) cases: u64,
    pub(super) failure: Option<Detail>,
    pub(super) missed_by_tests: Option<Detail>,
}

/// A failure, with its input saved.
pub(super) struct Detail {
    pub(super) kind: &'static str,
    /// The case or test, and its distance.
    pub(super) place: Option<String>,
    pub(super) reason: String,
    pub(super) saved: Option<String>,
    json: Value,
}

impl<'a> Row<'a> {
    pub(super) fn graded(
        student: Option<&'a Student>,
        grade: &'a Grade,
        problem: &Problem,
        options: &TestOptions,
        typed: &ArgMatches,
    ) -> Result<Self, Failure> {
        let repeat = Repeat::of_submission(typed, &grade.submission, student);
        let of_run = |evidence: &Evidence, test: Option<&Path>| {
            let repeat = repeat.as_ref().map(|repeat| repeat.for_graded_input(test.is_some()));
            let saved = SavedEvidence::new(evidence, problem, options, repeat.as_ref(), None)?;
            Ok::<_, Failure>(Detail::of_run(&saved, evidence, test))
        };
        let reason = |cause: String, errors: &str| {
            options.limits.reason_without_run(Author::Others, &cause, errors)
        };
        let failure = match &grade.failure {
            None => None,
            Some(Shortfall::Run { evidence, test, .. }) => Some(of_run(evidence, test.as_deref())?),
            Some(shortfall @ Shortfall::Compile(failure)) => {
                let reason = reason(failure.to_string(), &failure.messages);
                Some(Detail::without_run(shortfall.kind(), reason, &failure.messages))
            }
            Some(shortfall @ Shortfall::Start(cause)) => Some(Detail::without_run(
                shortfall.kind(),
                reason(format!("it cannot be started: {cause}"), &cause.to_string()),
                "",
            )),
            Some(shortfall @ Shortfall::Unreadable(cause)) => {
                let reason =
                    format!("{} cannot be read: {cause}", name_text(grade.submission.name()));
                Some(Detail::without_run(shortfall.kind(), reason, ""))
            }
            Some(other) => Some(Detail::without_run(other.kind(), other.kind().into(), "")),
        };
        let missed = grade.missed_by_tests.as_ref().map(|evidence| of_run(evidence, None));
        Ok(Self {
            student,
            grade: Some(grade),
            cases: grade.cases,
            failure,
            missed_by_tests: missed.transpose()?,
        })
    }

    /// The row of a student who has no solver to grade, and so passes none of the `cases`.
    pub(super) fn absent(student: Option<&'a Student>, absence: &Absence, cases: u64) -> Self {
        let failure = Detail::without_run(absence.kind, absence.reason.clone(), "");
        Self { student, grade: None, cases, failure: Some(failure), missed_by_tests: None }
    }

    /// The student's name, or else that of the solver's file.
    pub(super) fn name(&self) -> String {
        let of_file = || self.solver()?.file_name();
        name_text(self.student.map(Student::name).or_else(of_file).unwrap_or_default())
    }

    /// The path of what [`name`](Self::name) names, for rows whose names are the same.
    pub(super) fn full_name(&self) -> String {
        self.student.map(Student::path).or(self.solver()).map(name_text).unwrap_or_default()
    }

    fn solver(&self) -> Option<&'a Path> {
        Some(self.grade?.submission.path())
    }

    /// The path that the student gave the solver.
    pub(super) fn solver_name(&self) -> Option<&'a Path> {
        Some(self.grade?.submission.name())
    }

    pub(super) fn program(&self) -> Option<&'a Program> {
        self.grade?.program.as_ref()
    }

    /// A figure of the grade, which is zero for a student without one.
    pub(super) fn figure<T: Default>(&self, of: impl Fn(&Grade) -> T) -> T {
        self.grade.map(of).unwrap_or_default()
    }

    pub(super) fn as_json(&self, by_student: bool) -> Value {
        let (cpu_seconds, peak_mib) = limits::rounded(self.figure(|grade| grade.usage));
        let mut object = json!({
            "name": self.name(),
            "verdict": if self.failure.is_none() { "pass" } else { "fail" },
            "kind": self.failure.as_ref().map(|failure| failure.kind),
            "passed": self.figure(|grade| grade.passed),
            "cases": self.cases,
            "untried": self.figure(|grade| grade.untried),
            "cpu_seconds": cpu_seconds,
            "peak_mib": peak_mib,
            "path": self.solver().map_or_else(|| self.full_name(), name_text),
            "language": self.figure(|grade| grade.submission.language()),
            "standard": self.program().and_then(Program::standard),
            "added_headers": self.program().map_or(&[][..], Program::added_headers),
            "extra_cases": self.figure(|grade| grade.extra.cases),
            "first_failure": self.failure.as_ref().map(|failure| &failure.json),
            "missed_by_tests": self.missed_by_tests.as_ref().map(|failure| &failure.json),
        });
        if by_student {
            object["student"] = self.name().into();
        }
        object
    }
}

impl Detail {
    fn of_run(saved: &SavedEvidence, evidence: &Evidence, test: Option<&Path>) -> Self {
        let mut json = saved.as_json();
        json["test"] = json!(test.map(Path::to_string_lossy));
        let extra = if evidence.is_extra { "extra " } else { "" };
        let place = match (test, evidence.cases.len()) {
            (Some(test), _) => test.display().to_string(),
            (None, 1) => format!("{extra}case {}", evidence.case_number),
            (None, cases) => format!("{cases} {extra}cases together"),
        };
        let distance = evidence.distance.map(|d| format!(", at distance {d}")).unwrap_or_default();
        let text = |key: &str| json[key].as_str().map(String::from);
        Self {
            kind: evidence.cause.kind(),
            place: Some(place + &distance),
            reason: text("reason").unwrap_or_default(),
            saved: text("saved"),
            json,
        }
    }

    fn without_run(kind: &'static str, reason: String, stderr: &str) -> Self {
        let json = json!({ "kind": kind, "reason": reason, "stderr": stderr });
        Self { kind, place: None, reason, saved: None, json }
    }
}
