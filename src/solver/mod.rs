//! Runs another program on a [`Plan`](crate::judge::Plan), and judges what it prints.
//!
//! A solver runs with the caller's rights. It is limited in time, memory and output, but not sandboxed.
//! The caller must not ignore `SIGCHLD`, as the system then discards how each solver ended.
//!
//! ```no_run
//! use fewest::Oracle;
//! use fewest::judge::{Domain, Plan};
//! use fewest::problem::Problem;
//! use fewest::solver::{Solver, Stress};
//!
//! let problem = Problem::built_in("p1225").ok_or("no such problem")?;
//! let domain = Domain::for_problem(Oracle::new(problem.puzzle.clone()), &problem)?;
//! let stress = Stress::new(problem, Plan::sample(domain.into(), None, 0)?);
//! let report = stress.run(&Solver::command(["python3", "solver.py"]))?;
//! if let Some(failure) = report.first_failure {
//!     println!("{}: {}", failure.cause.kind(), failure.cause);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Running a program, whatever it does.
mod error;
mod folder;
mod group;
mod launch;
mod limits;
#[cfg(unix)]
mod meter;
mod process;
mod program;
mod stderr;
mod stdin;
mod streams;
#[cfg(unix)]
mod unix;
#[cfg(target_os = "linux")]
mod vfork;
#[cfg(windows)]
mod windows;

// Building it from a source.
mod compile;
mod headers;
mod java;
mod language;
mod recipe;
mod submission;
mod submission_error;
mod warnings;

// Judging it.
mod exam;
mod extra;
mod file_names;
mod forms;
mod grade;
mod input;
mod mismatch;
mod narrow;
mod opponents;
mod patience;
mod repeat;
mod report;
mod schedule;
mod shared;
mod stress;
mod tally;
mod trial;

pub use compile::{CompileFailure, Program};
pub use error::SolverError;
pub use extra::Extra;
pub use grade::{Grade, Shortfall};
pub use group::pause_during;
pub use input::InputForm;
pub use limits::{Files, FilesError, Limits, Usage};
pub use mismatch::{Change, Mismatch};
pub use opponents::{HuntError, Opponents};
pub use program::Solver;
pub use recipe::Commands;
pub use report::{Cause, Count, Evidence, Report};
pub use stress::{Expect, Stress};
pub use submission::Submission;
pub use submission_error::SubmissionError;
