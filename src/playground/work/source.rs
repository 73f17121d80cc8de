//! Describes the file that a page was read from or saved to.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::puzzle::{PuzzleKind, RuleOverrides};

/// The command-line options that affect how a file is parsed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub flags: RuleOverrides,
    /// The kind of puzzle to assume if the text could be either a lock or a chain.
    pub prefer: Option<PuzzleKind>,
}

/// The file that a page was read from or saved to.
///
/// The field names appear in stored entries, so renaming a field changes the format.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// The file's absolute path.
    pub path: PathBuf,
    /// A hash of the file's bytes at the time that it was last read or written.
    pub fingerprint: u32,
    /// True for a puzzle file (TOML). False for a file in a judge's input format, which is never
    /// written to or reloaded.
    pub is_puzzle_file: bool,
    pub reading: ReadOptions,
}
