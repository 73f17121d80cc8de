//! The work, and where the user is in it. No solution is named in it, so it can cause no run.

use crate::playground::app::history::Moment;
use crate::playground::app::page_state::PageState;
use crate::playground::app::prelude::*;
use crate::playground::app::work::{Page, Work};
use crate::store::Change;

/// Cheap to make, so that the writing can be another thread's.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub work: Work,
    pub(super) page_index: usize,
    /// One for each page.
    pub(super) page_states: Vec<PageState>,
}

impl Snapshot {
    pub fn of(state: &State) -> Self {
        // What a form is trying out is not yet the work.
        let Moment { work, page_index } = state.history.now.clone();
        let page_states = work.pages.iter().map(|page| state.page_states[&page.id].clone());
        Self { page_states: page_states.collect(), work, page_index }
    }

    /// Makes it the work on the screen.
    pub fn restore(self, state: &mut State) {
        state.page_states.extend(self.work.pages.iter().map(|page| page.id).zip(self.page_states));
        state.work = self.work;
        state.page_index = self.page_index;
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = (&Page, &PageState)> {
        self.work.pages.iter().map(|page| &**page).zip(&self.page_states)
    }

    /// Whether `other` differs at most in where the user is looking.
    pub(super) fn is_as_good_as(&self, other: &Self) -> bool {
        let is_answered = |page_state: &PageState| page_state.is_reached;
        self.work == other.work
            && self
                .page_states
                .iter()
                .map(is_answered)
                .eq(other.page_states.iter().map(is_answered))
    }

    pub(super) fn as_change(&self) -> Change {
        let snapshot = self.clone();
        Change::Work(
            self.work.id.0,
            Box::new(move || snapshot.write().map_err(std::io::Error::other)),
        )
    }
}
