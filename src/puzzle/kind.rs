//! Names the two kinds of puzzle, and holds one value for each kind.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two puzzles: the lock or the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleKind {
    Lock,
    Chain,
}

impl PuzzleKind {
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

/// A pair of values, one for the lock and one for the chain, which can be indexed by [`PuzzleKind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerKind<T> {
    pub lock: T,
    pub chain: T,
}

impl<T> PerKind<T> {
    pub fn from_fn(mut value: impl FnMut(PuzzleKind) -> T) -> Self {
        Self { lock: value(PuzzleKind::Lock), chain: value(PuzzleKind::Chain) }
    }
}

impl PerKind<bool> {
    pub const BOTH: Self = Self { lock: true, chain: true };
}

impl<T> Index<PuzzleKind> for PerKind<T> {
    type Output = T;

    fn index(&self, kind: PuzzleKind) -> &T {
        match kind {
            PuzzleKind::Lock => &self.lock,
            PuzzleKind::Chain => &self.chain,
        }
    }
}

impl<T> IndexMut<PuzzleKind> for PerKind<T> {
    fn index_mut(&mut self, kind: PuzzleKind) -> &mut T {
        match kind {
            PuzzleKind::Lock => &mut self.lock,
            PuzzleKind::Chain => &mut self.chain,
        }
    }
}
