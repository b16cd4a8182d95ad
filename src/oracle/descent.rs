//! The one path descent, over any source of distances.
//!
//! Many cases descend in lock step. Each asks for one distance a round and reads it in the next, so
//! that their waits for memory overlap.

use std::ops::Range;

use super::{Oracle, OracleError};
use crate::puzzle::{Board, Case, Distance, Move};
use crate::table::bulk::{Cursor, FAR};
use crate::table::{Damage, TableError};

const CASES_AT_ONCE: usize = 256;

/// A board on its way to its case's end, which tries the moves in order.
trait Walker {
    /// Asks for the distance after the next move that may get closer, and tells its number.
    fn try_next(&mut self) -> Result<Option<u16>, OracleError>;

    /// Makes the move that was tried if it leads to this distance, and tells whether it did.
    fn advance_if(&mut self, distance: u32) -> bool;
}

/// Asks the oracle itself, so it serves every case.
struct Asker<'a> {
    oracle: &'a Oracle,
    case: Case,
    left: u32,
    next_move: usize,
    tried: (Board, Distance),
}

impl Oracle {
    /// A shortest path, or `None` if the case is impossible. Each step is the first of
    /// [`Puzzle::moves`](crate::Puzzle::moves) that gets closer.
    pub fn path(&self, case: Case) -> Result<Option<Vec<Move>>, OracleError> {
        let mut found = None;
        self.paths(&[case], |_, path| found = path.map(<[Move]>::to_vec))?;
        Ok(found)
    }

    /// Calls `visit` with each case and its [`path`](Self::path), in order, up to the first error.
    /// With a table this is many times as fast as asking one by one.
    pub fn paths(
        &self,
        cases: &[Case],
        visit: impl FnMut(Case, Option<&[Move]>),
    ) -> Result<(), OracleError> {
        self.paths_within(cases, u32::MAX, visit)
    }

    pub(super) fn paths_within(
        &self,
        cases: &[Case],
        most: u32,
        mut visit: impl FnMut(Case, Option<&[Move]>),
    ) -> Result<(), OracleError> {
        let moves = self.puzzle.moves();
        let (mut distances, mut numbers, mut path) = (Vec::new(), Vec::new(), Vec::new());
        for cases in cases.chunks(CASES_AT_ONCE) {
            distances.clear();
            let outcome = self.distances_within(cases, most, &mut distances);
            let lengths =
                || distances.iter().map(|distance| distance.moves().unwrap_or(0) as usize);
            let places = || {
                lengths().scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end))
            };
            numbers.clear();
            numbers.resize(lengths().sum(), u16::MAX);

            let indexed = cases.iter().zip(places()).filter_map(|(case, steps)| {
                let index = self.table_for(case.start).ok()??.bulk_index(0)?;
                (steps.len() <= FAR.into())
                    .then_some((index.cursor(case, self.puzzle.goals())?, steps))
            });
            descend(indexed, &mut numbers)?;
            for ((&case, distance), steps) in cases.iter().zip(&distances).zip(places()) {
                if numbers[steps.clone()].first() == Some(&u16::MAX) {
                    let asker = Asker {
                        oracle: self,
                        case,
                        left: steps.len() as u32,
                        next_move: 0,
                        tried: (case.start, *distance),
                    };
                    descend([(asker, steps.clone())], &mut numbers)?;
                }
                path.clear();
                path.extend(
                    numbers[steps.clone()]
                        .iter()
                        .map_while(|&number| moves.get(usize::from(number))),
                );
                let end = path.iter().fold(case.start, |board, step: &Move| step.apply(board));
                if distance.moves().is_some()
                    && !(path.len() == steps.len() && self.puzzle.ends(&case).contains(&end))
                {
                    return Err(self.no_path(case));
                }
                visit(case, distance.moves().map(|_| &path[..]));
            }
            outcome?;
        }
        Ok(())
    }

    /// Only a table whose checksums were made for wrong entries leads here.
    fn no_path(&self, case: Case) -> OracleError {
        match self.table_for(case.start) {
            Ok(Some(table)) => table.error(Damage::NoPath).into(),
            _ => TableError::new(None, Damage::NoPath, None).into(),
        }
    }
}

/// Writes the numbers of each walker's moves to its range of `numbers`, which is as long as its
/// distance. Where no move gets closer, the rest of the range stays as it was.
#[inline(always)]
fn descend<W: Walker>(
    walkers: impl IntoIterator<Item = (W, Range<usize>)>,
    numbers: &mut [u16],
) -> Result<(), OracleError> {
    let mut walks = Vec::new();
    for (mut walker, steps) in walkers.into_iter().filter(|(_, steps)| !steps.is_empty()) {
        walks.extend(walker.try_next()?.map(|tried| (walker, steps, tried)));
    }
    while !walks.is_empty() {
        let mut index = 0;
        while let Some((walker, steps, tried)) = walks.get_mut(index) {
            // Without a branch: whether a move gets closer cannot be predicted.
            let is_closer = walker.advance_if((steps.end - steps.start - 1) as u32);
            numbers[steps.start] = *tried | u16::from(!is_closer).wrapping_neg();
            steps.start += usize::from(is_closer);
            match if steps.start == steps.end { None } else { walker.try_next()? } {
                Some(next) => (*tried, index) = (next, index + 1),
                None => _ = walks.swap_remove(index),
            }
        }
    }
    Ok(())
}

impl Walker for Cursor<'_> {
    #[inline(always)]
    fn try_next(&mut self) -> Result<Option<u16>, OracleError> {
        Ok(self.try_next())
    }

    #[inline(always)]
    fn advance_if(&mut self, distance: u32) -> bool {
        self.advance_if(distance)
    }
}

impl Walker for Asker<'_> {
    fn try_next(&mut self) -> Result<Option<u16>, OracleError> {
        while let Some(step) = self.oracle.puzzle.moves().get(self.next_move) {
            self.next_move += 1;
            let start = step.apply(self.case.start);
            if start != self.case.start {
                self.tried = (
                    start,
                    self.oracle.distance_within(Case { start, ..self.case }, self.left - 1)?,
                );
                return Ok(Some(self.next_move as u16 - 1));
            }
        }
        Ok(None)
    }

    fn advance_if(&mut self, distance: u32) -> bool {
        let is_closer = self.tried.1 == Distance::Moves(distance);
        if is_closer {
            (self.case.start, self.left, self.next_move) = (self.tried.0, distance, 0);
        }
        is_closer
    }
}
