//! Stores the user's data between runs: one file for each piece of work, one for each progress
//! record, and the paths of the user's source files.
//!
//! Changes wait in a queue until [`Store::flush`] is called. A change that cannot be written stays
//! in the queue.

mod entries;
mod progress;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;

use crate::puzzle::PuzzleKind;
use crate::puzzle::progress::ProgressRecord;
use crate::text::io_error_message;
use entries::EntryClaim;

pub use entries::{EntryHeader, StoredWorkEntry};

pub const VERSION: i64 = 2;

/// Identifies a piece of work. A key is valid only within one run of the program.
pub type WorkKey = u64;

/// A change that is waiting to be written to the store.
pub enum StoreChange {
    /// A piece of work, and a function that returns the text of its entry. The function is called
    /// only when the entry is written, so that it does not slow down the UI thread.
    Work(WorkKey, Box<dyn Fn() -> io::Result<String> + Send>),
    Progress(ProgressRecord),
    /// The absolute path of the source file in which the learner writes this puzzle's coding
    /// exercises.
    Source(PuzzleKind, PathBuf),
}

impl StoreChange {
    fn key(&self) -> Option<WorkKey> {
        match self {
            Self::Work(key, _) => Some(*key),
            Self::Progress(_) | Self::Source(..) => None,
        }
    }
}

/// The folder that holds the user's work and progress, and the queue of changes to write to it.
#[derive(Default)]
pub struct Store {
    folder: Option<PathBuf>,
    waiting: Mutex<Vec<StoreChange>>,
    /// The entry of each open piece of work. A flush holds this mutex from start to end, so a
    /// second flush waits for the first.
    claims: Mutex<HashMap<WorkKey, EntryClaim>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// Creates a store that uses `folder`. If `folder` is `None`, every write fails.
    pub fn at(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn usual() -> Self {
        let chosen = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
        let system = etcetera::choose_base_strategy().ok();
        let system = system.map(|system| system.state_dir().unwrap_or_else(|| system.data_dir()));
        let base = chosen.filter(|folder| folder.is_absolute()).or(system);
        Self::at(base.map(|base| base.join("lockchain")))
    }

    /// Adds a change to the queue. It replaces any queued change to the same piece of work.
    pub fn queue(&self, change: StoreChange) {
        let mut waiting = locked(&self.waiting);
        waiting.retain(|earlier| change.key().is_none() || earlier.key() != change.key());
        waiting.push(change);
    }

    pub fn is_waiting(&self, key: WorkKey) -> bool {
        locked(&self.waiting).iter().any(|change| change.key() == Some(key))
    }

    /// Writes all the queued changes. The error is a sentence to show to the user.
    pub fn flush(&self) -> Result<(), String> {
        let mut claims = locked(&self.claims);
        let mut changes = std::mem::take(&mut *locked(&self.waiting));
        // Write progress before work. Resuming work does not record its progress again, so the
        // stored progress must never be older than the stored work.
        changes.sort_by_key(|change| change.key().is_some());
        let mut outcome = Ok(());
        for change in changes {
            let written = self.make_folder().and_then(|()| match &change {
                StoreChange::Work(key, text) => self.write_entry(&mut claims, *key, &text()?),
                StoreChange::Progress(record) => self.write_record(record),
                StoreChange::Source(kind, path) => self.write_source(*kind, path),
            });
            if let Err(error) = written {
                outcome = Err(self.cannot_write(&error));
                if !change.key().is_some_and(|key| self.is_waiting(key)) {
                    locked(&self.waiting).push(change);
                }
            }
        }
        outcome
    }

    fn folder(&self) -> io::Result<&Path> {
        self.folder.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    fn make_folder(&self) -> io::Result<()> {
        let folder = self.folder()?;
        if folder.is_file() {
            return Err(io::Error::other("it is not a folder"));
        }
        std::fs::create_dir_all(folder)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let own = folder.metadata()?.permissions().mode() & 0o700;
            // Make the folder private. Ignore a failure, because some disks have no permissions,
            // and storing the work matters more.
            drop(std::fs::set_permissions(folder, PermissionsExt::from_mode(own)));
        }
        Ok(())
    }

    /// Lists the `.toml` files in the store whose names start with `prefix`. Each path comes with
    /// the part of its name between the prefix and `.toml`.
    fn files(&self, prefix: &str) -> Vec<(PathBuf, String)> {
        let found = self.folder().and_then(Path::read_dir).into_iter().flatten().flatten();
        let named = |file: std::fs::DirEntry| {
            let name = file.file_name().into_string().ok()?;
            Some((file.path(), name.strip_prefix(prefix)?.strip_suffix(".toml")?.to_owned()))
        };
        found.filter_map(named).collect()
    }

    fn cannot_write(&self, error: &io::Error) -> String {
        let folder =
            self.folder.as_ref().map_or("its folder".into(), |folder| folder.to_string_lossy());
        let reason = io_error_message(error);
        let reason = reason.split(" at path").next().unwrap_or_default();
        format!("Work and progress are not being kept: cannot write to {folder}: {reason}.")
    }
}

/// A file in the store that could not be used, and the reason.
#[derive(Debug)]
pub struct SkippedFile {
    pub file: PathBuf,
    pub why: String,
}

impl SkippedFile {
    pub fn damaged(file: &Path) -> Self {
        Self { file: file.to_owned(), why: "is damaged".to_owned() }
    }

    fn unreadable(file: &Path, error: &io::Error) -> Self {
        Self { file: file.to_owned(), why: format!("cannot be read: {}", io_error_message(error)) }
    }

    /// Returns an error unless `file` is a regular file. Reading a named pipe could block forever.
    fn require_regular_file(file: &Path) -> Result<(), Self> {
        if file.is_file() { Ok(()) } else { Err(Self::damaged(file)) }
    }

    fn require_known_version(file: &Path, version: i64) -> Result<(), Self> {
        match version {
            1..=VERSION => Ok(()),
            ..1 => Err(Self::damaged(file)),
            _ => Err(Self { file: file.to_owned(), why: "is from a newer lockchain".to_owned() }),
        }
    }

    /// Returns one message that names the first skipped file and counts the others, or `None` if no
    /// file was skipped.
    pub fn notice(all: &[Self]) -> Option<String> {
        let Self { file, why } = all.first()?;
        let more = match all.len() - 1 {
            0 => String::new(),
            others => format!(", with {others} more"),
        };
        Some(format!(
            "A stored file {why}, and is skipped and left as it is{more}: {}.",
            file.display()
        ))
    }
}
