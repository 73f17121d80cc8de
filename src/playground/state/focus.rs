//! Where the keys go.

use crate::puzzle::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Current,
    Target,
    Plan,
    Chain,
    Drawing,
}

impl Pane {
    /// In the order of Tab.
    pub const ALL: [Self; 5] = [
        Self::Current,
        Self::Target,
        Self::Plan,
        Self::Chain,
        Self::Drawing,
    ];

    pub fn shifted(self, by: isize) -> Self {
        Self::ALL[(self as isize + by).rem_euclid(Self::ALL.len() as isize) as usize]
    }

    pub fn half(self) -> Kind {
        match self {
            Self::Current | Self::Target | Self::Plan => Kind::Lock,
            Self::Chain | Self::Drawing => Kind::Chain,
        }
    }

    pub fn view_of(half: Kind) -> Self {
        match half {
            Kind::Lock => Self::Plan,
            Kind::Chain => Self::Drawing,
        }
    }

    pub fn name(self) -> &'static str {
        ["Current", "Target", "Plan", "Chain", "Drawing"][self as usize]
    }
}

/// Which keys work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Input,
    Plan,
    /// The comparison, the search or the user's own plan, in place of the plan.
    Study,
    Drawing,
    LockHand,
    ChainHand,
    Form,
    /// A form's field for free text.
    Prose,
    Gallery,
    Help,
    Question,
}

impl Context {
    pub const PANES: &[Self] = Self::ALL.split_at(6).0;
    pub const ALL: &[Self] = &[
        Self::Input,
        Self::Plan,
        Self::Study,
        Self::Drawing,
        Self::LockHand,
        Self::ChainHand,
        Self::Form,
        Self::Prose,
        Self::Gallery,
        Self::Help,
        Self::Question,
    ];
}
