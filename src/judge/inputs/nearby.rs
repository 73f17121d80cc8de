//! Chooses the inputs to run after a failure, to find its cause: equivalent forms of the failing
//! input, and the other smallest inputs.

use super::FixedInputs;
use crate::judge::pattern::required_choices;
use crate::judge::{Problem, TestCase};
use crate::lock::Lock;
use crate::puzzle::generate::LockShape;

const MIXED_LOCKS: usize = 60;

/// Returns other inputs that must have the same answer as `case`, and a phrase that says why.
pub fn variants(case: &TestCase) -> (Vec<TestCase>, &'static str) {
    let (mut variants, why): (Vec<_>, _) = match case {
        TestCase::Locks(locks) => {
            (with_same_needs(&locks[0]).collect(), "which has the same needs")
        }
        TestCase::Chain(_) => (Vec::from_iter(with_lengths(case, 1)), "which has the same turns"),
    };
    variants.retain(|variant| variant != case);
    (variants, why)
}

fn with_lengths(case: &TestCase, length: u32) -> Option<TestCase> {
    let TestCase::Chain(chain) = case else { return None };
    Some(TestCase::Chain(chain.with_lengths(vec![length; chain.edges()])))
}

fn with_same_needs(lock: &Lock) -> impl Iterator<Item = TestCase> {
    let rules = lock.rules();
    let raised = |row: &[u8]| row.iter().map(|&digit| rules.turned(digit, 1)).collect();
    let from_zeros = Lock::new(rules, vec![0; lock.discs()], lock.needs(0..lock.discs()));
    let one_higher = Lock::new(rules, raised(lock.current()), raised(lock.target()));
    [from_zeros, one_higher].into_iter().flatten().map(TestCase::from)
}

/// Returns the inputs to run when looking for a pattern: the `failing` case, its [`variants`], and
/// then the smallest other inputs. Each input holds one puzzle.
pub fn surveyed(problem: &Problem, failing: &TestCase) -> Vec<TestCase> {
    let problem = Problem { cases: 1, ..problem.clone() };
    let mut smallest = FixedInputs::of(&problem).exhaustive;
    match failing {
        TestCase::Locks(_) => smallest.extend(other_locks(&problem).map(TestCase::from)),
        // If the failing chain still has a length above 1 after shrinking, then the input's lengths
        // matter. So give the other chains its longest length.
        TestCase::Chain(chain) => {
            let longest = chain.lengths().iter().copied().max().unwrap_or(1);
            smallest = smallest.iter().filter_map(|case| with_lengths(case, longest)).collect();
        }
    }
    smallest.sort_by_key(TestCase::size);

    let (variants, _) = variants(failing);
    let mut distinct = vec![failing.clone()];
    for case in variants.into_iter().chain(smallest) {
        if !distinct.contains(&case) {
            distinct.push(case);
        }
    }
    distinct
}

/// Returns whether all the shortest plans of `lock` make the same choice at every disc. Only then
/// can we say which turns the lock requires.
fn has_one_plan(lock: &Lock) -> bool {
    required_choices(lock).len() == lock.discs()
}

/// Returns small locks that are more varied than the witnesses. Every witness starts at 0 and is
/// opened by a single choice, so with witnesses alone those properties could be mistaken for the
/// cause of a failure.
fn other_locks(problem: &Problem) -> impl Iterator<Item = Lock> {
    let top = problem.rules.base() - 1;
    let lone = (0..=top).map(move |digit| (top, digit)).chain([(top / 2, 0), (top / 2, top)]);
    let mixed = (0..1000).flat_map(|seed| {
        let discs = (2 + seed % 3).clamp(*problem.sizes.start(), *problem.sizes.end());
        LockShape::Random.generate(discs, problem.rules, seed as u64)
    });
    let plain = mixed.filter(has_one_plan);
    lone.filter_map(|disc| super::locks::lock(problem, vec![disc])).chain(plain.take(MIXED_LOCKS))
}
