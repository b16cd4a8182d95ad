//! Decides which columns of a table hold the boards: those that the user chose, or those that the
//! names point to. The manual's "Tables of cases" states the same rules.

use std::collections::HashMap;

use super::Shape;
use super::fields::{self, DELIMITERS, first_delimiter, occurs_in_prose};
use super::names::{BoardRole, ColumnName};
use crate::problem::{Column, Columns};

/// The names of a table's columns, and which of the columns are read.
#[derive(Debug, Clone)]
pub(super) struct Header {
    /// This is empty if the user chose the columns by position.
    pub(super) names: Vec<ColumnName>,
    /// The columns of the start and those of the target, or one list that holds the whole case.
    pub(super) parts: Vec<Vec<usize>>,
}

/// The names in a line, under each delimiter that may separate them.
pub(super) fn ways_to_read(line: &str) -> impl Iterator<Item = (char, Vec<ColumnName>)> {
    // The space in `id,Goal State` separates no columns.
    let is_csv = line.split([',', ';']).skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    DELIMITERS.into_iter().filter_map(move |delimiter| {
        let names = names_in(line, delimiter);
        (if delimiter == ' ' { !is_csv } else { names.len() > 1 }).then_some((delimiter, names))
    })
}

/// The names in a line under one delimiter. The `#` of a comment is no part of the first name.
pub(super) fn names_in(line: &str, delimiter: char) -> Vec<ColumnName> {
    let fields = fields::split(line.trim_start_matches('#'), delimiter).unwrap_or_default();
    fields.iter().map(|field| ColumnName::new(&field.text)).collect()
}

impl Header {
    /// The header and its delimiter, if the line's names or numbers tell how its rows are read.
    pub(super) fn guess(line: &str, shape: Shape) -> Option<(char, Self)> {
        let by_names = ways_to_read(line).find_map(|(delimiter, names)| {
            let header = Self::by_names(names, shape)?;
            (!header.is_phrase(line, delimiter)).then_some((delimiter, header))
        });
        by_names.or_else(|| {
            let delimiter = first_delimiter(line);
            let header = Self::by_numbers(names_in(line, delimiter), shape.boards())?;
            (!warns_of_order(line, shape)).then_some((delimiter, header))
        })
    }

    /// Takes the columns with the best names. A puzzle with goals must not ignore a target in
    /// silence, so it gets no header where a column names one. Nor does a puzzle with a fixed start
    /// where a column names a start, although it takes a vague name such as `board` for its target.
    pub(super) fn by_names(names: Vec<ColumnName>, shape: Shape) -> Option<Self> {
        let mut parts =
            vec![best_named(&names, BoardRole::Start), best_named(&names, BoardRole::Target)];
        parts.retain(|columns| !columns.is_empty());
        let first = &names[*parts.first()?.first()?];
        let begins_well = match shape {
            Shape::Start | Shape::Pair => first.stands_for(BoardRole::Start),
            Shape::Target(_) => first.stands_for(BoardRole::Target) || first.is_vague(),
        };
        let fits = parts.len() == shape.boards() as usize && begins_well;
        fits.then_some(Self { names, parts })
    }

    /// Under unknown names the cells are read in the file's order, and the line is only a title.
    /// It is a header if all its names are numbered, and the numbers give another order.
    fn by_numbers(names: Vec<ColumnName>, boards_per_case: u32) -> Option<Self> {
        let groups = numbered_groups(&names);
        let columns = groups.concat();
        if groups.len() > boards_per_case as usize || columns.len() < names.len() {
            return None;
        }
        let header = Self { names, parts: vec![columns] };
        (header.has_unordered_numbers() || !header.parts[0].is_sorted()).then_some(header)
    }

    /// Takes the columns that the user listed. The error is a listed name that the header lacks.
    pub(super) fn chosen(
        chosen: &Columns,
        names: Vec<ColumnName>,
        boards_per_case: u32,
    ) -> Result<Self, &str> {
        let mut parts = Vec::new();
        for column in &chosen.0 {
            parts.push(match column {
                Column::At(position) => vec![*position],
                Column::Named(wanted) => called(wanted, &names).ok_or(wanted.as_str())?,
            });
        }
        if parts.len() != boards_per_case as usize {
            parts = vec![parts.concat()];
        }
        Ok(Self { names, parts })
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flatten().copied()
    }

    pub(super) fn start_name(&self) -> Option<&ColumnName> {
        self.names.get(self.parts[0][0])
    }

    /// Whether the target stands before the start.
    pub(super) fn is_reversed(&self) -> bool {
        self.parts.first() > self.parts.last()
    }

    /// Whether a column with a name holds something other than cells.
    pub(super) fn has_other_columns(&self) -> bool {
        let named = self.names.iter().filter(|name| name.text.contains(char::is_alphanumeric));
        named.count() > self.columns().count()
    }

    /// Whether numbered columns of one name do not ascend from left to right.
    pub(super) fn has_unordered_numbers(&self) -> bool {
        self.parts.iter().flat_map(|columns| columns.windows(2)).any(|pair| {
            let (earlier, later) = (&self.names[pair[0]], &self.names[pair[1]]);
            earlier.words == later.words && (pair[0] > pair[1] || earlier.numbers > later.numbers)
        })
    }

    /// Whether this is a title such as `Final state`, `To start` or `Final exam, input file`. To
    /// take it for a header would turn every case around.
    fn is_phrase(&self, line: &str, delimiter: char) -> bool {
        let [start, target] = &self.parts[..] else { return false };
        let (start, target) = (&self.names[start[0]], &self.names[target[0]]);
        let is_phrase = if delimiter == ' ' {
            is_one_name(target, start) || target.words == ["to"] && start.words != ["from"]
        } else {
            is_spaced(line, delimiter)
                && start.is_vague()
                && start.other_words() != target.other_words()
        };
        self.is_reversed() && is_phrase
    }
}

/// Whether two words are one name, as in `goal state`.
fn is_one_name(first: &ColumnName, second: &ColumnName) -> bool {
    first.words.len() == 1
        && second.words.len() == 1
        && second.is_vague()
        && second.stands_for(BoardRole::Start)
}

/// Whether a space follows the delimiter, as it does in a sentence.
pub(super) fn is_spaced(line: &str, delimiter: char) -> bool {
    line.contains(&format!("{delimiter} "))
}

/// Whether a line that is no header still says that the first board under it is not the start, as
/// `goal,puzzle` and `solution,start` do. Where the start is fixed, it warns by naming a start.
pub(super) fn warns_of_order(line: &str, shape: Shape) -> bool {
    let delimiter = first_delimiter(line);
    let mut names = names_in(line, delimiter);
    names.retain(|name| !name.text.is_empty());
    let (Some(first), Some(last)) = (names.first(), names.last()) else { return false };
    let is_plain = |name: &ColumnName, board: BoardRole| name.stands_for(board) && !name.is_vague();
    if let Shape::Target(_) = shape {
        return !occurs_in_prose(delimiter)
            && names.iter().any(|name| is_plain(name, BoardRole::Start));
    }
    let is_everyday_word = first.words.len() == 1 && !is_plain(first, BoardRole::Target);
    if occurs_in_prose(delimiter) {
        let is_capitalised = |name: &ColumnName| name.text.starts_with(char::is_uppercase);
        // These are titles such as `Goal: 12`, `final exam`, `Goal State` or `Target practice`.
        let is_title = line.contains(':')
            || names.len() > shape.boards() as usize
            || is_everyday_word
            || is_capitalised(first) && (!is_capitalised(last) || is_one_name(first, last));
        return first.is_never_start() && !is_title;
    }
    if is_spaced(line, delimiter) {
        // These are titles such as `Final exam, part 2` or `Solved, verified`.
        let is_title = !is_plain(first, BoardRole::Target) && !first.has_only_known_words();
        return first.is_never_start() && !is_title;
    }
    let has_two_names = names.iter().all(|name| [&first.words, &last.words].contains(&&name.words));
    first.is_never_start()
        || has_two_names && !is_plain(first, BoardRole::Start) && is_plain(last, BoardRole::Start)
}

/// The columns that share the best name for this board, in the order of their numbers.
pub(super) fn best_named(names: &[ColumnName], board: BoardRole) -> Vec<usize> {
    let candidates = || (0..names.len()).filter(|&column| names[column].stands_for(board));
    let best = candidates().map(|column| names[column].precedence()).min();
    let columns = candidates().filter(|&column| Some(names[column].precedence()) == best);
    in_order(columns.collect(), names)
}

/// The columns of this name: as it is written, else in any case, else with a number after it.
fn called(wanted: &str, names: &[ColumnName]) -> Option<Vec<usize>> {
    let is_numbered = |text: &str| {
        let stem = text.trim_end_matches(|sign: char| !sign.is_alphabetic());
        stem.eq_ignore_ascii_case(wanted) && text.contains(|sign: char| sign.is_ascii_digit())
    };
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|text| text == wanted, &|text| text.eq_ignore_ascii_case(wanted), &is_numbered];
    tests.into_iter().find_map(|fits| {
        let columns = Vec::from_iter((0..names.len()).filter(|&column| fits(&names[column].text)));
        (!columns.is_empty()).then(|| in_order(columns, names))
    })
}

/// Sorts columns by the numbers in their names. Names such as `x0y0,x1y0`, which ascend when their
/// numbers are read backwards, give the column before the row and are in order as they stand.
/// Only a name such as `r1c1` says for certain that the row comes first.
fn in_order(mut columns: Vec<usize>, names: &[ColumnName]) -> Vec<usize> {
    let backwards = |&column: &usize| Vec::from_iter(names[column].numbers.iter().rev());
    let has_row_first = |&column: &usize| match &names[column].words[..] {
        [.., row, column] => row.starts_with('r') && column.starts_with('c'),
        _ => false,
    };
    if columns.iter().all(has_row_first) || !columns.iter().map(backwards).is_sorted() {
        columns.sort_by_key(|&column| &names[column].numbers);
    }
    columns
}

/// The numbered columns of each name, in the order of their numbers.
pub(super) fn numbered_groups(names: &[ColumnName]) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (column, name) in names.iter().enumerate().filter(|(_, name)| !name.numbers.is_empty()) {
        let place = *places.entry(&name.words).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(column);
    }
    groups.into_iter().map(|group| in_order(group, names)).collect()
}
