//! The shell command with which a person repeats a failed run, once its temporary files are gone.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::evidence::Evidence;
use crate::solver::compile::{Commands, Recipe};
use crate::solver::run::stdin::MAX_FILE_BYTES;
use crate::solver::run::{Launch, absolute};
use crate::text::shell_word;

impl Evidence {
    /// A line for this platform's shell that runs the solver as the failed run did: with the same
    /// arguments, stack and kind of stdin, and in an empty folder if that run had one. A limit on
    /// processor time or memory that the run exceeded is set too, as nearly as the shell can.
    ///
    /// The file `input` must hold the bytes of [`input`](Self::input). A source is first built
    /// again, in `build_folder`. The line is not confined, even if the failed run was.
    pub fn repeat_command(&self, input: &Path, build_folder: &Path) -> String {
        let solver = self.solver.rebuilt_at(&absolute(build_folder));
        let launch = solver.launch(self.memory_mib, self.files.as_ref(), self.sandbox.as_ref());
        let input = word(&if launch.has_own_folder { absolute(input) } else { input.into() });
        let program = line(&launch.words);
        let (copy, print) = if cfg!(windows) { ("copy", "type") } else { ("cp", "cat") };
        let run = match &self.files {
            Some(files) => {
                let name = word(files.input().as_ref());
                format!("{copy} {input} {name} && {program} < {input}")
            }
            None if self.input_is_piped() => format!("{print} {input} | {program}"),
            None => format!("{program} < {input}"),
        };
        let run = self.in_its_conditions(run, &launch, build_folder);
        match solver.recipe() {
            Some(recipe) => format!("{} && {run}", build(recipe, build_folder)),
            None => run,
        }
    }

    fn input_is_piped(&self) -> bool {
        let mut bytes = 0;
        self.input().any(|part| {
            bytes += part.len() as u64;
            bytes > MAX_FILE_BYTES
        })
    }

    /// Wraps the command `run` in the folder and the limits of the failed run. A subshell keeps
    /// those from the user's own shell. Any output file is printed as that subshell ends, which
    /// leaves the solver's exit code as it is.
    #[cfg(unix)]
    fn in_its_conditions(&self, run: String, launch: &Launch, _build_folder: &Path) -> String {
        let mut steps =
            Vec::from_iter(launch.has_own_folder.then(|| r#"cd "$(mktemp -d)""#.into()));
        let stack_bytes = launch.stack_mib.map(crate::solver::run::unix::stack_bytes);
        steps.extend(stack_bytes.map(|bytes| format!("ulimit -s {}", bytes >> 10)));
        // The shell can limit only reserved memory, and a JVM or the like reserves too much to start.
        let reserves_little = self.solver.has_large_stack() || !self.solver.is_interpreted();
        steps.extend(match self.cause {
            super::Cause::CpuLimit(time) => {
                Some(format!("ulimit -t {}", time.as_secs_f64().ceil()))
            }
            super::Cause::MemoryLimit(mib) if cfg!(target_os = "linux") && reserves_little => {
                Some(format!("ulimit -v {}", mib.saturating_mul(1024)))
            }
            _ => None,
        });
        steps.extend(self.files.as_ref().map(|files| {
            let output = word(&Path::new(".").join(files.output()));
            format!("trap {} EXIT", word(format!("test ! -f {output} || cat {output}").as_ref()))
        }));
        if steps.is_empty() { run } else { format!("({} && {run})", steps.join(" && ")) }
    }

    /// Wraps the command `run` in the folder of the failed run. The Windows shell can set no
    /// limits, and the stack is set when the program is linked.
    #[cfg(windows)]
    fn in_its_conditions(&self, run: String, launch: &Launch, build_folder: &Path) -> String {
        if !launch.has_own_folder {
            return run;
        }
        let folder = word(&build_folder.join("run"));
        let show = |files: &crate::solver::Files| {
            format!(" & type {} 2>nul", word(files.output().as_ref()))
        };
        let show = self.files.as_ref().map(show).unwrap_or_default();
        format!("(rd /s /q {folder} 2>nul & md {folder} && pushd {folder} && ({run}{show} & popd))")
    }
}

/// The commands that build the source in `folder`.
fn build(recipe: &Recipe, folder: &Path) -> String {
    let Commands { empty_header, compile, .. } = recipe.commands(folder);
    let copies = &recipe.sources.copies;
    let files =
        Vec::from_iter(copies.iter().map(|copy| copy.path_in(folder)).chain(empty_header.clone()));
    let inner =
        files.iter().filter_map(|file| file.parent()).filter(|inner| !inner.ends_with(folder));
    let inner = BTreeSet::from_iter(inner);
    let folders = if inner.is_empty() { [folder].into() } else { inner };
    let mut steps =
        Vec::from_iter(folders.into_iter().map(word).map(|folder| match cfg!(windows) {
            true => format!("(md {folder} 2>nul & cd .)"),
            false => format!("mkdir -p -- {folder}"),
        }));
    let nothing = if cfg!(windows) { "type nul" } else { "true" };
    steps.extend(empty_header.map(|header| format!("{nothing} > {}", word(&header))));
    steps.extend(copies.iter().map(|copy| {
        let (from, to) = (word(&copy.from), word(&copy.path_in(folder)));
        match copy.skipped_bytes {
            _ if cfg!(windows) => format!("copy {from} {to}"),
            0 => format!("cp -- {from} {to}"),
            skipped => format!("tail -c +{} < {from} > {to}", skipped + 1),
        }
    }));
    steps.push(line(&compile));
    steps.join(" && ")
}

fn word(path: &Path) -> String {
    shell_word(path.as_os_str())
}

fn line(words: &[OsString]) -> String {
    Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" ")
}
