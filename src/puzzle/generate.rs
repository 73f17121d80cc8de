//! Generates locks and chains of a given shape and size. The same seed gives the same puzzle on
//! every platform.

use crate::chain::{Chain, JUDGE_LENGTH, Turn};
use crate::lock::{Lock, Rules};
use crate::seeded::SeededRng;
use crate::text::Error;

/// A kind of lock that can be generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LockShape {
    #[default]
    Random,
    /// Every disc is already at its target.
    Open,
    /// Every disc is one click from its target, and that click wraps around between the highest
    /// digit and 0.
    WrapAround,
    /// The target repeats `04826`. Under the judge's rules, no lock of the same size needs more
    /// moves, for the sizes 5, 10 and so on up to 100 discs.
    Hardest,
}

impl LockShape {
    pub const ALL: [Self; 4] = [Self::Random, Self::Open, Self::WrapAround, Self::Hardest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Open => "open",
            Self::WrapAround => "wrap-around",
            Self::Hardest => "hardest",
        }
    }

    pub fn generate(self, discs: usize, rules: Rules, seed: u64) -> Result<Lock, Error> {
        let mut rng = SeededRng::new(seed);
        let base = rules.base();
        let mut digit = || rng.below(base.into()) as u8;
        let disc = |index: usize| match self {
            Self::Random => (digit(), digit()),
            Self::Open => [digit(); 2].into(),
            Self::WrapAround if digit() % 2 == 0 => (base - 1, 0),
            Self::WrapAround => (0, base - 1),
            // The pattern is aligned with the right end, so a lock of four discs gets 4826.
            Self::Hardest => (0, [6, 2, 8, 4, 0][(discs - 1 - index) % 5] * base / 10),
        };
        let (current, target) = (0..discs).map(disc).unzip();
        Lock::new(rules, current, target)
    }
}

/// A kind of chain that can be generated. The lengths are random, from 1 to 9, unless a variant
/// says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChainShape {
    #[default]
    Random,
    /// The turns are random, and the lengths go up to the judge's limit of 10,000.
    Long,
    Spiral,
    /// The first half of the turns are left and the rest are right, so the chain spirals in and
    /// then out.
    DoubleSpiral,
    Staircase,
    Serpentine,
    /// The dragon curve, which comes from folding a strip of paper in half repeatedly. Every length
    /// is 1.
    Dragon,
}

impl ChainShape {
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Long,
        Self::Spiral,
        Self::DoubleSpiral,
        Self::Staircase,
        Self::Serpentine,
        Self::Dragon,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Long => "long",
            Self::Spiral => "spiral",
            Self::DoubleSpiral => "double-spiral",
            Self::Staircase => "staircase",
            Self::Serpentine => "serpentine",
            Self::Dragon => "dragon",
        }
    }

    pub fn has_fixed_turns(self) -> bool {
        !matches!(self, Self::Random | Self::Long)
    }

    pub fn generate(self, edges: usize, seed: u64) -> Result<Chain, Error> {
        let mut rng = SeededRng::new(seed);
        let mut is_left = |joint: usize| match self {
            Self::Random | Self::Long => rng.chance(50),
            Self::Spiral => true,
            Self::DoubleSpiral => joint <= edges / 2,
            Self::Staircase => joint % 2 == 1,
            Self::Serpentine => joint.div_ceil(2) % 2 == 1,
            Self::Dragon => (joint >> joint.trailing_zeros()) % 4 == 1,
        };
        let turns =
            (1..edges).map(|joint| if is_left(joint) { Turn::Left } else { Turn::Right }).collect();
        let longest = match self {
            Self::Long => JUDGE_LENGTH,
            Self::Dragon => 1,
            _ => 9,
        };
        Chain::new((0..edges).map(|_| rng.between(1, longest.into()) as u32).collect(), turns)
    }
}
