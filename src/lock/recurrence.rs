//! The lock's recurrence, written to be easy to read. The table solver computes the same numbers
//! faster.
//!
//! The order of the moves does not matter, so the discs can be settled from left to right. To
//! *settle* a disc is to make all the moves that start at it. Moves that start to the left of a
//! disc can reach only `span - 1` discs, counting from that disc, so the needs of those discs are
//! the whole *state*. Every plan settles each disc with some [`Choice`], so the minimum over all
//! choices is the answer.

use std::collections::HashMap;

use super::Lock;

/// One choice of turns for the groups that start at a disc. It settles that disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The net turn of each group that starts at the disc: the group of 1 disc, of 2, and so on.
    pub turns: Vec<u8>,
    /// The number of moves that these turns take.
    pub moves: usize,
    /// The state at the next disc.
    pub needs_left: Vec<u8>,
}

/// Returns every list of `length` numbers that are each less than `base`.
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

/// Returns the choice that settles disc `d`, counted from 0. `shared` gives the turns of the groups
/// of 2, 3, ... discs that start at `d`, and `state` gives the needs from `d` on.
pub fn choice(lock: &Lock, d: usize, state: &[u8], shared: &[u8]) -> Choice {
    let (rules, span) = (lock.rules(), state.len() + 1);
    // No move has reached the farthest disc yet, so it has its original need. Past the end of the
    // lock, a need is 0.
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

/// Returns every choice that settles disc `d` when the discs from `d` on need `state`.
pub fn choices(lock: &Lock, d: usize, state: &[u8]) -> Vec<Choice> {
    let groups = state.len().min(lock.discs() - d - 1);
    let all = every(groups, lock.rules().base());
    all.iter().map(|shared| choice(lock, d, state, shared)).collect()
}

/// The results of [`best`] so far, keyed by disc and state.
type Memo = HashMap<(usize, Vec<u8>), usize>;

/// Computes `best(d, p, q)`: the minimum number of moves that remain when `d` discs are settled and
/// the next discs need `state`, which is `[p, q]`.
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

/// Returns the minimum number of moves that open `lock`, by calling `best` on the first disc.
pub fn fewest_moves(lock: &Lock) -> usize {
    let width = usize::from(lock.rules().span()) - 1;
    best(lock, &mut Memo::new(), 0, &lock.needs(0..width))
}
