//! What the course says, checked against the solvers.

use std::collections::HashSet;

use super::course::{at_level, level};
use crate::chain;
use crate::lock::recurrence::{choices, every};
use crate::lock::{self, Lock, greedy};
use crate::puzzle::course::levels;
use crate::puzzle::generate::ChainShape;
use crate::puzzle::{Goal, PuzzleKind};

fn lock_of(title: &str) -> Lock {
    level(title).lock.unwrap()
}

fn answer_of(title: &str) -> usize {
    let Some(Goal::Answer(question)) = level(title).goal else { panic!("{title} asks nothing") };
    question.answer as usize
}

#[test]
fn every_goal_is_the_true_minimum() {
    for level in PuzzleKind::ALL.into_iter().flat_map(levels) {
        match level.goal.unwrap() {
            Goal::Moves(most) => assert_eq!(most, lock::fewest_moves(&level.lock.unwrap())),
            Goal::Changes(most) => assert!(most == 1 && !level.chain.unwrap().is_simple()),
            _ => {}
        }
    }
}

#[test]
fn order_is_free_and_greedy_loses() {
    let lock = lock_of("In another order");
    let reversed: Vec<_> = lock::solve(&lock).into_iter().rev().collect();
    assert!(reversed.len() > 1 && lock.after(&reversed).is_open());

    let plan = greedy::plan(&lock_of("Beating greedy"));
    assert_eq!(lock::moves::write_plan(&plan), "1-2 +3, 1 +1, 2 -1");
}

#[test]
fn leaving_the_right_disc_alone_takes_four_moves() {
    let lock = lock_of("Turning a disc that was right");
    let fewest = |side: std::ops::Range<usize>| {
        let side = Lock::new(lock.rules(), vec![0; side.len()], lock.needs(side));
        lock::fewest_moves(&side.unwrap())
    };
    assert_eq!((lock.need(2), fewest(0..2) + fewest(3..5)), (0, 4));
}

#[test]
fn a_choice_changes_two_needs_and_each_depth_has_a_hundred_calls() {
    let left = lock_of("What is left").after(&level("What is left").moves);
    at_level("What is left").press("Enter 4 Enter").shows("-3       +4");
    assert_eq!(usize::from(left.need(2)), answer_of("What is left"));
    assert_eq!(left.rules().short_way(left.need(1)), -3);

    let lock = lock_of("Why the memo is fast");
    let first = choices(&lock, 0, &lock.needs(0..2));
    let routes: Vec<_> =
        first.iter().flat_map(|choice| choices(&lock, 1, &choice.needs_left)).collect();
    let calls: HashSet<_> = routes.iter().map(|choice| &choice.needs_left).collect();
    assert_eq!((first.len(), routes.len()), (100, 10_000));
    assert_eq!(calls.len(), answer_of("Why the memo is fast"));
    assert!(calls.iter().all(|call| call.len() == 2));
}

#[test]
fn a_choice_changes_three_needs_of_the_new_lock() {
    let lock = lock_of("Write: other rules");
    let calls: HashSet<_> =
        choices(&lock, 0, &lock.needs(0..3)).into_iter().map(|choice| choice.needs_left).collect();
    assert_eq!(calls, every(3, 4).into_iter().collect());
}

#[test]
fn only_the_first_edge_fixes_the_chain_that_breaks_later() {
    let chain = level("A fix that breaks something later").chain.unwrap();
    let fixes = |&(edge, length): &(usize, u32)| {
        let mut lengths = chain.lengths().to_vec();
        lengths[edge] = length;
        chain.with_lengths(lengths).is_simple()
    };
    let changes = (0..7).flat_map(|edge| (1..=7).map(move |length| (edge, length)));
    assert_eq!(changes.filter(fixes).collect::<Vec<_>>(), [(0, 1)]);
}

#[test]
fn no_edge_is_longer_than_the_spirals_which_is_half_its_number() {
    let laid = |shape: ChainShape, seed| chain::outward(&shape.generate(101, seed).unwrap());
    let spiral = laid(ChainShape::Spiral, 0);
    assert!(spiral.lengths().iter().zip(1_u32..).all(|(&length, k)| length == k.div_ceil(2)));
    let lengths = chain::outward(&level("Why n is enough").chain.unwrap()).lengths().to_vec();
    assert_eq!((lengths[2], lengths[6], lengths[7]), (2, 4, 4));
    for seed in 0..50 {
        let random = laid(ChainShape::Random, seed);
        assert!(random.lengths().iter().zip(spiral.lengths()).all(|(length, most)| length <= most));
    }
}

#[test]
fn the_recursion_levels_show_what_their_words_say() {
    let title = "A function that calls itself";
    let mut playground = at_level(title);
    playground.press("o").shows("least = 5");
    playground.press("o").shows(&format!("least = {}", answer_of(title)));
    playground.press("End").shows("least = 3");

    let mut key = at_level("What goes in the key");
    key.press("o Up o").shows("(1, +1, +2): 2").shows("(1, +2, +2): 1");
    key.press("Down Down x Up o").shows("(1, +2, +1): 2");
    key.press("End").shows("(0, +2, +2): 2");
}
