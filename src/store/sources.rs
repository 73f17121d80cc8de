//! Stores the path of the learner's source file for each puzzle. The playground only suggests that
//! file, and does not run it until the user asks.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{SkippedFile, Store, VERSION};
use crate::puzzle::PuzzleKind;
use crate::text::{Overwrite, decode, read_file, write_atomically};

/// The contents of the file that stores the path of one source file.
#[derive(Serialize, Deserialize)]
struct StoredSource {
    version: i64,
    path: PathBuf,
}

impl Store {
    pub fn source(&self, kind: PuzzleKind) -> Option<PathBuf> {
        let file = self.source_file(kind).ok()?;
        SkippedFile::require_regular_file(&file).ok()?;
        let StoredSource { version, path } =
            toml::from_str(&decode(&read_file(&file).ok()?)).ok()?;
        (version == VERSION).then_some(path)
    }

    pub(super) fn write_source(&self, kind: PuzzleKind, path: &Path) -> io::Result<()> {
        let text = toml::to_string(&StoredSource { version: VERSION, path: path.to_owned() });
        write_atomically(
            &self.source_file(kind)?,
            &text.map_err(io::Error::other)?,
            Overwrite::Allow,
        )
    }

    fn source_file(&self, kind: PuzzleKind) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(format!("source-{}.toml", kind.name())))
    }
}
