//! The one grammar of case input: characters make lines, lines make boards, boards make cases.
//!
//! `preamble` deals with the lines above the cases, `title` tells which of them may be skipped, and
//! `first_row` checks what was made of them. They may make the input a `table`, or JSON Lines
//! (`json`). There each line is one case, and a `header` says which `fields` hold its boards, going
//! by their `names`. `advice` words the errors, `diagnosis` improves on them, and `repeat` is what
//! the fast reader needs to know. Before all that, `respell` turns a problem's texts into symbols.

mod advice;
mod diagnosis;
mod fields;
mod first_row;
mod header;
mod json;
mod line;
mod names;
mod preamble;
mod repeat;
mod respell;
mod spacing;
mod table;
mod title;

use line::{Line, MAX_LINE_CELLS, MAX_TEXT_BYTES};
use preamble::Preamble;
pub(super) use repeat::{Role, Stride};
pub(super) use respell::Respelling;
use spacing::Spacing;
use table::CaseTable;

use super::alphabet::{Alphabet, Meaning, narrow};
use super::decode::CONTROL_Z;
use super::{Batch, Hint, InputError, InputFault, InputNote, plural};
use crate::puzzle::{Board, Case, Puzzle, Size};

/// Whether the input begins with a line that gives its number of cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CountLine {
    NotWanted,
    Awaited,
    /// There may be a count line, of up to this many cases.
    Possible(u64),
    Given(u64),
}

impl CountLine {
    /// Whether a first line that could also be cells is to be taken for this number of cases. It must
    /// be within the problem's bound, or small if there is none.
    fn allows(self, number: u64) -> bool {
        match self {
            Self::Awaited => true,
            Self::Possible(most) => number <= if most == u64::MAX { 9999 } else { most },
            Self::NotWanted | Self::Given(_) => false,
        }
    }
}

/// The boards that the text of one case gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Start,
    Pair,
    /// Only the target is given, and this is the start.
    Target(Board),
}

impl Shape {
    pub(super) fn boards(self) -> u32 {
        if self == Self::Pair { 2 } else { 1 }
    }

    /// Which of two boards a case of one board must do without, and the hint that it may have both.
    fn spare_board(self) -> (&'static str, Hint) {
        match self {
            Self::Target(_) => ("the start, which this puzzle fixes", Hint::Start),
            Self::Start | Self::Pair => ("the second board", Hint::Pairs),
        }
    }

    /// Completes a case that was read as if its first board were its start.
    fn complete(self, case: &mut Case) {
        if let Self::Target(start) = self {
            *case = Case::pair(start, case.start);
        }
    }
}

type Outcome = Result<(), InputError>;

/// The state of the reading. It takes one character at a time, so an input may be cut anywhere.
#[derive(Debug)]
pub(super) struct Grammar {
    pub(super) size: Size,
    pub(super) shape: Shape,
    pub(super) respelling: Option<Respelling>,
    pub(super) alphabet: Alphabet,
    pub(super) bits: u32,
    has_many_kinds: bool,
    pub(super) has_distinct_tiles: bool,
    pub(super) count: CountLine,
    goals: Vec<Board>,
    pub(super) preamble: Preamble,
    line_number: u64,
    /// How the rows are read, once a header or the user's choice of columns has made the input a
    /// table.
    table: Option<CaseTable>,
    /// What the keys mean, once a first object has made the input JSON Lines.
    json: Option<json::Keys>,
    pub(super) cases: u64,
    line: Line,
    after_carriage_return: bool,
    /// The line and the column of a Ctrl-Z, with which DOS tools end a file.
    closed_at: Option<(u64, u64)>,
    /// How many brackets are open. Inside them a comma continues a list, and does not end a field.
    open_brackets: u8,
    spacing: Spacing,
    /// Whether two lines of one board each still get a note when they are paired.
    pub(super) notes_pairing: bool,
    two_rows_noted: bool,
    height_noted: bool,
    /// The cells of an incomplete case, and where they began.
    pending: Vec<u8>,
    case_start: (u64, u64),
    /// The number of the first line of cells, if it could also be a count line. A later error then
    /// mentions that.
    possible_count_line: Option<u64>,
}

impl Grammar {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size(),
            shape: match (puzzle.start(), puzzle.goals()) {
                (Some(start), _) => Shape::Target(start),
                (None, []) => Shape::Pair,
                (None, _) => Shape::Start,
            },
            respelling: None,
            alphabet: Alphabet::new(puzzle),
            bits: puzzle.cell_bits(),
            has_many_kinds: puzzle.has_many_kinds(),
            has_distinct_tiles: puzzle.has_distinct_tiles(),
            count: CountLine::NotWanted,
            goals: puzzle.goals().to_vec(),
            preamble: Preamble::default(),
            line_number: 1,
            table: None,
            json: None,
            cases: 0,
            line: Line::default(),
            after_carriage_return: false,
            closed_at: None,
            open_brackets: 0,
            spacing: Spacing::default(),
            notes_pairing: puzzle.has_many_kinds(),
            two_rows_noted: false,
            height_noted: false,
            pending: Vec::new(),
            case_start: (1, 1),
            possible_count_line: None,
        }
    }

    /// As [`push`](Self::push), for text in the puzzle's symbols.
    #[inline]
    fn push_symbol(&mut self, character: char, batch: &mut Batch) -> Outcome {
        let after_carriage_return =
            std::mem::replace(&mut self.after_carriage_return, character == '\r');
        match character {
            '\n' if after_carriage_return => return Ok(()),
            '\n' | '\r' if self.is_inside_quotes() => {
                self.line.text.push('\n');
                self.line.breaks += 1;
                return Ok(());
            }
            '\n' | '\r' => return self.end_line(batch),
            _ => self.line.length += 1,
        }
        if character == CONTROL_Z {
            self.closed_at.get_or_insert((self.line_number, self.line.length));
            return Ok(());
        }
        if let Some(place) = self.closed_at.filter(|_| !character.is_whitespace()) {
            let message = "a Ctrl-Z closes the input here, but more follows; remove it";
            return Err(InputError::new(place, InputFault::StraySymbol, message));
        }

        let meaning = self.alphabet.meaning(character);
        let in_table =
            self.table.is_some() || self.json.is_some() || self.preamble.columns.is_some();
        let line = &mut self.line;
        let may_hold_text = in_table || (self.cases == 0 && self.pending.is_empty());
        line.is_comment |= meaning == Meaning::Other && line.is_blank() && narrow(character) == '#';
        if line.text.len() >= MAX_TEXT_BYTES {
            if in_table && !line.is_comment {
                let message = "a row of a table is at most 64 KiB long; shorten its other columns";
                return Err(self.error(self.line.length, InputFault::LineShape, message));
            }
        } else if may_hold_text || line.is_comment {
            line.text.push(character);
        }
        match meaning {
            Meaning::Separator => match narrow(character) {
                '(' | '[' | '{' if line.stray.is_none() => {
                    self.open_brackets = self.open_brackets.saturating_add(1)
                }
                ')' | ']' | '}' if line.stray.is_none() => {
                    self.open_brackets = self.open_brackets.saturating_sub(1)
                }
                ',' | ';' | '\t' if self.open_brackets == 0 => line.end_field(character),
                _ => {}
            },
            // Binary data, or UTF-16 without its mark, is no title and need not be read to its end.
            Meaning::Other if !line.is_comment && (!may_hold_text || character == '\0') => {
                let column = line.length;
                line.stray.get_or_insert((character, column));
                return Err(self.stray(character, column));
            }
            Meaning::Other => _ = line.stray.get_or_insert((character, line.length)),
            Meaning::Cell(cell) if line.count() < MAX_LINE_CELLS => {
                line.add_cell(cell, line.length)
            }
            Meaning::Cell(_) if in_table || line.stray.is_some() => {
                line.stray.get_or_insert((character, line.length));
            }
            Meaning::Cell(_) => {
                let found = format!("more than {MAX_LINE_CELLS} cells");
                return Err(self.wrong_length(self.line.length, &found));
            }
        }
        Ok(())
    }

    pub(super) fn end_input(&mut self, batch: &mut Batch) -> Outcome {
        self.release_line(batch)?;
        if self.line.length > 0 {
            self.end_line(batch)?;
        }
        match self.count {
            _ if !self.pending.is_empty() => Err(self.ends_inside_case()),
            CountLine::Given(count) if count == self.cases => Ok(()),
            CountLine::Given(count) => {
                let (promised, found) = (plural(count, "case"), self.cases);
                let message = format!(
                    "the count line promises {promised}, but the input ends after {found}; correct the count"
                );
                Err(self.error(1, InputFault::Count, message))
            }
            _ if self.cases > 0 => Ok(()),
            _ => Err(self.holds_no_case()),
        }
    }

    pub(super) fn unreadable(&self, error: std::io::Error) -> InputError {
        InputError::unreadable((self.line_number, self.line.length + 1), error)
    }

    fn is_above_cases(&self) -> bool {
        self.cases == 0 && self.pending.is_empty()
    }

    fn cells_per_case(&self) -> u32 {
        self.shape.boards() * self.size.cells()
    }

    /// The numbers of cells that a plain line may have: a row, a board or a case.
    fn lengths(&self) -> [u32; 3] {
        [self.size.columns(), self.size.cells(), self.cells_per_case()]
    }

    fn end_line(&mut self, batch: &mut Batch) -> Outcome {
        let lengths = self.lengths();
        self.line.read_numbers(&self.alphabet, self.size, &lengths);
        let first = self.line.text.trim_start().chars().next();
        self.preamble.opening = self.preamble.opening.or(first);
        // In JSON Lines, `{}` is a case that lacks its boards.
        if self.line.is_blank() && (self.json.is_none() || first.is_none()) {
            self.take_blank_line(batch);
        } else if !(self.is_above_cases() && self.take_preamble(batch)?) {
            match self.line.stray {
                _ if self.json.is_some() => self.take_object(batch)?,
                _ if self.table.is_some() => self.take_row(batch)?,
                Some((_, column)) if self.line.is_comment => {
                    if title::is_error_value(&self.line.text, false) {
                        let message =
                            "this is a spreadsheet's error value, not a comment; restore the cells";
                        return Err(self.error(column, InputFault::StraySymbol, message));
                    }
                }
                Some((character, column)) => return Err(self.stray(character, column)),
                None => self.take_cells(batch)?,
            }
        }
        self.line_number += 1 + self.line.breaks;
        self.line.clear();
        if self.table.is_some() {
            self.open_brackets = 0;
        }
        Ok(())
    }

    /// A blank line is ignored, but gets a note if it suggests that the boards have another height.
    fn take_blank_line(&mut self, batch: &mut Batch) {
        let cuts_board = !(self.pending.len() as u32).is_multiple_of(self.size.cells());
        if let Some(rows @ 2..) = self.spacing.blank()
            && cuts_board
            && !std::mem::replace(&mut self.height_noted, true)
        {
            let fitting = Size::new(rows.try_into().unwrap_or(0), self.size.columns()).ok();
            batch.notes.push(InputNote::Height { line: self.line_number, fitting });
        }
    }

    /// Takes a plain line, which must be a row, a board or a whole case.
    fn take_cells(&mut self, batch: &mut Batch) -> Outcome {
        let (line, cells) = (&self.line, self.line.count());
        let (board, lengths) = (self.size.cells(), self.lengths());
        if !lengths.contains(&cells) {
            let column = match lengths.iter().rfind(|&&length| length < cells) {
                Some(&length) => line.columns[length as usize],
                None => line.columns[cells as usize - 1] + 1,
            };
            return Err(self.wrong_length(column, &plural(cells, "cell")));
        }
        if let Some(column) = line.uneven_group(self.size) {
            return Err(self.uneven(column));
        }
        let is_half_a_case = cells == board && self.shape.boards() == 2;
        if is_half_a_case && line.has_empty_field() {
            let message = "this line has one board, and the field beside it is empty; give both boards, or remove the line or its spare separator";
            return Err(self.error(line.columns[0], InputFault::Unfinished, message));
        }
        if !(self.pending.len() as u32).is_multiple_of(cells) {
            return Err(self.begins_too_soon());
        }
        if self.pending.is_empty() {
            self.begin_case(line.columns[0])?;
        }

        let is_two_rows = is_half_a_case && self.size.rows() == 2 && self.line.groups() == 2;
        if is_two_rows && !std::mem::replace(&mut self.two_rows_noted, true) {
            batch.notes.push(InputNote::TwoRows(self.line_number));
        }
        if is_half_a_case && !self.pending.is_empty() && std::mem::take(&mut self.notes_pairing) {
            batch.notes.push(InputNote::Paired(self.case_start.0));
        }
        if cells < board {
            self.spacing.row()
        } else {
            self.spacing.whole_board()
        }
        self.pending.extend(&self.line.cells);
        if self.pending.len() == lengths[2] as usize {
            self.finish_case(batch)?;
        }
        Ok(())
    }

    /// Takes the cells of a row of a table, or of a JSON object.
    fn take_whole_case(&mut self, cells: Vec<u8>, batch: &mut Batch) -> Outcome {
        self.begin_case(1)?;
        self.pending = cells;
        self.finish_case(batch)
    }

    fn begin_case(&mut self, column: u64) -> Outcome {
        if self.count == CountLine::Given(self.cases) {
            let message = format!(
                "the count line promises {}, but another begins here; correct the count",
                plural(self.cases, "case")
            );
            return Err(self.error(column, InputFault::Count, message));
        }
        self.case_start = (self.line_number, column);
        Ok(())
    }

    fn finish_case(&mut self, batch: &mut Batch) -> Outcome {
        self.pending
            .chunks(self.size.cells() as usize)
            .try_for_each(|board| self.check_tiles(board, self.case_start))?;
        let board = |cells: &[u8]| Board::from_cells(cells.iter().copied(), self.bits);
        let (start, target) = self.pending.split_at(self.size.cells() as usize);
        let mut case =
            Case { start: board(start), target: (!target.is_empty()).then(|| board(target)) };
        self.shape.complete(&mut case);
        batch.push(case, self.case_start.0);
        self.pending.clear();
        self.cases += 1;
        Ok(())
    }
}
