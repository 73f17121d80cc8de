//! Generates the test inputs for the lock.

use super::{FEW_DISCS, FixedInputs, LONG_LOCKS};
use crate::judge::witness::WitnessLocks;
use crate::judge::{Problem, TestCase};
use crate::lock::Lock;
use crate::lock::recurrence::every;
use crate::puzzle::PuzzleKind;
use crate::puzzle::generate::LockShape;
use crate::seeded::SeededRng;

const SAMPLE: &str = "555 464";
/// Edge cases, each written as the current row and the target. They include wrapping around in each
/// direction, a disc that needs no turn, neighbours that turn in opposite directions, and locks on
/// which the greedy method fails.
const EDGES: [&str; 10] = [
    "9 0",
    "00 01",
    "00 19",
    "000 001",
    "000 101",
    "0000 1111",
    "0000 4826",
    "00000 11111",
    "00000 12098",
    "000000 111111",
];
/// The most discs in each of the later locks of an input that has many locks. Those locks are there
/// only to reach the required number of locks.
const SHORT: usize = 10;

/// A disc's current digit and its target digit.
type DigitPair = (u8, u8);

pub fn fixed(problem: &Problem) -> FixedInputs {
    let most = *problem.sizes.end();
    let WitnessLocks { witnesses, ties } = WitnessLocks::find(problem.rules, most);
    let mut exhaustive = Vec::new();
    for needs in &witnesses {
        // A program may use separate code for the last discs. So each witness is also tested
        // without the discs at its end that need no turn.
        let used = needs.iter().rposition(|&need| need != 0).map_or(1, |last| last + 1);
        exhaustive.extend(alone(problem, &needs[..used]));
        exhaustive.extend(alone(problem, needs));
    }
    exhaustive.dedup();
    let mut largest = every_pair_of_digits(problem);
    largest.extend(LockShape::Hardest.generate(most, problem.rules, 0));
    let span = usize::from(problem.rules.span());
    // Also pack the witnesses into long locks, in case a program treats long locks differently. The
    // gap is wide enough that moves from its two sides cannot meet in it.
    if most > FEW_DISCS {
        largest.extend(packed(problem, &witnesses, span));
    }
    let edges = EDGES.iter().filter_map(|text| written(problem, text)).collect();
    FixedInputs {
        sample: written(problem, SAMPLE).map(TestCase::from),
        edges: into_inputs(problem, edges),
        exhaustive: into_inputs(problem, exhaustive),
        // No move can reach across a gap of this size, so each packed lock has the same shortest
        // plans as it has alone.
        ties: into_inputs(problem, packed(problem, &ties, span - 1)),
        largest: into_inputs(problem, largest),
    }
}

/// Returns inputs that contain every lock of four discs, packed into long locks. Returns no inputs
/// if too many would be needed, or if the problem does not allow such locks.
pub fn every_small_lock(problem: &Problem) -> Vec<TestCase> {
    const MOST_INPUTS: usize = 1000;
    if problem.kind != PuzzleKind::Lock || *problem.sizes.end() < FEW_DISCS {
        return Vec::new();
    }
    let gap = usize::from(problem.rules.span()) - 1;
    let locks = packed(problem, &every(FEW_DISCS, problem.rules.base()), gap);
    Some(into_inputs(problem, locks))
        .filter(|inputs| inputs.len() <= MOST_INPUTS)
        .unwrap_or_default()
}

/// Groups `locks` into inputs, with as many locks in each as the judge allows. If an input has
/// several, the longest come first. That catches a program that does not reset its state between
/// locks.
fn into_inputs(problem: &Problem, mut locks: Vec<Lock>) -> Vec<TestCase> {
    if problem.cases > 1 {
        locks.sort_by_key(|lock| std::cmp::Reverse(lock.discs()));
    }
    locks.chunks(problem.cases).map(|locks| TestCase::Locks(locks.to_vec())).collect()
}

/// Creates a lock from `discs`, padded to the problem's minimum size with discs that need no turn.
/// Returns `None` if the lock is larger than the problem allows.
pub fn lock(problem: &Problem, mut discs: Vec<DigitPair>) -> Option<Lock> {
    discs.resize(discs.len().max(*problem.sizes.start()), (0, 0));
    let (current, target) = discs.into_iter().unzip();
    Lock::new(problem.rules, current, target)
        .ok()
        .filter(|lock| lock.discs() <= *problem.sizes.end())
}

/// Creates a lock from text such as `00 19`. In any base, 9 stands for the highest digit, and other
/// digits are taken modulo the base.
fn written(problem: &Problem, text: &str) -> Option<Lock> {
    let base = problem.rules.base();
    let digit = |byte| if byte == b'9' { base - 1 } else { (byte - b'0') % base };
    let (current, target) = text.split_once(' ')?;
    lock(problem, current.bytes().map(digit).zip(target.bytes().map(digit)).collect())
}

/// Returns the locks that test one witness, which is given by its `needs`. Usually that is just the
/// witness itself. If it is shorter than the problem allows, it is placed at the start, in the
/// middle and at the end of a lock of the minimum size.
fn alone(problem: &Problem, needs: &[u8]) -> Vec<Lock> {
    let spare = problem.sizes.start().saturating_sub(needs.len());
    let mut starts = vec![0, spare / 2, spare];
    starts.dedup();
    // If the three copies are this far apart, they cannot share a move, so one lock can hold them
    // all.
    let are_apart = spare / 2 >= needs.len() + 2 * usize::from(problem.rules.span());
    let with_copies_at = |starts: &[usize]| {
        let mut target = vec![0; needs.len() + spare];
        for &start in starts {
            target[start..start + needs.len()].copy_from_slice(needs);
        }
        lock(problem, target.into_iter().map(|digit| (0, digit)).collect())
    };
    starts.chunks(if are_apart { 3 } else { 1 }).filter_map(with_copies_at).collect()
}

/// Joins the lists of needs in `parts` into as few locks as the size limit allows. Between two
/// parts there are `gap` discs that need no turn.
fn packed(problem: &Problem, parts: &[Vec<u8>], gap: usize) -> Vec<Lock> {
    let base = problem.rules.base();
    let width = parts.first().map_or(1, Vec::len);
    let each = (problem.sizes.end() + gap) / (width + gap);
    let pack = |parts: &[Vec<u8>]| {
        let needs = parts.join(&vec![0; gap][..]);
        let disc = |(digit, need)| (digit, (digit + need) % base);
        lock(problem, (0..base).cycle().zip(needs).map(disc).collect())
    };
    parts.chunks(each).filter_map(pack).collect()
}

fn every_pair_of_digits(problem: &Problem) -> Vec<Lock> {
    let base = problem.rules.base();
    let pairs: Vec<_> = (0..base * base).map(|pair| (pair / base, pair % base)).collect();
    pairs.chunks(*problem.sizes.end()).filter_map(|discs| lock(problem, discs.to_vec())).collect()
}

pub fn random(
    problem: &Problem,
    discs: usize,
    locks: usize,
    rng: &mut SeededRng,
) -> Option<TestCase> {
    let least = *problem.sizes.start();
    let lock = |nth: usize| {
        // Later locks are shorter, which catches a program that does not reset its state between
        // locks.
        let discs = if nth < LONG_LOCKS { discs - discs * nth / 10 } else { discs.min(SHORT) };
        let seed = rng.between(0, u32::MAX.into()) as u64;
        LockShape::Random.generate(discs.max(least), problem.rules, seed).ok()
    };
    (0..locks).map(lock).collect::<Option<_>>().map(TestCase::Locks)
}
