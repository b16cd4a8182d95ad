//! The one verdict on an answer, which every command that judges relies on.
//!
//! An [`Output`] cuts what a solver printed into words. A [`Judge`] reads one answer from those: its
//! `claim`, and then its `moves`, which `replay` plays and rules on. A [`Fault`] is what can be wrong
//! with an answer, and a [`Mistake`] is a fault together with its case.

mod claim;
mod fault;
mod judge;
mod mistake;
mod moves;
mod output;
mod replay;

pub use fault::Fault;
pub use judge::{FormError, Judge, JudgeError, Verdict};
pub use mistake::Mistake;
pub(crate) use output::MAX_PATH_BYTES;
pub use output::Output;
