//! Shares the searches of a list of cases among the cores, once they have proved slow.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Oracle;
use super::direct::Method;
use crate::error::Result;
use crate::table::system::jobs;

const WORTH_SHARING: Duration = Duration::from_millis(2);

impl Oracle {
    /// Gives `take` the answer of `ask` for each item in order, up to the first error.
    pub(crate) fn ask_each<Item: Sync, Answer: Send>(
        &self,
        items: &[Item],
        ask: impl Fn(&Item) -> Result<Answer> + Sync,
        mut take: impl FnMut(&Item, Answer),
    ) -> Result<()> {
        let started = (items.len() > 2 && Method::of(&self.puzzle).is_search()).then(Instant::now);
        for (index, item) in items.iter().enumerate() {
            // Only one list at a time gets helpers, since its caller may have many threads itself.
            if started.is_some_and(|started| started.elapsed() > WORTH_SHARING)
                && let Ok(_helpers) = self.helpers.try_lock()
            {
                let rest = &items[index..];
                let mut answers = rest.iter().zip(in_parallel(rest, &ask));
                return answers
                    .try_for_each(|(item, answer)| answer.map(|answer| take(item, answer)));
            }
            take(item, ask(item)?);
        }
        Ok(())
    }
}

/// The answers in order, at least up to the first error. The calling thread works too, because it may
/// be the only one that can see a signal.
fn in_parallel<Item: Sync, Answer: Send>(
    items: &[Item],
    ask: &(impl Fn(&Item) -> Result<Answer> + Sync),
) -> impl Iterator<Item = Result<Answer>> {
    let (next, answers) =
        (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| Mutex::new(None))));
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            let answer =
                ask(&items[index]).inspect_err(|_| _ = next.fetch_max(items.len(), Relaxed));
            _ = answers[index].lock().map(|mut slot| *slot = Some(answer));
        }
    };
    jobs::on_every_core(work, work);
    answers.into_iter().map_while(|slot| slot.into_inner().ok()?)
}
