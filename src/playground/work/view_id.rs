//! The list of views, with the half and the tab that each belongs to. Lesson files and stored
//! entries refer to views by the names defined here.

use crate::puzzle::PuzzleKind::{self, Chain, Lock};
use crate::puzzle::Tab;

/// Identifies a view by its half of the screen, its tab and its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewId {
    pub half: PuzzleKind,
    pub tab: Tab,
    /// The name that appears on the view's tab, and that `--view` accepts.
    pub name: &'static str,
}

/// Alternative names for views, each with the mode in which it opens the Calls view. Lesson files
/// and stored work may use these names.
const ALIASES: [(&str, ViewId, CallsMode); 5] = [
    ("table", ViewId::CALLS, CallsMode::Ranked),
    ("ways", ViewId::CALLS, CallsMode::OneCall),
    ("jobs", ViewId::CALLS, CallsMode::WithMemo),
    ("fill", ViewId::CALLS, CallsMode::WithMemo),
    ("proof", ViewId::BOX, CallsMode::Usual),
];

/// The mode in which the Calls view opens.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CallsMode {
    #[default]
    Usual,
    /// Shows the choices ranked.
    Ranked,
    /// Shows only the choices of the first call, and no code.
    OneCall,
    /// Uses a memo, even on a page with only this view, where the usual mode has no memo.
    WithMemo,
}

impl CallsMode {
    /// Returns the mode that a view name selects. Any name that is not an alias gives `Usual`.
    pub fn named(name: &str) -> Self {
        ALIASES.iter().find(|(alias, ..)| name.ends_with(alias)).map_or(Self::Usual, |it| it.2)
    }

    /// Returns the name under which `view` is stored when the Calls view is in this mode.
    pub fn name_of(self, view: ViewId) -> String {
        let alias = ALIASES.iter().find(|it| (it.1, it.2) == (view, self) && view == ViewId::CALLS);
        alias.map_or(view.full_name(), |(alias, ..)| format!("lock {alias}"))
    }
}

impl ViewId {
    pub const LOCK_ANSWER: Self = Self::new(Lock, Tab::Answer, "answer");
    pub const LOCK_PLAY: Self = Self::new(Lock, Tab::Play, "play");
    pub const GREEDY: Self = Self::new(Lock, Tab::Why, "greedy");
    pub const CALLS: Self = Self::new(Lock, Tab::Why, "calls");
    pub const SEARCH: Self = Self::new(Lock, Tab::Why, "search");
    pub const LOCK_CODE: Self = Self::new(Lock, Tab::Code, "code");
    pub const CHAIN_ANSWER: Self = Self::new(Chain, Tab::Answer, "answer");
    pub const CHAIN_PLAY: Self = Self::new(Chain, Tab::Play, "play");
    pub const BOX: Self = Self::new(Chain, Tab::Why, "box");
    pub const CHAIN_CODE: Self = Self::new(Chain, Tab::Code, "code");
    pub const DRAW: Self = Self::new(Chain, Tab::Answer, "draw");

    /// All views, in the order of the tab bar. Selecting a tab opens the first view listed for it.
    pub const ALL: &[Self] = &[
        Self::LOCK_ANSWER,
        Self::LOCK_PLAY,
        Self::CALLS,
        Self::GREEDY,
        Self::SEARCH,
        Self::LOCK_CODE,
        Self::CHAIN_ANSWER,
        Self::CHAIN_PLAY,
        Self::BOX,
        Self::CHAIN_CODE,
        Self::DRAW,
    ];

    const fn new(half: PuzzleKind, tab: Tab, name: &'static str) -> Self {
        Self { half, tab, name }
    }

    pub fn all_in(half: PuzzleKind) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |view| view.half == half)
    }

    pub fn first_on(tab: Tab, half: PuzzleKind) -> Self {
        Self::all_in(half).find(|view| view.tab == tab).expect("each half has a view on every tab")
    }

    /// Returns the view with a name such as `calls` or `chain play`. If both halves have a view
    /// with that name, returns the one in `half`.
    pub fn named(name: &str, half: PuzzleKind) -> Option<Self> {
        let aliases = ALIASES.iter().map(|&(alias, view, _)| (alias, view));
        let names = Self::ALL.iter().map(|&view| (view.name, view)).chain(aliases);
        let matches = |&(own, view): &(&str, Self)| {
            own == name || name.split_once(' ') == Some((view.half.name(), own))
        };
        names.filter(matches).map(|(_, view)| view).min_by_key(|view| view.half != half)
    }

    /// Returns the names of the views, without duplicates, for `--view` and for a page's `view`
    /// key.
    pub fn names() -> Vec<&'static str> {
        let is_first = |view: &&Self| Self::named(view.name, Lock) == Some(**view);
        Self::ALL.iter().filter(is_first).map(|view| view.name).collect()
    }

    pub fn full_name(self) -> String {
        format!("{} {}", self.half.name(), self.name)
    }

    /// Returns true if this is the Answer view, which replays the solution of its puzzle.
    pub fn is_answer(self) -> bool {
        self.name == Tab::Answer.name()
    }

    /// Returns true if this view always takes the whole screen.
    pub fn is_wide(self) -> bool {
        // Only the Answer and Play views share the screen with the other puzzle.
        !matches!(self.tab, Tab::Answer | Tab::Play) || self.name != self.tab.name()
    }
}
