//! `fewest audit`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use fewest::internal::plural;
use fewest::judge::{Domain, Judge, Pieces};
use fewest::{Case, Distance, Oracle, Rule};
use walkdir::WalkDir;

use crate::failure::Failure;
use crate::input::{describe, judge_file, read_cases, unreadable};
use crate::options::{ProblemOptions, SOLVER_FORMS};
use crate::output::{distance_list, print_verdict};

/// Check the answers of a test set, and show the distances that it never tests
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest audit tests
  fewest audit --puzzle flip --answer moves tests")]
pub(crate) struct Audit {
    /// Every *.in under it is checked against the .ans or .out beside it
    dir: PathBuf,
    /// The first line of each input gives its number of cases
    #[arg(long)]
    counted: bool,
    #[command(flatten)]
    problem: ProblemOptions,
}

/// What the cases of a test set have.
#[derive(Default)]
struct Coverage {
    distances: BTreeSet<Distance>,
    piece_counts: BTreeSet<u32>,
}

impl Audit {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let oracle = self.problem.puzzle.oracle()?;
        let judge = Judge::new(&oracle, self.problem.answer)?;
        let inputs = find_inputs(&self.dir)?;
        let (mut report, mut wrong, mut coverage) = (String::new(), 0, Coverage::default());
        for input in &inputs {
            let cases = read_cases(oracle.puzzle(), input, self.counted);
            let faults = match cases.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
                Ok(cases) => {
                    coverage.add(&oracle, &cases)?;
                    answer_faults(&oracle, judge, input, &cases)?
                }
                Err(failure) => failure.message.into_iter().collect(),
            };
            wrong += u64::from(!faults.is_empty());
            report.extend(faults.into_iter().map(|fault| fault + "\n"));
        }
        let tests = plural(inputs.len() as u64, "test");
        report += &match wrong {
            0 => format!("ok: {tests}, every answer right\n"),
            _ => format!("FAIL: {wrong} of {tests} wrong\n"),
        };
        report += &coverage.report(&oracle, self.problem.pieces)?;
        print_verdict(&report, wrong == 0)
    }
}

fn find_inputs(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = match entry {
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(unreadable(&path, &error.into()));
            }
            Ok(entry) => entry,
        };
        let is_input = entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case("in"));
        if is_input && entry.file_type().is_file() {
            inputs.push(entry.into_path());
        }
    }
    if inputs.is_empty() {
        return Err(Failure::usage(format!(
            "{}: there is no *.in file here; name the folder of a test set",
            folder.display()
        )));
    }
    Ok(inputs)
}

/// A line for each answer file of the input that is wrong, or one if it has none.
fn answer_faults(
    oracle: &Oracle,
    judge: Judge<'_>,
    input: &Path,
    cases: &[Case],
) -> Result<Vec<String>, Failure> {
    let beside = |spellings: &[&str; 2]| {
        spellings.iter().map(|kind| input.with_extension(kind)).find(|path| path.is_file())
    };
    let answers: Vec<PathBuf> =
        [["ans", "ANS"], ["out", "OUT"]].iter().filter_map(beside).collect();
    if answers.is_empty() {
        return Ok(vec![format!("{}: there is no .ans or .out beside it", input.display())]);
    }
    let mut lines = Vec::new();
    for answer in answers {
        let Some(fault) = judge_file(judge, cases, &answer)? else { continue };
        let mut line = format!("{}: {}", answer.display(), describe(cases, &fault));
        for &form in SOLVER_FORMS {
            if let Ok(judge) = Judge::new(oracle, form)
                && judge_file(judge, cases, &answer)?.is_none()
            {
                line += &format!(" (it is right with --answer {})", form.name());
                break;
            }
        }
        lines.push(line);
    }
    Ok(lines)
}

impl Coverage {
    fn add(&mut self, oracle: &Oracle, cases: &[Case]) -> Result<(), Failure> {
        for &case in cases {
            self.distances.insert(oracle.distance(case)?);
            if oracle.puzzle().rule() == Rule::Swap {
                self.piece_counts.insert(case.start.pieces());
            }
        }
        Ok(())
    }

    /// Unless the piece count is given, the cases show which ones the problem allows.
    fn report(self, oracle: &Oracle, pieces: Option<Pieces>) -> Result<String, Failure> {
        let pieces = pieces.unwrap_or(match Vec::from_iter(self.piece_counts)[..] {
            [] => Pieces::Usual,
            [only] => Pieces::Exactly(only),
            _ => Pieces::Any,
        });
        let domain = Domain::new(oracle.puzzle().clone(), pieces)?;
        let mut untested = domain.distances()?;
        untested.retain(|distance| !self.distances.contains(distance));
        let list = |distances: &[Distance]| match distances {
            [] => "none".into(),
            _ => distance_list(distances),
        };
        let caveat = match domain.size() {
            Some(_) => "",
            None => " (of those that a search found; this board may have greater ones)",
        };
        Ok(format!(
            "distances tested: {}\ndistances never tested: {}{caveat}\n",
            list(&Vec::from_iter(self.distances)),
            list(&untested)
        ))
    }
}
