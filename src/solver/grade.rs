//! Puts many submissions to one test.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::exam::{self, Question};
use super::extra::ExtraCases;
use super::patience::Patience;
use super::schedule::Schedule;
use super::shared::SharedByRuns;
use super::trial::Trial;
use super::{
    CompileFailure, Evidence, Extra, Program, SolverError, Stress, Submission, SubmissionError,
    Usage, narrow,
};
use crate::judge::TestSet;

/// The progress that one submission is worth.
const STEP: u64 = 1000;

/// How one submission did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Grade {
    /// Whose grade it is.
    pub submission: Submission,
    /// What was run, unless it did not compile.
    pub program: Option<Program>,
    /// The cases of the plan, or the number of tests.
    pub cases: u64,
    /// Those that it was seen to pass.
    pub passed: u64,
    /// Those left without a verdict, as it had hung or crashed for three time limits in all.
    pub untried: u64,
    /// What the extra cases showed, which `cases` and `passed` leave out.
    pub extra: Extra,
    /// The worst time and the worst memory of one run.
    pub usage: Usage,
    /// Why it fails, if it does.
    pub failure: Option<Shortfall>,
    /// Its first failure on the plan or the extra cases, if it passed every test of a set, which is
    /// then too weak.
    pub missed_by_tests: Option<Evidence>,
}

/// Why a submission fails.
#[derive(Debug)]
#[non_exhaustive]
pub enum Shortfall {
    /// The source does not compile.
    Compile(CompileFailure),
    /// The system refuses to start the executable.
    Start(io::Error),
    /// Its easiest failure.
    #[non_exhaustive]
    Run {
        /// The run.
        evidence: Box<Evidence>,
        /// The test's input, if it is one of a set.
        test: Option<PathBuf>,
    },
}

impl Shortfall {
    /// `compile-error`, or a [`Cause::kind`](super::Cause::kind).
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Compile(_) => CompileFailure::KIND,
            Self::Start(_) => "crash",
            Self::Run { evidence, .. } => evidence.cause.kind(),
        }
    }
}

/// Tells how far one submission is, as a part of a whole. An error ends its grading.
type Advance<'a> = &'a (dyn Fn(u64, u64) -> Result<(), SolverError> + Sync);

/// What every submission is put to, besides the plan.
struct Exam {
    questions: Option<Vec<Question>>,
    extra: ExtraCases,
}

impl Stress<'_> {
    /// Compiles each submission, and then counts what it passes of the plan, or of `tests`, whose
    /// inputs it gets byte for byte. The jobs take a submission each. Input forms are not tried, and
    /// progress is in units of its own.
    pub fn grade(
        &self,
        submissions: &[Submission],
        tests: Option<&TestSet>,
    ) -> Result<Vec<Grade>, SubmissionError> {
        let questions = tests.map(|set| exam::questions(set, &self.problem, &self.plan));
        let exam = Exam { questions: questions.transpose()?, extra: self.draw_extra()? };
        self.share(submissions, |submission, advance| self.grade_one(submission, &exam, advance))
    }

    fn grade_one(
        &self,
        submission: &Submission,
        exam: &Exam,
        advance: Advance<'_>,
    ) -> Result<Grade, SubmissionError> {
        let go_on = || advance(0, 1).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let (program, failure) = match submission.compile(go_on)? {
            Ok(program) => (Some(program), None),
            Err(failure) => (None, Some(Shortfall::Compile(failure))),
        };
        let mut grade = Grade {
            submission: submission.clone(),
            program,
            cases: exam.questions.as_ref().map_or(self.plan.len(), |all| all.len() as u64),
            passed: 0,
            untried: 0,
            extra: Extra::default(),
            usage: Usage::default(),
            failure,
            missed_by_tests: None,
        };
        match self.mark(&mut grade, exam, advance) {
            Err(SolverError::Start { cause, .. }) if submission.language.is_none() => {
                grade.failure = Some(Shortfall::Start(cause));
            }
            Err(cause @ SolverError::Start { .. }) => {
                return Err(SubmissionError::NoRuntime { path: grade.submission.path, cause });
            }
            marked => marked?,
        }
        if !self.keep_programs {
            grade.program.iter_mut().for_each(Program::remove_files);
        }
        Ok(grade)
    }

    /// Shares the submissions among the jobs, and returns their grades in order. An error stops
    /// every job.
    fn share(
        &self,
        submissions: &[Submission],
        work: impl Fn(&Submission, Advance<'_>) -> Result<Grade, SubmissionError> + Sync,
    ) -> Result<Vec<Grade>, SubmissionError> {
        // The first submission in each language goes ahead, so that a missing compiler is met early.
        let mut languages = HashSet::new();
        let (mut queue, others): (Vec<_>, Vec<_>) = (submissions.iter().enumerate())
            .partition(|(_, submission)| languages.insert(submission.language()));
        queue.extend(others);
        let (jobs, total) = (self.job_count().min(queue.len()).max(1), STEP * queue.len() as u64);
        let (done, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let taken = AtomicUsize::new(0);
        let next = || queue.get(taken.fetch_add(1, Relaxed)).copied();
        let step = |(index, submission)| {
            let counted = AtomicU64::new(0);
            let advance = |part: u64, whole: u64| {
                let reached = STEP * part.min(whole) / whole.max(1);
                let gain = reached.saturating_sub(counted.fetch_max(reached, Relaxed));
                let flow = (self.progress)(done.fetch_add(gain, Relaxed) + gain, total);
                (flow.is_continue() && !has_failed.load(Relaxed))
                    .then_some(())
                    .ok_or(SolverError::Stopped)
            };
            let grade =
                work(submission, &advance).and_then(|grade| Ok(advance(1, 1).map(|()| grade)?));
            // Only the first error is a cause.
            let is_echo = grade.is_err() && has_failed.swap(true, Relaxed);
            (!is_echo).then_some((index, grade))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| SolverError::Threads(io::Error::other(error)))?;
        let job = |_: rayon::BroadcastContext<'_>| {
            let items = std::iter::from_fn(next).take_while(|_| !has_failed.load(Relaxed));
            Vec::from_iter(items.filter_map(step))
        };
        let mut grades = Vec::from_iter(pool.broadcast(job).into_iter().flatten());
        grades.sort_by_key(|&(index, _)| index);
        grades.into_iter().map(|(_, grade)| grade).collect()
    }

    fn mark(
        &self,
        grade: &mut Grade,
        Exam { questions, extra }: &Exam,
        advance: Advance<'_>,
    ) -> Result<(), SolverError> {
        let Some(program) = &grade.program else { return Ok(()) };
        let (done, shared, patience) =
            (AtomicU64::new(0), SharedByRuns::default(), Patience::default());
        let whole = self.plan.len()
            + self.extra_cases
            + questions.as_ref().map_or(0, |all| all.len() as u64);
        let check_stop = || advance(done.load(Relaxed), whole);
        let trial = self.trial(program.solver(), &shared, &check_stop)?;
        // With one job, the place at which patience ends does not depend on a race.
        let schedule = Schedule {
            batch: trial.full(),
            jobs: 1,
            keep_going: true,
            patience: Some(&patience),
            cpu_budget: None,
            done: Some(&done),
        };
        let until_failure = Schedule { keep_going: false, ..schedule };
        let Some(questions) = questions else {
            let (tally, mut evidence) = narrow::test(schedule, &trial, &self.plan)?;
            grade.untried = grade.cases;
            for (_, count) in tally.by_distance() {
                grade.passed += count.passed;
                grade.untried -= count.cases();
            }
            if evidence.is_none() {
                (grade.extra, evidence) = extra.test(until_failure, &trial)?;
            }
            grade.failure = evidence.map(|own| Shortfall::Run { evidence: own.into(), test: None });
            grade.usage = shared.worst_usage();
            return Ok(());
        };
        for (number, Question { path, bytes, cases }) in (1..).zip(questions) {
            if patience.is_spent() {
                grade.untried += 1;
                continue;
            }
            let trial = Trial { verbatim: Some(bytes), batch: Some(1), ..trial };
            match patience.run(&trial, cases, &|_| {})?.1 {
                None => grade.passed += 1,
                Some(finding) if grade.failure.is_none() => {
                    let evidence = Evidence::new(finding, number, &trial)?.into();
                    grade.failure = Some(Shortfall::Run { evidence, test: Some(path.clone()) });
                }
                Some(_) => {}
            }
            done.fetch_add(1, Relaxed);
        }
        grade.usage = shared.worst_usage();
        if grade.failure.is_none() {
            grade.missed_by_tests = narrow::test(until_failure, &trial, &self.plan)?.1;
            if grade.missed_by_tests.is_none() {
                (grade.extra, grade.missed_by_tests) = extra.test(until_failure, &trial)?;
            }
        }
        Ok(())
    }
}
