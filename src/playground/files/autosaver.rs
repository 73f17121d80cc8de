//! Decides when the work and the progress need to be written to the store.

use std::collections::HashMap;
use std::path::PathBuf;

use super::entry;
use crate::playground::work::{UniqueId, Work, WorkSnapshot, Workspace};
use crate::puzzle::PuzzleKind;
use crate::store::StoreChange;

/// Whether a [`Work`] has been written to the store, or needs to be.
enum StoreStatus {
    /// The work must be stored at the next check, even if it has not changed.
    Due,
    /// The work has just been loaded from its entry in the store, so it need not be written again.
    Resumed,
    /// The work has not changed since it was opened in this state, so it has not been stored.
    Unchanged(WorkSnapshot),
    /// This is the latest snapshot of the work that was passed to the store or loaded from it.
    Stored(WorkSnapshot),
}

/// Tracks changes to the work, and collects the updates that the shell must write to the store.
#[derive(Default)]
pub struct Autosaver {
    /// The status of every work that has been open in this run of the playground.
    works: HashMap<UniqueId, StoreStatus>,
    /// The versions of the work that have been saved completely to a file.
    saved: Vec<Work>,
    changes: Vec<StoreChange>,
    /// The reason why the store cannot be written, or `None` if writing works.
    pub trouble: Option<String>,
}

impl Autosaver {
    /// Queues an update to the store for any change to the work or the progress. This is called
    /// after every event.
    pub fn keep(&mut self, workspace: &mut Workspace) {
        self.changes.extend(workspace.take_new_records().into_iter().map(StoreChange::Progress));
        let now = workspace.snapshot();
        let id = now.work.id;
        let kept = match self.works.get(&id) {
            Some(StoreStatus::Stored(last)) if *last == now => return,
            Some(StoreStatus::Unchanged(first)) if first.has_same_work_and_goals(&now) => return,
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

    /// Makes the next call to [`Self::keep`] store the current work even if it is unchanged. Use
    /// this for work that could not simply be opened again, such as pasted pages.
    pub fn store_now(&mut self, workspace: &Workspace) {
        self.works.insert(workspace.work().id, StoreStatus::Due);
    }

    /// Returns true if this work has an entry in the store, or one has been queued for it.
    pub fn has_stored(&self, work: UniqueId) -> bool {
        matches!(self.works.get(&work), Some(StoreStatus::Stored(_)))
    }

    pub(super) fn note_resumed(&mut self, work: UniqueId) {
        self.works.insert(work, StoreStatus::Resumed);
    }

    pub(super) fn note_saved(&mut self, work: &Work) {
        self.saved.push(work.clone());
    }

    /// Remembers the absolute path of the file in which the learner writes the coding exercises for
    /// this kind of puzzle.
    pub fn keep_source(&mut self, kind: PuzzleKind, path: PathBuf) {
        self.changes.push(StoreChange::Source(kind, path));
    }

    /// Returns each work that has been autosaved or resumed in this run, unless its latest version
    /// has also been saved completely to a file.
    pub(super) fn unsaved(&self) -> impl Iterator<Item = &WorkSnapshot> {
        self.works.values().filter_map(|kept| match kept {
            StoreStatus::Stored(snapshot) if !self.saved.contains(&snapshot.work) => Some(snapshot),
            _ => None,
        })
    }

    /// Removes and returns the queued updates, which the shell then passes to the store.
    pub fn take_changes(&mut self) -> Vec<StoreChange> {
        std::mem::take(&mut self.changes)
    }
}
