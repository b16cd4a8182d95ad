//! Seeded draws that are the same on every platform.
//!
//! Only ChaCha's fixed stream comes from a crate: ranges and shuffles in `rand` change between its
//! versions, so two builds of one release could otherwise differ.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::puzzle::{Board, Space};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub(super) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number below `bound`, which must not be 0.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX >> bound.leading_zeros();
        loop {
            let draw = self.bits() & mask;
            if draw < bound {
                return draw;
            }
        }
    }

    /// A uniformly random board of the space.
    pub(super) fn board(&mut self, space: Space) -> Board {
        space.board(match space {
            Space::Pieces { .. } | Space::Arrangements(_) | Space::Twisted(_) => {
                match u64::try_from(space.len()) {
                    Ok(len) => self.below(len),
                    // Every word is a rank.
                    Err(_) => self.bits(),
                }
            }
            Space::Masks { .. } => self.bits() & (space.len() - 1) as u64,
        })
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A uniform subset of `0..bound`: `count` numbers, or all if there are fewer (Floyd's method).
    pub(super) fn subset(&mut self, count: u64, bound: u64) -> BTreeSet<u64> {
        let mut chosen = BTreeSet::new();
        for top in bound.saturating_sub(count)..bound {
            if !chosen.insert(self.below(top + 1)) {
                chosen.insert(top);
            }
        }
        chosen
    }
}
