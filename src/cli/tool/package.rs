//! `fewest package`: writes a whole problem in one judge's format, and says what the setter should
//! know about it.

use std::path::{Component, Path, PathBuf};

use crate::cli::failure::{Failure, note, print};
use crate::cli::settings::Settings;
use crate::cli::tool::against::{AgainstOptions, note_unbeaten};
use crate::cli::tool::cases::fill_counted_inputs;
use crate::cli::tool::interrupt;
use crate::cli::tool::options::{DistanceOption, ProblemOptions, judging_oracle, one_of};
use crate::cli::tool::output::{destination, publish};
use crate::cli::tool::progress::Progress;
use crate::error::wording::{plural, printable};
use crate::export::package::{self, Format, Options};
use crate::files::Output;
use crate::problem::SubtaskSpec;
use crate::table::system::Destination;
use crate::text::distance_list;
use clap::{Args, value_parser};
use walkdir::WalkDir;

/// Below this many cases, a solver that is wrong on one input in 20 passes one set in 50 or more.
const FEW_CASES: u64 = 76;

/// Write a whole problem for a judge: tests, checker, validator, solution and statement
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest package --problem p1225 --format kattis --out swap
  fewest package --problem p1225 --format dmoj --subtasks 0-4:20,5-12:30,13-20:50 --out swap
  fewest package --problem p1225 --format hydro --against wrong --out swap.zip")]
pub(crate) struct PackageArgs {
    /// The judge's layout
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Format,
    /// A folder, or a zip if the name ends in .zip
    #[arg(long, value_name = "DIR|FILE.zip")]
    out: PathBuf,
    /// The distances of each subtask and its points, if any; impossible cases get one of their own unless some have +impossible [default: the problem's]
    #[arg(long, value_name = "A-B[+impossible][:POINTS],...", value_delimiter = ',')]
    subtasks: Vec<SubtaskSpec>,
    /// How many tests, besides your own and those of --against [default: enough for 200 cases, within the judge's limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000))]
    count: Option<u64>,
    #[command(flatten)]
    distance: DistanceOption,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Also write the statement, as Markdown, for a judge that takes it on its site
    #[arg(long, value_name = "FILE.md")]
    statement: Option<PathBuf>,
    /// Replace files that you wrote or edited, which are kept in OUT.old-N
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    against: AgainstOptions,
    #[command(flatten)]
    problem: ProblemOptions,
}

impl PackageArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Settings { problem, files: mut sources, .. } = self.problem.load()?;
        let mut problem = self.distance.narrow(problem)?;
        fill_counted_inputs(&mut problem);

        let progress = Progress::new("searching");
        let opponents = self.against.compile(&problem, &progress)?;
        // A solver inside a zip has no file of its own, so the zip is what must not be overwritten.
        let files = opponents
            .submissions()
            .filter_map(|solver| solver.path().ancestors().find(|file| file.exists()));
        sources.extend(files.map(PathBuf::from));
        if let Some(path) = &self.statement {
            destination(path, &sources)?;
        }
        let mut options = Options::new(self.format);
        options.subtasks = self.subtasks.clone();
        (options.tests, options.seed) = (self.count, self.seed);
        let made = package::Package::new(&problem, &options, &opponents, |puzzle| {
            judging_oracle(puzzle, self.problem.budget)
        });
        drop(opponents);
        drop(progress);
        interrupt::defer();
        interrupt::check()?;

        let made = made?;
        self.keep_statement_apart(&made)?;
        sources.extend_from_slice(made.own_tests());
        let mut outputs = vec![made.output(&self.out, &sources)?];
        let statement = self.statement.as_deref();
        if let Some(path) = statement.filter(|path| path.as_os_str() != "-") {
            outputs.push(Output::file(path, made.statement().as_bytes(), &sources)?);
        }
        publish(outputs, self.force)?;
        if statement.is_some_and(|path| path.as_os_str() == "-") {
            print(made.statement())?;
        }
        self.note_moved_solvers(&made);
        self.advise(&made);
        let subtasks = made.subtasks().map(|count| format!(" in {}", plural(count, "subtask")));
        let subtasks = subtasks.unwrap_or_default();
        let (format, tests) = (self.format.name(), plural(made.tests(), "test"));
        print(format!("wrote a {format} package of {tests}{subtasks} to {}\n", self.out.display()))
    }

    /// Refuses a statement that would replace the zip or one of the package's files, or stand where
    /// one of them needs a folder.
    fn keep_statement_apart(&self, made: &package::Package) -> Result<(), Failure> {
        let Some(named) = &self.statement else { return Ok(()) };
        let (statement, out) = (landing_place(named), landing_place(&self.out));
        let collides = |file: PathBuf| file.starts_with(&statement) || statement.starts_with(&file);
        let is_zip = self.out.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("zip"));
        let is_apart = match is_zip {
            true => !collides(out),
            false => !made.files().map(|(name, _)| out.join(name)).any(collides),
        };
        is_apart.then_some(()).ok_or_else(|| {
            Failure::usage(format!(
                "{}: the package is written there, so nothing was written; give --statement a \
                 name apart from --out",
                named.display()
            ))
        })
    }

    /// Names each submission that stays in the folder while the package has one of its name elsewhere.
    fn note_moved_solvers(&self, made: &package::Package) {
        let solvers = made.files().filter(|(name, _)| name.starts_with("submissions/"));
        let solvers = Vec::from_iter(solvers.map(|(name, _)| self.out.join(name)));
        let found = WalkDir::new(self.out.join("submissions")).sort_by_file_name().into_iter();
        for old in found.flatten().map(|entry| entry.into_path()) {
            let namesake = solvers.iter().find(|solver| solver.file_name() == old.file_name());
            if let Some(new) = namesake.filter(|_| !solvers.contains(&old)) {
                note(printable(&format!(
                    "{}: the package has a solver of this name at {}; remove this one if it is stale",
                    old.display(),
                    new.display()
                )));
            }
        }
    }

    fn advise(&self, made: &package::Package) {
        made.unbeaten().for_each(note_unbeaten);
        made.notes().for_each(|text| note(printable(text)));
        if !made.untested().is_empty() {
            note(format!("no subtask has distance {}", distance_list(made.untested())));
        }
        if let Some(error) = made.missing_solution() {
            note(format!("the package has no solution: {error}"));
        }
        let format = self.format.name();
        match made.most_tests() {
            Some(0) => {
                note(format!("{format} takes so long a time limit only if it is set up for more"))
            }
            Some(most) if made.tests() > most => note(format!(
                "{format} takes at most {} unless it is set up for more",
                plural(most, "such test")
            )),
            Some(most) if made.tests() == most && made.cases() < FEW_CASES => note(format!(
                "{format} takes only {}, which a rare fault may pass; add --against",
                plural(most, "such test")
            )),
            _ => {}
        }
        match self.format {
            Format::Luogu if self.statement.is_none() => {
                note("Luogu takes the statement on its site; --statement FILE.md writes it");
            }
            Format::Kattis | Format::Kattis2025 if !is_short_name(&self.out) => {
                note("Kattis wants a name of only a-z and 0-9; rename the package");
            }
            _ => {}
        }
    }
}

/// Where a write to this path lands, after every link and `..`, even if nothing is there yet.
fn landing_place(path: &Path) -> PathBuf {
    let destination = Destination::new(path).ok();
    let path = destination.as_ref().and_then(Destination::file).unwrap_or(path);
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

fn is_short_name(path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9'))
}
