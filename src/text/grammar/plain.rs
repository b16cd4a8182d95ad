//! Plain lines, each of which is a row, a board or a whole case.

use super::cells::{Cells, Gap, MAX_CELLS};
use super::fields::DELIMITERS;
use super::{Completed, Line, Shape, Syntax};
use crate::error::wording::plural;
use crate::puzzle::Size;
use crate::text::decode::CONTROL_Z;
use crate::text::{Hint, InputError, InputFault};

pub(super) const ERROR_VALUE: &str = "this is a spreadsheet's error value; restore the cells, or if it is a comment, put a space after the '#'";

#[derive(Debug, Default)]
pub(super) struct PlainLines {
    /// Whether the input is one array over many lines, where a comma may end a line.
    is_array: bool,
    /// The number of the first line, if it could also be a count line. A later error mentions that.
    possible_count_line: Option<u64>,
    /// The cells of an incomplete case, and where they began.
    pending: Vec<u8>,
    case_start: (u64, u64),
    /// The blank lines since the last line of cells.
    blanks: Blanks,
    /// The blank lines between the first two rows. A double-spaced file has as many between any two.
    row_spacing: Option<Blanks>,
    /// The number of rows since the last gap that was wider than that.
    block_rows: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Blanks {
    count: u64,
    last_line: u64,
}

impl PlainLines {
    pub(super) fn new(is_array: bool, possible_count_line: Option<u64>) -> Self {
        Self { is_array, possible_count_line, ..Self::default() }
    }

    pub(super) fn is_between_cases(&self) -> bool {
        self.pending.is_empty()
    }

    /// Takes a line that follows so many `cases`.
    pub(super) fn take(&mut self, syntax: &Syntax, mut line: Line<'_>, cases: u64) -> Completed {
        let mut cells = Cells::default();
        syntax.read_cells(line.text, &mut cells);
        if cells.stray.is_some() {
            if syntax.is_comment(line.text) {
                return Ok(None);
            }
            line.text = syntax.uncommented(line.text);
            syntax.read_cells(line.text, &mut cells);
        }
        if cells.is_blank() {
            self.blanks = Blanks { count: self.blanks.count + 1, last_line: line.number };
            return Ok(None);
        }
        self.check(syntax, line, &cells).map_err(|error| self.with_count_hint(error, syntax))?;
        self.check_spacing(syntax.size, cases)?;
        if self.pending.is_empty() {
            self.case_start = line.place(cells.offset(0));
        }
        self.pending.extend(cells.values(&syntax.alphabet));
        let count = self.pending.len() as u32;
        if count < syntax.cells_per_case() {
            if syntax.may_lack_goal() && count == syntax.size.cells() {
                let message = "this board has no target on its line, and may be a start or a case";
                let error = InputError::new(self.case_start, InputFault::Unfinished, message);
                return Err(error.hinting([Hint::GoalOrPairs]));
            }
            return Ok(None);
        }
        let case = syntax.case(&self.pending);
        self.pending.clear();
        let case = case.map_err(|why| InputError::new(self.case_start, InputFault::Tiles, why))?;
        Ok(Some((case, self.case_start.0)))
    }

    pub(super) fn end_input(&self, syntax: &Syntax, cases: u64) -> Result<(), InputError> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let message = format!(
            "the input ends inside the case that begins here, after {}; complete the case or remove it",
            self.progress(syntax)
        );
        // A Flip Game board is half a case of the default puzzle.
        let is_lone_board = self.pending.len() as u32 == syntax.size.cells();
        let is_flip = is_lone_board && cases == 0 && syntax.alphabet.spellings[0] == ['0', '1'];
        let error = InputError::new(self.case_start, InputFault::Unfinished, message);
        Err(self.with_count_hint(error, syntax).hinting(is_flip.then_some(Hint::FlipGame)))
    }

    /// Checks that the line can come next, and that it can mean only one thing.
    fn check(&self, syntax: &Syntax, line: Line<'_>, cells: &Cells) -> Result<(), InputError> {
        check_shape(syntax, line, cells)?;
        let (size, count, before) = (syntax.size, cells.count(), self.pending.len() as u32);
        let fails = |fault, message: &str| Err(line.error(cells.offset(0), fault, message));
        if !before.is_multiple_of(count) {
            let message = format!(
                "a whole {} begins here, but the case from line {} has only {}; complete that case or remove it",
                if count == size.cells() { "board" } else { "case" },
                self.case_start.0,
                self.progress(syntax),
            );
            return fails(InputFault::Unfinished, &message);
        }
        if self.is_array
            && !(before + count).is_multiple_of(size.cells())
            && line.text.contains("]]")
        {
            let message = format!("this row ends a list inside a {size} board; reshape the array");
            return fails(InputFault::LineShape, &message).map_err(|e| e.hinting([Hint::Size]));
        }
        if count != size.cells() || syntax.shape != Shape::Pair {
            return Ok(());
        }
        if self.is_array || line.text.matches('[').count() != line.text.matches(']').count() {
            return Ok(());
        }
        let ends = line.text.trim_matches([' ', '"']);
        let is_delimiter =
            |sign: char| DELIMITERS.contains(&sign) && !syntax.alphabet.is_cell(sign);
        if ends.starts_with(is_delimiter) || ends.ends_with(is_delimiter) {
            let message = "this line has one board, and the field beside it is empty; give both boards, or remove the line or its spare separator";
            return fails(InputFault::Unfinished, message);
        }
        if size.rows() == 2 && !syntax.has_statement && is_halved(cells) && !line.text.contains('/')
        {
            let message = "this line may be the two rows of one board, or rows of two boards side by side; join the rows of a board with '/', or put one board below the other";
            return fails(InputFault::LineShape, message);
        }
        Ok(())
    }

    /// Refuses blank lines inside a board, which show that the boards have another height.
    fn check_spacing(&mut self, size: Size, cases: u64) -> Result<(), InputError> {
        let blanks = std::mem::take(&mut self.blanks);
        if (self.pending.len() as u32).is_multiple_of(size.cells()) {
            if blanks.count > self.row_spacing.map_or(0, |usual| usual.count) {
                self.block_rows = 0;
            }
        } else if let usual = *self.row_spacing.get_or_insert(blanks)
            && blanks.count != usual.count
        {
            let odd = if blanks.count > usual.count { blanks } else { usual };
            // The fast reader counts no rows, but it never reads the first cases.
            let is_known = cases < 2 && blanks.count > usual.count;
            let fitting = Size::new(self.block_rows, size.columns()).ok().filter(|_| is_known);
            let message = format!("this blank line falls inside a {size} board; remove it");
            let error = InputError::new((odd.last_line, 1), InputFault::Unfinished, message);
            return Err(error.hinting([fitting.map_or(Hint::Size, Hint::SizeOf)]));
        }
        self.block_rows = self.block_rows.saturating_add(1);
        Ok(())
    }

    /// Words how much of the incomplete case has been read.
    fn progress(&self, Syntax { size, shape, .. }: &Syntax) -> String {
        let rows = self.pending.len() as u32 / size.columns();
        format!("{rows} of its {} rows", shape.boards() * size.rows())
    }

    /// A count line either is an error itself, or passes as a row and leaves one row over.
    fn with_count_hint(&self, error: InputError, syntax: &Syntax) -> InputError {
        let has_spare_row = self.pending.len() as u32 == syntax.size.columns();
        let suspect = self.possible_count_line.filter(|&line| line == error.line || has_spare_row);
        error.hinting(suspect.map(Hint::CountLine))
    }
}

/// Whether the strongest separator of a line that is no nested list stands in its middle alone.
fn is_halved(cells: &Cells) -> bool {
    let (left, right) = cells.list.split_at(cells.list.len() / 2);
    let mut others = left[1..].iter().chain(&right[1..]);
    (Gap::Narrow..Gap::Nested).contains(&right[0].gap) && others.all(|cell| cell.gap < right[0].gap)
}

/// Checks that a line, which is not blank, is one row, one board or one case.
pub(super) fn check_shape(
    syntax: &Syntax,
    line: Line<'_>,
    cells: &Cells,
) -> Result<(), InputError> {
    if let Some((offset, character)) = cells.stray {
        let cause = if character == CONTROL_Z {
            "a Ctrl-Z closes the input here, but more follows; remove it".into()
        } else if character == char::REPLACEMENT_CHARACTER {
            "these bytes are not UTF-8; save the input as UTF-8".into()
        } else if syntax.is_error_value(&line.text[offset..]) {
            ERROR_VALUE.into()
        } else if cells.count() == syntax.cells_per_case() {
            format!(
                "{character:?} follows a whole case; begin a remark with ' #', or name the columns in a header"
            )
        } else {
            let cause = format!(
                "{character:?} is not a cell; write cells as {}, and begin a title or comment with '#'",
                syntax.alphabet.listed()
            );
            return Err(line
                .error(offset, InputFault::StraySymbol, cause)
                .hinting(syntax.stray_hint()));
        };
        return Err(line.error(offset, InputFault::StraySymbol, cause));
    }
    if !syntax.lengths().contains(&cells.count()) {
        return Err(wrong_length(syntax, line, cells));
    }
    cells.uneven(syntax.size).map_or(Ok(()), |offset| {
        let message = format!(
            "the cells are grouped unevenly for a {} board; put separators between all cells, between rows or between boards",
            syntax.size
        );
        Err(line.error(offset, InputFault::LineShape, message).hinting([Hint::Size]))
    })
}

fn wrong_length(syntax: &Syntax, line: Line<'_>, cells: &Cells) -> InputError {
    let (count, [row, board, case]) = (cells.count(), syntax.lengths());
    let (spare, has_pairs) = syntax.shape.spare_board();
    let (remedy, hints): (&str, &[Hint]) = if syntax.shape != Shape::Pair && count == 2 * board {
        (&format!("remove {spare}"), &[has_pairs])
    } else if count == 2 * row {
        ("if these are two boards side by side, put one below the other", &[Hint::Size])
    } else if count < case && count != row + 1 {
        ("restore the missing cells (a spreadsheet drops leading zeros)", &[Hint::Size])
    } else if count > case && cells.list[1..].iter().any(|cell| cell.gap > Gap::None) {
        ("remove the extra cells", &[Hint::Size, Hint::Columns])
    } else {
        ("remove the extra cells", &[Hint::Size])
    };
    let (found, offset) = match [row, board, case].into_iter().rfind(|&length| length < count) {
        _ if count > MAX_CELLS as u32 => {
            (format!("more than {MAX_CELLS} cells"), cells.offset(count - 1))
        }
        Some(length) => (plural(count, "cell"), cells.offset(length)),
        None => (plural(count, "cell"), cells.offset(count - 1) + 1),
    };
    let case = if case > board { format!(", a case {case}") } else { String::new() };
    let message =
        format!("this line has {found}, but a row has {row} and a board {board}{case}; {remedy}");
    line.error(offset, InputFault::LineShape, message).hinting(hints.iter().copied())
}
