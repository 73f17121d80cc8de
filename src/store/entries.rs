//! One piece of work is one entry. A playground locks an entry while it has it open.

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
/// A shared disk's clock may be so far ahead of ours.
const CLOCK_SLACK: Duration = Duration::from_secs(600);

/// The keys above an entry's first table: all that a list needs to read.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EntryHeader {
    pub version: i64,
    /// Each of these is one line. Version 1 has neither.
    pub title: String,
    pub about: String,
}

#[derive(Clone)]
pub struct Entry {
    /// What `--resume` takes.
    pub name: String,
    pub file: PathBuf,
    pub bytes: u64,
    /// `None` if it is dated ahead.
    pub age: Option<Duration>,
}

/// The entry that a piece of work is in.
pub(super) struct EntryClaim {
    name: String,
    /// `None` if another playground has it, so that a change must go into a new one.
    lock: Option<FileLock>,
    /// Without the lock, the entry's fingerprint when it was opened.
    seen: Option<u32>,
}

struct FileLock(File);

impl Drop for FileLock {
    /// Closing is not enough while a program that is being started shares the file.
    fn drop(&mut self) {
        drop(FileExt::unlock(&self.0));
    }
}

impl Entry {
    pub fn header(&self) -> Result<EntryHeader, SkippedFile> {
        SkippedFile::unless_ordinary(&self.file)?;
        let file =
            File::open(&self.file).map_err(|error| SkippedFile::unreadable(&self.file, &error))?;
        let lines = BufReader::new(file.take(LONGEST_HEADER)).lines().map_while(Result::ok);
        let keys: Vec<_> = lines.take_while(|line| !line.starts_with('[')).collect();
        let keys: toml::Table =
            keys.join("\n").parse().map_err(|_| SkippedFile::damaged(&self.file))?;
        let version = keys.get("version").and_then(toml::Value::as_integer);
        SkippedFile::unless_known(&self.file, version.unwrap_or(0))?;
        keys.try_into().map_err(|_| SkippedFile::damaged(&self.file))
    }

    pub fn text(&self) -> Result<String, SkippedFile> {
        self.header()?;
        fs::read_to_string(&self.file).map_err(|error| SkippedFile::unreadable(&self.file, &error))
    }

    /// Whether any playground, including this one, has it open.
    pub fn is_open(&self) -> bool {
        matches!(take_lock(&self.lock_file()), Ok(None))
    }

    fn lock_file(&self) -> PathBuf {
        self.file.with_extension("lock")
    }
}

fn fingerprint_of(file: &Path) -> Option<u32> {
    // A pipe in a file's place would keep a reader waiting for ever.
    if !file.is_file() {
        return None;
    }
    read_file(file).ok().map(|bytes| fingerprint(&bytes))
}

/// `None` if it is held already.
fn take_lock(path: &Path) -> io::Result<Option<FileLock>> {
    let file = File::options().append(true).read(true).create(true).open(path)?;
    match FileExt::try_lock(&file) {
        Err(TryLockError::WouldBlock) => Ok(None),
        // A disk that has no locks can still keep work.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(FileLock(file))),
    }
}

impl Store {
    /// The latest first, and any that are dated ahead last. None of them is read.
    pub fn entries(&self) -> Vec<Entry> {
        let now = SystemTime::now() + CLOCK_SLACK;
        let entry = |(file, name): (PathBuf, String)| {
            let found = file.metadata().ok();
            let date = found.as_ref().and_then(|found| found.modified().ok());
            let age = date.and_then(|date| now.duration_since(date).ok());
            Entry { name, file, bytes: found.map_or(0, |found| found.len()), age }
        };
        let mut entries: Vec<_> = self.files(PREFIX).into_iter().map(entry).collect();
        entries.sort_by_key(|entry| (entry.age.is_none(), entry.age, Reverse(entry.name.clone())));
        for entry in &mut entries {
            entry.age = entry.age.map(|age| age.saturating_sub(CLOCK_SLACK));
        }
        entries
    }

    /// Opens an entry as the work with this key, unless this run has it open under another.
    /// Returns the key, and whether changes will go into that same entry.
    pub fn claim(&self, entry: &Entry, key: WorkKey) -> (WorkKey, bool) {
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

    /// The entry that holds this work as it now is.
    pub fn name_of(&self, key: WorkKey) -> Option<String> {
        let claims = locked(&self.claims);
        let EntryClaim { name, seen, .. } = claims.get(&key)?;
        let file = self.file_of(name).ok()?;
        let has_moved_on = seen.is_some() && *seen != fingerprint_of(&file);
        (!self.is_waiting(key) && file.is_file() && !has_moved_on).then(|| name.clone())
    }

    /// It refuses while any playground has the entry open.
    pub fn remove(&self, entry: &Entry) -> io::Result<()> {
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
