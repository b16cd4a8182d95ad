//! The result of a stress test, for a person or as JSON.

use fewest::Distance;
use fewest::solver::{Extra, ExtraSample, Report};
use fewest::text::{distance_list, plural};
use serde_json::{Value, json};

use super::evidence::SavedEvidence;
use crate::tool::escapes::json_line;
use crate::tool::limits;

pub(super) struct Summary<'a> {
    pub(super) report: &'a Report,
    pub(super) puzzle: String,
    /// The language standard under which a source compiled.
    pub(super) standard: Option<&'static str>,
    pub(super) added_headers: &'a [&'static str],
    pub(super) lower_bound: bool,
    /// The first failure on clean input.
    pub(super) first: Option<SavedEvidence>,
    pub(super) form_failures: Vec<SavedEvidence>,
}

/// How many extra cases of each kind passed, and what that shows; `None` if there were none.
pub(crate) fn what_extra_cases_show(extra: Extra) -> Option<String> {
    let kinds = [("solvable", extra.solvable), ("impossible", extra.impossible)];
    let (uniform, others): (Vec<_>, Vec<_>) = (kinds.into_iter())
        .filter(|(_, sample)| sample.cases > 0)
        .partition(|(_, sample)| sample.is_uniform);
    let list = |samples: &[(&str, ExtraSample)], adjective: &str| {
        let counted = |(kind, sample): &(&str, ExtraSample)| {
            plural(sample.cases, &format!("{adjective} {kind} case"))
        };
        Vec::from_iter(samples.iter().map(counted)).join(" and ")
    };
    let mut claims = Vec::new();
    if let Some(fewest) = uniform.iter().map(|(_, sample)| sample.cases).min() {
        let (cases, percent) = (list(&uniform, "random"), excluded_percent(fewest));
        let each = if uniform.len() > 1 { " on each kind" } else { "" };
        claims.push(format!(
            "{cases}, which rules out a failure rate of {percent}%{each} with 95% confidence"
        ));
    }
    if !others.is_empty() {
        let cases = list(&others, "more");
        claims.push(format!("{cases}, which are not uniform and so rule out no failure rate"));
    }
    let more = if extra.was_cut_short { " (cut short by time; --extra N tries all N)" } else { "" };
    (!claims.is_empty()).then(|| claims.join("; and ") + more)
}

/// The 95% upper bound on a solver's failure rate, given that it passed so many uniform cases. It has
/// two significant digits, and is rounded up so that the claim stays true.
fn excluded_percent(cases: u64) -> f64 {
    let percent = 100.0 * (1.0 - 0.05f64.powf(1.0 / cases as f64));
    let decimals = (1 - percent.log10().floor() as i32).max(0);
    (percent * 10f64.powi(decimals)).ceil() / 10f64.powi(decimals)
}

/// The mean bound and the mean distance of the solvable cases that passed.
struct Closeness {
    bound: f64,
    distance: f64,
}

impl Closeness {
    fn ratio(&self) -> f64 {
        if self.distance > 0.0 { self.bound / self.distance } else { 1.0 }
    }
}

impl Summary<'_> {
    pub(super) fn as_text(&self) -> String {
        let cases = plural(self.report.planned, "case");
        let mut text = match &self.first {
            Some(first) => format!("FAIL: {}", first.as_text(self.report.planned)),
            None => {
                let distances: Vec<Distance> =
                    self.report.by_distance.iter().map(|&(d, _)| d).collect();
                let verdict = if self.report.passed() { "pass:" } else { "the logic is right on" };
                let distances = distance_list(&distances);
                format!("{verdict} {cases} of {}, at distances {distances}\n", self.puzzle)
            }
        };
        let extra = self.report.extra;
        if extra.failures > 0 {
            let (failures, tried) =
                (plural(extra.failures, "failure"), plural(extra.cases, "extra case"));
            text += &format!("\nthe plan's {cases} passed; then came {failures} in {tried}\n");
        } else if let Some(shown) = what_extra_cases_show(extra) {
            text += &format!("it also passes {shown}\n");
        } else if self.report.stopped_at.is_none() && self.first.is_some() {
            text += &format!("\n{} in {cases}\n", plural(self.failures(), "failure"));
            text += &self.failure_table();
        }
        if let Some(closeness) = self.closeness() {
            let (Closeness { bound, distance }, percent) = (&closeness, 100.0 * closeness.ratio());
            text += &format!(
                "the mean bound is {bound:.3}, which is {percent:.1}% of the mean distance, {distance:.3}\n"
            );
        }
        if let Some(standard) = self.standard {
            text += if self.first.is_some() { "\n" } else { "" };
            text += &format!("compiled as {standard}\n");
        }
        for (form, failure) in &self.report.forms {
            let verdict = if failure.is_some() { "FAIL" } else { "pass" };
            text += &format!("input form {}: {verdict}\n", form.name());
        }
        for failure in &self.form_failures {
            text += &format!("\nFAIL: {}", failure.as_text(self.report.planned));
        }
        text
    }

    pub(super) fn as_json(&self) -> String {
        let stopped_at = self.report.stopped_at;
        let failures = if stopped_at.is_some() { 1 } else { self.failures() };
        let by_distance = self.report.by_distance.iter().map(|(distance, count)| {
            json!({ "distance": distance.moves(), "cases": count.cases(), "failures": count.failed })
        });
        let form_failures: Vec<Value> =
            self.form_failures.iter().map(SavedEvidence::as_json).collect();
        let (cpu_seconds, peak_mib) = limits::rounded(self.report.usage);
        let object = json!({
            "verdict": if self.report.passed() { "pass" } else { "fail" },
            "cases": stopped_at.unwrap_or(self.report.planned),
            "planned": self.report.planned,
            "failures": failures + self.report.extra.failures + form_failures.len() as u64,
            "first_failure": self.first.iter().chain(&self.form_failures).next().map(SavedEvidence::as_json),
            "by_distance": stopped_at.is_none().then(|| by_distance.collect::<Vec<Value>>()),
            "standard": self.standard,
            "added_headers": self.added_headers,
            "extra_cases": self.report.extra.cases,
            "form_failures": form_failures,
            "lower_bound": self.closeness().map(|closeness| json!({
                "mean_bound": closeness.bound,
                "mean_distance": closeness.distance,
                "ratio": closeness.ratio(),
            })),
            "cpu_seconds": cpu_seconds,
            "peak_mib": peak_mib,
        });
        json_line(&object)
    }

    fn failures(&self) -> u64 {
        let failed_cases = self.report.by_distance.iter().map(|(_, count)| count.failed);
        self.report.failed_batches + failed_cases.sum::<u64>()
    }

    fn failure_table(&self) -> String {
        let mut text = format!("{:>10}  {:>9}  {:>9}\n", "distance", "cases", "failures");
        for (distance, count) in &self.report.by_distance {
            text += &format!("{distance:>10}  {:>9}  {:>9}\n", count.cases(), count.failed);
        }
        if self.report.failed_batches > 0 {
            text += &format!("batches that fail only as a whole: {}\n", self.report.failed_batches);
        }
        text
    }

    fn closeness(&self) -> Option<Closeness> {
        let (mut cases, mut bounds, mut distances) = (0, 0.0, 0);
        for (distance, count) in &self.report.by_distance {
            if let Distance::Moves(moves) = *distance {
                cases += count.passed;
                bounds += count.claimed;
                distances += count.passed * u64::from(moves);
            }
        }
        let mean = |sum: f64| sum / cases as f64;
        (self.lower_bound && cases > 0)
            .then(|| Closeness { bound: mean(bounds), distance: mean(distances as f64) })
    }
}
