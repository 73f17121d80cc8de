//! The rectilinear chain (BOJ 14961): lengths that keep its turns and make it simple.
//!
//! A chain starts at (0, 0) heading east, with y growing northward, and turns left or right
//! between each two edges. It is *simple* when its edges share no point but the joints between
//! neighbours. Edges count from 1.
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
use layout::{Method, Observer};

/// The most edges in one input.
pub(crate) const MAX_EDGES: usize = 1_000_000;
pub(crate) const MAX_LENGTH: u32 = 1_000_000_000;
/// The most edges that the judge gives.
pub(crate) const JUDGE_EDGES: usize = 10_000;
/// The longest edge that the judge gives.
pub(crate) const JUDGE_LENGTH: u32 = 10_000;

/// Reads a chain: the judge's form, `4L 5R 2`, or turns alone as `LR` or `1 -1`.
///
/// # Errors
///
/// Names the line and column if no notation fits, or there are over a million edges.
///
/// ```
/// use lockchain::chain;
///
/// assert_eq!(chain::parse("2\n4 1\n5 0\n")?, chain::parse("4L 5")?);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Chain, Error> {
    notation::read(text, notation::Origin::File).map(|parsed| parsed.value)
}

/// The simple chain in which each edge ends one step beyond all before it, in linear time.
///
/// Its lengths are at most the number of edges, as the judge requires.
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

/// A simple chain with the same turns, lengths that the judge accepts, and as small a bounding
/// box as can be found. Up to 20 edges it is proved smallest.
///
/// The search counts work and not time, so a chain always gets the same answer.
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
    Method::Compact.solve(chain, Observer::none())
}

/// A simple chain with the same turns and as few edges changed as can be found, then the least
/// total change. Up to 12 edges of lengths up to 12, both are proved least.
///
/// A changed edge is no longer than the number of edges or the longest given, whichever is more.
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
    Method::Repair.solve(chain, Observer::none())
}
