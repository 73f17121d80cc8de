//! A page's say in what shows. Whatever it leaves out is as usual.

use serde::{Deserialize, Serialize};

use super::Kind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "keys such as show.tabs = [\"play\"]")]
pub struct ShowOptions {
    /// This puzzle has the whole screen.
    pub puzzle: Option<Kind>,
    /// The one drawing on the chain's Answer tab.
    pub drawing: Option<ChainShown>,
    pub tabs: Option<Vec<Tab>>,
    pub rows: Option<Vec<RowKind>>,
}

impl ShowOptions {
    pub fn has_tab(&self, tab: Tab) -> bool {
        self.tabs.as_ref().is_none_or(|tabs| tabs.contains(&tab))
    }

    /// With no tabs, a page has only the view that it opens on, and that view keeps its words short.
    pub fn is_one_view(&self) -> bool {
        self.tabs.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn has_row(&self, row: RowKind) -> bool {
        self.rows.as_ref().is_none_or(|rows| rows.contains(&row))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChainShown {
    Typed,
    Untangled,
}

/// The inputs, the rows above a lock's bars, and the row of a chain's lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    Inputs,
    Disc,
    Now,
    Target,
    Need,
    Lengths,
}

impl RowKind {
    pub fn name(self) -> &'static str {
        ["inputs", "disc", "now", "target", "need", "lengths"][self as usize]
    }
}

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
