//! What one run of a solver may use, and what it did use.

use std::str::FromStr;
use std::time::Duration;

use super::trial::Trial;

const CASE_WALL: Duration = Duration::from_secs(5);
const BATCH_WALL: Duration = Duration::from_secs(60);
/// The default wall limit is this many times the CPU limit, more where jobs share a core.
const WALL_PER_CPU: u32 = 3;
/// The overtime of a run that has passed a time limit is this many times that limit, up to
/// [`MOST_OVERTIME`].
const OVERTIME_PER_LIMIT: u32 = 2;
const MOST_OVERTIME: Duration = Duration::from_secs(5);
/// For a source without any other limit.
pub(super) const SOURCE_MEMORY_MIB: u64 = 1024;

/// The limits of one run. Each that is set is exact, and overrides the problem's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time; by default 5 s, or 60 s for several cases, and well above the CPU limit.
    pub wall: Option<Duration>,
    /// Processor time, children included; by default the problem's.
    pub cpu: Option<Duration>,
    /// Resident memory, children included; by default the problem's, or 1024 for a source.
    pub memory_mib: Option<u64>,
    /// Gives each run an empty folder of its own, with the input in a file as well as on stdin.
    pub files: Option<Files>,
    /// The time that a solver gets for each second of the problem's time limit, on a machine that
    /// is slower or faster than the judge's. It does not change `cpu` or `wall`.
    pub scaled_second: Option<Duration>,
}

/// The names of a solver's input and output file. It parses from `game.in,game.out`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Files {
    input: String,
    output: String,
}

/// Text that is no [`Files`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("give two different file names without folders, as in game.in,game.out")]
#[non_exhaustive]
pub struct FilesError;

impl Files {
    /// The file that holds the input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The file that holds the answers, if the solver writes it.
    pub fn output(&self) -> &str {
        &self.output
    }
}

impl FromStr for Files {
    type Err = FilesError;

    fn from_str(text: &str) -> Result<Self, FilesError> {
        let is_name = |name: &str| {
            (1..=255).contains(&name.len())
                && !matches!(name, "." | "..")
                && !name.contains(['/', '\\', ':', ',', '\0'])
        };
        let (input, output) = text.split_once(',').ok_or(FilesError)?;
        let (input, output) = (input.trim(), output.trim());
        let is_valid = is_name(input) && is_name(output) && !input.eq_ignore_ascii_case(output);
        is_valid.then(|| Self { input: input.into(), output: output.into() }).ok_or(FilesError)
    }
}

/// The most that one run used, children included.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Usage {
    /// Processor time, user and system.
    pub cpu_seconds: f64,
    /// Resident memory.
    pub peak_mib: f64,
}

impl Usage {
    /// The larger of each figure.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_seconds: self.cpu_seconds.max(other.cpu_seconds),
            peak_mib: self.peak_mib.max(other.peak_mib),
        }
    }
}

/// The limits of one run, with every default settled.
#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    pub(super) wall: Duration,
    pub(super) cpu: Option<Duration>,
    pub(super) memory_mib: Option<u64>,
    pub(super) output_bytes: u64,
    pub(super) files: Option<&'a Files>,
    /// Whether a run that has passed a time limit may go on a little, to show if it is only slow.
    pub(super) allows_overtime: bool,
    /// Below this much memory the peak need not be exact, because no report shows it.
    pub(super) unreported_mib: u64,
}

impl<'a> Bounds<'a> {
    /// For an input of so many `cases`.
    pub(super) fn new(trial: &Trial<'a>, cases: u64, output_bytes: u64) -> Self {
        let Trial { problem, solver, limits, crowd, .. } = *trial;
        // A problem's limits are for an input of its own size.
        let most = match *problem.input.cases.end() {
            u64::MAX => problem.input.planned_cases,
            most => most,
        };
        let (mut cpu, mut memory_mib) = match trial.full() <= most {
            true => (problem.time_limit, problem.memory_limit),
            false => (None, None),
        };
        if let Some(second) = limits.scaled_second {
            let scale =
                |cpu: Duration| cpu.as_nanos().saturating_mul(second.as_nanos()) / 1_000_000_000;
            cpu = cpu.map(|cpu| Duration::from_nanos(scale(cpu).try_into().unwrap_or(u64::MAX)));
        }
        if solver.is_interpreted() {
            cpu = cpu.map(|cpu| cpu.saturating_mul(3).saturating_add(Duration::from_secs(2)));
            memory_mib = memory_mib.map(|mib| mib.saturating_mul(2).saturating_add(128));
        }
        let cpu = limits.cpu.or(cpu);
        let room = cpu.unwrap_or_default().saturating_mul(WALL_PER_CPU * crowd);
        let fallback_mib = solver.recipe().map(|_| SOURCE_MEMORY_MIB);
        Self {
            wall: limits.wall.unwrap_or(room.max(if cases == 1 { CASE_WALL } else { BATCH_WALL })),
            cpu,
            memory_mib: limits.memory_mib.or(memory_mib).or(fallback_mib),
            output_bytes,
            files: limits.files.as_ref(),
            allows_overtime: trial.explains && !trial.shared.has_hung(),
            unreported_mib: 0,
        }
    }

    /// The time at which a run that has passed this time limit is stopped.
    pub(super) fn with_overtime(&self, limit: Duration) -> Duration {
        let overtime = limit.saturating_mul(OVERTIME_PER_LIMIT).min(MOST_OVERTIME);
        limit.saturating_add(if self.allows_overtime { overtime } else { Duration::ZERO })
    }
}

/// How many of so many jobs share a core.
pub(super) fn crowd(jobs: usize) -> u32 {
    jobs.div_ceil(std::thread::available_parallelism().map_or(1, usize::from)).clamp(1, 256) as u32
}
