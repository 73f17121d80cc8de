//! Three methods of choosing lengths that make a chain simple: outward, compact and repair.

mod compact;
mod observer;
pub mod outward;
mod partial;
mod repair;
mod skyline;
mod sliding;
#[cfg(test)]
mod tests;

use super::Chain;
pub use observer::Observer;

/// A simple chain found by a search, with the lower bound that the search proved.
///
/// ```
/// use lockchain::chain;
///
/// let typed = chain::parse("4L 5R 2")?;
/// let layout = chain::repair(&typed);
/// assert_eq!(layout.chain(), &typed);
/// assert!(layout.is_optimal());
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    chain: Chain,
    score: Option<LayoutScore>,
}

/// The value that a search minimises: the area for compact, or the number of changed edges for
/// repair.
#[derive(Clone, Copy, Debug)]
pub struct LayoutScore {
    /// The value of the layout that was found.
    pub reached: u64,
    /// A proved lower bound: no layout has a smaller value.
    pub lower_bound: u64,
}

impl LayoutScore {
    pub fn is_met(self) -> bool {
        self.reached == self.lower_bound
    }
}

impl Layout {
    fn new(chain: Chain, reached: u64, lower_bound: u64) -> Self {
        Self { chain, score: Some(LayoutScore { reached, lower_bound }) }
    }

    /// Returns the untangled chain.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Returns true if the layout is proved optimal: it has the smallest area for `compact`, or the
    /// fewest changed edges for `repair`.
    pub fn is_optimal(&self) -> bool {
        self.score.is_some_and(LayoutScore::is_met)
    }

    /// Returns a proved lower bound: an area in grid points for `compact`, or a number of changed
    /// edges for `repair`. No layout has a smaller value, so a layout that reaches it is optimal.
    ///
    /// ```
    /// use lockchain::chain;
    ///
    /// assert_eq!(chain::compact(&chain::parse("RRLLR")?).lower_bound(), 8);
    /// assert_eq!(chain::repair(&chain::parse("2L 2L 2L 2")?).lower_bound(), 1);
    /// # Ok::<(), lockchain::Error>(())
    /// ```
    pub fn lower_bound(&self) -> u64 {
        self.score.map_or(0, |goal| goal.lower_bound)
    }

    pub(crate) fn score(&self) -> Option<LayoutScore> {
        self.score
    }
}

/// An algorithm that chooses lengths to make a chain simple.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "playground",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum LayoutMethod {
    #[default]
    Outward,
    Compact,
    Repair,
}

impl LayoutMethod {
    pub const ALL: [Self; 3] = [Self::Outward, Self::Compact, Self::Repair];

    pub fn name(self) -> &'static str {
        match self {
            Self::Outward => "outward",
            Self::Compact => "compact",
            Self::Repair => "repair",
        }
    }

    /// Runs this method on `chain`. The result is always a simple chain, even if the observer
    /// cancels the search.
    pub fn solve(self, chain: &Chain, observer: Observer) -> Layout {
        match self {
            Self::Outward => Layout { chain: super::outward(chain), score: None },
            Self::Compact => compact::solve(chain, observer),
            Self::Repair => repair::solve(chain, observer),
        }
    }
}
