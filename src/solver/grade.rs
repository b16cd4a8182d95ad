//! Puts many submissions to one test.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::exam::{self, Question};
use super::patience::Patience;
use super::schedule::Schedule;
use super::trial::Trial;
use super::{
    CompileFailure, Evidence, Program, SolverError, Stress, Submission, SubmissionError, Usage,
    narrow,
};
use crate::judge::TestSet;

/// The progress that one step, such as compiling one source, is worth.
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
    /// The worst time and the worst memory of one run.
    pub usage: Usage,
    /// Why it fails, if it does.
    pub failure: Option<Shortfall>,
    /// Its first failure on the plan, if it passed every test of a set, which is then too weak.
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

/// Tells how far a step is, as a part of a whole. An error ends the step.
type Advance<'a> = &'a (dyn Fn(u64, u64) -> Result<(), SolverError> + Sync);

impl Stress<'_> {
    /// Compiles the submissions, and then counts what each passes of the plan, or of `tests`, whose
    /// inputs it gets byte for byte. The jobs take a submission each. Input forms are not tried, and
    /// progress is in units of its own.
    pub fn grade(
        &self,
        submissions: &[Submission],
        tests: Option<&TestSet>,
    ) -> Result<Vec<Grade>, SubmissionError> {
        let questions = tests.map(|set| exam::questions(set, &self.problem, &self.plan));
        let questions = questions.transpose()?;
        let cases = questions.as_ref().map_or(self.plan.len(), |all| all.len() as u64);

        // No compiler competes with a timed run, and a missing one is met early.
        let grades = self.share(0, submissions.to_vec(), |submission, advance| {
            let go_on = || advance(0, 1).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let (program, failure) = match submission.compile(go_on)? {
                Ok(program) => (Some(program), None),
                Err(failure) => (None, Some(Shortfall::Compile(failure))),
            };
            let (passed, untried, usage, missed_by_tests) = (0, 0, Usage::default(), None);
            Ok(Grade {
                submission,
                program,
                cases,
                passed,
                untried,
                usage,
                failure,
                missed_by_tests,
            })
        })?;
        self.share(1, grades, |mut grade, advance| {
            match self.mark(&mut grade, questions.as_deref(), advance) {
                Err(SolverError::Start { cause, .. }) if grade.submission.language.is_none() => {
                    grade.failure = Some(Shortfall::Start(cause));
                }
                Err(cause @ SolverError::Start { .. }) => {
                    return Err(SubmissionError::NoRuntime { path: grade.submission.path, cause });
                }
                marked => marked?,
            }
            Ok(grade)
        })
    }

    /// Does the first or the second half of the grading, an item a job. An error stops every job.
    fn share<T: Send>(
        &self,
        half: u64,
        items: Vec<T>,
        work: impl Fn(T, Advance<'_>) -> Result<Grade, SubmissionError> + Sync,
    ) -> Result<Vec<Grade>, SubmissionError> {
        let (jobs, total) = (self.job_count().min(items.len()).max(1), STEP * items.len() as u64);
        let (done, has_failed) = (AtomicU64::new(half * total), AtomicBool::new(false));
        let (queue, taken) = (Mutex::new(items.into_iter()), AtomicUsize::new(0));
        let next = || {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.next().map(|item| (taken.fetch_add(1, Relaxed), item))
        };
        let step = |(index, item)| {
            let own = AtomicU64::new(0);
            let advance = |part: u64, whole: u64| {
                let reached = STEP * part.min(whole) / whole.max(1);
                let gain = reached.saturating_sub(own.fetch_max(reached, Relaxed));
                let flow = (self.progress)(done.fetch_add(gain, Relaxed) + gain, 2 * total);
                (flow.is_continue() && !has_failed.load(Relaxed))
                    .then_some(())
                    .ok_or(SolverError::Stopped)
            };
            let grade = work(item, &advance).and_then(|grade| Ok(advance(1, 1).map(|()| grade)?));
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
        questions: Option<&[Question]>,
        advance: Advance<'_>,
    ) -> Result<(), SolverError> {
        let Some(program) = &grade.program else { return Ok(()) };
        let (done, usage, patience) = (AtomicU64::new(0), Mutex::default(), Patience::default());
        let whole = self.plan.len() + questions.map_or(0, |all| all.len() as u64);
        let check_stop = || advance(done.load(Relaxed), whole);
        let trial = self.trial(program.solver(), &usage, &check_stop)?;
        let worst = || *usage.lock().unwrap_or_else(PoisonError::into_inner);
        // With one job, the place at which patience ends does not depend on a race.
        let schedule = Schedule {
            batch: trial.full(),
            jobs: 1,
            keep_going: true,
            patience: Some(&patience),
            done: Some(&done),
        };
        let Some(questions) = questions else {
            let (tally, evidence) = narrow::test(schedule, &trial, &self.plan)?;
            grade.untried = grade.cases;
            for (_, count) in tally.by_distance() {
                grade.passed += count.passed;
                grade.untried -= count.cases();
            }
            grade.failure = evidence.map(|own| Shortfall::Run { evidence: own.into(), test: None });
            grade.usage = worst();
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
        grade.usage = worst();
        if grade.failure.is_none() {
            let schedule = Schedule { keep_going: false, ..schedule };
            grade.missed_by_tests = narrow::test(schedule, &trial, &self.plan)?.1;
        }
        Ok(())
    }
}
