//! Pages: what the user has set up, as a value that a lesson or the undo history can hold.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Field, LockView, Pane, State};
use crate::chain::Chain;
use crate::chain::layout::Method;
use crate::lock::notation::write_row;
use crate::lock::{Lock, Move, Rules};
use crate::puzzle::{Document, Kind};
use crate::text::{Error, grouped};

/// The most discs, and the most edges.
pub const MAX_SIZE: usize = 100_000;
/// The most locks from one input, each of which becomes a page.
const MAX_PAGES: usize = 1000;

pub fn over_the_limit(things: &str, found: usize) -> String {
    format!(
        "the playground holds {} {things}, not {}; the subcommands take more",
        grouped(MAX_SIZE),
        grouped(found)
    )
}

pub fn check_size(document: &Document) -> Result<(), Error> {
    let sizes = [
        ("discs", document.lock.as_ref().map(Lock::discs)),
        ("edges", document.chain.as_ref().map(Chain::edges)),
    ];
    match sizes
        .into_iter()
        .find_map(|(things, size)| Some((things, size.filter(|&size| size > MAX_SIZE)?)))
    {
        Some((things, size)) => Err(Error::new(over_the_limit(things, size))),
        None => Ok(()),
    }
}

/// A document that the playground can hold, and the file that it came from.
pub struct Opened {
    pub document: Document,
    path: Option<PathBuf>,
}

impl Opened {
    pub fn all(documents: Vec<Document>, path: Option<&Path>) -> Result<Vec<Self>, Error> {
        if documents.len() > MAX_PAGES {
            let (most, found) = (grouped(MAX_PAGES), grouped(documents.len()));
            return Err(Error::new(format!(
                "the playground holds {most} locks, not {found}; `lockchain lock` takes more"
            )));
        }
        documents.iter().try_for_each(check_size)?;
        Ok(documents
            .into_iter()
            .map(|document| Self {
                document,
                path: path.map(Path::to_owned),
            })
            .collect())
    }
}

/// A file, and what it held when it was last opened or saved.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    pub document: Rc<Document>,
}

/// The inputs are kept as text, so that half-typed ones survive too.
#[derive(Clone, PartialEq)]
pub struct Page {
    title: String,
    note: String,
    pub(super) source: Option<Source>,
    answers_hidden: bool,
    /// The half that fills the screen.
    alone: Option<Kind>,
    rules: Rules,
    current: Rc<str>,
    target: Rc<str>,
    moves: Vec<Move>,
    /// The lock that the moves are on, if the half-typed rows no longer spell it.
    last_good: Option<Lock>,
    chain: Rc<str>,
    method: Method,
}

impl Page {
    /// This page with whichever puzzles `document` has.
    fn with_puzzles(mut self, document: &Document) -> Self {
        if let Some(lock) = &document.lock {
            (self.current, self.target) = (
                write_row(lock.current()).into(),
                write_row(lock.target()).into(),
            );
            (self.rules, self.moves, self.last_good) = (lock.rules(), document.moves.clone(), None);
        }
        if let Some(chain) = &document.chain {
            (self.chain, self.method) = (chain.to_string().into(), document.layout);
        }
        self
    }

    /// Whether its puzzles have been changed from those in its file.
    fn is_edited(&self) -> bool {
        self.source.as_ref().is_some_and(|source| {
            let on_disk = self.clone().with_puzzles(&source.document);
            (
                &on_disk.current,
                &on_disk.target,
                on_disk.rules,
                &on_disk.chain,
            ) != (&self.current, &self.target, self.rules, &self.chain)
        })
    }

    fn opening(self, Opened { document, path }: Opened) -> Self {
        let document = Rc::new(document);
        Self {
            title: document.title.clone(),
            note: document.note.clone(),
            source: path.map(|path| Source {
                path,
                document: Rc::clone(&document),
            }),
            answers_hidden: document.answers_hidden,
            alone: document.only(),
            ..self.with_puzzles(&document)
        }
    }
}

/// Several pages to move through. The one at `at` is as it was when last left.
#[derive(Clone, Default, PartialEq)]
pub struct Lesson {
    pages: Rc<Vec<Page>>,
    at: usize,
}

impl Lesson {
    /// The page's number and the number of pages, if there are several.
    pub fn place(&self) -> Option<(usize, usize)> {
        (self.pages.len() > 1).then_some((self.at + 1, self.pages.len()))
    }

    /// How far it is to a page, other than the one showing, that has unsaved edits.
    pub fn distance_to_edited(&self) -> Option<isize> {
        let edited =
            (0..self.pages.len()).find(|&page| page != self.at && self.pages[page].is_edited())?;
        Some(edited as isize - self.at as isize)
    }

    /// Its files in order, with `current` in place of the page that is showing.
    pub fn paths<'a>(&'a self, current: &'a Path) -> Vec<&'a Path> {
        let path = |(index, page): (usize, &'a Page)| {
            if index == self.at {
                Some(current)
            } else {
                page.source.as_ref().map(|source| source.path.as_path())
            }
        };
        let mut paths: Vec<_> = self.pages.iter().enumerate().filter_map(path).collect();
        paths.dedup();
        if paths.is_empty() {
            vec![current]
        } else {
            paths
        }
    }
}

impl State {
    pub(super) fn page(&self) -> Page {
        Page {
            title: self.title.clone(),
            note: self.note.clone(),
            source: self.source.clone(),
            answers_hidden: self.answers_hidden,
            alone: self.enlarged.then(|| self.focus.half()),
            rules: self.lock.rules,
            current: self.lock.current.text().into(),
            target: self.lock.target.text().into(),
            moves: self.lock.moves().to_vec(),
            last_good: self.lock.fault.is_some().then(|| self.lock.lock.clone()),
            chain: self.chain.field.text().into(),
            method: self.chain.method,
        }
    }

    /// Shows `page`, leaving alone whatever is the same, such as the other half's caret.
    pub(super) fn show(&mut self, page: Page) {
        let old = self.page();
        if (&old.current, &old.target, old.rules, &old.moves)
            != (&page.current, &page.target, page.rules, &page.moves)
        {
            (self.lock.current, self.lock.target) =
                (Field::new(&page.current), Field::new(&page.target));
            self.lock.rules = page.rules;
            self.lock.reread();
            if let Some(lock) = page.last_good {
                self.lock.lock = lock;
            }
            self.lock.set_moves(page.moves);
        }
        if old.chain != page.chain {
            self.chain.field = Field::new(&page.chain);
            self.chain.reread();
        }
        (self.title, self.note, self.source) = (page.title, page.note, page.source);
        (self.answers_hidden, self.chain.method) = (page.answers_hidden, page.method);
        self.enlarged = page.alone.is_some();
        if let Some(half) = page.alone.filter(|&half| half != self.focus.half()) {
            self.focus = Pane::view_of(half);
        }
    }

    /// A gallery's note or a seed is untrue of a changed puzzle. A file's title is the user's own, and stays.
    pub fn drop_borrowed_title(&mut self) {
        if self.source.is_none() {
            self.title.clear();
            self.note.clear();
        }
    }

    /// Puts in whichever puzzles `document` has, and keeps the rest.
    pub fn replace_puzzles(&mut self, document: &Document) {
        self.show(self.page().with_puzzles(document));
    }

    /// Shows the first of these, and makes a lesson of them all.
    pub fn open(&mut self, opened: Vec<Opened>) {
        let base = self.page();
        let pages: Vec<_> = opened
            .into_iter()
            .map(|opened| base.clone().opening(opened))
            .collect();
        if let Some(first) = pages.first().cloned() {
            self.lesson = Lesson {
                pages: Rc::new(pages),
                at: 0,
            };
            self.present(first);
        }
    }

    /// Moves through the lesson, keeping any edits. Says whether there was a page to go to.
    pub fn turn_page(&mut self, by: isize) -> bool {
        let Some(next) = self
            .lesson
            .at
            .checked_add_signed(by)
            .filter(|&next| next < self.lesson.pages.len())
        else {
            return false;
        };
        let page = self.page();
        Rc::make_mut(&mut self.lesson.pages)[self.lesson.at] = page;
        self.lesson.at = next;
        self.present(self.lesson.pages[next].clone());
        true
    }

    /// Shows a page afresh, ready to replay.
    fn present(&mut self, page: Page) {
        self.show(page);
        self.focus = Pane::view_of(self.focus.half());
        self.chain.by_hand = false;
        self.chain.replay.finish();
        self.lock.replay.pause_at(0);
        self.lock.view = if self.lock.moves().is_empty() {
            LockView::Plan
        } else {
            LockView::Hand
        };
    }

    /// The last good puzzles: both, or only the one named.
    pub fn document(&self, only: Option<Kind>) -> Document {
        let (has_lock, has_chain) = (only != Some(Kind::Chain), only != Some(Kind::Lock));
        Document {
            title: self.title.clone(),
            note: self.note.clone(),
            lock: has_lock.then(|| self.lock.lock.clone()),
            moves: if has_lock {
                self.lock.moves().to_vec()
            } else {
                Vec::new()
            },
            chain: has_chain.then(|| self.chain.written.chain.clone()),
            layout: if has_chain {
                self.chain.method
            } else {
                Method::default()
            },
            answers_hidden: self.answers_hidden,
            ..Document::default()
        }
    }
}
