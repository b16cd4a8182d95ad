//! Writes a command's results, to stdout or to files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use fewest::files::{Destination, Output, OutputError};

use crate::shared::failure::{Failure, note, print};
use crate::shared::remedy::shortage;
use crate::tool::escapes::printable;
use crate::tool::interrupt;

/// Prints a report on a solver or a test set. A bad verdict is exit 1 even if nobody reads it.
pub(crate) fn print_verdict(report: &str, passed: bool) -> Result<(), Failure> {
    match print(report) {
        Ok(()) | Err(Failure { code: 0, .. }) if !passed => Err(Failure { code: 1, message: None }),
        printed => printed,
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let remedy = shortage(error)
        .unwrap_or("check the folder's permissions and free space, or choose another --out");
    Failure::system(format!("{}: this cannot be written: {error}; {remedy}", path.display()))
}

/// Checks a file that is to be written, which must be none of the `sources` that its contents come
/// from.
pub(crate) fn destination(path: &Path, sources: &[PathBuf]) -> Result<Destination, Failure> {
    Ok(Destination::new(path)?.apart_from(sources)?)
}

/// Writes the parts to `path`, or for `-` to stdout.
pub(crate) fn save<Part: AsRef<[u8]>>(
    path: &Path,
    sources: &[PathBuf],
    mut parts: impl Iterator<Item = Result<Part, Failure>>,
) -> Result<(), Failure> {
    let is_stdout = path.as_os_str() == "-";
    let failed = |error: io::Error| match error.kind() {
        kind if is_stdout || kind == io::ErrorKind::BrokenPipe => Failure::writing(error),
        _ => cannot_write(path, &error),
    };
    let mut write_to = |file: &mut dyn Write| {
        let mut file = BufWriter::with_capacity(1 << 20, file);
        for part in &mut parts {
            interrupt::check()?;
            file.write_all(part?.as_ref()).map_err(failed)?;
        }
        file.flush().map_err(failed)
    };
    if is_stdout {
        return write_to(&mut io::stdout().lock());
    }
    let destination = destination(path, sources)?;
    if destination.file().is_some() {
        interrupt::defer();
    }
    let draft = destination.draft().map_err(failed)?;
    write_to(&mut draft.file())?;
    draft.publish().map_err(failed)
}

/// Puts the outputs in place, and tells where any users' work that they replace is kept.
pub(crate) fn publish(outputs: Vec<Output>, force: bool) -> Result<(), Failure> {
    interrupt::check()?;
    Output::publish(outputs, force)?.iter().for_each(|backup| note(printable_lines(backup)));
    Ok(())
}

fn printable_lines(text: impl ToString) -> String {
    Vec::from_iter(text.to_string().lines().map(printable)).join("\n")
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Destination(error) => error.into(),
            OutputError::Write(_, cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                Self::writing(cause)
            }
            OutputError::Write(path, cause) => cannot_write(&path, &cause),
            OutputError::NotAFolder(_) => Self::usage(format!("{error}; give --out a folder")),
            _ => Self::usage(format!(
                "{}\nchoose another --out, or add --force, which keeps the old contents beside it",
                printable_lines(error)
            )),
        }
    }
}
