//! A solver's stdin. It is a regular file, as on a judge, so that a solver may ask for its size, map
//! it, seek in it or take it in one `read`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::ChildStdin;

/// A larger input, which only a very large batch gives, goes through a pipe and needs no more disk.
pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

/// Writes the input to a file without a name, until it ends or has passed [`MAX_FILE_BYTES`].
/// Returns the file, ready to be read, and whether it holds the whole input.
pub(super) fn write_file(input: &mut impl Iterator<Item = Vec<u8>>) -> io::Result<(File, bool)> {
    let (mut file, mut bytes) = (tempfile::tempfile()?, 0);
    while bytes <= MAX_FILE_BYTES
        && let Some(part) = input.next()
    {
        file.write_all(&part)?;
        bytes += part.len() as u64;
    }
    file.rewind()?;
    Ok((file, bytes <= MAX_FILE_BYTES))
}

/// Sends the file and then the rest of the input down the pipe, without waiting for the solver.
pub(super) fn feed(
    mut pipe: ChildStdin,
    mut start: File,
    mut rest: impl Iterator<Item = Vec<u8>> + Send + 'static,
) -> io::Result<()> {
    // A solver need not read its input, so a broken pipe is no failure.
    let feed = move || {
        io::copy(&mut start, &mut pipe)?;
        drop(start);
        rest.try_for_each(|part| pipe.write_all(&part))
    };
    std::thread::Builder::new().spawn(feed).map(drop)
}
