//! How the drawing is looked at.

use crate::chain::geometry::Point;
use crate::draw::Scale;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// ASCII, larger where there is room, and scrolling where there is none.
    #[default]
    Ascii,
    /// Each chain at the closest scale that shows it whole.
    Fit,
    Fixed(Scale),
}

/// One of the two chains in the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Typed,
    Result,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panels {
    #[default]
    Both,
    Only(Side),
}

impl Panels {
    pub fn next(self) -> Self {
        match self {
            Self::Both => Self::Only(Side::Result),
            Self::Only(Side::Result) => Self::Only(Side::Typed),
            Self::Only(Side::Typed) => Self::Both,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub zoom: Zoom,
    pub panels: Panels,
    /// Where each side was panned to. Otherwise it follows the edge of interest.
    pub panned: [Option<Point>; 2],
    /// The index of the crossing that was jumped to.
    pub contact: Option<usize>,
}

impl Camera {
    /// Goes back to following the caret or the replay.
    pub fn follow(&mut self) {
        (self.panned, self.contact) = ([None; 2], None);
    }
}
