//! One run of a solver, whatever it does.
//!
//! Detached threads serve the pipes, and the caller waits only on a channel, with a deadline. So
//! not even a process that escapes the group and keeps a pipe open can hold the caller up.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use crate::failure::Failure;

/// How much of each stream is kept for a report: the start of stdout, and the end of stderr.
const KEPT_BYTES: usize = 2048;
const READ_BYTES: usize = 16 << 10;
/// Every pipe holds this much, so writing it cannot block.
const PIPE_BYTES: usize = 4096;
/// How often a quiet solver is looked at.
const TICK: Duration = Duration::from_millis(20);
/// How long the pipes of a dead group may stay open and silent.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) output_bytes: u64,
}

pub(super) enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    OutputLimit,
}

pub(super) struct Remains {
    pub(super) ending: Ending,
    pub(super) stdout_start: Vec<u8>,
    pub(super) stderr_end: Vec<u8>,
}

/// Asked while a solver runs; an error ends the run.
pub(super) type Carry<'a> = &'a dyn Fn() -> Result<(), Failure>;

/// Reading it gives the solver's stdout, which ends early at a limit.
pub(super) struct Run<'a> {
    group: Group,
    limits: Limits,
    started: Instant,
    carry_on: Carry<'a>,
    /// Closed once both stdout and stderr are.
    chunks: Receiver<Vec<u8>>,
    chunk: Vec<u8>,
    consumed: usize,
    output_bytes: u64,
    stdout_start: Vec<u8>,
    stderr_end: Arc<Mutex<Vec<u8>>>,
    ending: Option<Result<Ending, Failure>>,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        command: &[OsString],
        input: impl ExactSizeIterator<Item = Vec<u8>> + Send + 'static,
        limits: Limits,
        carry_on: Carry<'a>,
    ) -> Result<Self, Failure> {
        let mut solver = Command::new(&command[0]);
        solver.args(&command[1..]).stdin(Stdio::piped());
        solver.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(&mut solver).map_err(|error| cannot_start(command, &error))?;
        let started = Instant::now();
        let leader = &mut group.leader;
        let (stdin, stdout, stderr) =
            (leader.stdin.take(), leader.stdout.take(), leader.stderr.take());

        let mut input = input.peekable();
        let is_small =
            input.len() == 1 && input.peek().is_some_and(|text| text.len() <= PIPE_BYTES);
        // A solver need not read its input, so a broken pipe is no failure.
        let feed =
            move || _ = stdin.map(|mut stdin| input.try_for_each(|text| stdin.write_all(&text)));
        if is_small {
            feed()
        } else {
            detach(feed)?
        }

        let (sender, chunks) = sync_channel(4);
        let stderr_end = Arc::new(Mutex::new(Vec::new()));
        let (kept, while_open) = (Arc::clone(&stderr_end), sender.clone());
        detach(move || drain(stdout, |bytes| sender.send(bytes.to_vec()).is_ok()))?;
        detach(move || {
            drain(stderr, |bytes| {
                let mut end = kept.lock().unwrap_or_else(PoisonError::into_inner);
                end.extend(bytes);
                let surplus = end.len().saturating_sub(KEPT_BYTES);
                end.drain(..surplus);
                Arc::strong_count(&kept) > 1
            });
            drop(while_open);
        })?;
        Ok(Self {
            group,
            limits,
            started,
            carry_on,
            chunks,
            chunk: Vec::new(),
            consumed: 0,
            output_bytes: 0,
            stdout_start: Vec::new(),
            stderr_end,
            ending: None,
        })
    }

    /// Skips the rest of the output, and tells how the solver ended.
    pub(super) fn finish(mut self) -> Result<Remains, Failure> {
        let ending = loop {
            match self.ending.take() {
                Some(ending) => break ending?,
                None => self.receive(),
            }
        };
        let stderr_end = self.stderr_end.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Ok(Remains { ending, stdout_start: self.stdout_start, stderr_end })
    }

    /// Takes the next chunk of output, or sets the ending.
    #[cold]
    fn receive(&mut self) {
        self.chunk.clear();
        self.consumed = 0;
        self.ending = self.wait().transpose();
        let room = KEPT_BYTES - self.stdout_start.len();
        self.stdout_start.extend(self.chunk.iter().take(room));
    }

    fn wait(&mut self) -> Result<Option<Ending>, Failure> {
        let (mut pause, mut exited_at) = (Duration::from_micros(20), None);
        loop {
            (self.carry_on)()?;
            let received = self.chunks.recv_timeout(TICK.min(self.limits.time));
            let is_late = self.started.elapsed() > self.limits.time;
            if let Ok(chunk) = &received {
                self.output_bytes += chunk.len() as u64;
                if self.output_bytes > self.limits.output_bytes {
                    return Ok(Some(Ending::OutputLimit));
                }
            }
            match (received, self.group.status().map_err(lost_control)?) {
                (_, None) if is_late => return Ok(Some(Ending::TimeLimit)),
                (Ok(chunk), _) => {
                    self.chunk = chunk;
                    return Ok(None);
                }
                (Err(cause), Some(status)) => {
                    let silence = exited_at.get_or_insert_with(Instant::now).elapsed();
                    if cause == RecvTimeoutError::Disconnected || silence > GRACE {
                        return Ok(Some(Ending::Exited(status)));
                    }
                }
                // The pipes close a moment before a process counts as exited.
                (Err(RecvTimeoutError::Disconnected), None) => {
                    thread::sleep(pause);
                    pause = TICK.min(2 * pause);
                }
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
        }
    }
}

impl BufRead for Run<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.chunk.len() && self.ending.is_none() {
            self.receive();
        }
        Ok(&self.chunk[self.consumed..])
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// Hands on what the pipe brings until it closes or `take` has had enough.
fn drain(pipe: Option<impl Read>, mut take: impl FnMut(&[u8]) -> bool) {
    let Some(pipe) = pipe else { return };
    let mut pipe = io::BufReader::with_capacity(READ_BYTES, pipe);
    loop {
        let count = match pipe.fill_buf() {
            Ok(bytes) if !bytes.is_empty() && take(bytes) => bytes.len(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            _ => return,
        };
        pipe.consume(count);
    }
}

fn detach(job: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    thread::Builder::new().spawn(job).map(drop).map_err(lost_control)
}

fn lost_control(error: io::Error) -> Failure {
    Failure::system(format!("the solver cannot be watched: {error}; try a lower --jobs"))
}

fn cannot_start(command: &[OsString], error: &io::Error) -> Failure {
    Failure::usage(format!(
        "{:?} cannot be started: {error}; after --, give an executable and its arguments as \
         separate words, as in `-- ./solver` or `-- python3 solver.py`",
        command[0]
    ))
}
