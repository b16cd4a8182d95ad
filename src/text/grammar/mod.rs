//! The one grammar of case input: characters make lines, lines make boards, boards make cases.

mod advice;

use super::alphabet::{Alphabet, Meaning, narrow};
use super::decode::CONTROL_Z;
use super::line::{Line, MAX_LINE_CELLS};
use super::title::Columns;
use super::{Batch, InputError, InputFault, InputNote, plural, title};
use crate::puzzle::{Board, Case, Puzzle, Size};

const MAX_TITLE_LINES: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    NotWanted,
    Awaited,
    Given(u64),
}

type Outcome = Result<(), InputError>;

#[derive(Debug)]
pub(super) struct Grammar {
    pub(super) size: Size,
    pub(super) boards_per_case: u32,
    pub(super) alphabet: Alphabet,
    pub(super) count: Count,
    pub(super) line_number: u64,
    cases: u64,
    line: Line,
    after_carriage_return: bool,
    /// Where a Ctrl-Z closed the input.
    closed_at: Option<(u64, u64)>,
    title_lines: u32,
    header: Option<Columns>,
    two_rows_noted: bool,
    /// The cells of an incomplete case, how many they are, and where they began.
    pending: u128,
    pending_cells: u32,
    case_start: (u64, u64),
    /// The first line of cells, if it could also be a count line.
    possible_count_line: Option<u64>,
}

impl Grammar {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size(),
            boards_per_case: puzzle.boards_per_case(),
            alphabet: Alphabet::new(puzzle),
            count: Count::NotWanted,
            line_number: 1,
            cases: 0,
            line: Line::default(),
            after_carriage_return: false,
            closed_at: None,
            title_lines: 0,
            header: None,
            two_rows_noted: false,
            pending: 0,
            pending_cells: 0,
            case_start: (1, 1),
            possible_count_line: None,
        }
    }

    /// How many lines that each hold one plain case may be taken now without passing through here.
    #[inline]
    pub(super) fn room_for_case_lines(&self) -> u64 {
        let between_cases = self.line.length == 0 && self.pending_cells == 0 && self.cases > 0;
        match self.count {
            _ if !between_cases || self.after_carriage_return || self.closed_at.is_some() => 0,
            Count::Given(count) => count - self.cases,
            _ => u64::MAX,
        }
    }

    pub(super) fn skip_case_lines(&mut self, lines: u64) {
        self.line_number += lines;
        self.cases += lines;
    }

    pub(super) fn push(&mut self, character: char, batch: &mut Batch) -> Outcome {
        let after_carriage_return =
            std::mem::replace(&mut self.after_carriage_return, character == '\r');
        match character {
            '\n' if after_carriage_return => return Ok(()),
            '\n' | '\r' => return self.end_line(batch),
            _ => self.line.length += 1,
        }
        if character == CONTROL_Z {
            self.closed_at.get_or_insert((self.line_number, self.line.length));
            return Ok(());
        }
        if let Some((line, column)) = self.closed_at.filter(|_| !character.is_whitespace()) {
            let message = "a Ctrl-Z closes the input here, but more follows; remove it".into();
            return Err(InputError { line, column, fault: InputFault::StraySymbol, message });
        }

        let meaning = self.alphabet.meaning(character);
        let above_cases = self.is_above_cases();
        let line = &mut self.line;
        line.is_comment |= meaning == Meaning::Other && line.is_blank() && narrow(character) == '#';
        if above_cases || line.is_comment {
            line.keep_text(character, meaning);
        }
        match meaning {
            Meaning::Separator => line.commas += u64::from(matches!(character, ',' | ';')),
            // Binary data, or UTF-16 without its mark, is no title and need not be read to its end.
            Meaning::Other if !line.is_comment && (!above_cases || character == '\0') => {
                return Err(self.stray(character, self.line.length));
            }
            Meaning::Other => _ = line.stray.get_or_insert((character, line.length)),
            Meaning::Cell(_) if line.stray.is_some() => {}
            Meaning::Cell(_) if line.cells() == MAX_LINE_CELLS => {
                let found = format!("more than {MAX_LINE_CELLS} cells");
                return Err(self.wrong_length(self.line.length, &found));
            }
            Meaning::Cell(set) => {
                line.bits = line.bits << 1 | u128::from(set);
                line.columns.push(line.length);
            }
        }
        Ok(())
    }

    pub(super) fn end_input(&mut self, batch: &mut Batch) -> Outcome {
        if self.line.length > 0 {
            self.end_line(batch)?;
        }
        if self.pending_cells > 0 {
            let (line, column) = self.case_start;
            let message = format!(
                "the input ends inside the case that begins here, after {}; complete the case or remove it{}{}",
                self.progress(),
                self.count_hint(),
                self.flip_hint()
            );
            return Err(InputError { line, column, fault: InputFault::Unfinished, message });
        }
        match self.count {
            Count::Given(count) if count == self.cases => Ok(()),
            Count::Given(count) => {
                let (promised, found) = (plural(count, "case"), self.cases);
                let message = format!(
                    "the count line promises {promised}, but the input ends after {found}; correct the count"
                );
                Err(self.error(1, InputFault::Count, message))
            }
            _ if self.cases > 0 => Ok(()),
            _ => {
                let [clear, set] = self.alphabet.pairs[0];
                let boards =
                    if self.boards_per_case == 2 { "a start and a target" } else { "a board" };
                let message = format!(
                    "the input holds no case; give {boards} of {} cells, written with {clear:?} and {set:?}",
                    self.size
                );
                Err(self.error(1, InputFault::Empty, message))
            }
        }
    }

    pub(super) fn unreadable(&self, error: &std::io::Error) -> InputError {
        let message = format!("the input cannot be read: {error}; name a readable file");
        self.error(self.line.length + 1, InputFault::Unreadable, message)
    }

    fn is_above_cases(&self) -> bool {
        self.cases == 0 && self.pending_cells == 0
    }

    fn end_line(&mut self, batch: &mut Batch) -> Outcome {
        let line = &self.line;
        if self.is_above_cases() && self.count == Count::NotWanted && !line.is_blank() {
            self.possible_count_line = line.as_count().map(|_| self.line_number);
        }
        match line.stray {
            _ if line.is_blank() => {}
            Some((_, column)) if line.is_comment => {
                if title::is_spreadsheet_error(&line.text) {
                    let message =
                        "this is a spreadsheet's error value, not a comment; restore the cells";
                    return Err(self.error(column, InputFault::StraySymbol, message.into()));
                }
            }
            Some(_)
                if self.title_lines < MAX_TITLE_LINES
                    && title::is_title(&line.text, &self.alphabet, self.size) =>
            {
                self.header = title::columns(&line.text).filter(|_| self.boards_per_case == 2);
                if self.header == Some(Columns::TargetFirst) {
                    let message =
                        "this header puts the target before the start; exchange the columns";
                    return Err(self.error(1, InputFault::ColumnOrder, message.into()));
                }
                self.title_lines += 1;
                batch.notes.push(InputNote::Title(self.line_number));
            }
            _ if self.count == Count::Awaited => {
                let message = "--counted expects the number of cases on this line; add it, or leave out --counted";
                let missing = || self.error(1, InputFault::Count, message.into());
                self.count = Count::Given(line.as_count().ok_or_else(missing)?);
            }
            Some((character, column)) => return Err(self.stray(character, column)),
            None => self.take_cells(batch)?,
        }
        self.line.clear();
        self.line_number += 1;
        Ok(())
    }

    fn take_cells(&mut self, batch: &mut Batch) -> Outcome {
        let (line, cells) = (&self.line, self.line.cells());
        let board = self.size.cells();
        let lengths = [self.size.columns(), board, self.boards_per_case * board];
        if !lengths.contains(&cells) {
            let column = match lengths.iter().rfind(|&&length| length < cells) {
                Some(&length) => line.columns[length as usize],
                None => line.columns[cells as usize - 1] + 1,
            };
            return Err(self.wrong_length(column, &plural(cells, "cell")));
        }
        if let Some(column) = line.uneven_group(self.size) {
            let message = format!(
                "the cells are grouped unevenly for a {} board; put separators between all cells, between rows or between boards",
                self.size
            );
            return Err(self.error(column, InputFault::LineShape, message + &self.count_hint()));
        }
        if self.header.is_some() && cells == board && line.commas == 1 && line.groups() == 1 {
            let message =
                "one of the two columns is empty here; give both boards, or remove the line";
            return Err(self.error(line.columns[0], InputFault::Unfinished, message.into()));
        }
        if !self.pending_cells.is_multiple_of(cells) {
            let message = format!(
                "a whole {} begins here, but the case from line {} has only {}; complete that case or remove it{}",
                if cells == board { "board" } else { "case" },
                self.case_start.0,
                self.progress(),
                self.count_hint()
            );
            return Err(self.error(line.columns[0], InputFault::Unfinished, message));
        }
        if self.count == Count::Given(self.cases) {
            let message = format!(
                "the count line promises {}, but another begins here; correct the count",
                plural(self.cases, "case")
            );
            return Err(self.error(line.columns[0], InputFault::Count, message));
        }

        let is_two_rows = self.size.rows() == 2 && cells == board && line.groups() == 2;
        if is_two_rows
            && self.boards_per_case == 2
            && !std::mem::replace(&mut self.two_rows_noted, true)
        {
            batch.notes.push(InputNote::TwoRows(self.line_number));
        }
        if self.pending_cells == 0 {
            self.case_start = (self.line_number, line.columns[0]);
        }
        self.pending = self.pending.unbounded_shl(cells) | line.bits;
        self.pending_cells += cells;
        if self.pending_cells == lengths[2] {
            let last = Board(self.pending as u64 & self.size.full_mask());
            let first = Board((self.pending >> board) as u64);
            batch.begin_lines_at(self.case_start.0);
            batch.cases.push(if self.boards_per_case == 2 {
                Case::pair(first, last)
            } else {
                Case::to_goal(last)
            });
            (self.pending, self.pending_cells) = (0, 0);
            self.cases += 1;
        }
        Ok(())
    }
}
