//! Judges the files of one test.

use std::fmt;
use std::io::BufRead;
use std::path::Path;

use super::allowed::forbidden_distance;
use super::{
    Fault, FormError, Judge, JudgeError, Outcome, Output, Pieces, Ruling, TestError, TestFile,
};
use crate::oracle::{Oracle, OracleError};
use crate::problem::Problem;
use crate::puzzle::{Board, Case, Distance, Puzzle, Space};
use crate::text::{AnswerForm, Batch, CaseReader, InputNote, board_text, plural};

/// The first fault in a file of answers. It prints with its case, if there are several.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The case, counted from 1, unless the test has only one.
    pub case: Option<usize>,
    /// What is wrong with its answer.
    pub fault: Fault,
    /// For [`Fault::GoalMissed`], the board on which the moves end, with `/` between its rows.
    pub reached: Option<String>,
}

impl Mistake {
    /// The fault of the answer that was judged last in `output`.
    pub fn new(
        puzzle: &Puzzle,
        case: Option<usize>,
        fault: Fault,
        output: &Output<impl BufRead>,
    ) -> Self {
        let reached = output.reached().filter(|_| fault == Fault::GoalMissed).map(|board| {
            let cells = Vec::from_iter(board_text(puzzle, board).chars());
            Vec::from_iter(cells.chunks(puzzle.size().columns() as usize).map(String::from_iter))
                .join("/")
        });
        Self { case, fault, reached }
    }

    fn first(
        judge: Judge<'_>,
        cases: &[Case],
        output: impl BufRead,
    ) -> Result<Option<Self>, JudgeError> {
        let mut output = Output::new(output);
        Ok(judge.first_fault_in(cases, &mut output)?.map(|(index, fault)| {
            Self::new(judge.oracle.puzzle(), (cases.len() > 1).then_some(index + 1), fault, &output)
        }))
    }

    pub(super) fn in_file(
        judge: Judge<'_>,
        cases: &[Case],
        file: &TestFile,
    ) -> Result<Option<Self>, TestError> {
        Self::first(judge, cases, file.open()?).map_err(|error| match error {
            JudgeError::Read(error) => file.unreadable()(error),
            other => other.into(),
        })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(case) = self.case {
            write!(f, "case {case}: ")?;
        }
        self.fault.fmt(f)?;
        self.reached.iter().try_for_each(|board| write!(f, ", {board}"))
    }
}

/// Reads a problem's tests, and judges the jury's answers and a contestant's.
///
/// ```
/// use fewest::judge::{Checker, Outcome, TestFile};
/// use fewest::problem::Problem;
/// use fewest::{Oracle, Puzzle};
///
/// let oracle = Oracle::new(Puzzle::default().with_size("2x2".parse()?));
/// let problem = Problem::new(oracle.puzzle().clone());
/// let checker = Checker::new(&oracle, &problem)?;
/// let cases = checker.cases(&TestFile::from_reader("1.in", &b"1100 0011"[..])?, |_| {})?;
/// let ruling = checker.rule(&cases, &b"3\n"[..])?;
/// assert_eq!(ruling.outcome, Outcome::WrongAnswer);
/// assert_eq!(ruling.to_string(), "wrong answer wrong count: expected 2, found 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Checker<'a> {
    pub(super) oracle: &'a Oracle,
    pub(super) judge: Judge<'a>,
    pub(super) problem: &'a Problem,
}

impl<'a> Checker<'a> {
    /// A checker of the problem's tests. The oracle must be one of its puzzle.
    pub fn new(oracle: &'a Oracle, problem: &'a Problem) -> Result<Self, FormError> {
        Ok(Self { oracle, judge: Judge::for_problem(oracle, problem)?, problem })
    }

    /// The cases of an input, in any layout that a [`CaseReader`] takes. They must be ones that the
    /// problem allows.
    pub fn cases(
        &self,
        input: &TestFile,
        on_note: impl FnMut(&InputNote),
    ) -> Result<Vec<Case>, TestError> {
        let path = || input.path().to_owned();
        let reader = CaseReader::for_problem(self.problem, input.open()?);
        let cases = reader.cases(on_note).collect::<Result<Vec<_>, _>>();
        let cases = cases.map_err(|source| TestError::Input { path: path(), source })?;
        self.hold_to_problem(input.path(), &cases).map_err(|error| self.locate(input, error))?;
        Ok(cases)
    }

    /// Adds the file and the line to the error of a case of `input` that is too hard to search. Any
    /// other error stays as it is.
    pub fn locate(&self, input: &TestFile, mut error: TestError) -> TestError {
        if let TestError::Judge(JudgeError::Oracle(unanswered)) = &mut error
            && let OracleError::SearchLimit { case, path, line, .. } = unanswered
        {
            (*path, *line) = (Some(input.path().into()), self.line_of(input, *case));
        }
        error
    }

    /// Reads the input again, so that no line need be kept for a case that causes no error.
    fn line_of(&self, input: &TestFile, case: Case) -> Option<u64> {
        let bytes = input.is_rereadable().then(|| input.open().ok())??;
        let mut reader = CaseReader::for_problem(self.problem, bytes);
        let mut batch = Batch::default();
        while reader.read_batch(&mut batch).ok()? {
            if let Some(index) = batch.cases().iter().position(|&other| other == case) {
                return batch.line_of(index);
            }
        }
        None
    }

    /// A bare puzzle has no statement, so its inputs may hold any number of cases, and boards whose
    /// piece counts differ.
    fn hold_to_problem(&self, path: &Path, cases: &[Case]) -> Result<(), TestError> {
        let Problem { name, puzzle, pieces, allowed, input, .. } = self.problem;
        let found = cases.len() as u64;
        if name.is_some() && !input.cases.contains(&found) {
            return Err(TestError::CaseCount {
                path: path.into(),
                found,
                allowed: input.cases.clone(),
            });
        }
        for (index, &case) in cases.iter().enumerate() {
            let expected = match pieces {
                Some(Pieces::Exactly(count)) => Some(*count),
                Some(Pieces::Usual) => Space::standard(puzzle).pieces(),
                Some(Pieces::Any) if name.is_some() => Space::around(puzzle, case.start).pieces(),
                _ => None,
            };
            if let Some(expected) = expected
                && let Some(found) = case.boards().map(Board::pieces).find(|&own| own != expected)
            {
                return Err(TestError::PieceCount { path: path.into(), found, expected });
            }
            let standard = Space::standard(puzzle);
            if name.is_some()
                && standard.is_labelled()
                && case.boards().any(|board| standard.rank(board).is_none())
            {
                let expected = board_text(puzzle, standard.board(0));
                return Err(TestError::Contents { path: path.into(), case: index + 1, expected });
            }
            if let Some(found) = forbidden_distance(self.oracle, allowed, case)? {
                return Err(TestError::Distance {
                    path: path.into(),
                    case: index + 1,
                    found,
                    allowed: allowed.clone(),
                });
            }
        }
        Ok(())
    }

    /// Demands that the jury's answer is right. It may leave out the moves, or be empty.
    pub fn check_jury(&self, cases: &[Case], answer: &TestFile) -> Result<(), TestError> {
        let answer = answer.rereadable()?;
        let Some(mistake) = Mistake::in_file(self.judge, cases, &answer)? else { return Ok(()) };
        let is_empty = Mistake::in_file(self.judge, &[], &answer)?.is_none();
        if is_empty || self.is_right_as(AnswerForm::Count, cases, &answer)? {
            return Ok(());
        }
        Err(TestError::WrongJury { path: answer.path().into(), mistake })
    }

    /// The ruling on a contestant's output.
    pub fn rule(&self, cases: &[Case], output: impl BufRead) -> Result<Ruling, JudgeError> {
        Ok(match (Mistake::first(self.judge, cases, output)?, cases) {
            (None, &[case]) => {
                let answer = match self.judge.truth(case)? {
                    Distance::Impossible => self.problem.output.impossible.replace('\n', " "),
                    distance => distance.to_string(),
                };
                Ruling::new(Outcome::Accepted, format!("the answer is {answer}"))
            }
            (None, _) => Ruling::new(Outcome::Accepted, plural(cases.len() as u64, "answer")),
            (Some(mistake), _) if mistake.fault.is_bad_format() => {
                Ruling::new(Outcome::BadFormat, mistake)
            }
            (Some(mistake), _) => Ruling::new(Outcome::WrongAnswer, mistake),
        })
    }

    pub(super) fn is_right_as(
        &self,
        form: AnswerForm,
        cases: &[Case],
        answer: &TestFile,
    ) -> Result<bool, TestError> {
        let Ok(judge) = self.judge.with_form(form) else { return Ok(false) };
        Ok(Mistake::in_file(judge, cases, answer)?.is_none())
    }
}
