//! The inputs that are tried after a failure: its neighbours, and the rest of the smallest cases.

use super::Fixed;
use crate::chain::Chain;
use crate::judge::{Case, Problem};
use crate::lock::Lock;

/// The inputs that one small edit makes of `case`, the most telling first.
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
    let groups = [all.clone()].into_iter().chain(all.clone().map(|disc| disc..disc + 1));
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
    [chain.mirrored()].into_iter().chain(flipped).chain(shorter)
}

/// The smallest first, with one puzzle in each.
pub fn smallest(problem: &Problem) -> Vec<Case> {
    let problem = Problem { cases: 1, is_brief: false, ..problem.clone() };
    let mut cases = Fixed::of(&problem).exhaustive;
    if problem.kind == crate::puzzle::Kind::Lock {
        // The witnesses all start from 0, so none of them has a target below that.
        let top = problem.rules.base() - 1;
        let lone =
            (0..=top).map(|digit| (top, digit)).chain([(0, 0), (top / 2, 0), (top / 2, top)]);
        cases.extend(
            lone.filter_map(|disc| super::locks::lock(&problem, vec![disc])).map(Case::from),
        );
    }
    let mut distinct = Vec::new();
    for case in cases {
        if !distinct.contains(&case) {
            distinct.push(case);
        }
    }
    distinct.sort_by_key(Case::size);
    distinct
}
