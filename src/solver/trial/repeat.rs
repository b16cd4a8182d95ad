//! The shell command with which a person repeats a failed run, once its temporary files are gone.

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
    /// again, in `build_folder`.
    pub fn repeat_command(&self, input: &Path, build_folder: &Path) -> String {
        let solver = self.solver.built_in(&absolute(build_folder));
        let launch = solver.launch(self.memory_mib, self.files.as_ref());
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
    let Commands { copy, skipped_bytes, empty_header, compile, .. } = recipe.commands(folder);
    let deepest = word(empty_header.as_deref().and_then(Path::parent).unwrap_or(folder));
    let mut steps = vec![match cfg!(windows) {
        true => format!("(md {deepest} 2>nul & cd .)"),
        false => format!("mkdir -p -- {deepest}"),
    }];
    let nothing = if cfg!(windows) { "type nul" } else { "true" };
    steps.extend(empty_header.map(|header| format!("{nothing} > {}", word(&header))));
    steps.extend(copy.map(|copy| {
        let (from, to) = (word(&recipe.source), word(&copy));
        match skipped_bytes {
            _ if cfg!(windows) => format!("copy {from} {to}"),
            0 => format!("cp -- {from} {to}"),
            _ => format!("tail -c +{} < {from} > {to}", skipped_bytes + 1),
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
