//! From a file that someone has handed in to a program that can be started.
//!
//! A [`Submission`] has a `language`, from whose row a [`Recipe`] makes the commands that build and
//! run its `sources`, with help from `java`, `tokens` and `headers`.
//! `build` tries the recipes until one compiles. The
//! result is a [`Program`], which owns the built files and lends a [`Solver`], or a [`CompileFailure`].
//! `toolchains` finds what a sandbox must let the compilers read.

mod build;
mod error;
mod failure;
mod headers;
mod java;
mod language;
mod portable;
mod program;
mod recipe;
mod solver;
mod sources;
mod submission;
mod tokens;
mod toolchains;

pub use error::SubmissionError;
pub use failure::CompileFailure;
pub(super) use language::{Language, Runtime, is_header};
pub(crate) use portable::{PortableSource, Unportable};
pub use program::Program;
pub(super) use recipe::Recipe;
pub use solver::Solver;
pub(super) use sources::{java_class_path, read_source};
pub use submission::Submission;
pub(super) use submission::{Project, is_program, unpack};
pub(super) use tokens::{is_in_name, tokens};
