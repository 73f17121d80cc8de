//! Reading earlier work back from the store.

use std::path::PathBuf;

use super::autosaver::Autosaver;
use super::disk::Disk;
use super::entry;
use crate::playground::widgets::Refusal;
use crate::playground::work::{Snapshot, SourceFile, UniqueId, Workspace};
use crate::store::{Entry, EntryHeader, SkippedFile};
use crate::text::fingerprint;

const NO_WORK: &str = "There is no earlier work to resume.";

pub struct ResumedWork {
    snapshot: Snapshot,
    /// No other playground has its entry open.
    is_ours: bool,
    /// A file that has changed since the work was stored. The work no longer follows that file, because
    /// reloading it would replace the pages that the user asked to see.
    left_file: Option<PathBuf>,
}

impl ResumedWork {
    pub fn open(entry: &Entry, disk: &dyn Disk) -> Result<Self, SkippedFile> {
        // Claimed first, so that the last playground to have it has written all that it will.
        entry.header()?;
        let (key, is_ours) = disk.store().claim(entry, UniqueId::fresh().0);
        let mut snapshot =
            entry::read(&entry.text()?).ok_or_else(|| SkippedFile::damaged(&entry.file))?;
        snapshot.work.id = UniqueId(key);
        let mut files: Vec<_> =
            snapshot.page_states.iter().filter_map(|state| state.source.clone()).collect();
        files.dedup();
        let mut left_file = None;
        for file in files {
            // Version 1 of the store kept the path as it was typed, so it may be relative.
            let path = disk.resolve(&file.path);
            let is_unchanged =
                disk.read(&path).is_ok_and(|bytes| fingerprint(&bytes) == file.fingerprint);
            let found = is_unchanged.then(|| SourceFile { path, ..file.clone() });
            left_file = left_file.or(found.is_none().then(|| file.path.clone()));
            for state in
                snapshot.page_states.iter_mut().filter(|state| state.source.as_ref() == Some(&file))
            {
                state.source = found.clone();
            }
        }
        Ok(Self { snapshot, is_ours, left_file })
    }

    /// The entry with this name, or else the latest that can be read.
    pub fn named(
        name: Option<&str>,
        disk: &dyn Disk,
        skipped: &mut Vec<SkippedFile>,
    ) -> Result<Self, Refusal> {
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

    /// Makes it the open work. Returns any file that it has had to leave.
    pub fn restore_into(
        self,
        workspace: &mut Workspace,
        autosaver: &mut Autosaver,
    ) -> Option<PathBuf> {
        if self.is_ours {
            autosaver.note_resumed(self.snapshot.work.id);
        }
        workspace.restore(self.snapshot);
        self.left_file
    }
}

/// The entries that can be read, the latest first, and the files that cannot.
pub fn described(disk: &dyn Disk) -> (Vec<(Entry, EntryHeader)>, Vec<SkippedFile>) {
    // A failure has had its notice, and must not keep the user from earlier work.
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

/// Version 1 has no title of its own, and so is read whole.
fn header_of(entry: &Entry) -> Result<EntryHeader, SkippedFile> {
    let header = entry.header()?;
    if !header.title.is_empty() {
        return Ok(header);
    }
    let snapshot = entry::read(&entry.text()?).ok_or_else(|| SkippedFile::damaged(&entry.file))?;
    Ok(entry::header(&snapshot))
}
