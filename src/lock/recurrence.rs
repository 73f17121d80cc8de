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
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The net turns of the groups of 1, 2, ... discs that start at it.
    pub turns: Vec<u8>,
    pub moves: usize,
    /// The state at the next disc.
    pub needs_left: Vec<u8>,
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

/// The way to settle disc `d`, counted from 0, in which the groups of
/// 2, 3, ... discs that start there take the `shared` turns.
pub fn choice(lock: &Lock, d: usize, state: &[u8], shared: &[u8]) -> Choice {
    let (rules, span) = (lock.rules(), state.len() + 1);
    // No move has reached the farthest disc. Past the end, a need is 0.
    let needs = [state, &[lock.need(d + span - 1)]].concat();
    // A disc is turned by every group that is long enough to reach it.
    let left = |nth: usize| {
        let turned: u8 = shared.iter().skip(nth.saturating_sub(1)).sum();
        rules.need(turned % rules.base(), needs[nth])
    };
    // No later move touches this disc, so it turns the rest alone.
    let turns = [&[left(0)], shared].concat();
    let costs = turns.iter().map(|&turn| usize::from(rules.cost(turn)));
    Choice { moves: costs.sum(), needs_left: (1..span).map(left).collect(), turns }
}

pub fn choices(lock: &Lock, d: usize, state: &[u8]) -> Vec<Choice> {
    let groups = state.len().min(lock.discs() - d - 1);
    let all = every(groups, lock.rules().base());
    all.iter().map(|shared| choice(lock, d, state, shared)).collect()
}

type Memo = HashMap<(usize, Vec<u8>), usize>;

/// `best(d, p, q)`: the fewest moves to come, once `d` discs are
/// settled and the next ones need `state`, which is `[p, q]`.
fn best(lock: &Lock, memo: &mut Memo, d: usize, state: &[u8]) -> usize {
    if d == lock.discs() {
        return 0;
    }
    if let Some(&known) = memo.get(&(d, state.to_vec())) {
        return known;
    }
    let mut least = usize::MAX;
    for choice in choices(lock, d, state) {
        let rest = best(lock, memo, d + 1, &choice.needs_left);
        least = least.min(choice.moves + rest);
    }
    memo.insert((d, state.to_vec()), least);
    least
}

/// The first call.
pub fn fewest_moves(lock: &Lock) -> usize {
    let width = usize::from(lock.rules().span()) - 1;
    best(lock, &mut Memo::new(), 0, &lock.needs(0..width))
}
