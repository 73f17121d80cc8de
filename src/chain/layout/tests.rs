//! Tests the layouts against brute-force searches that try every length and check every grid point.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::{LayoutMethod, Observer, outward};
use crate::chain::tests::{any_chain, is_simple_by_painting};
use crate::chain::{self, Chain, Turn};
use crate::puzzle::generate::ChainShape;
use crate::seeded::repeatable;

/// Calls `visit` on every simple chain with these turns and lengths up to `longest`.
fn every_simple_layout(
    turns: &[Turn],
    longest: u32,
    lengths: &mut Vec<u32>,
    visit: &mut impl FnMut(&Chain),
) {
    for length in 1..=longest {
        lengths.push(length);
        let chain = Chain::new(lengths.clone(), turns[..lengths.len() - 1].to_vec()).unwrap();
        match is_simple_by_painting(&chain) {
            true if lengths.len() > turns.len() => visit(&chain),
            true => every_simple_layout(turns, longest, lengths, visit),
            false => {}
        }
        lengths.pop();
    }
}

fn change(typed: &Chain, repaired: &Chain) -> (usize, u32) {
    let differences = typed
        .lengths()
        .iter()
        .zip(repaired.lengths())
        .map(|(typed, length)| typed.abs_diff(*length));
    (differences.clone().filter(|&difference| difference > 0).count(), differences.sum())
}

fn longest_allowed(typed: &Chain) -> u32 {
    typed.lengths().iter().copied().max().unwrap().max(typed.edges() as u32)
}

fn assert_valid(method: LayoutMethod, typed: &Chain, result: &Chain) {
    let longest =
        if method == LayoutMethod::Repair { longest_allowed(typed) } else { typed.edges() as u32 };
    assert_eq!(result.turns(), typed.turns());
    assert!(
        result.lengths().iter().all(|length| (1..=longest).contains(length)),
        "{typed} gave {result}"
    );
    assert!(result.is_simple(), "{typed} gave {result}");
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

#[test]
fn outward_passes_the_judge_on_every_chain_of_up_to_twelve_edges() {
    for turns in 0..12 {
        for bits in 0..1_u32 << turns {
            let turns: Vec<_> = (0..turns)
                .map(|bit| if bits >> bit & 1 == 0 { Turn::Left } else { Turn::Right })
                .collect();
            let both_ends = outward::from_both_ends(&turns, bits as usize % (turns.len() + 1));
            for lengths in [outward::lengths(&turns), both_ends] {
                let chain = Chain::new(lengths, turns.clone()).unwrap();
                assert!(
                    is_simple_by_painting(&chain) && chain.first_too_long().is_none(),
                    "{chain}"
                );
            }
        }
    }
}

#[test]
fn outward_passes_the_judge_on_the_longest_spirals() {
    for turns in ["L".repeat(9999), "R".repeat(9999), "L".repeat(5000) + &"R".repeat(4999)] {
        let typed = chain::parse(&turns).unwrap();
        assert_valid(LayoutMethod::Outward, &typed, &chain::outward(&typed));
    }
}

#[test]
fn compact_proves_the_known_least_areas() {
    for row in rows(include_str!("../../../tests/cases/chain-min-area.tsv")) {
        let typed = chain::parse(row[0]).unwrap();
        let layout = chain::compact(&typed);
        assert_valid(LayoutMethod::Compact, &typed, layout.chain());
        assert_eq!(
            (layout.chain().bounds().area(), layout.is_optimal()),
            (row[1].parse().unwrap(), true),
            "{row:?}"
        );
    }
}

#[test]
fn repair_proves_the_known_fewest_changes() {
    for row in rows(include_str!("../../../tests/cases/chain-min-repair.tsv")) {
        let lengths = row[0].split(',').map(|length| length.parse().unwrap()).collect();
        let typed = chain::parse(row[1]).unwrap().with_lengths(lengths);
        let layout = chain::repair(&typed);
        assert_valid(LayoutMethod::Repair, &typed, layout.chain());
        assert_eq!(
            (change(&typed, layout.chain()).0, layout.is_optimal()),
            (row[2].parse().unwrap(), true),
            "{row:?}"
        );
    }
}

#[test]
fn repair_keeps_a_fair_share_of_a_long_tangle() {
    for (shape, most_changed) in [(ChainShape::Random, 2150), (ChainShape::Long, 7600)] {
        let typed = shape.generate(10_000, 1).unwrap();
        let layout = chain::repair(&typed);
        assert_valid(LayoutMethod::Repair, &typed, layout.chain());
        let changed = change(&typed, layout.chain()).0 as u64;
        assert!((layout.lower_bound()..=most_changed).contains(&changed), "{changed}");
    }
}

#[test]
fn the_lower_bound_counts_separate_collisions() {
    // The chain has three closed squares. The staircases between them make it too long for the
    // exact search.
    let square = "2L 2L 2L 2R ".to_owned() + &"9R 9L ".repeat(8);
    let typed = chain::parse(&(square.repeat(3) + "1")).unwrap();
    assert_eq!(chain::repair(&typed).lower_bound(), 3);
}

#[test]
fn a_cancelled_search_is_still_simple_and_claims_nothing() {
    let typed = chain::parse("LLLLLRLLLLLLRRLLL").unwrap();
    for method in LayoutMethod::ALL {
        let layout =
            method.solve(&typed, Observer { cancelled: &AtomicBool::new(true), improved: &|_| {} });
        assert_valid(method, &typed, layout.chain());
        assert!(!layout.is_optimal());
    }
}

proptest! {
    #![proptest_config(repeatable(60))]

    #[test]
    fn compact_equals_naive_search(typed in any_chain(1..8, 1)) {
        let mut least = u64::MAX;
        every_simple_layout(typed.turns(), 5, &mut Vec::new(), &mut |chain| least = least.min(chain.bounds().area()));
        let layout = chain::compact(&typed);
        prop_assert_eq!((layout.chain().bounds().area(), layout.is_optimal()), (least, true));
        prop_assert_eq!(layout.lower_bound(), least);
    }

    #[test]
    fn repair_equals_naive_search(typed in any_chain(4..7, 3), spiral: bool) {
        // Random turns seldom need two changes, and spirals often do.
        let turns = if spiral { vec![Turn::Left; typed.turns().len()] } else { typed.turns().to_vec() };
        let typed = Chain::new(typed.lengths().to_vec(), turns).unwrap();
        let mut least = (usize::MAX, 0);
        every_simple_layout(typed.turns(), longest_allowed(&typed), &mut Vec::new(), &mut |chain| least = least.min(change(&typed, chain)));
        let layout = chain::repair(&typed);
        prop_assert_eq!((change(&typed, layout.chain()), layout.is_optimal()), (least, true));
        prop_assert_eq!(layout.lower_bound(), least.0 as u64);
    }
}

proptest! {
    #![proptest_config(repeatable(10))]

    #[test]
    fn every_layout_on_the_way_is_valid(typed in any_chain(10..70, 9), scale in prop::sample::select(vec![1, 100_000_000])) {
        let typed = typed.with_lengths(typed.lengths().iter().map(|length| length * scale).collect());
        for method in LayoutMethod::ALL {
            let check = |layout: &super::Layout| {
                assert_valid(method, &typed, layout.chain());
                assert!(layout.score().is_none_or(|goal| goal.lower_bound <= goal.reached));
            };
            let layout = method.solve(&typed, Observer { improved: &check, ..Observer::none() });
            check(&layout);
            prop_assert_eq!(chain::repair(layout.chain()).chain, layout.chain.clone());
            if method == LayoutMethod::Compact {
                prop_assert!(layout.chain().bounds().area() <= chain::outward(&typed).bounds().area());
            }
        }
    }
}
