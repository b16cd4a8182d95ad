//! The one comparison of a heuristic's value with a number of moves.

/// The allowance for rounding, by which a sum of floats such as 3.0000000000000004 still counts as 3.
const ROUNDING: f64 = 1e-5;

/// Whether the value is above so many moves by more than rounding explains.
#[inline]
pub(super) fn exceeds(value: f64, moves: u32) -> bool {
    value > f64::from(moves) + ROUNDING
}
