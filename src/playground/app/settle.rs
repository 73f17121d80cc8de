//! After every event, the rest is brought into line with the work. No command need see to that.

use super::mouse::Clickable;
use super::page_state::PageState;
use super::prelude::*;
use super::work::Page;
use crate::playground::widgets::field::Field;

/// What the inputs and the views were last made ready for.
pub struct Presented {
    page: Arc<Page>,
    shown: PerKind<&'static ViewInfo>,
    answers_hidden: bool,
}

impl App {
    pub(super) fn settle(&mut self, outcome: Outcome) {
        let state = &mut self.state;
        if let Err(reason) = outcome {
            state.notice = Some(Sentence::new(reason, WRONG));
        }
        // A form may still be cancelled, and a drag is one step however far it goes.
        if state.dialogs.is_empty() && self.drag.is_none() {
            state.history.record(&state.work, state.page_index, state.typing);
        }
        match self.presented.take() {
            Some(before) if before.page.opens_like(self.state.page()) => {
                self.follow_changes(&before)
            }
            _ => self.enter_page(),
        }
        self.presented = Some(Presented {
            page: Arc::clone(&self.state.work.pages[self.state.page_index]),
            shown: self.state.shown,
            answers_hidden: self.state.hides_answers(),
        });
        if let Some(step) = self.state.wanted_step.take()
            && let Ok(replay) = self.replay()
        {
            _ = replay.go_to(step);
        }
        self.remember_place();
        (self.state.registry.after_event)(&mut self.state);
        self.state.keep_work();
        if self.drag.is_none() {
            self.state.reload_if_due();
        }
    }

    fn follow_changes(&mut self, before: &Presented) {
        let state = &mut self.state;
        for input in Pane::INPUTS {
            if state.field(input).text() != state.page().typed(input) {
                *state.field_mut(input) = Field::new(state.page().typed(input));
            }
        }
        self.plays_both &= !state.is_half_alone() && !state.focus.is_input();
        self.plays_both &= Kind::ALL.iter().all(|&half| state.shown[half].tab == Tab::Answer);
        if state.shown[Kind::Chain] != before.shown[Kind::Chain] {
            state.camera = Default::default();
        }
        if state.shown != before.shown || state.hides_answers() != before.answers_hidden {
            self.forget_last_frame();
        }
        if self.state.lock().puzzle != before.page.lock.puzzle {
            self.remake_views(Kind::Lock);
        }
        if self.state.chain().puzzle != before.page.chain.puzzle {
            self.remake_views(Kind::Chain);
        }
    }

    /// Goes to where the user last was on this page.
    fn enter_page(&mut self) {
        for half in Kind::ALL {
            self.remake_views(half);
        }
        let state = &mut self.state;
        for input in Pane::INPUTS {
            *state.field_mut(input) = Field::offering(state.page().typed(input));
        }
        let place = state.page_state().clone();
        state.shown = PerKind::from_fn(|half| place.view_in(half, state.registry));
        state.focus = place.focus;
        state.enlarged = place.enlarged;
        state.keep_within_page();
        state.camera = Default::default();
        state.note_scroll.set(0);

        let (view, _) = self.focused();
        if let Some(replay) = view.replay().filter(|_| place.step > 0) {
            replay.pause_at(place.step);
        }
    }

    fn remember_place(&mut self) {
        let (view, state) = self.focused();
        let step = view.replay().map_or(0, |replay| replay.place());
        *state.page_state_mut() = PageState {
            view: state.view().full_name(),
            beside: state.shown[state.half().other()].full_name(),
            step,
            focus: state.focus,
            enlarged: state.enlarged,
            ..state.page_state().clone()
        };
    }

    /// A view may keep indices into its puzzle, so it does not outlive that puzzle.
    fn remake_views(&mut self, half: Kind) {
        let registry = self.state.registry;
        let editor = self.focused().0.edits_its_puzzle().then(|| self.state.view());
        for view in registry.views_of(half).filter(|&view| Some(view) != editor) {
            self.views[registry.index_of(view)] = (view.new)();
        }
        if editor.is_none() {
            self.drag = None;
        }
        self.forget_last_frame();
    }

    fn forget_last_frame(&mut self) {
        self.state.queries.forget_stale_answers();
        self.clickable = Clickable::default();
    }
}
