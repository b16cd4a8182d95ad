//! Reads cases from text, and writes cases and answers as text.
//!
//! A [`CaseReader`] feeds bytes to the `parser`, which has them decoded and then read by the one
//! `grammar`, or by a fast `template` where the layout repeats. The cases arrive in a [`Batch`]. In
//! the other direction, [`write_cases`] writes an input and an [`AnswerWriter`] writes answers.

mod alphabet;
mod answer;
mod batch;
pub(crate) mod boards;
mod case_writer;
pub(crate) mod decode;
mod error;
mod grammar;
mod json_answer;
mod parser;
mod reader;
mod snippet;
mod template;
mod words;

pub use crate::problem::AnswerForm;
pub use answer::{AnswerWriter, PackedError};
pub use batch::Batch;
pub(crate) use batch::Buffer;
pub use case_writer::{CaseLayout, board_text, write_case, write_cases};
pub use error::{Hint, InputError, InputFault, InputNote};
pub(crate) use parser::{Forecast, Guess, Parser};
pub use reader::{CaseReader, read_board};
pub use words::{byte_count, distance_list, plural, shell_word};
pub(crate) use words::{count_range, listed};
