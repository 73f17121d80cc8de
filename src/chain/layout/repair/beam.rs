//! Mends the first collision, again and again, keeping the few attempts that get farthest.
//!
//! When two edges collide, only a change to them or to an edge between them can part them.
//! Each round makes one such change, so the first round that reaches the end has used the fewest
//! that this search can find. It starts over with a wider beam while the budget lasts.

use std::cmp::Reverse;

use super::{BestRepair, RepairInput};
use crate::chain::geometry::{Bounds, Heading};
use crate::chain::layout::observer::Budget;
use crate::chain::layout::partial::PartialLayout;

/// How many edges before a collision are worth changing, in a beam of 1. It grows with the beam.
const LOOK_BACK: usize = 10;
/// Lengths this near to the typed one are always tried.
const NEARBY: i64 = 3;
const WIDEST: usize = 1024;

/// One change to one attempt of the round before.
struct Candidate {
    parent: usize,
    edge: usize,
    length: u32,
    /// How many edges are then laid before the first collision.
    simple_edges: usize,
    total_change: u64,
}

pub(super) fn search(best: &mut BestRepair, budget: &mut Budget) {
    // Each change takes a round, and each round reads the whole chain. On a huge tangle that is
    // more than the budget, and trying would only fill memory with copies.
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

fn run(typed: &RepairInput, width: usize, rounds: usize, budget: &mut Budget) -> Option<Vec<u32>> {
    let mut beam = vec![typed.lengths.to_vec()];
    for _ in 0..rounds {
        let mut candidates = Vec::new();
        for (parent, lengths) in beam.iter_mut().enumerate() {
            branch(typed, parent, lengths, LOOK_BACK + 2 * width, &mut candidates, budget);
        }
        candidates
            .sort_by_key(|candidate| (Reverse(candidate.simple_edges), candidate.total_change));
        let apply = |candidate: &Candidate| {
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

/// Adds the changes to `lengths` that get past its first collision: for each edge, the best two.
fn branch(
    typed: &RepairInput,
    parent: usize,
    lengths: &mut [u32],
    look_back: usize,
    candidates: &mut Vec<Candidate>,
    budget: &mut Budget,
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
                candidates.push(Candidate {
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

/// Lengths near the old one, and those that carry the colliding edge just clear of the obstacle.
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
