//! A work queue: threads take the items of an iterator in order, until one of them fails.
//!
//! Rayon's parallel iterators split their items into halves, so they start in the middle. A build
//! needs its batches in order to write the disk from front to back, and a stress test needs its
//! runs in order to meet the easiest failure first.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

/// A callback that is told the work done and the work in all. If it breaks, the work stops.
pub(crate) type OnProgress<'a> = Box<dyn Fn(u64, u64) -> ControlFlow<()> + Sync + 'a>;

/// The number of threads that this process can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `own` on this thread and `other` on each further core, and waits for them all.
pub(crate) fn on_every_core(own: impl FnOnce(), other: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..cores() {
            // If no thread can be had, this one does all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, &other);
        }
        own();
    });
}

/// Has `threads` threads work through `items`, and waits for them.
///
/// Each thread calls `new_worker` once, so that a worker can keep its buffers from item to item.
/// After a worker has failed no further item is handed out, and the inner result is that first
/// failure. The outer error means that the system could not start a thread.
pub(crate) fn share<T, E: Send, W: FnMut(T) -> Result<(), E>>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
) -> io::Result<Result<(), E>> {
    // The items that are left, if they are to be handed out, or else the first failure.
    let queue = Mutex::new(Ok(Some(items.fuse())));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || lock().as_mut().ok()?.as_mut()?.next();
    let work = || {
        if let Err(failure) = std::iter::from_fn(next).try_for_each(new_worker()) {
            let mut queue = lock();
            if queue.is_ok() {
                *queue = Err(failure);
            }
        }
    };
    thread::scope(|scope| {
        // No item is handed out until every thread has started, so none is if one cannot start.
        let mut queue = lock();
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
        let workers = (0..threads.max(1)).map(spawn).collect::<io::Result<Vec<_>>>();
        let workers = workers.inspect_err(|_| *queue = Ok(None))?;
        drop(queue);
        for worker in workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        io::Result::Ok(())
    })?;
    Ok(queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_taken_once() {
        let taken = Mutex::new(Vec::new());
        let take = |item: u32| {
            taken.lock().unwrap().push(item);
            Ok::<_, ()>(())
        };
        assert_eq!(share(4, 0..1000, || take).unwrap(), Ok(()));
        taken.lock().unwrap().sort_unstable();
        assert!(taken.into_inner().unwrap().into_iter().eq(0..1000));
    }

    #[test]
    fn a_failure_ends_a_queue_that_has_no_end() {
        let fail_once = |item: u64| if item == 50 { Err(item) } else { Ok(()) };
        assert_eq!(share(4, 0.., || fail_once).unwrap(), Err(50));
    }
}
