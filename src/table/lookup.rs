//! Finds the entry of a pair of boards, in any kind of table, in constant time.

use std::borrow::Cow;

use super::mapping::prefetch;
use super::{ClassEntry, Damage, Rows, Table, TableError, UNREACHABLE, decode_entry};
use crate::puzzle::rank::rank_and_pieces;
use crate::puzzle::symmetry::BoardMap;
use crate::puzzle::{Board, Case, Distance};

type Entries<'a> = Cow<'a, [u8]>;

impl Table {
    /// Appends the distances of the leading cases that the table covers, and counts them. It stops
    /// before a case whose row is damaged, which gets its error when it is asked for alone.
    pub(crate) fn distances(
        &self,
        cases: &[Case],
        goals: &[Board],
        out: &mut Vec<Distance>,
    ) -> usize {
        if goals.len() <= 1
            && let Some(index) = self.bulk_index(cases.len())
        {
            return index.distances(self, cases, goals, out);
        }
        match (self.spec().stored(), &self.renaming, goals) {
            (Rows::Differences, _, &[first, .., last] | &[first @ last]) if goals.len() <= 2 => {
                let row = self.row(0).unwrap_or_default();
                gather(cases, out, |case| {
                    let entry = |goal: Board| row.get(usize::try_from(case.start.0 ^ goal.0).ok()?);
                    let entries = [entry(first)?, entry(last)?];
                    case.target.is_none().then(|| entries[usize::from(entries[1] < entries[0])])
                })
            }
            (_, Some(renaming), [] | [_]) => {
                let locate = renaming.locator();
                gather(cases, out, |case| {
                    let (row, column) = locate(case.start, case.only_end(goals)?)?;
                    self.row(row).ok()?.get(column)
                })
            }
            _ => gather(cases, out, |case| self.nearest(case, goals).ok()?),
        }
    }

    /// The entry that answers the case, or `None` if the table does not cover it. `goals` are the
    /// puzzle's, unless each case is to bring its target.
    #[inline]
    pub(crate) fn nearest(&self, case: &Case, goals: &[Board]) -> Result<Option<&u8>, TableError> {
        if self.spec().stored() == Rows::Goals {
            let column = self
                .spec()
                .space()
                .rank(case.start)
                .filter(|_| case.target.is_none() && !goals.is_empty());
            return column.map(|column| Ok(&self.row(0)?[column as usize])).transpose();
        }
        let mut nearest = None;
        for &end in case.target.as_ref().map_or(goals, std::slice::from_ref) {
            let Some(entry) = self.entry(case.start, end)? else { return Ok(None) };
            nearest = Some(nearest.map_or(entry, |least: &u8| least.min(entry)));
        }
        Ok(nearest)
    }

    /// The entry for the pair, or `None` if either board is not among the table's. It lies in the
    /// target's row, so that one checksum covers a whole path.
    #[inline]
    fn entry(&self, start: Board, target: Board) -> Result<Option<&u8>, TableError> {
        let space = self.spec().space();
        let ranks = || Some((space.rank(target)? as usize, space.rank(start)? as usize));
        let place = match self.spec().stored() {
            Rows::Every => ranks(),
            Rows::Classes => {
                let class = ranks().map(|(target, _)| self.class_of(target)).transpose()?;
                class.map(|(row, map)| (row, rank_and_pieces(map.apply(start.0)).0 as usize))
            }
            Rows::Differences => ranks().map(|(target, start)| (0, start ^ target)),
            Rows::Goals => None,
            Rows::Renamed => {
                self.renaming.as_ref().and_then(|renaming| renaming.locate(start, target))
            }
        };
        place.map(|(row, column)| Ok(&self.row(row)?[column])).transpose()
    }

    /// In a compact table: the stored row for the target of this rank, and the map that takes a
    /// start to its column there.
    #[inline(always)]
    pub(crate) fn class_of(&self, rank: usize) -> Result<(usize, &BoardMap), TableError> {
        let ClassEntry { row, symmetry } = self.class_entry(rank)?;
        Ok((row, self.board_map(symmetry).ok_or_else(|| self.error(Damage::ClassIndex))?))
    }

    #[inline(always)]
    pub(super) fn class_entry(&self, rank: usize) -> Result<ClassEntry, TableError> {
        let entry = ClassEntry::decode(self.class_index()?[rank]);
        let holds = entry.row < self.spec().rows() && self.board_map(entry.symmetry).is_some();
        holds.then_some(entry).ok_or_else(|| self.error(Damage::ClassIndex))
    }

    /// For each row of the matrix: the stored row that holds its entries, in some order.
    pub(crate) fn stored_rows(&self) -> impl Iterator<Item = Result<usize, TableError>> {
        let targets = self.spec().boards().take(self.spec().matrix_rows());
        targets.enumerate().map(|(rank, target)| match self.spec().stored() {
            Rows::Every | Rows::Differences | Rows::Goals => Ok(rank),
            Rows::Classes => Ok(self.class_of(rank)?.0),
            Rows::Renamed => {
                Ok(self.renaming.as_ref().map_or(0, |renaming| renaming.row_of(target)))
            }
        })
    }

    /// The entries of one row of the matrix, in whichever order is cheapest, and the start of each.
    pub(crate) fn starts(
        &self,
        index: usize,
    ) -> Result<(Entries<'_>, impl Fn(usize) -> Board), TableError> {
        let (spec, target) = (self.spec(), self.spec().board(index));
        let entries = match (&self.renaming, spec.stored()) {
            (Some(renaming), _) => self.row(renaming.row_of(target))?.into(),
            (None, Rows::Classes) => self.matrix_row(index)?.unwrap_or_default().into(),
            (None, _) => self.row(index)?.into(),
        };
        let start = move |column: usize| {
            let stored = spec.board(column);
            self.renaming.as_ref().map_or(stored, |renaming| renaming.start_of(stored, target))
        };
        Ok((entries, start))
    }

    /// The distance from each board to the nearest of the puzzle's goals, if it has any.
    pub(crate) fn goal_row(&self) -> Result<Option<Entries<'_>>, TableError> {
        let goals = self.spec().puzzle().goals();
        if goals.is_empty() {
            return Ok(None);
        }
        let row = self.row(0)?;
        let nearest = |start: usize| {
            goals.iter().fold(UNREACHABLE, |least, goal| least.min(row[start ^ goal.0 as usize]))
        };
        Ok(Some(if self.spec().stored() == Rows::Goals {
            row.into()
        } else {
            (0..row.len()).map(nearest).collect()
        }))
    }

    /// One row of the whole matrix, whatever the layout: the distance between the board of this
    /// index and each of [`TableSpec::boards`](super::TableSpec::boards), with 255 for impossible.
    /// A flip table has only row 0, and so has a swap table with goals, where it measures to the
    /// nearest. Past the last row the result is `None`.
    pub fn matrix_row(&self, index: usize) -> Result<Option<Vec<u8>>, TableError> {
        let spec = self.spec();
        if index >= spec.matrix_rows() {
            return Ok(None);
        }
        Ok(Some(match spec.stored() {
            Rows::Every | Rows::Differences | Rows::Goals => self.row(index)?.to_vec(),
            Rows::Classes => {
                let (row, map) = self.class_of(index)?;
                let row = self.row(row)?;
                spec.boards()
                    .map(|start| row[rank_and_pieces(map.apply(start.0)).0 as usize])
                    .collect()
            }
            Rows::Renamed => {
                let target = spec.board(index);
                let entry = |start: Board| Ok(*self.entry(start, target)?.unwrap_or(&UNREACHABLE));
                spec.boards().map(entry).collect::<Result<_, TableError>>()?
            }
        }))
    }
}

/// Finding a block's entries before reading any lets their cache misses overlap.
#[inline(never)]
fn gather<'a>(
    cases: &[Case],
    out: &mut Vec<Distance>,
    find: impl Fn(&Case) -> Option<&'a u8>,
) -> usize {
    const BLOCK: usize = 256;
    let (mut entries, before) = ([&0; BLOCK], out.len());
    for block in cases.chunks(BLOCK) {
        let mut found = 0;
        for (place, case) in entries.iter_mut().zip(block) {
            let Some(entry) = find(case) else { break };
            prefetch(entry);
            *place = entry;
            found += 1;
        }
        out.extend(entries[..found].iter().map(|&&entry| decode_entry(entry)));
        if found < block.len() {
            break;
        }
    }
    out.len() - before
}
