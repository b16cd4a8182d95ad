//! A short cut for lines in the bulk form. It takes only what the grammar would read in the same
//! way, and leaves everything else, errors included, to the grammar.

use super::Batch;
use super::alphabet::Meaning;
use super::grammar::Grammar;
use crate::puzzle::{Board, Case};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Takes whole lines from the front of `bytes`, and returns how many bytes they are.
pub(super) fn take_case_lines(grammar: &mut Grammar, bytes: &[u8], batch: &mut Batch) -> usize {
    let Some(shape) = Shape::of_first_line(grammar, bytes) else { return 0 };
    let room = usize::try_from(grammar.room_for_case_lines()).unwrap_or(usize::MAX);
    let before = batch.cases.len();
    batch.begin_lines_at(grammar.line_number);
    // With the sizes known, the loops of the two classic puzzles unroll.
    match (shape.cells, shape.separator.is_some()) {
        (16, true) => shape.take(16, true, bytes, room, &mut batch.cases),
        (16, false) => shape.take(16, false, bytes, room, &mut batch.cases),
        (cells, is_pair) => shape.take(cells, is_pair, bytes, room, &mut batch.cases),
    }
    let lines = batch.cases.len() - before;
    grammar.skip_case_lines(lines as u64);
    lines * shape.length
}

/// What all lines of a run have in common.
struct Shape {
    cells: usize,
    /// The byte between the two boards.
    separator: Option<u8>,
    /// The bytes of a line, with its ending.
    length: usize,
    ending: &'static [u8],
    /// The clear symbol in every byte.
    clear: u64,
    /// The bits in which the set symbol differs from it.
    difference: u64,
}

impl Shape {
    fn of_first_line(grammar: &Grammar, bytes: &[u8]) -> Option<Self> {
        let cells = grammar.size.cells() as usize;
        let separator = match grammar.boards_per_case {
            2 => Some(*bytes.get(cells)?),
            _ => None,
        };
        let separates = |byte: u8| {
            byte.is_ascii() && grammar.alphabet.meaning(byte.into()) == Meaning::Separator
        };
        if !separator.is_none_or(separates) {
            return None;
        }
        let body = separator.map_or(cells, |_| 2 * cells + 1);
        let after = bytes.get(body..)?;
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| after.starts_with(ending))?;
        let fits =
            |pair: &&[char; 2]| pair.contains(&bytes[0].into()) && pair.iter().all(char::is_ascii);
        let [clear, set] = grammar.alphabet.pairs.iter().find(fits)?.map(u64::from);
        let length = body + ending.len();
        Some(Self {
            cells,
            separator,
            length,
            ending,
            clear: clear * EACH_BYTE,
            difference: clear ^ set,
        })
    }

    #[inline(always)]
    fn take(&self, cells: usize, is_pair: bool, bytes: &[u8], room: usize, cases: &mut Vec<Case>) {
        let body = if is_pair { 2 * cells + 1 } else { cells };
        // Words are read past the end of a board, so the last line or so is left to the grammar.
        for line in bytes.windows(body + 8).step_by(self.length).take(room) {
            let mut wrong = u64::from(line[body] ^ self.ending[0]);
            wrong |= u64::from(line[body + self.ending.len() - 1] ^ b'\n');
            let start = self.board(cells, line, &mut wrong);
            let target = is_pair.then(|| {
                wrong |= u64::from(Some(line[cells]) != self.separator);
                self.board(cells, &line[cells + 1..], &mut wrong)
            });
            if wrong != 0 {
                break;
            }
            cases.push(Case { start, target });
        }
    }

    /// Reads eight cells at a time. Any byte that is neither symbol sets a bit of `wrong`.
    #[inline(always)]
    fn board(&self, cells: usize, text: &[u8], wrong: &mut u64) -> Board {
        let mut mask = 0;
        for (word, first) in text.as_chunks().0.iter().zip((0..cells).step_by(8)) {
            let count = (cells - first).min(8);
            let differences = (u64::from_le_bytes(*word) ^ self.clear) << (64 - 8 * count);
            let bits = differences >> self.difference.trailing_zeros() & EACH_BYTE;
            *wrong |= differences ^ (bits * self.difference);
            // The product gathers the bits in its top byte, the first cell highest.
            mask = mask << count | bits.wrapping_mul(0x8040_2010_0804_0201) >> 56;
        }
        Board(mask)
    }
}
