//! The small locks that between them catch a program that gets any one way wrong.
//!
//! A *way* is a net turn for each group that starts at one disc. It opens one lock by itself, so
//! here a way is named by that lock's needs. docs/lock.md proves that these locks are enough.

use crate::lock::recurrence::every;
use crate::lock::table::TableSolver;
use crate::lock::{Lock, Rules};

type Needs = Vec<u8>;

/// Each is as long as the widest group, so that no wider group can stand in for one of its own.
pub struct WitnessLocks {
    /// Every shortest plan for one of these is the same way, so it shows if that way is left out.
    pub witnesses: Vec<Needs>,
    /// Every other way that is a shortest plan by itself begins a shortest plan for one of these.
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

/// For each of the `locks`, which count up from zeros: the ways with which its shortest plans begin.
fn openings(rules: Rules, locks: &[Needs]) -> Vec<Vec<usize>> {
    let mut solver = TableSolver::new(rules);
    let solve = |needs: &Needs| {
        let lock = Lock::new(rules, vec![0; needs.len()], needs.clone());
        solver.fewest_moves(&lock.expect("needs are digits"))
    };
    let fewest: Vec<usize> = locks.iter().map(solve).collect();
    // A group turns by the difference between its last disc's need and the next disc's.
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
