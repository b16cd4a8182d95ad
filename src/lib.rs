//! Ground truth for small board puzzles: exact distances and shortest paths.
//!
//! A [`Puzzle`] is a board size and a rule. A [`Builder`] writes its all-pairs [`Table`], and an
//! [`Oracle`] answers a [`Case`] from that table in constant time, or directly where there is none.
//!
//! ```
//! use fewest::{Board, Builder, Case, Distance, Layout, Oracle, Puzzle, Table, TableSpec};
//!
//! # let folder = tempfile::tempdir()?;
//! # let file = folder.path().join("swap-2x3.fewest");
//! let puzzle = Puzzle::default().resized("2x3".parse()?)?;
//! Builder::new(TableSpec::new(puzzle, Some(3), Layout::Full)?).write(&file)?;
//!
//! let oracle = Oracle::with_table(Table::open(&file)?);
//! let (top_row, bottom_row) = (Board::from_mask(0b111_000), Board::from_mask(0b000_111));
//! let case = Case::pair(top_row, bottom_row);
//! assert_eq!(oracle.distance(case)?, Distance::Moves(3));
//!
//! let path = oracle.path(case)?.expect("the case is solvable");
//! assert_eq!(path[0].to_string(), "1 1 2 1");
//! assert_eq!(path.iter().fold(top_row, |board, step| step.apply(board)), bottom_row);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`text`] reads cases and writes answers, and [`stream`] does both for a whole input. [`judge`]
//! picks test cases and judges answers, [`solver`] runs other programs, and [`export`] writes other
//! tools' formats. The library never prints, exits or handles a signal. With
//! `default-features = false`, nothing that only the commands need is compiled.

// Each module uses only those before it. The blank lines stop rustfmt from sorting them.
mod jobs;

mod puzzle;

pub mod problem;

pub mod text;

mod direct;

pub mod files;

mod table;

mod oracle;

pub mod stream;

mod generate;

mod verify;

pub mod judge;

pub mod solver;

pub mod export;

pub use direct::NullSpaceError;
pub use generate::{BuildError, Builder, Kernel};
/// A count of paths, which can overflow an integer of any fixed width.
pub use num_bigint::BigUint;
pub use oracle::{Oracle, OracleError};
pub use puzzle::{
    Board, Case, CaseError, Cell, Distance, Move, PiecesError, Puzzle, PuzzleFileError,
    ResizeError, Rule, Size, SizeError,
};
pub use table::{
    ChoiceError, Damage, Histogram, Layout, SpecError, Table, TableChoice, TableError, TableFolder,
    TableSpec,
};
