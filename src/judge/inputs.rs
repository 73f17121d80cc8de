//! The inputs that a stress test tries: edge cases first, then random ones that grow.

use super::Case;
use crate::chain::{self, JUDGE_EDGES};
use crate::lock::{JUDGE_DISCS, Lock, Rules};
use crate::puzzle::Kind;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::seeded::Dice;

/// Exactly `runs` inputs. At most half are edge cases, and the last has the judge's largest size.
pub fn inputs(kind: Kind, rules: Rules, runs: usize, seed: u64) -> impl Iterator<Item = Case> {
    let (mut edge_cases, largest) = match kind {
        Kind::Lock => (lock_edge_cases(rules), JUDGE_DISCS),
        Kind::Chain => (chain_edge_cases(), JUDGE_EDGES),
    };
    edge_cases.truncate(runs / 2);
    let random = runs - edge_cases.len();
    let mut dice = Dice::new(seed);
    let random_cases = (1..=random).filter_map(move |run| {
        let (size, seed) = (
            size_at(run, random, largest),
            dice.between(0, u32::MAX.into()) as u64,
        );
        match kind {
            Kind::Lock => LockShape::Random
                .generate(size, rules, seed)
                .map(Case::Lock),
            Kind::Chain if run.is_multiple_of(3) => {
                ChainShape::Long.generate(size, seed).map(Case::Chain)
            }
            Kind::Chain => ChainShape::Random.generate(size, seed).map(Case::Chain),
        }
        .ok()
    });
    edge_cases.into_iter().chain(random_cases)
}

/// Grows as a power of the run, so that most inputs are small. Whole numbers keep it the same everywhere.
fn size_at(run: usize, runs: usize, largest: usize) -> usize {
    const SMALLEST: usize = 2;
    let grown = (0..largest.ilog10()).fold((largest - SMALLEST) as u128, |size, _| {
        size * run as u128 / runs as u128
    });
    SMALLEST + grown as usize
}

fn lock_edge_cases(rules: Rules) -> Vec<Case> {
    // Open, wrapping either way, far apart, neighbours together and opposed, greedy's traps.
    const SMALL: [(&str, &str); 16] = [
        ("0", "0"),
        ("0", "1"),
        ("9", "0"),
        ("0", "9"),
        ("0", "4"),
        ("0", "5"),
        ("00", "11"),
        ("00", "19"),
        ("00", "45"),
        ("000", "111"),
        ("000", "101"),
        ("555", "464"),
        ("0000", "1111"),
        ("0000", "4826"),
        ("00000", "11111"),
        ("00000", "12098"),
    ];
    let row = |text: &str| {
        text.bytes()
            .map(|byte| {
                if byte == b'9' {
                    rules.base() - 1
                } else {
                    (byte - b'0') % rules.base()
                }
            })
            .collect()
    };
    let small = SMALL
        .into_iter()
        .map(|(current, target)| Lock::new(rules, row(current), row(target)));
    let large = LockShape::ALL
        .into_iter()
        .map(|shape| shape.generate(JUDGE_DISCS, rules, 0));
    small.chain(large).flatten().map(Case::Lock).collect()
}

fn chain_edge_cases() -> Vec<Case> {
    // One edge, one turn, closed loops, the judge's sample, and its longest lengths.
    const SMALL: [&str; 10] = [
        "1 1 0",
        "1 10000 0",
        "L",
        "R",
        "LL",
        "LR",
        "LLL",
        "RRR",
        "4L 5R 2R 2R 4L 5",
        "10000L 10000L 10000L 10000L 10000",
    ];
    let families = [12, JUDGE_EDGES]
        .into_iter()
        .flat_map(|edges| ChainShape::ALL.map(|shape| shape.generate(edges, 0)));
    SMALL
        .into_iter()
        .map(chain::parse)
        .chain(families)
        .flatten()
        .map(Case::Chain)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_inputs_as_runs_and_the_last_is_the_largest() {
        for (kind, largest) in [(Kind::Lock, 100), (Kind::Chain, 10_000)] {
            for runs in [1, 2, 7, 60] {
                let sizes: Vec<_> = inputs(kind, Rules::new(2, 1, 3).unwrap(), runs, 1)
                    .map(|case| case.size())
                    .collect();
                assert_eq!(
                    (sizes.len(), sizes.last(), sizes.iter().max()),
                    (runs, Some(&largest), Some(&largest))
                );
            }
        }
        assert_eq!(
            (
                lock_edge_cases(Rules::new(1, 1, 2).unwrap()).len(),
                chain_edge_cases().len()
            ),
            (20, 24)
        );
    }
}
