//! Carries any pair of boards with distinct tiles onto one of a few rows.
//!
//! A distance stays the same when the tiles of both boards are renamed alike. So every target can
//! be renamed to one standard board, as long as the blank, which must keep its name, is in the same
//! place. That takes one row for each place of the blank, and places that a symmetry joins share a
//! row. A place is a cell's number, counted from the board's last cell.

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Board, MAX_SYMBOLS, Puzzle};

/// One value for each place of a board, or for each tile.
pub(super) type SixteenBytes = [u8; MAX_SYMBOLS];

/// For each tile, a one in the group of four bits of every greater tile. This is a look-up because
/// a shift by a variable costs more.
const ABOVE: [u64; MAX_SYMBOLS] = shifted(0x1111_1111_1111_1110, 4);
/// For each tile, the set that holds only that tile.
const BITS: [u64; MAX_SYMBOLS] = shifted(1, 1);

const fn shifted(first: u64, step: usize) -> [u64; MAX_SYMBOLS] {
    let (mut all, mut tile) = ([0; MAX_SYMBOLS], 0);
    while tile < MAX_SYMBOLS {
        all[tile] = first << (step * tile);
        tile += 1;
    }
    all
}

pub(super) struct Renaming {
    pub(super) cells: usize,
    bits: u32,
    pub(super) blank: Option<u8>,
    /// The view for each place of the target's blank. A puzzle without a blank has one view.
    pub(super) views: Vec<View>,
    /// The standard board that each row measures to.
    pub(super) targets: Vec<Board>,
}

/// How to turn and rename a pair so that its target becomes the standard board of a row.
pub(super) struct View {
    pub(super) row: usize,
    /// For each place of the turned boards, the place of the pair's boards that it comes from.
    pub(super) from: SixteenBytes,
    /// The tile that the standard board has in each place.
    target_tiles: SixteenBytes,
    /// For each place of the pair's boards, the new name of the tile that the target has there.
    pub(super) names: SixteenBytes,
}

impl Renaming {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (size, bits, blank) = (puzzle.size(), puzzle.cell_bits(), puzzle.blank());
        let (cells, group) = (size.cells() as usize, Symmetry::of_moves(puzzle));
        let mut renaming = Self { cells, bits, blank, views: Vec::new(), targets: Vec::new() };
        let image =
            |symmetry: Symmetry, place: usize| symmetry.carry(size, 1 << place).ilog2() as usize;
        for place in 0..if blank.is_some() { cells } else { 1 } {
            let nearest = group.iter().copied().min_by_key(|&symmetry| image(symmetry, place));
            let symmetry = nearest.filter(|_| blank.is_some()).unwrap_or(Symmetry::IDENTITY);
            // The standard board has the blank in its turned place, and the other tiles ascending
            // in reading order.
            let mut tiles: Vec<u8> =
                (0..cells as u8).rev().filter(|&tile| Some(tile) != blank).collect();
            tiles.splice(image(symmetry, place)..image(symmetry, place), blank);
            let target = Board::from_cells(tiles.iter().rev().copied(), bits);
            if !renaming.targets.contains(&target) {
                renaming.targets.push(target);
            }
            let row = renaming.targets.iter().take_while(|&&earlier| earlier != target).count();
            let mut view = View {
                row,
                from: SixteenBytes::default(),
                target_tiles: SixteenBytes::default(),
                names: SixteenBytes::default(),
            };
            view.target_tiles[..cells].copy_from_slice(&tiles);
            (0..cells).for_each(|place| view.from[image(symmetry, place)] = place as u8);
            (0..cells).for_each(|place| view.names[place] = tiles[image(symmetry, place)]);
            renaming.views.push(view);
        }
        renaming
    }

    /// The row and the column of a pair, if both boards have each tile once.
    #[inline(never)]
    pub(super) fn locate(&self, start: Board, target: Board) -> Option<(usize, usize)> {
        let (cells, bits) = (self.cells, self.bits);
        let unpack = |board: Board| {
            let mut tiles = SixteenBytes::default();
            (0..cells).for_each(|place| tiles[place] = board.symbol(place as u32, bits));
            tiles
        };
        let (starts, targets, mut places) =
            (unpack(start), unpack(target), SixteenBytes::default());
        (0..cells).for_each(|place| places[usize::from(targets[place] & 15)] = place as u8);
        let view =
            self.views.get(self.blank.map_or(0, |blank| places[usize::from(blank & 15)].into()))?;
        let seen_by = |tiles: &SixteenBytes, place: usize| {
            usize::from(tiles[usize::from(view.from[place] & 15)] & 15)
        };
        let mut names = [u8::MAX; MAX_SYMBOLS];
        (0..cells).for_each(|place| names[seen_by(&targets, place)] = view.target_tiles[place]);

        // The column is the rank of the renamed start. Each place adds the number of lesser tiles
        // in the places before it, times the factorial of the place. `lesser` keeps that number for
        // every tile, in four bits each.
        let (mut lesser, mut rank, mut weight, mut seen) = (0u64, 0, 1, 0);
        for place in 0..cells {
            let old = seen_by(&starts, place);
            let name = usize::from(names[old] & 15);
            rank += (lesser >> (4 * name) & 15) as usize * weight;
            (lesser, weight, seen) =
                (lesser.wrapping_add(ABOVE[name]), weight * (place + 1), seen | BITS[old]);
        }
        let fits = (start.0 | target.0).unbounded_shr(cells as u32 * bits) == 0;
        let names_all = names[..cells].iter().fold(0, |all, name| all | name) < 16;
        (fits && names_all && seen == (1 << cells) - 1).then_some((view.row, rank))
    }

    pub(super) fn row_of(&self, target: Board) -> usize {
        self.view(target).row
    }

    fn view(&self, target: Board) -> &View {
        let place = (0..self.cells as u32)
            .find(|&place| Some(target.symbol(place, self.bits)) == self.blank);
        &self.views[place.unwrap_or(0) as usize]
    }

    /// The opposite of [`locate`](Self::locate): the start that is turned and renamed to `stored`
    /// when it is paired with `target`.
    pub(super) fn start_of(&self, stored: Board, target: Board) -> Board {
        let at = |board: Board, place: u8| board.symbol(place.into(), self.bits);
        let View { from, target_tiles, .. } = self.view(target);
        let (mut names, mut start) = (SixteenBytes::default(), SixteenBytes::default());
        (0..self.cells)
            .for_each(|place| names[usize::from(target_tiles[place])] = at(target, from[place]));
        (0..self.cells).for_each(|place| {
            start[usize::from(from[place])] = names[usize::from(at(stored, place as u8))]
        });
        Board::from_cells(start[..self.cells].iter().rev().copied(), self.bits)
    }
}
