//! Test cases with known answers, and the verdict on another solver's.
//!
//! A [`Domain`] draws seeded cases, which a [`Plan`] orders for a solver and a [`TestMaker`] writes as
//! tests. A [`Judge`] gives the verdict on an answer. A [`Checker`] and a [`Validator`] are what a
//! judge system runs, and a [`TestSet`] is a user's own tests.
//!
//! ```
//! use fewest::judge::{Fault, Judge};
//! use fewest::text::AnswerForm;
//! use fewest::{Board, Case, Oracle, Puzzle};
//!
//! let oracle = Oracle::new(Puzzle::default());
//! let judge = Judge::new(&oracle, AnswerForm::Moves)?;
//! let cases = [Case::pair(Board::from_mask(0b10), Board::from_mask(0b01))];
//! assert_eq!(judge.first_fault(&cases, &b"1\n4 4 4 3\n"[..])?, None);
//! assert_eq!(judge.first_fault(&cases, &b"1\n1 1 1 2\n"[..])?, Some((0, Fault::GoalMissed)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod heuristic;
mod rounding;
mod sample;
mod test_set;
mod verdict;

pub use crate::problem::Pieces;
pub use check::{
    Audit, AuditedTest, Call, Checker, Flaw, Outcome, Protocol, Ruling, ValidationError, Validator,
};
pub use heuristic::{Counterexample, ErrorAtDistance, HeuristicError, HeuristicReport};
pub use sample::{Domain, DomainError, Plan, PlanError, Selection, TestMaker, TestTexts};
pub use test_set::{Test, TestError, TestFile, TestSet};
pub(crate) use verdict::MAX_PATH_BYTES;
pub use verdict::{Fault, FormError, Judge, JudgeError, Mistake, Output, Verdict};
