//! What is known about a run once it has ended.

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::Duration;

use super::folder::RunFolder;
use super::limits::Usage;

/// How a run ended: by itself, or at the first limit that it exceeded.
#[derive(Clone, Copy)]
pub(in crate::solver) enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    CpuLimit(Duration),
    MemoryLimit(u64),
    OutputLimit,
}

pub(in crate::solver) struct FinishedRun {
    pub(in crate::solver) ending: Ending,
    /// Whether the program exceeded a time limit, but then exited with success within its other limits.
    pub(in crate::solver) succeeded_late: bool,
    pub(in crate::solver) record: RunRecord,
    /// The name and the size of each entry that the run's folder held at the end, an input file included.
    pub(in crate::solver) files_left: Vec<(OsString, u64)>,
    /// The run's folder if it is still there and empty, for the next run. Any other has been removed.
    pub(in crate::solver) empty_folder: Option<RunFolder>,
}

/// What a run printed and used, as far as a report may show it.
pub(in crate::solver) struct RunRecord {
    pub(in crate::solver) stdout_start: Vec<u8>,
    pub(in crate::solver) stderr_start: Vec<u8>,
    pub(in crate::solver) stderr_end: Vec<u8>,
    /// The lines of stderr that name the cause of a crash, if the end of stderr does not.
    pub(in crate::solver) crash_report: Option<String>,
    /// The one line of stderr that best tells why the run failed.
    pub(in crate::solver) last_words: Option<String>,
    /// Whether stderr tells of a JVM that has run out of memory.
    pub(in crate::solver) ran_out_of_heap: bool,
    pub(in crate::solver) usage: Usage,
    /// The wall-clock time that counts against the program.
    pub(in crate::solver) waited: Duration,
}
