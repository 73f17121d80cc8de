//! Works out what the current page allows the user to do, and which answers it hides.

use std::sync::Arc;

use super::opened::first_view;
use super::page::Page;
use super::page_state::PageUiState;
use super::view_id::{CallsMode, ViewId};
use super::view_options::ViewOptions;
use crate::playground::widgets::{CommandResult, require};
use crate::puzzle::progress::ProgressKey;
use crate::puzzle::{
    CodingTask, Goal, GuidedActivity, HiddenContent, PageDisplayOptions, PageDocument, PuzzleKind,
    ScreenRow,
};
use crate::text::capitalised;

const ONE_VIEW: &str =
    "This page has only this view. Press PageDown to skip the page, or F5 to list the course.";

pub const ANSWERS_HIDDEN: &str = "Answers are hidden. Press a to show them.";

/// Something that a command does and that a page may forbid.
#[derive(Clone, Copy)]
pub enum Permission {
    None,
    RevealAnswer,
    ChangePuzzle,
    ReplaceSolvedPuzzle,
    Open(ViewId),
}

/// How much a page hides until its goal is reached or given up. Each variant hides more than the
/// one before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum AnswerHidingLevel {
    Nothing,
    Answer,
    /// The answer is hidden, and the view cannot be advanced to its next step.
    NextStep,
    /// The whole view is covered.
    View,
}

/// The restrictions and requirements of a page. An ordinary page allows everything and has no goal.
pub struct PageRules<'a> {
    /// Which tabs, rows and drawings the page shows.
    pub show: &'a PageDisplayOptions,
    /// True if the page has only text and no puzzle.
    pub is_text: bool,
    pub has_inputs: bool,
    pub only_view: Option<ViewId>,
    pub only_half: Option<PuzzleKind>,
    pub hides_answers: bool,
    /// True if the learner updates the program's variables by hand. Usually the view updates them.
    pub is_by_hand: bool,
    /// True if the page belongs to the built-in course, which ignores the user's choice of judge
    /// and limits.
    pub is_in_the_course: bool,
    /// The coding exercise that the page sets for the focused half, if any.
    pub task: Option<&'a CodingTask>,
    /// True if `task` is a lock exercise whose lock rules differ from those of the lesson's first
    /// lock exercise.
    pub changes_the_rules: bool,
    page: &'a Page,
    hiding_level: AnswerHidingLevel,
    view: ViewId,
    calls_mode: CallsMode,
}

impl<'a> PageRules<'a> {
    pub(super) fn of(page: &'a Page, state: &PageUiState, lesson: &[Arc<Page>]) -> Self {
        let PageDocument { goal, show, hidden, .. } = &*page.original;
        let view = state.place.view();
        let hiding_level = match goal {
            Some(goal) if state.is_unlocked || !goal.has_answer() => AnswerHidingLevel::Nothing,
            Some(_) if *hidden == HiddenContent::View => AnswerHidingLevel::View,
            Some(goal) if goal.is_prediction() => AnswerHidingLevel::NextStep,
            Some(_) => AnswerHidingLevel::Answer,
            None => AnswerHidingLevel::Nothing,
        };
        let hides_answers = match hiding_level {
            _ if state.answers_hidden => true,
            AnswerHidingLevel::Nothing => false,
            AnswerHidingLevel::Answer | AnswerHidingLevel::NextStep => {
                !is_where_the_goal_is_set(&page.original, view)
            }
            AnswerHidingLevel::View => true,
        };
        let only_view = show.is_one_view().then(|| first_view(&page.original, PuzzleKind::Lock));
        let task = task_of(page, view.half);
        let is_lock_task = task.is_some_and(|task| task.kind == PuzzleKind::Lock);
        let first_rules = || {
            let first = lesson.iter().find(|page| task_of(page, PuzzleKind::Lock).is_some())?;
            Some(first.lock.rules)
        };
        Self {
            show,
            is_text: page.is_text(),
            has_inputs: !page.is_text() && show.has_row(ScreenRow::Inputs),
            only_view,
            only_half: show.puzzle.or(only_view.map(|view| view.half)),
            hides_answers,
            is_by_hand: *hidden == HiddenContent::ByHand,
            is_in_the_course: state.level.as_ref().is_some_and(ProgressKey::is_in_the_course),
            task,
            changes_the_rules: is_lock_task && first_rules() != Some(page.lock.rules),
            page,
            hiding_level,
            view,
            calls_mode: state.place.calls_mode,
        }
    }

    /// Returns true if the view should leave out its own instructions. This is the case on a page
    /// with only one view, because such a page says what to do there.
    pub fn hides_instructions(&self) -> bool {
        self.only_view.is_some()
    }

    pub fn view_options(&self) -> ViewOptions {
        let goal = self.page.original.goal.as_ref();
        let calls_mode = match goal {
            Some(Goal::Finishes(GuidedActivity::Ways)) => CallsMode::OneCall,
            Some(Goal::Finishes(GuidedActivity::Jobs)) => CallsMode::WithMemo,
            _ => self.calls_mode,
        };
        ViewOptions {
            calls_mode,
            has_no_memo: self.hides_instructions() && calls_mode == CallsMode::Usual,
            hides_instructions: self.hides_instructions(),
            hides_next_step: self.awaits_prediction(),
            rows: self.show.rows.clone(),
            only_drawing: self.show.drawing,
            shape_to_copy: if let Some(Goal::Draws(chain)) = goal {
                Some(chain.clone())
            } else {
                None
            },
            asks_for_lengths: goal == Some(&Goal::Finishes(GuidedActivity::Box)),
            is_by_hand: self.is_by_hand,
        }
    }

    /// Returns an error that explains the restriction if this page does not give `permission`.
    pub fn require(&self, permission: Permission) -> CommandResult {
        match permission {
            Permission::None => Ok(()),
            Permission::RevealAnswer => {
                self.require_answer_not_withheld()?;
                require(!self.hides_answers, ANSWERS_HIDDEN)
            }
            Permission::ChangePuzzle => self.require_inputs(),
            Permission::ReplaceSolvedPuzzle => require(!self.has_goal(), ""),
            Permission::Open(view) => self.require_view(view),
        }
    }

    pub fn has_goal(&self) -> bool {
        self.page.original.goal.is_some()
    }

    /// Returns true if the page's goal is to answer a question. On such a page, Enter is used to
    /// answer, and does not go to the view.
    pub fn has_question(&self) -> bool {
        matches!(self.page.original.goal, Some(Goal::Answer(_)))
    }

    pub fn withholds_answer(&self) -> bool {
        self.hiding_level >= AnswerHidingLevel::Answer
    }

    pub fn awaits_prediction(&self) -> bool {
        self.hiding_level >= AnswerHidingLevel::NextStep
    }

    pub fn is_covered(&self) -> bool {
        self.hiding_level == AnswerHidingLevel::View
    }

    /// Returns an error if the page's puzzle is fixed. Commands that change the puzzle check this.
    pub fn require_inputs(&self) -> CommandResult {
        require(self.is_text || self.has_inputs, "This page's puzzle is fixed.")
    }

    /// Returns an error while the page is withholding the answer to its goal. Commands that would
    /// reveal that answer check this, even in the view where the goal is reached.
    pub fn require_answer_not_withheld(&self) -> CommandResult {
        require(
            !self.withholds_answer(),
            "That would show the answer. Press a if you want to give up and see it.",
        )
    }

    pub fn require_prediction(&self) -> CommandResult {
        require(!self.awaits_prediction(), "Answer the question first. Press Enter to answer it.")
    }

    pub fn require_half(&self, half: PuzzleKind) -> CommandResult {
        let is_left_out = self.only_half == Some(half.other());
        require(!is_left_out, format!("This page shows only the {}.", half.other().name()))
    }

    pub fn require_view(&self, view: ViewId) -> CommandResult {
        require(!self.is_text, "This page has no puzzle.")?;
        if let Some(only) = self.only_view {
            return require(view == only, ONE_VIEW);
        }
        if view != self.view {
            self.require_prediction()?;
        }
        self.require_half(view.half)?;
        require(
            self.show.has_tab(view.tab),
            format!("This page has no {} tab.", capitalised(view.tab.name())),
        )
    }
}

fn task_of(page: &Page, half: PuzzleKind) -> Option<&CodingTask> {
    match &page.original.goal {
        Some(Goal::Passes(task)) if task.kind == half => Some(task),
        _ => None,
    }
}

/// Returns true if `view` is the view in which the user works on the page's goal.
///
/// That view can still use answers while they are hidden in all other views. Play needs the optimal
/// result to score the player, and a question is about what its own view shows.
fn is_where_the_goal_is_set(page: &PageDocument, view: ViewId) -> bool {
    let is_it = |name: &str| ViewId::named(name, view.half) == Some(view);
    match &page.goal {
        None | Some(Goal::Answer(_)) => is_it(&page.view),
        Some(goal) => goal
            .view()
            .map_or(goal.tab() == Some(view.tab) && goal.needs() == Some(view.half), is_it),
    }
}
