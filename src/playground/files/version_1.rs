//! An entry of version 1, which had every page's puzzles in full, in today's terms.

use std::path::PathBuf;

use serde::Deserialize;

use super::entry::{
    InFile, OriginalTable, StoredChain, StoredLock, StoredPage, WorkTable, document, pooled,
};
use crate::playground::work::{PageState, SourceFile};

#[derive(Deserialize)]
struct OldWork {
    at: usize,
    judge: Option<String>,
    page: Vec<OldPage>,
}

#[derive(Deserialize)]
struct OldPage {
    /// A puzzle file: the page as it came, unless it came with no puzzle.
    sheet: Option<String>,
    /// A puzzle file: both of the last good puzzles, and what was played on them.
    good: String,
    typed: [String; 3],
    rules: [u8; 3],
    holds: [bool; 2],
    is_borrowed: bool,
    /// A path as it was typed, and the file's fingerprint.
    home: Option<(PathBuf, u32)>,
    aside: PageState,
}

pub(super) fn read(text: &str) -> Option<WorkTable> {
    let OldWork { at, judge, page: pages } = toml::from_str(text).ok()?;
    let mut work = WorkTable { at, judge, ..WorkTable::default() };
    for (index, page) in pages.into_iter().enumerate() {
        work.original.push(match page.sheet {
            Some(text) => OriginalTable::Whole { text },
            None => {
                let good = document(&page.good)?;
                OriginalTable::Words { title: good.title, note: good.note, view: good.view }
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
