//! The tuned kernel: 512 searches at once, one in each bit lane of a vector.
//!
//! Each state keeps the lanes that have not reached it, so a level is an AND over its neighbours.
//! A lane's depth at a state is the number of updates after which its bit was still set. That
//! count is kept in Gray code, in bit planes, where counting one up touches a single plane.
//!
//! If the graph has two sides, a level updates one side in place from the other, which halves the
//! work. Sources on the second side join one level late, and the delay is taken off at the end.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::graph::Graph;
use super::order::{Order, Visit};
use super::searcher::Searcher;
use super::transpose::{BLOCK, MAX_PLANES, TILE_STATES, Tile};
use crate::table::mapping::huge_vec;

/// The most sources in one batch.
pub(super) const LANES: usize = 512;

pub(super) struct LockStep<'a, S: Simd> {
    simd: S,
    graph: &'a Graph,
    order: &'a Order,
    /// The states of each side that some lane has not reached yet.
    active: Vec<Vec<Visit>>,
    /// Whether each of them stays so.
    stays_active: Vec<bool>,
    /// This and the planes are indexed by place in the order.
    unreached: Vec<u8x64<S>>,
    /// A level's results, where they cannot be stored in place.
    updates: Vec<(u32, u8x64<S>)>,
    /// All zero between batches.
    gray_planes: Vec<Vec<u8x64<S>>>,
    tile: Tile<S>,
}

/// An upper estimate of one worker's memory.
pub(super) fn worker_bytes(states: usize) -> usize {
    states * (LANES / 8) * MAX_PLANES + Tile::<fearless_simd::Fallback>::BYTES
}

impl<'a, S: Simd> LockStep<'a, S> {
    pub(super) fn new(simd: S, graph: &'a Graph) -> Self {
        let order = graph.order();
        Self {
            simd,
            graph,
            active: order.sides.clone(),
            order,
            stays_active: vec![false; graph.states()],
            unreached: huge_vec(u8x64::splat(simd, 0), graph.states()),
            updates: Vec::new(),
            gray_planes: Vec::new(),
            tile: Tile::new(simd),
        }
    }

    /// Marks each source as reached in its lane, and returns the lanes that start late.
    #[inline(always)]
    fn start(&mut self, sources: &[u32]) -> u8x64<S> {
        let mut used = u8x64::splat(self.simd, 0);
        let mut late = used;
        for (lane, &source) in sources.iter().enumerate() {
            let is_late = self.graph.sides.as_ref().is_some_and(|sides| sides[source as usize]);
            used[lane / 8] |= 1 << (lane % 8);
            late[lane / 8] |= u8::from(is_late) << (lane % 8);
        }
        self.unreached.fill(used);
        for (lane, &source) in sources.iter().enumerate() {
            self.unreached[self.order.places[source as usize] as usize][lane / 8] ^=
                1 << (lane % 8);
        }
        self.active.clone_from(&self.order.sides);
        late
    }

    /// Runs one level, and tells whether any lane reached a new state.
    #[inline(always)]
    fn advance(&mut self, level: usize) -> bool {
        let zero = u8x64::splat(self.simd, 0);
        let sides = self.active.len();
        // A distance fits eight bit planes. On a graph with two sides, the state's side gives the
        // lowest bit, so the count has only seven. A lane counts past them only at a state that it
        // never reaches, and `decode` replaces that count with the mark for an unreachable state.
        let last_plane = MAX_PLANES - sides;
        let plane = ((level / sides + 1).trailing_zeros() as usize).min(last_plane);
        if plane == self.gray_planes.len() {
            self.gray_planes.push(huge_vec(zero, self.unreached.len()));
        }
        let (plane, unreached) = (&mut self.gray_planes[plane][..], &mut self.unreached[..]);
        let active = &mut self.active[level % sides];

        let mut newly_reached = zero;
        for (&visit, stays_active) in active.iter().zip(&mut self.stays_active) {
            let place = visit.place as usize;
            let before = unreached[place];
            let mut lanes = before;
            if level > 0 {
                for four in self.order.neighbours(visit) {
                    let at = |index: usize| unreached[four[index] as usize];
                    lanes &= (at(0) & at(1)) & (at(2) & at(3));
                }
            }
            newly_reached |= before ^ lanes;
            plane[place] ^= lanes;
            if sides == 2 {
                unreached[place] = lanes;
            } else {
                self.updates.push((visit.place, lanes));
            }
            *stays_active = lanes.simd_eq(zero).any_false();
        }
        // In a pass of its own, so that no state's loads wait for the last one's result.
        let mut kept = 0;
        for (index, &stays_active) in self.stays_active[..active.len()].iter().enumerate() {
            active[kept] = active[index];
            kept += usize::from(stays_active);
        }
        active.truncate(kept);
        for (place, lanes) in self.updates.drain(..) {
            unreached[place as usize] = lanes;
        }
        newly_reached.simd_eq(zero).any_false()
    }

    /// Turns the counts of one block of states into the bit planes of their distances, and
    /// returns how many planes those take.
    #[inline(always)]
    fn decode(
        &mut self,
        first: usize,
        late: u8x64<S>,
        planes: &mut [[u8x64<S>; BLOCK]; MAX_PLANES],
    ) -> usize {
        let zero = u8x64::splat(self.simd, 0);
        let lowest = usize::from(self.graph.sides.is_some());
        let count = lowest + self.gray_planes.len();

        let places = &self.order.places[first..];
        let mut binary = [zero; BLOCK];
        for (gray, plane) in self.gray_planes.iter_mut().zip(&mut planes[lowest..]).rev() {
            for ((&place, binary), bits) in places.iter().zip(&mut binary).zip(plane) {
                *binary ^= std::mem::replace(&mut gray[place as usize], zero);
                *bits = *binary;
            }
        }
        // The level that reached a state is twice its count plus its side; subtract the delay.
        if let Some(sides) = &self.graph.sides {
            for (state, &side) in sides[first..].iter().take(BLOCK).enumerate() {
                let side = u8x64::splat(self.simd, u8::from(side).wrapping_neg());
                planes[0][state] = side ^ late;
                let mut borrow = late & !side;
                for plane in &mut planes[1..count] {
                    plane[state] ^= borrow;
                    borrow &= plane[state];
                }
            }
        }
        if self.active.iter().all(Vec::is_empty) {
            return count;
        }
        for (number, plane) in planes.iter_mut().enumerate() {
            for (bits, &place) in plane.iter_mut().zip(places) {
                let unreached = self.unreached[place as usize];
                *bits = if number < count { *bits | unreached } else { unreached };
            }
        }
        MAX_PLANES
    }

    #[inline(always)]
    fn run(&mut self, sources: &[u32], rows: &mut [u8]) {
        let late = self.start(sources);
        // Level 0 only counts, and level 1 is idle if every source is late.
        let mut level = 0;
        while self.advance(level) || level < self.active.len() {
            level += 1;
        }

        let states = self.graph.states();
        let mut planes = [[u8x64::splat(self.simd, 0); BLOCK]; MAX_PLANES];
        for first in (0..states).step_by(TILE_STATES) {
            let columns = first..states.min(first + TILE_STATES);
            let mut count = 0;
            for (block, first) in columns.clone().step_by(BLOCK).enumerate() {
                count = self.decode(first, late, &mut planes);
                self.tile.store(block, &planes[..count]);
            }
            self.tile.write(count, rows, states, columns);
        }
    }
}

impl<S: Simd> Searcher for LockStep<'_, S> {
    fn fill(&mut self, sources: &[u32], rows: &mut [u8]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.run(sources, rows),
        );
    }
}
