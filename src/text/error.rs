//! What is wrong with an input, and where.

use std::io;

use crate::problem::Columns;
use crate::puzzle::Size;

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
    /// The names of the columns do not settle which hold the start and the target.
    ColumnOrder,
    /// An input departs from the problem's exact layout or piece count.
    NotStrict,
    /// A board of distinct tiles repeats one and lacks another.
    Tiles,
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
    /// Other settings under which the input may be right.
    pub hints: Vec<Hint>,
    /// With [`Hint::Columns`], the choices under which the line is a case, if they are few.
    pub columns: Box<[Columns]>,
    /// What the system said, if the input could not be read.
    pub system: Option<io::ErrorKind>,
}

/// A way in which the reader's settings, and not the input, may be at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The line of this number may be a count line.
    CountLine(u64),
    /// The input may have no count line.
    NoCountLine,
    /// The boards may have another size.
    Size,
    /// Each case may bring its target.
    Pairs,
    /// The input may be a board of Flip Game.
    FlipGame,
    /// CRLF may be meant to be allowed.
    Crlf,
    /// The reader may need to be told which columns hold the boards.
    Columns,
    /// The line may be a header.
    Header,
    /// Each board may be a case, for a goal that has not been named.
    Goal,
    /// The line may give the side of boards of this size.
    Side(Size),
    /// Each case may bring its start, although the puzzle fixes one.
    Start,
}

impl InputError {
    pub(crate) fn new(
        (line, column): (u64, u64),
        fault: InputFault,
        message: impl Into<String>,
    ) -> Self {
        let (hints, columns) = (Vec::new(), Box::default());
        Self { line, column, fault, message: message.into(), hints, columns, system: None }
    }

    pub(crate) fn unreadable(place: (u64, u64), error: io::Error) -> Self {
        let message = format!("the input cannot be read: {error}; name a readable file");
        Self { system: Some(error.kind()), ..Self::new(place, InputFault::Unreadable, message) }
    }

    pub(crate) fn hinting(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.hints.extend(hints);
        self
    }
}

/// Something about an input that was read, which its writer may not have meant. It prints as
/// `line: remark`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputNote {
    /// The line was skipped as a title.
    #[error("{0}: skipped this line as a title")]
    Title(u64),
    /// The line is the first that could be either a board of two rows or two boards side by side.
    #[error(
        "{0}: read this line as the two rows of one board; if two boards stand side by side, put one below the other"
    )]
    TwoRows(u64),
    /// The line is the first blank one that ends a block of rows in the middle of a board.
    #[error("{line}: this blank line falls inside a board, and was read past")]
    #[non_exhaustive]
    Height {
        /// The blank line.
        line: u64,
        /// The size that the block would be a whole board of.
        fitting: Option<Size>,
    },
    /// The line is the first that holds one board of many kinds, and was paired with the next.
    #[error("{0}: read this board as a start, and the next as its target")]
    Paired(u64),
    /// The line was read as cells, but is also the header `0,1,2,…` that pandas writes.
    #[error("{0}: read this line as cells, but it may only number the columns")]
    CountsColumns(u64),
    /// The numbers in the names of a header's columns do not ascend from left to right.
    #[error(
        "{line}: the numbers of these columns do not ascend, and the cells were taken from columns {columns}"
    )]
    #[non_exhaustive]
    Numbered {
        /// The header's line.
        line: u64,
        /// The columns that were read, in the order of the cells.
        columns: Columns,
    },
}
