//! `fewest audit`: checks every answer of a test set, and lists the distances that it leaves out.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::Distance;
use fewest::judge::{Flaw, TestSet};
use fewest::text::{distance_list, plural};

use crate::shared::case_files;
use crate::shared::failure::{Failure, note};
use crate::tool::options::{DialectOptions, ProblemOptions, judging_oracle};
use crate::tool::output::print_verdict;
use fewest::judge::Checker;

/// Check the answers of a test set, and show the distances that it never tests
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest audit tests
  fewest audit --puzzle flip --answer moves tests.zip")]
pub(crate) struct Audit {
    /// A folder or a zip of tests, such as 1.in with 1.ans, or input1.txt with output1.txt
    #[arg(value_name = "DIR|FILE.zip")]
    dir: PathBuf,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    dialect: DialectOptions,
}

impl Audit {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let problem = self.dialect.apply(self.problem.load()?.problem);
        let oracle = judging_oracle(&problem.puzzle);
        let checker = Checker::new(&oracle, &problem)?;
        let set = TestSet::open(&self.dir)?;
        for orphan in set.orphans() {
            let lack = lack(orphan, "ans", ".in beside it", "input for it");
            note(format!("{lack}, so it was not checked"));
        }
        let audit = checker.audit(&set)?;
        let (tests, wrong) = (plural(audit.tests.len() as u64, "test"), audit.wrong());
        let mut report = String::new();
        for test in audit.tests {
            test.notes.iter().for_each(|remark| case_files::tell(&test.input, remark));
            report.extend(test.flaws.into_iter().map(|flaw| describe(&test.input, flaw) + "\n"));
        }
        report += &match wrong {
            0 => format!("ok: {tests}, every answer right\n"),
            _ => format!("FAIL: {wrong} of {tests} wrong\n"),
        };
        let caveat = match audit.is_exhaustive {
            true => "",
            false => " (of those that a search found; this board may have greater ones)",
        };
        report += &format!("distances tested: {}\n", list(&audit.tested));
        report += &format!("distances never tested: {}{caveat}\n", list(&audit.untested));
        print_verdict(&report, wrong == 0)
    }
}

fn describe(input: &Path, flaw: Flaw) -> String {
    match flaw {
        Flaw::BadInput(error) => Failure::from(error).message.unwrap_or_default(),
        Flaw::NoAnswer => lack(input, "in", ".ans or .out beside it", "answer for it"),
        Flaw::WrongAnswer { path, mistake, right_as, .. } => {
            let hint = right_as.map(|form| format!(" (it is right with --answer {})", form.name()));
            format!("{}: {mistake}{}", path.display(), hint.unwrap_or_default())
        }
        other => format!("{}: {other:?}", input.display()),
    }
}

/// Says that a file has no partner. If it has the `usual` extension, the message can name the
/// partner's.
fn lack(file: &Path, usual: &str, usual_partner: &str, partner: &str) -> String {
    let is_usual = file.extension().is_some_and(|found| found.eq_ignore_ascii_case(usual));
    format!("{}: there is no {}", file.display(), if is_usual { usual_partner } else { partner })
}

fn list(distances: &[Distance]) -> String {
    if distances.is_empty() { "none".into() } else { distance_list(distances) }
}
