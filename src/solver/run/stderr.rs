//! Keeps the start and the end of a program's stderr, and finds the lines in them that may explain
//! its failure.

const START_BYTES: usize = 16 << 10;
const END_BYTES: usize = 2048;
/// How much of the end of stderr is searched. It is enough for the longest stack trace, whose cause
/// comes first.
const SEARCHED_BYTES: usize = 256 << 10;
/// The most lines of a crash report that are shown, apart from its summary.
const REPORT_LINES: usize = 8;
const REPORT_COLUMNS: usize = 200;
/// The marks in the first line of a sanitizer's report, and in that of the JVM or a Rust panic.
const SANITIZER_HEADLINES: [&str; 2] = ["==ERROR: ", ": runtime error: "];
const RUNTIME_HEADLINES: [&str; 2] = ["Exception in thread ", " panicked at "];

#[derive(Default)]
pub(super) struct Stderr {
    start: Vec<u8>,
    recent: Vec<u8>,
}

impl Stderr {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.start.extend(bytes.iter().take(START_BYTES - self.start.len()));
        if self.recent.len() > 2 * SEARCHED_BYTES {
            self.recent.drain(..self.recent.len() - SEARCHED_BYTES);
        }
        self.recent.extend(bytes);
    }

    pub(super) fn start(&self) -> Vec<u8> {
        self.start.clone()
    }

    pub(super) fn end(&self) -> Vec<u8> {
        self.recent[self.recent.len().saturating_sub(END_BYTES)..].to_vec()
    }

    /// Whether a JVM has thrown `OutOfMemoryError`. It does so for a thread that cannot start too, which
    /// is not for want of heap.
    pub(super) fn tells_of_full_heap(&self) -> bool {
        let is_thrown = |line: &str| line.contains("java.lang.OutOfMemoryError");
        let text = String::from_utf8_lossy(&self.recent);
        text.lines().any(|line| is_thrown(line) && !line.contains("native thread"))
    }

    /// The line that names the exception or the failed check, or else the last line.
    pub(super) fn last_words(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.recent);
        let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
        let last_with = |mark: &str| lines.iter().rposition(|line| line.contains(mark));
        let words = if let Some(frame) = last_with("  File \"") {
            // Python names the exception after its frames, and the message may go on for lines.
            (*lines[frame..].iter().find(|line| !line.starts_with(' '))?).to_owned()
        } else if let Some(head) = last_with("Exception in thread ") {
            lines[head].split_once("\" ").map_or(lines[head], |(_, name)| name).to_owned()
        } else if let Some(head) = last_with(" panicked at ").or(last_with("terminate called")) {
            // Rust and C++ put the message on the next line.
            Vec::from_iter(lines[head..].iter().take(2).map(|line| line.trim())).join(" ")
        } else {
            lines[last_with("SUMMARY: ").or(lines.len().checked_sub(1))?].to_owned()
        };
        Some(words.trim().chars().take(REPORT_COLUMNS).collect())
    }

    pub(super) fn sanitizer_report(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.recent);
        let mark = SANITIZER_HEADLINES.iter().filter_map(|mark| text.rfind(mark)).max()?;
        let start = text[..mark].rfind('\n').map_or(0, |end| end + 1);
        Some(text[start..].chars().take(START_BYTES).collect())
    }

    /// The first lines and the summary of the last crash report, if it is too long for the end of
    /// stderr to show its cause.
    pub(super) fn crash_report(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.recent);
        let lines: Vec<&str> = text.lines().collect();
        let head = lines.iter().rposition(|line| {
            SANITIZER_HEADLINES.iter().chain(&RUNTIME_HEADLINES).any(|h| line.contains(h))
        })?;
        let report = &lines[head..];
        if report.len() <= REPORT_LINES && report.concat().len() + 2 * report.len() <= END_BYTES {
            return None;
        }
        let is_summary = |line: &&&str| line.starts_with("SUMMARY: ");
        let first = report.iter().take_while(|line| !is_summary(line)).take(REPORT_LINES);
        let shown = first.chain(report.iter().find(is_summary));
        Some(shown.flat_map(|line| line.chars().take(REPORT_COLUMNS).chain(['\n'])).collect())
    }
}
