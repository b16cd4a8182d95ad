//! A user's own tests, read and checked once for any number of solvers.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use crate::judge::{Checker, Plan, Test, TestError, TestFile, TestSet};
use crate::problem::Problem;
use crate::solver::SolverError;
use crate::solver::compile::SubmissionError;

pub(super) struct TestInput {
    pub(super) path: PathBuf,
    /// The bytes of the file, which a solver gets as they are.
    pub(super) bytes: Arc<[u8]>,
    pub(super) cases: Plan,
}

/// Reads the tests and checks the jury's answers. They are returned in the order of their hardest
/// cases. `plan` is needed only for its oracle.
pub(super) fn read(
    set: &TestSet,
    problem: &Problem,
    plan: &Plan,
) -> Result<Vec<TestInput>, SubmissionError> {
    let checker = Checker::new(plan.oracle(), problem).map_err(SolverError::from)?;
    let read_one = |input: &TestFile, answers: &[TestFile]| {
        let cases = checker.cases(input, |_| {})?;
        answers.iter().try_for_each(|answer| checker.check_jury(&cases, answer))?;
        let mut bytes = Vec::new();
        input.open()?.read_to_end(&mut bytes).map_err(input.unreadable())?;
        let its_plan = plan.with_test_cases(cases.clone(), problem.output.impossible_above);
        let hardest = its_plan.truths(&cases)?.into_iter().max();
        let test = TestInput { path: input.path().into(), bytes: bytes.into(), cases: its_plan };
        Ok::<_, TestError>((hardest, test))
    };
    let mut inputs = Vec::new();
    for Test { input, answers } in set.tests() {
        let input = TestFile::from_reader(input.path(), input.open()?)?;
        inputs.push(read_one(&input, answers).map_err(|error| checker.locate(&input, error))?);
    }
    inputs.sort_by_key(|(hardest, test)| (*hardest, test.cases.len()));
    Ok(inputs.into_iter().map(|(_, test)| test).collect())
}
