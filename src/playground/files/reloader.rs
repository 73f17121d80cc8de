//! Tracks which puzzle files need to be read again, and which could not be read.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::disk::Disk;
use crate::playground::work::{OpenedPages, SourceFile, Workspace};
use crate::puzzle::{from_toml, is_saved};
use crate::text::{Error, decode, fingerprint, io_error_message};

/// The puzzle files that may have changed on disk, and the latest error from reading each file.
#[derive(Default)]
pub struct Reloader {
    due: BTreeSet<PathBuf>,
    mistakes: HashMap<PathBuf, Error>,
}

impl Reloader {
    pub fn queue_reload(&mut self, file: PathBuf) {
        self.due.insert(file);
    }

    pub fn queue_all_reloads(&mut self, workspace: &Workspace) {
        self.due.extend(workspace.puzzle_files().iter().map(|file| file.path.clone()));
    }

    /// Removes and returns the next file to read again. Files that are no longer open are skipped.
    pub fn take_next(&mut self, workspace: &Workspace) -> Option<SourceFile> {
        let mut due = std::iter::from_fn(|| self.due.pop_first());
        due.find_map(|path| {
            workspace.puzzle_files().into_iter().find(|file| file.path == path).cloned()
        })
    }

    pub fn note_reading(&mut self, file: PathBuf, mistake: Option<Error>) {
        match mistake {
            Some(mistake) => self.mistakes.insert(file, mistake),
            None => self.mistakes.remove(&file),
        };
    }

    pub fn mistake_in(&self, file: &Path) -> Option<&Error> {
        self.mistakes.get(file)
    }
}

/// Reads a puzzle file again and returns its pages, or `None` if its contents have not changed.
pub fn read_again(disk: &dyn Disk, old: SourceFile) -> Result<Option<OpenedPages>, Error> {
    let bytes = disk.read(&old.path).map_err(|error| Error::new(io_error_message(&error)))?;
    if fingerprint(&bytes) == old.fingerprint {
        return Ok(None);
    }
    // If the text no longer looks like a puzzle file, report the TOML error. Otherwise it would be
    // parsed as a judge's input, and the error message would be about that format.
    if !is_saved(&decode(&bytes)) {
        from_toml(&decode(&bytes), old.reading.flags)?;
    }
    Ok(Some(OpenedPages::read(&bytes, Some(old.path), old.reading)?.value))
}
