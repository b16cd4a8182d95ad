//! What is wrong with an input, and where.

/// The kinds of [`InputError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFault {
    /// The input could not be read.
    Unreadable,
    /// The input holds no case.
    Empty,
    /// A character that is neither a cell nor a separator.
    StraySymbol,
    /// A line whose cells are not one row, one board or one case.
    LineShape,
    /// A board or a case begins before the last one is complete, or the input ends inside one.
    Unfinished,
    /// The count line is missing or malformed, or disagrees with the cases.
    Count,
    /// A header puts the target before the start.
    ColumnOrder,
    /// An input departs from the problem's exact layout or piece count.
    NotStrict,
}

/// Input that cannot be read as cases. It prints as `line:column: cause; remedy`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
#[non_exhaustive]
pub struct InputError {
    /// The line, counted from 1.
    pub line: u64,
    /// The character in the line, counted from 1.
    pub column: u64,
    /// The kind of fault.
    pub fault: InputFault,
    /// The cause and its remedy.
    pub message: String,
}

/// Something about an input that was read, which its writer may not have meant. It prints as
/// `line: remark`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputNote {
    /// The line was skipped as a title or a column header.
    #[error("{0}: skipped this line as a title")]
    Title(u64),
    /// The line is the first that could be either a board of two rows or two boards side by side.
    #[error(
        "{0}: read this line as the two rows of one board; if two boards stand side by side, put one below the other"
    )]
    TwoRows(u64),
}
