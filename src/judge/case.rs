//! One input of either puzzle.

use super::{Verdict, check_chain, check_locks};
use crate::chain::{self, Chain};
use crate::lock::{self, Lock};
use crate::puzzle::Document;
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Case {
    Lock(Lock),
    Chain(Chain),
}

impl Case {
    pub fn judge_input(&self) -> String {
        match self {
            Self::Lock(lock) => lock::notation::judge_input(lock),
            Self::Chain(chain) => chain::notation::judge_input(chain),
        }
    }

    pub fn check(&self, output: &str) -> Verdict {
        match self {
            Self::Lock(lock) => check_locks(std::slice::from_ref(lock), output),
            Self::Chain(chain) => check_chain(chain, output),
        }
    }

    /// Its discs or edges.
    pub fn size(&self) -> usize {
        match self {
            Self::Lock(lock) => lock.discs(),
            Self::Chain(chain) => chain.edges(),
        }
    }

    /// `2 discs` or `4 edges`.
    pub fn size_in_words(&self) -> String {
        count(
            self.size(),
            if matches!(self, Self::Lock(_)) {
                "disc"
            } else {
                "edge"
            },
        )
    }

    pub fn document(&self) -> Document {
        match self.clone() {
            Self::Lock(lock) => lock.into(),
            Self::Chain(chain) => chain.into(),
        }
    }
}
