//! Many submissions put to one test.
//!
//! `marking` compiles and tests each submission, on the plan or on a user's `test_files`, and its
//! `result` is a [`Grade`].

mod marking;
mod result;
mod test_files;

pub use result::{Grade, Shortfall};
