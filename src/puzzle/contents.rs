//! Which pieces a board has, and the numbering of their arrangements.
//!
//! The arrangements are ranked in ascending order of their masks, which is the dictionary order of
//! their cells.

use super::Board;

pub(crate) const MAX_SYMBOLS: usize = 16;

/// How many cells hold each symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Contents {
    pub(crate) counts: [u8; MAX_SYMBOLS],
    pub(crate) cells: u32,
    /// The number of bits in one cell.
    pub(crate) bits: u32,
}

impl Contents {
    pub(crate) fn of(board: Board, cells: u32, bits: u32) -> Self {
        let mut counts = [0; MAX_SYMBOLS];
        (0..cells).for_each(|place| counts[usize::from(board.symbol(place, bits))] += 1);
        Self { counts, cells, bits }
    }

    /// The number of arrangements. It fits a `u64`, because each has a mask of its own.
    pub(crate) fn len(self) -> u64 {
        let factors = self.counts.iter().flat_map(|&count| 1..=u64::from(count));
        factors.zip(1..).fold(1, |ways, (copies, cells)| scaled(ways, cells, copies))
    }

    /// The rank of the board, or `None` if it has other pieces.
    ///
    /// The cells are taken from the last to the first. Each adds to the rank the number of ways in
    /// which it and the cells after it could be arranged so that they begin with a lesser symbol.
    pub(crate) fn rank(self, board: Board) -> Option<u64> {
        if self.bits == 4 && self.are_distinct_tiles() {
            return has_each_tile_once(board, self.cells).then(|| rank_of_tiles(board, self.cells));
        }
        let (mut rank, mut ways, mut seen) = (0, 1, [0u8; MAX_SYMBOLS]);
        for place in 0..self.cells {
            let symbol = usize::from(board.symbol(place, self.bits));
            seen[symbol] += 1;
            let (lesser, copies) = (seen[..symbol].iter().sum::<u8>(), u64::from(seen[symbol]));
            rank += scaled(ways, lesser.into(), copies);
            ways = scaled(ways, u64::from(place) + 1, copies);
        }
        (seen == self.counts && board.0.unbounded_shr(self.cells * self.bits) == 0).then_some(rank)
    }

    /// Whether the pieces are the numbers below `cells`, once each.
    #[inline]
    fn are_distinct_tiles(self) -> bool {
        let ones = u128::MAX / 255;
        u128::from_le_bytes(self.counts)
            == ones.unbounded_shr(8 * (MAX_SYMBOLS as u32).saturating_sub(self.cells))
    }

    /// The arrangement of a rank below [`len`](Self::len).
    #[inline(never)]
    pub(crate) fn board(self, mut rank: u64) -> Board {
        let (mut ways, mut left, mut mask) = (self.len(), self.counts, 0);
        for cells in (1..=u64::from(self.cells)).rev() {
            for (copies, symbol) in left.iter_mut().zip(0..) {
                let beginning_so = scaled(ways, (*copies).into(), cells);
                if rank < beginning_so {
                    (ways, mask, *copies) = (beginning_so, mask << self.bits | symbol, *copies - 1);
                    break;
                }
                rank -= beginning_so;
            }
        }
        Board(mask)
    }

    /// The arrangement of the next rank, by the usual algorithm for the next permutation. The last
    /// arrangement is returned unchanged.
    pub(crate) fn successor(self, board: Board) -> Board {
        let at = |place: u32| board.symbol(place, self.bits);
        let Some(pivot) = (1..self.cells).find(|&place| at(place) < at(place - 1)) else {
            return board;
        };
        let greater = (0..pivot).find(|&place| at(place) > at(pivot)).unwrap_or(0);
        let head =
            board.0.unbounded_shr((pivot + 1) * self.bits) << self.bits | u64::from(at(greater));
        let tail = (0..pivot).map(|place| at(if place == greater { pivot } else { place }));
        Board(tail.fold(head, |mask, symbol| mask << self.bits | u64::from(symbol)))
    }
}

/// The rank of a board of distinct tiles, which needs no division. Each place adds the number of lesser
/// tiles after it, times its factorial. `lesser` keeps that number for every tile, in four bits each.
#[inline]
fn rank_of_tiles(board: Board, cells: u32) -> u64 {
    let (mut lesser, mut rank, mut weight) = (0u64, 0, 1);
    for place in 0..cells {
        let shift = 4 * u32::from(board.symbol(place, 4));
        rank += (lesser >> shift & 15) * weight;
        lesser = lesser.wrapping_add(0x1111_1111_1111_1110 << shift);
        weight *= u64::from(place) + 1;
    }
    rank
}

/// Computes `ways × times / parts`, which must be a whole number, without overflow in the product.
#[inline]
fn scaled(ways: u64, times: u64, parts: u64) -> u64 {
    match ways.checked_mul(times) {
        Some(product) => product / parts,
        None => (u128::from(ways) * u128::from(times) / u128::from(parts)) as u64,
    }
}

/// Whether a board of four bits a cell has `cells` cells, which hold each number below `cells` once.
///
/// Each cell adds 2 to the power of its number. A sum of n such powers is n ones in binary only if
/// no two are alike, since every carry loses a one.
#[inline(always)]
pub(crate) fn has_each_tile_once(board: Board, cells: u32) -> bool {
    /// For each byte, the sum of the powers of its two cells.
    static POWERS: [u32; 256] = {
        let (mut sums, mut byte) = ([0; 256], 0);
        while byte < 256 {
            sums[byte] = (1 << (byte % 16)) + (1 << (byte / 16));
            byte += 1;
        }
        sums
    };
    let bytes = board.0.to_le_bytes().into_iter().take(cells.div_ceil(2) as usize);
    let sum: u32 = bytes.map(|byte| POWERS[usize::from(byte)]).sum();
    // With an odd number of cells, the unused half of the last byte has added 2 to the power of 0.
    (sum == (1 << cells) - 1 + cells % 2) & (board.0.unbounded_shr(4 * cells) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_arrangements_in_ascending_order() {
        let contents = Contents::of(Board(0b00_01_01_10_10_11), 6, 2);
        let all = (0..1 << 12).map(Board).filter(|&board| Contents::of(board, 6, 2) == contents);
        let all = Vec::from_iter(all);
        assert_eq!(contents.len(), 180);
        for (rank, &board) in all.iter().enumerate() {
            assert_eq!(contents.rank(board), Some(rank as u64));
            assert_eq!(contents.board(rank as u64), board);
            assert_eq!(contents.successor(board), *all.get(rank + 1).unwrap_or(&board));
        }
    }

    #[test]
    fn the_sum_of_powers_accepts_exactly_the_permutations() {
        for cells in [4, 5] {
            // The range reaches past the cells, so that it holds boards with too many bits too.
            for board in (0..2 << (4 * cells)).map(Board) {
                let mut tiles = Vec::from_iter((0..cells).map(|place| board.symbol(place, 4)));
                tiles.sort_unstable();
                let expected = tiles.into_iter().eq(0..cells as u8) && board.0 >> (4 * cells) == 0;
                assert_eq!(has_each_tile_once(board, cells), expected, "{board:x?}");
            }
        }
        assert!(has_each_tile_once(Board(0xfedc_ba98_7654_3210), 16));
        assert!(!has_each_tile_once(Board(0xfedc_ba98_7654_3211), 16));
    }
}
