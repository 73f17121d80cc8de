//! A copy of the work and of the user's position in it, for autosaving and resuming. A snapshot
//! never names a solution, so restoring one cannot run a program.

use super::page::{Page, Work};
use super::page_state::PageUiState;

/// A copy of the work and of the state of each page. It is cheap to make, so the UI thread can make
/// one and leave the slow writing to another thread.
#[derive(Clone, PartialEq)]
pub struct WorkSnapshot {
    pub work: Work,
    pub page_index: usize,
    /// The state of each page, in the same order as `work.pages`.
    pub page_states: Vec<PageUiState>,
}

impl WorkSnapshot {
    pub fn pages(&self) -> impl Iterator<Item = (&Page, &PageUiState)> {
        self.work.pages.iter().map(|page| &**page).zip(&self.page_states)
    }

    /// Returns true if `other` has the same work and the same goals reached. Other page state, such
    /// as the focus and the views shown, is ignored.
    pub fn has_same_work_and_goals(&self, other: &Self) -> bool {
        let is_answered = |page_state: &PageUiState| page_state.is_reached;
        self.work == other.work
            && self
                .page_states
                .iter()
                .map(is_answered)
                .eq(other.page_states.iter().map(is_answered))
    }
}
