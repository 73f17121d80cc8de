//! Lays the edges in order, in linear time, keeping the few attempts that have changed fewest.
//!
//! This is the outward layout with a short memory. A *walker* knows its last few edges exactly,
//! and all older ones only as a solid box. An edge that meets neither meets nothing, so the chain
//! is simple. Where the typed length will not do, the edge can end beyond the box of everything,
//! as in outward, and a walker that is free to do so is always kept.
//!
//! The catch is that a changed edge may be only so long, so the box must stay narrower than that.
//! Walkers therefore pay for the room that they use up, as well as for their changes.

use super::RepairInput;
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::layout::observer::Budget;

/// How many edges on each axis a walker knows exactly.
const RECENT: usize = 8;
/// How many later edges on its own axis an edge may make room for.
const LOOK_AHEAD: usize = 5;
/// What room is worth, against changes. This and the next were found by trial.
const ROOM_PRICE: f64 = 0.006;
/// What it is worth to have nothing in sight ahead, and again to have the next typed length fit.
const CLEARANCE_PRICE: f64 = 0.5;
/// The clearance when nothing lies ahead: farther than any box is wide.
const OPEN: i64 = 1 << 40;

/// One attempt, part of the way along.
#[derive(Clone)]
struct PartialRepair {
    /// The last edges on each axis, each in the place of the one that it outdated.
    recent: [[Bounds; RECENT]; 2],
    older: Bounds,
    whole: Bounds,
    head: Point,
    /// The longest that the next edge can be without meeting anything.
    clearance: i64,
    changes: u32,
}

/// One length for one walker's next edge, and where that leaves it.
struct NextEdge {
    walker: u8,
    length: u32,
    head: Point,
    clearance: i64,
    changes: u32,
    cost: f64,
}

/// A repair by so many `walkers`, unless they all run out of room or the search is cancelled.
pub(super) fn search(typed: &RepairInput, walkers: u8, budget: &Budget) -> Option<Vec<u32>> {
    // Beside a small box a long edge would overshoot and widen it. Along the side of a big one it
    // keeps its length for nothing, so start with an imaginary square, less the room to grow.
    let longest = i64::from(typed.longest);
    let to_grow = (typed.lengths.len() as i64 * 35 / 100).max(longest / 5);
    let side = (3 * i64::from(*typed.lengths.iter().max()?)).min(longest - to_grow);
    // A tightly wound chain needs all the room that there is.
    [side, 0]
        .into_iter()
        .find_map(|side| walk(typed, PartialRepair::on_square(side), walkers.into(), budget))
}

fn walk(
    typed: &RepairInput,
    first: PartialRepair,
    most: usize,
    budget: &Budget,
) -> Option<Vec<u32>> {
    let edges = typed.lengths.len();
    let mut walkers = vec![first];
    // For each edge, `most` places: the walker that each came from, and the length that it took.
    let mut history = Vec::with_capacity(edges * most);
    let mut steps = Vec::new();
    for edge in 0..edges {
        let overshoots = overshoots(typed, edge);
        for (index, walker) in (0..).zip(&mut walkers) {
            walker.older = walker.older.union(*walker.place_of(edge));
            let heading = typed.headings[edge];
            let outward = walker.whole.side(heading) - walker.head.along(heading);
            let beyond = overshoots.iter().map(|more| outward.abs() + 1 + more);
            let lengths = [typed.lengths[edge].into(), 1].into_iter().chain(beyond);
            steps.extend(lengths.filter_map(|length| walker.step(index, typed, edge, length)));
        }
        keep_best(&mut steps, most);
        if steps.is_empty() || budget.is_spent() {
            return None;
        }
        history.extend(steps.iter().map(|step| (step.walker, step.length)));
        history.resize((edge + 1) * most, (0, 0));
        let take = |step: NextEdge| walkers[usize::from(step.walker)].after(edge, &step);
        walkers = steps.drain(..).map(take).collect();
    }

    let mut walker = (0..walkers.len()).min_by_key(|&walker| walkers[walker].changes)?;
    let mut lengths = vec![0; edges];
    for (length, taken) in lengths.iter_mut().zip(history.chunks(most)).rev() {
        (walker, *length) = (taken[walker].0.into(), taken[walker].1);
    }
    Some(lengths)
}

/// What is worth adding to the outward length, so that later edges can keep their typed ones.
fn overshoots(typed: &RepairInput, edge: usize) -> Vec<i64> {
    let mut overshoots = vec![0];
    let (mut back, mut farthest_back) = (0, 0);
    let same_axis = (edge + 2..typed.lengths.len()).step_by(2);
    for later in same_axis.take(LOOK_AHEAD) {
        let same_way = typed.headings[later].sign() * typed.headings[edge].sign();
        back -= same_way * i64::from(typed.lengths[later]);
        // Leave room for edges that come back, or stop short if the next one goes on.
        if back > farthest_back || later == edge + 2 {
            overshoots.push(back);
        }
        farthest_back = farthest_back.max(back);
    }
    overshoots
}

/// Keeps the `most` cheapest steps that end in different places, with a place saved for one that
/// has nothing ahead: that walker can always go outward, whatever traps the others.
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
    /// At the origin, just above the top left corner of a solid square.
    fn on_square(side: i64) -> Self {
        let square = Bounds::between(Point { x: 0, y: -1 }, Point { x: side, y: -1 - side });
        let mut recent = [[square; RECENT]; 2];
        // The start stands in for a vertical edge before the first.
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

    /// Tries a length for `edge`. Fails on a collision, a dead end, or a box that is too wide.
    fn step(&self, walker: u8, typed: &RepairInput, edge: usize, length: i64) -> Option<NextEdge> {
        if !(1..=self.clearance).contains(&length) {
            return None;
        }
        let head = self.head.step(typed.headings[edge], length);
        let whole = self.whole.including(head);
        // An edge is shorter than its box is wide, so this also keeps lengths within the limit.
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
        // Room is dearer the less there is of it, and the more edges have yet to share it.
        let left = (typed.lengths.len() - edge) as f64;
        let [across, up] = room.map(|room| left * left * left / (room * room));
        let hindrances = u8::from(clearance < OPEN) + u8::from(clearance < i64::from(wanted));
        Some(NextEdge {
            walker,
            length: length as u32,
            head,
            clearance,
            changes,
            cost: f64::from(changes)
                + ROOM_PRICE * (across + up)
                + CLEARANCE_PRICE * f64::from(hindrances),
        })
    }

    /// How far an edge can go from `head`. Only the edges across its way need a look, since one
    /// along its way would be met at a joint with those.
    fn clearance_at(&self, head: Point, heading: Heading) -> i64 {
        let ray = Bounds::between(head.step(heading, 1), head.step(heading, OPEN));
        let across = &self.recent[usize::from(heading.is_horizontal())];
        let in_the_way = across.iter().chain([&self.older]).filter(|it| it.meets(ray));
        in_the_way
            .map(|it| (it.side(heading.opposite()) - head.along(heading)) * heading.sign() - 1)
            .fold(OPEN, i64::min)
    }

    fn after(&self, edge: usize, step: &NextEdge) -> Self {
        let mut walker = Self {
            whole: self.whole.including(step.head),
            head: step.head,
            clearance: step.clearance,
            changes: step.changes,
            ..*self
        };
        *walker.place_of(edge) = Bounds::between(self.head, step.head);
        walker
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

    fn walked(typed: &Chain, walkers: u8, observer: Observer) -> Option<Chain> {
        let lengths =
            search(&RepairInput::new(typed), walkers, &observer.budget(Budget::UNLIMITED))?;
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
        fn a_walk_is_simple_and_within_the_limit(typed in any_chain(100..300, 9), scale in prop::sample::select(vec![1, 30]), walkers in 1..9_u8) {
            let typed = typed.with_lengths(typed.lengths().iter().map(|length| length * scale).collect());
            let walked = walked(&typed, walkers, Observer::none());
            // It may run out of room, and too many such cases fail the test.
            prop_assume!(walked.is_some());
            let walked = walked.unwrap();
            prop_assert!(is_simple_by_painting(&walked));
            prop_assert!(walked.lengths().iter().all(|length| (1..=typed.longest_repair()).contains(length)));
        }
    }
}
