//! Pages that have been read but not yet added to the workspace. They are checked here against the
//! playground's limits.

use std::path::PathBuf;

use super::page::{MAX_PAGES, Page};
use super::source::{ReadOptions, SourceFile};
use super::typed::check_size;
use super::view_id::ViewId;
use crate::lock::Rules;
use crate::puzzle::progress::{LessonId, ProgressKeys};
use crate::puzzle::{
    Goal, PageDocument, PuzzleKind, Tab, gallery, is_saved, key_start, page_start, read_any,
};
use crate::text::{Error, ParsedWithNotice, decode, excerpt, fingerprint, with_commas};

/// A list of pages that are ready to be opened in the playground.
#[derive(Default)]
pub struct OpenedPages(pub Vec<OpenedPage>);

/// A page that is ready to be opened, with its source file and the keys for its progress records.
pub struct OpenedPage {
    pub page: Page,
    pub source: Option<SourceFile>,
    pub names: ProgressKeys,
}

impl From<Page> for OpenedPage {
    fn from(page: Page) -> Self {
        Self { page, source: None, names: ProgressKeys::default() }
    }
}

impl OpenedPages {
    pub fn unsaved(page: Page) -> Self {
        Self(vec![page.into()])
    }

    /// Makes pages from parsed documents, and checks their number, their sizes and their view
    /// names.
    ///
    /// A page that has no lock gets the example lock, with these `rules`. `text` is the text that
    /// the documents were parsed from. It identifies the lesson, and is used to locate errors.
    pub fn new(documents: Vec<PageDocument>, text: &str, rules: Rules) -> Result<Self, Error> {
        check_count(documents.len())?;
        let example = gallery::opening(rules);
        let mut pages = Vec::new();
        for (index, document) in documents.into_iter().enumerate() {
            check_size(&document)?;
            check_view(&document.view, text, index)?;
            pages.push(Page::of(document, &example).into());
        }
        Ok(Self(pages).in_lesson(LessonId::Text(text)))
    }

    /// Sets the lesson under which progress on these pages is stored.
    pub fn in_lesson(mut self, lesson: LessonId) -> Self {
        let names = lesson.names(self.0.iter().map(|opened| &*opened.page.original));
        for (opened, names) in self.0.iter_mut().zip(names) {
            opened.names = names;
        }
        self
    }

    /// Parses the bytes of a file into pages. `path` is the file's absolute path, or `None` if the
    /// bytes came through a pipe.
    pub fn read(
        bytes: &[u8],
        path: Option<PathBuf>,
        reading: ReadOptions,
    ) -> Result<ParsedWithNotice<Self>, Error> {
        let ReadOptions { flags, prefer } = reading;
        let text = decode(bytes);
        let ParsedWithNotice { value: documents, notice } = read_any(bytes, flags, flags, prefer)?;
        let mut opened = Self::new(documents, &text, flags.rules()?)?;
        if let Some(path) = path {
            opened = opened.in_lesson(LessonId::File(&path));
            let is_puzzle_file = is_saved(&text);
            let source =
                SourceFile { path, fingerprint: fingerprint(bytes), is_puzzle_file, reading };
            for page in &mut opened.0 {
                page.source = Some(source.clone());
            }
        }
        Ok(ParsedWithNotice { value: opened, notice })
    }

    pub fn append(&mut self, more: Self) -> Result<(), Error> {
        self.0.extend(more.0);
        check_count(self.0.len())
    }
}

pub(super) fn check_count(pages: usize) -> Result<(), Error> {
    if pages <= MAX_PAGES {
        return Ok(());
    }
    let most = with_commas(MAX_PAGES);
    let found = with_commas(pages);
    Err(Error::new(format!(
        "the playground holds {most} pages or locks, not {found}; `lockchain lock` takes more"
    )))
}

fn check_view(name: &str, text: &str, page: usize) -> Result<(), Error> {
    if name.is_empty() || ViewId::named(name, PuzzleKind::Lock).is_some() {
        return Ok(());
    }
    let name = excerpt(name);
    let known = ViewId::names().join(", ");
    let reason = format!("page {}: there is no view \"{name}\"; the views are {known}", page + 1);
    Err(Error::at(text, key_start(text, page_start(text, page), "view"), reason))
}

/// Returns the view in which a page opens.
///
/// This is the view that the page or its goal names, if any. Otherwise it is Play if the page has
/// moves or tried lengths, then the tab where the goal is reached, and finally Answer. `half`
/// chooses the puzzle if the page is about both.
pub fn first_view(page: &PageDocument, half: PuzzleKind) -> ViewId {
    let half = subject(page).unwrap_or(half);
    let names = [Some(page.view.as_str()), page.goal.as_ref().and_then(Goal::view)];
    if let Some(named) = names.into_iter().flatten().find_map(|name| ViewId::named(name, half)) {
        return named;
    }
    match page.goal.as_ref().and_then(Goal::tab) {
        // If the page has only one view, that must be the view where its goal can be reached.
        Some(tab) if page.show.is_one_view() => ViewId::first_on(tab, half),
        _ if !page.moves.is_empty() => ViewId::first_on(Tab::Play, PuzzleKind::Lock),
        _ if page.tried.is_some() => ViewId::first_on(Tab::Play, PuzzleKind::Chain),
        tab => ViewId::first_on(tab.unwrap_or(Tab::Answer), half),
    }
}

/// Returns the kind of puzzle that a page is about, or `None` if it is not about just one.
pub(super) fn subject(page: &PageDocument) -> Option<PuzzleKind> {
    page.show.puzzle.or(page.only()).or(page.goal.as_ref().and_then(Goal::needs))
}
