//! How the cases of one puzzle are written, whatever the layout of the file.

use std::sync::Arc;

use super::Line;
use super::cells::Cells;
use crate::problem::Problem;
use crate::puzzle::{Board, Case, Encoding, Size};
use crate::text::alphabet::{Alphabet, CharClass, LONE_ZERO, narrow};
use crate::text::{Hint, InputError, InputFault, ScrambleReader};

/// The boards that the text of one case gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::text) enum Shape {
    Start,
    Pair,
    /// Only the target is given, and this is the start.
    Target(Board),
}

impl Shape {
    pub(in crate::text) fn boards(self) -> u32 {
        if self == Self::Pair { 2 } else { 1 }
    }

    /// Which of two boards a case of one board must do without, and the hint that it may have both.
    pub(super) fn spare_board(self) -> (&'static str, Hint) {
        match self {
            Self::Target(_) => ("the start, which this puzzle fixes", Hint::Start),
            Self::Start | Self::Pair => ("the second board", Hint::Pairs),
        }
    }

    /// The case whose text has these boards.
    pub(super) fn case(self, first: Board, second: Option<Board>) -> Case {
        match self {
            Self::Target(start) => Case::pair(start, first),
            Self::Start | Self::Pair => Case { start: first, target: second },
        }
    }
}

#[derive(Debug, Clone)]
pub(in crate::text) struct Syntax {
    pub(in crate::text) size: Size,
    pub(in crate::text) shape: Shape,
    pub(in crate::text) alphabet: Alphabet,
    pub(in crate::text) encoding: Encoding,
    /// The reader of the cases, if they are scrambles.
    pub(in crate::text) scrambles: Option<Arc<ScrambleReader>>,
    pub(in crate::text) has_distinct_tiles: bool,
    pub(super) goals: Vec<Board>,
    /// Whether a problem's statement gives the layout, which settles some ambiguous lines.
    pub(super) has_statement: bool,
    /// Whether two boards on separate lines are known to be a pair, and not a list of two.
    pairs_lines: bool,
    /// The symbol that the problem writes as a space, if there is one.
    space: Option<u8>,
}

impl Syntax {
    pub(in crate::text) fn new(problem: &Problem) -> Self {
        let Problem { puzzle, input, name, .. } = problem;
        let shape = match (puzzle.start(), puzzle.goals()) {
            (Some(start), _) => Shape::Target(start),
            (None, []) => Shape::Pair,
            (None, _) => Shape::Start,
        };
        Self {
            size: puzzle.size(),
            shape,
            alphabet: Alphabet::new(puzzle),
            encoding: puzzle.encoding(),
            scrambles: input.dialect.scrambles.then(|| ScrambleReader::new(problem).into()),
            has_distinct_tiles: puzzle.has_distinct_tiles(),
            goals: puzzle.goals().to_vec(),
            has_statement: name.is_some(),
            pairs_lines: name.is_some() || input.dialect.pairs || !puzzle.has_many_kinds(),
            space: input.space_symbol(puzzle).map(|symbol| symbol as u8),
        }
    }

    /// Whether the input may be a list of single boards, whose goal the user has not named.
    pub(super) fn may_lack_goal(&self) -> bool {
        self.shape == Shape::Pair && !self.pairs_lines
    }

    pub(super) fn cells_per_case(&self) -> u32 {
        self.shape.boards() * self.size.cells()
    }

    /// The numbers of cells that a plain line may have: a row, a board or a case.
    pub(super) fn lengths(&self) -> [u32; 3] {
        [self.size.columns(), self.size.cells(), self.cells_per_case()]
    }

    /// The cells of a plain line.
    pub(super) fn cells(&self, text: &str) -> Cells {
        let mut cells = Cells::default();
        self.read_cells(text, &mut cells);
        cells
    }

    /// As [`cells`](Self::cells), in place, since a copy would cost as much as the reading.
    pub(super) fn read_cells(&self, text: &str, cells: &mut Cells) {
        cells.list.clear();
        (cells.stray, cells.is_nested) = (None, false);
        cells.add(&self.alphabet, 0, text);
        cells.join_digits(&self.alphabet, self.size, &self.lengths());
    }

    /// The board of a field that is one word of ASCII symbols, as most are. This is quicker than
    /// reading its [`Cells`], which any other field needs.
    #[inline]
    pub(in crate::text) fn board_of_word(&self, field: &str) -> Option<Board> {
        let word = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
        if word.len() != self.size.cells() as usize
            || self.space.is_some()
            || self.encoding.has_two_planes()
        {
            return None;
        }
        let (mut mask, mut seen) = (0, 0u32);
        for byte in word.bytes() {
            let symbol = self.alphabet.ascii_cell(byte).filter(|&symbol| symbol != LONE_ZERO)?;
            (mask, seen) =
                (mask << self.encoding.cell_bits() | u64::from(symbol), seen | 1 << symbol);
        }
        let has_its_tiles = !self.has_distinct_tiles || seen.trailing_ones() == self.size.cells();
        has_its_tiles.then_some(Board(mask))
    }

    /// The board of these symbols, or what is wrong with them.
    pub(super) fn board(&self, cells: &[u8]) -> Result<Board, String> {
        let kinds = self.alphabet.spellings[0].len() as u8;
        let symbols = cells.iter().map(|&cell| if cell < kinds { cell } else { cell % kinds });
        let seen = symbols.clone().fold(0u32, |seen, symbol| seen | 1 << symbol);
        let count = |tile: u8| symbols.clone().filter(|&symbol| symbol == tile).count();
        let missing = seen.trailing_ones() as u8;
        if cells.contains(&LONE_ZERO) {
            Err(format!("'0' is not a cell; write cells as {}", self.alphabet.listed()))
        } else if let Some(spaces) = self.space.map(count).filter(|&spaces| spaces != 1) {
            Err(format!(
                "a board of the case that begins here has {spaces} spaces, and must have one; a row that is one cell short ends in a space, so restore any lost cell"
            ))
        } else if self.has_distinct_tiles && usize::from(missing) < cells.len() {
            let repeated = symbols.clone().find(|&tile| count(tile) > 1).unwrap_or(missing);
            Err(format!(
                "a board of the case that begins here repeats the tile {:?} and lacks {:?}; give each tile once",
                self.alphabet.symbol(repeated),
                self.alphabet.symbol(missing)
            ))
        } else {
            Ok(self.encoding.board(cells))
        }
    }

    /// The case of these symbols, or what is wrong with them.
    pub(super) fn case(&self, symbols: &[u8]) -> Result<Case, String> {
        let (first, second) = symbols.split_at(self.size.cells() as usize);
        let first = self.board(first)?;
        Ok(self.shape.case(first, (!second.is_empty()).then(|| self.board(second)).transpose()?))
    }

    /// The setting that may be missing, if a character is no cell.
    pub(super) fn stray_hint(&self) -> Option<Hint> {
        let hint = if self.encoding.twists > 1 { Hint::Scrambles } else { Hint::Puzzle };
        (!self.has_statement).then_some(hint)
    }

    /// The case of a line that is a scramble, or `None` if the line is empty or a comment.
    pub(super) fn scramble(&self, line: Line<'_>) -> Result<Option<Case>, InputError> {
        let is_skipped = self.is_blank(line.text) || self.is_comment(line.text);
        let Some(reader) = self.scrambles.as_ref().filter(|_| !is_skipped) else { return Ok(None) };
        let board = reader
            .line(self.uncommented(line.text).trim_start_matches('\u{feff}'), &mut Vec::new());
        Ok(board.map_err(|cause| line.error(0, InputFault::StraySymbol, cause))?.map(Case::to_goal))
    }

    /// Whether a line has only separators and is to be skipped. Among scrambles, `[]` and `""` are not skipped,
    /// since each is a case of no moves.
    pub(super) fn is_blank(&self, text: &str) -> bool {
        self.trimmed(text).is_empty()
            && !(self.scrambles.is_some() && ["[]", "\"\""].contains(&text.trim()))
    }

    /// The text from its first character that is no separator.
    pub(super) fn trimmed<'a>(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|character| self.alphabet.class(character) == CharClass::Separator)
    }

    /// The line as a number, if it is written as a count would be.
    pub(super) fn number(&self, text: &str) -> Option<u64> {
        let mut words = self.alphabet.words(self.uncommented(text));
        let text: String = words.next()?.chars().map(narrow).collect();
        text.parse().ok().filter(|count: &u64| count.to_string() == text && words.next().is_none())
    }

    pub(super) fn is_comment(&self, text: &str) -> bool {
        let text = self.trimmed(text);
        text.starts_with(['#', '＃']) && !self.alphabet.is_cell('#') && !self.is_error_value(text)
    }

    /// The line without a comment at its end, which follows white space.
    pub(super) fn uncommented<'a>(&self, text: &'a str) -> &'a str {
        let mut signs = text.match_indices('#').map(|(at, _)| text.split_at(at));
        let cut = signs.find(|(before, _)| before.ends_with(char::is_whitespace));
        cut.filter(|(_, rest)| self.is_comment(rest)).map_or(text, |(before, _)| before)
    }

    /// Whether the text begins with a spreadsheet's error value, such as `#N/A`, `#NV` or `####,`,
    /// and then ends, or goes on with cells or another `#`. In every locale these are in capitals. To
    /// take one for a comment would drop a case.
    pub(super) fn is_error_value(&self, text: &str) -> bool {
        if text.starts_with("# ") || !text.starts_with('#') {
            return false;
        }
        let mut words = text.split([',', ';', '\t', '|', '"', ' ']);
        let value = words.next().unwrap_or_default();
        let is_capitals = !value.contains(char::is_lowercase) && value.contains(char::is_uppercase);
        let is_overflow = text.trim_start_matches('#').starts_with([',', ';', '\t', '|']);
        (is_capitals || is_overflow && value.len() > 1) && {
            let mut rest = Cells::default();
            words.for_each(|word| rest.add(&self.alphabet, 0, word));
            rest.is_blank()
                || rest.stray.is_some_and(|(_, sign)| sign == '#')
                || rest.count() >= self.size.columns()
        }
    }
}
