//! Repeatable randomness: the same seed gives the same numbers on every platform.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A random number generator whose output depends only on its seed.
pub struct SeededRng(Pcg64Mcg);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Returns a random number from `least` to `most`, both included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        // The number is scaled to the range here, because `rand` does not promise that its range
        // methods give the same results in every release.
        let choices = (most - least + 1) as u128;
        least + ((u128::from(self.0.next_u64()) * choices) >> 64) as i64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.between(0, limit as i64 - 1) as usize
    }

    /// Returns true with a probability of `percent` in 100.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Returns a random seed, for when the user gives none. It has at most six digits, so it is easy to
/// read out.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000
}

/// Returns a configuration with which a property test tries the same inputs on every run. `cases`
/// is the number of inputs.
#[cfg(test)]
pub fn repeatable(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1514), failure_persistence: None, ..Config::default() }
}
