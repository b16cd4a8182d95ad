//! Starts a program on Linux with a stack limit of its own, or in a sandbox.
//!
//! Either must be set between the creation of the child and its `exec`. The standard library can
//! do that only after a `fork`, which copies this process's page tables and makes the grading of
//! quick solvers a third slower. So, like `posix_spawn`, this lets the child borrow this process's
//! memory until its `exec`, while the calling thread waits. The child then may only make system calls.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::io;
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::ptr::null;

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, chdir, setpgid, setrlimit, waitpid};

use super::confinement::{Confinement, SignalGate};

/// The stack on which the child runs until its `exec`.
const CHILD_STACK_BYTES: usize = 64 << 10;
/// Where a program is looked for if there is no `PATH`.
const USUAL_PATH: &str = "/bin:/usr/bin";

/// Starts the command's program with its arguments, in its folder and in a process group of its own.
/// The environment is this process's, with the changes that the command makes.
pub(super) fn spawn(
    command: &Command,
    stdio: &[OwnedFd; 3],
    stack_limit: Option<Rlimit>,
    confinement: Option<&Confinement>,
) -> io::Result<(Pid, Option<SignalGate>)> {
    let variables = variables(command);
    let places = c_strings(places(command.get_program(), variables.get(OsStr::new("PATH"))))?;
    let words = c_strings(std::iter::once(command.get_program()).chain(command.get_args()))?;
    let assignments = variables.into_iter().map(|(name, value)| [name, value].join("=".as_ref()));
    let assignments = c_strings(assignments)?;
    let (arguments, environment) = (pointers(&words), pointers(&assignments));
    let folder = c_strings(command.get_current_dir())?.pop();
    let (signal_mask, mut gate) = (set_signal_mask(None), None);
    let start = || {
        if let Some(limit) = stack_limit {
            // Where the system refuses, the usual stack has to do.
            let _ = setrlimit(Resource::Stack, limit);
        }
        remove_signal_handlers();
        setpgid(None, None)?;
        confinement.map_or(Ok(()), Confinement::enter_namespace)?;
        folder.as_deref().map_or(Ok(()), chdir)?;
        confinement.map_or(Ok(()), |confinement| confinement.enter(&mut gate))?;
        redirect(stdio)?;
        set_signal_mask(Some(&signal_mask));
        Err(exec(&places, &arguments, &environment))
    };
    let flags = if confinement.is_some() { libc::CLONE_FILES } else { 0 };
    // SAFETY: the task makes only system calls, and removes the handlers before it unblocks a signal.
    // A confined child stops sharing this process's descriptors before it redirects any.
    let id = unsafe { clone(flags, start) }?;
    Ok((id, gate))
}

/// Does the task in a child that is made with these further flags of `clone`, and then ends.
///
/// # Safety
///
/// The task must neither allocate nor take a lock, since it shares this process's memory.
pub(super) unsafe fn run_in_child(
    flags: c_int,
    task: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    // SAFETY: the caller's promise is the same.
    let id = unsafe { clone(flags, task) }?;
    let _ = waitpid(Some(id), WaitOptions::empty());
    Ok(())
}

/// Starts a child on the task with every signal blocked, and waits until it has ended or made its `exec`.
///
/// # Safety
///
/// The task must neither allocate nor take a lock, nor let a signal handler run.
unsafe fn clone(flags: c_int, mut task: impl FnMut() -> io::Result<()>) -> io::Result<Pid> {
    extern "C" fn call(task: *mut c_void) -> c_int {
        // SAFETY: the pointer is the one below, and the parent waits while it is used.
        unsafe { (*task.cast::<&mut dyn FnMut()>())() };
        0
    }

    let mut result = Ok(());
    let mut recorded: &mut dyn FnMut() = &mut || result = task();
    // Its elements are as strictly aligned as a stack must be, and it grows down from its end.
    let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>());
    let stack_top: *mut MaybeUninit<u128> = stack.as_mut_ptr_range().end;
    let flags = flags | libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: `CLONE_VFORK` holds this thread until the child has left this memory, so the task and the
    // stack outlive its use of them and nothing else touches them meanwhile. Zeros are a valid set of
    // signals.
    let (id, error) = unsafe {
        let mut every_signal = zeroed();
        libc::sigfillset(&raw mut every_signal);
        let usual = set_signal_mask(Some(&every_signal));
        let id = libc::clone(call, stack_top.cast(), flags, (&raw mut recorded).cast());
        let error = io::Error::last_os_error();
        set_signal_mask(Some(&usual));
        (id, error)
    };
    let id = Pid::from_raw(id.max(0)).ok_or(error)?;
    result.map(|()| id).inspect_err(|_| _ = waitpid(Some(id), WaitOptions::empty()))
}

/// Sets the calling thread's blocked signals if a mask is given, and returns what they were.
fn set_signal_mask(mask: Option<&libc::sigset_t>) -> libc::sigset_t {
    // SAFETY: zeros are a valid set of signals, and both pointers outlive the call.
    unsafe {
        let mut old = zeroed();
        libc::pthread_sigmask(libc::SIG_SETMASK, mask.map_or(null(), |mask| mask), &raw mut old);
        old
    }
}

fn remove_signal_handlers() {
    for signal in 1..=libc::SIGRTMAX() {
        // SAFETY: zeros are a valid `sigaction`, and the default action runs no code.
        unsafe {
            let mut action: libc::sigaction = zeroed();
            libc::sigaction(signal, null(), &raw mut action);
            // Rust ignores SIGPIPE for its own sake, which is no choice for a child to inherit.
            if signal == libc::SIGPIPE
                || !matches!(action.sa_sigaction, libc::SIG_DFL | libc::SIG_IGN)
            {
                libc::signal(signal, libc::SIG_DFL);
            }
        }
    }
}

/// Makes these the child's three standard streams.
fn redirect(stdio: &[OwnedFd; 3]) -> io::Result<()> {
    // SAFETY: the calls take no pointer, and change only the child's own descriptors.
    let is_done = unsafe {
        // The copies are above 2, so that no stream takes the number of one that is still needed.
        let copy = |stream: &OwnedFd| libc::fcntl(stream.as_raw_fd(), libc::F_DUPFD_CLOEXEC, 3);
        let mut copies = (0..).zip(stdio.each_ref().map(copy));
        copies.all(|(number, copy)| copy >= 0 && libc::dup2(copy, number) >= 0)
    };
    is_done.then_some(()).ok_or_else(io::Error::last_os_error)
}

/// Starts the first of the `places` that holds a program, or returns the error. `execvp` would give a
/// file of unknown format to a shell.
fn exec(places: &[CString], words: &[*const c_char], environment: &[*const c_char]) -> io::Error {
    let mut reported = io::Error::from_raw_os_error(libc::ENOENT);
    for place in places {
        // SAFETY: both lists hold C strings that `spawn` keeps alive, and end with a null pointer.
        unsafe { libc::execve(place.as_ptr(), words.as_ptr(), environment.as_ptr()) };
        let error = io::Error::last_os_error();
        match error.raw_os_error() {
            Some(libc::ENOENT | libc::ENOTDIR) => {}
            Some(libc::EACCES) => reported = error,
            _ => return error,
        }
    }
    reported
}

/// The paths at which the program may be.
fn places(program: &OsStr, search_path: Option<&OsString>) -> Vec<OsString> {
    if program.is_empty() || program.as_bytes().contains(&b'/') {
        return vec![program.into()];
    }
    let folders =
        std::env::split_paths(search_path.map_or(USUAL_PATH.as_ref(), OsString::as_os_str));
    folders.map(|folder| folder.join(program).into()).collect()
}

fn variables(command: &Command) -> BTreeMap<OsString, OsString> {
    let mut variables = BTreeMap::from_iter(std::env::vars_os());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => variables.insert(name.into(), value.into()),
            None => variables.remove(name),
        };
    }
    variables
}

fn c_strings(texts: impl IntoIterator<Item = impl AsRef<OsStr>>) -> io::Result<Vec<CString>> {
    texts.into_iter().map(|text| Ok(CString::new(text.as_ref().as_bytes())?)).collect()
}

fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([null()]).collect()
}
