//! One test input for either puzzle, with methods that format it and check an output for it.

use super::{LockInputFormat, Verdict, check_chain, check_locks};
use crate::chain::{self, Chain};
use crate::lock::notation::write_row;
use crate::lock::solver::fewest_moves_of_each;
use crate::lock::{self, Lock};
use crate::puzzle::PageDocument;
use crate::text::{count, joined};

/// One test input: a list of locks, or a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TestCase {
    /// A list of at least one lock. In [`LockInputFormat::One`] there is exactly one.
    Locks(Vec<Lock>),
    Chain(Chain),
}

impl From<Lock> for TestCase {
    fn from(lock: Lock) -> Self {
        Self::Locks(vec![lock])
    }
}

impl TestCase {
    pub fn judge_input(&self, format: LockInputFormat) -> String {
        let pair =
            |lock: &Lock| format!("{} {}\n", write_row(lock.current()), write_row(lock.target()));
        match (self, format) {
            (Self::Chain(chain), _) => chain::notation::judge_input(chain),
            (Self::Locks(locks), LockInputFormat::One) => {
                locks.iter().map(lock::notation::judge_input).collect()
            }
            (Self::Locks(locks), LockInputFormat::Pairs) => locks.iter().map(pair).collect(),
            (Self::Locks(locks), LockInputFormat::Counted) => {
                format!("{}\n{}", locks.len(), locks.iter().map(pair).collect::<String>())
            }
        }
    }

    /// Returns a correct output for this input.
    pub fn right_output(&self) -> String {
        match self {
            Self::Locks(locks) => joined(fewest_moves_of_each(locks), "\n") + "\n",
            Self::Chain(chain) => joined(chain::outward(chain).lengths(), " ") + "\n",
        }
    }

    pub fn check(&self, output: &str) -> Verdict {
        match self {
            Self::Locks(locks) => check_locks(locks, output),
            Self::Chain(chain) => check_chain(chain, output),
        }
    }

    /// Returns a document that holds the chain, or the lock with index `lock`.
    pub fn puzzle(&self, lock: usize) -> PageDocument {
        match self {
            Self::Locks(locks) => locks[lock].clone().into(),
            Self::Chain(chain) => chain.clone().into(),
        }
    }

    /// Returns the number of discs in each lock, or a list of one item with the chain's number of
    /// edges.
    pub fn sizes(&self) -> Vec<usize> {
        match self {
            Self::Locks(locks) => locks.iter().map(Lock::discs).collect(),
            Self::Chain(chain) => vec![chain.edges()],
        }
    }

    /// Returns the total number of discs or edges.
    pub fn size(&self) -> usize {
        self.sizes().iter().sum()
    }

    /// Returns the size as text, such as `2 discs`, `4 edges` or `2 cases, 8 discs`.
    pub fn size_in_words(&self) -> String {
        match self {
            Self::Locks(locks) if locks.len() > 1 => {
                format!("{} cases, {} discs", locks.len(), self.size())
            }
            Self::Locks(_) => count(self.size(), "disc"),
            Self::Chain(_) => count(self.size(), "edge"),
        }
    }
}
