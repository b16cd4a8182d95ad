//! The one model of a move: what it does, which move undoes it, and how it is written.
//!
//! A [`Move`] is a [`Swap`], a [`Press`], a [`Permutation`] or a [`TwistedPermutation`].
//! General code, such as that which finds a path, needs only the methods of `Move`. Code that is right for only one kind of move, such as a
//! formula for distances, matches [`MoveSet`] with no wildcard and then works on that kind's own
//! type. So when a kind is added, the compiler lists every place that must learn about it.
//!
//! A puzzle file gives each permutation by a `recipe`, and `names` has the rules for what it is
//! called.

mod names;
mod notation;
mod permutation;
mod press;
mod recipe;
mod set;
mod swap;
mod twisted;

use std::fmt;

pub(crate) use names::{joining_fault, names_fault, split_names};
pub use notation::Cell;
pub(crate) use notation::{Notation, NotationKind};
pub(crate) use permutation::Permutation;
pub(crate) use press::Press;
pub(crate) use recipe::{
    Expanded, MAX_PERMUTATIONS, MoveSpec, Part, Rearrangement, Twist, expand_all,
};
pub(crate) use set::MoveSet;
pub(super) use set::reach;
pub(crate) use swap::Swap;
pub(crate) use twisted::TwistedPermutation;

use super::Board;

/// One swap, press or permutation. It prints as `r1 c1 r2 c2`, as `r c`, or as its name.
///
/// ```
/// use fewest::{Board, Puzzle};
///
/// let first = Puzzle::default().moves()[0];
/// assert_eq!(first.to_string(), "1 1 2 1");
/// assert_eq!(first.apply(Board::from_mask(0x8000)), Board::from_mask(0x0800));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(Action);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Action {
    Swap(Swap),
    Press(Press),
    Permutation(Permutation),
    Twisted(TwistedPermutation),
}

impl Move {
    /// The pressed cell, the two swapped ones, or those that a permutation changes, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let moved = match &self.0 {
            Action::Swap(_) | Action::Press(_) => Vec::new(),
            Action::Permutation(permutation) => permutation.moved_positions().collect(),
            Action::Twisted(twisted) => twisted.changed_positions(),
        };
        self.notation().cells().chain(moved.into_iter().map(Cell::at))
    }

    /// The row and column of each of [`cells`](Self::cells), as an answer lists them unless the move
    /// has a name.
    #[doc(hidden)]
    pub fn numbers(&self) -> impl Iterator<Item = u8> + use<> {
        self.cells().flat_map(|cell| [cell.row, cell.column])
    }

    /// A [`Board`] in which just the cells that the move exchanges, inverts, rearranges or twists are not 0.
    pub(crate) fn mask(&self) -> u64 {
        match &self.0 {
            Action::Swap(swap) => swap.mask(),
            Action::Press(press) => press.mask(),
            Action::Permutation(permutation) => permutation.mask(),
            Action::Twisted(twisted) => twisted.mask(),
        }
    }

    /// The board after the move. Swapping two like cells changes nothing, and neither does a move
    /// that is not [allowed](Self::is_allowed).
    #[inline]
    pub fn apply(&self, board: Board) -> Board {
        match &self.0 {
            Action::Swap(swap) => swap.apply(board),
            Action::Press(press) => press.apply(board),
            Action::Permutation(permutation) => permutation.apply(board),
            Action::Twisted(twisted) => twisted.apply(board),
        }
    }

    /// The board after the move, or `None` if the move is not [allowed](Self::is_allowed) on it.
    ///
    /// ```
    /// use fewest::Puzzle;
    /// use fewest::text::{board_text, read_board, read_move};
    ///
    /// let slide = Puzzle::built_in("slide").ok_or("no such puzzle")?;
    /// let board = read_board(&slide, "123 456 780")?;
    /// let after = read_move(&slide, "3 2 3 3")?.checked_apply(board).ok_or("no blank is moved")?;
    /// assert_eq!(board_text(&slide, after), "123456708");
    /// assert_eq!(read_move(&slide, "1 1 1 2")?.checked_apply(board), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checked_apply(&self, board: Board) -> Option<Board> {
        self.is_allowed(board).then(|| self.apply(board))
    }

    /// Makes the move on the board of each of these masks.
    #[inline(always)]
    pub(crate) fn apply_to_all(&self, masks: &mut [u64]) {
        match &self.0 {
            Action::Swap(swap) => {
                masks.iter_mut().for_each(|mask| *mask = swap.apply(Board(*mask)).0)
            }
            Action::Twisted(twisted) => {
                masks.iter_mut().for_each(|mask| *mask = twisted.apply(Board(*mask)).0)
            }
            Action::Press(press) => masks.iter_mut().for_each(|mask| *mask ^= press.mask()),
            Action::Permutation(permutation) => {
                let (groups, rest) = masks.as_chunks_mut::<16>();
                for group in groups {
                    *group = permutation.apply_to_masks(*group);
                }
                rest.iter_mut().for_each(|mask| [*mask] = permutation.apply_to_masks([*mask]));
            }
        }
    }

    /// Whether the move may be made on this board. In a puzzle with a blank, one of a swap's two
    /// cells must hold the blank.
    #[inline]
    pub fn is_allowed(&self, board: Board) -> bool {
        match &self.0 {
            Action::Swap(swap) => swap.is_allowed(board),
            Action::Press(_) | Action::Permutation(_) | Action::Twisted(_) => true,
        }
    }

    /// The move that undoes this one, which a search applies to run backwards from a target. Swaps
    /// and presses undo themselves, but the inverse of a permutation need not be a move of the
    /// puzzle.
    pub(crate) fn inverse(&self) -> Self {
        match &self.0 {
            Action::Swap(_) | Action::Press(_) => *self,
            Action::Permutation(permutation) => permutation.inverse().into(),
            Action::Twisted(twisted) => twisted.inverse().into(),
        }
    }

    /// How an answer names the move.
    #[inline(always)]
    pub(crate) fn notation(&self) -> Notation<'_> {
        match &self.0 {
            Action::Swap(swap) => Notation::Pair(swap.cells()),
            Action::Press(press) => Notation::Single(press.cell()),
            Action::Permutation(permutation) => Notation::Name(permutation.name()),
            Action::Twisted(twisted) => Notation::Name(twisted.order.name()),
        }
    }

    /// Bytes that tell how the move is written and what it does. They leave out the blank, which is
    /// the same for all of a puzzle's moves. They are hashed into the names of tables, so they must
    /// never change.
    pub(crate) fn fingerprint(&self) -> Vec<u8> {
        match &self.0 {
            Action::Swap(_) | Action::Press(_) => {
                self.numbers().chain(self.mask().to_le_bytes()).collect()
            }
            Action::Permutation(permutation) => {
                [permutation.name().as_bytes(), b" ", &permutation.from()].concat()
            }
            Action::Twisted(twisted) => {
                [Self::from(twisted.order).fingerprint(), twisted.twist()].concat()
            }
        }
    }
}

impl From<Swap> for Move {
    fn from(swap: Swap) -> Self {
        Self(Action::Swap(swap))
    }
}

impl From<Press> for Move {
    fn from(press: Press) -> Self {
        Self(Action::Press(press))
    }
}

impl From<Permutation> for Move {
    fn from(permutation: Permutation) -> Self {
        Self(Action::Permutation(permutation))
    }
}

impl From<TwistedPermutation> for Move {
    fn from(twisted: TwistedPermutation) -> Self {
        Self(Action::Twisted(twisted))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notation().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::{Puzzle, Space};

    #[test]
    fn the_inverse_of_every_built_in_move_undoes_it() {
        for puzzle in Puzzle::built_in_names().filter_map(Puzzle::built_in) {
            let space = Space::standard(&puzzle);
            let mut changes = 0;
            for board in (0..50).map(|number| space.board((space.len() * number / 50) as u64)) {
                for step in puzzle.moves() {
                    changes += usize::from(step.apply(board) != board);
                    assert_eq!(step.inverse().apply(step.apply(board)), board, "{puzzle}: {step}");
                }
            }
            assert!(changes >= 50, "{puzzle}");
        }
    }
}
