//! A user's tests, as they lie in a folder or a zip.
//!
//! A [`TestSet`] lists the files, `naming` pairs each input with its answers, and a [`TestFile`] gives
//! the bytes of either, whether they are on disk or were unpacked into memory.

mod error;
mod file;
mod naming;
mod set;

pub use error::TestError;
pub use file::TestFile;
pub use set::{Test, TestSet};
