//! Users' files: reading puzzles and problems, and writing results without losing anything.

mod definitions;
mod destination;
mod draft;

pub use definitions::{LoadError, load_problem, load_puzzle};
pub use destination::{Destination, DestinationError};
pub use draft::Draft;
pub(crate) use draft::reserve;
