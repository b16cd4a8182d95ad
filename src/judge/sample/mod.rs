//! Seeded test cases.
//!
//! A [`Domain`] is all the cases that a problem allows. Every draw from it is one `request`, which
//! says how many cases are wanted and in what mix, and is served by one of two sources:
//!
//! - `counted` serves a small domain from tables in memory, whose cases a `census` has counted.
//! - `explored` serves a large one by `walks`, by `uniform` draws of random boards, and by `descents` from those.
//!
//! A [`Plan`] puts drawn cases in order for a solver, and a [`TestMaker`] deals them into test files.
//! A seed gives the same cases on every platform.

mod census;
mod counted;
mod descents;
mod domain;
mod endless;
mod explored;
mod maker;
mod plan;
mod quotas;
mod random;
mod request;
mod uniform;
mod walks;

pub use domain::Domain;

pub(crate) use maker::{TestMaker, TestTexts};
pub use plan::Plan;
