//! The kinds of table, each in a file of its own.
//!
//! A table stands for a matrix of distances, with a column for each start. It has a row for each
//! target, or a single row where that is enough. A kind decides which rows are stored, and how a
//! case is carried onto one of them:
//!
//! - `pairs` stores every row.
//! - `classes` stores one row for each symmetry class of targets.
//! - `differences` stores the one row that a flip rule needs.
//! - `goals` stores one row, of the distances to the nearest goal.
//! - `renamed` stores the few rows onto which any pair of distinct tiles can be renamed.
//! - [`Patterns`], in a module of its own, stores lower bounds in place of distances.
//!
//! `renaming` and `nine_tiles` are helpers of `renamed`. The rest of the crate knows a kind through
//! the trait [`Kind`], except that the generator and the proof use [`Classes`] for its index.

mod classes;
mod differences;
mod goals;
mod nine_tiles;
mod pairs;
mod renamed;
mod renaming;

use std::borrow::Cow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use classes::{Classes, Partition};

use super::entries::gather;
use super::patterns::Patterns;
use super::{Layout, Table, TableSpec};
use crate::error::Result;
use crate::puzzle::{Board, Case, Distance, MoveSet, Puzzle, Space};

/// The kind of table that holds this space of the puzzle. `layout` matters only for a swap puzzle
/// that has two symbols and no goals.
pub(super) fn choose(puzzle: &Puzzle, space: Space, layout: Layout) -> Arc<dyn Kind> {
    let layout = match puzzle.move_set() {
        MoveSet::Swaps(_) => layout,
        MoveSet::Presses(_) | MoveSet::Permutations(_) | MoveSet::Twisted(_) => Layout::Full,
    };
    match (space, layout) {
        (Space::Masks { .. }, _) => Arc::new(differences::Differences),
        _ if !puzzle.goals().is_empty() => Arc::new(goals::NearestGoal::new(puzzle, space)),
        (Space::Arrangements(_), _) if puzzle.has_distinct_tiles() => {
            Arc::new(renamed::Renamed::new(puzzle))
        }
        // Renaming the tiles of a pair would not carry their twists along.
        (Space::Pieces { .. }, Layout::Full) | (Space::Arrangements(_) | Space::Twisted(_), _) => {
            Arc::new(pairs::Pairs)
        }
        (Space::Pieces { pieces, .. }, Layout::Compact) => Arc::new(Classes::new(puzzle, pieces)),
    }
}

/// The layout of the kind whose [`header_number`](Kind::header_number) this is. With the puzzle,
/// that is enough for [`choose`] to find the kind again.
pub(super) fn layout_of(header_number: u8) -> Layout {
    if header_number == classes::HEADER_NUMBER { Layout::Compact } else { Layout::Full }
}

/// The targets of the stored rows. A row holds the distance from each start to its target. The
/// generator searches backwards from the target, and `verify` demands a 0 exactly there.
pub(crate) enum Targets<'a> {
    /// There are few rows, and each measures to the nearest board of its list.
    Listed(Vec<Vec<Board>>),
    /// Each row measures to the board of its rank.
    EveryBoard,
    /// Each row measures to the least board of one symmetry class.
    Classes(&'a Classes),
    /// The table of each group of tiles measures to that group's own cells.
    Patterns(&'a Patterns),
}

/// A stored row and a column in it.
pub(super) type Location = (usize, usize);

/// The entries of a row, borrowed from the table unless they had to be computed or reordered.
pub(crate) type Entries<'a> = Cow<'a, [u8]>;

/// What sets one kind of table apart. The default methods describe a table that stores the rows
/// of its matrix as they are.
pub(crate) trait Kind: Send + Sync + RefUnwindSafe {
    /// The number by which a file's header names this kind. The file format calls that field
    /// `layout`.
    fn header_number(&self) -> u8;

    /// The number of stored rows, in a space of so many boards.
    fn stored_rows(&self, states: u128) -> u128;

    /// The length of a stored row.
    fn row_bytes(&self, states: u128) -> u128 {
        states
    }

    fn targets(&self) -> Targets<'_>;

    /// Where the distance from `start` to `target` is stored, or `None` if the table lacks it. The
    /// row must depend only on the target. A whole path is then read from one row, and only that
    /// row's checksum has to be tested.
    fn locate(&self, table: &Table, start: Board, target: Board) -> Result<Option<Location>>;

    fn layout(&self) -> Layout {
        Layout::Full
    }

    /// The pattern tables that the file holds in place of distances.
    fn patterns(&self) -> Option<&Patterns> {
        None
    }

    /// The length of the index that follows the rows, or 0 if there is none.
    fn index_bytes(&self, _states: u128) -> u128 {
        0
    }

    /// Whether the matrix has a row for each board. If not, it is a single row.
    fn has_row_per_target(&self) -> bool {
        true
    }

    /// The goals that the table was made for, if it can answer for no others.
    fn fixed_goals(&self) -> Option<&[Board]> {
        None
    }

    /// The entry that answers the case, or `None` if the table does not cover it. A case without a
    /// target ends at the nearest of `goals`.
    #[inline]
    fn nearest<'t>(
        &self,
        table: &'t Table,
        case: &Case,
        goals: &[Board],
    ) -> Result<Option<&'t u8>> {
        let mut nearest = None;
        for &end in case.target.as_ref().map_or(goals, std::slice::from_ref) {
            let Some((row, column)) = self.locate(table, case.start, end)? else { return Ok(None) };
            let entry = &table.row(row)?[column];
            nearest = Some(nearest.map_or(entry, |least: &u8| least.min(entry)));
        }
        Ok(nearest)
    }

    /// Appends the distances of the leading cases that the table covers, and returns their number.
    /// A kind overrides this if it has a faster way.
    fn distances(
        &self,
        table: &Table,
        cases: &[Case],
        goals: &[Board],
        out: &mut Vec<Distance>,
    ) -> usize {
        distances_one_by_one(table, cases, goals, out)
    }

    /// The stored row that holds the distances to `target`, whose rank is `rank`.
    fn row_of(&self, _table: &Table, rank: usize, _target: Board) -> Result<usize> {
        Ok(rank)
    }

    /// The row of the matrix with this index, with its starts in the order of their ranks.
    fn matrix_row<'t>(&self, table: &'t Table, index: usize) -> Result<Entries<'t>> {
        Ok(table.row(index)?.into())
    }

    /// The same entries as [`matrix_row`](Self::matrix_row), in whichever order is cheapest. Test
    /// cases are drawn by counting along this order, so changing it would change the cases of a
    /// seed.
    fn entries<'t>(&self, table: &'t Table, index: usize) -> Result<Entries<'t>> {
        self.matrix_row(table, index)
    }

    /// The start that belongs to this column of the [`entries`](Self::entries) of `target`.
    fn start_at(&self, spec: &TableSpec, column: usize, _target: Board) -> Board {
        spec.board(column)
    }

    /// The distance from each board to the nearest goal, if the table's puzzle has goals.
    fn goal_row<'t>(&self, _table: &'t Table) -> Result<Option<Entries<'t>>> {
        Ok(None)
    }

    /// The symmetry classes of a table of two colours with so many `pieces`, each with the stored
    /// row of its least board. The result is `None` if the table lacks those rows or is damaged.
    fn symmetry_classes(&self, _table: &Table, _pieces: u32) -> Option<Partition> {
        None
    }
}

/// Implements [`Kind::distances`] for any kind, by locating one case after the other.
fn distances_one_by_one(
    table: &Table,
    cases: &[Case],
    goals: &[Board],
    out: &mut Vec<Distance>,
) -> usize {
    gather(cases, out, |case| table.nearest(case, goals).ok()?)
}
