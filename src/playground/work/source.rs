//! The file that a page is in.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Kind, RuleOverrides};

/// What the command line said of how to read a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub flags: RuleOverrides,
    /// Decides a text that fits both puzzles.
    pub prefer: Option<Kind>,
}

/// The store keeps these fields by name.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Absolute.
    pub path: PathBuf,
    /// That of its bytes, when it was last read or written.
    pub fingerprint: u32,
    /// Otherwise it is a judge's input, which is never written to or read again.
    pub is_puzzle_file: bool,
    pub reading: ReadOptions,
}
