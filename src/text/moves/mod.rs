//! Reads a whole sequence of moves from one field, in any form that the commands print.
//!
//! The field holds moves and their punctuation, and nothing else. Finding an answer in prose would be
//! a guess. Moves are `names` or `coordinates`, and may follow their count. A `scramble` is such names
//! in place of a board.

mod coordinates;
mod names;
mod scramble;

use names::NameReader;
pub use scramble::ScrambleReader;

use super::alphabet::narrow;
use crate::problem::OutputFormat;
use crate::puzzle::{MoveLookup, Puzzle, WrittenMove};

/// What a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequence {
    Moves,
    /// The claim that no moves solve the case.
    Impossible,
    Unreadable,
}

#[derive(Debug, Clone)]
pub(crate) struct MoveReader {
    pub(crate) lookup: MoveLookup,
    names: Option<NameReader>,
    /// The problem's words for an impossible case.
    impossible: String,
}

/// The moves that were read last, and the buffers for reading them.
#[derive(Debug, Default)]
pub(crate) struct WrittenMoves {
    pub(crate) moves: Vec<WrittenMove>,
    /// The move that the count before them would be, if the text can also be read so.
    pub(crate) count_as_move: Option<WrittenMove>,
    numbers: Vec<coordinates::Number>,
}

impl MoveReader {
    pub(crate) fn new(puzzle: &Puzzle, format: &OutputFormat) -> Self {
        let lookup = MoveLookup::new(puzzle, &format.move_names);
        let names = NameReader::new(lookup.naming(), format.move_separator.is_empty());
        Self { lookup, names, impossible: format.impossible.clone() }
    }

    pub(crate) fn read(&self, text: &str, out: &mut WrittenMoves) -> Sequence {
        let text = text.trim();
        out.count_as_move = None;
        let is_claim = |words: &str| text.eq_ignore_ascii_case(words);
        if is_claim("null") || is_claim("Impossible") || is_claim(&self.impossible) {
            Sequence::Impossible
        } else if self.read_moves(text, out)
            || !text.is_ascii() && self.read_moves(&plain(text), out)
        {
            Sequence::Moves
        } else {
            Sequence::Unreadable
        }
    }

    #[inline]
    fn read_moves(&self, text: &str, out: &mut WrittenMoves) -> bool {
        // The numbers in a list of lists are coordinates, even if they are also the numbers of tiles.
        let is_nested =
            text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['[', '(']));
        self.names.as_ref().is_some_and(|names| !is_nested && names.read(text, out))
            || coordinates::read(self.lookup.puzzle(), text, out)
    }
}

/// The text with the ASCII twin of each space, prime and full-width character.
fn plain(text: &str) -> String {
    let twin = |character: char| match character {
        '’' | '‘' | '′' => '\'',
        '、' => ',',
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => narrow(character),
    };
    text.chars().map(twin).collect()
}
