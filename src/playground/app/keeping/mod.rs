//! Keeping the work for later, going back to it, and leaving it.

mod entry;
pub mod leaving;
pub mod resuming;
mod snapshot;
mod version_1;

use std::collections::HashMap;

use super::prelude::*;
use super::reload::has_own_work;
use super::work::{Id, Work};
use crate::puzzle::progress::{Mark, Record};
use crate::store::Change;

pub use snapshot::Snapshot;

/// How a piece of work stands with the store.
enum Kept {
    /// It is nowhere else, and must be stored even if it does not change.
    Due,
    /// It has just come from its entry.
    Resumed,
    /// Unchanged since it was opened like this, so not stored.
    Unchanged(Snapshot),
    /// As the store was last told.
    Stored(Snapshot),
}

#[derive(Default)]
pub struct Keeper {
    /// All that this playground has had open.
    works: HashMap<Id, Kept>,
    /// Each was saved to a file, whole.
    saved: Vec<Work>,
    /// For the shell to hand to the store.
    pub changes: Vec<Change>,
}

impl State {
    /// After every event, tells the store of any change.
    pub(super) fn keep_work(&mut self) {
        let now = Snapshot::of(self);
        let id = now.work.id;
        let kept = match self.keeper.works.get(&id) {
            Some(Kept::Stored(last)) if *last == now => return,
            Some(Kept::Unchanged(first)) if first.is_as_good_as(&now) => return,
            None => Kept::Unchanged(now),
            Some(Kept::Resumed) => Kept::Stored(now),
            Some(_) => {
                self.keeper.changes.push(now.as_change());
                Kept::Stored(now)
            }
        };
        self.keeper.works.insert(id, kept);
    }

    /// For work that could not simply be opened again.
    pub fn keep_at_once(&mut self) {
        self.keeper.works.insert(self.work.id, Kept::Due);
    }

    /// After a reload, which is no change of the user's.
    pub(super) fn keep_afresh(&mut self) {
        if self.work.pages.iter().any(|page| has_own_work(page, &self.page_states[&page.id])) {
            self.keep_at_once();
        } else if let Some(Kept::Unchanged(_)) = self.keeper.works.get(&self.work.id) {
            self.keeper.works.remove(&self.work.id);
        }
    }

    /// These pages have just gone into a file, which an editor may yet overwrite.
    pub fn note_written(&mut self, pages: &[Id], is_all: bool) {
        for &page in pages {
            self.page_states.entry(page).or_default().was_written_here = true;
        }
        self.keeper.saved.extend(is_all.then(|| self.work.clone()));
        self.keep_at_once();
    }

    /// Adds to the progress on a page.
    pub fn mark(&mut self, page: Id, mark: Mark) {
        for level in self.page_states[&page].levels() {
            let record = Record { level: level.clone(), mark };
            if self.progress.0.insert(record.clone()) {
                self.keeper.changes.push(Change::Progress(record));
            }
        }
    }
}
