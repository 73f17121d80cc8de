//! The options with which a page limits what the playground shows.

use serde::{Deserialize, Serialize};

use super::PuzzleKind;

/// The keys of a page's `show` table. If an option is `None`, the playground shows what it usually
/// does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "keys such as show.tabs = [\"play\"]")]
pub struct PageDisplayOptions {
    /// The only puzzle to show. It takes the whole screen.
    pub puzzle: Option<PuzzleKind>,
    /// The only drawing to show on the chain's Answer tab.
    pub drawing: Option<ShownChainPicture>,
    pub tabs: Option<Vec<Tab>>,
    pub rows: Option<Vec<ScreenRow>>,
}

impl PageDisplayOptions {
    pub fn has_tab(&self, tab: Tab) -> bool {
        self.tabs.as_ref().is_none_or(|tabs| tabs.contains(&tab))
    }

    /// Returns whether the page's list of tabs is empty. Such a page shows only the view that it
    /// opens on, and that view uses shorter text.
    pub fn is_one_view(&self) -> bool {
        self.tabs.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn has_row(&self, row: ScreenRow) -> bool {
        self.rows.as_ref().is_none_or(|rows| rows.contains(&row))
    }
}

/// One of the two drawings of a chain: with its original lengths, or untangled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShownChainPicture {
    Typed,
    Untangled,
}

/// A row of the screen that a page can show or hide: the input fields, one of the rows above a
/// lock's bars, or the row of a chain's lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenRow {
    Inputs,
    Disc,
    Now,
    Target,
    Need,
    Lengths,
}

impl ScreenRow {
    pub fn name(self) -> &'static str {
        ["inputs", "disc", "now", "target", "need", "lengths"][self as usize]
    }
}

/// One of the playground's tabs, each of which groups some views.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    Answer,
    Play,
    Why,
    Code,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Answer, Self::Play, Self::Why, Self::Code];

    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Play => "play",
            Self::Why => "why",
            Self::Code => "code",
        }
    }
}
