//! The columns of a table that hold the boards, as a user lists them.

use std::fmt;
use std::str::FromStr;

/// Two boards of the largest size, with a column for each cell.
const MAX_COLUMNS: usize = 128;

/// The columns that hold the cells of the start and then of the target. They are parsed from a list
/// of names, positions from 1 and ranges of positions, and print as such a list.
///
/// ```
/// use fewest::problem::Columns;
///
/// assert_eq!("2, 3, 4, goal".parse::<Columns>()?.to_string(), "2-4,goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Columns(pub(crate) Vec<Column>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Column {
    /// The position, counted from 0.
    At(usize),
    Named(String),
}

/// Why a text is no list of [`Columns`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}; list names or positions from 1, as in `from,to` or `2-17`")]
pub struct ColumnsError(String);

impl Columns {
    /// The columns at these positions, counted from 0.
    pub(crate) fn at(positions: impl IntoIterator<Item = usize>) -> Self {
        Self(positions.into_iter().map(Column::At).collect())
    }

    pub(crate) fn has_names(&self) -> bool {
        self.0.iter().any(|column| matches!(column, Column::Named(_)))
    }
}

impl FromStr for Columns {
    type Err = ColumnsError;

    fn from_str(list: &str) -> Result<Self, ColumnsError> {
        let mut columns = Vec::new();
        for item in list.split(',').map(str::trim) {
            let fault = |cause: &str| ColumnsError(format!("{item:?} {cause}"));
            let listed = if item.chars().all(|sign| sign.is_ascii_digit() || sign == '-') {
                let (first, last) = item.split_once('-').unwrap_or((item, item));
                match (first.parse::<usize>(), last.parse::<usize>()) {
                    (Ok(first @ 1..), Ok(last)) if first <= last => {
                        (first - 1..last).take(MAX_COLUMNS + 1).map(Column::At).collect()
                    }
                    _ => return Err(fault("is no column, and no ascending range of columns")),
                }
            } else {
                vec![Column::Named(item.into())]
            };
            if listed.iter().any(|column| columns.contains(column)) {
                return Err(fault("repeats a column"));
            }
            columns.extend(listed);
            if columns.len() > MAX_COLUMNS {
                return Err(fault(&format!("makes the columns more than {MAX_COLUMNS}")));
            }
        }
        Ok(Self(columns))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let are_neighbours = |left: &Column, right: &Column| match left {
            Column::At(position) => *right == Column::At(position + 1),
            Column::Named(_) => false,
        };
        let items = self.0.chunk_by(are_neighbours).map(|run| match &run[0] {
            Column::Named(name) => name.clone(),
            Column::At(first) if run.len() == 1 => (first + 1).to_string(),
            Column::At(first) if run.len() == 2 => format!("{},{}", first + 1, first + 2),
            Column::At(first) => format!("{}-{}", first + 1, first + run.len()),
        });
        f.write_str(&Vec::from_iter(items).join(","))
    }
}
