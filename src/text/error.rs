//! What is wrong with an input, and where.

use std::io;

use crate::error::Error;
use crate::puzzle::Size;

/// The kinds of [`InputError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum InputFault {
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

/// A fault as the grammar finds it, and may still improve it. It leaves the reader as an [`Error`], of
/// which it is the detail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct InputError {
    /// The line, counted from 1.
    pub(crate) line: u64,
    /// The character in the line, counted from 1.
    pub(crate) column: u64,
    /// The kind of fault.
    pub(crate) fault: InputFault,
    /// The cause and its remedy.
    pub(crate) message: String,
    /// Other settings under which the input may be right.
    pub(crate) hints: Vec<Hint>,
}

/// A way in which the reader's settings, and not the input, may be at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hint {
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
    /// The boards may be those of another puzzle.
    Puzzle,
    /// The cases may be scrambles.
    Scrambles,
    /// CRLF may be meant to be allowed.
    Crlf,
    /// The reader may need to be told which columns hold the boards.
    Columns,
    /// The columns may be chosen by position, where the header lacks some.
    Positions,
    /// So many first lines may be titles.
    Skip(u64),
    /// The reader must be told whether the line is a header or a case.
    HeaderOrCase,
    /// Each board may be a case, for a goal that has not been named.
    Goal,
    /// The reader must be told whether each board is a case, or two boards are.
    GoalOrPairs,
    /// The boards may have this size.
    SizeOf(Size),
    /// Each case may bring its start, although the puzzle fixes one.
    Start,
}

impl InputError {
    pub(crate) fn new(
        (line, column): (u64, u64),
        fault: InputFault,
        message: impl Into<String>,
    ) -> Self {
        Self { line, column, fault, message: message.into(), hints: Vec::new() }
    }

    pub(crate) fn unreadable(place: (u64, u64), error: io::Error) -> Self {
        let message = format!("the input cannot be read: {error}; name a readable file");
        Self::new(place, InputFault::Unreadable, message)
    }

    pub(crate) fn hinting(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.hints.extend(hints);
        self
    }
}

impl From<InputError> for Error {
    fn from(fault: InputError) -> Self {
        Self::input(&fault.message).at(fault.line, Some(fault.column)).with_detail(fault)
    }
}

/// Something about an input that was read. It prints as `line: remark`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputNote {
    /// The line was skipped as a title.
    #[error("{0}: skipped this line as a title")]
    Title(u64),
}
