//! Looks at the first line of the cases, which shows whether the lines above it were understood.

use std::ops::Range;

use super::fields::{self, DELIMITERS, Field, first_delimiter};
use super::header::{self, Header};
use super::names::ColumnName;
use super::table::CaseTable;
use super::{Grammar, Outcome, Shape, title};
use crate::problem::Columns;
use crate::text::{Batch, Hint, InputError, InputFault, InputNote};

impl Grammar {
    /// Makes a title of a guessed header if the first line under it is no row of its table.
    pub(super) fn try_header(&mut self, batch: &mut Batch) -> Outcome {
        let (Some(table), Some(named)) = (&self.table, &self.preamble.names) else { return Ok(()) };
        if self.line.is_comment || title::is_underline(&self.line.text) {
            return Ok(());
        }
        let CaseTable { header, delimiter, .. } = table;
        let is_row = self.read_row(table).is_ok();
        let has_its_fields = fields::ranges(&self.line.text, *delimiter)
            .is_ok_and(|fields| fields.len() == header.names.len());
        let begins_board = self.size.rows() > 1
            && self.line.stray.is_none()
            && self.line.count() == self.size.columns();
        // A title may hold a comma; the plain case under it then lacks the other columns.
        let is_plain_case = !is_row
            && !header.is_reversed()
            && self.is_plain_case()
            && !self.line.has_empty_field();
        if !(begins_board || is_plain_case || named.may_be_prose && !(is_row && has_its_fields)) {
            return Ok(());
        }
        // In prose, the names must be as close as in `target and start`.
        let is_meant = !named.may_be_prose
            || header.parts[0][0] <= 2 && header.columns().any(|column| column == 0);
        if header.is_reversed() && !named.is_comment && is_meant {
            let message = "this header puts the target before the start, and its rows do not fit it; exchange the boards, or give each row every column";
            return Err(InputError::new((named.number, 1), InputFault::ColumnOrder, message));
        }
        self.dismiss_header(batch);
        Ok(())
    }

    /// Sets up the table at its first row, for columns that the user chose by position. Its
    /// delimiter is the first under which those columns hold a case.
    pub(super) fn find_first_row(&mut self, columns: &Columns, is_title: bool) -> Outcome {
        let may_be_skipped = is_title || self.line.is_comment;
        let header = match Header::chosen(columns, Vec::new(), self.shape.boards()) {
            _ if self.table.is_some() => return Ok(()),
            Ok(header) => header,
            Err(_) if may_be_skipped => return Ok(()),
            Err(wanted) => return Err(self.lacks_header_with(columns, wanted)),
        };
        let text = &self.line.text;
        let table = |delimiter: char| CaseTable::new(header.clone(), delimiter, false);
        let reads = |table: &CaseTable| !self.is_no_row(table) && self.read_row(table).is_ok();
        // A row that has lost its board must not pass for a title.
        let has_number = |field: &str| field.trim().parse::<f64>().is_ok();
        let is_broken_row = !may_be_skipped
            || !self.line.is_comment
                && (self.preamble.has_passed_header()
                    || text.split([',', ';', '\t']).any(has_number));
        let broken = || is_broken_row.then(|| table(first_delimiter(text)));
        self.table = DELIMITERS.into_iter().map(table).find(reads).or_else(broken);
        Ok(())
    }

    /// Looks at the first line of the cases for signs that its columns are not what they seem.
    pub(super) fn check_first_line(&self, batch: &mut Batch) -> Outcome {
        let (text, names) = (&self.line.text, self.preamble.names.as_ref());
        if self.counts_columns() {
            batch.notes.push(InputNote::CountsColumns(self.line_number));
        }
        match (&self.table, names) {
            _ if self.preamble.columns.is_some() || title::is_underline(text) => {}
            (Some(CaseTable { header, delimiter, .. }), Some(named)) => {
                let row = fields::split(text, *delimiter).unwrap_or_default();
                self.check_vague_start(header, &row)?;
                if header.has_unordered_numbers() {
                    let columns = Columns::at(header.columns());
                    batch.notes.push(InputNote::Numbered { line: named.number, columns });
                }
            }
            (None, Some(named))
                if named.warns_of_order && matches!(self.shape, Shape::Target(_)) =>
            {
                let message =
                    "the start is fixed, and a case is only its target; remove the start's column";
                let error = InputError::new((named.number, 1), InputFault::ColumnOrder, message);
                return Err(error.hinting([Hint::Start]));
            }
            (None, Some(named)) if named.warns_of_order => {
                let count = |line| header::names_in(line, first_delimiter(&named.text)).len();
                if !named.is_comment || count(text) == count(&named.text) {
                    let message = "by these names the first board is not the start; call the columns `start` and `target`, or remove this line if it is a title";
                    let error =
                        InputError::new((named.number, 1), InputFault::ColumnOrder, message);
                    return Err(error.hinting([Hint::Columns]));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Stops at a first row that makes a name such as `other_board` doubtful as the start: another
    /// board stands before it, or after it while the named one is a goal already.
    pub(super) fn check_vague_start(&self, header: &Header, fields: &[Field<'_>]) -> Outcome {
        let is_doubtful = |name: &&ColumnName| name.is_vague() && !name.other_words().is_empty();
        let Some(name) = header.start_name().filter(is_doubtful) else { return Ok(()) };
        let holds_board = |columns: Range<usize>| {
            let others = columns.filter(|&column| {
                header.columns().all(|read| read != column)
                    && !header.names.get(column).is_some_and(ColumnName::is_never_start)
            });
            let texts = others.filter_map(|column| Some(fields.get(column)?.text.as_ref()));
            self.holds_most_of_a_board(&Vec::from_iter(texts).join(" "))
        };
        let (start, first) = (&header.parts[0], header.parts[0][0]);
        if holds_board(0..first)
            || holds_board(first..fields.len())
                && self.is_fixed_board(start.iter().filter_map(|&column| fields.get(column)))
        {
            let message = format!(
                "the name {:?} does not make its column the start, as another column holds a board too; call the start's column `start`",
                name.text
            );
            return Err(self.error(1, InputFault::ColumnOrder, message).hinting([Hint::Columns]));
        }
        Ok(())
    }
}
