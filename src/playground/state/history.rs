//! Undo and redo, as whole pages to go back to.

use std::collections::VecDeque;

use super::page::{Lesson, Page};
use super::{Pane, State};

const MOST_STEPS: usize = 200;

#[derive(Clone, PartialEq)]
struct Moment {
    page: Page,
    lesson: Lesson,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Moment>,
    future: Vec<Moment>,
    /// The input being typed into. A run of typing is undone as one.
    typing: Option<Pane>,
}

impl State {
    fn moment(&self) -> Moment {
        Moment {
            page: self.page(),
            lesson: self.lesson.clone(),
        }
    }

    /// Call before a change that should be undoable.
    pub fn remember(&mut self) {
        let moment = self.moment();
        let history = &mut self.history;
        if history.past.back() != Some(&moment) {
            history.past.push_back(moment);
        }
        if history.past.len() > MOST_STEPS {
            history.past.pop_front();
        }
        history.future.clear();
        history.typing = None;
    }

    /// Call before typing changes the focused input.
    pub fn remember_typing(&mut self) {
        if self.history.typing != Some(self.focus) {
            self.remember();
            self.history.typing = Some(self.focus);
        }
    }

    /// Ends a run of typing, so that the next one is undone apart from it.
    pub fn stop_typing(&mut self) {
        self.history.typing = None;
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(moment) = self.history.past.pop_back() else {
            return false;
        };
        let left = self.go_to(moment);
        self.history.future.push(left);
        true
    }

    /// Goes back to the last [`Self::remember`], as if nothing had been done since.
    pub fn revert(&mut self) {
        self.undo();
        self.history.future.clear();
    }

    /// Says whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(moment) = self.history.future.pop() else {
            return false;
        };
        let left = self.go_to(moment);
        self.history.past.push_back(left);
        true
    }

    fn go_to(&mut self, moment: Moment) -> Moment {
        let (left, edge) = (self.moment(), self.chain.caret_edge());
        self.history.typing = None;
        self.lesson = moment.lesson;
        // Hiding is no step of its own, so going back on the same file must not give the answers away.
        let stays_hidden = self.answers_hidden && moment.page.source == self.source;
        self.show(moment.page);
        self.answers_hidden |= stays_hidden;
        if self.chain.by_hand {
            self.chain.select(edge);
        }
        left
    }
}
