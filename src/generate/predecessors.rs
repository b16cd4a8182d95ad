//! Lists the boards that are one move before given boards, from ranks to ranks, for a space that is
//! too large to have its graph in memory.

use std::collections::BTreeMap;

use crate::puzzle::{
    Board, Contents, Move, MoveSet, MoveTables, Puzzle, Ranker, Space, Swap, set_bits,
};

/// About how many boards take each step together.
const BATCH_BOARDS: usize = 256;

pub(super) struct Predecessors {
    space: Space,
    /// This is `None` under a flip rule, where a board is its own rank, and with twists, which need no board.
    arrangements: Option<Arrangements>,
    steps: Steps,
}

/// What leads from a board to its neighbours.
enum Steps {
    /// Every board allows every move.
    Every { moves: Vec<Move>, inverses: Vec<Move> },
    /// Swaps undo themselves, so the boards before a board are those after it.
    Blank(Blank),
    /// The inverse moves of a twisted puzzle.
    Twisted(MoveTables),
}

/// The arrangements of some pieces in the order of their ranks.
///
/// To find the board of a rank takes a division at every cell. So each board is cut into a head, its
/// first half, and a tail. The boards that share a head have consecutive ranks, and their tails are
/// the arrangements of the remaining pieces, of which there are few lists.
struct Arrangements {
    ranker: Ranker,
    heads: Vec<Head>,
    tail_lists: Vec<Vec<u64>>,
}

struct Head {
    /// The rank of the first board that has this head.
    first_rank: usize,
    /// The head's cells, in their places in a board.
    cells: u64,
    /// The index of the list of tails that complete it.
    tail_list: usize,
}

/// Finds the few swaps that a board with a blank allows, without trying every swap.
struct Blank {
    cell_bits: u32,
    /// The lowest bit of every cell.
    lowest_bits: u64,
    /// A board that holds the blank in every cell.
    everywhere: u64,
    /// The swaps that involve each cell, indexed by the cell's lowest bit.
    swaps_at: Vec<Vec<Swap>>,
}

impl Predecessors {
    pub(super) fn new(puzzle: &Puzzle, space: Space) -> Self {
        if let (Space::Twisted(twisted), MoveSet::Twisted(moves)) = (space, puzzle.move_set()) {
            let inverses = Vec::from_iter(moves.iter().map(|step| step.inverse()));
            return Self {
                space,
                arrangements: None,
                steps: Steps::Twisted(MoveTables::new(twisted, &inverses)),
            };
        }
        let steps = match (puzzle.move_set(), puzzle.blank().zip(space.contents())) {
            (MoveSet::Swaps(swaps), Some((blank, contents))) => {
                Steps::Blank(Blank::new(contents, swaps, blank))
            }
            _ => Steps::Every { moves: puzzle.moves().into(), inverses: puzzle.inverse_moves() },
        };
        Self { space, arrangements: space.contents().map(Arrangements::new), steps }
    }

    pub(super) fn rank(&self, board: Board) -> usize {
        self.space.rank(board).expect("a target lies in its space") as usize
    }

    /// The moves that a board tries in a bottom-up step. With a blank there is no such step, because
    /// a board allows so few of the moves that trying them all never pays. Move tables give all moves
    /// at once, so they gain nothing from stopping at the first.
    pub(super) fn bottom_up_moves(&self) -> Option<&[Move]> {
        match &self.steps {
            Steps::Every { moves, .. } => Some(moves),
            Steps::Blank(_) | Steps::Twisted(_) => None,
        }
    }

    /// Calls `take` with the ranks of the predecessors of the boards in `set`, some at a time. The
    /// first bit of `set` stands for rank `first`. The ranks may repeat, and may include the boards
    /// themselves.
    #[inline(always)]
    pub(super) fn of_set(&self, first: usize, set: &[u64], mut take: impl FnMut(&mut [u64])) {
        let (mut batches, mut found) = (Batches::new(self, first, set), Vec::new());
        while batches.advance() {
            match &self.steps {
                Steps::Every { inverses, .. } => {
                    for step in inverses {
                        self.ranks_after(step, &batches.masks, &mut found);
                        take(&mut found);
                    }
                }
                Steps::Twisted(inverses) => {
                    found.clear();
                    batches.masks.iter().for_each(|&rank| found.extend(inverses.ranks_after(rank)));
                    take(&mut found);
                }
                Steps::Blank(blank) => {
                    blank.neighbours(&batches.masks, &mut found);
                    self.rank_all(&mut found);
                    take(&mut found);
                }
            }
        }
    }

    /// The boards of `set` from which one of `moves` leads to a board in `level`. The first bit of
    /// `set` and of the result stands for rank `first`, and that of `level` for rank 0.
    ///
    /// All the boards of a batch try one move together, and only those that miss go on to the next.
    #[inline(always)]
    pub(super) fn among(
        &self,
        first: usize,
        set: &[u64],
        moves: &[Move],
        level: &[u64],
    ) -> Vec<u64> {
        let (mut batches, mut afters) = (Batches::new(self, first, set), Vec::new());
        let mut hits = set.to_vec();
        while batches.advance() {
            let Batches { ranks, masks, .. } = &mut batches;
            for step in moves {
                self.ranks_after(step, masks, &mut afters);
                // A hit cannot be predicted, so the misses are moved to the front without a branch.
                let mut misses = 0;
                for (index, &after) in afters.iter().enumerate() {
                    (ranks[misses], masks[misses]) = (ranks[index], masks[index]);
                    misses += (!level[after as usize / 64] >> (after % 64) & 1) as usize;
                }
                ranks.truncate(misses);
                masks.truncate(misses);
            }
            ranks.iter().for_each(|rank| hits[(rank - first) / 64] ^= 1 << (rank % 64));
        }
        hits
    }

    /// Fills `ranks` with the rank of each board after the step.
    #[inline(always)]
    fn ranks_after(&self, step: &Move, masks: &[u64], ranks: &mut Vec<u64>) {
        masks.clone_into(ranks);
        step.apply_to_all(ranks);
        self.rank_all(ranks);
    }

    #[inline(always)]
    fn rank_all(&self, masks: &mut [u64]) {
        if let Some(all) = &self.arrangements {
            all.ranker.rank_all(masks);
        }
    }
}

/// Goes through the boards of a set in the order of their ranks, a batch at a time.
struct Batches<'a> {
    arrangements: Option<&'a Arrangements>,
    /// The words of the set that are still to come, and the rank that their first bit stands for.
    words: std::slice::Iter<'a, u64>,
    first: usize,
    /// The index of the head of the latest board.
    head: usize,
    /// The rank and the mask of each board of the present batch.
    ranks: Vec<usize>,
    masks: Vec<u64>,
}

impl<'a> Batches<'a> {
    fn new(predecessors: &'a Predecessors, first: usize, set: &'a [u64]) -> Self {
        let arrangements = predecessors.arrangements.as_ref();
        let head = arrangements.map_or(0, |all| all.head_of(first));
        Self { arrangements, words: set.iter(), first, head, ranks: Vec::new(), masks: Vec::new() }
    }

    /// Goes on to the next batch, and returns whether there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        self.ranks.clear();
        while self.ranks.len() < BATCH_BOARDS
            && let Some(&word) = self.words.next()
        {
            self.ranks.extend(set_bits(word).map(|bit| self.first + bit));
            self.first += 64;
        }
        self.masks.clear();
        let ranks = self.ranks.iter();
        match self.arrangements {
            Some(all) => self.masks.extend(ranks.map(|&rank| all.board(rank, &mut self.head).0)),
            None => self.masks.extend(ranks.map(|&rank| rank as u64)),
        }
        !self.ranks.is_empty()
    }
}

impl Arrangements {
    fn new(contents: Contents) -> Self {
        let (mut heads, mut tail_lists) = (Vec::new(), Vec::<Vec<u64>>::new());
        let mut list_numbers = BTreeMap::new();
        let (mut first_rank, mut board) = (0, contents.board(0));
        while first_rank < contents.len() as usize {
            let rest = Contents::of(board, contents.cells / 2, contents.bits);
            let tail_list = *list_numbers.entry(rest).or_insert_with(|| {
                let tails =
                    std::iter::successors(Some(rest.board(0)), |&at| Some(rest.successor(at)));
                tail_lists.push(tails.take(rest.len() as usize).map(Board::mask).collect());
                tail_lists.len() - 1
            });
            let tails = &tail_lists[tail_list];
            let cells = board.0 ^ tails[0];
            heads.push(Head { first_rank, cells, tail_list });
            first_rank += tails.len();
            board = contents.successor(Board(cells | tails[tails.len() - 1]));
        }
        Self { ranker: Ranker::new(contents), heads, tail_lists }
    }

    fn head_of(&self, rank: usize) -> usize {
        self.heads.partition_point(|head| head.first_rank <= rank) - 1
    }

    /// The board of this rank. The index `head` follows ascending ranks, and must not be past that of
    /// this one.
    #[inline]
    fn board(&self, rank: usize, head: &mut usize) -> Board {
        while self.heads.get(*head + 1).is_some_and(|next| next.first_rank <= rank) {
            *head += 1;
        }
        let Head { first_rank, cells, tail_list } = self.heads[*head];
        Board(cells | self.tail_lists[tail_list][rank - first_rank])
    }
}

impl Blank {
    fn new(contents: Contents, swaps: &[Swap], symbol: u8) -> Self {
        let lowest_bits = (0..contents.cells).fold(0, |bits, _| bits << contents.bits | 1);
        let at =
            |bit: u32| swaps.iter().copied().filter(|swap| swap.mask() >> bit & 1 == 1).collect();
        Self {
            cell_bits: contents.bits,
            lowest_bits,
            everywhere: lowest_bits * u64::from(symbol),
            swaps_at: (0..u64::BITS).map(at).collect(),
        }
    }

    /// Fills `found` with the masks after each swap that these boards allow.
    #[inline(always)]
    fn neighbours(&self, masks: &[u64], found: &mut Vec<u64>) {
        found.clear();
        for board in masks.iter().copied().map(Board) {
            for bit in set_bits(self.cells(board)) {
                found.extend(self.swaps_at[bit].iter().map(|swap| swap.exchange(board).0));
            }
        }
    }

    /// The lowest bit of each cell that holds a blank.
    #[inline(always)]
    fn cells(&self, board: Board) -> u64 {
        let differences = board.0 ^ self.everywhere;
        !(0..self.cell_bits).fold(0, |any, bit| any | differences >> bit) & self.lowest_bits
    }
}
