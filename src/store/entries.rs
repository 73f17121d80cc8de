//! Stores each piece of the user's work in its own file, called an entry. A running playground
//! locks an entry while it has that entry open.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use fs4::{FileExt, TryLockError};
use serde::{Deserialize, Serialize};

use super::{SkippedFile, Store, WorkKey, locked};
use crate::seeded::fresh_seed;
use crate::text::{Overwrite, fingerprint, read_file, write_atomically};

const PREFIX: &str = "work-";
const LONGEST_HEADER: u64 = 1 << 20;
/// How far in the future a file's date may be and still be trusted. The clock of a network disk can
/// be ahead of ours.
const CLOCK_SLACK: Duration = Duration::from_secs(600);

/// The TOML keys that come before an entry's first table. Listing the entries needs only these.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EntryHeader {
    pub version: i64,
    /// The title of the work. This and `about` are each one line, and version 1 has neither.
    pub title: String,
    pub about: String,
}

/// A file in the store that holds one piece of work.
#[derive(Clone)]
pub struct StoredWorkEntry {
    /// The name that the user passes to `--resume`.
    pub name: String,
    pub file: PathBuf,
    pub bytes: u64,
    /// The time since the file was last changed, or `None` if its date is unknown or in the future.
    pub age: Option<Duration>,
}

/// Records which entry holds a piece of work that this process has open.
pub(super) struct EntryClaim {
    name: String,
    /// Our lock on the entry. It is `None` if we could not get the lock, usually because another
    /// playground has it. Changes must then be written to a new entry.
    lock: Option<FileLock>,
    /// The hash of the entry's contents when we opened it. It is set only if we have no lock, and
    /// shows whether another playground has changed the entry since.
    seen: Option<u32>,
}

/// An exclusive lock on a file, which is released when this value is dropped.
struct FileLock(File);

impl Drop for FileLock {
    /// Unlocks the file explicitly. Closing it is not enough, because a child process that is being
    /// started may still share the open file.
    fn drop(&mut self) {
        drop(FileExt::unlock(&self.0));
    }
}

impl StoredWorkEntry {
    pub fn header(&self) -> Result<EntryHeader, SkippedFile> {
        SkippedFile::require_regular_file(&self.file)?;
        let file =
            File::open(&self.file).map_err(|error| SkippedFile::unreadable(&self.file, &error))?;
        let lines = BufReader::new(file.take(LONGEST_HEADER)).lines().map_while(Result::ok);
        let keys: Vec<_> = lines.take_while(|line| !line.starts_with('[')).collect();
        let keys: toml::Table =
            keys.join("\n").parse().map_err(|_| SkippedFile::damaged(&self.file))?;
        let version = keys.get("version").and_then(toml::Value::as_integer);
        SkippedFile::require_known_version(&self.file, version.unwrap_or(0))?;
        keys.try_into().map_err(|_| SkippedFile::damaged(&self.file))
    }

    pub fn text(&self) -> Result<String, SkippedFile> {
        self.header()?;
        fs::read_to_string(&self.file).map_err(|error| SkippedFile::unreadable(&self.file, &error))
    }

    /// Returns whether any playground, including this one, has the entry open.
    pub fn is_open(&self) -> bool {
        matches!(take_lock(&self.lock_file()), Ok(None))
    }

    fn lock_file(&self) -> PathBuf {
        self.file.with_extension("lock")
    }
}

fn fingerprint_of(file: &Path) -> Option<u32> {
    // If the path is a named pipe and not a regular file, reading it could block forever.
    if !file.is_file() {
        return None;
    }
    read_file(file).ok().map(|bytes| fingerprint(&bytes))
}

/// Tries to lock the file at `path`, creating it if necessary. Returns `None` if it is already
/// locked.
fn take_lock(path: &Path) -> io::Result<Option<FileLock>> {
    let file = File::options().append(true).read(true).create(true).open(path)?;
    match FileExt::try_lock(&file) {
        Err(TryLockError::WouldBlock) => Ok(None),
        // Treat other errors as success, so that work can be stored on a disk that does not support
        // locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(FileLock(file))),
    }
}

impl Store {
    /// Lists the entries, newest first, without reading their contents. Entries whose date is in
    /// the future come last.
    pub fn entries(&self) -> Vec<StoredWorkEntry> {
        let now = SystemTime::now() + CLOCK_SLACK;
        let entry = |(file, name): (PathBuf, String)| {
            let found = file.metadata().ok();
            let date = found.as_ref().and_then(|found| found.modified().ok());
            let age = date.and_then(|date| now.duration_since(date).ok());
            StoredWorkEntry { name, file, bytes: found.map_or(0, |found| found.len()), age }
        };
        let mut entries: Vec<_> = self.files(PREFIX).into_iter().map(entry).collect();
        entries.sort_by_key(|entry| (entry.age.is_none(), entry.age, Reverse(entry.name.clone())));
        for entry in &mut entries {
            entry.age = entry.age.map(|age| age.saturating_sub(CLOCK_SLACK));
        }
        entries
    }

    /// Opens `entry` as the work with this `key`, and tries to lock it. Returns the key to use, and
    /// whether changes will be written to that same entry.
    ///
    /// If this process has already locked the entry under another key, that key is returned.
    pub fn claim(&self, entry: &StoredWorkEntry, key: WorkKey) -> (WorkKey, bool) {
        let mut claims = locked(&self.claims);
        let is_held = |claim: &EntryClaim| claim.name == entry.name && claim.lock.is_some();
        if let Some((&key, _)) = claims.iter().find(|(_, claim)| is_held(claim)) {
            return (key, true);
        }
        let lock = take_lock(&entry.lock_file()).ok().flatten();
        let is_ours = lock.is_some();
        let seen = if is_ours { None } else { fingerprint_of(&entry.file) };
        claims.insert(key, EntryClaim { name: entry.name.clone(), lock, seen });
        (key, is_ours)
    }

    /// Returns the name of the entry that holds the current state of this work. Returns `None` if
    /// there is no such entry, for example because a change is still queued, or because another
    /// playground has changed the entry.
    pub fn name_of(&self, key: WorkKey) -> Option<String> {
        let claims = locked(&self.claims);
        let EntryClaim { name, seen, .. } = claims.get(&key)?;
        let file = self.file_of(name).ok()?;
        let has_moved_on = seen.is_some() && *seen != fingerprint_of(&file);
        (!self.is_waiting(key) && file.is_file() && !has_moved_on).then(|| name.clone())
    }

    /// Deletes an entry. This fails if any playground has the entry open.
    pub fn remove(&self, entry: &StoredWorkEntry) -> io::Result<()> {
        let _lock = take_lock(&entry.lock_file())?.ok_or_else(|| io::Error::other("it is open"))?;
        fs::remove_file(&entry.file)?;
        fs::remove_file(entry.lock_file())
    }

    pub(super) fn write_entry(
        &self,
        claims: &mut HashMap<WorkKey, EntryClaim>,
        key: WorkKey,
        text: &str,
    ) -> io::Result<()> {
        if claims.get(&key).is_none_or(|claim| claim.lock.is_none()) {
            claims.insert(key, self.new_claim()?);
        }
        write_atomically(&self.file_of(&claims[&key].name)?, text, Overwrite::Allow)
    }

    fn file_of(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(format!("{PREFIX}{name}.toml")))
    }

    fn new_claim(&self) -> io::Result<EntryClaim> {
        loop {
            let name = format!("{:06}", fresh_seed());
            let file = self.file_of(&name)?;
            if !file.exists()
                && let Some(lock) = take_lock(&file.with_extension("lock"))?
            {
                return Ok(EntryClaim { name, lock: Some(lock), seen: None });
            }
        }
    }
}
