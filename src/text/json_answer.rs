//! Writes the parts of an answer in JSON. It is written by hand because it is written by the million.

use super::case_writer::{board_text, write_board};
use super::snippet::write_count;
use crate::puzzle::{Board, Case, Distance, Puzzle};

/// Appends all of an answer that comes before its moves. `reached` is the board at the end of the
/// path, if there is one.
pub(super) fn open(
    puzzle: &Puzzle,
    case: Case,
    reached: Option<Board>,
    distance: Distance,
    out: &mut Vec<u8>,
) {
    let only_end = case.only_end(puzzle.goals());
    for (key, board) in
        [(r#"{"start":"#, Some(case.start)), (r#","target":"#, reached.or(only_end))]
    {
        out.extend(key.as_bytes());
        match board {
            Some(board) => write_board_string(puzzle, board, out),
            None => out.extend(b"null"),
        }
    }
    out.extend(br#","distance":"#);
    match distance {
        Distance::Moves(_) => write_count(distance, out),
        Distance::Impossible => out.extend(b"null\n"),
    }
    out.pop();
    out.extend(br#","moves":["#);
}

fn write_board_string(puzzle: &Puzzle, board: Board, out: &mut Vec<u8>) {
    if puzzle.alphabet().iter().any(|symbol| matches!(symbol, '"' | '\\')) {
        return write_string(&board_text(puzzle, board), out);
    }
    out.push(b'"');
    write_board(puzzle, board, out);
    out.push(b'"');
}

/// Symbols and names hold no control characters, so only two characters need escaping.
pub(super) fn write_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for byte in text.bytes() {
        out.extend(matches!(byte, b'"' | b'\\').then_some(b'\\').into_iter().chain([byte]));
    }
    out.push(b'"');
}
