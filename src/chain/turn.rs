//! The [`Turn`] type: a left or right turn.

/// The direction in which a chain turns between two consecutive edges.
///
/// ```
/// use lockchain::chain::{self, Turn};
///
/// assert_eq!(chain::parse("1 -1")?.turns(), [Turn::Left, Turn::Right]);
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn anticlockwise. It is written `L`, or 1 in the judge's format.
    Left,
    /// A quarter turn clockwise. It is written `R`, or -1 in the judge's format.
    Right,
}

impl Turn {
    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub(crate) fn sign(self) -> i64 {
        match self {
            Self::Left => 1,
            Self::Right => -1,
        }
    }
}
