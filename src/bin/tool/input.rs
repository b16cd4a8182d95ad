//! The exit code and the remedy of each fault in a user's tests.

use fewest::judge::TestError;

use crate::shared::case_files::{bad_input, unreadable};
use crate::shared::failure::Failure;

impl From<TestError> for Failure {
    fn from(error: TestError) -> Self {
        let remedy = match error {
            TestError::Unreadable { path, source, .. } => return unreadable(&path, &source),
            TestError::Input { path, source, .. } => return bad_input(&path, &source),
            TestError::Judge(error) => return error.into(),
            TestError::Domain(error) => return error.into(),
            TestError::Zip { .. } | TestError::TooManyEntries { .. } => {
                "unpack it with another tool, and name the folder"
            }
            TestError::RepeatedName { .. } => "pack it again, with each file once",
            TestError::TooLarge { .. } => "put it on disk as plain files, and name those",
            TestError::NoTests { .. } => "name the folder of a test set",
            TestError::PieceCount { .. } => "correct it, or change --pieces",
            TestError::CaseCount { .. } | TestError::Distance { .. } => {
                "correct it, or check --problem"
            }
            TestError::WrongJury { .. } => "correct it, or check --answer",
            _ => return Self::usage(error),
        };
        Self::usage(format!("{error}; {remedy}"))
    }
}
