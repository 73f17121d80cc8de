//! Reads store entries in version 1 of the format, and converts them to the current format. Version
//! 1 stores the puzzles of every page in full.

use std::path::PathBuf;

use serde::Deserialize;

use super::entry::{
    InFile, StoredChain, StoredLock, StoredOriginalPage, StoredPage, StoredWork, document, pooled,
};
use crate::playground::work::{PageUiState, SourceFile};

/// The work as a version 1 entry stores it.
#[derive(Deserialize)]
struct Version1Work {
    at: usize,
    judge: Option<String>,
    page: Vec<Version1Page>,
}

/// A page as a version 1 entry stores it.
#[derive(Deserialize)]
struct Version1Page {
    /// The page's original document in the puzzle file format, or `None` if it had no puzzle.
    sheet: Option<String>,
    /// The last lock and chain that could be parsed, and what was played on them, in the puzzle
    /// file format.
    good: String,
    typed: [String; 3],
    rules: [u8; 3],
    holds: [bool; 2],
    is_borrowed: bool,
    /// The path of the page's source file as the user typed it, and a hash of that file's bytes.
    home: Option<(PathBuf, u32)>,
    aside: PageUiState,
}

pub(super) fn read(text: &str) -> Option<StoredWork> {
    let Version1Work { at, judge, page: pages } = toml::from_str(text).ok()?;
    let mut work = StoredWork { at, judge, ..StoredWork::default() };
    for (index, page) in pages.into_iter().enumerate() {
        work.original.push(match page.sheet {
            Some(text) => StoredOriginalPage::Whole { text },
            None => {
                let good = document(&page.good)?;
                StoredOriginalPage::Words { title: good.title, note: good.note, view: good.view }
            }
        });
        let [current, target, chain] = page.typed;
        let good = page.good;
        work.lock.push(StoredLock {
            good: good.clone(),
            typed: [current, target],
            rules: page.rules,
        });
        work.chain.push(StoredChain { good, typed: chain });
        let file = page.home.map(|(path, fingerprint)| SourceFile {
            is_puzzle_file: path.extension().is_some_and(|extension| extension == "toml"),
            path,
            fingerprint,
            reading: Default::default(),
        });
        work.page.push(StoredPage {
            original: index,
            lock: index,
            chain: index,
            file: file.map(|file| pooled(&mut work.file, file)),
            in_file: InFile::Present,
            holds: page.holds,
            is_from_gallery: page.is_borrowed,
            state: page.aside,
        });
    }
    Some(work)
}
