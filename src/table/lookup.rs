//! Finds the entry of a pair of boards, in either layout, in constant time.

use super::{ClassEntry, Damage, Layout, Table, TableError, decode_entry};
use crate::puzzle::rank::rank_and_pieces;
use crate::puzzle::symmetry::BoardMap;
use crate::puzzle::{Board, Case, Distance};

impl Table {
    /// Appends the distances of the leading cases that the table covers, and counts them.
    pub(crate) fn distances(
        &self,
        cases: &[Case],
        out: &mut Vec<Distance>,
    ) -> Result<usize, TableError> {
        // Finding a block's entries before reading any lets their cache misses overlap.
        const BLOCK: usize = 256;
        let before = out.len();
        let mut entries = [&0; BLOCK];
        for block in cases.chunks(BLOCK) {
            let mut found = 0;
            let mut outcome = Ok(());
            for case in block {
                match case.target.map_or(Ok(None), |target| self.entry(case.start, target)) {
                    Ok(Some(entry)) => entries[found] = entry,
                    Ok(None) => break,
                    Err(error) => {
                        outcome = Err(error);
                        break;
                    }
                }
                found += 1;
            }
            out.extend(entries[..found].iter().map(|&&entry| decode_entry(entry)));
            outcome?;
            if found < block.len() {
                break;
            }
        }
        Ok(out.len() - before)
    }

    /// The entry for the pair, or `None` if either board is not among the table's. It lies in the
    /// target's row, so that one checksum covers a whole path.
    #[inline(always)]
    pub(crate) fn entry(&self, start: Board, target: Board) -> Result<Option<&u8>, TableError> {
        let spec = self.spec();
        if start.0 | target.0 > spec.puzzle().size().full_mask() {
            return Ok(None);
        }
        let Some(pieces) = spec.pieces() else {
            return Ok(Some(&self.row(0)?[(start.0 ^ target.0) as usize]));
        };
        let (column, start_pieces) = rank_and_pieces(start.0);
        let (row, target_pieces) = rank_and_pieces(target.0);
        if start_pieces != pieces || target_pieces != pieces {
            return Ok(None);
        }
        let (row, column) = match spec.layout() {
            Layout::Full => (row as usize, column),
            Layout::Compact => {
                let (row, map) = self.class_of(row as usize)?;
                (row, rank_and_pieces(map.apply(start.0)).0)
            }
        };
        Ok(Some(&self.row(row)?[column as usize]))
    }

    /// In a compact table: the stored row for the target of this rank, and the map that takes a
    /// start to its column there.
    #[inline]
    pub(crate) fn class_of(&self, rank: usize) -> Result<(usize, &BoardMap), TableError> {
        let ClassEntry { row, symmetry } = ClassEntry::decode(self.class_index()?[rank]);
        match self.board_map(symmetry) {
            Some(map) if row < self.spec().rows() => Ok((row, map)),
            _ => Err(self.error(Damage::ClassIndex)),
        }
    }

    /// The stored row that holds the distances to the target of this rank, in some order.
    pub(crate) fn row_for(&self, rank: usize) -> Result<usize, TableError> {
        match self.spec().layout() {
            Layout::Full => Ok(rank),
            Layout::Compact => Ok(self.class_of(rank)?.0),
        }
    }

    /// One row of the whole matrix, whatever the layout: the distance between the board of this
    /// index and each of [`TableSpec::boards`](super::TableSpec::boards), with 255 for impossible.
    /// A flip table has only row 0. Past the last row the result is `None`.
    pub fn matrix_row(&self, index: usize) -> Result<Option<Vec<u8>>, TableError> {
        let spec = self.spec();
        if index >= spec.matrix_rows() {
            return Ok(None);
        }
        if spec.layout() == Layout::Full {
            return Ok(Some(self.row(index)?.to_vec()));
        }
        let (row, map) = self.class_of(index)?;
        let row = self.row(row)?;
        let entry = |start: Board| row[rank_and_pieces(map.apply(start.0)).0 as usize];
        Ok(Some(spec.boards().map(entry).collect()))
    }
}
