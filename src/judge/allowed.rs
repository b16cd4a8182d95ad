//! Whether a case is at a distance that its problem allows.

use crate::oracle::{Oracle, OracleError};
use crate::problem::Allowed;
use crate::puzzle::{Case, Distance};

/// The distance of the case if `allowed` rules it out. Where only the easiest cases are ruled out,
/// a search ends as soon as it has passed their distances.
pub(super) fn forbidden_distance(
    oracle: &Oracle,
    allowed: &Allowed,
    case: Case,
) -> Result<Option<Distance>, OracleError> {
    let allows_every_far_case = allowed.impossible && *allowed.moves.end() == u32::MAX;
    let distance = match allowed.moves.start().checked_sub(1) {
        None if allows_every_far_case => return Ok(None),
        Some(too_near) if allows_every_far_case => oracle.bounded_distance(case, too_near)?,
        _ => oracle.distance(case)?,
    };
    Ok((!allowed.contains(distance)).then_some(distance))
}
