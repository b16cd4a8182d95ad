//! Turns the lock-step kernel's bit planes into rows of bytes.
//!
//! The kernel has a vector for each state and binary digit, with a bit for each row. A table wants
//! a byte for each row and state. `store` first transposes bytes, so that a vector holds 8 rows of
//! 64 states. `write` then transposes bits across the eight planes, so that a vector holds 64
//! entries of one row.
//!
//! Whole rows come out, so a finished batch is one stretch of the file, which can be checksummed
//! and sent to disk while the next batch is searched.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

/// The number of states whose entries fill one vector of a row.
pub(super) const BLOCK: usize = 64;
pub(super) const MAX_PLANES: usize = u8::BITS as usize;

/// The blocks in a tile are few enough for a level-2 cache, and enough for rows to be written in
/// long runs.
const TILE_BLOCKS: usize = 16;
pub(super) const TILE_STATES: usize = TILE_BLOCKS * BLOCK;

/// The number of groups of lanes. A group is the eight lanes that share one byte of a vector.
const GROUPS: usize = 64;

/// The half-transposed planes of some consecutive states. For each plane, block and group it has a
/// vector with the group's byte of each state in the block.
pub(super) struct Tile<S: Simd> {
    simd: S,
    vectors: Vec<[u8x64<S>; GROUPS]>,
}

impl<S: Simd> Tile<S> {
    pub(super) const BYTES: usize = MAX_PLANES * TILE_BLOCKS * GROUPS * BLOCK;

    pub(super) fn new(simd: S) -> Self {
        Self { simd, vectors: vec![[u8x64::splat(simd, 0); GROUPS]; MAX_PLANES * TILE_BLOCKS] }
    }

    /// Transposes the 64×64 bytes of each plane of one block.
    #[inline(always)]
    pub(super) fn store(&mut self, block: usize, planes: &[[u8x64<S>; BLOCK]]) {
        let mut halfway = [u8x64::splat(self.simd, 0); BLOCK];
        for (number, plane) in planes.iter().enumerate() {
            shuffle_thrice(plane, &mut halfway);
            shuffle_thrice(&halfway, &mut self.vectors[number * TILE_BLOCKS + block]);
        }
    }

    /// Writes these `columns` of every row. Only the first `planes` planes hold digits, and the
    /// higher digits are zero.
    #[inline(always)]
    pub(super) fn write(
        &self,
        planes: usize,
        rows: &mut [u8],
        row_bytes: usize,
        columns: Range<usize>,
    ) {
        for (group, rows) in rows.chunks_mut(8 * row_bytes).enumerate() {
            for (block, column) in columns.clone().step_by(BLOCK).enumerate() {
                let mut bits = [u64x8::splat(self.simd, 0); 8];
                for (number, bits) in bits.iter_mut().enumerate() {
                    if number < planes {
                        *bits = self.vectors[number * TILE_BLOCKS + block][group].bitcast();
                    }
                }
                exchange_bits::<S, 4>(&mut bits, 0x0f0f_0f0f_0f0f_0f0f);
                exchange_bits::<S, 2>(&mut bits, 0x3333_3333_3333_3333);
                exchange_bits::<S, 1>(&mut bits, 0x5555_5555_5555_5555);

                let width = columns.end - column;
                if width >= BLOCK && rows.len() == 8 * row_bytes {
                    // The loop takes references, because by value it would copy the vectors through
                    // the stack and stall.
                    for (lane, entries) in bits.iter().enumerate() {
                        let place = &mut rows[lane * row_bytes + column..][..BLOCK];
                        entries.bitcast::<u8x64<S>>().store_slice(place);
                    }
                } else {
                    let width = width.min(BLOCK);
                    for (row, entries) in rows.chunks_exact_mut(row_bytes).zip(&bits) {
                        let entries = entries.bitcast::<u8x64<S>>().to_array();
                        row[column..][..width].copy_from_slice(&entries[..width]);
                    }
                }
            }
        }
    }
}

/// Applies three perfect shuffles to 4096 bytes, eight vectors at a time. Six such shuffles
/// transpose a square of 64×64 bytes.
#[inline(always)]
fn shuffle_thrice<S: Simd>(from: &[u8x64<S>; 64], to: &mut [u8x64<S>; 64]) {
    for (first, to) in to.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut group = [from[first]; 8];
        for (place, vector) in group.iter_mut().enumerate() {
            *vector = from[first + 8 * place];
        }
        for _ in 0..3 {
            let before = group;
            for pair in 0..4 {
                (group[2 * pair], group[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
            }
        }
        *to = group;
    }
}

/// One of the three steps that transpose, in every byte position, 8×8 bits across eight vectors.
#[inline(always)]
fn exchange_bits<S: Simd, const STEP: usize>(bits: &mut [u64x8<S>; 8], mask: u64) {
    for pair in 0..4 {
        let low = pair / STEP * 2 * STEP + pair % STEP;
        let difference = ((bits[low] >> STEP as u32) ^ bits[low + STEP]) & mask;
        bits[low + STEP] ^= difference;
        bits[low] ^= difference << STEP as u32;
    }
}
