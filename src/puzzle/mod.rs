//! Puzzles as data: boards, moves, ranks and symmetries. Nothing here does I/O.

mod board;
mod definition;
mod file;
mod moves;
pub(crate) mod rank;
mod rules;
mod size;
pub(crate) mod symmetry;

pub(crate) use board::set_bits;
pub use board::{Board, Case, Distance};
pub use definition::Rule;
pub(crate) use definition::{Definition, Goals};
pub use file::PuzzleFileError;
pub use moves::{Cell, Move};
pub use rules::{CaseError, PiecesError, Puzzle};
pub use size::{Size, SizeError};
