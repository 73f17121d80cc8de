//! The greedy solver. It is the first idea that most people have, but its plans are not always the
//! shortest.
//!
//! The solver turns the first wrong disc toward its target, in the shorter direction. Each move
//! also turns some of the discs to its right. The solver picks the group that leaves the smallest
//! total of clicks still needed, and the smaller group on a tie.
//!
//! This always opens the lock, because a disc that is finished is never turned again. But the
//! solver minimises clicks, while the puzzle counts moves, and it never accepts a worse total now
//! to save a move later.

use super::{Lock, Move};

/// Returns the greedy plan for `lock`.
pub fn plan(lock: &Lock) -> Vec<Move> {
    let rules = lock.rules();
    let mut lock = lock.clone();
    let mut plan = Vec::new();
    for disc in 0..lock.discs() {
        while lock.need(disc) != 0 {
            let clicks = rules.one_move_toward(lock.need(disc));
            let clicks_added = |disc: usize| {
                let need = lock.need(disc);
                rules.short_way(rules.turned(need, -clicks)).abs() - rules.short_way(need).abs()
            };
            let farthest = lock.discs().min(disc + usize::from(rules.span()));
            let end =
                (disc + 1..=farthest).min_by_key(|&end| (disc..end).map(clicks_added).sum::<i8>());
            let step = Move::of(disc..end.unwrap_or(farthest), clicks);
            lock.turn(step);
            plan.push(step);
        }
    }
    plan
}
