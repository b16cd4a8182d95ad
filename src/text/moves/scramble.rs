//! Reads a case that is given as the moves which lead to it from the goal.

use super::names::NameReader;
use super::{MoveReader, plain};
use crate::problem::Problem;
use crate::puzzle::{Board, Case, WrittenMove};

/// Turns sequences of named moves into boards.
#[derive(Debug)]
pub struct ScrambleReader(pub(crate) MoveReader);

impl ScrambleReader {
    /// A reader of the problem's names for the moves.
    pub(crate) fn new(Problem { puzzle, output, .. }: &Problem) -> Self {
        Self(MoveReader::new(puzzle, output))
    }

    /// The board that these moves make of the goal.
    ///
    /// # Errors
    ///
    /// It fails if the text is not legal moves, or the puzzle has no names or no single goal. The error
    /// is a cause and its remedy.
    pub fn board(&self, text: &str) -> Result<Board, String> {
        self.board_with(text, &mut Vec::new())
    }

    /// The board of a line in a list, or `None` if that has only a comment. It may begin with its number,
    /// as in `12.` or `12)`.
    pub(in crate::text) fn line(
        &self,
        text: &str,
        moves: &mut Vec<WrittenMove>,
    ) -> Result<Option<Board>, String> {
        let text = text.split_once("//").map_or(text, |(before, _)| before).trim();
        let after_digits = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let unnumbered =
            after_digits.strip_prefix(['.', ')', ':']).filter(|_| after_digits.len() < text.len());
        (!text.is_empty()).then(|| self.board_with(unnumbered.unwrap_or(text), moves)).transpose()
    }

    /// Appends up to `most` cases from the front of `text`, and returns how many bytes they are. It stops at
    /// any line that would need a note or an error, so any thread may call it.
    pub(in crate::text) fn read(&self, text: &[u8], most: usize, cases: &mut Vec<Case>) -> usize {
        let (mut moves, mut taken) = (Vec::new(), 0);
        for length in text.split_inclusive(|&byte| byte == b'\n').take(most).map(<[u8]>::len) {
            let Some(line) = text[taken..taken + length].strip_suffix(b"\n") else { break };
            let line = str::from_utf8(line.strip_suffix(b"\r").unwrap_or(line))
                .ok()
                .filter(|line| !line.contains(['\r', '#']));
            match line.map(|line| self.line(line, &mut moves)) {
                Some(Ok(Some(board))) if !moves.is_empty() => cases.push(Case::to_goal(board)),
                _ => break,
            }
            taken += length;
        }
        taken
    }

    #[inline]
    fn board_with(&self, text: &str, moves: &mut Vec<WrittenMove>) -> Result<Board, String> {
        let puzzle = self.0.lookup.puzzle();
        let Some(names) = &self.0.names else {
            return Err(format!(
                "a scramble is named moves, and those of {puzzle} have no names; give boards, or name slides by a notation"
            ));
        };
        let &[goal] = puzzle.goals() else {
            return Err(format!(
                "a scramble begins at the goal, and {puzzle} has no single goal; name one"
            ));
        };
        if text
            .bytes()
            .fold(false, |found, byte| found | matches!(byte, b',' | b';' | b'|' | b'\t' | b'['))
        {
            demand_one_sequence(names, text)?;
        }
        if !names.read_all(text, moves) || moves.contains(&WrittenMove::UNKNOWN) {
            self.read_powers(names, &plain(text), moves)?;
        }
        let mut make = self.0.lookup.along_path(goal);
        (1..).zip(&*moves).try_fold(goal, |board, (number, &step)| {
            let illegal = || {
                format!("move {number} of this scramble cannot be made on its board; correct it")
            };
            make(step, board).map(|(_, after)| after).ok_or_else(illegal)
        })
    }

    /// Reads the text word by word. A word that is no name may be a name with a digit that repeats the move.
    /// So among quarter turns `U2` is `U U`, and `U2'` is `U' U'`.
    #[cold]
    fn read_powers(
        &self,
        names: &NameReader,
        text: &str,
        moves: &mut Vec<WrittenMove>,
    ) -> Result<(), String> {
        let (all, mut joined) = (self.0.lookup.naming().words(), Vec::new());
        let power = |word: &str| {
            let (face, rest) =
                word.split_at(word.rfind(|sign: char| sign.is_ascii_digit()).filter(|&at| at > 0)?);
            let name = all.iter().position(|name| name.strip_prefix(face) == Some(&rest[1..]))?;
            let times = rest[..1]
                .parse()
                .ok()
                .filter(|_| !face.ends_with(|sign: char| sign.is_ascii_digit()))?;
            Some(vec![WrittenMove::Name(name as u16); times])
        };
        moves.clear();
        for word in names.words(text) {
            let is_known =
                names.read_all(word, &mut joined) && !joined.contains(&WrittenMove::UNKNOWN);
            moves.extend(is_known.then(|| joined.clone()).or_else(|| power(word)).ok_or_else(
                || {
                    let word = String::from_iter(word.chars().take(40));
                    format!(
                        "{word:?} is no move of {}; the moves are {}",
                        self.0.lookup.puzzle(),
                        all.join(" ")
                    )
                },
            )?);
        }
        Ok(())
    }
}

/// Refuses punctuation that means more than a gap between two moves.
#[cold]
fn demand_one_sequence(names: &NameReader, text: &str) -> Result<(), String> {
    let is_gap = |sign: char| names.words(&sign.to_string()).next().is_none();
    let is_json = serde_json::from_str::<Vec<serde_json::Value>>(text).is_ok();
    let fields = text.split(|sign: char| ",;|\t".contains(sign) && is_gap(sign));
    let counts =
        Vec::from_iter(fields.map(|field| names.words(field).count()).filter(|&words| words > 0));
    if !is_json && text.contains('[') && is_gap('[') {
        Err("square brackets may be a commutator; write out its moves".into())
    } else if counts.len() > 1 && counts.iter().any(|&words| words > 1) {
        Err("this may be several columns; put only spaces between the moves, or choose the scramble with --columns".into())
    } else {
        Ok(())
    }
}
