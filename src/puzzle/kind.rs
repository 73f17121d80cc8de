//! Names the two kinds of puzzle, and holds one value for each kind.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two puzzles: the lock or the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Lock,
    Chain,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Lock, Self::Chain];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lock => "lock",
            Self::Chain => "chain",
        }
    }

    /// Returns the name of the unit in which this puzzle's size is counted: "disc" or "edge".
    pub fn part(self) -> &'static str {
        match self {
            Self::Lock => "disc",
            Self::Chain => "edge",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Lock => Self::Chain,
            Self::Chain => Self::Lock,
        }
    }
}

/// A pair of values, one for the lock and one for the chain, which can be indexed by [`Kind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerKind<T> {
    pub lock: T,
    pub chain: T,
}

impl<T> PerKind<T> {
    pub fn from_fn(mut value: impl FnMut(Kind) -> T) -> Self {
        Self { lock: value(Kind::Lock), chain: value(Kind::Chain) }
    }
}

impl PerKind<bool> {
    pub const BOTH: Self = Self { lock: true, chain: true };
}

impl<T> Index<Kind> for PerKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        match kind {
            Kind::Lock => &self.lock,
            Kind::Chain => &self.chain,
        }
    }
}

impl<T> IndexMut<Kind> for PerKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        match kind {
            Kind::Lock => &mut self.lock,
            Kind::Chain => &mut self.chain,
        }
    }
}
