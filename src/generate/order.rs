//! The state graph renumbered one side after the other, so that a level of the lock-step kernel
//! reads and writes its own states from front to back.

use super::graph::Graph;

/// A state to update: its place, and where its neighbours' places are listed.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) place: u32,
    start: u32,
    end: u32,
}

pub(super) struct Order {
    /// By rank.
    pub(super) places: Vec<u32>,
    /// Each side of the graph, or the whole of it.
    pub(super) sides: Vec<Vec<Visit>>,
    /// In fours, for a loop whose length varies less. A state fills its last four with itself.
    neighbours: Vec<[u32; 4]>,
}

impl Order {
    pub(super) fn new(graph: &Graph) -> Self {
        let states = 0..graph.states() as u32;
        let sides: Vec<Vec<u32>> = match &graph.sides {
            Some(sides) => <[_; 2]>::from(states.partition(|&s| !sides[s as usize])).into(),
            None => vec![states.collect()],
        };
        let mut places = vec![0; graph.states()];
        for (&state, place) in sides.iter().flatten().zip(0..) {
            places[state as usize] = place;
        }
        let mut neighbours = Vec::with_capacity(graph.edges() / 4 + graph.states());
        let mut visit = |&state: &u32| {
            let start = neighbours.len() as u32;
            neighbours.extend(graph.neighbours(state).chunks(4).map(|four| {
                std::array::from_fn(|index| places[*four.get(index).unwrap_or(&state) as usize])
            }));
            Visit { place: places[state as usize], start, end: neighbours.len() as u32 }
        };
        let sides = sides.iter().map(|side| side.iter().map(&mut visit).collect()).collect();
        Self { places, sides, neighbours }
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, visit: Visit) -> &[[u32; 4]] {
        &self.neighbours[visit.start as usize..visit.end as usize]
    }
}
