//! Finds a set of small locks that catches any program that handles one choice wrongly.
//!
//! A *choice* is the net turn of each group that starts at one disc. Each choice opens exactly one
//! lock by itself, so this module identifies a choice by the needs of that lock. That lock is the
//! choice's *witness* if no other plan for it is as short. docs/lock.md proves that the locks found
//! here are enough.

use crate::lock::recurrence::every;
use crate::lock::table::TableSolver;
use crate::lock::{Lock, Rules};

/// The need of each disc of a small lock. This also identifies the choice that opens that lock.
type Needs = Vec<u8>;

/// The small locks that test every choice. Each has as many discs as the widest group, so a program
/// cannot replace one of the lock's groups with a wider group that extends past the last disc.
pub struct WitnessLocks {
    /// The locks whose shortest plans all consist of the same single choice. A program that omits
    /// that choice gives a wrong answer for the lock.
    pub witnesses: Vec<Needs>,
    /// The locks that test the remaining choices. If a choice is a shortest plan for its own lock
    /// but has no witness, it begins a shortest plan for one of these locks. A program that counts
    /// too few moves for that choice gives too low an answer there.
    pub ties: Vec<Needs>,
}

impl WitnessLocks {
    pub fn find(rules: Rules, most_discs: usize) -> Self {
        let locks = every(most_discs.min(rules.span().into()), rules.base());
        let openings = openings(rules, &locks);
        let is_witness = |lock: &usize| openings[*lock] == [*lock];
        let mut is_tried: Vec<bool> = (0..locks.len()).map(|choice| is_witness(&choice)).collect();

        let mut most_tied_first: Vec<usize> = (0..locks.len()).collect();
        most_tied_first.sort_by_key(|&lock| std::cmp::Reverse(openings[lock].len()));
        let mut ties = Vec::new();
        for lock in most_tied_first {
            if openings[lock].iter().any(|&choice| !is_tried[choice]) {
                openings[lock].iter().for_each(|&choice| is_tried[choice] = true);
                ties.push(locks[lock].clone());
            }
        }
        let witnesses = (0..locks.len()).filter(is_witness).map(|lock| locks[lock].clone());
        Self { witnesses: witnesses.collect(), ties }
    }
}

/// Returns, for each of `locks`, the choices that can begin one of its shortest plans. A choice is
/// given as an index into `locks`, which must list every lock of one size in counting order,
/// starting from all zeros.
fn openings(rules: Rules, locks: &[Needs]) -> Vec<Vec<usize>> {
    let mut solver = TableSolver::new(rules);
    let solve = |needs: &Needs| {
        let lock = Lock::new(rules, vec![0; needs.len()], needs.clone());
        solver.fewest_moves(&lock.expect("needs are digits"))
    };
    let fewest: Vec<usize> = locks.iter().map(solve).collect();
    // The turn of each group is the need of its last disc minus the need of the next disc.
    let cost = |choice: usize| -> usize {
        let steps = locks[choice].iter().zip(locks[choice][1..].iter().chain([&0]));
        steps.map(|(&need, &next)| usize::from(rules.cost(rules.need(next, need)))).sum()
    };
    let shortest: Vec<usize> =
        (0..locks.len()).filter(|&choice| cost(choice) == fewest[choice]).collect();
    let begins = |lock: usize, choice: usize| {
        let left = locks[choice].iter().zip(&locks[lock]).map(|(&by, &need)| rules.need(by, need));
        let left = left.fold(0, |at, need| at * usize::from(rules.base()) + usize::from(need));
        fewest[choice] + fewest[left] == fewest[lock]
    };
    let of_lock = |lock: usize| {
        let settling = shortest.iter().filter(|&&choice| locks[choice][0] == locks[lock][0]);
        settling.copied().filter(|&choice| begins(lock, choice)).collect()
    };
    (0..locks.len()).map(of_lock).collect()
}
