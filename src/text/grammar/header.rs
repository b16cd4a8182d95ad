//! Which columns of a table, or keys of a JSON object, hold the boards, and the case in them.

use arrayvec::ArrayVec;

use super::cells::{Cells, Gap, MAX_CELLS};
use super::fields::{self, Field};
use super::names::{self, ColumnGroup, Listed};
use super::{Line, Shape, Syntax};
use crate::problem::{Column, Columns};
use crate::puzzle::Case;
use crate::text::{Hint, InputError, InputFault};

/// A message shows no more than this many of a header's names.
const MAX_SHOWN_NAMES: usize = 12;

type Symbols = ArrayVec<u8, MAX_CELLS>;

#[derive(Debug, Clone)]
pub(super) struct Header {
    /// This is empty if there is no header, and the user chose the columns by position.
    pub(super) names: Vec<String>,
    /// The columns of the start and those of the target, or one list that holds the whole case.
    pub(super) parts: Vec<Vec<usize>>,
    /// The columns that were not chosen, and have not yet shown that they hold no boards.
    pub(super) watched: Vec<Watched>,
}

#[derive(Debug, Clone)]
pub(super) struct Watched {
    pub(super) columns: Vec<usize>,
    /// Whether the name is that of a board which the puzzle fixes: its goal, or its start.
    names_fixed_board: bool,
}

/// What a watched column holds in one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sighting {
    /// The value is missing, or is the board that the puzzle fixes.
    Nothing,
    OtherValue,
    Board,
}

impl Header {
    /// The header, if exactly one column or group of columns has a listed name for each board.
    pub(super) fn understood(names: Vec<String>, syntax: &Syntax) -> Option<Self> {
        if syntax.scrambles.is_some() {
            // Beside a scramble, a start may be the board on which its moves are to be made.
            let column = called("scramble", &names)
                .xor(called("start", &names))
                .filter(|found| found.len() == 1)?;
            // A scramble is solved to the goal, so a target would be ignored.
            let is_target =
                |group: &ColumnGroup| names::listed(&group.stem) == Some(Listed::Target);
            let has_target = names::groups(&names).iter().any(is_target);
            return (!has_target).then(|| Self { parts: vec![column], names, watched: Vec::new() });
        }
        if let Some(columns) = names::counted_columns(&names) {
            let fits =
                [syntax.shape.boards(), syntax.cells_per_case()].contains(&(columns.len() as u32));
            return fits.then(|| Self {
                parts: vec![columns.collect()],
                names,
                watched: Vec::new(),
            });
        }
        let (size, mut groups) = (syntax.size, names::groups(&names));
        let is_whole = |group: &ColumnGroup| !group.is_numbered() || group.spans(1, size);
        let all = |test: &dyn Fn(&ColumnGroup) -> bool| {
            Vec::from_iter(groups.iter().filter(|group| test(group)).map(|g| g.columns.clone()))
        };
        let named =
            |name| all(&|group| is_whole(group) && names::listed(&group.stem) == Some(name));
        let called = |stem: &str| all(&|group| is_whole(group) && group.stem == stem);
        let numbered = |boards: u32| all(&|group| group.spans(boards, size));
        let (start, target, board) = (Listed::Start, Listed::Target, Listed::Board);
        let fixed = match syntax.shape {
            Shape::Start => named(target),
            Shape::Target(_) => named(start),
            Shape::Pair => Vec::new(),
        };
        let unnamed = Vec::from_iter(numbered(1).into_iter().filter(|part| !fixed.contains(part)));
        let ways = match syntax.shape {
            Shape::Start => vec![vec![named(start)], vec![named(board)], vec![unnamed]],
            Shape::Target(_) => vec![vec![named(target)], vec![named(board)], vec![unnamed]],
            Shape::Pair => vec![
                vec![named(start), named(target)],
                vec![named(board), named(target)],
                vec![called("from"), called("to")],
                vec![numbered(2)],
            ],
        };
        let way = ways.into_iter().find(|way| way.iter().all(|found| !found.is_empty()))?;
        let parts = way.iter().all(|found| found.len() == 1).then(|| way.concat())?;

        // An id may look like a small board, and so may the numbers in our own answers.
        let is_exempt = |group: &ColumnGroup| {
            let is_answer = is_own_answer(&names) && ["distance", "moves"].contains(&&*group.stem);
            group.stem == "id" || is_answer
        };
        groups.retain(|group| !parts.contains(&group.columns) && !is_exempt(group));
        let mut watched = Vec::new();
        for group in groups {
            let names_fixed_board = fixed.contains(&group.columns);
            let width = if is_whole(&group) { group.columns.len() } else { 1 };
            let each = group.columns.chunks(width);
            watched.extend(each.map(|part| Watched { columns: part.into(), names_fixed_board }));
        }
        Some(Self { names, parts, watched })
    }

    /// Takes the columns that the user listed. The error is a listed name that the header lacks.
    pub(super) fn chosen<'a>(
        chosen: &'a Columns,
        names: Vec<String>,
        syntax: &Syntax,
    ) -> Result<Self, &'a str> {
        let mut parts = Vec::new();
        for column in &chosen.0 {
            parts.push(match column {
                Column::At(position) => vec![*position],
                Column::Named(wanted) => called(wanted, &names).ok_or(wanted.as_str())?,
            });
        }
        if parts.len() != syntax.shape.boards() as usize {
            parts = vec![parts.concat()];
        }
        Ok(Self { names, parts, watched: Vec::new() })
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flatten().copied()
    }

    /// Whether the target stands before the start.
    pub(super) fn is_reversed(&self) -> bool {
        self.parts.first() > self.parts.last()
    }

    /// The case in the chosen columns.
    #[inline]
    pub(super) fn case(
        &self,
        syntax: &Syntax,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<Case, InputError> {
        if let Some(reader) = &syntax.scrambles {
            let field = self.columns().next().and_then(|column| fields.get(column));
            let text = field.map(Field::unquoted).filter(|text| !text.is_empty());
            let board = text.map_or(
                Err("this row has no scramble; add it, or remove the line".into()),
                |text| reader.board(&text),
            );
            let offset = field.map_or(0, |field| field.offset);
            return board
                .map(Case::to_goal)
                .map_err(|cause| line.error(offset, InputFault::StraySymbol, cause));
        }
        let word = |columns: &[usize]| match *columns {
            [column] => syntax.board_of_word(&fields.get(column)?.text),
            _ => None,
        };
        let of_words = match (&self.parts[..], syntax.shape) {
            ([start, target], _) => word(start).zip(word(target)).map(|(a, b)| Case::pair(a, b)),
            (_, Shape::Pair) => None,
            (parts, shape) => word(&parts[0]).map(|board| shape.case(board, None)),
        };
        of_words.map_or_else(|| self.case_of_cells(syntax, line, fields), Ok)
    }

    fn case_of_cells(
        &self,
        syntax: &Syntax,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<Case, InputError> {
        let (roles, length) = match (syntax.shape, self.parts.len()) {
            (Shape::Pair, 1) => (["case", ""], syntax.cells_per_case()),
            (Shape::Target(_), _) => (["target", ""], syntax.size.cells()),
            _ => (["start", "target"], syntax.size.cells()),
        };
        let mut symbols = Symbols::new();
        for (columns, role) in self.parts.iter().zip(roles) {
            if !read_part(syntax, columns, fields, length, &mut symbols) {
                return Err(no_board(syntax, line, role, columns, fields, length));
            }
        }
        syntax.case(&symbols).map_err(|cause| line.error(0, InputFault::Tiles, cause))
    }

    /// The field after this column, if it has no name. Moves that hold the delimiter would go on there,
    /// unless they are in quotes.
    pub(super) fn unnamed_after<'f, 'a>(
        &self,
        column: usize,
        fields: &'f [Field<'a>],
    ) -> Option<&'f Field<'a>> {
        fields.get(column).filter(|field| !field.text.trim_start().starts_with('"'))?;
        let is_unnamed = self.names.get(column + 1).is_none_or(String::is_empty);
        fields.get(column + 1).filter(|field| is_unnamed && !field.unquoted().trim().is_empty())
    }

    /// Refuses a scramble that may go on in the next field.
    pub(super) fn demand_whole_scramble(
        &self,
        syntax: &Syntax,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<(), InputError> {
        let Some(reader) = &syntax.scrambles else { return Ok(()) };
        match self.unnamed_after(self.parts[0][0], fields) {
            Some(next) if reader.board(&next.unquoted()).is_ok() => {
                let message = "the scramble may go on in this field; put all of it in quotes, or name the columns in a header";
                Err(line.error(next.offset, InputFault::LineShape, message))
            }
            _ => Ok(()),
        }
    }

    /// Fails if a watched column holds a board in this row, and stops watching those that hold
    /// something else. So a later value may look like a small board, as `1000` does.
    pub(super) fn watch(
        &mut self,
        syntax: &Syntax,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<(), InputError> {
        let sightings = Vec::from_iter(self.sightings(syntax, fields));
        if let Some(index) = sightings.iter().position(|&seen| seen == Sighting::Board) {
            let column = self.watched[index].columns[0];
            let message = format!(
                "the column {:?} may hold another board, so the names do not settle the case; the columns are {}; keep only those of the case",
                self.names[column],
                shown(&self.names)
            );
            let offset = fields.get(column).map_or(0, |field| field.offset);
            let may_be_pair =
                self.watched[index].names_fixed_board.then(|| syntax.shape.spare_board().1);
            let error = line.error(offset, InputFault::ColumnOrder, message);
            return Err(error.hinting(may_be_pair).hinting([Hint::Columns]));
        }
        let mut sightings = sightings.into_iter();
        self.watched.retain(|_| sightings.next() == Some(Sighting::Nothing));
        Ok(())
    }

    /// Stops watching the columns that the user has given a meaning, unless they name a fixed board.
    pub(super) fn exempt(&mut self, known: &[usize]) {
        self.watched.retain(|one| one.names_fixed_board || !known.contains(&one.columns[0]));
    }

    pub(super) fn watch_only_fixed_boards(&mut self) {
        self.watched.retain(|one| one.names_fixed_board);
    }

    /// Whether [`watch`](Self::watch) would pass this row and change nothing.
    pub(super) fn sees_nothing(&self, syntax: &Syntax, fields: &[Field<'_>]) -> bool {
        self.sightings(syntax, fields).all(|seen| seen == Sighting::Nothing)
    }

    fn sightings(&self, syntax: &Syntax, fields: &[Field<'_>]) -> impl Iterator<Item = Sighting> {
        // With several goals, a user's target would ask for one of them and not for the nearest.
        let is_fixed = |board| match syntax.shape {
            Shape::Target(start) => board == start,
            _ if syntax.goals.len() > 1 && !is_own_answer(&self.names) => false,
            _ => syntax.goals.contains(&board),
        };
        self.watched.iter().map(move |Watched { columns, names_fixed_board }| {
            let mut symbols = Symbols::new();
            let fits = read_part(syntax, columns, fields, syntax.size.cells(), &mut symbols);
            match fits.then(|| syntax.board(&symbols).ok()).flatten() {
                Some(board) if *names_fixed_board && is_fixed(board) => Sighting::Nothing,
                Some(_) => Sighting::Board,
                None if picked(columns, fields).all(|field| fields::is_missing(&field.text)) => {
                    Sighting::Nothing
                }
                // This may be a goal that has lost its leading zero.
                None if *names_fixed_board => Sighting::Board,
                None => Sighting::OtherValue,
            }
        })
    }
}

/// Whether these are the keys of `--answer json`, whose target is the goal that was reached.
fn is_own_answer(names: &[String]) -> bool {
    ["distance", "moves"].iter().all(|key| names.iter().any(|name| name == key))
}

/// The columns of this name: as it is written, else in any case, else with numbers after it.
pub(super) fn called(wanted: &str, names: &[String]) -> Option<Vec<usize>> {
    let matching = |fits: &dyn Fn(&str) -> bool| {
        let columns = Vec::from_iter((0..names.len()).filter(|&column| fits(&names[column])));
        (!columns.is_empty()).then_some(columns)
    };
    let is_wanted =
        |group: &ColumnGroup| group.is_numbered() && group.stem == names::folded(wanted);
    matching(&|name| name == wanted)
        .or_else(|| matching(&|name| name.to_lowercase() == wanted.to_lowercase()))
        .or_else(|| Some(names::groups(names).into_iter().find(is_wanted)?.columns))
}

fn picked<'a, 'b>(
    columns: &'a [usize],
    fields: &'a [Field<'b>],
) -> impl Iterator<Item = &'a Field<'b>> {
    columns.iter().filter_map(|&column| fields.get(column))
}

fn cells_in(syntax: &Syntax, columns: &[usize], fields: &[Field<'_>], length: u32) -> Cells {
    let mut cells = Cells::default();
    picked(columns, fields)
        .for_each(|field| cells.add(&syntax.alphabet, field.offset, &field.text));
    cells.join_digits(&syntax.alphabet, syntax.size, &[length]);
    cells
}

/// Appends the symbols in these columns, if they are `length` cells in the shape of a board.
fn read_part(
    syntax: &Syntax,
    columns: &[usize],
    fields: &[Field<'_>],
    length: u32,
    symbols: &mut Symbols,
) -> bool {
    let (cells, size) = (cells_in(syntax, columns, fields, length), syntax.size);
    let second_row = cells.list.get(size.columns() as usize).filter(|_| length == size.cells());
    let is_flat_in_list = cells.is_nested && second_row.is_some_and(|cell| cell.gap < Gap::Nested);
    let fits = cells.fit(&[length], size) && !is_flat_in_list;
    if fits {
        symbols.extend(cells.values(&syntax.alphabet));
    }
    fits
}

/// The error of a row whose columns for the start, the target or the whole case hold something else.
fn no_board(
    syntax: &Syntax,
    line: Line<'_>,
    role: &str,
    columns: &[usize],
    fields: &[Field<'_>],
    length: u32,
) -> InputError {
    let (cells, size) = (cells_in(syntax, columns, fields, length), syntax.size);
    if cells.is_blank() {
        let message = format!(
            "the {role} is empty or missing in this row; give every board, or remove the line"
        );
        return line.error(0, InputFault::Unfinished, message);
    }
    let (is_pair, (spare, has_pairs)) = (length > size.cells(), syntax.shape.spare_board());
    let (remedy, hint): (&str, _) = match cells.count() {
        _ if cells.stray.is_some() => (
            &format!("write its cells as {}, or remove the line", syntax.alphabet.listed()),
            syntax.stray_hint(),
        ),
        count if count == length => ("give it that shape", Some(Hint::Size)),
        count if count == size.cells() => ("add the target's columns", Some(Hint::Goal)),
        count if count == 2 * size.cells() && syntax.shape != Shape::Pair => {
            (&format!("leave out {spare}"), Some(has_pairs))
        }
        _ => ("restore its cells (a spreadsheet drops leading zeros)", Some(Hint::Size)),
    };
    let wanted = if is_pair { format!("pair of {size} boards") } else { format!("{size} board") };
    let text = Vec::from_iter(picked(columns, fields).map(|field| field.text.trim_matches('"')));
    let text = String::from_iter(text.join(" ").chars().take(80));
    let message = format!("the {role} in this row is {text:?}, which is no {wanted}; {remedy}");
    match cells.stray {
        Some((offset, _)) => line.error(offset, InputFault::StraySymbol, message).hinting(hint),
        None => line.error(cells.offset(0), InputFault::LineShape, message).hinting(hint),
    }
}

/// The error of a header, or of a JSON object, whose names do not give the boards of a case.
pub(super) fn unknown_names(syntax: &Syntax, line: Line<'_>, names: &[String]) -> InputError {
    let (boards, remedy) = match syntax.shape {
        _ if syntax.scrambles.is_some() => {
            ("the scramble", "call that one, and no other, `scramble`")
        }
        Shape::Pair => {
            ("the start and the target", "call those, and no others, `start` and `target`")
        }
        Shape::Start => ("the board", "call that one, and no other, `start`"),
        Shape::Target(_) => ("the target", "call that one, and no other, `target`"),
    };
    let message = format!("the names {} do not say where to find {boards}; {remedy}", shown(names));
    let error = line.error(0, InputFault::ColumnOrder, message).hinting([Hint::Columns]);
    let names_start = names.iter().any(|name| names::listed(name) == Some(Listed::Start));
    let may_have_start = names_start && matches!(syntax.shape, Shape::Target(_));
    error
        .hinting(syntax.may_lack_goal().then_some(Hint::Goal))
        .hinting(may_have_start.then_some(Hint::Start))
}

/// The error of a header, or of a JSON object, that lacks a name which the user chose.
pub(super) fn lacks_column(line: Line<'_>, wanted: &str, names: &[String]) -> InputError {
    let message =
        format!("no column is called {wanted:?}; choose among {}, or by position", shown(names));
    line.error(0, InputFault::ColumnOrder, message)
}

pub(super) fn shown(names: &[String]) -> String {
    let short = |name: &String| format!("{:?}", String::from_iter(name.chars().take(40)));
    let more = (names.len() > MAX_SHOWN_NAMES).then(|| "…".into());
    Vec::from_iter(names.iter().take(MAX_SHOWN_NAMES).map(short).chain(more)).join(", ")
}
