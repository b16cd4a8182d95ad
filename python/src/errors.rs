//! The exception for each library error, with its remedy in Python's terms.

use std::fmt::Display;

use fewest::judge::DomainError;
use fewest::{BuildError, ChoiceError, OracleError};
use pyo3::exceptions::{PyException, PyMemoryError, PyOSError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(fewest, TableError, PyException, "A table is damaged, or changed while in use.");

const TABLE_HELPS: &str = "a table helps, if `Oracle.build()` can make one";

pub(crate) fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn of_table(error: fewest::TableError) -> PyErr {
    TableError::new_err(format!("{error}; `Oracle.build()` writes a new one"))
}

pub(crate) fn of_oracle(error: OracleError) -> PyErr {
    match error {
        OracleError::Table(error) => of_table(error),
        OracleError::Case(_) | OracleError::SearchLimit { table: None, .. } => bad_input(error),
        _ => bad_input(format!("{error}; {TABLE_HELPS}")),
    }
}

/// The exception for the case of this index in an array.
pub(crate) fn at_index(index: usize, error: OracleError) -> PyErr {
    match error {
        OracleError::Case(_) => bad_input(format!("index {index}: {error}")),
        OracleError::TooManyPaths => bad_input(format!("index {index}: {error}; {TABLE_HELPS}")),
        _ => of_oracle(error),
    }
}

pub(crate) fn of_choice(error: ChoiceError) -> PyErr {
    match error {
        ChoiceError::Table(error) => of_table(error),
        ChoiceError::NoFolder => PyOSError::new_err(format!("{error}; set FEWEST_DIR")),
        _ => bad_input(error),
    }
}

pub(crate) fn of_build(error: BuildError) -> PyErr {
    match error {
        BuildError::Table(error) => of_table(error),
        BuildError::Memory(_) => PyMemoryError::new_err(error.to_string()),
        BuildError::TooDeep => bad_input(error),
        _ => PyOSError::new_err(error.to_string()),
    }
}

pub(crate) fn of_domain(error: DomainError) -> PyErr {
    match error {
        DomainError::Oracle(error) => of_oracle(error),
        DomainError::Build(error) => of_build(error),
        DomainError::NotUniform => bad_input(format!("{error}; leave out uniform=True")),
        _ => bad_input(error),
    }
}
