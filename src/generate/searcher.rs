//! The interface that the plain and the lock-step kernel share.

/// Runs the searches of a batch of targets. Each worker thread owns one.
pub(super) trait Searcher {
    /// Fills one row of `rows` for each target, with the distance from every state to that target.
    fn fill(&mut self, targets: &[u32], rows: &mut [u8]);
}
