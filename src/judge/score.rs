//! Scores candidate solutions: how each compares with the fewest moves, and where it first goes wrong.

use super::Replay;
use crate::error::{Error, Result};
use crate::oracle::direct::Method;
use crate::oracle::{HardCase, Oracle};
use crate::problem::{OutputFormat, Problem};
use crate::puzzle::{Board, Case, Cell, Distance, MoveLookup, SlideNotation, WrittenMove};
use crate::text::{MoveReader, ScrambleReader, Sequence, WrittenMoves};

/// After so many candidates, a list looks again for a table that its searches may have earned.
const CANDIDATES_AT_ONCE: usize = 256;

/// The moves that are proposed for a case.
#[derive(Debug, Clone, Copy)]
pub enum Candidate<'a> {
    /// Moves in any form that the commands print, or the words for an impossible case.
    Text(&'a str),
    /// The index of each move among the names, or among the puzzle's moves if it has no others.
    Indices(&'a [u16]),
    /// The claim that the case is impossible.
    Impossible,
    /// Anything else.
    Unreadable,
}

/// A case, unless it could not be read, with its candidate.
pub type Entry<'a> = (Option<Case>, Candidate<'a>);

/// The verdict on a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rating {
    /// It solves the case in the fewest moves, or rightly calls it impossible.
    Optimal,
    /// It solves the case in more moves.
    Longer,
    /// Its moves are legal, but do not solve the case.
    Unfinished,
    /// It has an illegal move.
    Illegal,
    /// The case or the moves could not be read.
    Unreadable,
    /// The search for one of its distances gave up.
    TooHard,
}

impl Rating {
    /// The name of each, in the order of their numbers.
    pub const NAMES: [&str; 6] =
        ["optimal", "longer", "unfinished", "illegal", "unreadable", "too-hard"];
}

/// What is known about a candidate. `None` stands for what does not apply or could not be found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// The verdict.
    pub verdict: Rating,
    /// The number of its moves.
    pub length: Option<u32>,
    /// The distance of its case.
    pub fewest: Option<Distance>,
    /// The number of its first move that is illegal or does not get closer.
    pub first_mistake: Option<u32>,
    /// The distance from the board that its legal moves reach.
    pub left: Option<Distance>,
}

impl Score {
    /// The names of the fields, which are the columns of a result.
    pub const COLUMNS: [&str; 5] = ["verdict", "length", "fewest", "first_mistake", "left"];

    /// The fields after the verdict. An impossible case has no number for its distances.
    pub fn numbers(&self) -> [Option<u32>; 4] {
        let moves = |distance: Option<Distance>| distance?.moves();
        [self.length, moves(self.fewest), self.first_mistake, moves(self.left)]
    }
}

/// Reads and scores the candidates of one problem.
#[derive(Debug)]
pub struct Scorer {
    reader: MoveReader,
    /// The names or the moves that an index refers to.
    indexed: MoveLookup,
    /// Readers of sliding moves as letters and as numbers, if the problem has no names of its own.
    letters: Option<MoveReader>,
    numbers: Option<MoveReader>,
}

impl Scorer {
    /// A scorer that also reads the problem's names for the moves, and its words for impossible.
    pub fn new(Problem { puzzle, output, .. }: &Problem) -> Self {
        Self::with_reader(MoveLookup::new(puzzle, &output.move_names), output)
    }

    /// A problem's names for the moves and its words for impossible, as a text that can be stored.
    pub fn wording(Problem { output, .. }: &Problem) -> String {
        let wording = (&output.move_names, &output.move_separator, &output.impossible);
        serde_json::to_string(&wording).expect("it has no map")
    }

    /// The same scorer, which reads text in this [`wording`](Self::wording). Indices keep their meaning,
    /// and so do names that the scorer has been given.
    ///
    /// # Errors
    ///
    /// It fails if the text is no such wording.
    pub fn with_wording(self, wording: &str) -> Result<Self> {
        let mut format = OutputFormat::default();
        (format.move_names, format.move_separator, format.impossible) =
            serde_json::from_str(wording).map_err(|cause| {
                Error::setting(format!("the stored wording is damaged: {cause}"))
            })?;
        Ok(if self.indexed.naming().is_given() {
            self
        } else {
            Self::with_reader(self.indexed, &format)
        })
    }

    fn with_reader(indexed: MoveLookup, format: &OutputFormat) -> Self {
        let puzzle = indexed.puzzle();
        let reader = MoveReader::new(puzzle, format);
        let unnamed = |notation: SlideNotation| {
            let move_names =
                notation.move_names(puzzle).ok().filter(|_| !reader.lookup.naming().is_given())?;
            Some(MoveReader::new(puzzle, &OutputFormat { move_names, ..OutputFormat::default() }))
        };
        Self {
            letters: unnamed(SlideNotation::Blank),
            numbers: unnamed(SlideNotation::Number),
            reader,
            indexed,
        }
    }

    /// The names of the moves, of which there are none if moves are written as coordinates.
    pub fn names(&self) -> Vec<&str> {
        self.indexed.naming().words()
    }

    /// A reader of scrambles in those names.
    pub fn scramble_reader(&self) -> ScrambleReader {
        ScrambleReader(self.reader.clone())
    }

    /// Whether the text is one move or more.
    pub(crate) fn has_moves(&self, text: &str) -> bool {
        let mut written = WrittenMoves::default();
        self.reader.read(text, &mut written) == Sequence::Moves
            && written.moves.iter().any(|&step| step != WrittenMove::UNKNOWN)
    }

    /// Whether the text begins with a number that is both the count of the moves after it and a move.
    pub(crate) fn may_begin_with_count(&self, text: &str) -> bool {
        let mut written = WrittenMoves::default();
        self.reader.read(text, &mut written) == Sequence::Moves && written.count_as_move.is_some()
    }

    /// The number of the puzzle's move that an index, as in [`Candidate::Indices`], means on this board.
    /// It is `None` if the move is illegal there.
    #[inline]
    pub fn move_of(&self, index: u16, board: Board) -> Option<usize> {
        self.indexed.find(WrittenMove::Name(index), board)
    }

    /// Appends the score of each entry. The oracle must be one of the problem's puzzle.
    ///
    /// # Errors
    ///
    /// It fails if a case does not belong to the puzzle, or a table is damaged.
    pub fn score(
        &self,
        oracle: &Oracle,
        entries: &[Entry<'_>],
        out: &mut Vec<Score>,
    ) -> Result<()> {
        for entries in entries.chunks(CANDIDATES_AT_ONCE) {
            let first = entries.iter().find_map(|&(case, _)| case);
            let has_table =
                first.is_some_and(|case| matches!(oracle.table_for(case.start), Ok(Some(_))));
            if has_table || !Method::of(oracle.puzzle()).is_search() {
                self.score_in_turn(oracle, entries, out)?;
                continue;
            }
            // Each of these may take long, so they are shared among the cores.
            let score_one = |entry: &Entry<'_>| {
                let mut score = Vec::new();
                self.score_in_turn(oracle, std::slice::from_ref(entry), &mut score).map(|()| score)
            };
            oracle.ask_each(entries, score_one, |_, score| out.extend(score))?;
        }
        Ok(())
    }

    fn score_in_turn(
        &self,
        oracle: &Oracle,
        entries: &[Entry<'_>],
        out: &mut Vec<Score>,
    ) -> Result<()> {
        let cases = Vec::from_iter(entries.iter().filter_map(|&(case, _)| case));
        let (mut distances, mut found) = (Vec::new(), Vec::new());
        while distances.len() < cases.len() {
            let outcome = unless_too_hard(oracle.distances(&cases[distances.len()..], &mut found));
            distances.extend(found.drain(..).map(Some));
            distances.extend(outcome?.is_none().then_some(None));
        }
        let (mut distances, mut written, mut replay) =
            (distances.into_iter(), WrittenMoves::default(), Replay::default());
        for &(case, candidate) in entries {
            let fewest = case.and_then(|_| distances.next()?);
            let mut score = Score {
                verdict: Rating::Unreadable,
                length: None,
                fewest,
                first_mistake: None,
                left: None,
            };
            let sequence = read(&self.reader, candidate, &mut written);
            let is_indexed = matches!(candidate, Candidate::Indices(_));
            let lookup = if is_indexed { &self.indexed } else { &self.reader.lookup };
            if let (Some(case), Sequence::Moves | Sequence::Impossible) = (case, sequence)
                && play(lookup, case, fewest.unwrap_or(Distance::Impossible), &written, &mut replay)
            {
                score.length = Some(replay.length as u32);
                let verdict =
                    fewest.map(|fewest| rate(oracle, &replay, sequence, fewest, &mut score));
                score.verdict =
                    verdict.map_or(Ok(None), unless_too_hard)?.unwrap_or(Rating::TooHard);
            }
            out.push(score);
        }
        Ok(())
    }

    /// Looks for the first entry that shows how sliding moves are written, and returns whether there is
    /// one.
    ///
    /// # Errors
    ///
    /// It fails if that entry needs a notation and none was given, since every verdict would be false.
    pub fn confirm_notation(&self, entries: &[Entry<'_>], scores: &[Score]) -> Result<bool> {
        if self.letters.is_none() && self.numbers.is_none() {
            return Ok(true);
        }
        let (mut written, mut replay) = (WrittenMoves::default(), Replay::default());
        for (&(case, candidate), score) in entries.iter().zip(scores) {
            let (Some(case), Candidate::Text(_)) = (case, candidate) else { continue };
            if score.length > Some(0) && score.verdict != Rating::Illegal {
                return Ok(true);
            }
            let size = self.indexed.puzzle().size();
            let is_on_board = |step: &WrittenMove| {
                let fits = |cell: &Cell| {
                    u32::from(cell.row.max(cell.column)) <= size.rows().max(size.columns())
                };
                matches!(step, WrittenMove::Cells(cells) if cells.iter().all(fits))
            };
            let may_be_coordinates = read(&self.reader, candidate, &mut written) == Sequence::Moves
                && written.moves.iter().all(is_on_board);
            // Wrong coordinates may by chance be legal when read as the numbers of tiles. So text that could be
            // coordinates counts as tile numbers only if those solve the case.
            let mut replay_as = |reader: &MoveReader| {
                let has_names = read(reader, candidate, &mut written) == Sequence::Moves
                    && matches!(written.moves[..], [WrittenMove::Name(_), ..]);
                play(&reader.lookup, case, Distance::Impossible, &written, &mut replay);
                has_names.then(|| {
                    replay.is_solution(reader.lookup.puzzle())
                        || replay.is_legal() && !may_be_coordinates
                })
            };
            if self.letters.as_ref().and_then(&mut replay_as).is_some() {
                return Err(Error::setting(
                    "these moves are letters, which may be the way of the blank or of the tile",
                )
                .with_remedy("give the notation \"blank\" or \"tile\"")
                .with_command_remedy("pass --notation blank or --notation tile"));
            }
            if self.numbers.as_ref().and_then(&mut replay_as) == Some(true) {
                return Err(Error::setting(
                    "these moves are the numbers of tiles, and no coordinates",
                )
                .with_remedy("give the notation \"number\"")
                .with_command_remedy("pass --notation number"));
            }
        }
        Ok(false)
    }
}

/// Leaves the candidate's moves in `written`. It has none unless it is a sequence of moves.
#[inline]
fn read(reader: &MoveReader, candidate: Candidate<'_>, written: &mut WrittenMoves) -> Sequence {
    written.count_as_move = None;
    let sequence = match candidate {
        Candidate::Text(text) => reader.read(text, written),
        Candidate::Indices(indices) => {
            written.moves.clear();
            written.moves.extend(indices.iter().copied().map(WrittenMove::Name));
            Sequence::Moves
        }
        Candidate::Impossible => Sequence::Impossible,
        Candidate::Unreadable => Sequence::Unreadable,
    };
    if sequence != Sequence::Moves {
        written.moves.clear();
    }
    sequence
}

/// Replays the moves. It returns `false` if they are no solution but would be one with their count as a
/// first move, since either may have been meant.
fn play(
    lookup: &MoveLookup,
    case: Case,
    truth: Distance,
    written: &WrittenMoves,
    replay: &mut Replay,
) -> bool {
    let solves = |moves: &[WrittenMove], replay: &mut Replay| {
        replay.restart(case, truth);
        replay.play(moves, lookup.along_path(case.start));
        replay.is_solution(lookup.puzzle())
    };
    let with_count =
        |first| solves(&[&[first], &written.moves[..]].concat(), &mut Replay::default());
    solves(&written.moves, replay) || !written.count_as_move.is_some_and(with_count)
}

/// Finds the verdict, and fills in the first mistake and what is left as far as the searches get.
fn rate(
    oracle: &Oracle,
    replay: &Replay,
    sequence: Sequence,
    fewest: Distance,
    score: &mut Score,
) -> Result<Rating> {
    let is_at_end = replay.is_at_end(oracle.puzzle());
    let mistake_after = |moves: u64| (moves < replay.length).then_some(moves as u32 + 1);
    match fewest {
        // Moves can always be undone by enough others, so an impossible case stays so.
        Distance::Impossible => {
            (score.first_mistake, score.left) = (mistake_after(0), Some(fewest))
        }
        Distance::Moves(needed) => {
            let left = unless_too_hard(match replay.legal {
                _ if is_at_end => Ok(Distance::Moves(0)),
                0 => Ok(fewest),
                _ => oracle.distance(Case { start: replay.board, ..replay.case }),
            })?;
            score.left = left;
            let is_on_course = left
                .and_then(Distance::moves)
                .is_some_and(|left| u64::from(left) + replay.legal == u64::from(needed));
            let on_course = if is_on_course {
                replay.legal
            } else {
                replay.moves_on_course(oracle, needed)? as u64
            };
            score.first_mistake = mistake_after(on_course);
        }
    }
    Ok(match sequence {
        _ if score.left.is_none() => Rating::TooHard,
        Sequence::Impossible if fewest == Distance::Impossible => Rating::Optimal,
        Sequence::Impossible => Rating::Unfinished,
        _ if !replay.is_legal() => Rating::Illegal,
        _ if !is_at_end => Rating::Unfinished,
        _ if score.first_mistake.is_some() => Rating::Longer,
        _ => Rating::Optimal,
    })
}

fn unless_too_hard<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.detail::<HardCase>().is_some() => Ok(None),
        outcome => outcome.map(Some),
    }
}
