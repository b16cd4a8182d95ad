//! What a puzzle file or a table header says about a puzzle, and the limits on it.

use super::moves::{MoveSpec, expand_all};
use super::size::{MAX_CELLS, Size};
use super::{Encoding, MAX_SYMBOLS};

// These limits make every definition fit a table's header.
const MAX_NAME_BYTES: usize = 128;
const MAX_OFFSETS: usize = 1024;
const MAX_EDGES: usize = 512;
pub(crate) const MAX_GOALS: usize = 64;
/// The most ways in which a piece can lie, which is enough for the hours of a clock.
pub(crate) const MAX_TWISTS: u8 = 12;

/// The kind of move that a puzzle has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A move exchanges two cells.
    Swap,
    /// A move presses a cell, which inverts a pattern around it.
    Flip,
    /// A move has a name, and rearranges any number of cells.
    Permute,
}

impl Rule {
    /// Every rule. A table's header gives its rule as an index into this list.
    pub(crate) const ALL: [Self; 3] = [Self::Swap, Self::Flip, Self::Permute];

    /// The rule as a puzzle file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swap => "swap",
            Self::Flip => "flip",
            Self::Permute => "permute",
        }
    }

    /// Whether moves only carry pieces about, so that a board keeps its contents.
    pub(crate) fn keeps_pieces(self) -> bool {
        match self {
            Self::Swap | Self::Permute => true,
            Self::Flip => false,
        }
    }
}

/// The boards that end a case. With none, each case brings its target.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Goals {
    /// Whether the all-clear board and the all-set board are goals. Only a flip rule has these, and
    /// they hold at any size.
    pub(crate) clear: bool,
    pub(crate) set: bool,
    /// The other goals, each as its cells in reading order.
    pub(crate) boards: Vec<Vec<u8>>,
}

impl Goals {
    /// Adds a goal, unless it is there already. A flip rule's board of one colour is recorded as
    /// `clear` or `set`, so that it survives a change of size.
    pub(crate) fn add(&mut self, board: Vec<u8>, rule: Rule, size: Size) {
        let is_all = |cell: u8| !rule.keeps_pieces() && board == vec![cell; size.cells() as usize];
        if is_all(0) {
            self.clear = true;
        } else if is_all(1) {
            self.set = true;
        } else if !self.boards.iter().take(MAX_GOALS).any(|known| *known == board) {
            self.boards.push(board);
        }
    }
}

/// The keys of a puzzle file, as plain values. Wherever a cell is given, it is a number as in
/// [`Encoding`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    /// The steps, in rows down and columns to the right, from a cell to its partner in a swap or to
    /// a cell that its press inverts.
    pub(crate) offsets: Vec<[i8; 2]>,
    pub(crate) wrap: bool,
    /// Further swaps, each as the row and column of two cells, counted from 1.
    pub(crate) edges: Vec<[u8; 4]>,
    /// The moves of a permute rule.
    pub(crate) moves: Vec<MoveSpec>,
    /// The characters that cells are written in. With two, the clear cell comes first.
    pub(crate) symbols: Vec<char>,
    /// The number of ways in which a piece can lie, which is 1 without twists.
    pub(crate) twists: u8,
    /// The characters of the twists of a puzzle with one symbol, if they are not the digits.
    pub(crate) twist_symbols: Vec<char>,
    pub(crate) blank: Option<u8>,
    /// The pieces that the boards of a table or a test plan hold, in any order.
    pub(crate) contents: Option<Vec<u8>>,
    pub(crate) goals: Goals,
    /// The board from which every case starts, so that an input gives only targets.
    pub(crate) start: Option<Vec<u8>>,
}

impl Definition {
    /// Whether a board is anything but two plain colours.
    #[inline]
    pub(crate) fn has_many_kinds(&self) -> bool {
        self.symbols.len() > 2 || self.twists > 1
    }

    /// Whether the puzzle's tables are told apart by a piece count, as they are where moves carry
    /// two colours about.
    pub(crate) fn has_piece_count(&self) -> bool {
        self.rule.keeps_pieces() && !self.has_many_kinds()
    }

    pub(crate) fn encoding(&self) -> Encoding {
        Encoding::new(self.size.cells(), self.symbols.len(), self.twists)
    }

    /// The characters of which a cell has one: the symbols, or the twists of the only symbol.
    pub(crate) fn alphabet(&self) -> Vec<char> {
        match (&self.symbols[..], &self.twist_symbols[..]) {
            ([_], []) => (0..self.twists).map(twist_digit).collect(),
            ([_], given) | (given, _) => given.into(),
        }
    }

    /// The text of each value of a cell.
    pub(crate) fn cell_texts(&self) -> Vec<String> {
        let (alphabet, twists) =
            (self.alphabet(), if self.symbols.len() > 1 { self.twists } else { 1 });
        let twisted = (1..twists).flat_map(|twist| {
            alphabet.iter().map(move |symbol| format!("{symbol}+{}", twist_digit(twist)))
        });
        alphabet.iter().map(char::to_string).chain(twisted).collect()
    }

    /// Changes the size. Numbered tiles, such as `0` to `8`, are numbered on to fill the new board,
    /// with letters after `9`. If they are twisted, a goal that has them in order follows.
    pub(crate) fn resize(&mut self, size: Size) {
        let first = self.symbols[0].to_digit(36).unwrap_or(0);
        // With only one symbol, a cell would be read as its twist.
        let fewest = if self.twists > 1 { 2 } else { 1 };
        let numbered = |size: Size| {
            let count = size.cells().max(fewest);
            (first..).map_while(|number| char::from_digit(number, 36)).take(count as usize)
        };
        if self.has_many_kinds() && self.symbols.iter().copied().eq(numbered(self.size)) {
            self.symbols = numbered(size).collect();
            let in_order = |size: Size| vec![Vec::from_iter(0..size.cells() as u8)];
            if self.twists > 1 && self.goals.boards == in_order(self.size) {
                self.goals.boards = in_order(size);
            }
        }
        self.size = size;
    }

    /// The first key that breaks a limit, with a message that says what to give instead.
    pub(crate) fn fault(&self) -> Option<(&'static str, String)> {
        let (symbols, cells) = (&self.symbols, self.size.cells());
        let (is_swap, is_permute) = match self.rule {
            Rule::Swap => (true, false),
            Rule::Flip => (false, false),
            Rule::Permute => (false, true),
        };
        let keeps_pieces = self.rule.keeps_pieces();
        let moves_fault = expand_all(self).err().map(|(_, cause)| cause);
        let is_visible = |symbol: &char| !symbol.is_whitespace() && !symbol.is_control();
        let are_fit = |all: &[char]| {
            all.iter().all(is_visible)
                && (1..all.len()).all(|later| !all[..later].contains(&all[later]))
        };
        let (is_twisted, bits) = (self.twists > 1, self.encoding().cell_bits());
        let is_near = |step: &i8| u32::from(step.unsigned_abs()) <= MAX_CELLS;
        let is_symbol = |&cell: &u8| usize::from(cell) < symbols.len();
        let is_cell = |&cell: &u8| usize::from(cell) < self.encoding().values();
        let is_board = |board: &Vec<u8>| board.len() == cells as usize && board.iter().all(is_cell);
        let is_inside = |row: u8, column: u8| {
            (1..=self.size.rows()).contains(&row.into())
                && (1..=self.size.columns()).contains(&column.into())
        };
        let is_edge =
            |&[a, b, c, d]: &[u8; 4]| is_inside(a, b) && is_inside(c, d) && (a, b) != (c, d);
        let has_contents = symbols.len() == if is_twisted { 1 } else { 2 }
            || symbols.len() == cells as usize
            || self.contents.is_some()
            || self.start.is_some()
            || !self.goals.boards.is_empty();
        const SWAP_ONLY: &str = "only a swap rule has this; remove the key";
        const NOT_PERMUTE: &str = "a permute rule has `moves` instead; remove the key";

        // The demands are tested in this order, and only the message of a broken one is formatted.
        macro_rules! demand {
            ($($key:literal: $holds:expr => $($remedy:expr),+;)+) => {
                $(if !$holds { return Some(($key, format!($($remedy),+))); })+
            };
        }
        demand! {
            "name": (1..=MAX_NAME_BYTES).contains(&self.name.len()) && !self.name.contains(char::is_control)
                => "give 1 to {MAX_NAME_BYTES} bytes of text on one line";
            "moves": is_permute || self.moves.is_empty() => "only a permute rule has this; remove the key";
            "twists": is_permute || !is_twisted => "only a permute rule has this; remove the key";
            "twists": (1..=MAX_TWISTS).contains(&self.twists) => "{}", twists_out_of_range();
            "moves": !(is_permute && self.moves.is_empty()) => "a permute rule needs at least one move";
            "moves": moves_fault.is_none() => "{}", moves_fault.unwrap_or_default();
            "offsets": !is_permute || self.offsets.is_empty() => "{NOT_PERMUTE}";
            "wrap": !(is_permute && self.wrap) => "{NOT_PERMUTE}";
            "offsets": is_permute || self.offsets.len() <= MAX_OFFSETS && self.offsets.len() + self.edges.len() > 0
                => "give 1 to {MAX_OFFSETS} offsets";
            "offsets": self.offsets.as_flattened().iter().all(is_near) => "{}", step_out_of_range();
            "offsets": !(is_swap && self.offsets.contains(&[0, 0]))
                => "[0, 0] would swap a cell with itself; remove it";
            "edges": is_swap || self.edges.is_empty() => "{SWAP_ONLY}";
            "edges": self.edges.len() <= MAX_EDGES && self.edges.iter().all(is_edge)
                => "give up to {MAX_EDGES} swaps, each of two different cells of the {} board", self.size;
            "symbols": keeps_pieces || symbols.len() == 2
                => "a flip rule has two; give the clear cell, then the set one, as in \"01\"";
            "symbols": (2 - usize::from(is_twisted)..=MAX_SYMBOLS).contains(&symbols.len()) && are_fit(symbols)
                => "give 2 to {MAX_SYMBOLS} different visible characters, as in \"01\", or one with `twists`";
            "symbols": !(is_twisted && symbols.iter().any(|sign| "+-".contains(*sign)))
                => "`+` and `-` mark a twist; choose other symbols";
            "twist_symbols": self.twist_symbols.is_empty()
                || symbols.len() == 1 && self.twist_symbols.len() == usize::from(self.twists) && are_fit(&self.twist_symbols)
                => "give a puzzle of one symbol a different visible character for each twist";
            "size": cells * bits <= u64::BITS
                => "a board of {} symbols{} has at most {} cells",
                symbols.len(), if is_twisted { " with these twists" } else { "" }, u64::BITS / bits;
            "blank": is_swap || self.blank.is_none() => "{SWAP_ONLY}";
            "blank": self.blank.iter().all(is_symbol) => "give one of the symbols";
            "goals": !(keeps_pieces && (self.goals.clear || self.goals.set))
                => "only a flip rule has the goals \"clear\" and \"set\"; give boards, or remove the key";
            "goals": self.goals.boards.len() <= MAX_GOALS && self.goals.boards.iter().all(is_board)
                => "give up to {MAX_GOALS} boards, each of {cells} cells";
            "start": self.start.iter().all(is_board) => "give a board of {cells} cells";
            "start": self.start.is_none() || self.goals == Goals::default()
                => "with a start the input gives the target, and with `goals` it gives the start; remove one of the keys";
            "contents": keeps_pieces || self.contents.is_none()
                => "only a swap rule or a permute rule has this; remove the key";
            "contents": has_contents && self.contents.iter().all(is_board)
                => "give the {cells} pieces of a board, in any order";
        }
        None
    }
}

pub(super) fn step_out_of_range() -> String {
    format!("a step is out of range; keep each between -{MAX_CELLS} and {MAX_CELLS}")
}

pub(super) fn twists_out_of_range() -> String {
    format!("give the number of ways in which a piece can lie, up to {MAX_TWISTS}")
}

pub(crate) fn twist_digit(twist: u8) -> char {
    char::from_digit(twist.into(), 36).unwrap_or('?')
}
