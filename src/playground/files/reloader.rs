//! Which puzzle files wait to be read again, and which could not be.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::disk::Disk;
use crate::playground::work::{OpenedPages, SourceFile, Workspace};
use crate::puzzle::{from_toml, is_saved};
use crate::text::{Error, decode, fingerprint, plainly};

#[derive(Default)]
pub struct Reloader {
    due: BTreeSet<PathBuf>,
    mistakes: HashMap<PathBuf, Error>,
}

impl Reloader {
    pub fn look_at(&mut self, file: PathBuf) {
        self.due.insert(file);
    }

    pub fn look_at_all(&mut self, workspace: &Workspace) {
        self.due.extend(workspace.puzzle_files().iter().map(|file| file.path.clone()));
    }

    /// A file that the work no longer has is passed over.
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

/// `None` if the file is as it was.
pub fn read_again(disk: &dyn Disk, old: SourceFile) -> Result<Option<OpenedPages>, Error> {
    let bytes = disk.read(&old.path).map_err(|error| Error::new(plainly(&error)))?;
    if fingerprint(&bytes) == old.fingerprint {
        return Ok(None);
    }
    // It must not pass for a judge's input, whose mistakes are put in other words.
    if !is_saved(&decode(&bytes)) {
        from_toml(&decode(&bytes), old.reading.flags)?;
    }
    Ok(Some(OpenedPages::read(&bytes, Some(old.path), old.reading)?.value))
}
