//! Cases in, answers out.

mod alphabet;
mod answer;
mod boards;
mod case_writer;
pub(crate) mod decode;
mod error;
mod fast;
mod grammar;
mod line;
mod reader;
mod title;
mod words;

pub use answer::{AnswerForm, AnswerWriter, PackedError};
pub use boards::{Frame, frames, headline};
pub use case_writer::{CaseLayout, board_text, write_case};
pub use error::{InputError, InputFault};
pub use reader::{Batch, CaseReader};
pub use words::{byte_count, plural, shell_word};
