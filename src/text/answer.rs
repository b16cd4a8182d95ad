//! Answers as text, in each form.

use std::hint::select_unpredictable;

use super::boards::{Screen, write_boards};
use super::case_writer::{board_text, write_board};
use crate::problem::{AnswerForm, OutputFormat, Problem};
use crate::puzzle::{Board, Case, Distance, Move, Notation, Puzzle, Size};

/// The bytes that are copied for a line with a count, which is more than any such line has.
const ROOM: usize = 16;

/// The lines for 0 to 99 and for `Impossible`, each with its length in its last byte. A line is
/// copied whole and then cut, because a branch on its length could not be predicted.
static SHORT: [[u8; ROOM]; 101] = {
    let mut lines = [*b"Impossible\n\0\0\0\0\x0b"; 101];
    let mut count = 0;
    while count < 100 {
        let (line, tens, ones) = (&mut lines[count as usize], b'0' + count / 10, b'0' + count % 10);
        [line[0], line[1], line[2], line[ROOM - 1]] =
            if count < 10 { [ones, b'\n', 0, 2] } else { [tens, ones, b'\n', 3] };
        count += 1;
    }
    lines
};

/// The form does not suit the puzzle: packed moves on a board that needs two digits for a
/// coordinate, or a grid for moves that are not presses.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", match self.0 {
    Some(size) => format!("packed moves have one digit for each coordinate, too few for a {size} board"),
    None => "only the presses of a flip puzzle make a grid".into(),
})]
pub struct PackedError(Option<Size>);

/// Writes the answers of one puzzle in one form.
#[derive(Debug, Clone)]
pub struct AnswerWriter<'a> {
    puzzle: &'a Puzzle,
    format: OutputFormat,
    /// Whether the answers are in the bare form, with none of a problem's own wording.
    is_plain: bool,
    screen: Screen,
}

impl<'a> AnswerWriter<'a> {
    /// A writer for 80 columns without colour.
    ///
    /// # Errors
    ///
    /// It fails if the form is `Packed` and a coordinate needs two digits, or if it is `Grid` and
    /// the moves are not presses.
    pub fn new(puzzle: &'a Puzzle, form: AnswerForm) -> Result<Self, PackedError> {
        Self::with_format(puzzle, form.into())
    }

    /// A writer of the problem's own wording.
    ///
    /// # Errors
    ///
    /// It fails as [`new`](Self::new) does, for the problem's form.
    pub fn for_problem(problem: &'a Problem) -> Result<Self, PackedError> {
        Self::with_format(&problem.puzzle, problem.output.clone())
    }

    pub(crate) fn with_format(
        puzzle: &'a Puzzle,
        mut format: OutputFormat,
    ) -> Result<Self, PackedError> {
        let size = puzzle.size();
        match format.form {
            AnswerForm::Packed if !size.has_single_digits() => {
                return Err(PackedError(Some(size)));
            }
            AnswerForm::Grid if !puzzle.move_set().fits_a_grid() => return Err(PackedError(None)),
            AnswerForm::Boards | AnswerForm::Json => format = format.form.into(),
            _ => {}
        }
        let is_plain = format == format.form.into();
        Ok(Self { puzzle, format, is_plain, screen: Screen { width: 80, colour: false } })
    }

    /// Sets the width at which [`AnswerForm::Boards`] wraps, and whether it uses ANSI colour.
    #[must_use]
    pub fn on_screen(self, width: usize, colour: bool) -> Self {
        Self { screen: Screen { width, colour }, ..self }
    }

    /// The form that it writes.
    pub fn form(&self) -> AnswerForm {
        self.format.form
    }

    /// Appends the answer to a case with this shortest path, or with none if it is impossible.
    pub fn write(&self, case: Case, path: Option<&[Move]>, out: &mut Vec<u8>) {
        self.write_at(0, case, path, out);
    }

    /// As [`write`](Self::write), for the case of this index in its input.
    #[inline]
    pub(crate) fn write_at(
        &self,
        index: u64,
        case: Case,
        path: Option<&[Move]>,
        out: &mut Vec<u8>,
    ) {
        let distance = path.map_or(Distance::Impossible, |path| Distance::Moves(path.len() as u32));
        match self.format.form {
            AnswerForm::Json => self.write_json(case, path, out),
            AnswerForm::Boards => write_boards(self.puzzle, self.screen, case, path, out),
            _ if !self.write_opening(index, distance, out) => {}
            AnswerForm::Moves => write_moves(path.unwrap_or_default(), ["", " ", "\n"], out),
            AnswerForm::Packed => write_moves(path.unwrap_or_default(), ["", "", "\n"], out),
            AnswerForm::Grid => self.write_grid(path.unwrap_or_default(), out),
            AnswerForm::Count => {}
        }
    }

    /// The greatest distance that is not answered as impossible.
    pub(crate) fn most_moves(&self) -> u32 {
        self.format.most_moves()
    }

    /// Appends the answers in [`AnswerForm::Count`] of the cases from this index on.
    pub(crate) fn write_distances(&self, first: u64, distances: &[Distance], out: &mut Vec<u8>) {
        match self.is_plain {
            true => Self::write_counts(distances, out),
            false => (first..)
                .zip(distances)
                .for_each(|(index, &distance)| _ = self.write_opening(index, distance, out)),
        }
    }

    /// Appends all of an answer that comes before its moves, and returns whether moves are to
    /// follow.
    #[inline]
    fn write_opening(&self, index: u64, distance: Distance, out: &mut Vec<u8>) -> bool {
        let format = &self.format;
        if !self.is_plain {
            out.extend(format.answer_separator.bytes().skip(1).filter(|_| index > 0));
            if !format.heading.is_empty() {
                out.extend(format.heading_of(index + 1).bytes());
            }
        }
        let claimed = format.claimed(distance);
        match claimed {
            Distance::Impossible => out.extend(format.impossible.bytes().chain(*b"\n")),
            _ if format.form == AnswerForm::Grid => {}
            _ => write_count(claimed, out),
        }
        claimed != Distance::Impossible
    }

    fn write_grid(&self, path: &[Move], out: &mut Vec<u8>) {
        for row in self.puzzle.rows(Board(0)) {
            for (cell, _) in row {
                let is_pressed =
                    path.iter().any(|press| press.notation() == Notation::Single(cell));
                out.extend([b'0' + u8::from(is_pressed), b' ']);
            }
            out.pop();
            out.push(b'\n');
        }
    }

    /// Appends a line in [`AnswerForm::Count`] for each distance.
    pub fn write_counts(distances: &[Distance], out: &mut Vec<u8>) {
        const BLOCK: usize = 256;
        let mut text = [0; (BLOCK + 1) * ROOM];
        for block in distances.chunks(BLOCK) {
            let (mut length, mut are_short) = (0, true);
            for &distance in block {
                // Half of a slide's pairs are impossible, which no branch could predict.
                let is_impossible = distance == Distance::Impossible;
                let stand_in = select_unpredictable(is_impossible, Distance::Moves(100), distance);
                let count = stand_in.moves().unwrap_or(100);
                are_short &= is_impossible | (count < 100);
                let line = &SHORT[count.min(100) as usize];
                text[length % (BLOCK * ROOM)..][..ROOM].copy_from_slice(line);
                length += usize::from(line[ROOM - 1]);
            }
            match are_short {
                true => out.extend_from_slice(&text[..length]),
                false => block.iter().for_each(|&distance| write_count(distance, out)),
            }
        }
    }

    fn write_json(&self, case: Case, path: Option<&[Move]>, out: &mut Vec<u8>) {
        let only_end = <[Board; 1]>::try_from(self.puzzle.ends(&case)).ok().map(|[end]| end);
        let reached =
            path.map(|path| path.iter().fold(case.start, |board, step| step.apply(board)));
        for (key, board) in
            [(r#"{"start":"#, Some(case.start)), (r#","target":"#, reached.or(only_end))]
        {
            out.extend(key.as_bytes());
            match board {
                Some(board) => self.write_string(board, out),
                None => out.extend(b"null"),
            }
        }
        out.extend(br#","distance":"#);
        match path {
            Some(path) => write_count(Distance::Moves(path.len() as u32), out),
            None => out.extend(b"null\n"),
        }
        out.pop();
        out.extend(br#","moves":["#);
        write_moves(path.unwrap_or_default(), ["[", ",", "],"], out);
        out.pop_if(|last| *last == b',');
        out.extend(b"]}\n");
    }

    fn write_string(&self, board: Board, out: &mut Vec<u8>) {
        out.push(b'"');
        // Symbols are never control characters, so these two are all that need escaping.
        if self.puzzle.alphabet().iter().any(|symbol| matches!(symbol, '"' | '\\')) {
            out.extend(
                board_text(self.puzzle, board).replace('\\', "\\\\").replace('"', "\\\"").bytes(),
            );
        } else {
            write_board(self.puzzle, board, out);
        }
        out.push(b'"');
    }
}

fn write_count(distance: Distance, out: &mut Vec<u8>) {
    match distance {
        Distance::Moves(count @ 100..) => out.extend(format!("{count}\n").bytes()),
        short => {
            let line = &SHORT[short.moves().unwrap_or(100) as usize];
            out.extend(line);
            out.truncate(out.len() - ROOM + usize::from(line[ROOM - 1]));
        }
    }
}

/// Appends each move as the text `open`, its numbers with `between` between them, and the text
/// `close`.
#[inline(always)]
fn write_moves(path: &[Move], [open, between, close]: [&str; 3], out: &mut Vec<u8>) {
    let put = |text: &str, out: &mut Vec<u8>| out.extend_from_slice(text.as_bytes());
    for step in path {
        // Two cells of single digits are the common case, and go out as one piece of known length.
        if let Some(numbers) = digits(step) {
            let (mut text, mut length) = ([0; ROOM], 0);
            for (digit, lead) in numbers.into_iter().zip([open, between, between, between]) {
                text[length..][..lead.len()].copy_from_slice(lead.as_bytes());
                text[length + lead.len()] = digit;
                length += lead.len() + 1;
            }
            text[length..][..close.len()].copy_from_slice(close.as_bytes());
            out.extend_from_slice(&text[..length + close.len()]);
            continue;
        }
        for (index, number) in step.numbers().enumerate() {
            put(if index == 0 { open } else { between }, out);
            out.extend((number >= 10).then_some(b'0' + number / 10));
            out.push(b'0' + number % 10);
        }
        put(close, out);
    }
}

/// The four characters of a move that is written as two cells with coordinates of one digit.
#[inline(always)]
fn digits(step: &Move) -> Option<[u8; 4]> {
    let [from, to] = match step.notation() {
        Notation::Pair(cells) => cells,
        Notation::Single(_) => return None,
    };
    let numbers = [from.row, from.column, to.row, to.column];
    (numbers.into_iter().fold(0, u8::max) < 10).then(|| numbers.map(|number| b'0' + number))
}
