//! What a puzzle is: its boards, its moves and the spaces that they span. Nothing here reads or
//! writes a file.
//!
//! A `definition` holds what a puzzle `file` says, and a [`Puzzle`] adds the `moves` that follow
//! from it. A [`Board`] is one `u64`, by its `encoding`. A [`Space`] is all the boards with the same pieces, and
//! numbers them by `rank`, or by `contents` if there are more than two kinds of piece. A `symmetry`
//! maps boards without changing any distance.

mod board;
mod contents;
mod definition;
pub(crate) mod document;

mod encoding;
pub(crate) mod file;
mod lookup;
mod move_tables;
mod moves;
mod naming;
pub(crate) mod rank;
mod ranker;
mod size;
mod slide_notation;
pub(crate) mod sliding;
mod space;
pub(crate) mod symmetry;
mod twisted_space;

use std::fmt;

use moves::expand_all;

use crate::error::{Error, Result};

pub use board::{Board, Case, Distance};
pub(crate) use contents::{Contents, MAX_SYMBOLS, has_each_tile_once};
pub use definition::Rule;
pub(crate) use definition::{Definition, Goals, MAX_GOALS, MAX_TWISTS, twist_digit};
pub(crate) use encoding::Encoding;
pub(crate) use move_tables::MoveTables;
pub(crate) use twisted_space::TwistedSpace;

pub(crate) use lookup::MoveLookup;
pub use moves::{Cell, Move};
pub(crate) use moves::{
    Expanded, MAX_PERMUTATIONS, MoveSet, MoveSpec, Notation, NotationKind, Press, Swap,
    TwistedPermutation, joining_fault, names_fault, split_names,
};
pub(crate) use naming::{Meaning, MoveName, Naming, WrittenMove};
pub(crate) use rank::set_bits;
pub(crate) use ranker::Ranker;
pub use size::Size;
pub use slide_notation::SlideNotation;
pub(crate) use space::Space;

/// The name and the text of each file in `data/puzzles`.
static BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/puzzles.rs"));

/// A board size, a rule and the moves that follow from them. It prints as `swap 4x4`.
///
/// ```
/// use fewest::Puzzle;
///
/// let slide = Puzzle::built_in("slide").ok_or("no such puzzle")?.resized("2x3".parse()?)?;
/// assert_eq!((slide.to_string(), slide.moves().len()), ("slide 2x3".into(), 7));
///
/// let text = "name = 'ring'\nrule = 'swap'\nsize = '1x5'\noffsets = [[0, 1]]\nwrap = true";
/// assert_eq!(Puzzle::from_toml(text)?.moves()[4].to_string(), "1 5 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    definition: Definition,
    move_set: MoveSet,
    /// The same moves as in `move_set`, in the form that general code and users take.
    moves: Vec<Move>,
    is_reversible: bool,
    goals: Vec<Board>,
    encoding: Encoding,
    alphabet: Vec<char>,
    /// The text of each value of a cell.
    cell_texts: Vec<String>,
}

impl Puzzle {
    pub(crate) fn new(definition: Definition) -> Self {
        let Goals { clear, set, ref boards } = definition.goals;
        let goals = [clear.then_some(0), set.then_some(definition.size.full_mask())];
        let goals = goals.into_iter().flatten().map(Board);
        let encoding = definition.encoding();
        let goals = goals.chain(boards.iter().map(|cells| encoding.board(cells))).collect();
        let move_set = MoveSet::of(&definition);
        let (moves, is_reversible) = (move_set.to_moves(), move_set.is_reversible());
        let (alphabet, cell_texts) = (definition.alphabet(), definition.cell_texts());
        Self { moves, move_set, is_reversible, goals, encoding, alphabet, cell_texts, definition }
    }

    /// The built-in puzzle of this name, such as `swap`, `flip`, `slide`, `pancake` or `cube`.
    pub fn built_in(name: &str) -> Option<Self> {
        built_in_definition(name).map(Self::new)
    }

    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// Reads the text of a puzzle file.
    ///
    /// # Errors
    ///
    /// It fails if the text is not TOML, or if a key is unknown, missing or out of range.
    pub fn from_toml(text: &str) -> Result<Self> {
        file::read(text).map(Self::new)
    }

    /// The text of a puzzle file that gives this puzzle.
    pub fn to_toml(&self) -> String {
        file::write(&self.definition)
    }

    /// The board from which every case starts, if the input gives only targets.
    pub(crate) fn start(&self) -> Option<Board> {
        self.definition.start.as_ref().map(|cells| self.encoding.board(cells))
    }

    /// The name that the definition gives.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The kind of move.
    #[doc(hidden)]
    pub fn rule(&self) -> Rule {
        self.definition.rule
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.definition.size
    }

    /// Every symbol. If there is only one, these are the characters of its twists.
    pub fn alphabet(&self) -> &[char] {
        &self.alphabet
    }

    /// The number of ways in which a piece can lie, which is 1 if it cannot be twisted.
    pub fn twists(&self) -> u32 {
        self.definition.twists.into()
    }

    #[inline]
    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The text of each value of [`cells`](Self::cells).
    pub(crate) fn cell_texts(&self) -> &[String] {
        &self.cell_texts
    }

    /// The index of the symbol that every move must involve, if there is one.
    pub(crate) fn blank(&self) -> Option<u8> {
        self.definition.blank
    }

    /// The number of bits that one cell takes in a [`Board`]: 1, 2 or 4 for its symbol, and more for a twist.
    #[inline]
    pub fn cell_bits(&self) -> u32 {
        self.encoding.cell_bits()
    }

    /// The board with these cells in reading order, each as [`cells`](Self::cells) gives it. The
    /// result is `None` if their number is wrong, or if one of them is too great.
    pub fn board(&self, cells: &[u8]) -> Option<Board> {
        let fits = cells.len() == self.size().cells() as usize
            && cells.iter().all(|&cell| usize::from(cell) < self.encoding.values());
        fits.then(|| self.encoding.board(cells))
    }

    /// The cells of a board in reading order, each as the index of its symbol, plus its twist times the
    /// number of symbols.
    pub fn cells(&self, board: Board) -> impl Iterator<Item = u8> + use<> {
        let encoding = self.encoding;
        (0..encoding.cells()).rev().map(move |place| encoding.cell(board, place))
    }

    /// One of the board's [`cells`](Self::cells).
    pub(crate) fn symbol_at(&self, board: Board, cell: Cell) -> u8 {
        let [row, column] = [cell.row, cell.column].map(|number| u32::from(number) - 1);
        self.encoding.cell(board, self.size().cell_mask(row, column).ilog2())
    }

    /// The cell that an offset leads to, unless it leaves a board that does not wrap.
    pub(crate) fn neighbour(&self, cell: Cell, offset: [i8; 2]) -> Option<Cell> {
        let [row, column] = [cell.row, cell.column].map(|number| u32::from(number) - 1);
        moves::reach(&self.definition, (row, column), offset).map(Cell::at)
    }

    /// The text of each of [`cells`](Self::cells).
    pub(crate) fn texts(&self, board: Board) -> impl Iterator<Item = &str> {
        self.cells(board)
            .map(|cell| self.cell_texts.get(usize::from(cell)).map_or("?", String::as_str))
    }

    /// What stands between two cells unless a problem says otherwise. Marks of twists need room.
    pub(crate) fn cell_separator(&self) -> &'static str {
        if self.encoding.has_two_planes() { " " } else { "" }
    }

    /// Whether a cell holds one of more than two symbols, or can be twisted.
    #[inline]
    pub(crate) fn has_many_kinds(&self) -> bool {
        self.definition.has_many_kinds()
    }

    /// Whether there are more than two symbols, and a board has each exactly once.
    #[doc(hidden)]
    pub fn has_distinct_tiles(&self) -> bool {
        let once_each = |contents: Contents| {
            contents.counts[..self.encoding.symbols.into()].iter().all(|&count| count == 1)
        };
        self.has_many_kinds()
            && self.encoding.symbols > 1
            && Space::standard(self).contents().is_some_and(once_each)
    }

    /// Whether the symbols count on past 9, so that `a` is the tile 10.
    pub(crate) fn has_numbered_tiles(&self) -> bool {
        "123456789a".chars().all(|digit| self.alphabet().contains(&digit))
    }

    /// Every move, in the order that paths prefer them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves by their kind, for code that relies on what one kind does.
    #[inline]
    pub(crate) fn move_set(&self) -> &MoveSet {
        &self.move_set
    }

    /// Whether each move can be written without spaces, which takes a name or one digit for each
    /// coordinate.
    pub(crate) fn can_be_packed(&self) -> bool {
        self.move_set.notation_kind() == NotationKind::Name || self.size().has_single_digits()
    }

    /// Whether the distance from any board to another is also the distance back.
    pub(crate) fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    /// The inverse of each move. Applied to a board, they give the boards that are one move before it.
    pub(crate) fn inverse_moves(&self) -> Vec<Move> {
        self.move_set.inverse().to_moves()
    }

    /// The boards that end a case without a target. Empty when each case brings its own.
    pub fn goals(&self) -> &[Board] {
        &self.goals
    }

    /// The piece count of a table or a test plan. It is `asked`, or by default half the cells of a
    /// swap board, rounded down. A flip rule has no piece count, and neither has a puzzle of more
    /// than two symbols.
    ///
    /// # Errors
    ///
    /// It fails if a count is asked of a puzzle that has none, or if the pieces outnumber the
    /// cells.
    #[doc(hidden)]
    pub fn piece_count(&self, asked: Option<u32>) -> Result<Option<u32>> {
        self.space(asked).map(Space::pieces)
    }

    /// The space of a table or a test plan with this piece count.
    pub(crate) fn space(&self, pieces: Option<u32>) -> Result<Space> {
        let standard = Space::standard(self);
        let Some(pieces) = pieces else { return Ok(standard) };
        let cause = match standard {
            Space::Pieces { pieces: fixed, .. } if self.start().is_some() && pieces != fixed => {
                format!("the start of this puzzle is fixed, and its piece count is {fixed}")
            }
            Space::Pieces { cells, .. } if pieces <= cells => {
                return Ok(Space::Pieces { cells, pieces });
            }
            Space::Pieces { cells, .. } => {
                let error =
                    Error::setting(format!("{pieces} pieces do not fit a {} board", self.size()));
                return Err(error.with_remedy(format!("choose 0 to {cells}")));
            }
            Space::Masks { .. } => "presses change the piece count of a flip puzzle".into(),
            Space::Arrangements(_) | Space::Twisted(_) => {
                "this puzzle's own file says which pieces it has".into()
            }
        };
        Err(Error::setting(cause).with_command_remedy("leave out --pieces"))
    }

    /// The rows of the board from the top. Each gives its cells, and for each cell whether it is
    /// set, which means that it holds any symbol but the first.
    pub(crate) fn rows(
        &self,
        board: Board,
    ) -> impl Iterator<Item = impl Iterator<Item = (Cell, bool)> + use<>> + use<> {
        let (size, encoding) = (self.size(), self.encoding);
        (0..size.rows()).map(move |row| {
            (0..size.columns()).map(move |column| {
                let cell = Cell { row: row as u8 + 1, column: column as u8 + 1 };
                (cell, encoding.cell(board, size.cell_mask(row, column).ilog2()) != 0)
            })
        })
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The number of boards that an input gives for each case.
    pub(crate) fn boards_per_case(&self) -> u32 {
        if self.goals.is_empty() && self.definition.start.is_none() { 2 } else { 1 }
    }

    /// The boards at which the case counts as solved.
    pub(crate) fn ends<'a>(&'a self, case: &'a Case) -> &'a [Board] {
        case.target.as_ref().map_or(&self.goals, std::slice::from_ref)
    }

    /// Checks that the case belongs to this puzzle.
    ///
    /// # Errors
    ///
    /// It fails if a board does not fit the puzzle, or if the case has no target and the puzzle no
    /// goal.
    pub fn check(&self, case: Case) -> Result<()> {
        match case.boards().find(|&board| !self.encoding.is_board(board)) {
            Some(board) => Err(self.no_board(board)),
            None if self.ends(&case).is_empty() => {
                Err(Error::input("this puzzle has no goal of its own; give the case a target"))
            }
            None => Ok(()),
        }
    }

    #[cold]
    fn no_board(&self, Board(mask): Board) -> Error {
        let (size, cells) = (self.size(), self.size().cells());
        Error::input(match self.has_many_kinds() {
            true => format!(
                "the mask {mask:#x} is no board of this puzzle; give it one symbol for each cell, and no more bits"
            ),
            false => format!(
                "the mask {mask:#b} does not fit a {size} board; use only its low {cells} bits"
            ),
        })
    }

    /// Whether both puzzles have the same size and moves, and so the same distance between any two
    /// boards.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        (self.size(), &self.moves) == (other.size(), &other.moves)
    }

    /// Whether the built-in puzzle of this name has these moves, at this size.
    pub(crate) fn is_built_in(&self) -> bool {
        let Some(mut known) = built_in_definition(self.name()) else { return false };
        known.resize(self.size());
        let this = &self.definition;
        // The symbols may have other names, and the goals may have been taken away.
        let has_its_goals = this.goals.boards.is_empty() || this.goals.boards == known.goals.boards;
        let has_its_pieces = !self.has_many_kinds()
            || known.fault().is_none()
                && Space::standard(self) == Space::standard(&Self::new(known.clone()));
        (this.rule, &this.offsets, this.wrap, &this.edges)
            == (known.rule, &known.offsets, known.wrap, &known.edges)
            && (this.blank, this.symbols.len()) == (known.blank, known.symbols.len())
            && (this.twists, expand_all(this)) == (known.twists, expand_all(&known))
            && has_its_goals
            && has_its_pieces
    }

    /// The same rule on a board of another size. Numbered tiles go on with `9`, `a`, `b` and so on.
    ///
    /// # Errors
    ///
    /// It fails if the puzzle's symbols, boards, edges or moves do not fit the size.
    pub fn resized(&self, size: Size) -> Result<Self> {
        let mut definition = self.definition.clone();
        definition.resize(size);
        match definition.fault() {
            Some((key, cause)) => {
                let cause =
                    if key == "size" { cause } else { format!("its `{key}` would not fit") };
                let message =
                    format!("{} cannot have the size {size}, as {cause}", definition.name);
                Err(Error::setting(message).with_command_remedy("leave out --size"))
            }
            None => Ok(Self::new(definition)),
        }
    }

    /// The same puzzle without goals or a fixed start, so that each case brings both of its boards.
    #[must_use]
    pub fn with_pairs(mut self) -> Self {
        let goals = std::mem::take(&mut self.definition.goals);
        let Definition { start, contents, rule, .. } = &mut self.definition;
        // The start or the first goal has told which pieces a board holds, which must not be lost.
        let pieces = start.take().or(contents.take()).or(goals.boards.into_iter().next());
        *contents = pieces.filter(|_| rule.keeps_pieces());
        Self::new(self.definition)
    }

    /// The same puzzle, in which a case without a target ends at the nearest of these boards.
    ///
    /// ```
    /// use fewest::text::read_board;
    /// use fewest::{Case, Distance, Oracle, Puzzle};
    ///
    /// let slide = Puzzle::built_in("slide").ok_or("no such puzzle")?;
    /// let oracle = Oracle::new(slide.with_goals(&[read_board(&slide, "123 456 780")?])?);
    /// let case = Case::to_goal(read_board(&slide, "413 025 786")?);
    /// assert_eq!(oracle.distance(case)?, Distance::Moves(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if a board does not fit the puzzle, or if there are more than 64.
    pub fn with_goals(&self, boards: &[Board]) -> Result<Self> {
        if boards.len() > MAX_GOALS {
            let error = Error::setting(format!("a puzzle has at most {MAX_GOALS} goals"));
            return Err(error.with_command_remedy("give --goal less often"));
        }
        boards.iter().try_for_each(|&board| self.check(Case::pair(board, board)))?;
        Ok(if boards.is_empty() {
            self.clone().with_pairs()
        } else {
            Self::new(self.definition_with_goals(boards))
        })
    }

    fn definition_with_goals(&self, boards: &[Board]) -> Definition {
        let mut goals = Goals::default();
        for &board in boards {
            goals.add(self.cells(board).collect(), self.rule(), self.size());
        }
        Definition { goals, start: None, ..self.definition.clone() }
    }

    /// The puzzle whose moves undo these, and whose one goal is `end`. A board's distance in it is
    /// the distance from `end` to that board in this puzzle.
    pub(crate) fn backwards_to(&self, end: Board) -> Self {
        let mut definition = self.definition_with_goals(&[end]);
        definition.contents = None;
        definition.moves =
            self.move_set.inverse().permutations().into_iter().map(MoveSpec::explicit).collect();
        Self::new(definition)
    }
}

fn built_in_definition(name: &str) -> Option<Definition> {
    let (_, text) = BUILT_IN.iter().find(|&&(known, _)| known == name)?;
    Some(
        file::read(text)
            .unwrap_or_else(|error| unreachable!("the tests read every built-in puzzle: {error}")),
    )
}

impl Default for Puzzle {
    /// The 4×4 swap puzzle.
    fn default() -> Self {
        Self::built_in("swap").expect("data/puzzles defines swap")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.size())
    }
}
