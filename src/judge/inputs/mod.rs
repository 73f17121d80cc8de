//! Chooses the inputs on which a solution is tested, and their order. The inputs that best reveal a
//! mistake come first.

mod chains;
mod locks;
mod nearby;

pub use locks::every_small_lock;
pub use nearby::{surveyed, variants};

use super::{Problem, TestCase};
use crate::puzzle::PuzzleKind;
use crate::seeded::SeededRng;

/// The number of mostly small random inputs that follow the fixed inputs, unless the user asks for
/// a different number of runs.
const USUAL_RANDOM: usize = 6;
/// The number of random inputs of the largest size. With this many, a program that is wrong on one
/// in ten such inputs is caught with 19 seeds out of 20.
pub const LARGE_RANDOM: usize = 30;
/// A number of discs at which recursion without a memo is certain to be too slow.
pub const TOO_MANY_FOR_RECURSION: usize = 8;
/// With more discs than this, a program that tries every plan may be too slow.
pub const FEW_DISCS: usize = 4;
const RANDOM_IN_A_SUITE: usize = 12;
/// In a random input with many locks, only this many locks are long. The locks in a real judge's
/// input do not all have the largest size either.
const LONG_LOCKS: usize = 5;

/// The stages of a stress test, in the order in which they usually run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputStage {
    Sample,
    /// Small inputs that test every combination of moves that can start at one disc, or every
    /// short sequence of turns.
    Exhaustive,
    /// Inputs of growing sizes, followed by inputs of the largest size.
    Largest,
    Random,
}

impl InputStage {
    pub const ALL: [Self; 4] = [Self::Sample, Self::Exhaustive, Self::Largest, Self::Random];

    pub fn label(self, kind: PuzzleKind) -> &'static str {
        match (self, kind) {
            (Self::Sample, _) => "sample",
            (Self::Exhaustive, PuzzleKind::Lock) => "small locks",
            (Self::Exhaustive, PuzzleKind::Chain) => "short chains",
            (Self::Largest, _) => "largest",
            (Self::Random, _) => "random",
        }
    }
}

/// A test input, and the stage of the stress test that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub stage: InputStage,
    pub case: TestCase,
}

/// The inputs for one puzzle that do not depend on the seed.
struct FixedInputs {
    sample: Option<TestCase>,
    edges: Vec<TestCase>,
    exhaustive: Vec<TestCase>,
    /// Locks that catch a program that counts too few moves for some choice.
    ties: Vec<TestCase>,
    largest: Vec<TestCase>,
}

impl FixedInputs {
    fn of(problem: &Problem) -> Self {
        match problem.kind {
            PuzzleKind::Lock => locks::fixed(problem),
            PuzzleKind::Chain => chains::fixed(problem),
        }
    }
}

/// The inputs that one stress test will run.
pub struct InputPlan<'a> {
    problem: &'a Problem,
    seed: u64,
    /// The inputs of every stage except the random one, sorted by stage and then by size.
    pub chosen: Vec<Input>,
    /// The number of mostly small random inputs. `large_random` is the number of random inputs of
    /// the largest size.
    small_random: usize,
    large_random: usize,
    /// The number of runs that would include every chosen input. It is set only if the user asked
    /// for fewer runs than that.
    pub wanted_runs: Option<usize>,
}

impl<'a> InputPlan<'a> {
    /// Creates a plan with exactly `runs` inputs. If `runs` is `None`, the plan has every fixed
    /// input and the usual number of random inputs.
    pub fn new(problem: &'a Problem, runs: Option<usize>, seed: u64) -> Self {
        let mut fixed = FixedInputs::of(problem);
        let mut rng = SeededRng::new(seed);
        let largest = largest_random(problem, &mut rng);
        let growing = growing(problem, &mut rng);
        if problem.kind == PuzzleKind::Chain {
            fixed.exhaustive.retain(|case| !chains::is_only_a_beginning(problem, case));
        }
        let stage_of_ties = if *problem.sizes.end() > FEW_DISCS {
            InputStage::Largest
        } else {
            InputStage::Exhaustive
        };
        // Run the longer edge cases among the growing sizes. A slow program then fails at the
        // smallest size that is too slow for it, and the report can give that size.
        let long_edges = fixed.edges.extract_if(.., |case| is_long_lock(problem, case)).collect();

        let most_wanted_first = [
            (InputStage::Largest, Vec::from_iter(largest)),
            (InputStage::Sample, Vec::from_iter(fixed.sample)),
            (InputStage::Largest, fixed.largest),
            (InputStage::Exhaustive, fixed.edges),
            (InputStage::Largest, long_edges),
            (InputStage::Largest, growing),
            (InputStage::Exhaustive, fixed.exhaustive),
            (stage_of_ties, fixed.ties),
        ];
        let mut chosen = Vec::new();
        for (stage, cases) in most_wanted_first {
            chosen.extend(cases.into_iter().map(|case| Input { stage, case }));
        }
        let all = chosen.len();
        let runs = runs.unwrap_or(all + USUAL_RANDOM + LARGE_RANDOM);
        chosen.truncate(runs);
        chosen.sort_by_key(|input| (input.stage, input.case.size()));
        let wanted_runs = (runs < all).then_some(all);
        let random = runs - chosen.len();
        let large_random = random.saturating_sub(USUAL_RANDOM).min(LARGE_RANDOM);
        Self {
            problem,
            seed,
            small_random: random - large_random,
            large_random,
            chosen,
            wanted_runs,
        }
    }

    pub fn count(&self, stage: InputStage) -> usize {
        match stage {
            InputStage::Random => self.small_random + self.large_random,
            _ => self.chosen.iter().filter(|input| input.stage == stage).count(),
        }
    }

    /// Returns a few of the inputs: an evenly spaced selection of the small ones, and the last of
    /// the largest ones.
    pub fn few(&self) -> impl Iterator<Item = &TestCase> {
        let (small, large) =
            self.chosen.split_at(self.chosen.len() - self.count(InputStage::Largest));
        let spread = small.iter().step_by(small.len() / 8 + 1).chain(small.last());
        spread.chain(&large[large.len().saturating_sub(8)..]).map(|input| &input.case)
    }

    /// Returns the mostly small random inputs. They are generated lazily, because there may be
    /// millions.
    pub fn small_random(&self) -> impl Iterator<Item = TestCase> {
        mostly_small(self.problem, self.small_random, !self.seed)
    }

    pub fn large_random(&self) -> impl Iterator<Item = TestCase> {
        large_random(self.problem, self.seed).take(self.large_random)
    }
}

/// Returns the cases of a test suite for a judge. Each comes with the name of its group, such as
/// `edge` or `random`.
pub fn suite(problem: &Problem, seed: u64) -> Vec<(&'static str, TestCase)> {
    let fixed = FixedInputs::of(problem);
    let largest = largest_random(problem, &mut SeededRng::new(seed));
    let exhaustive = if problem.kind == PuzzleKind::Lock { "way" } else { "short" };

    let mut suite = Vec::new();
    suite.extend(fixed.sample.into_iter().chain(fixed.edges).map(|case| ("edge", case)));
    suite.extend(fixed.exhaustive.into_iter().chain(fixed.ties).map(|case| (exhaustive, case)));
    suite.extend(mostly_small(problem, RANDOM_IN_A_SUITE, !seed).map(|case| ("random", case)));
    suite.extend(fixed.largest.into_iter().map(|case| ("largest", case)));
    suite.extend(
        largest.into_iter().chain(large_random(problem, seed)).map(|case| ("largest", case)),
    );
    suite
}

/// Generates a random input: one chain, or up to `puzzles` locks. `size` is the number of edges in
/// the chain or of discs in the longest lock, and is clamped to the problem's limits.
pub(super) fn random(
    problem: &Problem,
    size: usize,
    puzzles: usize,
    rng: &mut SeededRng,
) -> Option<TestCase> {
    let size = size.clamp(*problem.sizes.start(), *problem.sizes.end());
    match problem.kind {
        PuzzleKind::Lock => locks::random(problem, size, puzzles.min(problem.cases), rng),
        PuzzleKind::Chain => chains::random(problem, size, rng),
    }
}

fn is_long_lock(problem: &Problem, case: &TestCase) -> bool {
    let TestCase::Locks(locks) = case else { return false };
    locks.len() == 1 && locks[0].discs() > FEW_DISCS.max(*problem.sizes.start())
}

fn largest_random(problem: &Problem, rng: &mut SeededRng) -> Option<TestCase> {
    random(problem, *problem.sizes.end(), problem.cases, rng)
}

fn large_random(problem: &Problem, seed: u64) -> impl Iterator<Item = TestCase> {
    // Another input already has as many locks as the judge allows. Giving that many to each of
    // these inputs would take gigabytes.
    const MOST_LOCKS: usize = 100;
    let mut rng = SeededRng::new(seed.rotate_left(32) ^ 1);
    (0..LARGE_RANDOM)
        .filter_map(move |_| random(problem, *problem.sizes.end(), MOST_LOCKS, &mut rng))
}

/// Returns random inputs of growing sizes below the largest. They show the size at which a slow
/// program becomes too slow.
fn growing(problem: &Problem, rng: &mut SeededRng) -> Vec<TestCase> {
    let most = *problem.sizes.end();
    let sizes: Vec<usize> = match problem.kind {
        // A program that tries every plan becomes too slow within a few discs, so the first sizes
        // are close together.
        PuzzleKind::Lock => {
            (2..TOO_MANY_FOR_RECURSION).chain((1..8).map(|power| 2 << (2 * power))).collect()
        }
        PuzzleKind::Chain => (2..9).map(|power| 1 << (2 * power)).collect(),
    };
    let longer = sizes
        .into_iter()
        .filter(|size| (*problem.sizes.start()..most).contains(size))
        .map(|size| (size, 1));
    let counts = (0..).map(|power| 1 << (2 * power)).take_while(|&locks| locks < problem.cases);
    let more = counts.map(|locks| (most, locks));
    longer.chain(more).filter_map(|(size, locks)| random(problem, size, locks, rng)).collect()
}

/// Generates `runs` random inputs, most of which are small. A small input runs quickly, and is less
/// likely than a long one to hide a mistake.
fn mostly_small(problem: &Problem, runs: usize, seed: u64) -> impl Iterator<Item = TestCase> {
    const ONE_OF_ANY_SIZE_IN: usize = 20;
    let mut rng = SeededRng::new(seed);
    let (least, usual) = match problem.kind {
        PuzzleKind::Lock => (2, 6),
        PuzzleKind::Chain => (8, 60),
    };
    (1..=runs).filter_map(move |run| {
        let most = if run % ONE_OF_ANY_SIZE_IN == 0 {
            usual.max(*problem.sizes.end() as i64)
        } else {
            usual
        };
        let size = rng.between(least, most) as usize;
        random(problem, size, 2 + rng.below(LONG_LOCKS - 1), &mut rng)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::judge::{JUDGES, LimitFlags};
    use crate::lock::Rules;

    fn cases(problem: &Problem, runs: Option<usize>) -> Vec<TestCase> {
        let plan = InputPlan::new(problem, runs, 1);
        let fixed = plan.chosen.iter().map(|input| input.case.clone());
        fixed.chain(plan.small_random()).chain(plan.large_random()).collect()
    }

    #[test]
    fn there_are_as_many_inputs_as_runs_within_the_sizes_and_one_is_the_largest() {
        let narrow = LimitFlags { min_size: Some(3), max_size: Some(50), ..LimitFlags::default() };
        let locks = JUDGES.iter().map(|judge| (judge, PuzzleKind::Lock));
        for (judge, kind) in locks.chain([(&JUDGES[0], PuzzleKind::Chain)]) {
            for (limits, runs) in
                [(LimitFlags::default(), 1), (LimitFlags::default(), 7), (narrow, 2), (narrow, 260)]
            {
                let rules = Rules::new(2, 1, 3).unwrap();
                let problem = Problem::new(kind, Some(judge), rules, limits).unwrap();
                let sizes: Vec<_> =
                    cases(&problem, Some(runs)).iter().map(TestCase::sizes).collect();
                let is_largest = |sizes: &Vec<_>| {
                    sizes.len() == problem.cases && sizes[0] == *problem.sizes.end()
                };
                assert_eq!(sizes.len(), runs);
                assert!(sizes.iter().any(is_largest), "{problem:?}");
                assert!(sizes.iter().all(|sizes| sizes.len() <= problem.cases), "{problem:?}");
                assert!(
                    sizes.iter().flatten().all(|size| problem.sizes.contains(size)),
                    "{problem:?}"
                );
            }
        }
    }

    #[test]
    fn the_usual_runs_try_every_turn_sequence_of_seven_edges_and_of_up_to_four() {
        let problem =
            Problem::new(PuzzleKind::Chain, None, Rules::default(), LimitFlags::default()).unwrap();
        let cases = cases(&problem, None);
        let short = cases.iter().filter_map(|case| match case {
            TestCase::Chain(chain) if [1, 2, 3, 4, 7].contains(&chain.edges()) => {
                Some(format!("{:?}", chain.turns()))
            }
            _ => None,
        });
        assert_eq!(short.collect::<HashSet<_>>().len(), 64 + 15);
    }

    #[test]
    fn every_pair_of_digits_is_tried_whatever_the_seed() {
        let problem =
            Problem::new(PuzzleKind::Lock, None, Rules::default(), LimitFlags::default()).unwrap();
        let mut pairs = HashSet::new();
        for case in FixedInputs::of(&problem).largest {
            let TestCase::Locks(locks) = case else { panic!("a chain") };
            pairs.extend(locks[0].current().iter().copied().zip(locks[0].target().to_vec()));
        }
        assert_eq!(pairs.len(), 100);
    }
}
