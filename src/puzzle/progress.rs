//! Records what a student has done on each page. A playground only adds progress records and never
//! changes them, so two playgrounds that run at the same time cannot conflict.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::task_name::task_name;
use super::{PageDocument, PuzzleKind, course, old_names};
use crate::text::{count, excerpt, fingerprint, joined, printable};

/// Identifies the lesson that a page belongs to.
#[derive(Clone, Copy)]
pub enum LessonId<'a> {
    Track(PuzzleKind),
    /// A lesson file, identified by its absolute path.
    File(&'a Path),
    /// A lesson that was pasted or piped in. It has no path, so its text identifies it.
    Text(&'a str),
}

/// A name under which a page's progress is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProgressKey(String);

/// All the names under which one page's progress may be stored. A page with no goal and no hints
/// has no progress of its own, so it has no names.
#[derive(Default)]
pub struct ProgressKeys {
    /// The name that is computed from the page's puzzles and goal. It keeps the page completed when
    /// the page is copied into another file.
    pub task: Option<ProgressKey>,
    /// The name that is made from the lesson and the page's id. It keeps the page completed when
    /// the author changes its puzzles or its goal.
    pub in_lesson: Option<ProgressKey>,
    /// The names under which earlier releases may have stored the page's progress.
    pub earlier: Vec<ProgressKey>,
}

impl ProgressKeys {
    /// Returns the names of `page` that do not depend on which lesson it is in.
    pub fn of_task(page: &PageDocument) -> Self {
        Self {
            task: Some(ProgressKey(task_name(page))),
            in_lesson: None,
            earlier: vec![ProgressKey(format!("task {}", old_names::task_digest(page)))],
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &ProgressKey> {
        self.task.iter().chain(&self.in_lesson).chain(&self.earlier)
    }
}

/// The event that a progress record stores: the student reached the goal, gave up, or saw a hint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgressKind {
    #[default]
    Done,
    GaveUp,
    /// The student saw the hint with this number, counting from 1.
    Hint(usize),
}

/// One event in a student's progress, and the name of the page on which it happened.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProgressRecord {
    pub level: ProgressKey,
    #[serde(default)]
    pub mark: ProgressKind,
}

/// The set of all of a student's progress records.
#[derive(Default)]
pub struct Progress(pub BTreeSet<ProgressRecord>);

/// A summary of the student's progress on one page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageProgress {
    pub has_goal: bool,
    pub is_done: bool,
    pub gave_up: bool,
    pub hints: usize,
}

impl LessonId<'_> {
    fn prefix(self) -> String {
        match self {
            Self::Track(track) => format!("{}: ", track.name()),
            Self::File(path) => format!("{}: ", path.display()),
            Self::Text(text) => format!("text {:08x}: ", fingerprint(text.as_bytes())),
        }
    }

    pub fn has(self, level: &ProgressKey) -> bool {
        level.0.starts_with(&self.prefix())
    }

    pub fn names<'a>(self, pages: impl IntoIterator<Item = &'a PageDocument>) -> Vec<ProgressKeys> {
        let prefix = self.prefix();
        let named = |name: &str| (!name.is_empty()).then(|| ProgressKey(format!("{prefix}{name}")));
        let pages = Vec::from_iter(pages);
        let names = |page: &&PageDocument| match self {
            _ if !page.has_progress() => ProgressKeys::default(),
            Self::Track(_) => ProgressKeys {
                task: None,
                in_lesson: named(&page.id),
                earlier: course::absorbed_by(&page.id).filter_map(named).collect(),
            },
            _ => {
                let mut names = ProgressKeys::of_task(page);
                let has_own_title =
                    pages.iter().filter(|other| other.title == page.title).count() == 1;
                names.in_lesson = named(&page.id);
                names.earlier.extend(named(&format!("#{}", old_names::page_digest(page))));
                if has_own_title {
                    names.earlier.extend(named(&page.title));
                }
                names
            }
        };
        pages.iter().map(names).collect()
    }
}

impl ProgressKey {
    pub fn is_in_the_course(&self) -> bool {
        PuzzleKind::ALL.into_iter().any(|track| LessonId::Track(track).has(self))
    }
}

impl Progress {
    pub fn marks(&self, level: &ProgressKey) -> impl Iterator<Item = ProgressKind> {
        let first = ProgressRecord { level: level.clone(), mark: ProgressKind::Done };
        self.0
            .range(first..)
            .take_while(move |record| record.level == *level)
            .map(|record| record.mark)
    }

    pub fn page_progress<'a>(
        &self,
        page: &PageDocument,
        names: impl Iterator<Item = &'a ProgressKey>,
    ) -> PageProgress {
        let mut page_progress =
            PageProgress { has_goal: page.goal.is_some(), ..PageProgress::default() };
        for mark in names.flat_map(|level| self.marks(level)) {
            match mark {
                ProgressKind::Done => page_progress.is_done = true,
                ProgressKind::GaveUp => page_progress.gave_up = true,
                ProgressKind::Hint(number) => page_progress.hints = page_progress.hints.max(number),
            }
        }
        page_progress
    }

    /// Returns the progress on each of a lesson's `pages`, in the same order.
    pub fn in_lesson(&self, lesson: LessonId, pages: &[PageDocument]) -> Vec<PageProgress> {
        let names = lesson.names(pages);
        complete_pages_without_goals(
            pages.iter().zip(&names).map(|(page, names)| self.page_progress(page, names.all())),
        )
    }
}

/// Collects the progress of a lesson's pages, and decides whether each page without a goal is done.
/// Such a page introduces the next goal, so it is done when that goal is. If no goal follows, it is
/// done when the lesson's last goal is, or always if the lesson has no goals.
pub fn complete_pages_without_goals(
    pages: impl Iterator<Item = PageProgress>,
) -> Vec<PageProgress> {
    let mut pages = Vec::from_iter(pages);
    let mut is_done = pages.iter().rfind(|page| page.has_goal).is_none_or(|page| page.is_done);
    for page in pages.iter_mut().rev() {
        if page.has_goal {
            is_done = page.is_done;
        }
        page.is_done = is_done;
    }
    pages
}

impl PageProgress {
    /// Returns the details that a teacher may want besides whether the page is done, such as
    /// `2 hints, saw the answer`.
    pub fn remarks(self) -> String {
        let hints = (self.hints > 0).then(|| count(self.hints, "hint"));
        let gave_up = self.gave_up.then(|| "saw the answer".to_owned());
        let no_goal = (!self.has_goal).then(|| "no goal".to_owned());
        joined([hints, gave_up, no_goal].into_iter().flatten(), ", ")
    }
}

/// Returns the text that names a page in a list: its title, or the start of its note if it has no
/// title.
pub fn heading(title: &str, note: &str) -> String {
    if title.is_empty() { excerpt(note) } else { printable(title) }
}
