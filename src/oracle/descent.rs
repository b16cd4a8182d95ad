//! The one way in which a shortest path is found: from the start, take the first move that lowers
//! the distance by one, until it is 0.
//!
//! Many cases descend in lock step. Each asks for one distance in a round and reads it in the next,
//! so that their waits for memory overlap. A case descends in the bulk index where that covers it,
//! and otherwise by asking the oracle.

use std::ops::Range;

use super::{Oracle, OracleError};
use crate::puzzle::{Board, Case, Distance, Move};
use crate::table::bulk::{BulkCursor, FAR};
use crate::table::{Damage, TableError};

const CASES_AT_ONCE: usize = 256;

/// A board on its way to the end of its case, which tries the moves in order.
trait Descender {
    /// Asks for the distance after the next move that may get closer, and returns that move's
    /// number. The result is `None` if no move is left.
    fn try_next(&mut self) -> Result<Option<u16>, OracleError>;

    /// Makes the move that was tried if it leads to this distance, and tells whether it did.
    fn advance_if(&mut self, distance: u32) -> bool;
}

/// A descender that asks the oracle for each distance, and so serves every case.
struct Asker<'a> {
    oracle: &'a Oracle,
    case: Case,
    /// The distance of the board that has been reached.
    left: u32,
    next_move: usize,
    /// The board after the move that was tried last, and its distance.
    tried: (Board, Distance),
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
        visit: impl FnMut(Case, Option<&[Move]>),
    ) -> Result<(), OracleError> {
        self.paths_within(cases, u32::MAX, visit)
    }

    /// As [`paths`](Self::paths), but a case above `most` may be given as impossible.
    pub(crate) fn paths_within(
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

    /// The error for a descent that got stuck. Only a table with wrong entries under right
    /// checksums can cause that.
    fn no_path(&self, case: Case) -> OracleError {
        match self.table_for(case.start) {
            Ok(Some(table)) => table.error(Damage::NoPath).into(),
            _ => TableError::new(None, Damage::NoPath, None).into(),
        }
    }
}

/// Writes the numbers of each descender's moves to its range of `numbers`, which is as long as its
/// distance. Where no move gets closer, the rest of the range holds `u16::MAX`.
#[inline(always)]
fn descend<D: Descender>(
    descenders: impl IntoIterator<Item = (D, Range<usize>)>,
    numbers: &mut [u16],
) -> Result<(), OracleError> {
    let mut under_way = Vec::new();
    for (mut descender, steps) in descenders.into_iter().filter(|(_, steps)| !steps.is_empty()) {
        under_way.extend(descender.try_next()?.map(|tried| (descender, steps, tried)));
    }
    while !under_way.is_empty() {
        let mut index = 0;
        while let Some((descender, steps, tried)) = under_way.get_mut(index) {
            // Whether a move gets closer cannot be predicted, so it is recorded without a branch.
            let is_closer = descender.advance_if((steps.end - steps.start - 1) as u32);
            numbers[steps.start] = *tried | u16::from(!is_closer).wrapping_neg();
            steps.start += usize::from(is_closer);
            match if steps.start == steps.end { None } else { descender.try_next()? } {
                Some(next) => (*tried, index) = (next, index + 1),
                None => _ = under_way.swap_remove(index),
            }
        }
    }
    Ok(())
}

impl Descender for BulkCursor<'_> {
    #[inline(always)]
    fn try_next(&mut self) -> Result<Option<u16>, OracleError> {
        Ok(self.try_next())
    }

    #[inline(always)]
    fn advance_if(&mut self, distance: u32) -> bool {
        self.advance_if(distance)
    }
}

impl Descender for Asker<'_> {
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
