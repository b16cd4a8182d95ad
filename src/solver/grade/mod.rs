//! Many submissions put to one test.
//!
//! `marking` compiles and tests each submission, on the plan or on a user's tests, and its
//! `result` is a [`Grade`].

mod marking;
mod result;

pub use result::{Grade, Shortfall};
