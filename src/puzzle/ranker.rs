//! Ranks arrangements a byte at a time, for work on a whole table.
//!
//! [`Contents::rank`] works cell by cell. But a byte's share of the rank depends only on its own
//! value and on which pieces lie in the bytes below it. So those pieces are taken as the state of a
//! small automaton, and one look-up for each byte gives both its share and the next state.

use super::{Board, Contents};

pub(crate) struct Ranker {
    /// The automaton's step for each state and byte. The low [`STATE_BITS`] bits of a step are
    /// where the next state's steps begin, and the bits above them are the byte's share of the
    /// rank.
    steps: Vec<[u64; 256]>,
    bytes: u32,
}

const STATE_BITS: u32 = 24;

impl Ranker {
    /// Builds the automaton. The contents must be few enough for a table, or a rank would not fit a
    /// step.
    pub(crate) fn new(whole: Contents) -> Self {
        let Contents { cells, bits, .. } = whole;
        // The sorted arrangement has rank 0, so the longer board's rank is this byte's contribution.
        let mut states = vec![Contents::of(Board(0), 0, bits)];
        let mut numbers = std::collections::HashMap::new();
        let mut steps = Vec::new();
        while let Some(&below) = states.get(steps.len()).filter(|below| below.cells < cells) {
            let (byte_cells, least) = ((8 / bits).min(cells - below.cells), below.board(0));
            let mut row = [0; 256];
            for (byte, step) in (0..1 << (byte_cells * bits)).zip(&mut row) {
                let board = Board(byte << (below.cells * bits) | least.0);
                let next = Contents::of(board, below.cells + byte_cells, bits);
                if next.counts.iter().zip(whole.counts).all(|(&has, most)| has <= most) {
                    let number = *numbers.entry(next).or_insert_with(|| {
                        states.push(next);
                        states.len() as u64 - 1
                    });
                    *step = next.rank(board).unwrap_or(0) << STATE_BITS | number << 8;
                }
            }
            steps.push(row);
        }
        Self { steps, bytes: (cells * bits).div_ceil(8) }
    }

    /// Replaces the mask of each arrangement of the contents with its rank.
    #[inline]
    pub(crate) fn rank_all(&self, masks: &mut [u64]) {
        let (groups, rest) = masks.as_chunks_mut::<4>();
        groups.iter_mut().for_each(|group| *group = self.ranks(*group));
        rest.iter_mut().for_each(|mask| [*mask] = self.ranks([*mask]));
    }

    /// Ranks several masks side by side, because within one mask each look-up must wait for the one
    /// before it.
    #[inline(always)]
    fn ranks<const N: usize>(&self, mut masks: [u64; N]) -> [u64; N] {
        const STATE: u64 = (1 << STATE_BITS) - 1;
        let (steps, mut sums) = (self.steps.as_flattened(), [0; N]);
        for _ in 0..self.bytes {
            for (sum, mask) in sums.iter_mut().zip(&mut masks) {
                *sum = (*sum & !STATE) + steps[(*sum & STATE | *mask & 0xff) as usize];
                *mask >>= 8;
            }
        }
        sums.map(|sum| sum >> STATE_BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_plain_rank_at_every_width_of_a_cell() {
        for (mask, cells, bits) in [(0x1f, 11, 1), (0b00_01_01_10_10_11_11, 7, 2), (0x12345, 6, 4)]
        {
            let contents = Contents::of(Board(mask), cells, bits);
            let mut masks = Vec::from_iter((0..contents.len()).map(|rank| contents.board(rank).0));
            Ranker::new(contents).rank_all(&mut masks);
            assert!(masks.into_iter().eq(0..contents.len()), "{contents:?}");
        }
    }
}
