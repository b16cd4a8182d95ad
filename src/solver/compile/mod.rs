//! From a file that someone has handed in to a program that can be started.
//!
//! A [`Submission`] has a `language`, from whose row a [`Recipe`] makes the commands that build and
//! run it, with help from `java` and `headers`. `build` tries the recipes until one compiles. The
//! result is a [`Program`], which owns the built files and lends a [`Solver`], or a [`CompileFailure`].

mod build;
mod error;
mod failure;
mod headers;
mod java;
mod language;
mod program;
mod recipe;
mod solver;
mod submission;

pub use error::SubmissionError;
pub use failure::CompileFailure;
pub use program::Program;
pub use recipe::Commands;
pub(super) use recipe::Recipe;
pub use solver::Solver;
pub use submission::Submission;
