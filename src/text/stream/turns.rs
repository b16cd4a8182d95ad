//! A lock that is handed from thread to thread in the order of their chunks' numbers.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Thread};

/// How often a thread looks for its turn before it sleeps. A turn usually comes sooner than a
/// sleeping thread could be woken.
const LOOKS_BEFORE_SLEEP: u32 = 2000;

pub(super) struct Turns<T> {
    state: Mutex<State<T>>,
    /// A copy of the present turn, which waiting threads can watch without the lock.
    shown: AtomicU64,
}

struct State<T> {
    value: T,
    /// Whose turn it is; `None` once there are no more turns.
    turn: Option<u64>,
    /// The sleeping threads with their numbers, so that only the one whose turn has come is woken.
    waiting: Vec<(u64, Thread)>,
}

impl<T> Turns<T> {
    pub(super) fn new(value: T) -> Self {
        Self {
            state: Mutex::new(State { value, turn: Some(0), waiting: Vec::new() }),
            shown: 0.into(),
        }
    }

    /// Waits for the turn of `number`, and calls `act` with the value. `act` returns the number
    /// whose turn is next, or breaks to end all turns. The result is `false` if the turns had ended
    /// before this one came.
    pub(super) fn take(
        &self,
        number: u64,
        act: impl FnOnce(&mut T) -> ControlFlow<(), u64>,
    ) -> bool {
        for _ in (0..LOOKS_BEFORE_SLEEP).take_while(|_| self.shown.load(Relaxed) < number) {
            std::hint::spin_loop();
        }
        let mut state = loop {
            let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
            match state.turn {
                None => return false,
                Some(turn) if turn == number => break state,
                Some(_) => state.waiting.push((number, thread::current())),
            }
            drop(state);
            thread::park();
        };
        let next = act(&mut state.value).continue_value();
        self.pass_on(&mut state, next);
        true
    }

    /// A worker that panics never passes on its turns, so dropping this then ends them for the others.
    pub(super) fn end_on_panic(&self) -> impl Drop {
        struct Guard<'a, T>(&'a Turns<T>);
        impl<T> Drop for Guard<'_, T> {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.pass_on(
                        &mut self.0.state.lock().unwrap_or_else(PoisonError::into_inner),
                        None,
                    );
                }
            }
        }
        Guard(self)
    }

    fn pass_on(&self, state: &mut State<T>, next: Option<u64>) {
        state.turn = next;
        self.shown.store(next.unwrap_or(u64::MAX), Relaxed);
        let woken =
            state.waiting.extract_if(.., |(waiter, _)| next.is_none_or(|next| next == *waiter));
        woken.for_each(|(_, thread)| thread.unpark());
    }
}
