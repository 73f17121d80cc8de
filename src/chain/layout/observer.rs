//! How a search is limited, cancelled and watched.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Layout;

/// Hears of each better layout, and may cancel the search.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub cancelled: &'a AtomicBool,
    /// Hears of each better layout on the way.
    pub improved: &'a dyn Fn(&Layout),
}

impl<'a> Observer<'a> {
    pub fn none() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { cancelled: &NEVER, improved: &|_| {} }
    }

    pub(super) fn budget(self, work: u64) -> Budget<'a> {
        Budget { left: work, cancelled: self.cancelled }
    }
}

/// Work left to do. Counting work and not time gives the same answer on every machine.
///
/// A unit is about one comparison of two boxes; each search says what its steps weigh.
pub struct Budget<'a> {
    left: u64,
    cancelled: &'a AtomicBool,
}

impl Budget<'_> {
    /// For searches that are small enough to run to their end.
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
