//! A user's own tests, read and checked once for any number of solvers.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::{SolverError, SubmissionError};
use crate::judge::{Checker, Plan, Test, TestError, TestFile, TestSet};
use crate::problem::Problem;

pub(super) struct Question {
    pub(super) path: PathBuf,
    /// What the solver is given, whatever its layout.
    pub(super) bytes: Arc<[u8]>,
    pub(super) cases: Plan,
}

/// The tests in the order of their hardest cases. `plan` lends its oracle.
pub(super) fn questions(
    set: &TestSet,
    problem: &Problem,
    plan: &Plan,
) -> Result<Vec<Question>, SubmissionError> {
    let checker = Checker::new(plan.oracle(), problem).map_err(SolverError::from)?;
    let read = |input: &TestFile, answers: &[TestFile]| {
        let cases = checker.cases(input, |_| {})?;
        answers.iter().try_for_each(|answer| checker.check_jury(&cases, answer))?;
        let mut bytes = Vec::new();
        input.open()?.read_to_end(&mut bytes).map_err(input.unreadable())?;
        let own_plan = plan.with_test_cases(cases.clone(), problem.output.impossible_above);
        let hardest = own_plan.truths(&cases)?.into_iter().max();
        let question = Question { path: input.path().into(), bytes: bytes.into(), cases: own_plan };
        Ok::<_, TestError>((hardest, question))
    };
    let mut questions = Vec::new();
    for Test { input, answers } in set.tests() {
        let input = TestFile::from_reader(input.path(), input.open()?)?;
        questions.push(read(&input, answers).map_err(|error| checker.locate(&input, error))?);
    }
    questions.sort_by_key(|(hardest, question)| (*hardest, question.cases.len()));
    Ok(questions.into_iter().map(|(_, question)| question).collect())
}
