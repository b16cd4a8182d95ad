//! What a setter adds to a problem for its package: credits, a story, samples, tests and subtasks.

use std::path::PathBuf;

use super::SubtaskSpec;

/// The setter's own part of a problem. Only a package uses it, so the story is read and the samples
/// are checked when one is made.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Presentation {
    pub(crate) author: Option<String>,
    /// The event or the book that the problem comes from.
    pub(crate) source: Option<String>,
    pub(crate) license: Option<String>,
    /// The identity under which a Kattis package was uploaded before.
    pub(crate) uuid: Option<String>,
    /// The Markdown file with which the statement begins.
    pub(crate) story: Option<PathBuf>,
    /// The text of each sample's input.
    pub(crate) samples: Vec<String>,
    /// The folder of the setter's own inputs.
    pub(crate) tests: Option<PathBuf>,
    pub(crate) subtasks: Vec<SubtaskSpec>,
}
