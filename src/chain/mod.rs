//! The rectilinear chain (BOJ 14961): find edge lengths that make a chain simple, without changing
//! its turns.
//!
//! A chain starts at (0, 0) heading east, with y increasing northward. It turns left or right
//! between consecutive edges. It is *simple* when its edges share no points except the joints
//! between consecutive edges. Edges are numbered from 1.
//!
//! ```
//! use lockchain::chain;
//!
//! let typed = chain::parse("4L 5R 2R 2R 4L 5")?;
//! assert!(!typed.is_simple());
//!
//! let untangled = chain::outward(&typed);
//! assert!(untangled.is_simple());
//! assert_eq!(untangled.lengths(), [1, 1, 1, 2, 3, 1]);
//! # Ok::<(), lockchain::Error>(())
//! ```

pub(crate) mod box_tree;
pub(crate) mod crossings;
pub(crate) mod geometry;
pub(crate) mod layout;
pub(crate) mod notation;
mod puzzle;
#[cfg(test)]
mod tests;
mod turn;

pub use layout::Layout;
pub use puzzle::Chain;
pub use turn::Turn;

use crate::text::Error;
use layout::{LayoutMethod, Observer};

/// The maximum number of edges in one input.
pub(crate) const MAX_EDGES: usize = 1_000_000;
pub(crate) const MAX_LENGTH: u32 = 1_000_000_000;
/// The maximum number of edges in an input from the contest's judge.
pub(crate) const JUDGE_EDGES: usize = 10_000;
/// The maximum length of an edge in an input from the contest's judge.
pub(crate) const JUDGE_LENGTH: u32 = 10_000;

/// Parses a chain. The text can be in the judge's format, lengths and turns such as `4L 5R 2`, or
/// only turns, such as `LR` or `1 -1`.
///
/// # Errors
///
/// Returns an error with a line and column if the text is in none of these formats, or has more
/// than a million edges.
///
/// ```
/// use lockchain::chain;
///
/// assert_eq!(chain::parse("2\n4 1\n5 0\n")?, chain::parse("4L 5")?);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Chain, Error> {
    notation::read(text, notation::TextOrigin::File).map(|parsed| parsed.value)
}

/// Returns a simple chain with the same turns, in which each edge ends one step outside the
/// bounding box of the edges before it. This takes linear time.
///
/// No length in the result is greater than the number of edges, as the judge requires.
///
/// ```
/// use lockchain::chain;
///
/// assert_eq!(chain::outward(&chain::parse("LLLL")?).lengths(), [1, 1, 2, 2, 3]);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn outward(chain: &Chain) -> Chain {
    chain.with_lengths(layout::outward::lengths(chain.turns()))
}

/// Returns a simple chain with the same turns, lengths that the judge accepts, and the smallest
/// bounding box that the search can find. For up to 20 edges, the area is proved to be the minimum.
///
/// The search is limited by a count of operations, not by time, so the same chain always gets the
/// same answer.
///
/// ```
/// use lockchain::chain;
///
/// let layout = chain::compact(&chain::parse("RRLLR")?);
/// assert_eq!(layout.chain().width() * layout.chain().height(), 8);
/// assert!(layout.is_optimal());
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn compact(chain: &Chain) -> Layout {
    LayoutMethod::Compact.solve(chain, Observer::none())
}

/// Returns a simple chain with the same turns that changes as few lengths as the search can manage.
/// Ties go to the smallest total change in length. For up to 12 edges with lengths up to 12, both
/// numbers are proved to be the minimum.
///
/// A changed edge is no longer than the number of edges or the longest edge of `chain`, whichever
/// is greater.
///
/// ```
/// use lockchain::chain;
///
/// let layout = chain::repair(&chain::parse("2L 2L 2L 2")?);
/// assert!(layout.chain().is_simple());
/// assert_eq!(layout.chain().lengths().iter().filter(|&&length| length != 2).count(), 1);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn repair(chain: &Chain) -> Layout {
    LayoutMethod::Repair.solve(chain, Observer::none())
}
