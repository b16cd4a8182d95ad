//! What the name of a file or of a zip's entry means.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Whether the file or folder is one that a system or a tool has left behind.
pub(in crate::solver) fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX" || name == "__pycache__"
}

/// The relative path at which an entry lands, or `None` if it is hidden. The name keeps its bytes,
/// whatever their encoding. It is an error if it could lead out of the folder.
pub(super) fn entry_path(name: &[u8]) -> io::Result<Option<PathBuf>> {
    // Some Windows tools write backslashes between folders. But in GBK or Shift JIS that byte may be
    // half of a character.
    let separators: &[u8] = if str::from_utf8(name).is_ok() { b"/\\" } else { b"/" };
    let parts = name.split(|byte| separators.contains(byte));
    let path = PathBuf::from_iter(parts.filter(|&part| part != b".").map(file_name));
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(io::Error::other(format!("its entry {path:?} would land outside its folder")));
    }
    Ok((!path.as_os_str().is_empty() && !path.ancestors().any(is_hidden)).then_some(path))
}

#[cfg(unix)]
fn file_name(bytes: &[u8]) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec())
}

/// A name on Windows cannot hold bytes that are not UTF-8, so each is written as `%` and two digits.
#[cfg(not(unix))]
fn file_name(bytes: &[u8]) -> OsString {
    let escaped = |byte: &u8| format!("%{byte:02x}");
    let text = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.valid().to_owned() + &String::from_iter(chunk.invalid().iter().map(escaped))
    };
    String::from_iter(bytes.utf8_chunks().map(text)).into()
}
