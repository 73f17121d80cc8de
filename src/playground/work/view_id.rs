//! Which views there are, and where each is on the screen. Pages and the store name them so.

use Listing::{Listed, PartOf};

use crate::puzzle::Kind::{self, Chain, Lock};
use crate::puzzle::Tab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewId {
    pub half: Kind,
    pub tab: Tab,
    /// For its tab and for `--view`.
    pub name: &'static str,
    pub listing: Listing,
}

/// A view's place on the tab bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Listed,
    /// It opens this other view, at one of its parts.
    PartOf(&'static str),
}

impl ViewId {
    pub const LOCK_ANSWER: Self = Self::new(Lock, Tab::Answer, "answer", Listed);
    pub const LOCK_PLAY: Self = Self::new(Lock, Tab::Play, "play", Listed);
    pub const GREEDY: Self = Self::new(Lock, Tab::Why, "greedy", Listed);
    pub const CALLS: Self = Self::new(Lock, Tab::Why, "calls", Listed);
    pub const TABLE: Self = Self::new(Lock, Tab::Why, "table", PartOf("calls"));
    pub const WAYS: Self = Self::new(Lock, Tab::Why, "ways", PartOf("calls"));
    pub const JOBS: Self = Self::new(Lock, Tab::Why, "jobs", PartOf("calls"));
    pub const FILL: Self = Self::new(Lock, Tab::Why, "fill", PartOf("calls"));
    pub const SEARCH: Self = Self::new(Lock, Tab::Why, "search", Listed);
    pub const LOCK_CODE: Self = Self::new(Lock, Tab::Code, "code", Listed);
    pub const CHAIN_ANSWER: Self = Self::new(Chain, Tab::Answer, "answer", Listed);
    pub const CHAIN_PLAY: Self = Self::new(Chain, Tab::Play, "play", Listed);
    pub const BOX: Self = Self::new(Chain, Tab::Why, "box", Listed);
    pub const PROOF: Self = Self::new(Chain, Tab::Why, "proof", PartOf("box"));
    pub const CHAIN_CODE: Self = Self::new(Chain, Tab::Code, "code", Listed);
    pub const DRAW: Self = Self::new(Chain, Tab::Answer, "draw", Listed);

    /// In the order of the tab bar. A tab opens the first view that is on it.
    pub const ALL: &[Self] = &[
        Self::LOCK_ANSWER,
        Self::LOCK_PLAY,
        Self::GREEDY,
        Self::CALLS,
        Self::TABLE,
        Self::WAYS,
        Self::JOBS,
        Self::FILL,
        Self::SEARCH,
        Self::LOCK_CODE,
        Self::CHAIN_ANSWER,
        Self::CHAIN_PLAY,
        Self::BOX,
        Self::PROOF,
        Self::CHAIN_CODE,
        Self::DRAW,
    ];

    const fn new(half: Kind, tab: Tab, name: &'static str, listing: Listing) -> Self {
        Self { half, tab, name, listing }
    }

    pub fn all_in(half: Kind) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |view| view.half == half)
    }

    pub fn first_on(tab: Tab, half: Kind) -> Self {
        Self::all_in(half).find(|view| view.tab == tab).expect("each half has a view on every tab")
    }

    /// `table` or `chain play`. Where both halves have the name, `half` decides.
    pub fn named(name: &str, half: Kind) -> Option<Self> {
        let is_named = |view: &Self| {
            view.name == name || name.split_once(' ') == Some((view.half.name(), view.name))
        };
        Self::ALL.iter().copied().filter(is_named).min_by_key(|view| view.half != half)
    }

    /// Each name once, for `--view` and a page's `view`.
    pub fn names() -> Vec<&'static str> {
        let is_first = |view: &&Self| Self::named(view.name, Lock) == Some(**view);
        Self::ALL.iter().filter(is_first).map(|view| view.name).collect()
    }

    pub fn full_name(self) -> String {
        format!("{} {}", self.half.name(), self.name)
    }

    /// The name on the tab bar that stands for it.
    pub fn listed_name(self) -> &'static str {
        match self.listing {
            Listed => self.name,
            PartOf(name) => name,
        }
    }

    /// Those that the tab bar offers.
    pub fn listed_in(half: Kind) -> impl Iterator<Item = Self> {
        Self::all_in(half).filter(|view| view.listing == Listed)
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
