//! The puzzles that are made from another: at another size, with other goals, or run backwards.

use super::{Board, Definition, Goals, MoveSet, Puzzle, Recipe, ResizeError, Size};

impl Puzzle {
    /// The same rule on a board of another size. A puzzle that [cannot](Self::resized) have the
    /// size is returned as it is, with no sign of the failure.
    #[must_use]
    #[deprecated(note = "it hides a size that does not fit; use `resized`")]
    pub fn with_size(self, size: Size) -> Self {
        self.resized(size).unwrap_or(self)
    }

    /// The same rule on a board of another size. Numbered tiles go on with `9`, `a`, `b` and so on.
    ///
    /// # Errors
    ///
    /// It fails if the puzzle's symbols, boards, edges or moves do not fit the size.
    pub fn resized(&self, size: Size) -> Result<Self, ResizeError> {
        let mut definition = self.definition.clone();
        definition.resize(size);
        match definition.fault() {
            Some((key, cause)) => Err(ResizeError { name: definition.name, size, key, cause }),
            None => Ok(Self::new(definition)),
        }
    }

    /// The same puzzle without goals or a fixed start, so that each case brings both of its boards.
    #[must_use]
    pub fn with_pairs(mut self) -> Self {
        let goals = std::mem::take(&mut self.definition.goals);
        let Definition { start, contents, rule, .. } = &mut self.definition;
        // The start or the first goal has told which pieces a board holds, which must not be lost.
        let pieces = start.take().or(contents.take()).or(goals.boards.into_iter().next());
        *contents = pieces.filter(|_| rule.keeps_pieces());
        Self::new(self.definition)
    }

    /// The same puzzle with other goals. They must be boards of the puzzle, and at most
    /// [`MAX_GOALS`](super::MAX_GOALS).
    pub(crate) fn with_goals(&self, boards: &[Board]) -> Self {
        let mut goals = Goals::default();
        for &board in boards {
            goals.add(self.cells(board).collect(), self.rule(), self.size());
        }
        Self::new(Definition { goals, start: None, ..self.definition.clone() })
    }

    /// The puzzle whose moves undo these, and whose one goal is `end`. A board's distance in it is
    /// the distance from `end` to that board in this puzzle.
    pub(crate) fn backwards_to(&self, end: Board) -> Self {
        let mut definition = self.with_goals(&[end]).definition;
        definition.contents = None;
        definition.moves = match &self.move_set {
            MoveSet::Swaps(_) | MoveSet::Presses(_) => Vec::new(),
            MoveSet::Permutations(all) => Vec::from_iter(
                all.iter()
                    .map(|step| Recipe::explicit((step.name().into(), step.inverse().from()))),
            ),
        };
        Self::new(definition)
    }
}
