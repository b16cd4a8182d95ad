//! Cases in, answers out.

mod alphabet;
mod answer;
pub(crate) mod boards;
mod case_writer;
pub(crate) mod decode;
mod error;
mod fast;
mod grammar;
mod line;
mod reader;
mod title;
pub(crate) mod words;

pub use answer::{AnswerForm, AnswerWriter, PackedError};
pub use case_writer::{CaseLayout, board_text, write_case};
pub use error::{InputError, InputFault, InputNote};
pub use reader::{Batch, CaseReader};
pub(crate) use words::{byte_count, plural, shell_word};
