//! A whole problem in the layout of one judge, with nothing in it that needs this crate.
//!
//! ```no_run
//! use fewest::Oracle;
//! use fewest::export::package::{Format, Options, Package};
//! use fewest::problem::Problem;
//! use fewest::solver::Opponents;
//!
//! let problem = Problem::built_in("poj1753").ok_or("no such problem")?;
//! let (options, opponents) = (Options::new(Format::Kattis), Opponents::default());
//! let package = Package::new(&problem, &options, &opponents, |own| Oracle::new(own.clone()))?;
//! package.publish("flip".as_ref(), false, &[])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What a package holds, whatever its format: a blueprint of its tests and programs, its statement,
// and the verdicts of the wrong solvers.
mod blueprint;
mod error;
mod markup;
mod options;
mod statement;
mod wrong;

// Each format lays those out as files, which are then published.
mod dmoj;
mod files;
mod hydro;
mod kattis;
mod luogu;
mod publish;

use std::path::{Path, PathBuf};

use blueprint::Blueprint;
pub use error::PackageError;
use files::PackageFiles;
pub use options::{Format, Options};
pub use publish::check_vacant;
use wrong::WrongSolver;

use super::SourceError;
use crate::oracle::Oracle;
use crate::problem::{Allowed, Problem};
use crate::puzzle::{Distance, Puzzle};
use crate::solver::Opponents;

/// A package in memory.
#[derive(Debug)]
pub struct Package {
    blueprint: Blueprint,
    wrong_solvers: Vec<WrongSolver>,
    files: PackageFiles,
}

impl Package {
    /// Draws the tests, adds inputs that the `opponents` fail, and generates the programs. A problem
    /// without limits gets 2 s and 256 MiB.
    ///
    /// # Errors
    ///
    /// It fails if the subtasks overlap or one has no case, if a program that the format needs
    /// cannot be generated, or if the cases cannot be drawn or the opponents cannot be run.
    pub fn new(
        problem: &Problem,
        options: &Options,
        opponents: &Opponents<'_>,
        oracle: impl Fn(&Puzzle) -> Oracle,
    ) -> Result<Self, PackageError> {
        let blueprint = Blueprint::new(problem, options, opponents, &oracle)?;
        let wrong_solvers = WrongSolver::judge_all(opponents, &blueprint)?;
        let files = match options.format {
            Format::Kattis => kattis::legacy(&blueprint, &wrong_solvers),
            Format::Kattis2025 => kattis::current(&blueprint, &wrong_solvers),
            Format::Luogu => luogu::files(&blueprint),
            Format::Hydro => hydro::files(&blueprint),
            Format::Dmoj => dmoj::files(&blueprint),
        };
        Ok(Self { blueprint, wrong_solvers, files })
    }

    /// Writes a zip if the path ends in `.zip`, and otherwise a folder. With `overwrite` a folder
    /// loses the generated tests of an earlier package, and keeps every other file that this one
    /// does not have. None of `sources` is changed.
    ///
    /// # Errors
    ///
    /// It fails if the path is taken and `overwrite` is not set, if a file to replace is read-only
    /// or one of `sources`, or if the system refuses a write.
    pub fn publish(
        &self,
        path: &Path,
        overwrite: bool,
        sources: &[PathBuf],
    ) -> Result<(), PackageError> {
        if !overwrite {
            check_vacant(path)?;
        }
        let zip_folder =
            if self.blueprint.format == Format::Hydro { hydro::ZIP_FOLDER } else { "" };
        self.files.publish(path, zip_folder, sources)
    }

    /// The path and the bytes of each file, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter()
    }

    /// The statement as Markdown, with its samples.
    pub fn statement(&self) -> String {
        statement::standalone(&self.blueprint)
    }

    /// The number of tests, without the samples.
    pub fn tests(&self) -> u64 {
        self.blueprint.tests().count() as u64
    }

    /// The number of cases in those tests.
    pub fn cases(&self) -> u64 {
        self.blueprint.tests().map(|test| test.cases.len() as u64).sum()
    }

    /// The most tests that the judge takes as it comes, if it has a limit.
    pub fn most_tests(&self) -> Option<u64> {
        self.blueprint.format.most_tests(self.blueprint.time_limit)
    }

    /// The distances of each subtask; one entry if there are no subtasks.
    pub fn subtasks(&self) -> impl ExactSizeIterator<Item = &Allowed> {
        self.blueprint.subtasks.iter().map(|subtask| &subtask.problem.allowed)
    }

    /// The problem's distances that are in no subtask.
    pub fn untested(&self) -> &[Distance] {
        &self.blueprint.untested
    }

    /// The opponents that pass every test, and are left out.
    pub fn unbeaten(&self) -> impl Iterator<Item = &Path> {
        let unbeaten = self.wrong_solvers.iter().filter(|solver| solver.causes.is_empty());
        unbeaten.map(|solver| &*solver.path)
    }

    /// Why there is no solution, in a format that can do without.
    pub fn missing_solution(&self) -> Option<&SourceError> {
        self.blueprint.solution.as_ref().err()
    }
}
