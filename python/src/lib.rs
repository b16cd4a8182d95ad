//! The native half of the Python package: a client of the library that converts types and no more.
//! `fewest/_oracle.py` shapes the arguments and the results.

mod arrays;
mod boards;
mod candidates;
mod core;
mod errors;
mod heuristic;
mod matrix;
mod moves;
mod scores;
mod settings;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::core::Core;
    #[pymodule_export]
    use crate::errors::TableError;

    #[pymodule_export]
    const VERDICTS: [&str; 6] = fewest::internal::Rating::NAMES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
