//! Tests that the inputs catch wrong programs that the witness locks were not designed for. These
//! programs skip choices depending on the state, discard too many states, or go wrong only on long
//! inputs.

use super::inputs::{InputPlan, every_small_lock, suite};
use super::{LimitFlags, Problem, TestCase, Verdict};
use crate::chain::Chain;
use crate::lock::{Lock, Rules};
use crate::puzzle::PuzzleKind;
use crate::puzzle::generate::LockShape;
use crate::text::joined;

const NONE: i32 = 1000;

fn cost(turn: i32) -> i32 {
    [0, 1, 1, 1, 2, 2, 2, 1, 1, 1][turn.rem_euclid(10) as usize]
}

/// One step of the recurrence. `p`, `q` and `r` are the needs of a disc and the next two discs. `a`
/// is the turn of the first two discs together, and `b` is the turn of all three.
#[derive(Clone, Copy)]
struct Choice {
    p: i32,
    q: i32,
    r: i32,
    a: i32,
    b: i32,
}

#[derive(Clone, Copy, Debug)]
enum Pruning {
    /// Skips a choice that raises the cost of the next disc by more than this many moves.
    NextDisc(i32),
    /// Skips a choice that raises the cost of the next disc at all, but only if the current disc
    /// has this need.
    NextDiscAt(i32),
    ThirdDisc(i32),
    BothLaterDiscs(i32),
    /// Skips a choice that costs more than turning the disc alone, by more than this many moves.
    OverTurningAlone(i32),
    /// Skips a choice whose groups turn a disc that is already at its target. The number selects
    /// that disc: 0 for the current disc, and 1 or 2 for the following discs.
    LeavesRightDisc(usize),
    /// Never turns three discs together if the next two discs both have this need.
    NoTripleBefore(i32),
    /// Never turns two discs together if the current disc and the next both have this need.
    NoPairAt(i32),
    /// Discards states whose total is more than this many moves above the best state's total.
    Behind(i32),
    /// Keeps only this many of the best states at each disc, and any that tie with them.
    Beam(usize),
    /// Treats any total above this value as infinity.
    Cap(i32),
}

impl Pruning {
    fn skips(self, Choice { p, q, r, a, b }: Choice) -> bool {
        match self {
            Self::NextDisc(slack) => cost(q - a - b) > cost(q) + slack,
            Self::NextDiscAt(need) => p == need && cost(q - a - b) > cost(q),
            Self::ThirdDisc(slack) => cost(r - b) > cost(r) + slack,
            Self::BothLaterDiscs(slack) => {
                cost(q - a - b) + cost(r - b) > cost(q) + cost(r) + slack
            }
            Self::OverTurningAlone(slack) => cost(a) + cost(b) + cost(p - a - b) > cost(p) + slack,
            Self::LeavesRightDisc(nth) => [p, q, r][nth] == 0 && [a + b, a + b, b][nth] != 0,
            Self::NoTripleBefore(need) => (q, r) == (need, need) && b != 0,
            Self::NoPairAt(need) => (p, q) == (need, need) && a != 0,
            _ => false,
        }
    }

    fn fewest_moves(self, lock: &Lock) -> i32 {
        let need = |disc| if disc < lock.discs() { i32::from(lock.need(disc)) } else { 0 };
        let index = |p: i32, q: i32| (p.rem_euclid(10) * 10 + q.rem_euclid(10)) as usize;
        let mut totals = [NONE; 100];
        totals[index(need(0), need(1))] = 0;
        for disc in 0..lock.discs() {
            let mut sorted = totals;
            sorted.sort();
            let worst = match self {
                Self::Behind(moves) => sorted[0] + moves,
                Self::Beam(states) => sorted[states - 1],
                Self::Cap(moves) => moves,
                _ => NONE,
            };
            let turns = |reach| 0..if disc + reach < lock.discs() { 10 } else { 1 };
            let r = need(disc + 2);
            let mut next = [NONE; 100];
            for (state, total) in (0..).zip(totals).filter(|&(_, it)| it <= worst.min(NONE - 1)) {
                let (p, q) = (state / 10, state % 10);
                for (a, b) in turns(1).flat_map(|a| turns(2).map(move |b| (a, b))) {
                    if !self.skips(Choice { p, q, r, a, b }) {
                        let least = &mut next[index(q - a - b, r - b)];
                        *least = (*least).min(total + cost(a) + cost(b) + cost(p - a - b));
                    }
                }
            }
            totals = next;
        }
        totals[0]
    }

    fn fails(self, case: &TestCase) -> bool {
        let TestCase::Locks(locks) = case else { panic!("a chain") };
        self.fewest_moves(&locks[0]) != crate::lock::fewest_moves(&locks[0]) as i32
    }
}

fn usual(kind: PuzzleKind) -> Problem {
    Problem::new(kind, None, Rules::default(), LimitFlags::default()).unwrap()
}

#[test]
fn programs_that_prune_wrongly_are_caught() {
    let mut family = Vec::new();
    for slack in 0..2 {
        family.extend(
            [Pruning::NextDisc, Pruning::ThirdDisc, Pruning::BothLaterDiscs].map(|it| it(slack)),
        );
        family.extend([Pruning::OverTurningAlone(slack), Pruning::Behind(slack)]);
    }
    family.extend((1..10).map(Pruning::NextDiscAt));
    family.extend([0, 1, 2].map(Pruning::LeavesRightDisc));
    family
        .extend((1..10).flat_map(|need| [Pruning::NoTripleBefore(need), Pruning::NoPairAt(need)]));
    family.extend([Pruning::Beam(3), Pruning::Beam(10), Pruning::Cap(100), Pruning::Cap(115)]);

    let problem = usual(PuzzleKind::Lock);
    let plan = InputPlan::new(&problem, None, 1);
    let fixed = plan.chosen.iter().map(|input| input.case.clone()).chain(plan.small_random());
    let others = (1000..1100).flat_map(|seed| LockShape::Random.generate(100, problem.rules, seed));
    let sets: [Vec<_>; 4] = [
        fixed.collect(),
        plan.large_random().collect(),
        every_small_lock(&problem),
        // A stress test does not run these locks. They show whether a program that passed the other
        // inputs is wrong at all.
        others.map(TestCase::from).collect(),
    ];
    let mut first_caught_by: [Vec<_>; 5] = Default::default();
    for pruning in family {
        let set = sets.iter().position(|set| set.iter().any(|case| pruning.fails(case)));
        first_caught_by[set.unwrap_or(4)].push(pruning);
    }
    // docs/judging.md reports these counts. The last count is the number of programs that pass
    // every input here.
    assert_eq!(first_caught_by.each_ref().map(Vec::len), [27, 3, 6, 1, 7], "{first_caught_by:?}");
}

#[test]
fn a_program_that_is_wrong_on_one_large_lock_in_eight_is_caught_on_19_seeds_in_20() {
    let problem = usual(PuzzleKind::Lock);
    let fails = |case: TestCase| Pruning::NextDisc(0).fails(&case);
    let by_stress =
        (0..20).filter(|&seed| InputPlan::new(&problem, None, seed).large_random().any(fails));
    assert!(by_stress.count() >= 19);
    assert!(suite(&problem, 1).into_iter().any(|(_, case)| fails(case)));
}

/// A bug in the outward layout that shows only on a long chain.
#[derive(Clone, Copy, Debug)]
enum FarFault {
    /// The heading is a counter that starts at the absolute value of this multiple of 4. Once the
    /// counter falls below 0, its remainder is negative, which is the bug. The sign of this value
    /// says whether left or right turns increase the counter.
    Heading(i64),
    /// The side of the bounding box with this index never moves beyond this distance.
    Side(usize, i64),
    /// No length is greater than this value.
    Length(i64),
}

impl FarFault {
    fn lengths(self, chain: &Chain) -> String {
        let (mut reach, mut end) = ([0_i64; 4], [0_i64; 4]);
        let start = if let Self::Heading(start) = self { start } else { 40_000 };
        let mut heading = start.abs();
        let mut lengths = Vec::new();
        for turn in chain.turns().iter().map(|turn| turn.sign()).chain([0]) {
            // Code that tests for the remainders 0, 1 and 2 treats any other remainder as 3.
            let side = usize::try_from(heading % 4).unwrap_or(3);
            let most = if let Self::Length(most) = self { most } else { i64::MAX };
            let length = (reach[side] - end[side] + 1).clamp(1, most);
            end[side] += length;
            end[(side + 2) % 4] -= length;
            reach[side] = match self {
                Self::Side(capped, most) if capped == side => end[side].min(most),
                _ => end[side],
            };
            lengths.push(length);
            heading += turn * start.signum();
        }
        joined(lengths, " ")
    }
}

#[test]
fn programs_that_go_wrong_only_far_out_are_caught_by_inputs_that_no_seed_changes() {
    let mut family = Vec::from([100, 1000, 8000, -100, -1000, -8000].map(FarFault::Heading));
    family.extend((0..4).flat_map(|side| [127, 1000, 2000].map(|most| FarFault::Side(side, most))));
    family.extend([255, 1000, 4096].map(FarFault::Length));
    let [one, other] =
        [1, 2].map(|seed| InputPlan::new(&usual(PuzzleKind::Chain), None, seed).chosen);
    let fixed: Vec<_> = one.into_iter().filter(|input| other.contains(input)).collect();
    for fault in family {
        let fails = |case: &TestCase| {
            let TestCase::Chain(chain) = case else { panic!("a lock") };
            !matches!(case.check(&fault.lengths(chain)), Verdict::Accepted(_))
        };
        assert!(fixed.iter().any(|input| fails(&input.case)), "{fault:?}");
    }
}
