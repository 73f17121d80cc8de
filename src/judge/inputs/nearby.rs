//! The inputs that are tried after a failure: its neighbours, and the rest of the smallest cases.

use super::Fixed;
use crate::chain::Chain;
use crate::judge::cause::needed_ways;
use crate::judge::{Case, Problem};
use crate::lock::Lock;
use crate::puzzle::generate::LockShape;

const MIXED_LOCKS: usize = 60;

/// The inputs that one small edit makes of `case`, the smallest edits first.
pub fn neighbours(case: &Case) -> Vec<Case> {
    match case {
        Case::Locks(locks) => near_lock(&locks[0]).map(Case::from).collect(),
        Case::Chain(chain) => near_chain(chain).map(Case::Chain).collect(),
    }
}

fn near_lock(lock: &Lock) -> impl Iterator<Item = Lock> {
    let (rules, current, target) = (lock.rules(), lock.current(), lock.target());
    let turned = move |row: &[u8], discs: &std::ops::Range<usize>, by| {
        let digit =
            |(disc, &digit)| rules.turned(digit, if discs.contains(&disc) { by } else { 0 });
        row.iter().enumerate().map(digit).collect::<Vec<_>>()
    };
    let all = 0..lock.discs();
    let groups = all.clone().map(|disc| disc..disc + 1).chain([all.clone()]);
    let clicked = groups
        .flat_map(move |discs| [-1, 1].map(|by| (current.to_vec(), turned(target, &discs, by))));
    let without = |row: &[u8], disc: usize| [&row[..disc], &row[disc + 1..]].concat();
    let shorter = all.rev().map(move |disc| (without(current, disc), without(target, disc)));
    clicked.chain(shorter).flat_map(move |(current, target)| Lock::new(rules, current, target))
}

fn near_chain(chain: &Chain) -> impl Iterator<Item = Chain> {
    let flipped = (0..chain.turns().len()).rev().flat_map(|at| {
        let mut turns = chain.turns().to_vec();
        turns[at] = turns[at].flipped();
        Chain::new(chain.lengths().to_vec(), turns)
    });
    let shorter = chain.turns().split_last().into_iter();
    let shorter = shorter.flat_map(|(_, turns)| {
        Chain::new(chain.lengths()[..=turns.len()].to_vec(), turns.to_vec())
    });
    flipped.chain(shorter)
}

/// The `failing` case, and then the smallest others, with one puzzle in each.
pub fn smallest(problem: &Problem, failing: &Case) -> Vec<Case> {
    let problem = Problem { cases: 1, is_brief: false, ..problem.clone() };
    let mut cases = Fixed::of(&problem).exhaustive;
    if let Case::Locks(_) = failing {
        cases.extend(other_locks(&problem).map(Case::from));
    }
    cases.sort_by_key(Case::size);
    let mut distinct = vec![failing.clone()];
    for case in cases {
        if !distinct.contains(&case) {
            distinct.push(case);
        }
    }
    distinct
}

/// Every witness starts from 0 and turns all of its discs together, which would pass for a pattern.
fn other_locks(problem: &Problem) -> impl Iterator<Item = Lock> {
    let top = problem.rules.base() - 1;
    let lone = (0..=top).map(move |digit| (top, digit));
    let lone = lone.chain([(0, 0), (top / 2, 0), (top / 2, top)]);
    let mixed = (0..1000).flat_map(|seed| {
        let discs = (2 + seed % 3).clamp(*problem.sizes.start(), *problem.sizes.end());
        LockShape::Random.generate(discs, problem.rules, seed as u64)
    });
    // What a lock needs can be said only if its shortest plans agree.
    let plain = mixed.filter(|lock| needed_ways(lock).len() == lock.discs());
    lone.filter_map(|disc| super::locks::lock(problem, vec![disc])).chain(plain.take(MIXED_LOCKS))
}
