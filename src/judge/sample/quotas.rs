//! Splits a number of cases evenly over distances and piece counts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::request::{Mix, Request};
use crate::puzzle::{Distance, Space};

/// The cases of one distance and one piece count.
type Stratum = (Distance, Space);

/// How many cases each group gives to a spread, easiest first. `sizes` tells how many each has.
pub(super) fn spread(
    request: &Request<'_>,
    sizes: impl Iterator<Item = (Stratum, u64)>,
) -> Vec<(Stratum, u64)> {
    let mut by_distance: BTreeMap<Distance, Vec<(Space, u64)>> = BTreeMap::new();
    for ((distance, space), size) in sizes {
        by_distance.entry(distance).or_default().push((space, size));
    }
    let total = |groups: &[(Space, u64)]| groups.iter().map(|&(_, size)| size).sum();
    let levels =
        Vec::from_iter(by_distance.iter().map(|(&distance, groups)| (distance, total(groups))));
    let least = match request.mix {
        Mix::Covering => levels.len() + request.spaces.len() - 1,
        _ => 0,
    };
    let quotas =
        leaning(request.count, least as u64, request.problem.output.impossible_above, &levels);
    let (mut by_space, mut all) = (BySpace::default(), Vec::new());
    for ((distance, groups), quota) in by_distance.into_iter().zip(quotas) {
        let shares = by_space.split(quota, groups).into_iter();
        all.extend(shares.map(|(space, quota)| ((distance, space), quota)));
    }
    all
}

/// As [`by_distance`] for `count` cases, or for `least` if that is more, but with more cases at the
/// problem's `limit` and just above it. A solver whose bound is off by one fails only there. Each
/// of the two gets about a sixth of the cases beyond `least`.
fn leaning(count: u64, least: u64, limit: Option<u32>, levels: &[(Distance, u64)]) -> Vec<u64> {
    let portion = count.saturating_sub(least).saturating_add(2) / 6;
    let is_at_limit = |distance: Distance| {
        limit
            .zip(distance.moves())
            .is_some_and(|(limit, moves)| matches!(moves.checked_sub(limit), Some(0 | 1)))
    };
    let extra = |&(distance, size): &(Distance, u64)| {
        if is_at_limit(distance) { portion.min(size) } else { 0 }
    };
    let rest = Vec::from_iter(levels.iter().map(|level| (level.0, level.1 - extra(level))));
    let quotas = by_distance(count.max(least) - levels.iter().map(extra).sum::<u64>(), &rest);
    quotas.into_iter().zip(levels).map(|(quota, level)| quota + extra(level)).collect()
}

/// How many of `total` cases each distance gets. `levels` tells how many each has. If some must go
/// without, the order of preference is the diameter, 0, impossible, and then whichever is farthest
/// from those that were taken.
fn by_distance(total: u64, levels: &[(Distance, u64)]) -> Vec<u64> {
    let solvable = levels.iter().filter(|(distance, _)| *distance != Distance::Impossible).count();
    let mut order = Vec::new();
    for extreme in [solvable.saturating_sub(1), 0, solvable] {
        if extreme < levels.len() && !order.contains(&extreme) {
            order.push(extreme);
        }
    }
    let mut gaps: Vec<usize> = (0..solvable).map(|level| level.min(solvable - 1 - level)).collect();
    while let Some((next, 1..)) = gaps.iter().copied().enumerate().max_by_key(|&(_, gap)| gap) {
        order.push(next);
        gaps.iter_mut().enumerate().for_each(|(level, gap)| *gap = level.abs_diff(next).min(*gap));
    }
    let capacities: Vec<u64> = order.iter().map(|&level| levels[level].1).collect();
    let mut quotas = vec![0; levels.len()];
    order
        .into_iter()
        .zip(share(total, &capacities))
        .for_each(|(level, quota)| quotas[level] = quota);
    quotas
}

/// Remembers how many cases each piece count has had, so that all get their turn over a plan.
#[derive(Default)]
struct BySpace {
    used: BTreeMap<Space, u64>,
}

impl BySpace {
    /// Splits the `total` of one distance among `groups`, which tell how many cases each piece
    /// count has there. What does not divide evenly goes to the counts that have had least. Among
    /// those it goes to the most extreme counts, since they occur at few distances.
    fn split(&mut self, total: u64, mut groups: Vec<(Space, u64)>) -> Vec<(Space, u64)> {
        groups.sort_by_key(|&(space, _)| {
            let extremity = match space {
                Space::Pieces { cells, pieces } => cells.abs_diff(2 * pieces),
                Space::Masks { .. } | Space::Arrangements(_) | Space::Twisted(_) => 0,
            };
            (self.used.get(&space).copied().unwrap_or(0), Reverse((extremity, space)))
        });
        let quotas = share(total, &groups.iter().map(|&(_, size)| size).collect::<Vec<_>>());
        for ((space, size), quota) in groups.iter_mut().zip(quotas) {
            *self.used.entry(*space).or_default() += quota;
            *size = quota;
        }
        groups
    }
}

/// Splits `total` as evenly as the capacities allow. The earlier places get what does not divide.
fn share(mut total: u64, capacities: &[u64]) -> Vec<u64> {
    let mut shares = vec![0; capacities.len()];
    loop {
        let open =
            shares.iter().zip(capacities).filter(|(share, capacity)| share < capacity).count();
        if open == 0 || total == 0 {
            return shares;
        }
        let portion = (total / open as u64).max(1);
        for (share, capacity) in shares.iter_mut().zip(capacities) {
            let given = portion.min(capacity - *share).min(total);
            *share += given;
            total -= given;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_even_within_the_capacities() {
        assert_eq!(share(10, &[1, 100, 100]), [1, 5, 4]);
        assert_eq!(share(10, &[2, 0, 3]), [2, 0, 3]);
    }

    #[test]
    fn scarce_cases_go_to_the_extremes_and_then_to_the_middle() {
        let distances = (0..5).map(Distance::Moves).chain([Distance::Impossible]);
        let levels = Vec::from_iter(distances.map(|distance| (distance, 9)));
        assert_eq!(by_distance(1, &levels), [0, 0, 0, 0, 1, 0]);
        assert_eq!(by_distance(4, &levels), [1, 0, 1, 0, 1, 1]);
    }
}
