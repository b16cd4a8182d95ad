//! Starts, watches and ends a program on Windows, where a job object holds it together with its
//! children.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Command, ExitStatus};
use std::ptr::null_mut;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, JobObjectChild, KillOnDrop};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList, QueryInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

use super::launch::Preparation;
use super::limits::Usage;
use super::streams::Stdio;

const TICKS_PER_SECOND: f64 = 1e7;

pub(super) struct Leader {
    child: Box<dyn ChildWrapper>,
    /// Every process that was seen in the job. A handle keeps the figures of one that has ended.
    seen: BTreeMap<u32, OwnedHandle>,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its entries.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

impl Leader {
    /// Starts the command in a new job. The size of its stack cannot be set here, as it is part of
    /// the executable.
    pub(super) fn start(
        mut command: Command,
        stdio: Stdio,
        _: Preparation<'_>,
    ) -> io::Result<Self> {
        let [stdin, stdout, stderr] = stdio;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let child = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        Ok(Self { child, seen: BTreeMap::new() })
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    // This asks the inner child, because the wrapper would wait for the whole job.
    pub(super) fn succeeded(&mut self) -> io::Result<Option<bool>> {
        Ok(self.child.inner_mut().try_wait()?.map(|status| status.success()))
    }

    /// What the job has used so far. Its own figure for memory counts pages that were never
    /// touched, so the working sets of its processes are added up instead.
    pub(super) fn measure(&mut self, _unreported_mib: u64) -> Usage {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; 256] };
        self.ask_job(JobObjectBasicProcessIdList, &mut list);
        let listed = list.ids.iter().take(list.listed as usize).map(|&id| id as u32);
        for id in listed.chain([self.id()]) {
            if !self.seen.contains_key(&id) {
                self.seen.extend(open(id).map(|process| (id, process)));
            }
        }
        let (mut resident, mut peak) = (0, 0);
        for memory in self.seen.values().map(memory) {
            resident += memory.WorkingSetSize;
            peak = memory.PeakWorkingSetSize.max(peak);
        }
        let totals = self.totals();
        Usage {
            cpu_seconds: (totals.TotalUserTime + totals.TotalKernelTime) as f64 / TICKS_PER_SECOND,
            peak_mib: resident.max(peak) as f64 / f64::from(1 << 20),
        }
    }

    pub(super) fn is_runnable(&self) -> Option<bool> {
        None
    }

    pub(super) fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        let usage = self.measure(0);
        self.child.start_kill()?;
        let status = self.child.inner_mut().wait()?;
        // A child that is still dying would keep the run's folder from being removed.
        for _ in (0..100).take_while(|_| self.totals().ActiveProcesses > 0) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok((status, usage))
    }

    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.ask_job(JobObjectBasicAccountingInformation, &mut totals);
        totals
    }

    /// Has the system fill `answer`, which must hold only integers. If the system does not answer,
    /// it stays as it is.
    fn ask_job<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        if let Some(child) = (&*self.child as &dyn Any).downcast_ref::<JobObjectChild>() {
            let (job, size) = (child.job_handle().as_handle().as_raw_handle(), size_of::<T>());
            let answer = std::ptr::from_mut(answer).cast();
            // SAFETY: the handle is open, and no more than `size` bytes of integers are written.
            unsafe { QueryInformationJobObject(job, class, answer, size as u32, null_mut()) };
        }
    }
}

fn open(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the call takes no pointer, and a handle that it returns has no other owner.
    unsafe {
        let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

/// The figures of a process's memory, which are zeros if the system does not tell.
fn memory(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the handle is open, and the pointer is to `size` bytes of the type that is written.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut memory, size) };
    memory
}

pub(super) fn set_stopped(_leader: u32, _stopped: bool) {}
