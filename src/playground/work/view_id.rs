//! Which views there are, and where each is on the screen. Pages and the store name them so.

use crate::puzzle::Kind::{self, Chain, Lock};
use crate::puzzle::Tab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewId {
    pub half: Kind,
    pub tab: Tab,
    /// For its tab and for `--view`.
    pub name: &'static str,
}

/// Names that were once views of their own. Lesson files and stored work may still use them.
const ALIASES: [(&str, ViewId, CallsMode); 5] = [
    ("table", ViewId::CALLS, CallsMode::Ranked),
    ("ways", ViewId::CALLS, CallsMode::OneCall),
    ("jobs", ViewId::CALLS, CallsMode::WithMemo),
    ("fill", ViewId::CALLS, CallsMode::WithMemo),
    ("proof", ViewId::BOX, CallsMode::Usual),
];

/// How the Calls view opens.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CallsMode {
    #[default]
    Usual,
    /// With the choices ranked.
    Ranked,
    /// With only the first call's choices, and no code.
    OneCall,
    /// With a memo, even on a page that has no other view.
    WithMemo,
}

impl CallsMode {
    /// The mode that a view's name asks for.
    pub fn named(name: &str) -> Self {
        ALIASES.iter().find(|(alias, ..)| name.ends_with(alias)).map_or(Self::Usual, |it| it.2)
    }

    /// The name under which the store keeps this view, if Calls is in this mode.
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

    /// In the order of the tab bar. A tab opens the first view that is on it.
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

    const fn new(half: Kind, tab: Tab, name: &'static str) -> Self {
        Self { half, tab, name }
    }

    pub fn all_in(half: Kind) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |view| view.half == half)
    }

    pub fn first_on(tab: Tab, half: Kind) -> Self {
        Self::all_in(half).find(|view| view.tab == tab).expect("each half has a view on every tab")
    }

    /// The view with a name such as `calls` or `chain play`. If both halves have it, `half` decides.
    pub fn named(name: &str, half: Kind) -> Option<Self> {
        let aliases = ALIASES.iter().map(|&(alias, view, _)| (alias, view));
        let names = Self::ALL.iter().map(|&view| (view.name, view)).chain(aliases);
        let matches = |&(own, view): &(&str, Self)| {
            own == name || name.split_once(' ') == Some((view.half.name(), own))
        };
        names.filter(matches).map(|(_, view)| view).min_by_key(|view| view.half != half)
    }

    /// Each name once, for `--view` and a page's `view`.
    pub fn names() -> Vec<&'static str> {
        let is_first = |view: &&Self| Self::named(view.name, Lock) == Some(**view);
        Self::ALL.iter().filter(is_first).map(|view| view.name).collect()
    }

    pub fn full_name(self) -> String {
        format!("{} {}", self.half.name(), self.name)
    }

    /// Whether it is the view that replays its puzzle's answer.
    pub fn is_answer(self) -> bool {
        self.name == Tab::Answer.name()
    }

    /// Whether it takes the whole screen.
    pub fn is_wide(self) -> bool {
        // Answer and Play open beside the other puzzle.
        !matches!(self.tab, Tab::Answer | Tab::Play) || self.name != self.tab.name()
    }
}
