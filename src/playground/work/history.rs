//! Undo and redo. No command need know of them, since the work is compared after every event.

use std::collections::{HashSet, VecDeque};

use super::item::PuzzleItem;
use super::page::Work;
use super::pane::Pane;
use crate::playground::widgets::Outcome;

const MOST_STEPS: usize = 500;
const MOST_BYTES: usize = 64 << 20;

/// The work, and the page that was showing.
#[derive(Clone)]
pub struct WorkState {
    pub work: Work,
    pub page_index: usize,
}

/// Consecutive changes in the same group are undone together.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoGroup {
    Inserting(Pane),
    /// Deleting one character at a time.
    Deleting(Pane),
    Changing(PuzzleItem),
    Dragging,
}

struct UndoStep {
    before: WorkState,
    after: WorkState,
    /// What it alone keeps in memory: the parts of `before` that `after` does not share.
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

pub struct History {
    past: VecDeque<UndoStep>,
    future: Vec<UndoStep>,
    /// As last recorded.
    now: WorkState,
    /// The group of the last step, for as long as more changes may join that step.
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

    /// Whether the last step changed this work, and did not just open it.
    pub fn has_change(&self) -> bool {
        self.past.back().is_some_and(|step| step.before.work.id == step.after.work.id)
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let step = self.past.pop_back().ok_or("There is nothing to undo.")?;
        self.now = step.before.clone();
        self.future.push(step);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Outcome {
        let step = self.future.pop().ok_or("There is nothing to redo.")?;
        self.now = step.after.clone();
        self.past.push_back(step);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.past.iter().map(|step| step.bytes).sum()
    }

    /// Adds a step if the work has changed.
    pub(super) fn record(
        &mut self,
        WorkState { work, page_index }: &WorkState,
        group: Option<UndoGroup>,
    ) {
        if self.group != group {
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

/// For a notice, since the change may be out of sight.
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
