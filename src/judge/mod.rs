//! Test cases with known answers, and the verdict on another solver's.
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

mod allowed;
mod audit;
mod bulk;
mod census;
mod checker;
mod domain;
mod fault;
mod heuristic;
mod maker;
mod output;
mod plan;
mod protocol;
mod quotas;
mod random;
mod strict;
mod test_set;
mod uniform;
mod verdict;
mod walks;

pub use crate::problem::Pieces;
pub use audit::{Audit, AuditedTest, Flaw};
pub use checker::{Checker, Mistake};
pub use domain::{Domain, DomainError};
pub use fault::Fault;
pub use heuristic::{Counterexample, HeuristicError, HeuristicReport};
pub use maker::{Selection, TestMaker, TestTexts};
pub use output::Output;
pub use plan::{Plan, PlanError};
pub use protocol::{Call, Outcome, Protocol, Ruling};
pub use strict::{ValidationError, Validator};
pub use test_set::{Test, TestError, TestFile, TestSet};
pub use verdict::{FormError, Judge, JudgeError, Verdict};
