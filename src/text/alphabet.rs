//! What each character of an input means.

use super::listed;
use crate::puzzle::Puzzle;

/// Pairs of symbols that mean the same. A puzzle that uses one of the first two pairs accepts all
/// three.
const INTERCHANGEABLE: [[char; 2]; 3] = [['0', '1'], ['w', 'b'], ['W', 'B']];

const PUNCTUATION: &str = ",;/\"'()[]{}\u{feff}“”‘’、";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Cell(u8),
    Separator,
    Other,
}

#[derive(Debug)]
pub(super) struct Alphabet {
    /// The ways in which the symbols may be written, starting with the puzzle's own.
    pub(super) spellings: Vec<Vec<char>>,
    /// Whether tiles above 9 may be written as numbers, such as `10` for `a`.
    pub(super) has_numbers: bool,
    ascii: [Meaning; 128],
}

/// The cell that a `0` is read as where it is no symbol but may be part of a number such as `10`.
/// If it turns out to stand alone, it is an error.
pub(super) const LONE_ZERO: u8 = 16;

impl Alphabet {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let symbols = puzzle.alphabet();
        let mut spellings = vec![symbols.to_vec()];
        if INTERCHANGEABLE[..2].iter().any(|pair| pair == symbols) {
            spellings.extend(INTERCHANGEABLE.map(Vec::from));
        }
        let has_numbers = "123456789a".chars().all(|digit| symbols.contains(&digit));
        if has_numbers {
            spellings.push(symbols.iter().map(char::to_ascii_uppercase).collect());
        }
        let mut ascii =
            std::array::from_fn(|byte| meaning_among(&spellings, char::from(byte as u8)));
        if has_numbers && !symbols.contains(&'0') {
            ascii[usize::from(b'0')] = Meaning::Cell(LONE_ZERO);
        }
        Self { spellings, has_numbers, ascii }
    }

    pub(super) fn symbol(&self, cell: u8) -> char {
        self.spellings[0].get(usize::from(cell)).copied().unwrap_or('0')
    }

    /// The tile that these cells spell, if they are one symbol or a number from 10 up.
    pub(super) fn tile(&self, cells: &[u8]) -> Option<u8> {
        let digit = |cell: u8| self.symbol(cell).to_digit(10);
        let symbol = match *cells {
            [cell] => self.symbol(cell),
            [tens, ones] => {
                char::from_digit(10 * digit(tens).filter(|&tens| tens > 0)? + digit(ones)?, 36)?
            }
            _ => return None,
        };
        self.spellings[0].iter().position(|&known| known == symbol).map(|index| index as u8)
    }

    /// The puzzle's own symbols, for a message.
    pub(super) fn listed(&self) -> String {
        listed(&self.spellings[0], "and")
    }

    pub(super) fn cell(&self, character: char) -> Option<u8> {
        if let Meaning::Cell(cell) = self.meaning(character) { Some(cell) } else { None }
    }

    pub(super) fn is_cell(&self, character: char) -> bool {
        self.cell(character).is_some()
    }

    /// The words of a text, which are what stands between its separators.
    pub(super) fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        text.split(|c| self.meaning(c) == Meaning::Separator).filter(|word| !word.is_empty())
    }

    #[inline]
    pub(super) fn meaning(&self, character: char) -> Meaning {
        match self.ascii.get(character as usize) {
            Some(&meaning) => meaning,
            None => match meaning_among(&self.spellings, character) {
                Meaning::Other => meaning_among(&self.spellings, narrow(character)),
                meaning => meaning,
            },
        }
    }
}

fn meaning_among(spellings: &[Vec<char>], character: char) -> Meaning {
    let is_space = character == '\t' || (character.is_whitespace() && !character.is_control());
    match spellings
        .iter()
        .find_map(|symbols| symbols.iter().position(|&symbol| symbol == character))
    {
        Some(index) => Meaning::Cell(index as u8),
        None if is_space || PUNCTUATION.contains(character) => Meaning::Separator,
        None => Meaning::Other,
    }
}

/// The ASCII twin of a full-width character; any other stays as it is.
pub(super) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}
