//! Repeatable randomness: the same seed gives the same numbers on every platform.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct SeededRng(Pcg64Mcg);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        // Scaled here, since `rand` does not promise the same ranges from release to release.
        let choices = (most - least + 1) as u128;
        least + ((u128::from(self.0.next_u64()) * choices) >> 64) as i64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.between(0, limit as i64 - 1) as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed for when the user gives none, short enough to read out.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000
}

/// Property tests that try the same `cases` on every run.
#[cfg(test)]
pub fn repeatable(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1514), failure_persistence: None, ..Config::default() }
}
