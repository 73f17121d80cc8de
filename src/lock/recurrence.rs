//! The lock's recurrence, written to be read.
//! The tuned solver computes the same numbers, faster.
//!
//! Moves commute, so settle the discs from left to right. Moves that
//! start left of a disc reach at most `span - 1` discs from it, so what
//! those discs still need is the whole *state*. Every plan settles each
//! disc in one of the ways below, so the cheapest way is the answer.

use std::collections::HashMap;

use super::Lock;

/// One way to settle a disc.
pub struct Way {
    /// The net turns of the groups of 1, 2, ... discs that start at it.
    pub turns: Vec<u8>,
    pub moves: usize,
    /// The state at the next disc.
    pub leaves: Vec<u8>,
}

/// Every list of `length` numbers below `base`.
pub fn every(length: usize, base: u8) -> Vec<Vec<u8>> {
    if length == 0 {
        return vec![vec![]];
    }
    let mut lists = vec![];
    for start in every(length - 1, base) {
        for last in 0..base {
            lists.push([&start[..], &[last]].concat());
        }
    }
    lists
}

/// Every way to settle `disc`, counted from 0, in `state`.
pub fn ways(lock: &Lock, disc: usize, state: &[u8]) -> Vec<Way> {
    let (rules, span) = (lock.rules(), state.len() + 1);
    // No move has reached the farthest disc. Past the end, a need is 0.
    let needs = [state, &[lock.need(disc + span - 1)]].concat();
    // A disc is turned by every group that is long enough to reach it.
    let left = |turns: &[u8], nth: usize| {
        let turned: u8 = turns.iter().skip(nth).sum();
        rules.need(turned % rules.base(), needs[nth])
    };
    let cost = |&turn: &u8| usize::from(rules.cost(turn));
    let groups = span.min(lock.discs() - disc);
    let mut ways = vec![];
    for mut turns in every(groups - 1, rules.base()) {
        // No later move touches this disc, so it turns the rest alone.
        turns.insert(0, left(&turns, 0));
        ways.push(Way {
            moves: turns.iter().map(cost).sum(),
            leaves: (1..span).map(|nth| left(&turns, nth)).collect(),
            turns,
        });
    }
    ways
}

/// Fills a table for each disc, from the right.
/// `best[state]` is the fewest moves from that disc on.
pub fn fewest_moves(lock: &Lock) -> usize {
    let width = usize::from(lock.rules().span()) - 1;
    let states = every(width, lock.rules().base());
    // Past the last disc there is nothing to do.
    let mut best = HashMap::new();
    best.extend(states.iter().map(|state| (state, 0)));
    for disc in (0..lock.discs()).rev() {
        let next = std::mem::take(&mut best);
        for state in &states {
            let mut least = usize::MAX;
            for way in ways(lock, disc, state) {
                least = least.min(way.moves + next[&way.leaves]);
            }
            best.insert(state, least);
        }
    }
    best[&lock.needs(0..width)]
}
