//! Users' files: reading puzzles and problems, and writing results without losing anything.
//!
//! Every writer first makes a [`Destination`] of its path, which refuses what must not be replaced.
//! It then fills a [`Draft`], which takes the destination's place only once it is whole. Files
//! that a user may go on to edit are written as an [`Output`].

mod definitions;
mod destination;
mod draft;
mod ledger;
mod output;

pub use definitions::{LoadError, load_problem, load_puzzle};
pub use destination::{Destination, DestinationError};
pub use draft::Draft;
pub(crate) use draft::reserve;
pub use output::{Backup, Conflict, Output, OutputError};

/// Whether the path is named as a zip is.
pub(crate) fn is_zip(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}
