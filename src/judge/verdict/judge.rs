//! Reads one answer from a solver's output, and holds it against the true distance.

use std::io::{self, BufRead};
use std::sync::LazyLock;

use super::claim::{Claim, expect_words};
use super::{Fault, Output};
use crate::judge::rounding::exceeds;
use crate::oracle::{Oracle, OracleError};
use crate::problem::{Naming, OutputFormat, Problem};
use crate::puzzle::{Case, Distance};
use crate::text::{AnswerForm, AnswerWriter, PackedError};

pub(super) static PLAIN: LazyLock<OutputFormat> = LazyLock::new(OutputFormat::default);

/// What a [`Judge`] finds for one case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// The answer stands. It claimed this distance.
    Accepted(Distance),
    /// The answer is wrong or malformed.
    Rejected(Fault),
}

/// Answers in this form cannot be judged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormError {
    /// The form is not one that a solver prints.
    #[error("answers in the {} form cannot be judged; use count, moves, packed, grid or names", .0.name())]
    NotForSolvers(AnswerForm),
    /// The form does not suit the puzzle.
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

/// Judges answers in one form. It accepts any shortest path unless the problem says otherwise, with
/// a swap's cells in either order.
#[derive(Debug, Clone, Copy)]
pub struct Judge<'a> {
    pub(super) oracle: &'a Oracle,
    pub(super) form: AnswerForm,
    /// The problem's wording around each answer, such as its heading and its word for impossible.
    pub(super) format: &'a OutputFormat,
    /// The problem's names for the moves, and their order.
    pub(super) naming: Naming<'a>,
    /// Whether a count below the distance is accepted too, as a heuristic's is.
    pub(super) lower_bound: bool,
}

impl<'a> Judge<'a> {
    /// A judge of exact answers in this form, with no wording around them.
    ///
    /// # Errors
    ///
    /// It fails if the form is not one that a solver prints, or does not suit the puzzle.
    pub fn new(oracle: &'a Oracle, form: AnswerForm) -> Result<Self, FormError> {
        Self::worded(oracle, form, &PLAIN)
    }

    fn worded(
        oracle: &'a Oracle,
        form: AnswerForm,
        format: &'a OutputFormat,
    ) -> Result<Self, FormError> {
        AnswerWriter::with_format(oracle.puzzle(), OutputFormat { form, ..format.clone() })?;
        let naming = Naming::new(oracle.puzzle(), &format.move_names);
        match AnswerForm::FOR_SOLVERS.contains(&form) {
            true => Ok(Self { oracle, form, format, naming, lower_bound: false }),
            false => Err(FormError::NotForSolvers(form)),
        }
    }

    /// A judge of exact answers in the problem's own form and wording.
    ///
    /// # Errors
    ///
    /// It fails as [`new`](Self::new) does, for the problem's form.
    pub fn for_problem(oracle: &'a Oracle, problem: &'a Problem) -> Result<Self, FormError> {
        Self::worded(oracle, problem.output.form, &problem.output)
    }

    /// The same judge and wording for another form.
    ///
    /// # Errors
    ///
    /// It fails as [`new`](Self::new) does.
    pub fn with_form(self, form: AnswerForm) -> Result<Self, FormError> {
        Self::worded(self.oracle, form, self.format)
    }

    /// A judge of a heuristic's counts, which may be anything up to the truth.
    pub fn lower_bound(oracle: &'a Oracle) -> Self {
        let naming = Naming::plain(oracle.puzzle());
        Self { oracle, form: AnswerForm::Count, format: &PLAIN, naming, lower_bound: true }
    }

    /// The same judge for a heuristic, whose counts may be anything up to the truth.
    pub(crate) fn of_bounds(self) -> Self {
        Self { form: AnswerForm::Count, lower_bound: true, ..self }
    }

    /// Judges a whole output: the index of the first case whose answer is rejected, and why.
    ///
    /// # Errors
    ///
    /// It fails if the output cannot be read, or if a true distance cannot be found.
    pub fn first_fault(
        &self,
        cases: &[Case],
        output: impl BufRead,
    ) -> Result<Option<(usize, Fault)>, JudgeError> {
        self.first_fault_in(cases, &mut Output::new(output))
    }

    /// As [`first_fault`](Self::first_fault), and leaves `output` at the faulty answer.
    pub(super) fn first_fault_in(
        &self,
        cases: &[Case],
        output: &mut Output<impl BufRead>,
    ) -> Result<Option<(usize, Fault)>, JudgeError> {
        for (index, &case) in cases.iter().enumerate() {
            let verdict = self.answer(case, self.truth(case)?, output)?;
            if let Verdict::Rejected(fault) = verdict {
                return Ok(Some((index, fault)));
            }
        }
        Ok(self.leftover(output)?.map(|fault| (cases.len().saturating_sub(1), fault)))
    }

    /// The case's distance, as far as the answer depends on it.
    ///
    /// # Errors
    ///
    /// It fails as [`Oracle::distance`] does.
    pub fn truth(&self, case: Case) -> Result<Distance, OracleError> {
        self.oracle.distance_within(case, self.format.most_moves())
    }

    /// Reads and judges the next answer. `truth` must be the case's distance.
    ///
    /// # Errors
    ///
    /// It fails if the output cannot be read, or if a distance along a path that is too long cannot
    /// be found. A wrong answer is no error, but a [`Verdict`].
    #[inline]
    pub fn answer(
        &self,
        case: Case,
        truth: Distance,
        output: &mut Output<impl BufRead>,
    ) -> Result<Verdict, JudgeError> {
        output.answers += 1;
        output.moves.clear();
        (output.reached, output.fraction) = (None, 0.0);
        if !self.format.heading.is_empty()
            && let Some(fault) = expect_words(&self.format.heading_of(output.answers), 0, output)?
        {
            return Ok(Verdict::Rejected(fault));
        }
        if self.form == AnswerForm::Names && !self.format.count_first {
            return self.replay(case, truth, None, output);
        }
        let (count, claimed) = match self.read_claim(output)? {
            Err(fault) => return Ok(Verdict::Rejected(fault)),
            Ok(Claim::Decimal(bound, claimed)) => {
                if truth.moves().is_some_and(|moves| exceeds(bound, moves)) {
                    return Ok(Verdict::Rejected(Fault::DecimalOverestimate { claimed, truth }));
                }
                output.fraction = bound.fract();
                return Ok(Verdict::Accepted(Distance::Moves(bound as u32)));
            }
            Ok(Claim::Count(count @ 0..)) if self.form != AnswerForm::Count => {
                return self.replay(case, truth, Some(count as u64), output);
            }
            Ok(Claim::Count(count)) => (Some(count), count.try_into().ok().map(Distance::Moves)),
            Ok(Claim::Impossible) => (None, Some(Distance::Impossible)),
        };
        let impossible = &self.format.impossible;
        Ok(match claimed {
            Some(claimed)
                if claimed == self.format.claimed(truth)
                    || (self.lower_bound && claimed < truth) =>
            {
                Verdict::Accepted(claimed)
            }
            Some(claimed) if self.lower_bound => {
                Verdict::Rejected(Fault::Overestimate { claimed, truth })
            }
            _ => {
                Verdict::Rejected(self.wrong_count(
                    count.map_or(impossible.clone(), |count| count.to_string()),
                    truth,
                ))
            }
        })
    }

    /// The fault of a false claim, which names the right answer in the problem's own words.
    #[cold]
    pub(super) fn wrong_count(&self, claimed: String, truth: Distance) -> Fault {
        let word = &self.format.impossible;
        match (self.format.claimed(truth), truth) {
            (Distance::Impossible, Distance::Moves(moves)) => Fault::WrongClaim {
                claimed,
                expected: format!("{word}, as it takes {moves} moves"),
            },
            (Distance::Impossible, _) if *word != PLAIN.impossible => {
                Fault::WrongClaim { claimed, expected: word.clone() }
            }
            _ => Fault::WrongCount { claimed, truth },
        }
    }

    /// The fault in an output that goes on after its last answer.
    ///
    /// # Errors
    ///
    /// It fails if the output cannot be read.
    pub fn leftover(&self, output: &mut Output<impl BufRead>) -> Result<Option<Fault>, JudgeError> {
        Ok(output.word()?.map(|word| Fault::bad_format("the end of the output", Some(word))))
    }
}
