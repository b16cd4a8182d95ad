//! The wall-clock time that counts against a run. It leaves out the time in which the run waited for a
//! core, which is the machine's doing.

use std::time::{Duration, Instant};

/// A run is given up once a busy machine has stretched it to this many times its limit.
const MOST_SLOWDOWN: u32 = 20;
/// Every run is waited for this long, since a busy machine can stall even a short one for seconds.
const LEAST_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(super) struct Clock {
    /// The time in which no thread of the run wanted a core, or in which that is not known.
    asleep: Duration,
    /// The time in which some thread was on a core, or waited for one.
    runnable: Duration,
}

impl Clock {
    pub(super) fn advance(&mut self, time: Duration, is_runnable: bool) {
        *if is_runnable { &mut self.runnable } else { &mut self.asleep } += time;
    }

    /// About the time that the run would have taken on an idle machine, given its processor time.
    pub(super) fn charged(&self, cpu_seconds: f64) -> Duration {
        self.asleep + self.runnable.min(Duration::from_secs_f64(cpu_seconds))
    }

    /// Whether a run that has not reached this limit has been waited for long enough.
    pub(super) fn is_starved(&self, limit: Duration) -> bool {
        self.runnable > limit.saturating_mul(MOST_SLOWDOWN).max(LEAST_PATIENCE)
    }
}

/// Whether this thread is kept from its core for much of a short spin. Where a run's threads cannot be
/// seen, only this tells a busy machine from a solver that sleeps.
pub(super) fn cores_are_contended() -> bool {
    const SPIN: Duration = Duration::from_millis(200);
    /// Two readings of the clock are only this far apart if the thread was off its core between them.
    const LEAST_PREEMPTION: Duration = Duration::from_micros(500);
    let (start, mut now, mut lost) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    while now < SPIN {
        let before = std::mem::replace(&mut now, start.elapsed());
        if now - before > LEAST_PREEMPTION {
            lost += now - before;
        }
    }
    lost > now * 2 / 5
}
