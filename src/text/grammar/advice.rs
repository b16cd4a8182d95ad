//! The causes and remedies in the grammar's errors.

use super::fields::first_delimiter;
use super::header::{Header, names_in};
use super::line::Line;
use super::names::{BoardRole, ColumnName};
use super::{Grammar, Shape};
use crate::problem::Columns;
use crate::text::alphabet::LONE_ZERO;
use crate::text::{Hint, InputError, InputFault};

/// A message shows no more than this many of a header's names.
const MAX_SHOWN_NAMES: usize = 12;

impl Grammar {
    pub(super) fn error(
        &self,
        column: u64,
        fault: InputFault,
        message: impl Into<String>,
    ) -> InputError {
        InputError::new((self.line_number, column), fault, message)
    }

    /// Words how much of the incomplete case has been read.
    fn progress(&self) -> String {
        let rows = self.pending.len() as u32 / self.size.columns();
        format!("{rows} of its {} rows", self.shape.boards() * self.size.rows())
    }

    /// The hint that an earlier line may be the number of cases. Such a line either is an error
    /// itself, or passes as a row and leaves one row over at the end.
    fn count_hint(&self) -> Option<Hint> {
        let is_suspect = |&line: &u64| {
            line == self.line_number || self.pending.len() as u32 == self.size.columns()
        };
        self.possible_count_line.filter(is_suspect).map(Hint::CountLine)
    }

    pub(super) fn ends_inside_case(&self) -> InputError {
        let message = format!(
            "the input ends inside the case that begins here, after {}; complete the case or remove it",
            self.progress()
        );
        // A Flip Game board is half a case of the default puzzle.
        let is_lone_board = self.pending.len() as u32 == self.size.cells();
        let is_flip = is_lone_board && self.cases == 0 && self.alphabet.spellings[0] == ['0', '1'];
        InputError::new(self.case_start, InputFault::Unfinished, message)
            .hinting(self.count_hint())
            .hinting(is_flip.then_some(Hint::FlipGame))
            .hinting((is_lone_board && self.has_many_kinds).then_some(Hint::Goal))
    }

    pub(super) fn holds_no_case(&self) -> InputError {
        let boards = if self.shape.boards() == 2 { "a start and a target" } else { "a board" };
        let message = format!(
            "the input holds no case; give {boards} of {} cells, written with {}",
            self.size,
            self.alphabet.listed()
        );
        self.error(1, InputFault::Empty, message)
    }

    pub(super) fn begins_too_soon(&self) -> InputError {
        let message = format!(
            "a whole {} begins here, but the case from line {} has only {}; complete that case or remove it",
            if self.line.count() == self.size.cells() { "board" } else { "case" },
            self.case_start.0,
            self.progress(),
        );
        self.error(self.line.columns[0], InputFault::Unfinished, message).hinting(self.count_hint())
    }

    pub(super) fn uneven(&self, column: u64) -> InputError {
        let message = format!(
            "the cells are grouped unevenly for a {} board; put separators between all cells, between rows or between boards",
            self.size
        );
        self.error(column, InputFault::LineShape, message).hinting(self.count_hint())
    }

    /// The error, if the board that these cells complete repeats a tile, has a lone zero, or has
    /// not exactly one of a symbol that is written as a space.
    pub(super) fn check_tiles(&self, board: &[u8], place: (u64, u64)) -> Result<(), InputError> {
        let count = |tile: u8| board.iter().filter(|&&cell| cell == tile).count();
        let symbol = |tile: u8| self.alphabet.symbol(tile);
        let space = self.respelling.as_ref().and_then(|respelling| respelling.space);
        let message = if board.contains(&LONE_ZERO) {
            format!("'0' is not a cell; write cells as {}", self.alphabet.listed())
        } else if let Some(spaces) = space.map(count).filter(|&spaces| spaces != 1) {
            format!(
                "a board of the case that begins here has {spaces} spaces, and must have one; a row that is one cell short ends in a space, so restore any lost cell"
            )
        } else if let Some(missing) = (0..board.len() as u8)
            .take_while(|_| self.has_distinct_tiles)
            .find(|&tile| count(tile) == 0)
        {
            let repeated = board.iter().copied().find(|&tile| count(tile) > 1).unwrap_or(missing);
            format!(
                "a board of the case that begins here repeats the tile {:?} and lacks {:?}; give each tile once",
                symbol(repeated),
                symbol(missing)
            )
        } else {
            return Ok(());
        };
        Err(InputError::new(place, InputFault::Tiles, message))
    }

    pub(super) fn stray(&self, character: char, column: u64) -> InputError {
        let cells_before = self.line.columns.iter().filter(|&&cell| cell < column).count() as u32;
        let cause = match character {
            '\0' => {
                "a NUL byte is not text; save the input as UTF-8, or as UTF-16 with a BOM".into()
            }
            char::REPLACEMENT_CHARACTER => {
                "these bytes are not UTF-8; save the input as UTF-8".into()
            }
            _ if cells_before == self.shape.boards() * self.size.cells() => format!(
                "{character:?} follows a whole case; remove any other column or remark, or name the columns in a header"
            ),
            _ => format!(
                "{character:?} is not a cell; write cells as {}, and begin a title or comment with '#'",
                self.alphabet.listed()
            ),
        };
        self.error(column, InputFault::StraySymbol, cause).hinting(self.count_hint())
    }

    pub(super) fn wrong_length(&self, column: u64, found: &str) -> InputError {
        let (cells, row, board) = (self.line.count(), self.size.columns(), self.size.cells());
        let case = if self.shape.boards() == 2 {
            format!(", a case {}", 2 * board)
        } else {
            String::new()
        };
        let is_long_array =
            cells > self.cells_per_case() && self.line.text.trim_start().starts_with('[');
        let (spare, has_pairs) = self.shape.spare_board();
        let remove_spare = format!("remove {spare}");
        let (remedy, hint) = if self.open_brackets > 0 || is_long_array {
            (
                "a JSON array or a printed NumPy array must have just that much on each line",
                Some(if cells == 2 * board { has_pairs } else { Hint::Size }),
            )
        } else if cells == 2 * board {
            (&remove_spare[..], Some(has_pairs))
        } else if cells == 2 * row {
            ("if these are two boards side by side, put one below the other", Some(Hint::Size))
        } else if self.is_above_cases() && cells < row && self.line.has_fields() {
            ("restore the missing cells, or if this is a header, begin it with '#'", None)
        } else if cells < self.shape.boards() * board && cells != row + 1 {
            ("restore the missing cells (a spreadsheet drops leading zeros)", Some(Hint::Size))
        } else if self.line.has_fields() {
            ("remove the extra cells, or name the columns in a header", Some(Hint::Size))
        } else {
            ("remove the extra cells", Some(Hint::Size))
        };
        let message = format!(
            "this line has {found}, but a row has {row} and a board {board}{case}; {remedy}"
        );
        self.error(column, InputFault::LineShape, message).hinting(hint).hinting(self.count_hint())
    }

    /// The error of a row whose columns hold `text` where the start, the target or the whole case
    /// belongs.
    pub(super) fn is_no_board(
        &self,
        part: &str,
        text: &str,
        found: &Line,
        is_pair: bool,
    ) -> InputError {
        let size = self.size;
        let wanted =
            if is_pair { format!("pair of {size} boards") } else { format!("{size} board") };
        let (spare, has_pairs) = self.shape.spare_board();
        let leave_out_spare = format!("leave out {spare}");
        let (remedy, hint) = match found.count() {
            cells if is_pair && cells == size.cells() => ("add the target's columns", Hint::Goal),
            cells if cells == 2 * size.cells() && self.shape.boards() == 1 => {
                (&leave_out_spare[..], has_pairs)
            }
            _ => (
                "restore its cells (a spreadsheet drops leading zeros, or leaves an error value)",
                Hint::Size,
            ),
        };
        let message = format!("the {part} in this row is {text:?}, which is no {wanted}; {remedy}");
        match found.stray {
            Some((_, column)) => self.error(column, InputFault::StraySymbol, message),
            None => self.error(found.columns[0], InputFault::LineShape, message).hinting([hint]),
        }
    }

    /// The error of a first row above which no line has all the names that the user listed.
    /// `first` is the first of those names.
    pub(super) fn lacks_header_with(&self, columns: &Columns, first: &str) -> InputError {
        let Some(line) = &self.preamble.names else {
            let message = format!(
                "the column {first:?} is chosen by name, but no header stands above this row; add one, or choose columns by position"
            );
            return self.error(1, InputFault::ColumnOrder, message);
        };
        let names = names_in(&line.text, first_delimiter(&line.text));
        let missing = Header::chosen(columns, names.clone(), self.shape.boards()).err();
        self.lacks_column(line.number, missing.unwrap_or(first), &names)
    }

    pub(super) fn lacks_column(&self, line: u64, wanted: &str, names: &[ColumnName]) -> InputError {
        let message = format!(
            "no column is called {wanted:?}; choose among {}, or by position",
            shown(names)
        );
        InputError::new((line, 1), InputFault::ColumnOrder, message)
    }

    /// The error of a JSON object whose keys do not name the boards of a case.
    pub(super) fn unknown_keys(&self, names: &[ColumnName]) -> InputError {
        let has = |board: BoardRole| names.iter().any(|name| name.stands_for(board));
        let (cause, hint) = match (has(BoardRole::Start), self.shape) {
            (true, Shape::Target(_)) => {
                ("one is a start, which this puzzle fixes; remove it", Some(Hint::Start))
            }
            (false, Shape::Target(_)) => {
                ("none is known for the target; call its key `target`", None)
            }
            (false, _) => ("none is known for the start; call its key `start`", None),
            (true, Shape::Pair) => {
                ("none is known for the target; call its key `target`", Some(Hint::Goal))
            }
            (true, Shape::Start) => {
                ("one is a target, which this puzzle does not take; remove it", Some(Hint::Pairs))
            }
        };
        let message = format!("this JSON object has the keys {}, and {cause}", shown(names));
        self.error(1, InputFault::ColumnOrder, message).hinting(hint).hinting([Hint::Columns])
    }

    pub(super) fn invalid_json(&self, error: &serde_json::Error) -> InputError {
        let bytes = self.line.text.char_indices().take_while(|&(at, _)| at < error.column());
        // The message ends with a place that counts from this line, and so would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
        let message = format!(
            "this line is no JSON object ({cause}); JSON Lines has one whole object a line"
        );
        self.error(bytes.count().max(1) as u64, InputFault::LineShape, message)
    }

    pub(super) fn json_array(&self) -> InputError {
        let message = "this is a JSON array of objects; write JSON Lines, with one object a line, as `jq -c '.[]'` does";
        self.error(1, InputFault::LineShape, message)
    }
}

fn shown(names: &[ColumnName]) -> String {
    let texts = names.iter().take(MAX_SHOWN_NAMES).map(|name| format!("{:?}", name.text));
    let more = (names.len() > MAX_SHOWN_NAMES).then(|| "…".into());
    Vec::from_iter(texts.chain(more)).join(", ")
}
