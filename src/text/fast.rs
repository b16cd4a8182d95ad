//! A short cut for lines in the bulk form. It takes only what the grammar would read in the same
//! way, and leaves everything else, errors included, to the grammar.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::Batch;
use super::alphabet::Meaning;
use super::grammar::Grammar;
use crate::puzzle::{Board, Case};

/// The cells read at once.
const WIDTH: usize = 16;

/// Takes whole lines from the front of `bytes`, and returns how many bytes they are.
pub(super) fn take_case_lines(grammar: &mut Grammar, bytes: &[u8], batch: &mut Batch) -> usize {
    let Some(shape) = Shape::of_first_line(grammar, bytes) else { return 0 };
    let room = usize::try_from(grammar.room_for_case_lines()).unwrap_or(usize::MAX);
    let before = batch.cases.len();
    batch.begin_lines_at(grammar.line_number);
    let cases = &mut batch.cases;
    // With its size known, the loop of the classic puzzles unrolls.
    dispatch!(Level::new(), simd => match shape.cells {
        WIDTH => shape.take(simd, WIDTH, bytes, room, cases),
        cells => shape.take(simd, cells, bytes, room, cases),
    });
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
    /// The clear symbol and the set one.
    symbols: [u8; 2],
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
        let symbols = grammar.alphabet.pairs.iter().find(fits)?.map(|symbol| symbol as u8);
        Some(Self { cells, separator, length: body + ending.len(), ending, symbols })
    }

    #[inline(always)]
    fn take<S: Simd>(
        &self,
        simd: S,
        cells: usize,
        bytes: &[u8],
        room: usize,
        cases: &mut Vec<Case>,
    ) {
        let Self { separator, length, .. } = *self;
        let symbols = self.symbols.map(|symbol| u8x16::splat(simd, symbol));
        let (body, after_body) = (length - self.ending.len(), self.ending[0]);
        // Vectors are read past the end of a board, so the last line or so is left to the grammar.
        let reach = length.max(body - cells + cells.next_multiple_of(WIDTH));
        for line in bytes.windows(reach).step_by(length).take(room) {
            let mut wrong = u64::from((line[body] ^ after_body) | (line[length - 1] ^ b'\n'));
            let start = board(simd, symbols, cells, line, &mut wrong);
            let mut target = None;
            if let Some(separator) = separator {
                wrong |= u64::from(line[cells] ^ separator);
                target = Some(board(simd, symbols, cells, &line[cells + 1..], &mut wrong));
            }
            if wrong != 0 {
                break;
            }
            cases.push(Case { start, target });
        }
    }
}

/// Any byte that is neither symbol sets a bit of `wrong`.
#[inline(always)]
fn board<S: Simd>(
    simd: S,
    [clear, set]: [u8x16<S>; 2],
    cells: usize,
    text: &[u8],
    wrong: &mut u64,
) -> Board {
    let mut mask = 0;
    for first in (0..cells).step_by(WIDTH) {
        let count = (cells - first).min(WIDTH);
        // Reversed, so that the first cell becomes the highest bit.
        let bytes = u8x16::from_slice(simd, &text[first..][..WIDTH]).reverse();
        let (is_clear, is_set) =
            (bytes.simd_eq(clear).to_bitmask(), bytes.simd_eq(set).to_bitmask());
        *wrong |= ((is_clear | is_set) ^ 0xffff) >> (WIDTH - count);
        mask = mask << count | is_set >> (WIDTH - count);
    }
    Board(mask)
}
