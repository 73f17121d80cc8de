//! Tests the fixed inputs against families of solutions that have one injected bug each. The inputs
//! must catch every such solution that gives a wrong answer on any input.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::{InputPlan, suite};
use super::witness::WitnessLocks;
use super::{JUDGES, LimitFlags, Problem, TestCase, Verdict};
use crate::chain::{Chain, Turn};
use crate::lock::recurrence::{choice, every};
use crate::lock::tables::CostTables;
use crate::lock::{Lock, Rules};
use crate::puzzle::{Goal, PuzzleKind, course};
use crate::text::joined;

/// Returns two lists of the inputs that do not depend on the seed: those of a stress test, and
/// those of a test suite.
fn fixed_sets(problem: &Problem) -> [Vec<TestCase>; 2] {
    let on_any_seed = |cases: &dyn Fn(u64) -> Vec<TestCase>| {
        let others = cases(2);
        cases(1).into_iter().filter(|case| others.contains(case)).collect()
    };
    let planned =
        |seed| InputPlan::new(problem, None, seed).chosen.into_iter().map(|it| it.case).collect();
    let in_suite = |seed| suite(problem, seed).into_iter().map(|(_, case)| case).collect();
    [on_any_seed(&planned), on_any_seed(&in_suite)]
}

/// What a program does with a group that would extend past the last disc.
#[derive(Clone, Copy, Debug, PartialEq)]
enum AtTheEnd {
    Stops,
    Overhangs,
}

/// One choice on some shortest plan, with the states before and after it. `turns` has an item for
/// every group.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: Vec<u8>,
    turns: Vec<u8>,
    to: Vec<u8>,
}

/// Returns the steps of all shortest plans, as one list for each of the first `discs` discs.
fn shortest_steps(lock: &Lock, end: AtTheEnd, discs: usize) -> Vec<Vec<Step>> {
    let tables = CostTables::new(lock);
    let span = usize::from(lock.rules().span());
    let mut states = BTreeSet::from([lock.needs(0..span - 1)]);
    let mut all = Vec::new();
    for disc in 0..discs {
        let later = (span - 1).min(lock.discs() - disc - 1);
        let choices =
            every(if end == AtTheEnd::Stops { later } else { span - 1 }, lock.rules().base());
        let (here, next) = (tables.of(disc), tables.of(disc + 1));
        let mut steps = Vec::new();
        for from in &states {
            for shared in &choices {
                let mut choice = choice(lock, disc, from, shared);
                // Positions past the last disc have no needs.
                choice.needs_left[later..].fill(0);
                if choice.moves + next.best(&choice.needs_left) == here.best(from) {
                    choice.turns.resize(span, 0);
                    steps.push(Step {
                        from: from.clone(),
                        turns: choice.turns,
                        to: choice.needs_left,
                    });
                }
            }
        }
        states = steps.iter().map(|step| step.to.clone()).collect();
        all.push(steps);
    }
    all
}

/// A bug that adds `extra` moves to the cost of every choice that has all of these `turns`. Each
/// turn is a group's index and how far that group turns.
#[derive(Debug)]
struct InjectedBug {
    turns: Vec<(usize, u8)>,
    extra: i64,
}

const LEFT_OUT: i64 = 1000;

impl InjectedBug {
    fn charge(&self, turns: &[u8]) -> i64 {
        if self.turns.iter().all(|&(group, turn)| turns[group] == turn) { self.extra } else { 0 }
    }

    /// Returns whether this bug is certain to change the program's answer. Only the shortest plans
    /// in `steps` are examined, because every other plan is at least one move longer.
    fn changes(&self, steps: &[Vec<Step>]) -> bool {
        if steps.iter().flatten().all(|step| self.charge(&step.turns) == 0) {
            return false;
        }
        let mut extras = BTreeMap::from([(&steps[0][0].from, 0)]);
        for at_disc in steps {
            let mut next = BTreeMap::new();
            for step in at_disc {
                let extra = extras[&step.from] + self.charge(&step.turns);
                next.entry(&step.to)
                    .and_modify(|least| *least = extra.min(*least))
                    .or_insert(extra);
            }
            extras = next;
        }
        extras.into_values().min() != Some(0)
    }
}

/// Returns three bugs for each complete choice, and three for each turn of a single group. The
/// program either never tries it, counts one move too many for it, or counts one too few.
fn every_bug(rules: Rules) -> Vec<InjectedBug> {
    let span = usize::from(rules.span());
    let choices =
        every(span, rules.base()).into_iter().map(|turns| turns.into_iter().enumerate().collect());
    let turns = (0..span).flat_map(|group| (0..rules.base()).map(move |turn| vec![(group, turn)]));
    let bugs_in =
        |turns: Vec<_>| [LEFT_OUT, 1, -1].map(|extra| InjectedBug { turns: turns.clone(), extra });
    choices.chain(turns).flat_map(bugs_in).collect()
}

/// Injects every bug in turn. Asserts that both sets of fixed inputs catch the bug, unless it is
/// harmless on every lock of up to `discs` discs. Returns the number of bugs that were caught with
/// [`AtTheEnd::Stops`].
fn try_bugs(problem: &Problem, discs: usize) -> usize {
    let rules = problem.rules;
    let [_, caught] = [AtTheEnd::Overhangs, AtTheEnd::Stops].map(|end| {
        let solved = |cases: Vec<TestCase>| -> Vec<_> {
            let locks =
                |case| if let TestCase::Locks(locks) = case { locks } else { panic!("a chain") };
            let locks = cases.into_iter().flat_map(locks);
            locks.map(|lock| shortest_steps(&lock, end, lock.discs())).collect()
        };
        let sets = fixed_sets(problem).map(solved);
        // After the first choice, what remains is a shorter lock. So if a program is wrong on any
        // lock, it is wrong in its first choice on some lock.
        let first_ways = |needs: Vec<u8>| -> Vec<_> {
            let lock = Lock::new(rules, vec![0; needs.len()], needs).unwrap();
            shortest_steps(&lock, end, 1).remove(0).into_iter().map(|step| step.turns).collect()
        };
        let all: BTreeSet<_> =
            (1..=discs).flat_map(|discs| every(discs, rules.base())).map(first_ways).collect();
        let mut caught = 0;
        for bug in every_bug(rules) {
            if all
                .iter()
                .any(|choices| choices.iter().map(|turns| bug.charge(turns)).min() != Some(0))
            {
                let is_caught = sets.iter().all(|set| set.iter().any(|steps| bug.changes(steps)));
                assert!(
                    is_caught,
                    "{bug:?} escapes if it {end:?}, under {rules}, {:?}",
                    problem.sizes
                );
                caught += 1;
            }
        }
        caught
    });
    caught
}

fn lock_problem(rules: Rules, least: usize, most: usize) -> Problem {
    let limits =
        LimitFlags { min_size: Some(least), max_size: Some(most), ..LimitFlags::default() };
    Problem::new(PuzzleKind::Lock, None, rules, limits).unwrap()
}

#[test]
fn every_bug_is_caught_or_harmless_at_the_size_of_each_exercise() {
    let mut sizes = Vec::new();
    for level in course::levels(PuzzleKind::Lock) {
        let Some(Goal::Passes(task)) = level.goal else { continue };
        let (rules, most) = (level.lock.unwrap().rules(), task.size.unwrap());
        let caught =
            try_bugs(&lock_problem(rules, 1, most), most.min(usize::from(rules.span()) + 1));
        if most >= 3 && rules == Rules::default() {
            // Omitting a choice or counting too many moves for it matters for 66 choices, and
            // counting too few matters for 268. All three bugs matter for each of the 30 turns of a
            // single group.
            assert_eq!(caught, 2 * 66 + 268 + 3 * 30);
        }
        sizes.push(most);
    }
    assert_eq!(sizes, [1, 2, 3, 4, 100, 30]);
}

#[test]
fn every_bug_is_caught_or_harmless_under_other_rules_and_sizes() {
    let trials = [
        ([1, 1, 10], [1, 100], 2),
        ([2, 2, 7], [1, 100], 3),
        ([4, 1, 3], [1, 3], 3),
        ([2, 3, 10], [20, 20], 3),
        ([3, 2, 5], [3, 50], 4),
        ([4, 1, 3], [4, 4], 4),
        ([3, 1, 4], [5, 5], 5),
        ([2, 1, 5], [5, 9], 5),
    ];
    for ([span, clicks, base], [least, most], discs) in trials {
        let rules = Rules::new(span, clicks, base).unwrap();
        assert!(try_bugs(&lock_problem(rules, least, most), discs) > 0);
    }
    let hdu = Rules::new(3, 1, 10).unwrap();
    let limits = LimitFlags { max_size: Some(30), ..LimitFlags::default() };
    assert!(
        try_bugs(&Problem::new(PuzzleKind::Lock, Some(&JUDGES[1]), hdu, limits).unwrap(), 3) > 0
    );
}

/// Checks the claim, proved in docs/lock.md, that the choices that have a witness are enough to
/// find a shortest plan for any lock.
#[test]
fn a_recurrence_with_only_the_witnessed_ways_is_right() {
    for rules in [Rules::default(), Rules::new(3, 1, 10).unwrap(), Rules::new(4, 2, 6).unwrap()] {
        let way_of = |needs: &Vec<u8>| {
            let next = needs.iter().skip(1).chain([&0]);
            needs.iter().zip(next).map(|(&need, &next)| rules.need(next, need)).collect()
        };
        let kept: Vec<Vec<u8>> =
            WitnessLocks::find(rules, usize::MAX).witnesses.iter().map(way_of).collect();
        for seed in 0..10 {
            let lock = crate::puzzle::generate::LockShape::Random.generate(8, rules, seed).unwrap();
            let steps = shortest_steps(&lock, AtTheEnd::Stops, lock.discs());
            let mut reached = vec![&steps[0][0].from];
            for at_disc in &steps {
                let open = at_disc.iter().filter(|step| reached.contains(&&step.from));
                reached =
                    open.filter(|step| kept.contains(&step.turns)).map(|step| &step.to).collect();
            }
            assert!(!reached.is_empty(), "{rules}, seed {seed}");
        }
    }
}

/// A bug in the outward layout. It can be applied to all edges, or only to those with one heading.
#[derive(Clone, Copy, Debug, PartialEq)]
enum InjectedChainBug {
    StopsOnTheBox,
    GoesTwoPast,
    LeavesTheBoxAsItWas,
    BoxEndsOneShort,
    PassesTheOppositeSide,
    ForgetsToMove,
    TurnsTheOtherWay,
    AlwaysTurnsLeft,
}

fn outward_with_bug(chain: &Chain, bug: InjectedChainBug, only: Option<usize>) -> String {
    // Both arrays are indexed by direction: east, north, west and south. `reach` is how far the
    // bounding box extends in each direction, and `end` is how far the chain's end lies in it.
    let mut reach = [0_i64; 4];
    let mut end = [0_i64; 4];
    let mut heading = 0;
    let mut lengths = Vec::new();
    for edge in 0..chain.edges() {
        let has_bug = |this| bug == this && only.is_none_or(|only| only == heading);
        let opposite = (heading + 2) % 4;
        let side =
            if has_bug(InjectedChainBug::PassesTheOppositeSide) { opposite } else { heading };
        let past = 1 - i64::from(has_bug(InjectedChainBug::StopsOnTheBox))
            + i64::from(has_bug(InjectedChainBug::GoesTwoPast));
        let length = (reach[side] - end[heading] + past).max(1);
        lengths.push(length);
        if !has_bug(InjectedChainBug::ForgetsToMove) {
            end[heading] += length;
            end[opposite] -= length;
        }
        if !has_bug(InjectedChainBug::LeavesTheBoxAsItWas) {
            reach[heading] = end[heading] - i64::from(has_bug(InjectedChainBug::BoxEndsOneShort));
        }
        let is_left = chain.turns().get(edge) == Some(&Turn::Left)
            || has_bug(InjectedChainBug::AlwaysTurnsLeft);
        heading = (heading
            + if is_left != has_bug(InjectedChainBug::TurnsTheOtherWay) { 1 } else { 3 })
            % 4;
    }
    joined(lengths, " ")
}

#[test]
fn every_bug_in_outward_is_caught_or_right_on_every_chain_of_up_to_twelve_edges() {
    use InjectedChainBug::*;
    let problem =
        Problem::new(PuzzleKind::Chain, None, Rules::default(), LimitFlags::default()).unwrap();
    let sets = fixed_sets(&problem);
    let chain = |turns: Vec<u8>| {
        let turns: Vec<_> =
            turns.iter().map(|&turn| [Turn::Left, Turn::Right][usize::from(turn)]).collect();
        TestCase::Chain(Chain::new(vec![1; turns.len() + 1], turns).unwrap())
    };
    let all: Vec<_> = (0..12).flat_map(|turns| every(turns, 2)).map(chain).collect();

    let mut harmless = Vec::new();
    let bugs = [
        StopsOnTheBox,
        GoesTwoPast,
        LeavesTheBoxAsItWas,
        BoxEndsOneShort,
        PassesTheOppositeSide,
        ForgetsToMove,
        TurnsTheOtherWay,
        AlwaysTurnsLeft,
    ];
    for bug in bugs {
        for only in [None, Some(0), Some(1), Some(2), Some(3)] {
            let fails = |case: &TestCase| {
                let TestCase::Chain(chain) = case else { panic!("a lock") };
                !matches!(case.check(&outward_with_bug(chain, bug, only)), Verdict::Accepted(_))
            };
            if !sets.iter().all(|set| set.iter().any(fails)) {
                assert!(!all.iter().any(fails), "{bug:?} escapes for the heading {only:?}");
                harmless.push((bug, only));
            }
        }
    }
    // Swapping all left and right turns is harmless, because the mirror image of a simple chain is
    // also simple.
    assert!(harmless.contains(&(TurnsTheOtherWay, None)) && harmless.len() < 6, "{harmless:?}");
}
