//! Families of solutions with one slip each. The inputs must catch every one that is ever wrong.

use rustc_hash::FxHashMap;

use super::inputs::{Plan, Stage, suite};
use super::witness::witnesses;
use super::{Case, JUDGES, Limits, Problem, Verdict};
use crate::chain::{Chain, Turn};
use crate::lock::recurrence::{Way, every, ways};
use crate::lock::{Lock, Rules, fewest_moves};
use crate::puzzle::Kind;
use crate::text::joined;

/// The inputs that no seed changes: of a stress test, of a rung, and of a suite.
fn fixed_sets(problem: &Problem) -> [Vec<Case>; 3] {
    let small = |is_brief| {
        let mut problem = problem.clone();
        problem.is_brief = is_brief;
        let chosen = Plan::new(&problem, None, 1).chosen.into_iter();
        chosen.filter(|input| input.stage <= Stage::Exhaustive).map(|input| input.case).collect()
    };
    let in_suite = suite(problem, 1)
        .into_iter()
        .filter(|&(family, _)| !["random", "largest"].contains(&family));
    [small(false), small(true), in_suite.map(|(_, case)| case).collect()]
}

/// Whether the recurrence still finds the `fewest`, if it charges `extra` more moves for a way.
fn is_right(lock: &Lock, fewest: usize, extra: &dyn Fn(&Way) -> usize) -> bool {
    let start = lock.needs(0..usize::from(lock.rules().span()) - 1);
    let mut reached = FxHashMap::from_iter([(start, 0)]);
    for disc in 0..lock.discs() {
        let mut next = FxHashMap::default();
        for (state, moves) in reached {
            for way in ways(lock, disc, &state) {
                let moves = moves + way.moves + extra(&way);
                // No slip makes a way cheaper, so a dearer beginning can be dropped.
                if moves <= fewest {
                    let least = next.entry(way.leaves).or_insert(moves);
                    *least = moves.min(*least);
                }
            }
        }
        reached = next;
    }
    reached.into_values().min() == Some(fewest)
}

/// The moves that a program adds to a way by mistake.
type Slip = Box<dyn Fn(&Way) -> usize>;

const LEFT_OUT: usize = 1000;

fn from_zeros(rules: Rules, needs: Vec<u8>) -> Lock {
    Lock::new(rules, vec![0; needs.len()], needs).unwrap()
}

fn locks_of(cases: Vec<Case>) -> Vec<Lock> {
    let locks = |case| if let Case::Locks(locks) = case { locks } else { panic!("a chain") };
    cases.into_iter().flat_map(locks).collect()
}

/// Each slip is caught by both sets, or is right on every lock of `discs` discs.
/// Returns how many were caught.
fn try_slips(problem: &Problem, discs: usize, slips: &[Slip]) -> usize {
    let rules = problem.rules;
    let solved = |locks: Vec<Lock>| -> Vec<_> {
        locks.into_iter().map(|lock| (fewest_moves(&lock), lock)).collect()
    };
    let sets = fixed_sets(problem).map(locks_of).map(solved);
    let all = solved(
        every(discs, rules.base()).into_iter().map(|needs| from_zeros(rules, needs)).collect(),
    );
    let mut caught = 0;
    for (nth, slip) in slips.iter().enumerate() {
        let fails_on = |locks: &[(usize, Lock)]| {
            locks.iter().any(|(fewest, lock)| !is_right(lock, *fewest, slip))
        };
        if sets.iter().all(|set| fails_on(set)) {
            caught += 1;
        } else {
            assert!(!fails_on(&all), "slip {nth} escapes under {rules}, {:?}", problem.sizes);
        }
    }
    caught
}

/// One turn of one group is left out, or costs a move too many.
fn slips_in_a_turn(rules: Rules) -> Vec<Slip> {
    let mut slips: Vec<Slip> = Vec::new();
    for group in 0..usize::from(rules.span()) {
        for turn in 0..rules.base() {
            for extra in [1, LEFT_OUT] {
                slips.push(Box::new(
                    move |way| if way.turns.get(group) == Some(&turn) { extra } else { 0 },
                ));
            }
        }
    }
    slips
}

/// The turns of a way, without the longer groups that stay still.
fn trimmed(turns: &[u8]) -> &[u8] {
    &turns[..turns.iter().rposition(|&turn| turn != 0).map_or(0, |last| last + 1)]
}

/// One whole way is left out.
fn slips_in_a_way(rules: Rules) -> Vec<Slip> {
    let leaving_out = |turns: Vec<u8>| -> Slip {
        Box::new(move |way| if trimmed(&way.turns) == trimmed(&turns) { LEFT_OUT } else { 0 })
    };
    every(rules.span().into(), rules.base()).into_iter().map(leaving_out).collect()
}

fn lock_problem(rules: Rules, sizes: Option<[usize; 2]>) -> Problem {
    let limits = Limits {
        min_size: sizes.map(|[least, _]| least),
        max_size: sizes.map(|[_, most]| most),
        ..Limits::default()
    };
    Problem::new(Kind::Lock, None, rules, limits).unwrap()
}

#[test]
fn every_slip_in_a_turn_is_caught_under_the_judges_rules() {
    let rules = Rules::default();
    assert_eq!(try_slips(&lock_problem(rules, None), 3, &slips_in_a_turn(rules)), 60);

    let hdu = Rules::new(3, 1, 10).unwrap();
    let problem = Problem::new(Kind::Lock, Some(&JUDGES[1]), hdu, Limits::default()).unwrap();
    assert_eq!(try_slips(&problem, 3, &slips_in_a_turn(hdu)), 60);
}

#[test]
fn every_slip_is_caught_or_harmless_under_other_rules_and_sizes() {
    let trials = [
        ([1, 1, 10], None, 2),
        ([2, 2, 7], None, 3),
        ([3, 1, 4], None, 4),
        ([4, 1, 3], None, 5),
        ([2, 3, 10], Some([1, 2]), 2),
        ([3, 2, 5], Some([3, 50]), 3),
        ([4, 1, 3], Some([4, 4]), 4),
        ([3, 1, 4], Some([5, 5]), 5),
        ([2, 1, 5], Some([5, 9]), 5),
    ];
    for ([span, clicks, base], sizes, discs) in trials {
        let rules = Rules::new(span, clicks, base).unwrap();
        let problem = lock_problem(rules, sizes);
        assert!(try_slips(&problem, discs, &slips_in_a_turn(rules)) > 0);
        assert!(try_slips(&problem, discs, &slips_in_a_way(rules)) > 0);
    }
}

#[test]
fn a_slip_is_caught_where_only_long_locks_are_allowed() {
    let rules = Rules::new(2, 3, 10).unwrap();
    let slips = slips_in_a_turn(rules);
    assert_eq!(try_slips(&lock_problem(rules, Some([20, 20])), 2, &slips), slips.len());
}

/// The claim that docs/lock.md proves.
#[test]
fn a_recurrence_with_only_the_witnessed_ways_is_right() {
    for rules in [Rules::default(), Rules::new(3, 1, 10).unwrap(), Rules::new(4, 2, 6).unwrap()] {
        let way_of = |needs: &Vec<u8>| {
            let next = needs.iter().skip(1).chain([&0]);
            needs.iter().zip(next).map(|(&need, &next)| rules.need(next, need)).collect()
        };
        let kept: Vec<Vec<u8>> = witnesses(rules, usize::MAX).iter().map(way_of).collect();
        let only_those = |way: &Way| {
            let turns = trimmed(&way.turns);
            if turns.is_empty() || kept.iter().any(|kept| kept == turns) { 0 } else { LEFT_OUT }
        };
        for seed in 0..10 {
            let lock = crate::puzzle::generate::LockShape::Random.generate(8, rules, seed).unwrap();
            assert!(is_right(&lock, fewest_moves(&lock), &only_those), "{rules}, seed {seed}");
        }
    }
    // With the way that turns nothing, 66 of the 1,000.
    assert_eq!(witnesses(Rules::default(), usize::MAX).len(), 65);
}

/// What can go wrong in outward, for edges with one heading or with all.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ChainSlip {
    StopsOnTheBox,
    GoesTwoPast,
    LeavesTheBoxAsItWas,
    BoxEndsOneShort,
    PassesTheOppositeSide,
    ForgetsToMove,
    TurnsTheOtherWay,
    AlwaysTurnsLeft,
}

fn slipped_outward(chain: &Chain, slip: ChainSlip, only: Option<usize>) -> String {
    // East, north, west and south: how far the box reaches each way, and where the end is.
    let mut reach = [0_i64; 4];
    let mut end = [0_i64; 4];
    let mut heading = 0;
    let mut lengths = Vec::new();
    for edge in 0..chain.edges() {
        let slips = |this| slip == this && only.is_none_or(|only| only == heading);
        let opposite = (heading + 2) % 4;
        let side = if slips(ChainSlip::PassesTheOppositeSide) { opposite } else { heading };
        let past = 1 - i64::from(slips(ChainSlip::StopsOnTheBox))
            + i64::from(slips(ChainSlip::GoesTwoPast));
        let length = (reach[side] - end[heading] + past).max(1);
        lengths.push(length);
        if !slips(ChainSlip::ForgetsToMove) {
            end[heading] += length;
            end[opposite] -= length;
        }
        if !slips(ChainSlip::LeavesTheBoxAsItWas) {
            reach[heading] = end[heading] - i64::from(slips(ChainSlip::BoxEndsOneShort));
        }
        let is_left =
            chain.turns().get(edge) == Some(&Turn::Left) || slips(ChainSlip::AlwaysTurnsLeft);
        heading = (heading + if is_left != slips(ChainSlip::TurnsTheOtherWay) { 1 } else { 3 }) % 4;
    }
    joined(lengths, " ")
}

#[test]
fn every_slip_in_outward_is_caught_or_right_on_every_chain_of_up_to_twelve_edges() {
    use ChainSlip::*;
    let problem = Problem::new(Kind::Chain, None, Rules::default(), Limits::default()).unwrap();
    let sets = fixed_sets(&problem);
    let chain = |turns: Vec<u8>| {
        let turns: Vec<_> =
            turns.iter().map(|&turn| [Turn::Left, Turn::Right][usize::from(turn)]).collect();
        Case::Chain(Chain::new(vec![1; turns.len() + 1], turns).unwrap())
    };
    let all: Vec<_> = (0..12).flat_map(|turns| every(turns, 2)).map(chain).collect();

    let mut harmless = Vec::new();
    let slips = [
        StopsOnTheBox,
        GoesTwoPast,
        LeavesTheBoxAsItWas,
        BoxEndsOneShort,
        PassesTheOppositeSide,
        ForgetsToMove,
        TurnsTheOtherWay,
        AlwaysTurnsLeft,
    ];
    for slip in slips {
        for only in [None, Some(0), Some(1), Some(2), Some(3)] {
            let fails = |case: &Case| {
                let Case::Chain(chain) = case else { panic!("a lock") };
                !matches!(case.check(&slipped_outward(chain, slip, only)), Verdict::Accepted(_))
            };
            if !sets.iter().all(|set| set.iter().any(fails)) {
                assert!(!all.iter().any(fails), "{slip:?} escapes for the heading {only:?}");
                harmless.push((slip, only));
            }
        }
    }
    // The mirror image of a simple chain is simple.
    assert!(harmless.contains(&(TurnsTheOtherWay, None)) && harmless.len() < 6, "{harmless:?}");
}
