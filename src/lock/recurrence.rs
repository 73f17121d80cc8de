//! The lock's recurrence, written to be read. `table/` computes the same numbers, faster.
//!
//! Moves commute, so settle the discs from left to right. The moves that start left of a disc
//! reach at most `span - 1` discs from it, so what those discs still need is the whole *state*.
//! Every plan settles each disc in one of the ways below, so the cheapest way is the answer.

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
    let mut lists = vec![vec![]];
    for _ in 0..length {
        let longer = |list: &Vec<u8>| -> Vec<_> {
            (0..base).map(|last| [list, &[last][..]].concat()).collect()
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    lists
}

/// Every way to settle `disc`, counted from 0, in `state`.
pub fn ways(lock: &Lock, disc: usize, state: &[u8]) -> Vec<Way> {
    let (rules, span) = (lock.rules(), state.len() + 1);
    // No move has reached the farthest disc yet. Past the end, a disc needs 0.
    let needs = [state, &[lock.need(disc + span - 1)]].concat();
    let groups = span.min(lock.discs() - disc);
    let way = |mut turns: Vec<u8>| {
        // A disc is turned by every group that is long enough to reach it.
        let left = |turns: &[u8], nth: usize| {
            rules.need(
                turns.iter().skip(nth).sum::<u8>() % rules.base(),
                needs[nth],
            )
        };
        // No later move touches this disc, so turning it alone must supply the rest.
        turns.insert(0, left(&turns, 0));
        Way {
            moves: turns
                .iter()
                .map(|&turn| usize::from(rules.cost(turn)))
                .sum(),
            leaves: (1..span).map(|nth| left(&turns, nth)).collect(),
            turns,
        }
    };
    every(groups - 1, rules.base())
        .into_iter()
        .map(way)
        .collect()
}

/// Fills a table for each disc, from the right: `best[state]` is the fewest moves from there on.
pub fn fewest_moves(lock: &Lock) -> usize {
    let width = usize::from(lock.rules().span()) - 1;
    let states = every(width, lock.rules().base());
    // Past the last disc there is nothing to do.
    let mut best: HashMap<_, _> = states.iter().map(|state| (state, 0)).collect();
    for disc in (0..lock.discs()).rev() {
        let cheapest = |state: &[u8]| {
            let total = |way: &Way| way.moves + best[&way.leaves];
            ways(lock, disc, state)
                .iter()
                .map(total)
                .fold(usize::MAX, usize::min)
        };
        best = states
            .iter()
            .map(|state| (state, cheapest(state)))
            .collect();
    }
    best[&(0..width).map(|disc| lock.need(disc)).collect::<Vec<_>>()]
}
