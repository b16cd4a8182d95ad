//! Opens a table that was named beside puzzle options.

use std::path::Path;

use fewest::{Puzzle, Size, Table};

use crate::failure::Failure;

/// The table brings its own puzzle, which `--puzzle` and `--size` must not contradict.
pub(crate) fn open(
    path: &Path,
    named: Option<Puzzle>,
    size: Option<Size>,
) -> Result<Table, Failure> {
    let table = Table::open(path)?;
    let own = table.spec().puzzle();
    let asked = named.unwrap_or_else(|| own.clone()).with_size(size.unwrap_or(own.size()));
    match asked {
        _ if asked.size() != own.size() => Err(contradiction(&table, "size")),
        _ if asked.moves() != own.moves() => Err(contradiction(&table, "moves")),
        _ => Ok(table),
    }
}

pub(crate) fn contradiction(table: &Table, aspect: &str) -> Failure {
    Failure::usage(format!(
        "{} is a table of {}, and differs in its {aspect} from what the options name; leave \
         them out, or name another table",
        table.path().unwrap_or(Path::new("this")).display(),
        table.spec()
    ))
}
