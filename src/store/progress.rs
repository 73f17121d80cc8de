//! Stores each progress record in its own file. The file's name is a hash of its text, so if two
//! playgrounds write the same file, they write the same text.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{SkippedFile, Store, VERSION};
use crate::puzzle::progress::{Progress, ProgressKey, ProgressRecord};
use crate::text::{Overwrite, decode, read_file, write_atomically};

const PREFIX: &str = "mark-";
/// The prefix of the files that version 1 wrote. That version recorded only completed levels.
const OLD_PREFIX: &str = "done-";

/// The version of a progress file, which is read before the rest of the file.
#[derive(Deserialize)]
struct VersionOnly {
    version: i64,
}

/// The contents of a progress file, for writing.
#[derive(Serialize)]
struct ProgressFile<'a> {
    version: i64,
    #[serde(flatten)]
    record: &'a ProgressRecord,
}

impl Store {
    pub fn progress(&self) -> (Progress, Vec<SkippedFile>) {
        let mut progress = Progress::default();
        let mut skipped = Vec::new();
        for file in self.progress_files() {
            match read(&file) {
                Ok(record) => _ = progress.0.insert(record),
                Err(trouble) => skipped.push(trouble),
            }
        }
        (progress, skipped)
    }

    pub fn forget_progress(&self, is_forgotten: impl Fn(&ProgressKey) -> bool) -> io::Result<()> {
        for file in self.progress_files() {
            if read(&file).is_ok_and(|record| is_forgotten(&record.level)) {
                std::fs::remove_file(file)?;
            }
        }
        Ok(())
    }

    pub(super) fn write_record(&self, record: &ProgressRecord) -> io::Result<()> {
        let text = toml::to_string(&ProgressFile { version: VERSION, record })
            .map_err(io::Error::other)?;
        let name = format!("{PREFIX}{:016x}.toml", rustc_hash::FxBuildHasher.hash_one(&text));
        write_atomically(&self.folder()?.join(name), &text, Overwrite::Allow)
    }

    fn progress_files(&self) -> impl Iterator<Item = PathBuf> {
        [PREFIX, OLD_PREFIX].into_iter().flat_map(|prefix| self.files(prefix)).map(|(file, _)| file)
    }
}

fn read(file: &Path) -> Result<ProgressRecord, SkippedFile> {
    SkippedFile::require_regular_file(file)?;
    let bytes = read_file(file).map_err(|error| SkippedFile::unreadable(file, &error))?;
    let text = decode(&bytes);
    let VersionOnly { version } = toml::from_str(&text).map_err(|_| SkippedFile::damaged(file))?;
    SkippedFile::require_known_version(file, version)?;
    toml::from_str(&text).map_err(|_| SkippedFile::damaged(file))
}
