//! For each state of a table, the list of the states that one move joins it to.

use crate::puzzle::Move;
use crate::table::TableSpec;

/// All the lists in one vector. A state is the rank of a board.
pub(super) struct Edges {
    /// Where each state's list begins, and after them where the last one ends.
    starts: Vec<u32>,
    states: Vec<u32>,
}

impl Edges {
    /// Lists the states to which `moves` lead from each board of the table.
    pub(super) fn of_moves(spec: &TableSpec, moves: &[Move]) -> Self {
        let (mut edges, mut ranks) = (Self { starts: vec![0], states: Vec::new() }, Vec::new());
        for board in spec.boards() {
            ranks.clear();
            spec.space().ranks_after(moves, board, &mut ranks);
            edges.push_list(ranks.iter().map(|&rank| rank as u32));
        }
        edges
    }

    #[cfg(test)]
    pub(super) fn of_lists(lists: impl Iterator<Item = Vec<u32>>) -> Self {
        let mut edges = Self { starts: vec![0], states: Vec::new() };
        lists.for_each(|list| edges.push_list(list));
        edges
    }

    fn push_list(&mut self, list: impl IntoIterator<Item = u32>) {
        self.states.extend(list);
        self.starts.push(self.states.len() as u32);
    }

    /// The number of states.
    pub(super) fn states(&self) -> usize {
        self.starts.len() - 1
    }

    /// The length of all the lists together.
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub(super) fn of(&self, state: u32) -> &[u32] {
        let state = state as usize;
        &self.states[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}
