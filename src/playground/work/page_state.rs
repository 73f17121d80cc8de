//! The state of a page that is separate from its contents, and that undo therefore does not change.

use serde::{Deserialize, Serialize};

use super::opened::{OpenedPage, first_view, subject};
use super::source::SourceFile;
use super::view_id::CallsMode;
use super::view_position::ViewPosition;
use crate::puzzle::progress::ProgressKey;
use crate::puzzle::{HiddenContent, PuzzleKind};

/// The user's position on a page, their progress towards its goal, and the page's source file.
///
/// The field names appear in stored entries, so renaming a field changes the format.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageUiState {
    #[serde(flatten)]
    pub place: ViewPosition,
    pub answers_hidden: bool,
    pub hints_shown: usize,
    /// True once the user has answered the page's question correctly, or finished its activity.
    pub is_reached: bool,
    /// True once the page's goal has been met or given up, so that its answer may be shown.
    pub is_unlocked: bool,
    /// True while the page's goal is currently met.
    pub shows_success: bool,
    /// The progress key that comes from the page's lesson and its id in that lesson. Progress is
    /// stored both under this key and under `task`, which comes from what the page asks for.
    pub level: Option<ProgressKey>,
    #[serde(skip)]
    pub task: Option<ProgressKey>,
    #[serde(skip)]
    pub source: Option<SourceFile>,
}

impl PageUiState {
    /// Returns the initial state of a newly opened page, with the view and step that the page
    /// specifies. `half` chooses the puzzle to focus if the page is about both.
    pub(super) fn new(OpenedPage { page, source, names }: &OpenedPage, half: PuzzleKind) -> Self {
        let page = &page.original;
        let place = ViewPosition {
            step: page.step,
            enlarged: subject(page).is_some(),
            calls_mode: CallsMode::named(&page.view),
            ..ViewPosition::default()
        };
        Self {
            place: place.showing(first_view(page, half)),
            answers_hidden: page.hidden == HiddenContent::Answers,
            source: source.clone(),
            level: names.in_lesson.clone(),
            task: names.task.clone(),
            ..Self::default()
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &ProgressKey> {
        self.level.iter().chain(&self.task)
    }

    /// Returns the page's source file if it is a puzzle file. Only puzzle files are watched for
    /// changes.
    pub fn puzzle_file(&self) -> Option<&SourceFile> {
        self.source.as_ref().filter(|source| source.is_puzzle_file)
    }
}
