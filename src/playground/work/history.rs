//! Undo and redo. The work is compared with its last recorded state after every event, so commands
//! do not need to record their own changes.

use std::collections::{HashSet, VecDeque};

use super::item::PuzzleItem;
use super::page::Work;
use super::pane::Pane;
use crate::playground::widgets::CommandResult;

const MOST_STEPS: usize = 500;
const MOST_BYTES: usize = 64 << 20;

/// One state in the undo history: the work, and the index of the page that was on the screen.
#[derive(Clone)]
pub struct WorkState {
    pub work: Work,
    pub page_index: usize,
}

/// A kind of change. Consecutive changes in the same group are undone together.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoGroup {
    Inserting(Pane),
    /// Deleting one character at a time.
    Deleting(Pane),
    Changing(PuzzleItem),
    Dragging,
}

/// One change that can be undone, stored as the states before and after it.
struct UndoStep {
    before: WorkState,
    after: WorkState,
    /// An estimate of the memory that this step uses: the size of the parts of `before` that
    /// `after` does not share.
    bytes: usize,
}

impl UndoStep {
    fn new(before: WorkState, after: WorkState) -> Self {
        let kept: HashSet<_> = after.work.pages.iter().flat_map(|page| page.parts()).collect();
        let dropped: HashSet<_> = before.work.pages.iter().flat_map(|page| page.parts()).collect();
        let bytes = dropped.difference(&kept).map(|part| part.bytes).sum();
        Self { before, after, bytes }
    }
}

/// The undo and redo stacks, limited both in number of steps and in memory.
pub struct History {
    past: VecDeque<UndoStep>,
    future: Vec<UndoStep>,
    /// The most recently recorded state.
    now: WorkState,
    /// The group of the last step, or `None` once no more changes can be merged into that step.
    group: Option<UndoGroup>,
}

impl History {
    pub fn new(now: WorkState) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), now, group: None }
    }

    pub(super) fn now(&self) -> &WorkState {
        &self.now
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Returns true if the last undo step changed the current work. Returns false if there is no
    /// step, or if the last step only opened this work.
    pub fn has_change(&self) -> bool {
        self.past.back().is_some_and(|step| step.before.work.id == step.after.work.id)
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) -> CommandResult {
        let step = self.past.pop_back().ok_or("There is nothing to undo.")?;
        self.now = step.before.clone();
        self.future.push(step);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> CommandResult {
        let step = self.future.pop().ok_or("There is nothing to redo.")?;
        self.now = step.after.clone();
        self.past.push_back(step);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.past.iter().map(|step| step.bytes).sum()
    }

    /// Adds an undo step if the work has changed since it was last recorded. If the last step has
    /// the same `group`, the change is merged into that step instead.
    pub(super) fn record(
        &mut self,
        WorkState { work, page_index }: &WorkState,
        group: Option<UndoGroup>,
    ) {
        // A stray key that breaks a complete lock starts a new step, so that undo gives that lock back.
        let is_complete =
            |work: &Work| work.pages.get(*page_index).is_some_and(|page| page.lock.error.is_none());
        if self.group != group || is_complete(&self.now.work) && !is_complete(work) {
            self.group = None;
        }
        if *work == self.now.work {
            self.now.page_index = *page_index;
            return;
        }
        let after = WorkState { work: work.clone(), page_index: *page_index };
        let before = std::mem::replace(&mut self.now, after.clone());
        let before = match self.group.and_then(|_| self.past.pop_back()) {
            Some(last) => last.before,
            None => before,
        };
        self.past.push_back(UndoStep::new(before, after));
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && self.bytes() > MOST_BYTES {
            self.past.pop_front();
        }
        self.future.clear();
        self.group = group;
    }
}

/// Returns a phrase, such as "the lock", that names what differs between `work` and `moment`. The
/// message after an undo or redo uses it, because the change may not be visible on the screen.
pub(super) fn what_differs(work: &Work, moment: &WorkState) -> &'static str {
    let ids = |work: &Work| work.pages.iter().map(|page| page.id).collect::<Vec<_>>();
    if ids(work) != ids(&moment.work) {
        return "the pages";
    }
    let old = &work.pages[moment.page_index];
    let new = &moment.work.pages[moment.page_index];
    if new.original != old.original {
        "the pages"
    } else if new.lock.rules != old.lock.rules || moment.work.judge != work.judge {
        "the rules"
    } else if new.lock.rows != old.lock.rows {
        "the lock"
    } else if new.chain.text != old.chain.text {
        "the chain"
    } else if new.lock != old.lock {
        "your moves"
    } else if new.chain.method != old.chain.method {
        "the layout"
    } else {
        "your lengths"
    }
}
