//! A linear-time search that places the edges in order. After each edge it keeps the few attempts
//! that have changed the fewest lengths.
//!
//! This is the outward layout, extended to remember recent edges. Each attempt ([`PartialRepair`],
//! stores its last few edges exactly, and all older edges only as one
//! bounding box. A new edge that avoids both cannot meet any edge, so the chain is simple. If an
//! edge's typed length does not fit, the edge can end outside the bounding box of the whole chain,
//! as in the outward layout. If any attempt is free to do that, one such attempt is always kept.
//!
//! A changed edge has a maximum length, so the bounding box must stay smaller than that length. An
//! attempt's cost therefore includes the space that it has used, as well as its changes.

use super::RepairInput;
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::layout::observer::WorkBudget;

/// The number of recent edges on each axis that an attempt stores exactly.
const RECENT: usize = 8;
/// The number of later edges on the same axis that are considered when choosing an edge's length.
const LOOK_AHEAD: usize = 5;
/// The weight of used space in an attempt's cost, where one changed edge costs 1. This value and
/// [`CLEARANCE_PRICE`] were found by experiment.
const ROOM_PRICE: f64 = 0.006;
/// The cost of having any obstacle in the direction of the next edge. It is charged a second time
/// if the next edge's typed length does not fit.
const CLEARANCE_PRICE: f64 = 0.5;
/// The clearance when there is no obstacle ahead. It is greater than the width of any box.
const OPEN: i64 = 1 << 40;

/// One attempt at a repair, in which only the first edges have been placed.
#[derive(Clone)]
struct PartialRepair {
    /// The most recent edges on each axis. Each array is a ring buffer, in which a new edge
    /// replaces the oldest.
    recent: [[Bounds; RECENT]; 2],
    /// The bounding box of the edges that are no longer in `recent`, and of the starting square.
    older: Bounds,
    whole: Bounds,
    head: Point,
    /// The maximum length that the next edge can have without a collision.
    clearance: i64,
    changes: u32,
}

/// A candidate length for the next edge of one attempt, and the state that it would lead to.
struct NextEdge {
    attempt: u8,
    length: u32,
    head: Point,
    clearance: i64,
    changes: u32,
    cost: f64,
}

/// Returns the lengths of a repair, found by keeping up to `attempts` attempts at a time. Returns
/// `None` if all the attempts run out of space, or the search is cancelled.
pub(super) fn search(typed: &RepairInput, attempts: u8, budget: &WorkBudget) -> Option<Vec<u32>> {
    // A long edge next to a small bounding box would extend past the box and enlarge it. Next to a
    // large box, it can keep its length at no cost. So start with an imaginary square, which is
    // small enough to leave the box room to grow.
    let longest = i64::from(typed.longest);
    let to_grow = (typed.lengths.len() as i64 * 35 / 100).max(longest / 5);
    let side = (3 * i64::from(*typed.lengths.iter().max()?)).min(longest - to_grow);
    // If that fails, try again without the square. A tight spiral needs all the available space.
    [side, 0]
        .into_iter()
        .find_map(|side| walk(typed, PartialRepair::on_square(side), attempts.into(), budget))
}

fn walk(
    typed: &RepairInput,
    first: PartialRepair,
    most: usize,
    budget: &WorkBudget,
) -> Option<Vec<u32>> {
    let edges = typed.lengths.len();
    let mut attempts = vec![first];
    // The history has `most` entries for each edge. Each entry holds the index of an attempt's
    // parent, and the length that the attempt gave the edge.
    let mut history = Vec::with_capacity(edges * most);
    let mut steps = Vec::new();
    for edge in 0..edges {
        let overshoots = overshoots(typed, edge);
        for (index, attempt) in (0..).zip(&mut attempts) {
            attempt.older = attempt.older.union(*attempt.place_of(edge));
            let heading = typed.headings[edge];
            let outward = attempt.whole.side(heading) - attempt.head.along(heading);
            let beyond = overshoots.iter().map(|more| outward.abs() + 1 + more);
            let lengths = [typed.lengths[edge].into(), 1].into_iter().chain(beyond);
            steps.extend(lengths.filter_map(|length| attempt.step(index, typed, edge, length)));
        }
        keep_best(&mut steps, most);
        if steps.is_empty() || budget.is_spent() {
            return None;
        }
        history.extend(steps.iter().map(|step| (step.attempt, step.length)));
        history.resize((edge + 1) * most, (0, 0));
        let take = |step: NextEdge| attempts[usize::from(step.attempt)].after(edge, &step);
        attempts = steps.drain(..).map(take).collect();
    }

    let mut attempt = (0..attempts.len()).min_by_key(|&attempt| attempts[attempt].changes)?;
    let mut lengths = vec![0; edges];
    for (length, taken) in lengths.iter_mut().zip(history.chunks(most)).rev() {
        (attempt, *length) = (taken[attempt].0.into(), taken[attempt].1);
    }
    Some(lengths)
}

/// Returns the amounts to try adding to the length that the outward layout would give `edge`, so
/// that later edges can keep their typed lengths. An amount can be negative.
fn overshoots(typed: &RepairInput, edge: usize) -> Vec<i64> {
    let mut overshoots = vec![0];
    let (mut back, mut farthest_back) = (0, 0);
    let same_axis = (edge + 2..typed.lengths.len()).step_by(2);
    for later in same_axis.take(LOOK_AHEAD) {
        let same_way = typed.headings[later].sign() * typed.headings[edge].sign();
        back -= same_way * i64::from(typed.lengths[later]);
        // Leave room for later edges that come back in the opposite direction. If the next edge on
        // this axis continues in the same direction, also try stopping short.
        if back > farthest_back || later == edge + 2 {
            overshoots.push(back);
        }
        farthest_back = farthest_back.max(back);
    }
    overshoots
}

/// Reduces `steps` to the `most` cheapest that end at different points. One slot is reserved for a
/// step with no obstacle ahead, because that attempt can continue outward even if all the others
/// reach dead ends.
fn keep_best(steps: &mut Vec<NextEdge>, most: usize) {
    steps.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    let (mut kept, mut lacks_open) = (0, true);
    for index in 0..steps.len() {
        let step = &steps[index];
        let is_first_open = lacks_open && step.clearance == OPEN;
        let fits = kept + usize::from(lacks_open) < most;
        if is_first_open || fits && steps[..kept].iter().all(|other| other.head != step.head) {
            lacks_open &= !is_first_open;
            steps.swap(kept, index);
            kept += 1;
        }
    }
    steps.truncate(kept);
}

impl PartialRepair {
    /// Creates an attempt that starts at the origin, just above the top left corner of an imaginary
    /// solid square with the given side.
    fn on_square(side: i64) -> Self {
        let square = Bounds::between(Point { x: 0, y: -1 }, Point { x: side, y: -1 - side });
        let mut recent = [[square; RECENT]; 2];
        // Treat the start point as a vertical edge that comes before the first edge.
        recent[1][RECENT - 1] = Bounds::of(Point::ORIGIN);
        Self {
            recent,
            older: square,
            whole: square.including(Point::ORIGIN),
            head: Point::ORIGIN,
            clearance: OPEN,
            changes: 0,
        }
    }

    fn place_of(&mut self, edge: usize) -> &mut Bounds {
        &mut self.recent[edge % 2][edge / 2 % RECENT]
    }

    /// Returns the result of giving `edge` this length. Returns `None` if the edge collides, leaves
    /// no room for the next edge, or makes the bounding box too large.
    fn step(&self, attempt: u8, typed: &RepairInput, edge: usize, length: i64) -> Option<NextEdge> {
        if !(1..=self.clearance).contains(&length) {
            return None;
        }
        let head = self.head.step(typed.headings[edge], length);
        let whole = self.whole.including(head);
        // An edge is shorter than the bounding box, so limiting the size of the box also keeps
        // every length within the limit.
        let room =
            [whole.width(), whole.height()].map(|used| f64::from(typed.longest) - used as f64);
        let (clearance, wanted) = match typed.headings.get(edge + 1) {
            Some(&next) => (self.clearance_at(head, next), typed.lengths[edge + 1]),
            None => (OPEN, 0),
        };
        if clearance < 1 || room[0] < 1.0 || room[1] < 1.0 {
            return None;
        }
        let changes = self.changes + u32::from(length != i64::from(typed.lengths[edge]));
        // Space costs more when less of it remains, and when more edges must still fit in it.
        let left = (typed.lengths.len() - edge) as f64;
        let [across, up] = room.map(|room| left * left * left / (room * room));
        let hindrances = u8::from(clearance < OPEN) + u8::from(clearance < i64::from(wanted));
        Some(NextEdge {
            attempt,
            length: length as u32,
            head,
            clearance,
            changes,
            cost: f64::from(changes)
                + ROOM_PRICE * (across + up)
                + CLEARANCE_PRICE * f64::from(hindrances),
        })
    }

    /// Returns how far an edge can go from `head` without a collision. Of the recent edges, only
    /// the perpendicular ones are checked, because a parallel edge would first be hit at its joint
    /// with a perpendicular one.
    fn clearance_at(&self, head: Point, heading: Heading) -> i64 {
        let ray = Bounds::between(head.step(heading, 1), head.step(heading, OPEN));
        let across = &self.recent[usize::from(heading.is_horizontal())];
        let in_the_way = across.iter().chain([&self.older]).filter(|it| it.meets(ray));
        in_the_way
            .map(|it| (it.side(heading.opposite()) - head.along(heading)) * heading.sign() - 1)
            .fold(OPEN, i64::min)
    }

    fn after(&self, edge: usize, step: &NextEdge) -> Self {
        let mut attempt = Self {
            whole: self.whole.including(step.head),
            head: step.head,
            clearance: step.clearance,
            changes: step.changes,
            ..*self
        };
        *attempt.place_of(edge) = Bounds::between(self.head, step.head);
        attempt
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use proptest::prelude::*;

    use super::*;
    use crate::chain::layout::Observer;
    use crate::chain::tests::{any_chain, is_simple_by_painting};
    use crate::chain::{self, Chain};
    use crate::seeded::repeatable;

    fn walked(typed: &Chain, attempts: u8, observer: Observer) -> Option<Chain> {
        let lengths =
            search(&RepairInput::new(typed), attempts, &observer.budget(WorkBudget::UNLIMITED))?;
        Some(typed.with_lengths(lengths))
    }

    #[test]
    fn a_cancelled_walk_gives_up() {
        let typed = chain::parse(&"LLR".repeat(100)).unwrap();
        let cancelled = Observer { cancelled: &AtomicBool::new(true), ..Observer::none() };
        assert!(walked(&typed, 8, Observer::none()).is_some());
        assert_eq!(walked(&typed, 8, cancelled), None);
    }

    proptest! {
        #![proptest_config(repeatable(200))]

        #[test]
        fn a_walk_is_simple_and_within_the_limit(typed in any_chain(100..300, 9), scale in prop::sample::select(vec![1, 30]), attempts in 1..9_u8) {
            let typed = typed.with_lengths(typed.lengths().iter().map(|length| length * scale).collect());
            let walked = walked(&typed, attempts, Observer::none());
            // The search may run out of space. Such a case is skipped, but the test fails if too
            // many are skipped.
            prop_assume!(walked.is_some());
            let walked = walked.unwrap();
            prop_assert!(is_simple_by_painting(&walked));
            prop_assert!(walked.lengths().iter().all(|length| (1..=typed.longest_repair()).contains(length)));
        }
    }
}
