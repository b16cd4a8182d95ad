//! Reads the setter's story.

use std::fs::File;
use std::io::Read;

use pulldown_cmark::{Event, Parser};

use super::error::PackageError;
use crate::problem::Problem;

const MAX_STORY_BYTES: u64 = 1 << 20;

/// The text of the problem's story, with plain line feeds. It is empty if the problem has none.
pub(super) fn read(problem: &Problem) -> Result<String, PackageError> {
    let Some(path) = &problem.presentation.story else { return Ok(String::new()) };
    let wrong = |cause: String| PackageError::Key {
        key: "story",
        cause: format!("{}: {cause}", path.display()),
    };
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_STORY_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        wrong(format!(
            "this cannot be read: {error}; name a Markdown file, from the problem file's folder"
        ))
    })?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || bytes.len() as u64 > MAX_STORY_BYTES {
        return Err(wrong("a story is UTF-8 text of at most 1 MiB; save it so".into()));
    }
    let story = text.replace("\r\n", "\n").trim_start_matches('\n').trim_end().to_owned();
    // A line after the story must be read as Markdown, or the rules would be swallowed.
    if Parser::new(&format!("{story}\n\n---")).last() != Some(Event::Rule) {
        return Err(wrong("a block of code or HTML, or a comment, is left open; close it".into()));
    }
    Ok(story)
}
