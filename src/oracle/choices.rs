//! All the ways down from a case: which moves get closer, and how many shortest paths there are.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Oracle, OracleError};
use crate::puzzle::{Board, Case, Distance};

/// The most boards that counting paths may hold for one distance from the start.
const MAX_LEVEL_BOARDS: usize = 1 << 20;
/// The most boards that counting paths may visit in all, where no table gives their distances.
const MAX_BOARDS_WITHOUT_TABLE: usize = 1 << 16;
const CASES_AT_ONCE: usize = 256;

impl Oracle {
    /// Appends, for each case, whether each of [`Puzzle::moves`](crate::Puzzle::moves) gets closer.
    /// None does for a solved or an impossible case. After an error, `out` holds whole cases.
    ///
    /// # Errors
    ///
    /// It fails as [`distance`](Self::distance) does, for a case or for a board one move from it.
    pub fn best_moves(&self, cases: &[Case], out: &mut Vec<bool>) -> Result<(), OracleError> {
        let moves = self.puzzle.moves();
        let (mut distances, mut after, mut places, mut distances_after) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for cases in cases.chunks(CASES_AT_ONCE) {
            distances.clear();
            after.clear();
            places.clear();
            distances_after.clear();
            let outcome = self.distances(cases, &mut distances);
            for (index, (&case, distance)) in cases.iter().zip(&distances).enumerate() {
                let Distance::Moves(length @ 1..) = *distance else { continue };
                for (number, start) in moves.iter().map(|step| step.apply(case.start)).enumerate() {
                    if start != case.start {
                        after.push(Case { start, ..case });
                        places.push((index * moves.len() + number, Distance::Moves(length - 1)));
                    }
                }
            }
            let most = distances.iter().filter_map(|distance| distance.moves()).max().unwrap_or(0);
            self.distances_within(&after, most, &mut distances_after)?;
            let first = out.len();
            out.resize(first + distances.len() * moves.len(), false);
            places
                .iter()
                .zip(&distances_after)
                .for_each(|(&(place, closer), &found)| out[first + place] = found == closer);
            outcome?;
        }
        Ok(())
    }

    /// The number of shortest move sequences: 1 for a solved case and 0 for an impossible one.
    ///
    /// It visits every board on them: up to 2^20 at each distance where a table covers the case,
    /// and 2^16 in all where none does. `go_on` is asked now and then, and if it breaks, so does
    /// the result.
    ///
    /// # Errors
    ///
    /// It fails as [`distance`](Self::distance) does, and with [`OracleError::TooManyPaths`] past
    /// those limits.
    pub fn count_paths(
        &self,
        case: Case,
        mut go_on: impl FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), BigUint>, OracleError> {
        let Distance::Moves(length) = self.distance(case)? else {
            return Ok(ControlFlow::Continue(BigUint::ZERO));
        };
        let (moves, has_table) = (self.puzzle.moves(), self.table_for(case.start)?.is_some());
        let (mut level, mut visited) = (BTreeMap::from([(case.start, BigUint::from(1u8))]), 0);
        let mut closer = Vec::new();
        for _ in 0..length {
            let mut next: BTreeMap<Board, BigUint> = BTreeMap::new();
            for (&start, ways) in &level {
                if go_on().is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                closer.clear();
                self.best_moves(&[Case { start, ..case }], &mut closer)?;
                for (step, _) in moves.iter().zip(&closer).filter(|&(_, &is_closer)| is_closer) {
                    *next.entry(step.apply(start)).or_default() += ways;
                }
                if next.len() > MAX_LEVEL_BOARDS
                    || !has_table && visited + next.len() > MAX_BOARDS_WITHOUT_TABLE
                {
                    return Err(OracleError::TooManyPaths);
                }
            }
            (visited, level) = (visited + next.len(), next);
        }
        Ok(ControlFlow::Continue(level.into_values().sum()))
    }
}
