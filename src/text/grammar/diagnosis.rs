//! Looks at a file that has been refused for what it really is: a form that is not read, or a table
//! whose columns only need to be named. Nothing here changes which files are read.

use super::fields::{self, DELIMITERS, Field, first_delimiter};
use super::header::{names_in, numbered_groups};
use super::json::Object;
use super::names::{BoardRole, ColumnName};
use super::{CountLine, Grammar, Shape};
use crate::problem::Columns;
use crate::puzzle::{MAX_SYMBOLS, Size};
use crate::text::{Hint, InputError, InputFault};

/// More ways than these to choose the columns would be no help.
const MAX_SUGGESTIONS: usize = 2;

impl Grammar {
    /// Gives an error that has just stopped the reading a better cause, or more remedies.
    pub(in crate::text) fn diagnose(&self, mut error: InputError) -> InputError {
        let is_json_array = self.preamble.opening == Some('[') && self.preamble.has_json_key;
        if error.fault == InputFault::Count || is_json_array {
            return error;
        }
        if let Some(skipped) = self.preamble.skipped_object.as_ref().filter(|_| self.cases == 0) {
            return skipped.clone();
        }
        if let Some(message) = self.foreign_form(&error) {
            return InputError::new((error.line, error.column), error.fault, message);
        }
        if !self.is_above_cases() || self.line.is_blank() {
            return error;
        }
        let names = names_in(&self.line.text, first_delimiter(&self.line.text));
        let is_numbered =
            |name: &ColumnName| name.words == names[0].words && name.numbers.len() == 1;
        // A header such as `c0,c1` is made of the 15-puzzle's symbols, and may have been read as cells.
        let are_names =
            names.len() > 2 && !names[0].words.is_empty() && names.iter().all(is_numbered);
        if (self.counts_columns() || are_names) && !self.preamble.has_header {
            return InputError { hints: vec![Hint::Header], ..error };
        }
        if let Some(side @ 2..=8) = self.line.as_count(&self.alphabet)
            && self.count == CountLine::NotWanted
        {
            error.hints.extend(Size::new(side as u32, side as u32).ok().map(Hint::Side));
        }
        if self.preamble.columns.is_none() {
            self.suggest_columns(&mut error);
        }
        error
    }

    /// The cause and the remedy, if the input is in a form that is known but not read.
    fn foreign_form(&self, error: &InputError) -> Option<&'static str> {
        let text = self.line.text.trim_start();
        let sign = self.line.text.chars().nth(error.column as usize - 1);
        let is_float = |word: &&str| {
            word.contains('.') && word.parse::<f64>().is_ok_and(|cell| cell < MAX_SYMBOLS as f64)
        };
        let floats = self.alphabet.words(text).filter(is_float).count();
        let has_delimiter = self.table.as_ref().is_some_and(|table| table.delimiter != ' ');
        let is_cut_short =
            self.open_brackets > 0 && self.line.stray.is_some_and(|(sign, _)| sign == '.');
        Some(if sign == Some('.') && floats >= self.size.columns().max(2) as usize {
            "these cells are floats, as NumPy writes them; write whole numbers, with `astype(int)` or savetxt's `fmt=\"%d\"`"
        } else if self.json.is_some() || text.starts_with('{') && self.is_above_cases() {
            return None;
        } else if self.preamble.opening == Some('{') && self.preamble.has_json_key {
            "this JSON object is spread over several lines; write JSON Lines, with one whole object a line"
        } else if text.contains('|')
            && !self.alphabet.is_cell('|')
            && !has_delimiter
            && self.is_above_cases()
        {
            "'|' parts the columns of a Markdown table, which is not read; save it as CSV"
        } else if is_cut_short && (!self.is_above_cases() || text.contains("...")) {
            "NumPy prints `...` for what it leaves out of a long array; write the array with savetxt and `fmt=\"%d\"`"
        } else if text.contains("array([") || text.contains("tensor([") {
            "this is a printed NumPy array; write the array with savetxt and `fmt=\"%d\"`, or remove all but its brackets and cells"
        } else {
            return None;
        })
    }

    /// Adds the ways to choose columns of the line so that they hold a case.
    fn suggest_columns(&self, error: &mut InputError) {
        let text = &self.line.text;
        let read = |fields: &[Field<'_>], names: Vec<ColumnName>| {
            (self.boards_among(fields, &names), names)
        };
        let by_delimiter = |delimiter: char| {
            let names = self.preamble.names.as_ref().map(|line| names_in(&line.text, delimiter));
            Some(read(&fields::split(text, delimiter).ok()?, names.unwrap_or_default()))
        };
        let (boards, names) = match Object::parse(text) {
            Ok(object) => read(&object.values, object.names()),
            // The first delimiter wins among those that find as many boards.
            Err(_) => {
                let ways = DELIMITERS.into_iter().rev().filter_map(by_delimiter);
                ways.max_by_key(|(boards, _)| boards.len().min(2)).unwrap_or_default()
            }
        };
        let lacks_target = boards.len() == 1 && self.shape.boards() == 2 && self.has_many_kinds;
        if lacks_target && self.table.is_none() && !error.hints.contains(&Hint::Goal) {
            error.hints.push(Hint::Goal);
        }
        let cases = self.cases_among(&boards, &names);
        if !cases.is_empty() && !error.hints.contains(&Hint::Columns) {
            error.hints.push(Hint::Columns);
        }
        if cases.len() <= MAX_SUGGESTIONS {
            error.columns = cases.into_iter().map(Columns::at).collect();
        }
    }

    /// The columns of each board in a row: those that share a numbered name, or else the first few
    /// runs of fields that are a board as one field, as rows or as cells.
    fn boards_among(&self, fields: &[Field<'_>], names: &[ColumnName]) -> Vec<Vec<usize>> {
        let cells = self.size.cells();
        let is_board = |columns: &Vec<usize>| {
            let is_filled = |field: &&Field<'_>| self.alphabet.words(&field.text).next().is_some();
            let chosen =
                || columns.iter().filter_map(|&column| fields.get(column)).filter(is_filled);
            let found = self.cells_in(chosen(), cells);
            found.has_shape(cells, self.size)
                && chosen().count() == columns.len()
                && self.check_tiles(&found.cells, (0, 0)).is_ok()
        };
        let groups = numbered_groups(names).into_iter().filter(|group| group.len() > 1);
        let numbered = Vec::from_iter(groups.filter(is_board));
        if !numbered.is_empty() {
            return numbered;
        }
        let mut widths = vec![1, self.size.rows() as usize, cells as usize];
        widths.dedup();
        let runs = (0..fields.len())
            .flat_map(|first| widths.iter().map(move |width| Vec::from_iter(first..first + width)));
        runs.filter(is_board).take(2 * cells as usize).collect()
    }

    /// The columns of each case that the boards make, with the start first as far as the names tell.
    fn cases_among(&self, boards: &[Vec<usize>], names: &[ColumnName]) -> Vec<Vec<usize>> {
        let name = |board: &[usize]| names.get(board[0]);
        let is_never_start = |board: &[usize]| name(board).is_some_and(ColumnName::is_never_start);
        let is_start = |board: &[usize]| {
            name(board).is_some_and(|name| name.stands_for(BoardRole::Start) && !name.is_vague())
        };
        if let Shape::Target(_) = self.shape {
            return boards.iter().filter(|board| !is_start(board)).cloned().collect();
        }
        if self.shape == Shape::Start {
            let is_only = names.len() == 1 && self.preamble.opening != Some('{');
            return boards
                .iter()
                .filter(|board| is_only || !is_never_start(board))
                .cloned()
                .collect();
        }
        let mut cases = Vec::new();
        for (index, left) in boards.iter().enumerate() {
            for right in boards[index..]
                .iter()
                .filter(|right| !right.iter().any(|column| left.contains(column)))
            {
                let is_reversed = is_never_start(left) || is_start(right);
                cases.push(
                    if is_reversed { [&right[..], left] } else { [&left[..], right] }.concat(),
                );
            }
        }
        cases
    }
}
