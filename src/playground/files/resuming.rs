//! Loads earlier work from the store.

use std::path::PathBuf;

use super::autosaver::Autosaver;
use super::disk::Disk;
use super::entry;
use crate::playground::widgets::RefusalMessage;
use crate::playground::work::{SourceFile, UniqueId, WorkSnapshot, Workspace};
use crate::store::{EntryHeader, SkippedFile, StoredWorkEntry};
use crate::text::fingerprint;

const NO_WORK: &str = "There is no earlier work to resume.";

/// Work that has been loaded from the store and is ready to be restored into the workspace.
pub struct ResumedWork {
    snapshot: WorkSnapshot,
    /// True if this playground holds the lock on the entry, so no other playground has it open.
    is_ours: bool,
    /// A source file that has changed since the work was stored. The work is no longer linked to
    /// that file, because reloading it would replace the pages that the user asked to resume.
    changed_file: Option<PathBuf>,
}

impl ResumedWork {
    pub fn open(entry: &StoredWorkEntry, disk: &dyn Disk) -> Result<Self, SkippedFile> {
        // Claim the entry before reading its text, so that the playground which last had it open
        // has finished writing to it.
        entry.header()?;
        let (key, is_ours) = disk.store().claim(entry, UniqueId::fresh().0);
        let mut snapshot =
            entry::read(&entry.text()?).ok_or_else(|| SkippedFile::damaged(&entry.file))?;
        snapshot.work.id = UniqueId(key);
        let mut files: Vec<_> =
            snapshot.page_states.iter().filter_map(|state| state.source.clone()).collect();
        files.dedup();
        let mut changed_file = None;
        for file in files {
            // Version 1 of the store recorded the path as it was typed, so it may be relative.
            let path = disk.resolve(&file.path);
            let is_unchanged =
                disk.read(&path).is_ok_and(|bytes| fingerprint(&bytes) == file.fingerprint);
            let found = is_unchanged.then(|| SourceFile { path, ..file.clone() });
            changed_file = changed_file.or(found.is_none().then(|| file.path.clone()));
            for state in
                snapshot.page_states.iter_mut().filter(|state| state.source.as_ref() == Some(&file))
            {
                state.source = found.clone();
            }
        }
        Ok(Self { snapshot, is_ours, changed_file })
    }

    /// Loads the entry with this name or, if `name` is `None`, the latest entry that can be read.
    /// Entries that cannot be read are added to `skipped`.
    pub fn named(
        name: Option<&str>,
        disk: &dyn Disk,
        skipped: &mut Vec<SkippedFile>,
    ) -> Result<Self, RefusalMessage> {
        let mut entries = disk.store().entries();
        entries.retain(|entry| name.is_none_or(|name| entry.name == name));
        for entry in entries {
            match Self::open(&entry, disk) {
                Ok(resumed) => return Ok(resumed),
                Err(trouble) => skipped.push(trouble),
            }
        }
        Err(match name {
            Some(name) => {
                format!(
                    "There is no work named {name} to resume. Press Ctrl-R to list your earlier work."
                )
            }
            None => NO_WORK.to_owned(),
        })
    }

    /// Makes this the open work. Returns the path of a source file that has changed since the work
    /// was stored, if there is one.
    pub fn restore_into(
        self,
        workspace: &mut Workspace,
        autosaver: &mut Autosaver,
    ) -> Option<PathBuf> {
        if self.is_ours {
            autosaver.note_resumed(self.snapshot.work.id);
        }
        workspace.restore(self.snapshot);
        self.changed_file
    }
}

/// Returns the stored entries that can be read, with their headers and the latest first, and the
/// files that cannot be read.
pub fn described(disk: &dyn Disk) -> (Vec<(StoredWorkEntry, EntryHeader)>, Vec<SkippedFile>) {
    // Ignore a failure to write. It is reported separately, and must not stop the user from opening
    // earlier work.
    drop(disk.store().flush());
    let mut described = Vec::new();
    let mut skipped = Vec::new();
    for entry in disk.store().entries() {
        match header_of(&entry) {
            Ok(header) => described.push((entry, header)),
            Err(trouble) => skipped.push(trouble),
        }
    }
    (described, skipped)
}

/// Returns the header of an entry. A version 1 entry has no stored title, so the whole entry is
/// read to make one.
fn header_of(entry: &StoredWorkEntry) -> Result<EntryHeader, SkippedFile> {
    let header = entry.header()?;
    if !header.title.is_empty() {
        return Ok(header);
    }
    let snapshot = entry::read(&entry.text()?).ok_or_else(|| SkippedFile::damaged(&entry.file))?;
    Ok(entry::header(&snapshot))
}
