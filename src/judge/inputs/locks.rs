//! Inputs for the lock.

use super::{FEW_DISCS, FixedInputs, LONG_LOCKS};
use crate::judge::witness::WitnessLocks;
use crate::judge::{Case, Problem};
use crate::lock::Lock;
use crate::lock::recurrence::every;
use crate::puzzle::Kind;
use crate::puzzle::generate::LockShape;
use crate::seeded::SeededRng;

const SAMPLE: &str = "555 464";
/// Wrapping either way, a disc left alone, neighbours opposed, and greedy's traps.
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
/// The size of the locks that make up an input's number.
const SHORT: usize = 10;

/// A disc's current digit, and its target.
type Disc = (u8, u8);

pub fn fixed(problem: &Problem) -> FixedInputs {
    let most = *problem.sizes.end();
    let WitnessLocks { witnesses, ties } = WitnessLocks::find(problem.rules, most);
    let mut exhaustive = Vec::new();
    for needs in &witnesses {
        // A program may settle the last discs with code of their own, so it is tried with no room too.
        let used = needs.iter().rposition(|&need| need != 0).map_or(1, |last| last + 1);
        exhaustive.extend(alone(problem, &needs[..used]));
        exhaustive.extend(alone(problem, needs));
    }
    exhaustive.dedup();
    let mut largest = every_pair_of_digits(problem);
    largest.extend(LockShape::Hardest.generate(most, problem.rules, 0));
    let span = usize::from(problem.rules.span());
    // For a program that treats long locks differently. Moves from two sides cannot meet in the gap.
    if most > FEW_DISCS {
        largest.extend(packed(problem, &witnesses, span));
    }
    let edges = EDGES.iter().filter_map(|text| written(problem, text)).collect();
    FixedInputs {
        sample: written(problem, SAMPLE).map(Case::from),
        edges: into_inputs(problem, edges),
        exhaustive: into_inputs(problem, exhaustive),
        // No move reaches across this gap, so each part keeps its shortest plans.
        ties: into_inputs(problem, packed(problem, &ties, span - 1)),
        largest: into_inputs(problem, largest),
    }
}

/// Every lock of four discs, packed into long locks. There are none if that takes too many inputs.
pub fn every_small_lock(problem: &Problem) -> Vec<Case> {
    const MOST_INPUTS: usize = 1000;
    if problem.kind != Kind::Lock || *problem.sizes.end() < FEW_DISCS {
        return Vec::new();
    }
    let gap = usize::from(problem.rules.span()) - 1;
    let locks = packed(problem, &every(FEW_DISCS, problem.rules.base()), gap);
    Some(into_inputs(problem, locks))
        .filter(|inputs| inputs.len() <= MOST_INPUTS)
        .unwrap_or_default()
}

/// As many to an input as the judge gives. The longest go first, to show what they leave behind.
fn into_inputs(problem: &Problem, mut locks: Vec<Lock>) -> Vec<Case> {
    if problem.cases > 1 {
        locks.sort_by_key(|lock| std::cmp::Reverse(lock.discs()));
    }
    locks.chunks(problem.cases).map(|locks| Case::Locks(locks.to_vec())).collect()
}

/// Discs that are right already bring a short lock up to the least size.
pub fn lock(problem: &Problem, mut discs: Vec<Disc>) -> Option<Lock> {
    discs.resize(discs.len().max(*problem.sizes.start()), (0, 0));
    let (current, target) = discs.into_iter().unzip();
    Lock::new(problem.rules, current, target)
        .ok()
        .filter(|lock| lock.discs() <= *problem.sizes.end())
}

/// In any base, 9 stands for the highest digit.
fn written(problem: &Problem, text: &str) -> Option<Lock> {
    let base = problem.rules.base();
    let digit = |byte| if byte == b'9' { base - 1 } else { (byte - b'0') % base };
    let (current, target) = text.split_once(' ')?;
    lock(problem, current.bytes().map(digit).zip(target.bytes().map(digit)).collect())
}

/// The witness as it is. If the sizes allow no lock so short, it goes against each end of the
/// shortest that they do allow, and into its middle.
fn alone(problem: &Problem, needs: &[u8]) -> Vec<Lock> {
    let spare = problem.sizes.start().saturating_sub(needs.len());
    let mut starts = vec![0, spare / 2, spare];
    starts.dedup();
    // Copies that are this far apart cannot share a move, so one lock holds all three.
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

/// The `parts` in as few locks as the sizes allow, with so many right discs between them.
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

pub fn random(problem: &Problem, discs: usize, locks: usize, rng: &mut SeededRng) -> Option<Case> {
    let least = *problem.sizes.start();
    let lock = |nth: usize| {
        // Later locks are shorter, which shows what an earlier one left behind.
        let discs = if nth < LONG_LOCKS { discs - discs * nth / 10 } else { discs.min(SHORT) };
        let seed = rng.between(0, u32::MAX.into()) as u64;
        LockShape::Random.generate(discs.max(least), problem.rules, seed).ok()
    };
    (0..locks).map(lock).collect::<Option<_>>().map(Case::Locks)
}
