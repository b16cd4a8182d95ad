//! One run of a solver, whatever it does.

use std::ffi::OsString;
use std::io::{self, BufRead, Read};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::folder::{self, OutputFile};
use super::group::{self, Group};
use super::launch::Launch;
use super::limits::Bounds;
use super::stderr::Stderr;
use super::streams::{self, Event, Streams};
use super::{Solver, SolverError, Usage, stdin};

/// How much of the start of the output is kept for a report.
const KEPT_BYTES: usize = 2048;
/// How often a quiet solver is looked at.
const TICK: Duration = Duration::from_millis(20);
/// The least time between two measurements. Later ones are a quarter of the run's age apart.
const MEASURE_GAP: Duration = Duration::from_millis(1);
/// The same for a test's first runs, so that even the quickest solver is seen.
const CLOSE_MEASURE_GAP: Duration = Duration::from_micros(100);
/// How long a solver's children may outlive it once nothing more is wanted from them.
const CHILD_GRACE: Duration = Duration::from_millis(50);
/// How long the pipes of a dead group may stay open.
const PIPE_GRACE: Duration = Duration::from_secs(1);
/// What a compiler may print on stdout.
const TOOL_OUTPUT_BYTES: u64 = 64 << 20;

/// Runs a program that is not judged, such as a compiler, on an empty stdin.
pub(super) fn run_tool(
    mut command: Command,
    wall: Duration,
    memory_mib: Option<u64>,
    check_stop: StopCheck<'_>,
) -> Result<FinishedRun, SolverError> {
    let limits =
        Bounds { wall, cpu: None, memory_mib, output_bytes: TOOL_OUTPUT_BYTES, files: None };
    command.stdin(Stdio::null());
    Run::spawn(command, None, None, limits, check_stop)?.0.finish()
}

pub(super) enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    CpuLimit(Duration),
    MemoryLimit(u64),
    OutputLimit,
}

pub(super) struct FinishedRun {
    pub(super) ending: Ending,
    pub(super) stdout_start: Vec<u8>,
    pub(super) stderr_start: Vec<u8>,
    pub(super) stderr_end: Vec<u8>,
    pub(super) crash_report: Option<String>,
    pub(super) usage: Usage,
    /// The one line of stderr that best tells why it failed.
    pub(super) last_words: Option<String>,
    /// The name and the size of what its own folder held at the end, an input file included.
    pub(super) files_left: Vec<(OsString, u64)>,
}

/// Asked while a solver runs; an error ends the run.
pub(super) type StopCheck<'a> = &'a (dyn Fn() -> Result<(), SolverError> + Sync);

/// Reading it gives the solver's answers, which end early at a limit.
pub(super) struct Run<'a> {
    group: Group,
    output_file: Option<OutputFile>,
    /// With an output file, the answers are known only once the solver has ended.
    answers: Option<Box<dyn Read>>,
    /// This field comes after `group` and `answers`, which must let go of the folder first.
    folder: Option<TempDir>,
    started: Instant,
    measured: Instant,
    measure_gap: Duration,
    limits: Bounds<'a>,
    /// Only time spent waiting for the solver counts against it, not that of judging its output.
    waited: Duration,
    /// While this holds, a child that passes the output on may outlive the solver.
    awaits_answers: bool,
    /// Since when only unwanted children, if anything, have been running.
    done_at: Option<Duration>,
    check_stop: StopCheck<'a>,
    streams: Streams,
    chunk: Vec<u8>,
    consumed: usize,
    output_bytes: u64,
    stdout_start: Vec<u8>,
    stderr: Stderr,
    ending: Option<Result<Ending, SolverError>>,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        solver: &Solver,
        mut input: impl Iterator<Item = Vec<u8>> + Send + 'static,
        limits: Bounds<'a>,
        check_stop: StopCheck<'a>,
    ) -> Result<Self, SolverError> {
        let Launch { words, has_own_folder, stack_mib } =
            Launch::new(solver, limits.memory_mib, limits.files);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let folder = has_own_folder.then(folder::temporary_folder).transpose();
        let folder = folder.map_err(SolverError::Folder)?;
        let written = match folder.as_ref().zip(limits.files) {
            Some((folder, files)) => {
                folder::write_input(folder.path(), files, &mut input).map(|file| (file, true))
            }
            None => stdin::write_file(&mut input),
        };
        let (file, is_whole) = written.map_err(SolverError::Folder)?;
        if is_whole {
            command.stdin(file);
            return Ok(Self::spawn(command, folder, stack_mib, limits, check_stop)?.0);
        }
        command.stdin(Stdio::piped());
        let (run, pipe) = Self::spawn(command, folder, stack_mib, limits, check_stop)?;
        let pipe = pipe.ok_or(io::ErrorKind::BrokenPipe.into());
        pipe.and_then(|pipe| stdin::feed(pipe, file, input)).map_err(SolverError::Watch)?;
        Ok(run)
    }

    /// Starts the command, in `folder` if there is one. Also returns its stdin, if that is a pipe.
    fn spawn(
        mut command: Command,
        folder: Option<TempDir>,
        stack_mib: Option<u64>,
        limits: Bounds<'a>,
        check_stop: StopCheck<'a>,
    ) -> Result<(Self, Option<ChildStdin>), SolverError> {
        let program = command.get_program().to_owned();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        folder.iter().for_each(|folder| _ = command.current_dir(folder));
        let (group, pipes) = Group::start(command, stack_mib)
            .map_err(|cause| SolverError::starting(program, cause))?;
        let (stdin, Some(stdout), Some(stderr)) = pipes else {
            return Err(SolverError::Watch(io::ErrorKind::BrokenPipe.into()));
        };
        let files = folder.as_ref().zip(limits.files);
        let run = Self {
            group,
            output_file: files.map(|(folder, files)| OutputFile::new(folder.path(), files)),
            answers: None,
            folder,
            started: Instant::now(),
            measured: Instant::now(),
            measure_gap: MEASURE_GAP,
            limits,
            waited: Duration::ZERO,
            awaits_answers: true,
            done_at: None,
            check_stop,
            streams: Streams::new(stdout, stderr).map_err(SolverError::Watch)?,
            chunk: Vec::new(),
            consumed: 0,
            output_bytes: 0,
            stdout_start: Vec::new(),
            stderr: Stderr::default(),
            ending: None,
        };
        Ok((run, stdin))
    }

    pub(super) fn measure_closely(&mut self) {
        self.measure_gap = CLOSE_MEASURE_GAP;
    }

    /// From here on, output is waited for only briefly after the solver has exited.
    pub(super) fn expect_no_more(&mut self) {
        self.awaits_answers = false;
    }

    /// Skips the rest of the output, and tells how the solver ended.
    pub(super) fn finish(mut self) -> Result<FinishedRun, SolverError> {
        self.expect_no_more();
        let ending = loop {
            match self.ending.take() {
                Some(ending) => break ending?,
                None => self.receive(),
            }
        };
        // Ending the group completes its figures, which may only now be past a limit.
        self.group.end().map_err(SolverError::Watch)?;
        let ending = self.exceeded().unwrap_or(ending);
        let has_failed = !matches!(ending, Ending::Exited(status) if status.success());
        Ok(FinishedRun {
            ending,
            stdout_start: self.stdout_start,
            stderr_start: self.stderr.start(),
            stderr_end: self.stderr.end(),
            crash_report: has_failed.then(|| self.stderr.crash_report()).flatten(),
            usage: self.group.usage(),
            last_words: has_failed.then(|| self.stderr.last_words()).flatten(),
            files_left: self.folder.iter().flat_map(|own| folder::entries(own.path())).collect(),
        })
    }

    /// Takes the next chunk of the answers, or sets the ending.
    #[cold]
    fn receive(&mut self) {
        self.chunk.clear();
        self.consumed = 0;
        if self.output_file.is_none() {
            self.ending = self.wait().transpose();
        } else if let Err(error) = self.receive_with_output_file() {
            (self.answers, self.ending) = (None, Some(Err(error)));
        }
        let room = KEPT_BYTES - self.stdout_start.len();
        self.stdout_start.extend(self.chunk.iter().take(room));
    }

    fn receive_with_output_file(&mut self) -> Result<(), SolverError> {
        while self.ending.is_none() {
            self.ending = self.wait()?.map(Ok);
            self.expect_no_more();
            let Some(output) = &mut self.output_file else { break };
            output.hold(&std::mem::take(&mut self.chunk)).map_err(SolverError::Folder)?;
            if self.ending.is_some() {
                self.group.end().map_err(SolverError::Watch)?;
                self.answers = Some(output.answers().map_err(SolverError::Folder)?);
            }
        }
        (self.check_stop)()?;
        if let Some(answers) = &mut self.answers {
            self.chunk = streams::read_once(answers);
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<Option<Ending>, SolverError> {
        let mut nap = Duration::from_micros(20);
        let mut last_look = (group::pauses(), Instant::now());
        loop {
            (self.check_stop)()?;
            let gap = (self.started.elapsed() / 4).clamp(self.measure_gap, TICK);
            let event = self.streams.next(gap).map_err(SolverError::Watch)?;
            if self.measured.elapsed() >= gap {
                self.group.measure();
                self.measured = Instant::now();
                if let Some(ending) = self.exceeded() {
                    self.group.end().map_err(SolverError::Watch)?;
                    return Ok(Some(ending));
                }
            }
            let (pauses, time) =
                std::mem::replace(&mut last_look, (group::pauses(), Instant::now()));
            if pauses == last_look.0 {
                // Any longer, and it was this process that stood still.
                self.waited += (last_look.1 - time).min(4 * TICK);
            }
            let is_closed = matches!(event, Event::BothClosed);
            if let Some(ending) = self.look(is_closed).map_err(SolverError::Watch)? {
                return Ok(Some(ending));
            }
            match event {
                Event::Stdout(chunk) if chunk.is_empty() => self.expect_no_more(),
                Event::Stdout(chunk) => {
                    self.output_bytes += chunk.len() as u64;
                    self.chunk = chunk;
                    return Ok((self.output_bytes > self.limits.output_bytes)
                        .then_some(Ending::OutputLimit));
                }
                Event::Stderr(bytes) => self.stderr.push(&bytes),
                // The pipes close a moment before a process counts as exited.
                Event::BothClosed => {
                    thread::sleep(nap);
                    nap = gap.min(2 * nap);
                }
                Event::Quiet => {}
            }
        }
    }

    fn written_bytes(&self) -> Option<u64> {
        self.output_file.as_ref()?.written_bytes()
    }

    /// The first limit on what it uses that the run is past.
    fn exceeded(&self) -> Option<Ending> {
        let (usage, limits) = (self.group.usage(), self.limits);
        if self.output_bytes.max(self.written_bytes().unwrap_or(0)) > limits.output_bytes {
            return Some(Ending::OutputLimit);
        }
        let memory = limits.memory_mib.filter(|&mib| usage.peak_mib > mib as f64);
        let cpu = limits.cpu.filter(|cpu| usage.cpu_seconds > cpu.as_secs_f64());
        memory.map(Ending::MemoryLimit).or(cpu.map(Ending::CpuLimit))
    }

    /// How the run has ended, if it has.
    fn look(&mut self, pipes_are_closed: bool) -> io::Result<Option<Ending>> {
        let is_late = self.waited > self.limits.wall;
        let Some(succeeded) = self.group.leader_succeeded()? else {
            return Ok(is_late.then_some(Ending::TimeLimit));
        };
        let awaits_answers = self.awaits_answers && self.written_bytes().is_none();
        if !pipes_are_closed && succeeded && awaits_answers && !is_late {
            return Ok(None);
        }
        let overtime = self.waited - *self.done_at.get_or_insert(self.waited);
        if !pipes_are_closed && overtime <= CHILD_GRACE {
            return Ok(None);
        }
        // What the group has written is still read after its end.
        let status = self.group.end()?;
        Ok((pipes_are_closed || overtime > PIPE_GRACE).then_some(Ending::Exited(status)))
    }
}

impl BufRead for Run<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.chunk.len() && (self.ending.is_none() || self.answers.is_some()) {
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
