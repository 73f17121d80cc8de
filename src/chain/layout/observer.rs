//! Types that limit a search's work, cancel it, and report its progress.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Layout;

/// Lets the caller follow a search's progress and cancel the search.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    /// The search stops soon after this flag becomes true.
    pub cancelled: &'a AtomicBool,
    /// The callback that receives each better layout that the search finds while it runs.
    pub improved: &'a dyn Fn(&Layout),
}

impl<'a> Observer<'a> {
    pub fn none() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { cancelled: &NEVER, improved: &|_| {} }
    }

    pub(super) fn budget(self, work: u64) -> WorkBudget<'a> {
        WorkBudget { left: work, cancelled: self.cancelled }
    }
}

/// The amount of work that a search may still do. Counting work instead of time gives the same
/// answer on every machine.
///
/// One unit is roughly one comparison of two boxes. Each search defines how many units its own
/// steps cost.
pub struct WorkBudget<'a> {
    left: u64,
    cancelled: &'a AtomicBool,
}

impl WorkBudget<'_> {
    /// A budget that never runs out, for searches that are small enough to run to completion.
    pub const UNLIMITED: u64 = u64::MAX;

    pub fn spend(&mut self, work: usize) {
        self.left = self.left.saturating_sub(work as u64);
    }

    pub fn left(&self) -> u64 {
        if self.cancelled.load(Ordering::Relaxed) { 0 } else { self.left }
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }
}
