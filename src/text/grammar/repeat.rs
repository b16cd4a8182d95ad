//! What the template reader needs from the grammar: what each byte of a case was, and how reading
//! more cases like it would change the grammar's state.

use super::fields;
use super::spacing::Spacing;
use super::table::CaseTable;
use super::{CountLine, Grammar};
use crate::text::Batch;
use crate::text::alphabet::Meaning;

/// What one byte of a case is to the grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::text) enum Role {
    /// The byte must be the same in every case, since any other could change the meaning.
    Fixed,
    Cell {
        board: usize,
        cell: usize,
    },
    /// The byte stands for all the text of an ignored field, which goes on until the byte `end`.
    Field {
        end: u8,
    },
}

/// All that the grammar remembers between two cases, as far as it bears on how the next is read.
#[derive(Debug, Clone, Copy)]
pub(in crate::text) struct Checkpoint {
    line: u64,
    punctuation: (bool, u8),
    spacing: Spacing,
}

/// How the grammar's state changed over one case. It can be repeated if the state ends as it began.
#[derive(Debug, Clone, Copy)]
pub(in crate::text) struct Stride {
    from: Checkpoint,
    to: Checkpoint,
    /// The number of lines, such as blank ones, that came before the case's first.
    lead: u64,
}

impl Grammar {
    /// The present state, or `None` inside a case and before the first. It is always `None` where
    /// lines are respelt, which no template can do.
    pub(in crate::text) fn checkpoint(&self) -> Option<Checkpoint> {
        (self.line.length == 0
            && self.pending.is_empty()
            && self.cases > 0
            && self.closed_at.is_none()
            && self.respelling.is_none())
        .then_some(Checkpoint {
            line: self.line_number,
            punctuation: (self.after_carriage_return, self.open_brackets),
            spacing: self.spacing,
        })
    }

    /// The stride over the case that has just been read, if it can be repeated from here.
    pub(in crate::text) fn stride_since(&self, from: Checkpoint) -> Option<Stride> {
        let stride = Stride { from, to: self.checkpoint()?, lead: self.case_start.0 - from.line };
        self.room_for(&stride).map(|_| stride)
    }

    /// How many cases may now be read by repeating this stride, or `None` if it does not start from
    /// the present state.
    pub(in crate::text) fn room_for(&self, stride: &Stride) -> Option<usize> {
        let (now, Stride { from, to, .. }) = (self.checkpoint()?, stride);
        let is_alike =
            now.punctuation == from.punctuation && now.spacing.can_repeat(from.spacing, to.spacing);
        is_alike.then(|| match self.count {
            CountLine::Given(count) => (count - self.cases).try_into().unwrap_or(usize::MAX),
            _ => usize::MAX,
        })
    }

    /// Accounts for the batch's cases from index `first` on, which were taken by this stride.
    pub(in crate::text) fn repeat(&mut self, stride: &Stride, batch: &mut Batch, first: usize) {
        let (times, lines) =
            ((batch.cases.len() - first) as u64, stride.to.line - stride.from.line);
        if times > 0 {
            batch.cases[first..].iter_mut().for_each(|case| self.shape.complete(case));
            batch.place(first, self.line_number + stride.lead, lines);
            self.line_number += times * lines;
            self.cases += times;
            self.spacing.repeat(stride.from.spacing, stride.to.spacing, times);
        }
    }

    /// The bytes of the case that has just been read, with their roles; `None` if it is irregular.
    pub(in crate::text) fn roles(&self, text: &str) -> Option<Vec<(u8, Role)>> {
        let mut roles = Vec::new();
        // The indices in `roles` of the case's cells, the start's first.
        let mut cells = Vec::new();
        match &self.table {
            _ if self.json.is_some() => return None,
            Some(table) if !table.read_plain_line => {
                let by_column = self.add_row(table, text, &mut roles)?;
                for column in table.header.columns() {
                    cells.extend(by_column.get(column)?);
                }
            }
            table => {
                cells = self.add_cells(text, &mut roles)?;
                if table.as_ref().is_some_and(|table| table.header.is_reversed()) {
                    let half = cells.len() / 2;
                    cells.rotate_left(half);
                }
            }
        }
        // If there are more such characters than cells, the tiles are numbers, whose widths vary
        // from case to case.
        if cells.len() != self.cells_per_case() as usize {
            return None;
        }
        let per_board = self.size.cells() as usize;
        for (number, index) in cells.into_iter().enumerate() {
            roles[index].1 = Role::Cell { board: number / per_board, cell: number % per_board };
        }
        Some(roles)
    }

    /// Appends the bytes of cells and separators as fixed, and returns the indices of the cells.
    fn add_cells(&self, text: &str, roles: &mut Vec<(u8, Role)>) -> Option<Vec<usize>> {
        let mut cells = Vec::new();
        for (offset, character) in text.char_indices() {
            match self.alphabet.meaning(character) {
                Meaning::Cell(_) if character.is_ascii() => cells.push(roles.len() + offset),
                Meaning::Separator => {}
                _ if matches!(character, '\n' | '\r') => {}
                _ => return None,
            }
        }
        add_fixed(text, roles);
        Some(cells)
    }

    /// Appends the bytes of a row, and returns the indices of the cells in each column.
    fn add_row(
        &self,
        CaseTable { header, delimiter, .. }: &CaseTable,
        text: &str,
        roles: &mut Vec<(u8, Role)>,
    ) -> Option<Vec<Vec<usize>>> {
        let row = text.trim_end_matches(['\n', '\r']);
        // A symbol that is also CSV's punctuation would move the fields.
        let is_ambiguous = [*delimiter, '"'].into_iter().any(|sign| self.alphabet.is_cell(sign));
        if is_ambiguous || row.contains(['\n', '\r', '#']) || !delimiter.is_ascii() {
            return None;
        }
        let (mut by_column, mut done) = (Vec::new(), 0);
        for (column, range) in fields::ranges(row, *delimiter).ok()?.into_iter().enumerate() {
            add_fixed(&row[done..range.start], roles);
            done = range.end;
            let (field, mut cells) = (&row[range], Vec::new());
            if header.columns().any(|read| read == column) {
                cells = self.add_cells(field, roles)?;
            } else if (1..=column).contains(&header.names.len()) {
                // The grammar looks for a stray board in a column that the header does not name, so
                // a template cannot skip that column.
                return None;
            } else if field.starts_with('"') {
                let quote = (b'"', Role::Fixed);
                roles.extend([quote, (0, Role::Field { end: b'"' }), quote]);
            } else {
                roles.push((0, Role::Field { end: *delimiter as u8 }));
            }
            by_column.push(cells);
        }
        add_fixed(&text[done..], roles);
        Some(by_column)
    }
}

fn add_fixed(text: &str, roles: &mut Vec<(u8, Role)>) {
    roles.extend(text.bytes().map(|byte| (byte, Role::Fixed)));
}
