//! The five places that can have the focus: three inputs, and the view in each half.

use serde::{Deserialize, Serialize};

use crate::puzzle::PuzzleKind;

/// A part of the screen that can have the focus.
///
/// The variant names appear in stored entries, so renaming a variant changes the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    #[default]
    Current,
    Target,
    Chain,
    /// The view in the lock's half.
    Plan,
    /// The view in the chain's half.
    Drawing,
}

impl Pane {
    pub const INPUTS: [Self; 3] = [Self::Current, Self::Target, Self::Chain];

    pub fn view_of(half: PuzzleKind) -> Self {
        match half {
            PuzzleKind::Lock => Self::Plan,
            PuzzleKind::Chain => Self::Drawing,
        }
    }

    /// Returns the inputs of one half, from top to bottom.
    pub fn inputs_of(half: PuzzleKind) -> &'static [Self] {
        match half {
            PuzzleKind::Lock => &[Self::Current, Self::Target],
            PuzzleKind::Chain => &[Self::Chain],
        }
    }

    pub fn half(self) -> PuzzleKind {
        match self {
            Self::Current | Self::Target | Self::Plan => PuzzleKind::Lock,
            Self::Chain | Self::Drawing => PuzzleKind::Chain,
        }
    }

    pub fn is_input(self) -> bool {
        Self::INPUTS.contains(&self)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Current => "Current",
            Self::Target => "Target",
            Self::Chain => "Edges",
            Self::Plan => "Plan",
            Self::Drawing => "Drawing",
        }
    }
}
