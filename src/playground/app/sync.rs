//! After every event, updates the undo history, the inputs, the views and the autosaver to match
//! the work, so that individual commands do not have to.

use std::sync::Arc;

use super::App;
use super::inputs::Inputs;
use super::reload::reload_if_due;
use crate::playground::widgets::CommandResult;
use crate::playground::widgets::disc_window::DiscWindow;
use crate::playground::widgets::theme::WRONG;
use crate::playground::work::{Page, UndoGroup, ViewId, ViewOptions};
use crate::puzzle::{PerKind, PuzzleKind, Tab};

/// The page, views and options as they were after the previous event, used to detect changes.
pub struct LastSyncedState {
    page: Arc<Page>,
    shown: PerKind<ViewId>,
    answers_hidden: bool,
    options: ViewOptions,
}

impl App {
    pub(super) fn sync(&mut self, outcome: CommandResult) {
        self.layout = None;
        let drag = self.state.camera.is_dragging().then_some(UndoGroup::Dragging);
        let state = &mut self.state;
        if let Err(reason) = outcome {
            state.notify(reason, WRONG);
        }
        state.environment.is_new_here &=
            PuzzleKind::ALL.into_iter().all(|half| state.page().is_example(half));
        // A change that a dialog is previewing may still be cancelled, so do not record it yet.
        if state.dialogs.is_empty() {
            state.workspace.record(drag.or(state.inputs.undo_group()));
        }
        let options = self.state.page_rules().view_options();
        match self.last_synced.take() {
            Some(before) if before.page.id == self.state.page().id => {
                if before.options != options {
                    self.reopen_views(before.shown == self.state.workspace.place().shown);
                }
                self.follow_changes(&before)
            }
            _ => self.enter_page(),
        }
        self.last_synced = Some(LastSyncedState {
            page: Arc::clone(self.state.workspace.page()),
            shown: self.state.workspace.place().shown,
            answers_hidden: self.state.page_rules().hides_answers,
            options: options.clone(),
        });
        if let Some(step) = self.state.wanted_step.take()
            && let Ok(replay) = self.replay()
        {
            _ = replay.go_to(step);
        }
        let is_half_alone = self.state.workspace.place().is_half_alone();
        for half in PuzzleKind::ALL {
            let (view, state) = self.shown_in(half);
            if half == state.half() || !is_half_alone {
                view.update(state);
            }
        }
        self.remember_step();
        (self.state.registry.after_event)(self);
        // Reaching a goal may have changed what the page lets its views show. If so, sync again.
        if self.state.page_rules().view_options() != options {
            return self.sync(Ok(()));
        }
        self.state.autosaver.keep(&mut self.state.workspace);
        if !self.is_button_down() {
            reload_if_due(&mut self.state);
        }
    }

    fn follow_changes(&mut self, before: &LastSyncedState) {
        let state = &mut self.state;
        state.inputs.follow(&state.workspace);
        self.plays_both &= !state.workspace.place().is_half_alone() && !state.focus().is_input();
        self.plays_both &= PuzzleKind::ALL
            .iter()
            .all(|&half| state.workspace.place().shown[half].tab == Tab::Answer);
        if state.workspace.place().shown[PuzzleKind::Chain] != before.shown[PuzzleKind::Chain] {
            state.camera = Default::default();
        }
        if state.workspace.place().shown != before.shown
            || state.page_rules().hides_answers != before.answers_hidden
        {
            self.state.queries.forget_stale_answers();
        }
        let is_changed = PerKind {
            lock: self.state.lock().puzzle != before.page.lock.puzzle,
            chain: self.state.chain().puzzle != before.page.chain.puzzle,
        };
        for half in PuzzleKind::ALL.into_iter().filter(|&half| is_changed[half]) {
            self.remake_views(half);
        }
        if !is_changed.lock && !is_changed.chain {
            return;
        }
        let is_resized =
            before.page.size(PuzzleKind::Lock) != self.state.page().size(PuzzleKind::Lock);
        if is_resized && !self.state.inputs.is_editing() {
            self.state.window = DiscWindow::default();
        }
        // Keep the picture still during a drag or a change to one item. After any other change, fit
        // it to the screen again.
        if !self.state.inputs.is_changing_an_item() && !self.state.camera.is_dragging() {
            self.state.camera.release();
            self.state.queries.forget_stale_answers();
        }
    }

    /// Resets the inputs, the views and the scrolling for a newly shown page, and returns to the
    /// user's last position on that page.
    fn enter_page(&mut self) {
        self.reopen_views(true);
        self.pointer = None;
        self.state.queries.forget_stale_answers();
        let state = &mut self.state;
        state.inputs = Inputs::of(state.page());
        state.inputs.follow(&state.workspace);
        state.window = DiscWindow::default();
        state.camera = Default::default();
        state.note_scroll = 0;
    }

    fn reopen_views(&mut self, keeps_step: bool) {
        PuzzleKind::ALL.into_iter().for_each(|half| self.remake_views(half));
        let (view, state) = self.focused();
        let step = state.workspace.place().step;
        if keeps_step
            && step > 0
            && let Some(replay) = view.replay_mut()
        {
            replay.pause_at(step);
        }
    }

    fn remember_step(&mut self) {
        let (view, state) = self.focused();
        let step = view.replay().map_or(0, |replay| replay.place());
        state.workspace.set_step(step);
    }

    /// Creates all of this half's views again. A view may hold indices into its puzzle, so it must
    /// be replaced when the puzzle changes.
    fn remake_views(&mut self, half: PuzzleKind) {
        let registry = self.state.registry;
        for view in ViewId::all_in(half) {
            self.views[registry.index_of(view)] =
                (registry.info(view).new)(self.state.page_rules().view_options());
        }
    }
}
