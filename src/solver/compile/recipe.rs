//! The commands that build one source in a folder, and run it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::headers;
use super::java::JavaClasses;
use super::language::{Language, Runtime, command_in};
use crate::solver::SolverError;
use crate::solver::run::{Ending, FinishedRun, StopCheck, run_tool};

/// The time that one run of a compiler may take.
pub(in crate::solver) const COMPILE_TIME: Duration = Duration::from_secs(60);
/// The memory that one run of a compiler may use.
pub(in crate::solver) const COMPILE_MEMORY_MIB: u64 = 2048;
/// The memory limit of a source for which neither the user nor the problem gives one.
pub(in crate::solver) const SOURCE_MEMORY_MIB: u64 = 1024;

/// Javac rejects the mark with which some editors begin a file.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// The memory that a JVM needs beside its heap.
const JVM_MIB: u64 = 48;
/// A JVM refuses a larger stack.
const JVM_MAX_STACK_MIB: u64 = 1024;

/// How to build a source by hand, and run it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commands {
    /// Where the source must first be copied, if anywhere.
    pub copy: Option<PathBuf>,
    /// How many bytes the copy leaves out at the start: those of a byte order mark.
    pub skipped_bytes: usize,
    /// The compiler and its arguments.
    pub compile: Vec<OsString>,
    /// The program and its arguments.
    pub run: Vec<OsString>,
    /// An empty file that must first be made, if the compiler lacks `<bits/stdc++.h>`.
    pub empty_header: Option<PathBuf>,
}

/// One way to build a source: its language, a dialect, and any headers that it needs added.
#[derive(Debug, Clone)]
pub(in crate::solver) struct Recipe {
    pub(in crate::solver) language: &'static Language,
    pub(in crate::solver) dialect: Option<&'static str>,
    /// The headers that the compiler includes before the source.
    pub(in crate::solver) headers: Vec<&'static str>,
    pub(in crate::solver) source: PathBuf,
    /// The name of the copy that is compiled in place of the source.
    copy: Option<String>,
    pub(in crate::solver) skipped_bytes: usize,
    /// The Java class to start. It is empty for other languages.
    class: String,
    /// The real path of Python, once [`settle_interpreter`](Self::settle_interpreter) has found it.
    interpreter: Option<OsString>,
}

impl Recipe {
    pub(in crate::solver) fn new(language: &'static Language, source: &Path, text: &[u8]) -> Self {
        let has_mark = language.runtime == Runtime::Java && text.starts_with(BYTE_ORDER_MARK);
        let skipped_bytes = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        let (copy, class) = match language.runtime {
            Runtime::Native => (None, String::new()),
            Runtime::Python => (Some("solver.py".into()), String::new()),
            Runtime::Java => {
                let stem = source.file_stem().unwrap_or_default().to_string_lossy();
                let JavaClasses { public, main } =
                    JavaClasses::of(&String::from_utf8_lossy(&text[skipped_bytes..]), &stem);
                (Some(format!("{public}.java")), main)
            }
        };
        let (source, headers) = (operand(source), Vec::new());
        Self {
            language,
            dialect: None,
            headers,
            source,
            copy,
            skipped_bytes,
            class,
            interpreter: None,
        }
    }

    pub(in crate::solver) fn with_dialect(&self, dialect: Option<&'static str>) -> Self {
        Self { dialect, ..self.clone() }
    }

    /// The same recipe with the headers that these errors of its own call for, if any are new.
    pub(in crate::solver) fn with_more_headers(&self, errors: &str) -> Option<Self> {
        let mut next = self.language.takes_headers.then(|| self.clone())?;
        let wanted = headers::called_for(errors).into_iter();
        next.headers.extend(wanted.filter(|header| !self.headers.contains(header)));
        (next.headers != self.headers).then_some(next)
    }

    pub(in crate::solver) fn copy(&self, folder: &Path) -> Option<PathBuf> {
        self.copy.as_ref().map(|name| operand(folder).join(name))
    }

    pub(in crate::solver) fn commands(&self, folder: &Path) -> Commands {
        Commands {
            copy: self.copy(folder),
            skipped_bytes: self.skipped_bytes,
            empty_header: self.empty_header(folder),
            compile: self.fill(self.language.compile, folder, COMPILE_MEMORY_MIB),
            run: self.run(folder, SOURCE_MEMORY_MIB),
        }
    }

    /// The program and its arguments, for a source that was built in `folder`.
    pub(in crate::solver) fn run(&self, folder: &Path, memory_mib: u64) -> Vec<OsString> {
        self.fill(self.language.run, folder, memory_mib)
    }

    /// Compiles the source, or its copy in `folder`, with `more_flags` after all the others.
    pub(in crate::solver) fn run_compiler(
        &self,
        folder: &Path,
        more_flags: &[&str],
        check_stop: StopCheck<'_>,
    ) -> Result<FinishedRun, SolverError> {
        let Commands { compile, empty_header, .. } = self.commands(folder);
        if let Some(header) = empty_header {
            let made = header.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::write(header, "")).map_err(SolverError::Folder)?;
        }
        let mut command = Command::new(&compile[0]);
        // A compiler that is stopped leaves its own temporary files behind.
        command.args(&compile[1..]).args(more_flags).env("TMPDIR", folder);
        run_tool(command, COMPILE_TIME, Some(COMPILE_MEMORY_MIB), check_stop)
    }

    /// Asks Python where it really is. A bare name such as `python3` may be a version manager's, which
    /// would choose another version in a run's own folder, and spend the solver's time on choosing.
    pub(in crate::solver) fn settle_interpreter(
        &mut self,
        check_stop: StopCheck<'_>,
    ) -> Result<(), SolverError> {
        let [name] = &self.language.compiler()[..] else { return Ok(()) };
        if self.language.runtime != Runtime::Python || Path::new(name).components().count() > 1 {
            return Ok(());
        }
        let mut command = Command::new(name);
        command.args(["-I", "-c", "import sys; sys.stdout.write(sys.executable)"]);
        let run = run_tool(command, COMPILE_TIME, Some(COMPILE_MEMORY_MIB), check_stop)?;
        let succeeded = matches!(run.ending, Ending::Exited(status) if status.success());
        let path = String::from_utf8(run.record.stdout_start).ok().map(OsString::from);
        self.interpreter = path.filter(|path| succeeded && Path::new(path).is_file());
        Ok(())
    }

    fn empty_header(&self, folder: &Path) -> Option<PathBuf> {
        let is_missing = self.headers.contains(&headers::EVERYTHING);
        is_missing.then(|| operand(folder).join(headers::EVERYTHING))
    }

    /// The compiler's options for the added headers. A missing `<bits/stdc++.h>` is supplied as an
    /// empty file, and the standard headers that it stands for are included instead.
    fn header_options(&self, folder: &Path) -> Vec<OsString> {
        let include = |header: &str| ["-include".into(), header.into()];
        let options = |&header: &&str| match header {
            headers::EVERYTHING => {
                let included = headers::STAND_INS.split(' ').flat_map(include);
                ["-I".into(), folder.into()].into_iter().chain(included).collect()
            }
            _ => Vec::from(include(header)),
        };
        self.headers.iter().flat_map(options).collect()
    }

    /// Turns one of the language's templates into the words of a command.
    fn fill(&self, template: &str, folder: &Path, memory_mib: u64) -> Vec<OsString> {
        let (language, folder) = (self.language, operand(folder));
        let words = |word: &str| match word {
            "{compiler}" => language.compiler(),
            "{python}" => {
                self.interpreter.clone().map_or_else(|| language.compiler(), |path| vec![path])
            }
            "{java}" => command_in("JAVA", "java"),
            "{flags}" => language.flags(),
            "{dialect}" => Vec::from_iter(self.dialect.map(|name| language.dialect_option(name))),
            "{source}" => vec![self.copy(&folder).unwrap_or_else(|| self.source.clone()).into()],
            "{folder}" => vec![folder.clone().into()],
            "{program}" => {
                vec![folder.join(format!("solver{}", std::env::consts::EXE_SUFFIX)).into()]
            }
            // Only Windows sets the stack when it links. Elsewhere it is set when a run starts.
            "{stack}" => Vec::from_iter(cfg!(windows).then(|| "-Wl,--stack,268435456".into())),
            "{headers}" => self.header_options(&folder),
            // Without a bound on the heap, mere garbage would exceed the memory limit.
            "{memory}" => vec![
                format!("-Xmx{}m", memory_mib.saturating_sub(JVM_MIB).max(8)).into(),
                format!("-Xss{}m", memory_mib.min(JVM_MAX_STACK_MIB)).into(),
            ],
            "{class}" => vec![self.class.clone().into()],
            _ => vec![word.into()],
        };
        template.split(' ').flat_map(words).collect()
    }
}

/// The path in a form that no compiler takes for an option, or for a file of options.
fn operand(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(path),
        _ => path.into(),
    }
}
