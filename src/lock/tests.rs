//! Tests the solvers against a breadth-first search over whole locks, which shares no code with
//! them.

use std::collections::VecDeque;

use proptest::prelude::*;

use super::moves::{read_plan, write_plan};
use super::table::{TableSolver, fewest_moves_unmemoised};
use super::*;
use crate::seeded::{SeededRng, repeatable};

fn digits_of(mut number: usize, discs: usize, base: usize) -> Vec<u8> {
    (0..discs)
        .map(|_| {
            let digit = number % base;
            number /= base;
            digit as u8
        })
        .collect()
}

/// Returns the minimum number of moves from all zeros to each row of `discs` digits. The index is
/// the row as a number, with the first disc as the least significant digit.
pub fn distances(rules: Rules, discs: usize) -> Vec<usize> {
    let base = usize::from(rules.base());
    let mut distance = vec![usize::MAX; base.pow(discs as u32)];
    distance[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(row) = queue.pop_front() {
        for first in 0..discs {
            for end in first + 1..=discs.min(first + usize::from(rules.span())) {
                for clicks in -i32::from(rules.clicks())..=i32::from(rules.clicks()) {
                    let mut digits = digits_of(row, discs, base);
                    for digit in &mut digits[first..end] {
                        *digit = (i32::from(*digit) + clicks).rem_euclid(base as i32) as u8;
                    }
                    let next = digits
                        .iter()
                        .rev()
                        .fold(0, |number, &digit| number * base + usize::from(digit));
                    if distance[next] == usize::MAX {
                        distance[next] = distance[row] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
    }
    distance
}

pub(super) fn from_zeros(rules: Rules, target: Vec<u8>) -> Lock {
    Lock::new(rules, vec![0; target.len()], target).unwrap()
}

pub(super) fn random_lock(rules: Rules, discs: usize, seed: u64) -> Lock {
    let mut rng = SeededRng::new(seed);
    let mut row = || (0..discs).map(|_| rng.below(rules.base().into()) as u8).collect();
    Lock::new(rules, row(), row()).unwrap()
}

pub(super) fn assert_opens(lock: &Lock, plan: &[Move]) {
    let mut lock = lock.clone();
    for &step in plan {
        lock.apply(step).unwrap();
    }
    assert!(lock.is_open());
    assert!(plan.is_sorted_by_key(|step| step.first()));
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    (Rules::SPANS, Rules::CLICKS, Rules::BASES)
        .prop_map(|(span, clicks, base)| Rules::new(span, clicks, base).unwrap())
}

#[test]
fn the_table_equals_whole_lock_search_on_every_lock_of_up_to_four_discs() {
    let rules = Rules::default();
    let mut solver = TableSolver::new(rules);
    for discs in 1..=4 {
        for (row, &distance) in distances(rules, discs).iter().enumerate() {
            let lock = from_zeros(rules, digits_of(row, discs, 10));
            let plan = solver.plan(&lock);
            assert_eq!((solver.fewest_moves(&lock), plan.len()), (distance, distance), "{lock:?}");
            assert_opens(&lock, &plan);
        }
    }
}

#[test]
fn a_memo_that_keeps_forgetting_gives_the_same_plan() {
    for rules in [Rules::default(), Rules::new(3, 1, 10).unwrap(), Rules::new(4, 2, 7).unwrap()] {
        let lock = random_lock(rules, 13_000, 1);
        let mut forgetful = TableSolver::with_memo_bytes(rules, 0);
        let plan = forgetful.plan(&lock);
        assert_opens(&lock, &plan);
        assert_eq!(plan, solve(&lock));
        assert_eq!(plan.len(), fewest_moves_unmemoised(&lock));
        assert_eq!(plan.len(), forgetful.fewest_moves(&lock));
    }
}

#[test]
fn counting_in_lanes_equals_the_plain_loop_even_where_guesses_fail() {
    for (span, clicks, base) in [(3, 3, 10), (1, 1, 10), (2, 1, 9), (4, 1, 3)] {
        let rules = Rules::new(span, clicks, base).unwrap();
        // On a periodic lock, a table can keep depending on the table that the sweep started from,
        // so the guesses can be wrong.
        let repeating = |period: &[u8]| {
            from_zeros(
                rules,
                period.iter().map(|digit| digit % base).cycle().take(70_001).collect(),
            )
        };
        for lock in [
            random_lock(rules, 65_536, 2),
            random_lock(rules, 70_001, 3),
            repeating(&[1]),
            repeating(&[0, 4, 8, 2, 6]),
        ] {
            let expected = fewest_moves_unmemoised(&lock);
            assert_eq!(fewest_moves(&lock), expected, "{rules}");
            // The first size is too small for lanes. The second is only just large enough, so the
            // memo is cleared between sweeps.
            for bytes in [0, 20_300_000] {
                assert_eq!(
                    TableSolver::with_memo_bytes(rules, bytes).fewest_moves(&lock),
                    expected,
                    "{rules}"
                );
            }
        }
    }
}

#[test]
fn a_plan_is_shortest_even_where_guesses_fail() {
    for (span, clicks, base) in [(3, 3, 10), (2, 1, 9), (4, 1, 3)] {
        let rules = Rules::new(span, clicks, base).unwrap();
        for seed in 0..12 {
            let period = random_lock(rules, 1 + seed as usize % 5, seed);
            let digits = period.target().iter().cycle().take(9000 + seed as usize);
            let lock = from_zeros(rules, digits.copied().collect());
            let plan = solve(&lock);
            assert_opens(&lock, &plan);
            assert_eq!(plan.len(), fewest_moves_unmemoised(&lock), "{rules}");
        }
    }
}

#[test]
fn dijkstra_refuses_what_it_cannot_hold() {
    let error = dijkstra::search(&random_lock(Rules::default(), 50_001, 1)).unwrap_err();
    assert!(error.reason().contains("at most 50,000 discs"), "{error}");
}

#[test]
fn greedy_takes_the_span_that_leaves_the_fewest_clicks() {
    let plan = |target| write_plan(&greedy::plan(&from_zeros(Rules::default(), target)));
    assert_eq!(plan(vec![4, 4, 0, 9]), "1-2 +3, 1-2 +1, 4 -1");
    assert_eq!(plan(vec![2, 1]), "1 +2, 2 +1");
}

#[test]
fn a_typed_plan_is_checked_move_by_move() {
    let lock = from_zeros(Rules::default(), vec![4, 7, 0, 0]);
    assert_opens(&lock, &read_plan("discs 1–2 −3; 1 -3", &lock).unwrap());
    let faults = [
        ("1-4 1", "column 1: move 1: a move turns at most 3 discs, not 4"),
        ("1 1, 5 1", "column 6: move 2: there is no disc 5: the lock has 4 discs"),
        ("1 -4", "column 1: move 1: a move turns by at most 3 clicks, not 4"),
        ("1 -128", "column 1: move 1: a move turns by at most 3 clicks, not 128"),
        ("2-1 1", "column 1: move 1: discs 2-1 run backwards"),
        ("0 1", "column 1: move 1: discs count from 1"),
        ("1-2", "column 4: move 1: the discs need clicks, such as +2 or -3"),
    ];
    for (text, fault) in faults {
        assert_eq!(read_plan(text, &lock).unwrap_err().to_string(), format!("line 1, {fault}"));
    }
}

proptest! {
    #![proptest_config(repeatable(120))]

    #[test]
    fn exact_solvers_equal_whole_lock_search_under_any_rules(rules in any_rules(), seed: u64) {
        let base = usize::from(rules.base());
        let discs = 1 + seed as usize % 10_000_usize.ilog(base).min(7) as usize;
        let distances = distances(rules, discs);
        let mut rng = SeededRng::new(seed);
        for _ in 0..10 {
            let row = rng.below(distances.len());
            let lock = from_zeros(rules, digits_of(row, discs, base));
            for plan in [solve(&lock), dijkstra::search(&lock).unwrap()] {
                prop_assert_eq!(plan.len(), distances[row]);
                assert_opens(&lock, &plan);
            }
        }
    }

    #[test]
    fn every_plan_replays_to_its_target(rules in any_rules(), discs in 1..40_usize, seed: u64) {
        let lock = random_lock(rules, discs, seed);
        let (table, greedy) = (solve(&lock), greedy::plan(&lock));
        let search = dijkstra::search(&lock).unwrap();
        for plan in [&table, &greedy, &search] {
            assert_opens(&lock, plan);
            prop_assert_eq!(&read_plan(&write_plan(plan), &lock).unwrap(), plan);
        }
        prop_assert_eq!(table.len(), search.len());
        prop_assert_eq!(table.len(), fewest_moves(&lock));
        prop_assert!(greedy.len() >= table.len());
    }
}
