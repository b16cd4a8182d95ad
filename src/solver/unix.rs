//! A process group. By hand, as `process-wrap` reaps a leader before its group can be ended.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};

use super::Usage;
use super::group::Pipes;
use super::meter::{self, Meter};

/// A small memory limit never gives a solver less stack than programs usually have.
const USUAL_STACK_MIB: u64 = 8;

pub(super) struct Leader {
    child: Child,
    meter: Meter,
}

impl Leader {
    pub(super) fn start(mut command: Command, stack_mib: Option<u64>) -> io::Result<(Self, Pipes)> {
        if let Some(mib) = stack_mib {
            enlarge_stack(&mut command, mib);
        }
        let mut child = command.process_group(0).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        Ok((Self { meter: Meter::new(child.id()), child }, pipes))
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(super) fn succeeded(&mut self) -> io::Result<Option<bool>> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(&self.child)), peek)?;
        // On macOS the call also reports a child that is only stopped, as by Ctrl-Z.
        let status = status.filter(|status| status.exited() || status.killed() || status.dumped());
        Ok(status.map(|status| status.exit_status() == Some(0)))
    }

    pub(super) fn measure(&mut self) -> Usage {
        self.meter.look()
    }

    pub(super) fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        // The solver may have left its group.
        let _ = self.child.kill();
        // SAFETY: zeros are a valid `rusage`.
        let (mut status, mut counted) = (0, unsafe { std::mem::zeroed() });
        // SAFETY: both pointers are to values of the right type that outlive the call.
        while unsafe { libc::wait4(self.id() as i32, &raw mut status, 0, &raw mut counted) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok((ExitStatus::from_raw(status), meter::at_exit(&counted)))
    }
}

/// The size that a solver's stack may reach under this memory limit, as far as the system allows.
pub(super) fn stack_bytes(mib: u64) -> u64 {
    let most = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    mib.max(USUAL_STACK_MIB).saturating_mul(1 << 20).min(most)
}

/// The limit is set in the child. Set in this process even for a moment, it would also reach any
/// program that another of the caller's threads starts.
fn enlarge_stack(command: &mut Command, mib: u64) {
    let limit = Rlimit { current: Some(stack_bytes(mib)), ..getrlimit(Resource::Stack) };
    let set_limit = move || {
        // Where the system refuses, the usual stack has to do.
        let _ = setrlimit(Resource::Stack, limit);
        Ok(())
    };
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(set_limit) };
}

pub(super) fn set_stopped(leader: u32, stopped: bool) {
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, if stopped { Signal::STOP } else { Signal::CONT });
    }
}
