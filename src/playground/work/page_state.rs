//! What goes with a page but is no edit, so that undo leaves it alone.

use serde::{Deserialize, Serialize};

use super::opened::{OpenedPage, first_view, subject};
use super::place::ViewPosition;
use super::source::SourceFile;
use super::view_id::CallsMode;
use crate::puzzle::progress::ProgressKey;
use crate::puzzle::{Hidden, Kind};

/// The store keeps these fields by name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageState {
    #[serde(flatten)]
    pub place: ViewPosition,
    pub answers_hidden: bool,
    pub hints_shown: usize,
    /// The page's question has been answered rightly.
    pub is_reached: bool,
    /// Its goal has been met or given up, so its answer may show.
    pub is_unlocked: bool,
    /// The page's goal is met just now.
    pub shows_success: bool,
    /// Its progress is kept under both: its name in its lesson, and that of the task that it sets.
    pub level: Option<ProgressKey>,
    #[serde(skip)]
    pub task: Option<ProgressKey>,
    #[serde(skip)]
    pub source: Option<SourceFile>,
}

impl PageState {
    /// It opens where the page says. `half` decides for one that is about both puzzles.
    pub(super) fn new(OpenedPage { page, source, names }: &OpenedPage, half: Kind) -> Self {
        let page = &page.original;
        let place = ViewPosition {
            step: page.step,
            enlarged: subject(page).is_some(),
            calls_mode: CallsMode::named(&page.view),
            ..ViewPosition::default()
        };
        Self {
            place: place.showing(first_view(page, half)),
            answers_hidden: page.hidden == Hidden::Answers,
            source: source.clone(),
            level: names.in_lesson.clone(),
            task: names.task.clone(),
            ..Self::default()
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &ProgressKey> {
        self.level.iter().chain(&self.task)
    }

    /// The file that is watched for this page.
    pub fn puzzle_file(&self) -> Option<&SourceFile> {
        self.source.as_ref().filter(|source| source.is_puzzle_file)
    }
}
