//! One run of a solver on some cases, judged as its output arrives.
//!
//! A [`Trial`] holds all that the runs of one test have in common. It writes the `input`, settles the
//! `bounds`, and counts the answers in a [`Tally`]. A run that fails gives a [`Finding`] with its
//! [`Cause`]. The one finding that a user is shown becomes [`Evidence`].

mod bounds;
mod cause;
mod evidence;
mod input;
mod judging;
mod settings;
mod shared;
mod tally;

pub use cause::Cause;
pub use evidence::Evidence;
pub use input::InputForm;
pub(super) use settings::Trial;
pub(super) use shared::SharedByRuns;
pub use tally::Count;
pub(super) use tally::{Finding, Tally};
