//! [`Renaming::locate`] in vectors for a board of nine tiles, as the 8-puzzle has.
//!
//! The general code stores tiles to places that depend on the board and then loads them again, and
//! each such load waits for the stores. Here a board is one vector with a tile in each byte, and
//! every step is a shuffle or a comparison in registers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x16, u8x16, u16x8, u64x2};

use super::Location;
use super::renaming::{Renaming, SixteenBytes};
use crate::puzzle::{Board, has_each_tile_once};

/// The vectors to use for [`locate`], if the board has nine cells and the processor has a fast
/// shuffle.
pub(super) fn vectors(renaming: &Renaming) -> Option<impl Simd> {
    let level = (renaming.cells == 9 && cfg!(target_endian = "little")).then(Level::new)?;
    #[cfg(target_arch = "x86_64")]
    return level.as_avx2();
    #[cfg(target_arch = "aarch64")]
    return level.as_neon();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return Some(level).map(|_| fearless_simd::Fallback::new());
}

/// Does what [`Renaming::locate`] does. It is fast only inside [`Simd::vectorize`].
#[inline(always)]
pub(super) fn locate<S: Simd>(
    simd: S,
    renaming: &Renaming,
    start: Board,
    target: Board,
) -> Option<Location> {
    if !(has_each_tile_once(start, 9) & has_each_tile_once(target, 9)) {
        return None;
    }
    let (starts, targets) = (spread(simd, start), spread(simd, target));
    let splat = |byte: u8| u8x16::splat(simd, byte);
    let place = renaming
        .blank
        .map_or(0, |blank| targets.simd_eq(splat(blank)).to_bitmask().trailing_zeros() as usize);
    let view = renaming.views.get(place)?;
    // For each place, `homes` gets the place that the start's tile there has in the target.
    let mut homes = splat(0);
    for place in 1..9 {
        let is_here = starts.simd_eq(targets.swizzle_dyn(splat(place)));
        homes |= is_here.select(splat(place), splat(0));
    }
    let vector = |cells: &SixteenBytes| u8x16::from_slice(simd, cells);
    let names = vector(&view.names).swizzle_dyn(homes.swizzle_dyn(vector(&view.from)));
    // The names are subtracted from 16, so that a zero which is shifted in below never counts as a
    // lesser name.
    let names = splat(16) - names;
    let lanes = u8x16::from_slice(simd, &std::array::from_fn::<_, 16, _>(|lane| lane as u8));
    // For each place, `lesser` counts the places before it that hold a lesser name.
    let mut lesser = splat(0);
    for back in 1..9 {
        let earlier: i8x16<S> = names.swizzle_dyn_precise(lanes - splat(back)).bitcast();
        lesser += earlier.simd_gt(names.bitcast::<i8x16<S>>()).select(splat(1), splat(0));
    }
    // Places 1 to 8 are digits of weight 1! to 8!, first joined in pairs.
    let pairs: u16x8<S> = lesser.swizzle_dyn(lanes + splat(1)).bitcast();
    let radix = u16x8::from_slice(simd, &[2, 4, 6, 8, 0, 0, 0, 0]);
    let pairs = (pairs & 0xff) + (pairs >> 8) * radix;
    let word = pairs.bitcast::<u64x2<S>>()[0];
    let pair = |number: u32| usize::from((word >> (16 * number)) as u16);
    Some((view.row, pair(0) + pair(1) * 6 + pair(2) * 120 + pair(3) * 5040))
}

/// The cells of a board of four bits each, one in each byte.
#[inline(always)]
fn spread<S: Simd>(simd: S, board: Board) -> u8x16<S> {
    let words = u64x2::splat(simd, board.0);
    let (even, odd): (u8x16<S>, u8x16<S>) = (words.bitcast(), (words >> 4).bitcast());
    even.zip_low(odd) & 15
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;

    use super::*;
    use crate::puzzle::{Puzzle, Space};

    #[test]
    fn vectors_find_the_place_that_the_general_code_finds() {
        for name in ["slide", "tiles"] {
            let puzzle = Puzzle::built_in(name).unwrap().with_pairs();
            let (renaming, space) = (Renaming::new(&puzzle), Space::standard(&puzzle));
            let simd = vectors(&renaming);
            for number in 0..2000 {
                let [start, target] = [181, 7919].map(|step| space.board(number * step % 362_880));
                let (_, column) = renaming.locate(start, target).unwrap();
                assert_eq!(renaming.start_of(space.board(column as u64), target), start);
                // Changing one tile repeats another, or brings in one that the puzzle lacks.
                for start in [start, Board(start.0 ^ 1 << (number % 40))] {
                    let expected = renaming.locate(start, target);
                    assert!(
                        simd.is_none_or(|simd| locate(simd, &renaming, start, target) == expected)
                    );
                    assert_eq!(locate(Fallback::new(), &renaming, start, target), expected);
                }
            }
        }
    }
}
