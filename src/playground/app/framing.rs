//! All that a view knows of lessons.

use super::prelude::*;
use crate::chain::Chain;
use crate::puzzle::{Goal, Hidden, Show, Task};

/// What the page lets a view show, and asks of it. On an ordinary page it asks nothing.
pub struct Framing<'a> {
    /// The page has this view alone and says what to do, so the view leaves out its own instructions.
    pub is_terse: bool,
    pub has_inputs: bool,
    /// Which rows and drawings show.
    pub show: &'a Show,
    /// The page is about its own puzzle, so no other is offered.
    pub has_goal: bool,
    /// A streak of wins is being counted.
    pub is_practice: bool,
    /// The learner keeps the program's variables up to date, where the view usually does.
    pub is_by_hand: bool,
    /// It sets its own problems, whatever judge was chosen.
    pub is_in_the_course: bool,
    /// Enter answers the page's question, and so is not the view's.
    pub has_question: bool,
    /// That question is about what comes next, which must not show yet.
    pub awaits_prediction: bool,
    /// How many edges the player may change.
    pub most_changes: Option<usize>,
    pub to_copy: Option<&'a Chain>,
    /// What a program for the focused half must solve.
    pub task: Option<&'a Task>,
}

impl Framing<'_> {
    /// Empty where the page gives its own.
    pub fn instruction(&self, text: impl Into<String>) -> String {
        if self.is_terse { String::new() } else { text.into() }
    }
}

impl State {
    pub fn framing(&self) -> Framing<'_> {
        let page = self.page();
        let mut framing = Framing {
            is_terse: page.original.show.is_one_view(),
            has_inputs: page.has_inputs(),
            show: &page.original.show,
            has_goal: page.original.goal.is_some(),
            is_practice: self.page_state().practice.is_some(),
            is_by_hand: self.page_state().practice.is_some(),
            is_in_the_course: self.page_state().is_in_the_course(),
            has_question: false,
            awaits_prediction: self.awaits_prediction(),
            most_changes: None,
            to_copy: None,
            task: None,
        };
        match &page.original.goal {
            Some(Goal::Answer(_)) => framing.has_question = true,
            Some(Goal::Changes(most)) if !page.is_changed() => framing.most_changes = Some(*most),
            Some(Goal::Finishes(_)) => framing.is_by_hand = page.original.hidden == Hidden::ByHand,
            Some(Goal::Draws(chain)) => framing.to_copy = Some(chain),
            Some(Goal::Passes(task)) if task.kind == self.half() => framing.task = Some(task),
            _ => {}
        }
        framing
    }

    /// Whether an earlier page asked for a program for a lock with other rules than this one's.
    pub fn changes_the_rules(&self) -> bool {
        let mut earlier = self.work.pages[..self.page_index].iter();
        let asks = |goal: &Goal| matches!(goal, Goal::Passes(task) if task.kind == Kind::Lock);
        let last = earlier.rfind(|page| page.original.goal.as_ref().is_some_and(asks));
        self.half() == Kind::Lock && last.is_some_and(|page| page.lock.rules != self.lock().rules)
    }
}
