//! What goes with a page but is no edit, so that undo leaves it alone.

use serde::{Deserialize, Serialize};

use super::prelude::*;
use super::registry::Registry;
use super::source::SourceFile;
use crate::puzzle::progress::{Level, Practice};

/// The store keeps these fields by name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageState {
    /// The full name of the view in the focused half.
    pub view: String,
    /// That of the view in the other half.
    pub beside: String,
    /// Where the focused view's replay is.
    pub step: usize,
    pub focus: Pane,
    pub enlarged: bool,
    pub answers_hidden: bool,
    pub hints_shown: usize,
    /// The page's question has been answered rightly.
    pub is_reached: bool,
    /// Its goal has been met or given up, so its answer may show.
    pub is_unlocked: bool,
    /// The page's goal is met just now.
    pub shows_success: bool,
    /// Its progress is kept under both: its name in its lesson, and that of the task that it sets.
    pub level: Option<Level>,
    pub task: Option<Level>,
    pub practice: Option<Practice>,
    #[serde(skip)]
    pub source: Option<SourceFile>,
    /// It was saved or captured here, so it stays in the store if its file loses it.
    pub was_written_here: bool,
}

impl PageState {
    /// The same view and focus, with no progress, for a new page.
    pub fn place(&self) -> Self {
        Self {
            view: self.view.clone(),
            focus: self.focus,
            enlarged: self.enlarged,
            ..Self::default()
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.level.iter().chain(&self.task)
    }

    pub fn is_in_the_course(&self) -> bool {
        self.level.as_ref().is_some_and(Level::is_in_the_course)
    }

    pub(super) fn view_in(&self, half: Kind, registry: &Registry) -> &'static ViewInfo {
        let named = |name: &str| registry.view_named(name, half).filter(|view| view.half == half);
        named(&self.view).or(named(&self.beside)).unwrap_or(registry.first_on(Tab::Answer, half))
    }
}
