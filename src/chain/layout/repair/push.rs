//! A local search that restores the typed (input) lengths of edges, in a layout that stays simple
//! at every step.
//!
//! To resize an edge, the search pushes one of its ends and holds the other still. The push also
//! moves the pieces that are in the way, and the pieces that are connected by *rigid* edges, which
//! are edges that must keep their length. The push fails if it would move the held end.
//!
//! Edges that have their typed length are normally rigid. To keep the layout changing, each pass
//! releases a few of them, and makes a small random change to the edges that it could not restore.
//! Fewer edges are released as the budget runs out.

use std::collections::BinaryHeap;

use super::{BestRepair, RepairInput};
use crate::chain::layout::observer::WorkBudget;
use crate::chain::layout::sliding::{Axis, SlidingLayout, Visibility};
use crate::seeded::SeededRng;

/// The number of edges with their typed length, out of every thousand, that the first pass allows
/// to change.
const FIRST_RELEASE: u64 = 50;
/// The cost, in budget units, of pushing one piece.
const PUSH_WORK: usize = 20;

/// The limits on how much each step of the push search may move.
#[derive(Clone, Copy)]
pub(super) struct PushOptions {
    /// A push fails if it would move more pieces than this.
    most_moved: usize,
    /// The maximum random change to the length of an edge that could not be restored.
    nudge: i64,
}

impl PushOptions {
    /// The options for short chains, with no limit on the number of pieces that a push moves.
    pub const FAR: Self = Self { most_moved: usize::MAX, nudge: 10 };
    /// The options for long chains. There, one push that moves many pieces costs as much as
    /// hundreds of small pushes, and gains no more than one of them.
    pub const NEAR: Self = Self { most_moved: 16, nudge: 32 };
}

pub(super) fn search(
    mut sliding: SlidingLayout,
    style: PushOptions,
    best: &mut BestRepair,
    rng: &mut SeededRng,
    budget: &mut WorkBudget,
) {
    let typed = best.typed;
    let whole_budget = budget.left().max(1);
    for axis in Axis::BOTH.into_iter().cycle() {
        if budget.is_spent() || best.is_fewest() {
            return;
        }
        if rng.chance(50) {
            sliding.mirror(axis);
        }
        let release = (FIRST_RELEASE * budget.left() / whole_budget) as usize;
        let mut pass = PushPass::new(&mut sliding, axis, typed, budget);
        pass.most_moved = style.most_moved;
        let (mut right, mut wrong): (Vec<_>, Vec<_>) =
            pass.edges(axis).partition(|&edge| pass.has_typed_length(edge));
        rng.shuffle(&mut wrong);
        right.retain(|&edge| {
            pass.rigid[edge] = rng.below(1000) >= release;
            !pass.rigid[edge]
        });
        // Restore the released edges last, so that other edges can use their space first.
        wrong.extend(right);
        wrong.retain(|&edge| {
            pass.rigid[edge] = pass.resize(edge, typed.lengths[edge].into(), budget).is_ok();
            !pass.rigid[edge]
        });
        for edge in wrong {
            let length = pass.sliding.length(edge) + rng.between(-style.nudge, style.nudge);
            pass.approach(edge, length.clamp(1, typed.longest.into()), budget);
        }
        best.offer(sliding.lengths());
    }
}

/// Reduces the total change in length. It moves each changed edge toward its typed length, while
/// all the other edges keep their lengths.
pub(super) fn polish(best: &mut BestRepair, budget: &mut WorkBudget) {
    let typed = best.typed;
    let mut sliding = SlidingLayout::new(typed.chain.turns(), &best.lengths);
    while !budget.is_spent() {
        let before = best.change;
        for axis in Axis::BOTH {
            let mut pass = PushPass::new(&mut sliding, axis, typed, budget);
            pass.rigid.fill(true);
            for edge in pass.edges(axis) {
                pass.rigid[edge] = false;
                pass.approach(edge, typed.lengths[edge].into(), budget);
                pass.rigid[edge] = true;
            }
        }
        best.offer(sliding.lengths());
        if best.change == before {
            return;
        }
    }
}

/// The state of one pass of pushes along one axis. Every push is toward smaller coordinates.
struct PushPass<'a> {
    sliding: &'a mut SlidingLayout,
    visibility: Visibility,
    typed: &'a RepairInput<'a>,
    /// A flag for each edge, which is true if the edge must keep its length.
    rigid: Vec<bool>,
    most_moved: usize,
    /// The distance that the current push would move each piece.
    shifts: Vec<i64>,
    moved: Vec<usize>,
    queue: BinaryHeap<(i64, usize)>,
}

/// The error from a failed push. It holds the distance by which the push was too long.
struct Overshoot(i64);

impl<'a> PushPass<'a> {
    fn new(
        sliding: &'a mut SlidingLayout,
        axis: Axis,
        typed: &'a RepairInput,
        budget: &mut WorkBudget,
    ) -> Self {
        Self {
            visibility: sliding.visibility(axis, budget),
            typed,
            rigid: vec![false; sliding.edges()],
            most_moved: usize::MAX,
            shifts: vec![0; sliding.positions.len()],
            moved: Vec::new(),
            queue: BinaryHeap::new(),
            sliding,
        }
    }

    fn edges(&self, axis: Axis) -> impl Iterator<Item = usize> + use<> {
        (axis as usize..self.sliding.edges()).step_by(2)
    }

    fn has_typed_length(&self, edge: usize) -> bool {
        self.sliding.length(edge) == i64::from(self.typed.lengths[edge])
    }

    /// Resizes `edge` to be as close to `length` as possible.
    fn approach(&mut self, edge: usize, length: i64, budget: &mut WorkBudget) {
        let mut length = length;
        while let Err(Overshoot(excess)) = self.resize(edge, length, budget) {
            length -= excess * (length - self.sliding.length(edge)).signum();
        }
    }

    /// Resizes `edge` to exactly `length`. If that fails, the layout is unchanged.
    fn resize(
        &mut self,
        edge: usize,
        length: i64,
        budget: &mut WorkBudget,
    ) -> Result<(), Overshoot> {
        let growth = length - self.sliding.length(edge);
        if growth == 0 {
            return Ok(());
        } else if budget.is_spent() {
            return Err(Overshoot(growth.abs()));
        }
        let starts_low = self.sliding.positions[edge] < self.sliding.positions[edge + 2];
        let (pushed, held) =
            if starts_low == (growth > 0) { (edge, edge + 2) } else { (edge + 2, edge) };
        let outcome = self.spread(pushed, growth.abs(), held);
        budget.spend(self.moved.len() * PUSH_WORK);
        for piece in self.moved.drain(..) {
            let shift = std::mem::take(&mut self.shifts[piece]);
            if outcome.is_ok() {
                self.sliding.positions[piece] -= shift;
            }
        }
        outcome
    }

    /// Computes how far each piece must move when the piece `pushed` moves by `shift`. Fails if the
    /// piece `held`, or too many pieces, would have to move.
    ///
    /// A shift never grows as it passes from one piece to the next. So taking the largest shift
    /// first means that each piece is processed only once, as in Dijkstra's algorithm.
    fn spread(&mut self, pushed: usize, shift: i64, held: usize) -> Result<(), Overshoot> {
        self.queue.clear();
        self.queue.push((shift, pushed));
        while let Some((shift, piece)) = self.queue.pop() {
            if self.shifts[piece] > 0 {
                continue;
            } else if self.moved.len() == self.most_moved {
                return Err(Overshoot(shift));
            }
            self.shifts[piece] = shift;
            self.moved.push(piece);
            let above =
                |other: usize| self.sliding.positions[piece] - self.sliding.positions[other];
            let in_the_way =
                self.visibility.below(piece).iter().map(|&other| (other, above(other) - 1));
            let joined = self.sliding.joined_to(piece).map(|(other, edge)| {
                let slack =
                    if self.rigid[edge] { 0 } else { i64::from(self.typed.longest) + above(other) };
                (other, slack)
            });
            for (other, slack) in in_the_way.chain(joined) {
                if shift > slack && other == held {
                    return Err(Overshoot(shift - slack));
                } else if shift > slack && self.shifts[other] == 0 {
                    self.queue.push((shift - slack, other));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chain::layout::{Layout, Observer, outward};
    use crate::chain::tests::{any_chain, is_simple_by_painting};
    use crate::seeded::repeatable;

    proptest! {
        #![proptest_config(repeatable(40))]

        #[test]
        fn pushes_that_give_up_early_keep_the_chain_simple(chain in any_chain(20..80, 9), most_moved in 1..20_usize) {
            let check = |layout: &Layout| {
                assert!(is_simple_by_painting(layout.chain()));
                assert!(layout.chain().lengths().iter().all(|length| (1..=chain.longest_repair()).contains(length)));
            };
            let observer = Observer { improved: &check, ..Observer::none() };
            let typed = RepairInput::new(&chain);
            let lengths = outward::lengths(chain.turns());
            let (start, before) = (SlidingLayout::new(chain.turns(), &lengths), typed.change(&lengths));
            let mut best = BestRepair { typed: &typed, observer, lengths, change: before, lower_bound: 0 };
            let style = PushOptions { most_moved, ..PushOptions::NEAR };
            search(start, style, &mut best, &mut SeededRng::new(0), &mut observer.budget(200_000));
            prop_assert!(best.change < before);
        }
    }
}
