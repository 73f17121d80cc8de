//! Decides what the store is to be told.

use std::collections::HashMap;
use std::path::PathBuf;

use super::entry;
use crate::playground::work::{Snapshot, UniqueId, Work, Workspace};
use crate::puzzle::Kind;
use crate::store::StoreChange;

/// How a piece of work stands with the store.
enum StoreStatus {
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
pub struct Autosaver {
    /// All that this playground has had open.
    works: HashMap<UniqueId, StoreStatus>,
    /// Each was saved to a file, whole.
    saved: Vec<Work>,
    changes: Vec<StoreChange>,
    /// Why the store cannot be written, for as long as that lasts.
    pub trouble: Option<String>,
}

impl Autosaver {
    /// After every event, notes any change to the work or the progress.
    pub fn keep(&mut self, workspace: &mut Workspace) {
        self.changes.extend(workspace.take_new_records().into_iter().map(StoreChange::Progress));
        let now = workspace.snapshot();
        let id = now.work.id;
        let kept = match self.works.get(&id) {
            Some(StoreStatus::Stored(last)) if *last == now => return,
            Some(StoreStatus::Unchanged(first)) if first.is_as_good_as(&now) => return,
            None => StoreStatus::Unchanged(now),
            Some(StoreStatus::Resumed) => StoreStatus::Stored(now),
            Some(_) => {
                let snapshot = now.clone();
                let text = move || entry::write(&snapshot).map_err(std::io::Error::other);
                self.changes.push(StoreChange::Work(id.0, Box::new(text)));
                StoreStatus::Stored(now)
            }
        };
        self.works.insert(id, kept);
    }

    /// For work that could not simply be opened again.
    pub fn store_now(&mut self, workspace: &Workspace) {
        self.works.insert(workspace.work().id, StoreStatus::Due);
    }

    /// Whether the store has an entry for this work.
    pub fn has_stored(&self, work: UniqueId) -> bool {
        matches!(self.works.get(&work), Some(StoreStatus::Stored(_)))
    }

    pub(super) fn note_resumed(&mut self, work: UniqueId) {
        self.works.insert(work, StoreStatus::Resumed);
    }

    pub(super) fn note_saved(&mut self, work: &Work) {
        self.saved.push(work.clone());
    }

    /// The absolute path of the file in which a learner writes this puzzle's rungs.
    pub fn keep_source(&mut self, kind: Kind, path: PathBuf) {
        self.changes.push(StoreChange::Source(kind, path));
    }

    /// The work that was changed in this playground, and has not been saved whole since.
    pub(super) fn unsaved(&self) -> impl Iterator<Item = &Snapshot> {
        self.works.values().filter_map(|kept| match kept {
            StoreStatus::Stored(snapshot) if !self.saved.contains(&snapshot.work) => Some(snapshot),
            _ => None,
        })
    }

    /// For the shell to hand to the store.
    pub fn take_changes(&mut self) -> Vec<StoreChange> {
        std::mem::take(&mut self.changes)
    }
}
