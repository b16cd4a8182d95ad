//! Which tiles make a group: by default, or as a user has written it.

use super::placements::MAX_TILES;
use crate::error::{Error, Result};
use crate::puzzle::sliding::{ByCell, Sliding, cells_of};
use crate::puzzle::{Board, Puzzle};

/// The groups of the 15-puzzle with the blank first, for a file and for memory. Other shapes of these
/// sizes take up to three times as many nodes.
const LARGE_FIFTEEN: [&[usize]; 3] = [&[1, 2, 3, 4, 5, 6, 7], &[9, 10, 11, 12, 13, 14, 15], &[8]];
const SMALL_FIFTEEN: [&[usize]; 3] = [&[1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]];

/// The groups for the targets that have the blank in one cell. A tile is known by its cell in the
/// target, so the tables serve every such target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Partition {
    pub(crate) blank: usize,
    pub(crate) groups: Vec<u16>,
}

impl Partition {
    /// The partitions that serve the puzzle's goals, or every target if it has none. `groups` names
    /// the tiles of the first goal, or of the board that has its symbols in order.
    pub(crate) fn all(
        puzzle: &Puzzle,
        sliding: &Sliding,
        groups: Option<&str>,
    ) -> Result<Vec<Self>> {
        let mut blanks =
            Vec::from_iter(puzzle.goals().iter().map(|&goal| sliding.blank_cell(goal)));
        blanks.dedup_by_key(|&mut cell| sliding.class_of(cell));
        if blanks.len() != 1 {
            blanks =
                Vec::from_iter((0..sliding.cells).filter(|&cell| sliding.class_of(cell) == cell));
        }
        let given = groups.map(|text| Self::read(puzzle, sliding, text)).transpose()?;
        let partition = |blank| match &given {
            Some(given) => given.with_blank_in(sliding, blank),
            None => Self::usual(sliding, blank),
        };
        Ok(blanks.into_iter().map(partition).collect())
    }

    /// The default groups of a file.
    pub(crate) fn usual(sliding: &Sliding, blank: usize) -> Self {
        match sliding.grid {
            Some([4, 4]) => Self::of_cells(&LARGE_FIFTEEN, sliding, blank),
            _ => Self::small(sliding, blank),
        }
    }

    /// Groups that are small enough for the tables of every target to be made in memory.
    pub(crate) fn small(sliding: &Sliding, blank: usize) -> Self {
        let mut cells = Vec::from_iter(1..sliding.cells);
        // Tiles that lie close together get in each other's way most.
        if let Some([_, columns]) = sliding.grid.filter(|[rows, columns]| columns > rows) {
            cells.sort_by_key(|cell| cell % columns);
        }
        let groups = match sliding.grid {
            Some([4, 4]) => SMALL_FIFTEEN.into(),
            _ => Vec::from_iter(cells.chunks(if sliding.is_compact_grid() { 6 } else { 5 })),
        };
        Self::of_cells(&groups, sliding, blank)
    }

    /// Takes groups that leave the first cell to the blank.
    fn of_cells(groups: &[&[usize]], sliding: &Sliding, blank: usize) -> Self {
        let set = |cells: &&[usize]| cells.iter().map(|cell| 1u16 << cell).sum::<u16>();
        Self { blank: 0, groups: groups.iter().map(set).collect() }.with_blank_in(sliding, blank)
    }

    /// The same groups, turned so that the blank comes as near to `blank` as it can. It then changes
    /// places with the tile there.
    fn with_blank_in(&self, sliding: &Sliding, blank: usize) -> Self {
        let distance = |images: &&ByCell<u8>| {
            let (mut reached, mut steps) = (1u16 << images[self.blank], 0);
            while reached >> blank & 1 == 0 && steps < sliding.cells {
                reached |= cells_of(reached).fold(0, |next, cell| next | sliding.neighbours[cell]);
                steps += 1;
            }
            steps
        };
        let images =
            sliding.symmetries.iter().min_by_key(distance).unwrap_or(&sliding.symmetries[0]);
        let image = |cell: usize| match usize::from(images[cell]) {
            cell if cell == blank => 1u16 << images[self.blank],
            cell => 1 << cell,
        };
        Self {
            blank,
            groups: self.groups.iter().map(|&set| cells_of(set).map(image).sum::<u16>()).collect(),
        }
    }

    /// The number of tiles in each group.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(|set| set.count_ones() as usize)
    }

    /// Whether every cell but the blank's is in exactly one group, and no group is too large.
    pub(crate) fn fits(&self, sliding: &Sliding) -> bool {
        self.blank < sliding.cells
            && self.sizes().all(|tiles| (1..=MAX_TILES).contains(&tiles))
            && self.sizes().sum::<usize>() == sliding.cells - 1
            && self.groups.iter().fold(1 << self.blank, |all, set| all | set) == sliding.all_cells()
    }

    /// Reads groups such as `1,2,3/4,5`. A tile is its symbol, or the number that a letter stands for.
    fn read(puzzle: &Puzzle, sliding: &Sliding, text: &str) -> Result<Self> {
        let in_order = std::array::from_fn(|cell| cell as u8);
        let board = puzzle.goals().first().map_or(in_order, |&goal| sliding.symbols(goal));
        let fault = |cause: String| {
            Error::setting(format!("the groups {text:?} {cause}")).with_remedy(format!(
                "name each tile but the blank once, with commas between tiles, a / between groups, and at most {MAX_TILES} tiles in a group"
            ))
        };
        let symbol = |cell: usize| puzzle.alphabet()[usize::from(board[cell])];
        let cell_of = |word: &str| {
            let letter = word.parse().ok().and_then(|number| char::from_digit(number, 16));
            let wanted = word.parse().ok().or(letter)?;
            let cells = || 0..sliding.cells;
            let exact = cells().find(|&cell| symbol(cell) == wanted);
            exact.or_else(|| cells().find(|&cell| symbol(cell).eq_ignore_ascii_case(&wanted)))
        };
        let blank = sliding.blank_cell(sliding.board(&board));
        let (mut groups, mut named) = (Vec::new(), 1u16 << blank);
        for group in text.split('/') {
            let before = named;
            for word in group.split([',', ' ']).filter(|word| !word.is_empty()) {
                match cell_of(word) {
                    None => {
                        return Err(fault(format!("name {word:?}, which is no tile of {puzzle}")));
                    }
                    Some(cell) if cell == blank => return Err(fault("name the blank".into())),
                    Some(cell) if named >> cell & 1 == 1 => {
                        return Err(fault(format!("name the tile {word} twice")));
                    }
                    Some(cell) => named |= 1 << cell,
                }
            }
            match (named ^ before).count_ones() as usize {
                1..=MAX_TILES => groups.push(named ^ before),
                tiles => return Err(fault(format!("have a group of {tiles} tiles"))),
            }
        }
        match cells_of(sliding.all_cells() & !named).next() {
            Some(cell) => Err(fault(format!("leave out the tile {}", symbol(cell)))),
            None => Ok(Self { blank, groups }),
        }
    }

    /// A target that the groups serve: a goal of the puzzle, or else the symbols in order, with the
    /// blank exchanged into its cell.
    pub(crate) fn target(&self, puzzle: &Puzzle, sliding: &Sliding) -> Board {
        let mut symbols = std::array::from_fn(|cell| cell as u8);
        symbols.swap(sliding.blank.into(), self.blank);
        let mut goals = puzzle.goals().iter().copied();
        goals
            .find(|&goal| sliding.blank_cell(goal) == self.blank)
            .unwrap_or(sliding.board(&symbols))
    }

    /// The groups as they are read, by the tiles of [`target`](Self::target).
    pub(crate) fn text(&self, puzzle: &Puzzle, sliding: &Sliding) -> String {
        let symbols = Vec::from_iter(puzzle.texts(self.target(puzzle, sliding)));
        let group = |&set: &u16| {
            Vec::from_iter(cells_of(set).map(|cell| symbols[cell].to_string())).join(",")
        };
        Vec::from_iter(self.groups.iter().map(group)).join("/")
    }
}
