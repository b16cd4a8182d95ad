//! Ranks the masks that have a given number of set bits, in ascending order.
//!
//! This is the combinatorial number system: the k-th set bit from the bottom, at position p, adds
//! C(p, k) to the rank.
//!
//! `build.rs` writes the look-ups. `BINOMIAL` is Pascal's triangle. `LOW_BYTE`, `MIDDLE_BYTE` and
//! `HIGH_BYTE` cover the low 24 bits of a mask, and are indexed by the number of set bits below the
//! byte and then by the byte. An entry holds the byte's share of the rank in its low 24 bits and
//! the byte's number of set bits above them, so one sum carries both.

include!(concat!(env!("OUT_DIR"), "/rank_tables.rs"));

const TABLE_BITS: u32 = 24;

pub(crate) fn binomial(n: u32, k: u32) -> u64 {
    if k > n { 0 } else { BINOMIAL[(n * (n + 1) / 2 + k) as usize] }
}

#[inline(always)]
pub(crate) fn rank_and_pieces(mask: u64) -> (u64, u32) {
    let byte = |position: u32| usize::from((mask >> (8 * position)) as u8);
    let mut sum = LOW_BYTE[0][byte(0)];
    sum += MIDDLE_BYTE[(sum >> TABLE_BITS) as usize][byte(1)];
    if mask >> 16 != 0 {
        sum += HIGH_BYTE[(sum >> TABLE_BITS) as usize][byte(2)];
    }
    let (mut rank, mut pieces) = (u64::from(sum % (1 << TABLE_BITS)), sum >> TABLE_BITS);
    for position in set_bits(mask >> TABLE_BITS << TABLE_BITS) {
        pieces += 1;
        rank += binomial(position as u32, pieces);
    }
    (rank, pieces)
}

/// The mask of this rank among those with so many `pieces`. The rank must be below C(64, pieces).
pub(crate) fn unrank(mut rank: u64, pieces: u32) -> u64 {
    let (mut mask, mut position) = (0, u64::BITS);
    for piece in (1..=pieces).rev() {
        while binomial(position, piece) > rank {
            position -= 1;
        }
        rank -= binomial(position, piece);
        mask |= 1 << position;
    }
    mask
}

/// The mask of the next rank (Gosper's hack). Past the last mask the result means nothing.
pub(crate) fn successor(mask: u64) -> u64 {
    let carried = mask.wrapping_add(mask & mask.wrapping_neg());
    carried | ((mask ^ carried) >> 2).wrapping_shr(mask.trailing_zeros())
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
