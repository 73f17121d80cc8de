//! The first idea that most people have, and a wrong one.
//!
//! It fixes the first wrong disc the short way round. Each move takes along as many neighbours
//! as leaves the fewest clicks needed in all, and the fewest neighbours on a tie. It always opens
//! the lock, since a disc once passed is never turned again. But it counts clicks where the
//! puzzle counts moves, and it never makes a neighbour worse now to save a move later.

use super::{Lock, Move};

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
