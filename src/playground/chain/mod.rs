//! The chain's half of the screen: its views, and the queries and text that those views share.

pub mod answer;
pub mod box_view;
pub mod draw;
mod mouse;
mod pair;
mod picture;
pub mod play;
mod variables;

pub use answer::{open_as_text, replayed};
pub use pair::TitledPicture;
pub use picture::show as show_picture;
pub use play::untangled_in;

use std::sync::Arc;

use crate::chain::Chain;
use crate::chain::crossings::Contact;
use crate::chain::geometry::Heading;
use crate::chain::layout::{Layout, LayoutMethod, LayoutScore, Observer};
use crate::draw::TracedChain;
use crate::playground::app::{NoAnswer, Query, QueryContext, State};
use crate::playground::widgets::unbroken;

/// The most edges that a chain may have to count as small. The points and crossings of a small
/// chain can be worked out within a millisecond or two.
const SMALL: usize = 1000;

const NEVER_MEETS: &str = "The chain never meets itself.";

pub fn objective(chain: &Chain) -> String {
    format!(
        "Keep the turns, and choose lengths from 1 to {} so that the chain never meets itself.",
        chain.edges()
    )
}

/// Says which version of the chain a [`TraceChain`] query is for. One frame may need several
/// versions, so each has its own query slot.
#[derive(Clone, Copy, PartialEq)]
enum WhichLengths {
    Typed,
    /// The lengths that the user has tried on the Play tab.
    Tried,
    /// The typed lengths as they were before the user's change.
    Earlier,
    /// The lengths of the edges that have been placed so far in the Box view.
    Placed,
}

/// A query that works out a chain's [`TracedChain`]: its points, and where it meets itself.
#[derive(Clone)]
struct TraceChain {
    lengths: WhichLengths,
    chain: Arc<Chain>,
    facing: Heading,
    /// True while the user is changing a length or a turn. The previous figure is then shown until
    /// the new one is ready, so that the picture does not flicker.
    is_changing: bool,
}

impl PartialEq for TraceChain {
    fn eq(&self, other: &Self) -> bool {
        self.facing == other.facing && self.chain == other.chain
    }
}

impl Query for TraceChain {
    type Answer = TracedChain;
    const IS_SECRET: bool = false;

    fn slot(&self) -> usize {
        self.lengths as usize
    }

    fn is_instant(&self) -> bool {
        self.chain.edges() <= SMALL
    }

    fn allows_stale_answer(&self) -> bool {
        self.is_changing || matches!(self.lengths, WhichLengths::Tried | WhichLengths::Placed)
    }

    fn answer(&self, _: &QueryContext<TracedChain>) -> TracedChain {
        TracedChain::new(Chain::clone(&self.chain)).facing(self.facing)
    }
}

fn trace(
    state: &State,
    lengths: WhichLengths,
    chain: Arc<Chain>,
) -> Result<Arc<TracedChain>, NoAnswer> {
    let is_changing = lengths == WhichLengths::Typed && state.inputs.is_changing_an_item();
    state.ask(TraceChain { lengths, chain, facing: state.chain().facing, is_changing })
}

fn typed(state: &State) -> Result<Arc<TracedChain>, NoAnswer> {
    trace(state, WhichLengths::Typed, Arc::clone(&state.chain().puzzle))
}

fn placed_so_far(state: &State, chain: Chain) -> Result<Arc<TracedChain>, NoAnswer> {
    trace(state, WhichLengths::Placed, Arc::new(chain))
}

/// A query that finds lengths with which a chain never meets itself, by the given method.
#[derive(Clone, PartialEq)]
struct UntangleChain {
    chain: Arc<Chain>,
    method: LayoutMethod,
    facing: Heading,
}

/// A chain with new lengths that untangle it, as found by an [`UntangleChain`] query.
struct UntangledChain {
    figure: Arc<TracedChain>,
    /// The indices of the edges whose new lengths differ from the typed lengths.
    changed: Vec<usize>,
    score: Option<LayoutScore>,
    /// True if the search has finished. While this is false, the search may still find a better
    /// layout.
    is_final: bool,
}

impl Query for UntangleChain {
    type Answer = UntangledChain;

    fn slot(&self) -> usize {
        self.method as usize
    }

    fn is_instant(&self) -> bool {
        self.method == LayoutMethod::Outward && self.chain.edges() <= SMALL
    }

    fn answer(&self, running: &QueryContext<UntangledChain>) -> UntangledChain {
        let untangled = |layout: &Layout, is_final| UntangledChain {
            figure: Arc::new(TracedChain::of_simple(layout.chain().clone()).facing(self.facing)),
            changed: self.chain.changed_in(layout.chain()).collect(),
            score: layout.score(),
            is_final,
        };
        let improved = &|layout: &Layout| running.report(|| untangled(layout, false));
        let layout =
            self.method.solve(&self.chain, Observer { cancelled: running.cancelled, improved });
        untangled(&layout, true)
    }
}

fn untangled(state: &State, method: LayoutMethod) -> Result<Arc<UntangledChain>, NoAnswer> {
    state.ask(UntangleChain {
        chain: Arc::clone(&state.chain().puzzle),
        method,
        facing: state.chain().facing,
    })
}

pub fn fewest_changes_possible(state: &State) -> Option<usize> {
    let score = untangled(state, LayoutMethod::Repair).ok()?.score?;
    usize::try_from(score.lower_bound).ok()
}

impl UntangledChain {
    fn is_optimal(&self) -> bool {
        self.is_final && self.score.is_some_and(LayoutScore::is_met)
    }

    /// Returns a sentence that says what `method` aims for and, if the layout has a score, how
    /// close that score is to the best possible.
    fn summary(&self, method: LayoutMethod) -> String {
        let aim = match method {
            LayoutMethod::Outward => "Each edge ends 1 step beyond all earlier edges",
            LayoutMethod::Compact => "Compact, least area",
            LayoutMethod::Repair => "Repair, fewest changes",
        };
        let Some(LayoutScore { reached, lower_bound }) = self.score else {
            return format!("{aim}.");
        };
        if !self.is_final {
            format!("{aim}: {reached} so far, lower bound {lower_bound}…")
        } else if self.is_optimal() {
            format!("{aim}: {reached}, optimal.")
        } else {
            format!("{aim}: {reached} is the best found; lower bound {lower_bound}.")
        }
    }
}

/// Describes a place where the chain meets itself, such as `edges 1 and 5 cross at (2, 0)`. A point
/// has a no-break space after its comma, so that wrapping never splits the point.
fn in_words(contact: &Contact) -> String {
    contact.to_string().replace(", ", &unbroken(", "))
}
