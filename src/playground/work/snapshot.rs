//! The work, and where the user is in it. No solution is named in it, so it can cause no run.

use super::page::{Page, Work};
use super::page_state::PageState;

/// Cheap to make, so that the writing can be another thread's.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub work: Work,
    pub page_index: usize,
    /// One for each page.
    pub page_states: Vec<PageState>,
}

impl Snapshot {
    pub fn pages(&self) -> impl Iterator<Item = (&Page, &PageState)> {
        self.work.pages.iter().map(|page| &**page).zip(&self.page_states)
    }

    /// Whether `other` differs at most in where the user is looking.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        let is_answered = |page_state: &PageState| page_state.is_reached;
        self.work == other.work
            && self
                .page_states
                .iter()
                .map(is_answered)
                .eq(other.page_states.iter().map(is_answered))
    }
}
