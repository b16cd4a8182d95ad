//! Joins the oracle, which finds distances and paths, to the writer, which words them.

use crate::oracle::{Oracle, OracleError};
use crate::problem::Naming;
use crate::puzzle::{Case, Distance};
use crate::text::{AnswerForm, AnswerWriter};

impl Oracle {
    /// Appends each case's answer to `text`, and its distance to `distances`. A path is found only
    /// if the form shows it. After an error, both hold the answers before the failed case.
    /// `index` is that of the first case in its input, from 0.
    ///
    /// # Errors
    ///
    /// It fails at the first case for which [`path`](Self::path) would.
    pub fn write_answers(
        &self,
        mut index: u64,
        cases: &[Case],
        writer: &AnswerWriter<'_>,
        distances: &mut Vec<Distance>,
        text: &mut Vec<u8>,
    ) -> Result<(), OracleError> {
        if writer.form() == AnswerForm::Count {
            let first = distances.len();
            let outcome = self.distances_within(cases, writer.most_moves(), distances);
            writer.write_distances(index, &distances[first..], text);
            return outcome;
        }
        let writer = writer.numbering(self.puzzle().moves());
        let naming = Naming::new(self.puzzle(), writer.move_names());
        self.paths_in_blocks(cases, writer.most_moves(), naming, |cases, paths| {
            writer.write_numbered(index, cases, paths.iter(), text);
            index += cases.len() as u64;
            distances.extend_from_slice(&paths.distances);
        })
    }
}
