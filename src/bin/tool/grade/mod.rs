//! `fewest grade`: finds the submissions, has the library grade them, and prints a `sheet` with a
//! `row` for each.

mod row;
mod sheet;

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::judge::TestSet;
use fewest::solver::Submission;
use fewest::text::plural;

use crate::shared::failure::{Failure, note};
use crate::tool::options::ColumnOptions;
use crate::tool::progress::Progress;
use crate::tool::stress::TestOptions;
use crate::tool::submissions::note_added_headers;
use crate::tool::{interrupt, output};
use row::Row;

const NAMED_OTHERS: usize = 5;

/// Compile and judge many solvers, and print a row for each
#[derive(Args)]
#[command(after_help = "\
Solvers run with your rights, and are not sandboxed.

Examples:
  fewest grade --problem p1225 class
  fewest grade --tests tests.zip --csv class > marks.csv")]
pub(crate) struct Grade {
    /// A C, C++, Python, Java or Rust source, an executable, or a folder of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Grade on these tests, and name the wrong solvers that pass them all
    #[arg(long, value_name = "DIR|FILE.zip")]
    tests: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print CSV with a header
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    test: TestOptions,
    #[command(flatten)]
    columns: ColumnOptions,
}

impl Grade {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let submissions = self.submissions()?;
        let tests = self.tests.as_ref().map(TestSet::open).transpose()?;
        for orphan in tests.iter().flat_map(TestSet::orphans) {
            note(format!("{}: there is no input for it, so it is no test", orphan.display()));
        }
        let (problem, plan) = self.test.load()?;
        let problem = self.columns.apply(problem);
        let progress = Progress::new("grading");
        let stress = self.test.stress(&problem, plan, &progress).keep_programs(false);
        let grades = stress.grade(&submissions, tests.as_ref());
        drop(stress);
        drop(progress);
        interrupt::check()?;

        let grades = grades?;
        for grade in &grades {
            grade.program.iter().for_each(|program| note_added_headers(&grade.submission, program));
        }
        let rows = grades.iter().map(|grade| Row::new(grade, &problem, &self.test));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        let text = match (self.json, self.csv) {
            (true, _) => sheet::as_json(&rows),
            (_, true) => sheet::as_csv(&rows),
            _ => sheet::as_text(&rows),
        };
        output::print_verdict(&text, grades.iter().all(|grade| grade.failure.is_none()))
    }

    /// Finds the submissions, apart from any in the folders of the tests and the saved failures.
    /// Other files get a note, since a student whose file is of no known kind must not drop out
    /// unnoticed.
    fn submissions(&self) -> Result<Vec<Submission>, Failure> {
        let is_inside =
            |path: &Path, folder: &Path| match (path.canonicalize(), folder.canonicalize()) {
                (Ok(path), Ok(folder)) => path.starts_with(folder),
                _ => false,
            };
        let is_set_aside = |path: &Path, folder: &Path| {
            is_inside(path, folder) && !self.paths.iter().any(|named| is_inside(named, folder))
        };
        let mut others = Vec::new();
        let mut found = Submission::find(&self.paths, |other| {
            if !self.tests.iter().chain([&self.test.save]).any(|folder| is_set_aside(other, folder))
            {
                others.push(output::printable(&other.to_string_lossy()));
            }
        })?;
        found.retain(|submission| !is_set_aside(submission.path(), &self.test.save.join("build")));
        if !others.is_empty() {
            let more = if others.len() > NAMED_OTHERS { ", …" } else { "" };
            let count = plural(others.len() as u64, "file");
            others.truncate(NAMED_OTHERS);
            note(format!(
                "left out {count} with no source or executable: {}{more}",
                others.join(", ")
            ));
        }
        Ok(found)
    }
}
