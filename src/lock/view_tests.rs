//! Tests the data that the views of the Why tab display, mostly against the breadth-first search
//! over whole locks.

use std::collections::HashSet;

use proptest::prelude::*;

use super::recurrence::{self, choices, every};
use super::tables::CostTables;
use super::tests::{any_rules, assert_opens, distances, random_lock};
use super::{Rules, dijkstra, fewest_moves, greedy};
use crate::seeded::{SeededRng, repeatable};

/// Looks up in `distances` the minimum number of moves for the lock that has exactly these needs.
fn distance(distances: &[usize], rules: Rules, needs: &[u8]) -> usize {
    distances[needs
        .iter()
        .rev()
        .fold(0, |row, &need| row * usize::from(rules.base()) + usize::from(need))]
}

proptest! {
    #![proptest_config(repeatable(60))]

    #[test]
    fn every_cell_and_every_way_equals_brute_force(rules in any_rules(), seed: u64) {
        let discs = 1 + seed as usize % 3000_usize.ilog(rules.base().into()).min(6) as usize;
        let (lock, width) = (random_lock(rules, discs, seed), usize::from(rules.span()) - 1);
        let (tables, distances) = (CostTables::new(&lock), distances(rules, discs));
        // Gives the brute-force answer for the lock in which every disc before `disc` is correct,
        // and the discs from `disc` on start with the needs `state`.
        let truth = |disc: usize, state: &[u8]| {
            let need = |at: usize| at.checked_sub(disc).map_or(0, |nth| state.get(nth).copied().unwrap_or(lock.need(at)));
            distance(&distances, rules, &(0..discs).map(need).collect::<Vec<_>>())
        };
        let states = every(width, rules.base());
        for disc in 0..discs {
            let (table, next) = (tables.of(disc), tables.of(disc + 1));
            states.iter().for_each(|state| assert_eq!(table.best(state), truth(disc, state)));
            let state = &states[SeededRng::new(seed).below(states.len())];
            let choices = choices(&lock, disc, state);
            choices.iter().for_each(|choice| assert_eq!(next.best(&choice.needs_left), truth(disc + 1, &choice.needs_left)));
            prop_assert_eq!(choices.iter().map(|choice| choice.moves + next.best(&choice.needs_left)).min(), Some(truth(disc, state)));
        }
    }

    #[test]
    fn the_tuned_solver_equals_the_plain_recurrence(rules in any_rules(), seed: u64) {
        let states = usize::from(rules.base()).pow(u32::from(rules.span()) - 1);
        prop_assume!(states <= 216);
        let lock = random_lock(rules, 1 + seed as usize % (60_000 / states.pow(2)).min(200), seed);
        prop_assert_eq!(recurrence::fewest_moves(&lock), fewest_moves(&lock));
    }

    #[test]
    fn a_move_is_wasted_when_it_leaves_the_lock_no_nearer(rules in any_rules(), discs in 1..150_usize, seed: u64) {
        let lock = random_lock(rules, if rules.span() == 4 { discs.min(12) } else { discs }, seed);
        let (plan, mut solver) = (greedy::plan(&lock), super::table::TableSolver::new(rules));
        let left: Vec<_> = (0..=plan.len()).map(|made| solver.fewest_moves(&lock.after(&plan[..made]))).collect();
        prop_assert_eq!(CostTables::new(&lock).wasted(&plan), left.windows(2).map(|pair| pair[1] >= pair[0]).collect::<Vec<_>>());
    }

    #[test]
    fn the_search_takes_each_state_once_cheapest_first(rules in any_rules(), discs in 1..9_usize, seed: u64) {
        let lock = random_lock(rules, discs, seed);
        let mut taken = Vec::new();
        let plan = dijkstra::watch(&lock, |node, cost| taken.push((cost, node.disc, node.window.index(rules, rules.span().into())))).unwrap();
        assert_opens(&lock, &plan);
        prop_assert_eq!([plan.len(), taken[taken.len() - 1].0], [fewest_moves(&lock); 2]);
        prop_assert!(taken.is_sorted_by_key(|&(cost, ..)| cost));
        let states: HashSet<_> = taken.iter().map(|&(_, disc, window)| (disc, window)).collect();
        prop_assert_eq!(states.len(), taken.len());
    }
}
