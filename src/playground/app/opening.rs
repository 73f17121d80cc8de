//! Taking pages and puzzles into the work.

use std::path::PathBuf;

use super::page_state::PageState;
use super::prelude::*;
use super::registry::Registry;
use super::source::{Reading, SourceFile};
use super::typed::check_size;
use super::work::{Id, MAX_PAGES, Page, Work};
use crate::lock::Rules;
use crate::puzzle::progress::{Lesson, Names, Standing, in_order};
use crate::puzzle::{Goal, Hidden, gallery, is_saved, key_start, page_start, read_any};
use crate::text::{Error, Parsed, decode, excerpt, fingerprint};

/// Pages that the playground can show.
#[derive(Default)]
pub struct Opened(pub Vec<OpenedPage>);

pub struct OpenedPage {
    pub page: Page,
    pub source: Option<SourceFile>,
    pub names: Names,
}

impl From<Page> for OpenedPage {
    fn from(page: Page) -> Self {
        Self { page, source: None, names: Names::default() }
    }
}

impl Opened {
    pub fn unsaved(page: Page) -> Self {
        Self(vec![page.into()])
    }

    /// `rules` are for the example on a page that has no lock. `text` is where the pages were read.
    pub fn new(
        documents: Vec<Document>,
        text: &str,
        rules: Rules,
        registry: &Registry,
    ) -> Result<Self, Error> {
        check_count(documents.len())?;
        let example = gallery::opening(rules);
        let mut pages = Vec::new();
        for (index, document) in documents.into_iter().enumerate() {
            check_size(&document)?;
            check_view(&document.view, text, index, registry)?;
            pages.push(Page::of(document, &example).into());
        }
        Ok(Self(pages).in_lesson(Lesson::Text(text)))
    }

    /// Names the lesson that progress on these pages is kept under.
    pub fn in_lesson(mut self, lesson: Lesson) -> Self {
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
        reading: Reading,
        registry: &Registry,
    ) -> Result<Parsed<Self>, Error> {
        let Reading { flags, prefer } = reading;
        let text = decode(bytes);
        let Parsed { value: documents, notice } = read_any(bytes, flags, flags, prefer)?;
        let mut opened = Self::new(documents, &text, flags.rules()?, registry)?;
        if let Some(path) = path {
            opened = opened.in_lesson(Lesson::File(&path));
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

fn check_view(name: &str, text: &str, page: usize, registry: &Registry) -> Result<(), Error> {
    if name.is_empty() || registry.view_named(name, Kind::Lock).is_some() {
        return Ok(());
    }
    let name = excerpt(name);
    let known = registry.view_names().join(", ");
    let reason = format!("page {}: there is no view \"{name}\"; the views are {known}", page + 1);
    Err(Error::at(text, key_start(text, page_start(text, page), "view"), reason))
}

impl State {
    /// Begins new work with these pages, at the first that is still to do.
    pub fn open(&mut self, Opened(pages): Opened) {
        let pages = pages.into_iter().map(|opened| self.admit(opened)).collect();
        self.work = Work { id: Id::fresh(), pages, judge: self.work.judge };
        self.page_index = self.standings().iter().position(|page| !page.is_done).unwrap_or(0);
        if self.page_index > 0 {
            _ = self.say("This is the first page still to do. Ctrl-G lists them all.");
        }
    }

    /// One for each page.
    pub fn standings(&self) -> Vec<Standing> {
        in_order(self.work.pages.iter().map(|page| {
            self.progress.standing(&page.original, self.page_states[&page.id].levels())
        }))
    }

    pub fn standing(&self) -> Standing {
        self.progress.standing(&self.page().original, self.page_state().levels())
    }

    pub fn require_room_for_a_page(&self) -> Outcome {
        require(
            self.work.pages.len() < MAX_PAGES,
            format!("A lesson holds {} pages.", grouped(MAX_PAGES)),
        )
    }

    /// Gives a new page its state, so that it opens where its document says.
    pub fn admit(&mut self, OpenedPage { page, source, names }: OpenedPage) -> Arc<Page> {
        let document = &page.original;
        let view = first_view(document, self.half(), self.registry);
        let page_state = PageState {
            view: view.full_name(),
            step: document.step,
            focus: Pane::view_of(view.half),
            enlarged: subject(document).is_some(),
            answers_hidden: matches!(document.hidden, Hidden::Answers | Hidden::View),
            source,
            level: names.in_lesson,
            task: names.task,
            ..PageState::default()
        };
        self.page_states.insert(page.id, page_state);
        let earlier: Vec<_> =
            names.earlier.iter().flat_map(|name| self.progress.marks(name)).collect();
        for mark in earlier {
            self.mark(page.id, mark);
        }
        Arc::new(page)
    }

    /// For a page that comes again from its file. The user's place on it stays, if it is set as `before`.
    pub(super) fn readmit(&mut self, new: OpenedPage, before: Option<&Page>) -> Arc<Page> {
        let old = self.page_states.get(&new.page.id).cloned().unwrap_or_default();
        let page = self.admit(new);
        let new = self.page_states.entry(page.id).or_default();
        new.was_written_here = old.was_written_here;
        if let Some(before) = before
            .filter(|before| before.opens_like(&page) && before.original.goal == page.original.goal)
        {
            let is_hiding_changed = before.original.hidden != page.original.hidden;
            let answers_hidden =
                if is_hiding_changed { new.answers_hidden } else { old.answers_hidden };
            let PageState { source, level, task, .. } = new.clone();
            *new = PageState { source, level, task, answers_hidden, ..old };
        }
        page
    }

    /// Puts in whichever puzzles `page` came with, keeps the rest, and takes the focus to a lone one.
    pub fn take_puzzles_of(&mut self, page: Page) -> Outcome {
        if page.original.holds(Kind::Lock) {
            *self.lock_mut() = page.lock;
        }
        if page.original.holds(Kind::Chain) {
            *self.chain_mut() = page.chain;
            self.camera = Default::default();
        }
        match page.original.only().filter(|&half| half != self.half()) {
            Some(half) if self.focus.is_input() => self.set_focus(Pane::inputs_of(half)[0]),
            Some(half) => self.set_focus(Pane::view_of(half)),
            None => Ok(()),
        }
    }

    /// Writing a large puzzle out for the inputs is slow, so this is a job.
    pub fn take_puzzle(
        &mut self,
        puzzle: Document,
        then: impl FnOnce(&mut Self) -> Outcome + Send + 'static,
    ) -> Outcome {
        let puzzle = Document { layout: self.chain().method, ..puzzle };
        let example = gallery::opening(self.lock().rules);
        self.start_job(
            move |_| Ok(Page::of(puzzle, &example)),
            |state, page| {
                state.take_puzzles_of(page)?;
                then(state)
            },
        )
    }
}

/// The view that the page names, or else one that shows what was played, or else its goal's.
/// `half` decides for a page that is about both puzzles.
pub(super) fn first_view(page: &Document, half: Kind, registry: &Registry) -> &'static ViewInfo {
    let half = subject(page).unwrap_or(half);
    let names = [Some(page.view.as_str()), page.goal.as_ref().and_then(Goal::view)];
    if let Some(named) =
        names.into_iter().flatten().find_map(|name| registry.view_named(name, half))
    {
        return named;
    }
    match page.goal.as_ref().and_then(Goal::tab) {
        // A page of one view could not reach its goal from any other.
        Some(tab) if page.show.is_one_view() => registry.first_on(tab, half),
        _ if !page.moves.is_empty() => registry.first_on(Tab::Play, Kind::Lock),
        _ if page.tried.is_some() => registry.first_on(Tab::Play, Kind::Chain),
        tab => registry.first_on(tab.unwrap_or(Tab::Answer), half),
    }
}

/// The one puzzle that a page is about.
fn subject(page: &Document) -> Option<Kind> {
    page.show.puzzle.or(page.only()).or(page.goal.as_ref().and_then(Goal::needs))
}
