//! The one verdict on an answer.

use std::io::{self, BufRead};

use super::Output;
use crate::oracle::{Oracle, OracleError};
use crate::puzzle::{Case, Distance, Move, Rule};
use crate::text::{AnswerForm, AnswerWriter, PackedError};

/// What a [`Judge`] finds for one case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// The answer stands. It claimed this distance.
    Accepted(Distance),
    /// The answer is wrong or malformed.
    Rejected(Fault),
}

/// Why an answer was rejected. Moves are numbered from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The output is not in the answer form; nothing after this point can be read.
    #[error("expected {expected}, found {}", found.as_ref().map_or("the end of the output".into(), |word| format!("{word:?}")))]
    #[non_exhaustive]
    BadFormat {
        /// What should have come next.
        expected: &'static str,
        /// The word that came, if any.
        found: Option<String>,
    },
    /// The puzzle has no such move.
    #[error("illegal move: move {number}, `{text}`, is not a move of this puzzle")]
    #[non_exhaustive]
    IllegalMove {
        /// The move's number.
        number: u64,
        /// Its coordinates.
        text: String,
    },
    /// The moves are legal, but end on another board.
    #[error("goal missed: the moves are legal, but they end on another board")]
    GoalMissed,
    /// The count, or the claim that the case is impossible, is false.
    #[error("wrong count: expected {truth}, found {claimed}")]
    #[non_exhaustive]
    WrongCount {
        /// The solver's word.
        claimed: String,
        /// The true distance.
        truth: Distance,
    },
    /// The moves reach the goal, but fewer would do.
    #[error(
        "too long: {claimed} moves where {truth} will do; move {number}, `{step}`, is the first that does not get closer"
    )]
    #[non_exhaustive]
    TooLong {
        /// The number of moves.
        claimed: u64,
        /// The true distance.
        truth: Distance,
        /// The number of the first move that does not get closer.
        number: u64,
        /// That move.
        step: Move,
    },
    /// A lower bound is above the true distance.
    #[error("overestimate: the true distance is {truth}, and the bound is {claimed}")]
    #[non_exhaustive]
    Overestimate {
        /// The bound.
        claimed: Distance,
        /// The true distance.
        truth: Distance,
    },
}

impl Fault {
    /// Whether the form of the output is at fault, rather than what it says.
    pub fn is_bad_format(&self) -> bool {
        matches!(self, Self::BadFormat { .. })
    }

    #[cold]
    fn bad_format(expected: &'static str, found: Option<&str>) -> Self {
        Self::BadFormat { expected, found: found.map(str::to_owned) }
    }
}

/// Answers in this form cannot be judged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormError {
    /// The form is not one that a solver prints.
    #[error("answers in the {} form cannot be judged; use count, moves or packed", .0.name())]
    NotForSolvers(AnswerForm),
    /// The board is too large for packed moves.
    #[error(transparent)]
    Packed(#[from] PackedError),
}

/// The judge's own failure, which says nothing about the answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The truth could not be found.
    #[error(transparent)]
    Oracle(#[from] OracleError),
    /// The output could not be read.
    #[error("the output cannot be read: {0}")]
    Read(#[from] io::Error),
}

/// Judges answers in one form. It accepts any shortest path, with a swap's cells in either order.
#[derive(Debug, Clone, Copy)]
pub struct Judge<'a> {
    oracle: &'a Oracle,
    form: AnswerForm,
    lower_bound: bool,
}

impl<'a> Judge<'a> {
    /// A judge of exact answers: counts, moves or packed moves.
    pub fn new(oracle: &'a Oracle, form: AnswerForm) -> Result<Self, FormError> {
        AnswerWriter::new(oracle.puzzle(), form)?;
        match form {
            AnswerForm::Count | AnswerForm::Moves | AnswerForm::Packed => {
                Ok(Self { oracle, form, lower_bound: false })
            }
            _ => Err(FormError::NotForSolvers(form)),
        }
    }

    /// A judge of a heuristic's counts, which may be anything up to the truth.
    pub fn lower_bound(oracle: &'a Oracle) -> Self {
        Self { oracle, form: AnswerForm::Count, lower_bound: true }
    }

    /// Judges a whole output: the index of the first case whose answer is rejected, and why.
    pub fn first_fault(
        &self,
        cases: &[Case],
        output: impl BufRead,
    ) -> Result<Option<(usize, Fault)>, JudgeError> {
        let mut output = Output::new(output);
        for (index, &case) in cases.iter().enumerate() {
            let verdict = self.answer(case, self.oracle.distance(case)?, &mut output)?;
            if let Verdict::Rejected(fault) = verdict {
                return Ok(Some((index, fault)));
            }
        }
        Ok(self.leftover(&mut output)?.map(|fault| (cases.len().saturating_sub(1), fault)))
    }

    /// Reads and judges the next answer. `truth` must be the case's distance.
    #[inline]
    pub fn answer(
        &self,
        case: Case,
        truth: Distance,
        output: &mut Output<impl BufRead>,
    ) -> Result<Verdict, JudgeError> {
        let word = output.word()?;
        let count = word.and_then(integer);
        if count.is_none() && word != Some("Impossible") {
            return Ok(Verdict::Rejected(Fault::bad_format("a count or `Impossible`", word)));
        }
        let wrong_count = || Fault::WrongCount { claimed: word.unwrap_or_default().into(), truth };
        if let Some(count @ 0..) = count.filter(|_| self.form != AnswerForm::Count) {
            return self.replay(case, truth, count as u64, output);
        }
        Ok(match count.map_or(Ok(Distance::Impossible), |n| n.try_into().map(Distance::Moves)) {
            Ok(claimed) if claimed == truth || (self.lower_bound && claimed < truth) => {
                Verdict::Accepted(claimed)
            }
            Ok(claimed) if self.lower_bound => {
                Verdict::Rejected(Fault::Overestimate { claimed, truth })
            }
            _ => Verdict::Rejected(wrong_count()),
        })
    }

    /// The fault in an output that goes on after its last answer.
    pub fn leftover(&self, output: &mut Output<impl BufRead>) -> Result<Option<Fault>, JudgeError> {
        Ok(output.word()?.map(|word| Fault::bad_format("the end of the output", Some(word))))
    }

    /// Reads every claimed move even after a fault, so that the next answer can be judged too.
    fn replay(
        &self,
        mut case: Case,
        truth: Distance,
        claimed: u64,
        output: &mut Output<impl BufRead>,
    ) -> Result<Verdict, JudgeError> {
        let puzzle = self.oracle.puzzle();
        let is_too_long = truth.moves().is_some_and(|truth| claimed > truth.into());
        let (mut illegal, mut detour) = (None, None);
        let mut numbers = [0; 4];
        let numbers = &mut numbers[..if puzzle.rule() == Rule::Swap { 4 } else { 2 }];
        let mut left = truth;
        for number in 1..=claimed {
            if let Some(fault) = self.read_move(numbers, output)? {
                return Ok(Verdict::Rejected(fault));
            }
            let Some(&step) = puzzle.moves().iter().find(|&&step| is_named_by(step, numbers))
            else {
                illegal.get_or_insert_with(|| {
                    let text: Vec<String> = numbers.iter().map(i64::to_string).collect();
                    Fault::IllegalMove { number, text: text.join(" ") }
                });
                continue;
            };
            case.start = step.apply(case.start);
            if is_too_long && detour.is_none() {
                let before = std::mem::replace(&mut left, self.oracle.distance(case)?);
                detour =
                    (left >= before).then_some(Fault::TooLong { claimed, truth, number, step });
            }
        }
        let unsolvable = (truth == Distance::Impossible)
            .then(|| Fault::WrongCount { claimed: claimed.to_string(), truth });
        let missed = (!puzzle.ends(&case).contains(&case.start)).then_some(Fault::GoalMissed);
        let fault = illegal.or(unsolvable).or(missed).or(detour);
        Ok(fault.map_or(Verdict::Accepted(truth), Verdict::Rejected))
    }

    fn read_move(
        &self,
        numbers: &mut [i64],
        output: &mut Output<impl BufRead>,
    ) -> io::Result<Option<Fault>> {
        if self.form == AnswerForm::Packed {
            let word = output.word()?;
            let is_move = |word: &&str| {
                word.len() == numbers.len() && word.bytes().all(|b| b.is_ascii_digit())
            };
            let Some(digits) = word.filter(is_move) else {
                return Ok(Some(Fault::bad_format("a move, one digit for each coordinate", word)));
            };
            numbers
                .iter_mut()
                .zip(digits.bytes())
                .for_each(|(n, digit)| *n = (digit - b'0').into());
            return Ok(None);
        }
        for number in numbers {
            let word = output.word()?;
            match word.and_then(integer) {
                Some(value) => *number = value,
                None => return Ok(Some(Fault::bad_format("a coordinate of a move", word))),
            }
        }
        Ok(None)
    }
}

/// A number in its one plain spelling: no plus sign, no leading zero.
#[inline]
fn integer(word: &str) -> Option<i64> {
    match word.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => word.parse().ok(),
        _ => None,
    }
}

fn is_named_by(step: Move, numbers: &[i64]) -> bool {
    let (first, second) = numbers.split_at(2);
    let own = || step.numbers().map(i64::from);
    own().eq(numbers.iter().copied()) || own().eq(second.iter().chain(first).copied())
}
