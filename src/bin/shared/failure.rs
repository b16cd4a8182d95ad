//! How either binary prints, and how it ends early.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// An exit code, with the message to print first.
pub(crate) struct Failure {
    pub(crate) code: i32,
    pub(crate) message: Option<String>,
}

impl Failure {
    /// The failure for bad usage or bad input.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { code: 2, message: Some(message.to_string()) }
    }

    /// The failure of a table or of the system.
    pub(crate) fn system(message: impl Display) -> Self {
        Self { code: 3, message: Some(message.to_string()) }
    }

    /// The failure of a write to stdout. If its reader has closed it, that reader has all it wants,
    /// and the exit code is 0.
    pub(crate) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { code: 0, message: None },
            _ => Self::system(format!(
                "the output cannot be written: {error}; free some space, or send it elsewhere"
            )),
        }
    }

    /// Ends the process at once, as another thread may be waiting for input that never comes.
    pub(crate) fn exit<T>(self) -> T {
        if let Some(message) = self.message {
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        std::process::exit(self.code)
    }
}

/// Set while answers are being written, which a signal must not cut in the middle of a number.
static PRINTING: AtomicBool = AtomicBool::new(false);

/// Makes the SIGBUS that a truncated table raises end the process with a message and exit code 3.
/// With `prefix_is_fail` the message begins as a judge system expects.
pub(crate) fn survive_truncated_tables(prefix_is_fail: bool) {
    #[cfg(unix)]
    {
        extern "C" fn report<const FAIL: bool>(_signal: i32) {
            const CAUSE: &str = "a table was changed while in use, or its disk failed; replace a table only by renaming, as `fewest build` does\n";
            while PRINTING.load(SeqCst) {
                std::hint::spin_loop();
            }
            // SAFETY: a signal handler may make both calls, and the texts are static.
            unsafe {
                for text in [if FAIL { "FAIL " } else { "error: " }, CAUSE] {
                    libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len());
                }
                libc::_exit(3);
            }
        }
        let handler: extern "C" fn(i32) =
            if prefix_is_fail { report::<true> } else { report::<false> };
        // SAFETY: the handler never returns, and calls only what a handler may.
        unsafe { libc::signal(libc::SIGBUS, handler as libc::sighandler_t) };
    }
    #[cfg(not(unix))]
    let _ = prefix_is_fail;
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    PRINTING.store(true, SeqCst);
    let written = stdout.write_all(text.as_ref()).and_then(|()| stdout.flush());
    PRINTING.store(false, SeqCst);
    written.map_err(Failure::writing)
}

pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "note: {message}");
}
