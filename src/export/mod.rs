//! Puzzles, problems, tables and solutions in other tools' formats.
//!
//! [`picture()`] draws a solution as SVG. [`npy`] and its neighbours write the matrix and the graph
//! for NumPy and NetworkX. [`checker_source`] and its neighbours write C++ for a hosted judge, and
//! [`package`] bundles that with tests and a statement.

mod arrays;
pub mod package;
mod picture;
mod programs;

pub use arrays::{Edge, edge_lines, edges, npy, state_lines};
pub use picture::{mistake_picture, picture};
pub use programs::{
    CheckerProtocol, SourceError, checker_source, solution_source, validator_source,
};
