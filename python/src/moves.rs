//! The moves that Python lists in `Oracle.moves`: the names of a notation, or else the puzzle's own.

use fewest::internal::Scorer;
use fewest::problem::{AnswerForm, Problem};
use fewest::{Board, Case, Error, Move, Oracle, Puzzle};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::errors::bad_input;

pub(crate) struct Moves {
    puzzle: Puzzle,
    pub(crate) scorer: Scorer,
    pub(crate) len: usize,
    /// Whether an index stands for another move of the puzzle on each board.
    has_notation: bool,
}

impl Moves {
    pub(crate) fn new(problem: &Problem, wording: &str) -> Result<Self, Error> {
        let (puzzle, scorer) =
            (problem.puzzle.clone(), Scorer::new(problem).with_wording(wording)?);
        let has_notation = problem.output.form == AnswerForm::Names;
        let len = if has_notation { scorer.names().len() } else { puzzle.moves().len() };
        Ok(Self { puzzle, scorer, len, has_notation })
    }

    pub(crate) fn written<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let tuple = |step: &Move| Ok(PyTuple::new(py, Vec::from_iter(step.numbers()))?.into_any());
        match &self.scorer.names()[..] {
            [] => self.puzzle.moves().iter().map(tuple).collect(),
            names => Ok(names.iter().map(|name| PyString::new(py, name).into_any()).collect()),
        }
    }

    /// The move of this index on the board, unless it is illegal there.
    #[inline]
    pub(crate) fn on(&self, index: usize, board: Board) -> Option<&Move> {
        self.scorer.move_of(index as u16, board).map(|number| &self.puzzle.moves()[number])
    }

    /// The index of the puzzle's move of this number, when it is made on the board.
    pub(crate) fn index_of(&self, number: usize, board: Board) -> PyResult<usize> {
        let means_it = |&index: &usize| self.scorer.move_of(index as u16, board) == Some(number);
        let index = if self.has_notation { (0..self.len).find(means_it) } else { Some(number) };
        index.ok_or_else(|| {
            bad_input("a board has several blanks, so a move has no name; leave out notation=")
        })
    }

    /// Appends for each case whether each move is legal on its start.
    pub(crate) fn legal(&self, cases: &[Case], out: &mut Vec<bool>) -> Result<(), Error> {
        cases.iter().try_for_each(|&Case { start, .. }| {
            self.puzzle.check(Case::pair(start, start))?;
            out.extend((0..self.len).map(|index| self.on(index, start).is_some()));
            Ok(())
        })
    }

    /// Appends for each case whether each move gets closer.
    pub(crate) fn best(
        &self,
        oracle: &Oracle,
        cases: &[Case],
        out: &mut Vec<bool>,
    ) -> Result<(), Error> {
        if !self.has_notation {
            return oracle.best_moves(cases, out);
        }
        let mut marks = Vec::new();
        let outcome = oracle.best_moves(cases, &mut marks);
        for (case, marks) in cases.iter().zip(marks.chunks(self.puzzle.moves().len())) {
            let number = |index: usize| self.scorer.move_of(index as u16, case.start);
            out.extend(
                (0..self.len).map(|index| number(index).is_some_and(|number| marks[number])),
            );
        }
        outcome
    }

    /// The indices of a path that begins at `board`, and whose moves are given by their numbers.
    pub(crate) fn indices(&self, mut board: Board, numbers: &[u16]) -> PyResult<Vec<usize>> {
        let index = |&number: &u16| {
            let before = board;
            board = self.puzzle.moves()[usize::from(number)].apply(before);
            self.index_of(number.into(), before)
        };
        numbers.iter().map(index).collect()
    }

    /// The reverse of [`indices`](Self::indices), as far as the moves are legal.
    pub(crate) fn path(&self, mut board: Board, indices: &[usize]) -> Vec<Move> {
        let play = |&index: &usize| {
            self.on(index, board).copied().inspect(|step| board = step.apply(board))
        };
        indices.iter().map_while(play).collect()
    }
}
