//! One solver's row of a grade sheet, with its failing inputs saved.

use std::path::Path;

use fewest::problem::Problem;
use fewest::solver::{Evidence, Grade, Program, Shortfall};
use serde_json::{Value, json};

use crate::shared::failure::Failure;
use crate::tool::limits;
use crate::tool::stress::{SavedEvidence, TestOptions};

pub(super) struct Row<'a> {
    pub(super) grade: &'a Grade,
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
    pub(super) fn new(
        grade: &'a Grade,
        problem: &Problem,
        options: &TestOptions,
    ) -> Result<Self, Failure> {
        let of_run = |evidence: &Evidence, test: Option<&Path>| {
            let saved = options.save_evidence(evidence, problem)?;
            Ok::<_, Failure>(Detail::of_run(&saved, evidence, test))
        };
        let failure = match &grade.failure {
            None => None,
            Some(Shortfall::Run { evidence, test, .. }) => Some(of_run(evidence, test.as_deref())?),
            Some(shortfall @ Shortfall::Compile(failure)) => {
                Some(Detail::without_run(shortfall, failure.to_string(), &failure.messages))
            }
            Some(shortfall @ Shortfall::Start(cause)) => {
                Some(Detail::without_run(shortfall, format!("it cannot be started: {cause}"), ""))
            }
            Some(other) => Some(Detail::without_run(other, other.kind().into(), "")),
        };
        let missed = grade.missed_by_tests.as_ref().map(|evidence| of_run(evidence, None));
        Ok(Self { grade, failure, missed_by_tests: missed.transpose()? })
    }

    pub(super) fn name(&self) -> String {
        self.grade.submission.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn path(&self) -> String {
        self.grade.submission.path().to_string_lossy().into()
    }

    pub(super) fn standard(&self) -> Option<&'static str> {
        self.grade.program.as_ref().and_then(Program::standard)
    }

    pub(super) fn as_json(&self) -> Value {
        let Grade { passed, cases, untried, extra, usage, submission, program, .. } = self.grade;
        let (cpu_seconds, peak_mib) = limits::rounded(*usage);
        json!({
            "name": self.name(),
            "verdict": if self.failure.is_none() { "pass" } else { "fail" },
            "kind": self.failure.as_ref().map(|failure| failure.kind),
            "passed": passed,
            "cases": cases,
            "untried": untried,
            "cpu_seconds": cpu_seconds,
            "peak_mib": peak_mib,
            "path": self.path(),
            "language": submission.language(),
            "standard": self.standard(),
            "added_headers": program.as_ref().map_or(&[][..], Program::added_headers),
            "extra_cases": extra.cases,
            "first_failure": self.failure.as_ref().map(|failure| &failure.json),
            "missed_by_tests": self.missed_by_tests.as_ref().map(|failure| &failure.json),
        })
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

    fn without_run(shortfall: &Shortfall, reason: String, stderr: &str) -> Self {
        let kind = shortfall.kind();
        let json = json!({ "kind": kind, "reason": reason, "stderr": stderr });
        Self { kind, place: None, reason, saved: None, json }
    }
}
