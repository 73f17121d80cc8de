//! What a page lets the user see: which views, and whether its answer.

use super::opening::first_view;
use super::prelude::*;
use super::work::{Id, Page};
use crate::puzzle::{Exercise, Goal};

const ONE_VIEW: &str = "This page has only this view. PageDown skips it, and F5 lists the course.";

impl State {
    /// The page's view, if it has no other.
    pub fn only_view(&self) -> Option<&'static ViewInfo> {
        let page = &self.page().original;
        page.show.is_one_view().then(|| first_view(page, Kind::Lock, self.registry))
    }

    /// Those that the tab bar offers: the usual ones, and any that this page is about.
    pub fn listed_views(&self, half: Kind) -> impl Iterator<Item = &'static ViewInfo> {
        let page = &self.page().original;
        let own = [page.goal.as_ref().and_then(Goal::view), page.view.rsplit(' ').next()];
        self.registry.views_of(half).filter(move |view| match view.listing {
            Listing::Listed => true,
            Listing::ModeOf(_) => false,
            Listing::Unlisted => own.contains(&Some(view.name)),
        })
    }

    fn only_half(&self) -> Option<Kind> {
        self.page().original.show.puzzle.or(self.only_view().map(|view| view.half))
    }

    /// For a command that would replace the puzzle.
    pub fn require_inputs(&self) -> Outcome {
        let is_fixed = !self.page().is_text() && !self.page().has_inputs();
        require(!is_fixed, "This page's puzzle is fixed.")
    }

    /// Whether the view holds still until the page's question is answered.
    pub fn awaits_prediction(&self) -> bool {
        self.is_guarded() && self.page().original.goal.as_ref().is_some_and(Goal::is_prediction)
    }

    pub fn require_prediction(&self) -> Outcome {
        require(!self.awaits_prediction(), "Predict first, and then see. Enter answers.")
    }

    /// A view says that its own end was reached, which may be the page's goal.
    pub fn finish(&mut self, exercise: Exercise) {
        if self.page().original.goal == Some(Goal::Finishes(exercise)) && !self.page().is_changed()
        {
            self.page_state_mut().is_reached = true;
        }
    }

    pub fn require_half(&self, half: Kind) -> Outcome {
        let is_left_out = self.only_half() == Some(half.other());
        require(!is_left_out, format!("This page shows only the {}.", half.other().name()))
    }

    pub fn require_view(&self, view: &ViewInfo) -> Outcome {
        require(!self.page().is_text(), "This page has no puzzle.")?;
        if let Some(only) = self.only_view() {
            return require(view == only, ONE_VIEW);
        }
        if view != self.view() {
            self.require_prediction()?;
        }
        self.require_half(view.half)?;
        let has_tab = self.page().original.show.has_tab(view.tab);
        require(has_tab, format!("This page has no {} tab.", capitalised(view.tab.name())))
    }

    /// The first of a half's views that is on one of the page's tabs.
    pub(super) fn first_shown(&self, half: Kind) -> &'static ViewInfo {
        let tab = Tab::ALL.into_iter().find(|&tab| self.page().original.show.has_tab(tab));
        self.registry.first_on(tab.unwrap_or(Tab::Answer), half)
    }

    /// Moves away from whatever the page leaves out.
    pub(super) fn keep_within_page(&mut self) {
        let show = self.page().original.show.clone();
        for half in Kind::ALL {
            if !show.has_tab(self.shown[half].tab) {
                self.shown[half] = self.first_shown(half);
            }
        }
        if let Some(only) = self.only_view() {
            self.shown[only.half] = only;
        }
        if let Some(half) = self.only_half() {
            self.enlarged = true;
            if self.half() != half {
                self.focus = Pane::view_of(half);
            }
        }
        if !self.page().has_inputs() {
            self.focus = Pane::view_of(self.half());
        }
    }

    /// Whether the page's goal is still to be reached, so that its answer is kept back.
    pub fn is_guarded(&self) -> bool {
        self.guards(self.page())
    }

    fn guards(&self, page: &Page) -> bool {
        page.original.goal.as_ref().is_some_and(Goal::has_answer)
            && !self.page_states[&page.id].is_unlocked
    }

    /// The page whose answer this one would give away: itself, or the nearest that it is a copy of.
    pub fn guarding_page(&self) -> Option<Id> {
        let own = self.page();
        let is_copy_of = |Document { lock, chain, .. }: &Document| {
            own.original.goal.is_none()
                && (lock.as_ref() == Some(&own.lock.puzzle)
                    || chain.as_ref() == Some(&own.chain.puzzle))
        };
        let mut pages = self.work.pages[..=self.page_index].iter().rev();
        Some(
            pages
                .find(|page| {
                    self.guards(page) && (page.id == own.id || is_copy_of(&page.original))
                })?
                .id,
        )
    }

    pub fn hides_answers(&self) -> bool {
        self.page_state().answers_hidden || self.is_guarded() && !self.is_where_the_goal_is_set()
    }

    /// A game needs its fewest, and a question needs the view that it asks about.
    fn is_where_the_goal_is_set(&self) -> bool {
        let page = &self.page().original;
        let view = self.view();
        let is_first_view = self.registry.view_named(&page.view, view.half) == Some(view);
        let place = (view.half, view.tab, view.name);
        page.goal.as_ref().is_some_and(|goal| goal.is_set_in(place).unwrap_or(is_first_view))
    }

    /// For a command that would give a guarded answer away even there.
    pub fn require_unguarded(&self) -> Outcome {
        require(!self.is_guarded(), "That would give the answer away. To see it, give up with a.")
    }
}
