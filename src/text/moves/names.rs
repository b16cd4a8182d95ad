//! Moves as names, separated or joined.

use super::WrittenMoves;
use crate::puzzle::{Meaning, Naming, WrittenMove, split_names};

const PUNCTUATION: &str = " \t\r\n,;/|[]()\"'";
const NO_NAME: u16 = u16::MAX;
/// The states of the automaton between two names, and after a byte that fits no name.
const BETWEEN: u16 = 0;
const FAILED: u16 = 1;

#[derive(Debug, Clone)]
pub(super) struct NameReader {
    names: Vec<String>,
    /// The punctuation that no name has in it.
    separators: Vec<char>,
    /// Whether a name begins with a digit, so that a number need not be a count.
    has_numbers: bool,
    may_join: bool,
    /// An automaton that takes the longest name each time, and has no branch to mispredict. For each
    /// state and byte it gives the next state, and the name that has ended before the byte.
    steps: Vec<[(u16, u16); 256]>,
    /// The name that each byte is by itself, if names may be joined. Reading these needs no state.
    letters: [u16; 256],
}

impl NameReader {
    /// The reader of these names, if there are any. Numbers are read from one word only if a problem
    /// says that they `are_joined`.
    pub(super) fn new(naming: Naming<'_>, are_joined: bool) -> Option<Self> {
        let names = Vec::from_iter(naming.words().into_iter().map(String::from));
        let is_unused = |sign: &char| names.iter().all(|name| !name.contains(*sign));
        let has_numbers =
            names.iter().any(|name| name.starts_with(|first: char| first.is_ascii_digit()));
        let separators = PUNCTUATION.chars().filter(is_unused).collect();
        let may_join = are_joined || !has_numbers;
        let mut reader = Self {
            names,
            separators,
            has_numbers,
            may_join,
            steps: Vec::new(),
            letters: [NO_NAME; _],
        };
        reader.make_steps(naming);
        (!reader.names.is_empty()).then_some(reader)
    }

    fn make_steps(&mut self, naming: Naming<'_>) {
        const FAILING: [(u16, u16); 256] = [(FAILED, NO_NAME); 256];
        let mut spellings = Vec::from_iter(self.names.iter().cloned().zip(0..));
        // Only the letter of a direction means the same in either case.
        for (name, index) in self.names.iter().zip(0..) {
            if let Some(Meaning::Blank(_)) = naming.meaning(usize::from(index)) {
                spellings.extend(
                    [name.to_ascii_lowercase(), name.to_ascii_uppercase()]
                        .map(|other| (other, index)),
                );
            }
        }
        let (mut steps, mut ends) = (vec![FAILING; 2], vec![None; 2]);
        for (spelling, index) in spellings {
            let mut state = usize::from(BETWEEN);
            for byte in spelling.bytes().map(usize::from) {
                if steps[state][byte].0 == FAILED {
                    steps[state][byte].0 = steps.len() as u16;
                    steps.push(FAILING);
                    ends.push(None);
                }
                state = steps[state][byte].0.into();
            }
            ends[state].get_or_insert(index);
        }
        self.separators.iter().for_each(|&sign| steps[0][sign as usize].0 = BETWEEN);
        let first_steps = steps[0];
        for (row, name) in steps.iter_mut().zip(ends).filter_map(|(row, end)| Some((row, end?))) {
            for (step, (next, _)) in row.iter_mut().zip(first_steps) {
                if step.0 == FAILED && (self.may_join || next == BETWEEN) {
                    *step = (next, name);
                }
            }
        }
        if self.may_join {
            self.letters =
                steps[0].map(|(state, _)| steps[usize::from(state)][usize::from(b' ')].1);
        }
        self.steps = steps;
    }

    /// Replaces the moves with those of the text, or returns `false` if it is not such moves.
    pub(super) fn read(
        &self,
        text: &str,
        WrittenMoves { moves, count_as_move, .. }: &mut WrittenMoves,
    ) -> bool {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if let Ok(count) = digits.parse::<usize>() {
            let after = rest.trim_start();
            let has_own_line = rest[..rest.len() - after.len()].contains(['\n', '\r']);
            let is_lone_zero = text == "0" && !self.names.iter().any(|name| name == text);
            if !self.has_numbers || has_own_line || is_lone_zero {
                let is_right = self.read_all(after, moves) && moves.len() == count;
                // Numbers with one on each line may be moves without a count.
                let may_be_moves = self.has_numbers && moves.len() <= after.lines().count();
                if is_right || !may_be_moves {
                    let name = self.names.iter().position(|name| may_be_moves && name == digits);
                    *count_as_move = name.map(|index| WrittenMove::Name(index as u16));
                    return is_right;
                }
            }
        }
        self.read_all(text, moves)
    }

    #[inline]
    pub(super) fn read_all(&self, text: &str, moves: &mut Vec<WrittenMove>) -> bool {
        moves.clear();
        let letter = |byte: u8| self.letters[usize::from(byte)];
        if text.bytes().all(|byte| letter(byte) != NO_NAME) {
            moves.extend(text.bytes().map(|byte| WrittenMove::Name(letter(byte))));
            return true;
        }
        moves.resize(text.len() + 1, WrittenMove::UNKNOWN);
        let (mut state, mut count, slots) = (BETWEEN, 0, &mut moves[..]);
        let mut take = |byte: u8| {
            let (next, name) = self.steps[usize::from(state)][usize::from(byte)];
            slots[count] = WrittenMove::Name(name);
            (state, count) = (next, count + usize::from(name != NO_NAME));
        };
        text.bytes().for_each(&mut take);
        take(b' ');
        moves.truncate(count);
        state == BETWEEN || self.read_words(text, moves)
    }

    pub(super) fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        text.split(&self.separators[..]).filter(|word| !word.is_empty())
    }

    /// Reads what the automaton cannot: names in single quotes that have a prime, joined names of which
    /// the longest is not the right one, and numbers that name no move.
    #[cold]
    fn read_words(&self, text: &str, moves: &mut Vec<WrittenMove>) -> bool {
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        moves.clear();
        for word in self.words(text) {
            let word =
                word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(word);
            let indices = match names.iter().position(|&name| name == word) {
                Some(index) => Some(vec![index]),
                None => self.may_join.then(|| split_names(word, &names)).flatten(),
            };
            match indices {
                Some(indices) => {
                    moves.extend(indices.into_iter().map(|at| WrittenMove::Name(at as u16)))
                }
                None if self.has_numbers && word.parse::<i64>().is_ok() => {
                    moves.push(WrittenMove::UNKNOWN)
                }
                None => return false,
            }
        }
        true
    }
}
