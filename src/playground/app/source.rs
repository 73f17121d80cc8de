//! The file that a page is in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::prelude::*;
use super::work::Id;
use crate::puzzle::Settings;

/// What the command line said of how to read a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub flags: Settings,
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
    pub reading: Reading,
}

impl State {
    fn file_of(&self, page: Id) -> Option<&SourceFile> {
        self.page_states[&page].source.as_ref().filter(|source| source.is_puzzle_file)
    }

    /// The puzzle files that the work's pages are in, each once.
    pub fn puzzle_files(&self) -> Vec<&SourceFile> {
        let mut files = Vec::new();
        for file in self.work.pages.iter().filter_map(|page| self.file_of(page.id)) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// The one that this page is in.
    pub fn puzzle_file(&self) -> Option<&SourceFile> {
        self.file_of(self.page().id)
    }

    pub fn pages_in(&self, file: &Path) -> Vec<Id> {
        let pages = self.work.pages.iter().map(|page| page.id);
        pages.filter(|&page| self.file_of(page).is_some_and(|own| own.path == file)).collect()
    }

    /// A file's name as the user would type it.
    pub fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(&self.folder).unwrap_or(file).display().to_string()
    }
}
