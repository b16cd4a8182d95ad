//! The system calls that do not work as usual in a sandbox, because Landlock does not restrict what
//! they do.
//!
//! The filter is assembled here, since it needs several outcomes. A library's filter has only one, and
//! the kernel compiles each filter anew for every run.

use std::ffi::c_long;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use landlock::ABI;
use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W,
    SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO, SECCOMP_RET_KILL_PROCESS, SECCOMP_RET_USER_NOTIF,
    sock_filter,
};

use super::checked;

const REFUSE: u32 = SECCOMP_RET_ERRNO | libc::EACCES as u32;
/// The call seems to succeed, and does nothing.
const IGNORE: u32 = SECCOMP_RET_ERRNO;
/// The kernel seems to lack the call, so that a library falls back on an older one.
const HIDE: u32 = SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

/// The calls that change a file's permissions, owner, times or attributes. To copy a file makes them,
/// so they must not fail.
const CHANGING_METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr` are too new to have names in
    // `libc`. They have the same numbers on every processor.
    452,
    463,
    466,
    469,
];
/// Older calls for the same, which later processors lack.
#[cfg(target_arch = "x86_64")]
const OLDER_CHANGING_METADATA: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CHANGING_METADATA: &[c_long] = &[];
/// The calls that open a file, each with the index of its flags.
const OPENING_FILES: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];
/// The calls that open a socket. A ring of `io_uring` would make any call unseen by the filter.
const OPENING_SOCKETS: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];
/// The calls by which a child would leave the process group, and so outlive its run.
const LEAVING_THE_GROUP: &[c_long] = &[libc::SYS_setsid, libc::SYS_setpgid];
/// The calls that reach the user's keys, and what other programs share without a file.
const USING_KEYS_OR_IPC: &[c_long] = &[
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];
/// The calls that signal the process or thread in their first argument.
const SIGNALLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// The requests `FS_IOC_SETFLAGS`, its 32-bit form, and `FS_IOC_FSSETXATTR`, by which `chattr` changes
/// a file.
const CHANGING_FLAGS: [u32; 3] = [0x4008_6602, 0x4004_6602, 0x401c_5820];
/// `F_SETOWN` and `F_SETOWN_EX` of `fcntl`, and `FIOSETOWN` and `SIOCSPGRP` of `ioctl`. They choose a
/// process that the kernel signals when a file is ready.
const SETTING_OWNERS: [(c_long, u32); 4] = [
    (libc::SYS_fcntl, 8),
    (libc::SYS_fcntl, 15),
    (libc::SYS_ioctl, 0x8901),
    (libc::SYS_ioctl, 0x8902),
];

/// The kernel's name for this processor's own calls, if the filter is written for it.
const AUDIT_ARCH: Option<u32> = match () {
    () if cfg!(target_arch = "x86_64") => Some(0xc000_003e),
    () if cfg!(all(target_arch = "aarch64", target_endian = "little")) => Some(0xc000_00b7),
    () if cfg!(target_arch = "riscv64") => Some(0xc000_00f3),
    () => None,
};
/// Some x86 kernels take each call under a second number too, which has this bit set.
const X32_BIT: u32 = 0x4000_0000;
/// The offsets in `struct seccomp_data`.
const CALL_OFFSET: u32 = 0;
const ARCH_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

/// A program in classic BPF. The first rule that fits a call decides it.
pub(super) struct Filter {
    program: Vec<sock_filter>,
    vets_signals: bool,
}

/// Holds if the low half of the argument at `index` has this `value` in the bits of `mask`.
struct Argument {
    index: u32,
    mask: u32,
    value: u32,
}

impl Argument {
    fn is(index: u32, value: u32) -> Self {
        Self { index, mask: u32::MAX, value }
    }

    fn has(index: u32, mask: i32, value: i32) -> Self {
        Self { index, mask: mask as u32, value: value as u32 }
    }
}

impl Filter {
    /// The filter that goes with this version of Landlock. It ends a program that is built for another
    /// processor.
    pub(super) fn new(abi: ABI) -> io::Result<Self> {
        let arch = AUDIT_ARCH.ok_or(io::Error::other("this processor is not supported"))?;
        let program = vec![
            load(ARCH_OFFSET),
            skip_unless(BPF_JEQ, arch, 2),
            load(CALL_OFFSET),
            skip_unless(BPF_JGE, X32_BIT, 1),
            decide(SECCOMP_RET_KILL_PROCESS),
        ];
        let mut filter = Self { program, vets_signals: abi < ABI::V6 };
        filter.protect_files(abi);
        filter.protect_processes();
        filter.program.push(decide(SECCOMP_RET_ALLOW));
        Ok(filter)
    }

    fn protect_files(&mut self, abi: ABI) {
        // Python's `touch` sets the present time on a path, and makes the file only if that fails.
        self.when(libc::SYS_utimensat, Argument::is(1, 0), IGNORE);
        self.when(libc::SYS_utimensat, Argument::is(2, 0), REFUSE);
        self.always(&[CHANGING_METADATA, OLDER_CHANGING_METADATA].concat(), IGNORE);
        for request in CHANGING_FLAGS {
            self.when(libc::SYS_ioctl, Argument::is(1, request), REFUSE);
        }
        // Landlock does not check an `open` with access mode 3, which neither reads nor writes. Below ABI 3
        // it also allows `O_RDONLY | O_TRUNC`. The flags of `openat2` are behind a pointer, which a filter
        // cannot follow.
        self.always(&[libc::SYS_openat2], HIDE);
        for &(call, flags) in OPENING_FILES {
            let mode = libc::O_WRONLY | libc::O_RDWR;
            self.when(call, Argument::has(flags, mode, mode), REFUSE);
            self.when(call, Argument::has(flags, mode | libc::O_TRUNC, libc::O_TRUNC), REFUSE);
        }
        if abi < ABI::V3 {
            self.always(&[libc::SYS_truncate], REFUSE);
        }
    }

    fn protect_processes(&mut self) {
        self.always(&[OPENING_SOCKETS, LEAVING_THE_GROUP, USING_KEYS_OR_IPC].concat(), REFUSE);
        // One of a pair of datagram sockets could still send to a third. The mask covers `SOCK_RAW` too.
        self.when(libc::SYS_socketpair, Argument::has(1, 0b1110, libc::SOCK_DGRAM), REFUSE);
        self.when(libc::SYS_socketpair, Argument::is(0, libc::AF_UNIX as u32), SECCOMP_RET_ALLOW);
        // A limit that is set on another process can end it, as a signal would.
        self.when(libc::SYS_prlimit64, Argument::is(0, 0), SECCOMP_RET_ALLOW);
        self.always(&[libc::SYS_socketpair, libc::SYS_prlimit64], REFUSE);
        if self.vets_signals {
            self.always(SIGNALLING, SECCOMP_RET_USER_NOTIF);
            self.always(&[libc::SYS_pidfd_send_signal], HIDE);
            for (call, request) in SETTING_OWNERS {
                self.when(call, Argument::is(1, request), REFUSE);
            }
        }
    }

    fn always(&mut self, calls: &[c_long], outcome: u32) {
        for &call in calls {
            self.program.extend([skip_unless(BPF_JEQ, call as u32, 1), decide(outcome)]);
        }
    }

    fn when(&mut self, call: c_long, Argument { index, mask, value }: Argument, outcome: u32) {
        self.program.extend([
            skip_unless(BPF_JEQ, call as u32, 5),
            load(ARGUMENTS_OFFSET + 8 * index),
            instruction(BPF_ALU | BPF_AND, mask),
            skip_unless(BPF_JEQ, value, 1),
            decide(outcome),
            load(CALL_OFFSET),
        ]);
    }

    /// Puts the calling thread under the filter, and returns the descriptor on which its signals wait
    /// to be vetted. It makes only system calls.
    pub(super) fn install(&self) -> io::Result<Option<OwnedFd>> {
        let (len, filter) = (self.program.len() as u16, self.program.as_ptr().cast_mut());
        let program = libc::sock_fprog { len, filter };
        // SAFETY: the kernel only reads the program, which outlives the call.
        let install = |flags: libc::c_ulong| unsafe {
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            checked(libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program))
        };
        match self.vets_signals.then(|| install(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)) {
            // SAFETY: the kernel has just opened the descriptor, so it has no other owner.
            Some(Ok(listener)) => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as i32) })),
            // A process can have only one listener, and a container may have taken that place. Without
            // one, the kernel refuses every signal.
            Some(Err(error)) if error.raw_os_error() != Some(libc::EBUSY) => Err(error),
            _ => install(0).map(|_| None),
        }
    }
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn skip_unless(comparison: u32, value: u32, skipped: u8) -> sock_filter {
    sock_filter { jf: skipped, ..instruction(BPF_JMP | comparison, value) }
}

fn decide(outcome: u32) -> sock_filter {
    instruction(BPF_RET, outcome)
}
