//! The causes and remedies in the grammar's errors.

use super::Grammar;
use crate::text::{InputError, InputFault};

impl Grammar {
    pub(super) fn error(&self, column: u64, fault: InputFault, message: String) -> InputError {
        InputError { line: self.line_number, column, fault, message }
    }

    /// How much of the pending case is there.
    pub(super) fn progress(&self) -> String {
        let rows = self.pending_cells / self.size.columns();
        format!("{rows} of its {} rows", self.boards_per_case * self.size.rows())
    }

    /// A count line fails by itself, or passes as a row and leaves one row over.
    pub(super) fn count_hint(&self) -> String {
        let is_suspect =
            |&line: &u64| line == self.line_number || self.pending_cells == self.size.columns();
        let line = self.possible_count_line.filter(is_suspect);
        line.map(|line| format!(" (if line {line} is the number of cases, pass --counted)"))
            .unwrap_or_default()
    }

    /// A Flip Game board is half a case of the default puzzle.
    pub(super) fn flip_hint(&self) -> &'static str {
        let is_lone_board = self.cases == 0 && self.pending_cells == self.size.cells();
        if is_lone_board && self.alphabet.pairs[0] == ['0', '1'] {
            " (for Flip Game, pass --puzzle flip)"
        } else {
            ""
        }
    }

    pub(super) fn stray(&self, character: char, column: u64) -> InputError {
        let [clear, set] = self.alphabet.pairs[0];
        let cause = match character {
            '\0' => {
                "a NUL byte is not text; save the input as UTF-8, or as UTF-16 with a BOM".into()
            }
            char::REPLACEMENT_CHARACTER => {
                "these bytes are not UTF-8; save the input as UTF-8".into()
            }
            _ if self.line.cells() == self.boards_per_case * self.size.cells() => {
                format!("{character:?} follows a whole case; remove any other column or remark")
            }
            _ => format!(
                "{character:?} is not a cell; write cells as {clear:?} and {set:?}, and begin a title or comment with '#'"
            ),
        };
        self.error(column, InputFault::StraySymbol, cause + &self.count_hint())
    }

    pub(super) fn wrong_length(&self, column: u64, found: &str) -> InputError {
        let (cells, row, board) = (self.line.cells(), self.size.columns(), self.size.cells());
        let case = if self.boards_per_case == 2 {
            format!(", a case {}", 2 * board)
        } else {
            String::new()
        };
        let remedy = if cells == 2 * board {
            "pass --pairs if the second board is a target"
        } else if cells == 2 * row {
            "if these are two boards side by side, put one below the other; else check --size"
        } else if self.is_above_cases() && cells < row && self.line.commas > 0 {
            "restore the missing cells, or if this is a header, begin it with '#'"
        } else if cells < self.boards_per_case * board && cells != row + 1 {
            "restore the missing cells (a spreadsheet drops leading zeros), or check --size"
        } else {
            "remove the extra cells, or check --size"
        };
        let message = format!(
            "this line has {found}, but a row has {row} and a board {board}{case}; {remedy}"
        );
        self.error(column, InputFault::LineShape, message + &self.count_hint())
    }
}
