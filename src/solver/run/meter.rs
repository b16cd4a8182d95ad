//! Measures the processor time and the resident memory of a process group on Unix.
//!
//! The system reports both when a process is reaped. On Linux a [`Meter`] also reads them from
//! `/proc` while the group runs, so that a run can be ended as soon as it exceeds a limit.

use super::limits::Usage;

const KIB_PER_MIB: f64 = 1024.0;

/// What the system counted for a process that was reaped, and for the children that it reaped.
pub(super) fn at_exit(counted: &libc::rusage) -> Usage {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Usage {
        cpu_seconds: seconds(counted.ru_utime) + seconds(counted.ru_stime),
        peak_mib: system::peak_kib(counted) as f64 / KIB_PER_MIB,
    }
}

pub(super) use system::Meter;

#[cfg(target_os = "linux")]
mod system {
    use std::fs::{self, File};
    use std::io::Read;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    use super::{KIB_PER_MIB, Usage};

    /// The least and the most time between two searches for children. A search lists all of `/proc`,
    /// which a solver that ends within milliseconds is spared.
    const SEARCH_GAP: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(20)];
    /// The flag of a process that has not replaced its parent's program.
    const FORKED_WITHOUT_EXEC: u64 = 0x40;

    /// The peak memory of a reaped child in KiB. Its `ru_maxrss` starts at its parent's peak, so
    /// that figure is the child's own only if it is above this process's peak.
    pub(super) fn peak_kib(counted: &libc::rusage) -> u64 {
        static OWN_PEAK: AtomicU64 = AtomicU64::new(0);
        let peak = counted.ru_maxrss as u64;
        // The kernel's counters are approximate.
        let exceeds = |parent_peak: u64| peak > parent_peak + parent_peak / 8 + 2048;
        if exceeds(OWN_PEAK.load(Relaxed))
            && let parent_peak =
                kib("self", "status", "VmHWM:").unwrap_or_else(own_peak_without_proc)
            && exceeds(OWN_PEAK.fetch_max(parent_peak, Relaxed).max(parent_peak))
        {
            return peak;
        }
        // Otherwise this is a low estimate, for a run that was too short to be measured. Each of
        // its first page faults brought in one page.
        (4 * counted.ru_minflt as u64).min(1024)
    }

    /// This process's peak in KiB where `/proc` cannot be read. With it a memory limit still holds,
    /// if only at the end of a run.
    fn own_peak_without_proc() -> u64 {
        // SAFETY: zeros are a valid `rusage`, and the pointer is to one that outlives the call.
        unsafe {
            let mut counted: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &raw mut counted);
            counted.ru_maxrss as u64
        }
    }

    pub(crate) struct Meter {
        leader: u32,
        others: Vec<u32>,
        started: Instant,
        next_search: Duration,
        peak_kib: u64,
        is_runnable: Option<bool>,
    }

    impl Meter {
        pub(crate) fn new(leader: u32) -> Self {
            let (started, next_search) = (Instant::now(), SEARCH_GAP[0]);
            Self {
                leader,
                others: Vec::new(),
                started,
                next_search,
                peak_kib: 0,
                is_runnable: None,
            }
        }

        /// Whether a thread of the group wanted a core at the last look, if `/proc` tells.
        pub(crate) fn is_runnable(&self) -> Option<bool> {
            self.is_runnable
        }

        /// Parents are read first, so that a child which is reaped meanwhile does not count twice.
        fn processes(&self) -> Vec<Process> {
            let ids = [self.leader].into_iter().chain(self.others.iter().copied());
            ids.filter_map(Process::read).collect()
        }

        /// What the group has used so far. Where the figures are uncertain they are taken too low,
        /// so that no solver is failed wrongly.
        pub(crate) fn look(&mut self, unreported_mib: u64) -> Usage {
            let age = self.started.elapsed();
            let mut all = if age < self.next_search { self.processes() } else { Vec::new() };
            let mut is_runnable = all.iter().any(Process::wants_a_core);
            // Processes that all sleep may be waiting for a new child.
            if !is_runnable && age >= SEARCH_GAP[0] {
                self.others = members(self.leader);
                self.next_search = age + age.min(SEARCH_GAP[1]);
                all = self.processes();
                is_runnable = all.iter().any(Process::wants_a_core);
            }
            self.is_runnable = (!all.is_empty()).then_some(is_runnable);
            // Between `vfork` and `exec` a process shows the memory of its parent, whose calling
            // thread is blocked.
            let borrows_memory = |process: &Process| {
                let lends = |other: &Process| {
                    other.id == process.parent
                        && (other.is_blocked
                            || other.has_threads && other.mapped_bytes == process.mapped_bytes)
                };
                !process.has_own_program && (process.id == self.leader || all.iter().any(lends))
            };
            let owners = || all.iter().filter(|process| !borrows_memory(process));
            let peaks = owners().filter_map(|process| kib(process.id, "status", "VmHWM:"));
            let (most, sum) = peaks.fold((0, 0), |(most, sum), kib| (kib.max(most), sum + kib));
            self.peak_kib = self.peak_kib.max(most);
            if sum > self.peak_kib.max(unreported_mib.saturating_mul(1024)) {
                self.measure_together(&owners().collect::<Vec<_>>());
            }
            let ticks: u64 = all.iter().map(|process| process.ticks).sum();
            Usage {
                cpu_seconds: ticks as f64 / rustix::param::clock_ticks_per_second() as f64,
                peak_mib: self.peak_kib as f64 / KIB_PER_MIB,
            }
        }

        /// Raises the peak to what the processes hold together. A process's `Pss` divides each page by
        /// the number of processes that use it, so the sum counts a page once. It is slow to read.
        ///
        /// The processes are read in turn. If one ends after it was read, its part of the shared pages
        /// passes to those not yet read, and counts twice. So a sum that would raise the peak is read
        /// again, and each process counts with its lower reading, which is zero if it has ended.
        fn measure_together(&mut self, processes: &[&Process]) {
            let share = |process: &&Process| kib(process.id, "smaps_rollup", "Pss:").unwrap_or(0);
            let first: Vec<u64> = processes.iter().map(share).collect();
            if first.iter().sum::<u64>() > self.peak_kib {
                let lower = processes.iter().map(share).zip(first).map(|(now, then)| now.min(then));
                self.peak_kib = self.peak_kib.max(lower.sum());
            }
        }
    }

    struct Process {
        id: u32,
        parent: u32,
        is_running: bool,
        is_blocked: bool,
        has_threads: bool,
        mapped_bytes: u64,
        has_own_program: bool,
        /// The processor time in clock ticks, with that of the children that the process has
        /// reaped.
        ticks: u64,
    }

    impl Process {
        /// Reads `/proc/ID/stat`. The indices count its fields from the one after the program's
        /// name.
        fn read(id: u32) -> Option<Self> {
            let stat = text(id, "stat")?;
            let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').take(21).collect();
            let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
            Some(Self {
                id,
                parent: number(1)? as u32,
                is_running: fields[0] == "R",
                is_blocked: fields[0] == "D",
                has_threads: number(17)? > 1,
                mapped_bytes: number(20)?,
                has_own_program: number(6)? & FORKED_WITHOUT_EXEC == 0,
                ticks: (11..15).map(number).sum::<Option<u64>>()?,
            })
        }

        /// Whether one of its threads is on a core or waits for one. The state of a process is only that
        /// of its first thread.
        fn wants_a_core(&self) -> bool {
            let threads = || fs::read_dir(format!("/proc/{}/task", self.id)).into_iter().flatten();
            let is_running = |thread: fs::DirEntry| {
                let stat = text(self.id, &format!("task/{}/stat", thread.file_name().display()));
                stat.is_some_and(|stat| {
                    stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with('R'))
                })
            };
            self.is_running || self.has_threads && threads().flatten().any(is_running)
        }
    }

    /// The ids of the group's processes apart from its leader, oldest first.
    fn members(leader: u32) -> Vec<u32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
        // SAFETY: the call takes no pointer. It is made through `libc` because `rustix` rejects
        // group 0, which the kernel's threads have.
        let is_member = |id: u32| unsafe { libc::getpgid(id as i32) } == leader as i32;
        let mut members: Vec<u32> = ids.filter(|&id| id != leader && is_member(id)).collect();
        members.sort_by_key(|id| id.wrapping_sub(leader));
        members
    }

    /// Reads a whole file of a process. A fixed buffer would not do, since `status` lists all of a
    /// user's groups before the memory.
    fn text(process: impl std::fmt::Display, file: &str) -> Option<String> {
        let mut bytes = Vec::with_capacity(4096);
        let file = File::open(format!("/proc/{process}/{file}")).ok()?;
        // A plain `File` would first be asked for its size, which these files do not know.
        file.take(u64::MAX).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The number after `key` in a file of a process.
    fn kib(process: impl std::fmt::Display, file: &str, key: &str) -> Option<u64> {
        let text = text(process, file)?;
        let value = text.lines().find_map(|line| line.strip_prefix(key))?;
        value.split_whitespace().next()?.parse().ok()
    }
}

/// On other systems a run is measured only when it has ended.
#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn peak_kib(counted: &libc::rusage) -> u64 {
        counted.ru_maxrss as u64 / if cfg!(target_vendor = "apple") { 1024 } else { 1 }
    }

    pub(crate) struct Meter;

    impl Meter {
        pub(crate) fn new(_leader: u32) -> Self {
            Self
        }

        pub(crate) fn is_runnable(&self) -> Option<bool> {
            None
        }

        pub(crate) fn look(&mut self, _unreported_mib: u64) -> super::Usage {
            super::Usage::default()
        }
    }
}
