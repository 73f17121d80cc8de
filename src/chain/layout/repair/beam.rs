//! A beam search that repeatedly fixes the first collision. After each round it keeps the few
//! attempts that place the most edges before their next collision.
//!
//! When two edges collide, only a change to one of them or to an edge between them can separate
//! them. Each round makes one such change, so the first round that reaches the end of the chain has
//! the fewest changes that this search can find. The search then restarts with a wider beam, as
//! long as the budget lasts.

use std::cmp::Reverse;

use super::{BestRepair, RepairInput};
use crate::chain::geometry::{Bounds, Heading};
use crate::chain::layout::observer::WorkBudget;
use crate::chain::layout::partial::PartialLayout;

/// The base number of edges, counting back from a collision, that the search tries to change. Twice
/// the width of the beam is added to it.
const LOOK_BACK: usize = 10;
/// The search always tries the lengths within this distance of the edge's typed length.
const NEARBY: i64 = 3;
const WIDEST: usize = 1024;

/// A change to one edge's length in one of the previous round's attempts.
struct BeamCandidate {
    parent: usize,
    edge: usize,
    length: u32,
    /// The number of edges that can be placed before the first collision, after this change.
    simple_edges: usize,
    total_change: u64,
}

pub(super) fn search(best: &mut BestRepair, budget: &mut WorkBudget) {
    // Each change takes one round, and each round reads the whole chain. For a huge chain with many
    // collisions, that exceeds the budget, and trying would only fill memory with copies.
    if (best.lower_bound as u64 - 1) * best.lengths.len() as u64 >= budget.left() {
        return;
    }
    let mut width = 1;
    while width <= WIDEST && !budget.is_spent() && !best.is_fewest() {
        if let Some(lengths) = run(best.typed, width, best.change.edges, budget) {
            best.offer(lengths);
        }
        width *= 4;
    }
}

fn run(
    typed: &RepairInput,
    width: usize,
    rounds: usize,
    budget: &mut WorkBudget,
) -> Option<Vec<u32>> {
    let mut beam = vec![typed.lengths.to_vec()];
    for _ in 0..rounds {
        let mut candidates = Vec::new();
        for (parent, lengths) in beam.iter_mut().enumerate() {
            branch(typed, parent, lengths, LOOK_BACK + 2 * width, &mut candidates, budget);
        }
        candidates
            .sort_by_key(|candidate| (Reverse(candidate.simple_edges), candidate.total_change));
        let apply = |candidate: &BeamCandidate| {
            let mut lengths = beam[candidate.parent].clone();
            lengths[candidate.edge] = candidate.length;
            lengths
        };
        let farthest = candidates.first()?;
        if farthest.simple_edges == typed.lengths.len() {
            return Some(apply(farthest));
        }
        beam = candidates.iter().take(width).map(apply).collect();
    }
    None
}

/// Appends to `candidates` the single-edge changes to `lengths` that get past its first collision.
/// Only the best two changes for each edge are added.
fn branch(
    typed: &RepairInput,
    parent: usize,
    lengths: &mut [u32],
    look_back: usize,
    candidates: &mut Vec<BeamCandidate>,
    budget: &mut WorkBudget,
) {
    let mut partial = PartialLayout::new();
    let Some(obstacle) = partial.extend(&typed.headings, lengths, budget) else {
        return;
    };
    let blocked = partial.edges();
    let head = partial.head();
    let colliding =
        Bounds::between(head, head.step(typed.headings[blocked], lengths[blocked].into()));
    let total_change = typed.change(lengths).total;
    budget.spend(lengths.len());

    for edge in (obstacle.edge..=blocked).rev().take(look_back) {
        let was = lengths[edge];
        if was != typed.lengths[edge] {
            continue;
        }
        let first = candidates.len();
        for length in
            worth_trying(was, typed.headings[edge], colliding, obstacle.bounds, typed.longest)
        {
            lengths[edge] = length;
            partial.truncate(edge);
            partial.extend(&typed.headings, lengths, budget);
            if partial.edges() > blocked {
                let total_change = total_change + u64::from(was.abs_diff(length));
                candidates.push(BeamCandidate {
                    parent,
                    edge,
                    length,
                    simple_edges: partial.edges(),
                    total_change,
                });
            }
        }
        lengths[edge] = was;
        candidates[first..]
            .sort_by_key(|candidate| (Reverse(candidate.simple_edges), candidate.total_change));
        candidates.truncate(first + 2);
    }
}

/// Returns the new lengths to try for an edge of length `was`: those close to `was`, and those that
/// move the colliding edge just past the obstacle or just short of it.
fn worth_trying(
    was: u32,
    heading: Heading,
    colliding: Bounds,
    obstacle: Bounds,
    longest: u32,
) -> Vec<u32> {
    let back = heading.opposite();
    let past = (obstacle.side(heading) - colliding.side(back)) * heading.sign() + 1;
    let short_of = (obstacle.side(back) - colliding.side(heading)) * heading.sign() - 1;
    let shifts = (-NEARBY..=NEARBY).chain(past..=past + NEARBY).chain(short_of - NEARBY..=short_of);
    let lengths = shifts.filter_map(|shift| u32::try_from(i64::from(was) + shift).ok());
    let mut lengths: Vec<_> =
        lengths.filter(|&length| length != was && (1..=longest).contains(&length)).collect();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}
