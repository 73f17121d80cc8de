//! Pages on their way into the work, checked against its limits.

use std::path::PathBuf;

use super::page::{MAX_PAGES, Page};
use super::source::{ReadOptions, SourceFile};
use super::typed::check_size;
use super::view_id::ViewId;
use crate::lock::Rules;
use crate::puzzle::progress::{LessonId, ProgressKeys};
use crate::puzzle::{
    Document, Goal, Kind, Tab, gallery, is_saved, key_start, page_start, read_any,
};
use crate::text::{Error, Parsed, decode, excerpt, fingerprint, grouped};

/// Pages that the playground can show.
#[derive(Default)]
pub struct OpenedPages(pub Vec<OpenedPage>);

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

    /// `rules` are for the example on a page that has no lock. `text` is where the pages were read.
    pub fn new(documents: Vec<Document>, text: &str, rules: Rules) -> Result<Self, Error> {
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

    /// Names the lesson that progress on these pages is kept under.
    pub fn in_lesson(mut self, lesson: LessonId) -> Self {
        let names = lesson.names(self.0.iter().map(|opened| &*opened.page.original));
        for (opened, names) in self.0.iter_mut().zip(names) {
            opened.names = names;
        }
        self
    }

    /// `path` is absolute. What came through a pipe has none.
    pub fn read(
        bytes: &[u8],
        path: Option<PathBuf>,
        reading: ReadOptions,
    ) -> Result<Parsed<Self>, Error> {
        let ReadOptions { flags, prefer } = reading;
        let text = decode(bytes);
        let Parsed { value: documents, notice } = read_any(bytes, flags, flags, prefer)?;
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
        Ok(Parsed { value: opened, notice })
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
    let most = grouped(MAX_PAGES);
    let found = grouped(pages);
    Err(Error::new(format!(
        "the playground holds {most} pages or locks, not {found}; `lockchain lock` takes more"
    )))
}

fn check_view(name: &str, text: &str, page: usize) -> Result<(), Error> {
    if name.is_empty() || ViewId::named(name, Kind::Lock).is_some() {
        return Ok(());
    }
    let name = excerpt(name);
    let known = ViewId::names().join(", ");
    let reason = format!("page {}: there is no view \"{name}\"; the views are {known}", page + 1);
    Err(Error::at(text, key_start(text, page_start(text, page), "view"), reason))
}

/// The view that the page names, or else one that shows what was played, or else its goal's.
/// `half` decides for a page that is about both puzzles.
pub fn first_view(page: &Document, half: Kind) -> ViewId {
    let half = subject(page).unwrap_or(half);
    let names = [Some(page.view.as_str()), page.goal.as_ref().and_then(Goal::view)];
    if let Some(named) = names.into_iter().flatten().find_map(|name| ViewId::named(name, half)) {
        return named;
    }
    match page.goal.as_ref().and_then(Goal::tab) {
        // A page of one view could not reach its goal from any other.
        Some(tab) if page.show.is_one_view() => ViewId::first_on(tab, half),
        _ if !page.moves.is_empty() => ViewId::first_on(Tab::Play, Kind::Lock),
        _ if page.tried.is_some() => ViewId::first_on(Tab::Play, Kind::Chain),
        tab => ViewId::first_on(tab.unwrap_or(Tab::Answer), half),
    }
}

/// The one puzzle that a page is about.
pub(super) fn subject(page: &Document) -> Option<Kind> {
    page.show.puzzle.or(page.only()).or(page.goal.as_ref().and_then(Goal::needs))
}
