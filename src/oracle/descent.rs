//! The one way in which a shortest path is found: from the start, take the first move that lowers
//! the distance by one, until it is 0.
//!
//! Where a bulk index covers a case, its [`Guide`] names that move. Many such cases descend in lock
//! step, one move in each round, so that their waits for memory overlap. Any other case finds the
//! move by asking the oracle for the distance after each move in turn.

use std::convert::Infallible;
use std::ops::Range;

use super::{Oracle, OracleError};
use crate::puzzle::{Board, Case, Distance, Move};
use crate::table::{Damage, Guide, Spot, TableError};

const CASES_AT_ONCE: usize = 256;
/// Stands for a move of a path that has not been found.
const NO_MOVE: u16 = u16::MAX;

/// A shortest path, as the numbers of its moves among the puzzle's, and the board at which it ends.
pub(crate) type NumberedPath<'a> = (&'a [u16], Board);

/// A board on its way down, with the first place and the length of its path.
#[derive(Clone, Copy)]
struct Descender<B> {
    board: B,
    first_place: u32,
    length: u32,
}

impl Oracle {
    /// A shortest path, or `None` if the case is impossible. Each step is the first of
    /// [`Puzzle::moves`](crate::Puzzle::moves) that gets closer.
    ///
    /// # Errors
    ///
    /// It fails as [`distance`](Self::distance) does, and if a table's entries lead to no path.
    pub fn path(&self, case: Case) -> Result<Option<Vec<Move>>, OracleError> {
        let mut found = None;
        self.paths(&[case], |_, path| found = path.map(<[Move]>::to_vec))?;
        Ok(found)
    }

    /// Calls `visit` with each case and its [`path`](Self::path), in order, up to the first error.
    /// With a table this is many times as fast as asking one by one.
    ///
    /// # Errors
    ///
    /// It fails at the first case for which [`path`](Self::path) would.
    pub fn paths(
        &self,
        cases: &[Case],
        mut visit: impl FnMut(Case, Option<&[Move]>),
    ) -> Result<(), OracleError> {
        let (moves, mut path) = (self.puzzle.moves(), Vec::new());
        self.numbered_paths(cases, u32::MAX, |case, found| {
            let Some((numbers, _)) = found else { return visit(case, None) };
            path.clear();
            path.extend(numbers.iter().map(|&number| moves[usize::from(number)]));
            visit(case, Some(&path));
        })
    }

    /// As [`paths`](Self::paths), but a case above `most` may be given as impossible.
    pub(crate) fn numbered_paths(
        &self,
        cases: &[Case],
        most: u32,
        mut visit: impl FnMut(Case, Option<NumberedPath<'_>>),
    ) -> Result<(), OracleError> {
        // The paths of a block lie one after the other in `numbers`.
        let (mut distances, mut numbers) = (Vec::new(), Vec::new());
        for cases in cases.chunks(CASES_AT_ONCE) {
            distances.clear();
            let outcome = self.distances_within(cases, most, &mut distances);
            numbers.clear();
            numbers.resize(places_of(&distances).last().map_or(0, |last| last.end), NO_MOVE);
            for guide in self.guides() {
                descend_with_guide(guide, cases, &distances, &mut numbers);
            }
            for ((&case, distance), places) in
                cases.iter().zip(&distances).zip(places_of(&distances))
            {
                let path = &mut numbers[places];
                let end = match (distance, path.last()) {
                    (Distance::Impossible, _) => None,
                    (_, None | Some(&NO_MOVE)) => Some(self.descend_by_asking(case, path)?),
                    (_, Some(_)) => case.only_end(self.puzzle.goals()),
                };
                visit(case, end.map(|end| (&*path, end)));
            }
            outcome?;
        }
        Ok(())
    }

    /// Fills `path`, which is as long as the case's distance, and returns the board at its end.
    #[inline(never)]
    fn descend_by_asking(&self, case: Case, path: &mut [u16]) -> Result<Board, OracleError> {
        let step = |board: &mut Board, closer: u32| {
            for (number, step) in (0..).zip(self.puzzle.moves()) {
                let after = Case { start: step.apply(*board), ..case };
                if after.start != *board
                    && self.distance_within(after, closer)? == Distance::Moves(closer)
                {
                    *board = after.start;
                    return Ok(number);
                }
            }
            Err(self.no_path(case))
        };
        let mut alone = [Descender::new(case.start, 0..path.len())];
        descend(&mut alone, path, step)?;
        let end = alone[0].board;
        self.puzzle.ends(&case).contains(&end).then_some(end).ok_or_else(|| self.no_path(case))
    }

    /// The error for a descent that got stuck. Only a table with wrong entries under right
    /// checksums can cause that.
    fn no_path(&self, case: Case) -> OracleError {
        match self.table_for(case.start) {
            Ok(Some(table)) => table.error(Damage::NoPath).into(),
            _ => TableError::new(None, Damage::NoPath, None).into(),
        }
    }
}

/// The places of the paths with these distances, when they lie one after the other.
fn places_of(distances: &[Distance]) -> impl Iterator<Item = Range<usize>> {
    let lengths = distances.iter().map(|distance| distance.moves().unwrap_or(0) as usize);
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end))
}

/// Finds the paths of the cases that the guide covers. A path that does not reach its end has
/// [`NO_MOVE`] in its last place.
#[inline(never)]
fn descend_with_guide(
    mut guide: Guide<'_>,
    cases: &[Case],
    distances: &[Distance],
    numbers: &mut [u16],
) {
    let (mut descenders, mut boards) = (Vec::with_capacity(cases.len()), 0);
    for (case, places) in cases.iter().zip(places_of(distances)) {
        if let Some(spot) = guide.spot(case).filter(|_| !places.is_empty()) {
            boards += places.len();
            descenders.push(Descender::new(spot, places));
        }
    }
    guide.note_work(boards);
    let mut descenders = longest_first(&descenders);
    let step = |spot: &mut Spot, closer| Ok::<_, Infallible>(guide.step(spot, closer));
    let Ok(()) = descend(&mut descenders, numbers, step);
    for Descender { board: spot, first_place, length } in descenders {
        let last = &mut numbers[(first_place + length - 1) as usize];
        if !spot.is_solved() || *last == Guide::STUCK {
            *last = NO_MOVE;
        }
    }
}

impl<B> Descender<B> {
    fn new(board: B, places: Range<usize>) -> Self {
        Self { board, first_place: places.start as u32, length: places.len() as u32 }
    }
}

/// Sorts by counting, which takes a fraction of the time of comparing. Each length comes from an
/// entry of a table, and so fits a byte.
fn longest_first(descenders: &[Descender<Spot>]) -> Vec<Descender<Spot>> {
    let mut next_places = [0; 256];
    descenders.iter().for_each(|one| next_places[usize::from(one.length as u8)] += 1);
    let mut longer = 0;
    for place in next_places.iter_mut().rev() {
        longer += std::mem::replace(place, longer);
    }
    let mut sorted = descenders.to_vec();
    for &descender in descenders {
        let place = &mut next_places[usize::from(descender.length as u8)];
        (sorted[*place], *place) = (descender, *place + 1);
    }
    sorted
}

/// Takes each descender to its end, and writes the numbers of its moves to its places in `numbers`.
/// The longest paths must come first, so that those still under way are always at the front.
///
/// `step` makes the first move that takes a board to the given distance, and returns its number.
#[inline(always)]
fn descend<B, E>(
    descenders: &mut [Descender<B>],
    numbers: &mut [u16],
    step: impl Fn(&mut B, u32) -> Result<u16, E>,
) -> Result<(), E> {
    for round in 0..descenders.first().map_or(0, |longest| longest.length) {
        let under_way = descenders.iter_mut().take_while(|descender| descender.length > round);
        for Descender { board, first_place, length } in under_way {
            numbers[(*first_place + round) as usize] = step(board, *length - round - 1)?;
        }
    }
    Ok(())
}
