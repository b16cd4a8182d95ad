//! The commands that build one source in a folder, and run it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::headers;
use super::language::{Language, Runtime, command_in};
use super::sources::{Sources, operand};
use crate::error::Result;
use crate::solver::error::bad_temporary_folder;
use crate::solver::run::environment::{self, FIXED_LOCALE};
use crate::solver::run::{Access, Ending, FinishedRun, Sandbox, StopCheck, run_tool};

/// The time that one run of a compiler may take.
pub(crate) const COMPILE_TIME: Duration = Duration::from_secs(60);
/// The memory that one run of a compiler may use.
pub(crate) const COMPILE_MEMORY_MIB: u64 = 2048;
/// The memory limit of a source for which neither the user nor the problem gives one.
pub(crate) const SOURCE_MEMORY_MIB: u64 = 1024;

/// The memory that a JVM needs beside its heap.
const JVM_MIB: u64 = 48;
/// A JVM refuses a larger stack.
const JVM_MAX_STACK_MIB: u64 = 1024;

/// One way to build a source: its language, a dialect, and any headers that it needs added.
#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    pub(crate) language: &'static Language,
    pub(crate) dialect: Option<&'static str>,
    /// The headers that the compiler includes before the source.
    pub(crate) headers: Vec<&'static str>,
    pub(crate) sources: Sources,
    /// The sandbox in which the compiler runs, if any.
    sandbox: Option<Sandbox>,
    /// The real path of Python, once [`settle_interpreter`](Self::settle_interpreter) has found it.
    interpreter: Option<OsString>,
}

impl Recipe {
    pub(super) fn new(
        language: &'static Language,
        sources: Sources,
        sandbox: Option<&Sandbox>,
    ) -> Self {
        let (headers, sandbox) = (Vec::new(), sandbox.cloned());
        Self { language, dialect: None, headers, sources, sandbox, interpreter: None }
    }

    pub(crate) fn with_dialect(&self, dialect: Option<&'static str>) -> Self {
        Self { dialect, ..self.clone() }
    }

    /// The same recipe with the headers that these errors of its own call for, if any are new.
    pub(crate) fn with_more_headers(&self, errors: &str) -> Option<Self> {
        let mut next = self.language.compile.contains("{headers}").then(|| self.clone())?;
        let wanted = headers::called_for(errors).into_iter();
        next.headers.extend(wanted.filter(|header| !self.headers.contains(header)));
        (next.headers != self.headers).then_some(next)
    }

    /// The program and its arguments, for a source that was built in `folder`.
    pub(crate) fn run(&self, folder: &Path, memory_mib: u64) -> Vec<OsString> {
        self.fill(self.language.run, folder, memory_mib)
    }

    /// Compiles the source, or its copy in `folder`, with `more_flags` after all the others.
    pub(crate) fn run_compiler(
        &self,
        folder: &Path,
        more_flags: &[&str],
        check_stop: StopCheck<'_>,
    ) -> Result<FinishedRun> {
        if let Some(header) = self.empty_header(folder) {
            let made = header.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::write(header, "")).map_err(bad_temporary_folder)?;
        }
        let words = self.fill(self.language.compile, folder, COMPILE_MEMORY_MIB);
        let mut command = environment::command(&words, self.sandbox.is_some());
        // A compiler that is stopped leaves its own temporary files behind.
        command.args(more_flags).env("TMPDIR", folder).envs(FIXED_LOCALE);
        let access = self.sandbox.as_ref().map(|sandbox| Access {
            sandbox,
            readable: self.sources.readable(),
            writable: vec![folder.into()],
        });
        let run = run_tool(command, access, COMPILE_TIME, COMPILE_MEMORY_MIB, check_stop)?;
        // A linker cannot mark its program as one in a sandbox, where no permissions may change.
        #[cfg(unix)]
        if self.sandbox.is_some() && program(folder).is_file() {
            let executable = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            fs::set_permissions(program(folder), executable).map_err(bad_temporary_folder)?;
        }
        Ok(run)
    }

    /// Asks Python where it really is. A bare name such as `python3` may be a version manager's, which
    /// would choose another version in a run's own folder, and spend the solver's time on choosing.
    pub(crate) fn settle_interpreter(&mut self, check_stop: StopCheck<'_>) -> Result<()> {
        let [name] = &self.language.compiler()[..] else { return Ok(()) };
        if self.language.runtime != Runtime::Python || Path::new(name).components().count() > 1 {
            return Ok(());
        }
        let code = "import sys; sys.stdout.write(sys.executable)";
        let path = ask_python(self.language, code, self.sandbox.is_some(), check_stop)?;
        self.interpreter = path.map(OsString::from).filter(|path| Path::new(path).is_file());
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
            "{compiler}" => {
                self.interpreter.clone().map_or_else(|| language.compiler(), |path| vec![path])
            }
            "{java}" => command_in("JAVA", "java"),
            "{flags}" => language.flags(),
            "{dialect}" => Vec::from_iter(self.dialect.map(|name| language.dialect_option(name))),
            "{source}" => self.sources.operands(&folder),
            // With `-I`, a student's own `string.h` would hide that of the system.
            "{header_folders}" => {
                let folders = self.sources.project.header_folders.iter().map(|path| operand(path));
                let options =
                    |path: PathBuf| ["-iquote".into(), path.clone(), "-idirafter".into(), path];
                folders.flat_map(options).map(Into::into).collect()
            }
            "{folder}" => vec![folder.clone().into()],
            "{program}" => vec![program(&folder).into()],
            // Only Windows sets the stack when it links. Elsewhere it is set when a run starts.
            "{stack}" => Vec::from_iter(cfg!(windows).then(|| "-Wl,--stack,268435456".into())),
            "{headers}" => self.header_options(&folder),
            "{memory}" => vec![
                heap_bound(memory_mib),
                format!("-Xss{}m", memory_mib.min(JVM_MAX_STACK_MIB)).into(),
            ],
            "{class}" => vec![self.sources.class.clone().into()],
            _ => vec![word.into()],
        };
        template.split(' ').flat_map(words).collect()
    }
}

/// The option that bounds a JVM's heap. Without it, mere garbage would exceed the memory limit.
pub(super) fn heap_bound(memory_mib: u64) -> OsString {
    format!("-Xmx{}m", memory_mib.saturating_sub(JVM_MIB).max(8)).into()
}

/// The executable that a compiler makes in this folder.
fn program(folder: &Path) -> PathBuf {
    folder.join(format!("solver{}", std::env::consts::EXE_SUFFIX))
}

/// What Python prints when it runs `code`, unless it fails. It runs unconfined and in the user's folder,
/// where a version manager chooses it. That folder may hold a student's files, so `-I` keeps Python from
/// importing any, and `for_sandbox` gives it the environment of a confined program.
pub(super) fn ask_python(
    python: &Language,
    code: &str,
    for_sandbox: bool,
    check_stop: StopCheck<'_>,
) -> Result<Option<String>> {
    let mut command = environment::command(&python.compiler(), for_sandbox);
    command.args(["-I", "-c", code]);
    let run = run_tool(command, None, COMPILE_TIME, COMPILE_MEMORY_MIB, check_stop)?;
    let succeeded = matches!(run.ending, Ending::Exited(status) if status.success());
    Ok(String::from_utf8(run.record.stdout_start).ok().filter(|_| succeeded))
}
