//! Why a solver may have failed, once the verdict is known.
//!
//! `crash` collects what explains a crash, including the compiler's `warnings`. `file_names` finds
//! the files that a silent solver uses, and `mismatch` finds another problem that it would pass.
//! A hint never changes a verdict, so a hint that cannot be had is simply left out.

mod crash;
mod file_names;
pub(super) mod mismatch;
mod warnings;

pub use mismatch::{Change, Mismatch};

use super::SolverError;
use super::trial::{Cause, Evidence, Finding, Trial};

/// Makes evidence of a finding, with its hints if the trial asks for explanations.
pub(super) fn explained(
    finding: Finding,
    case_number: u64,
    trial: &Trial<'_>,
) -> Result<Evidence, SolverError> {
    let clues = match finding.cause {
        Cause::Crash(status) if trial.explains => crash::clues(trial, &finding, status)?,
        _ => Vec::new(),
    };
    let mut evidence = Evidence::new(finding, case_number, trial, clues)?;
    if trial.explains {
        evidence.wanted_files = file_names::find(trial, &evidence)?;
    }
    Ok(evidence)
}
