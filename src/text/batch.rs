//! The cases of one read, with their lines, and the buffer that they were read into.

use super::InputNote;
use crate::puzzle::Case;

const PAGE: usize = 4096;

/// The cases that one read completed. Use one batch again and again; it keeps its buffers.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) buffer: Buffer,
    cases_before: u64,
    pub(super) cases: Vec<Case>,
    pub(super) notes: Vec<InputNote>,
    /// The lines of the cases, as runs. Each has the index of its first case, that case's line, and
    /// the number of lines from one of its cases to the next.
    line_runs: Vec<(usize, u64, u64)>,
}

impl Batch {
    /// The cases, in order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The line on which the case of this index begins.
    pub fn line_of(&self, index: usize) -> Option<u64> {
        let runs = self.line_runs.partition_point(|&(first, ..)| first <= index);
        let (first, line, step) = self.line_runs[runs.checked_sub(1)?];
        (index < self.cases.len()).then(|| line + (index - first) as u64 * step)
    }

    /// What the user should be told about these lines.
    pub fn notes(&self) -> &[InputNote] {
        &self.notes
    }

    pub(crate) fn cases_before(&self) -> u64 {
        self.cases_before
    }

    /// Empties the batch, for the cases that follow so many earlier ones.
    pub(super) fn begin_after(&mut self, cases: u64) {
        self.cases_before = cases;
        self.cases.clear();
        self.notes.clear();
        self.line_runs.clear();
    }

    pub(super) fn push(&mut self, case: Case, line: u64) {
        self.place(self.cases.len(), line, 0);
        self.cases.push(case);
    }

    /// Records that the cases from index `first` on begin at `line` and are `step` lines apart.
    pub(super) fn place(&mut self, first: usize, line: u64, step: u64) {
        self.line_runs.push((first, line, step));
    }
}

/// A read buffer that begins on a page boundary. An allocator puts a large vector just past one,
/// and there the kernel's copy from the page cache is five times slower on some processors.
#[derive(Debug, Default)]
pub(crate) struct Buffer(Vec<u8>);

impl Buffer {
    /// The first `length` bytes of the buffer, which grows if need be. Asking again for the same
    /// length gives the same bytes.
    pub(crate) fn bytes(&mut self, length: usize) -> &mut [u8] {
        self.0.resize(self.0.len().max(length + PAGE), 0);
        let start = self.0.as_ptr().addr().wrapping_neg() % PAGE;
        &mut self.0[start..][..length]
    }
}
