//! `--against`, which `cases` and `package` share.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::solver::{HuntError, Limits, Opponents, Submission};

use crate::shared::failure::{Failure, note};
use crate::tool::interrupt;
use crate::tool::limits::LimitOptions;
use crate::tool::progress::Progress;

#[derive(Args)]
#[command(next_help_heading = "Wrong solvers")]
pub(crate) struct AgainstOptions {
    /// Add inputs that this source, executable or folder of them fails; they run with your rights
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl AgainstOptions {
    pub(crate) fn compile<'a>(&self, progress: &'a Progress) -> Result<Opponents<'a>, Failure> {
        if self.against.is_empty() && self.limits.limits() != Limits::default() {
            return Err(Failure::usage(
                "the limits and --files are only for the solvers of --against; a problem's own \
                 limits are the keys `time_limit` and `memory_limit` of its file",
            ));
        }
        let submissions = Submission::find(&self.against, |other| {
            note(format!(
                "{}: this is no source or executable, so it is left out",
                other.display()
            ));
        })?;
        let mut opponents = Opponents::new(self.limits.limits(), |done, total| {
            progress.show(done, total);
            interrupt::flow()
        });
        if !submissions.is_empty() {
            interrupt::prepare_for_solvers();
        }
        for submission in &submissions {
            let added = opponents.add(submission);
            interrupt::check()?;
            if let Err(failure) = added? {
                let path = submission.path().display();
                note(format!("{path}: this does not compile, so it is left out: {failure}"));
            }
        }
        Ok(opponents)
    }
}

pub(crate) fn note_unbeaten(solver: &Path) {
    note(format!(
        "{}: could not make this solver fail; it may be right, which `fewest stress` tests further",
        solver.display()
    ));
}

impl From<HuntError> for Failure {
    fn from(error: HuntError) -> Self {
        match error {
            HuntError::Domain(error) => error.into(),
            HuntError::Solver(error) => error.into(),
            _ => Self::system(error),
        }
    }
}
