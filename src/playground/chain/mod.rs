//! The chain's half: its views, and the queries and words that they share.

pub mod answer;
pub mod box_view;
pub mod draw;
mod mouse;
mod pair;
mod picture;
pub mod play;
mod variables;

pub use answer::{as_text, replayed};
pub use pair::TitledPicture;
pub use picture::show as show_picture;
pub use play::untangled_in;

use std::sync::Arc;

use crate::chain::Chain;
use crate::chain::crossings::Contact;
use crate::chain::geometry::Heading;
use crate::chain::layout::{Layout, Method, Observer, Score};
use crate::draw::Figure;
use crate::playground::app::{NoAnswer, Query, QueryContext, State};
use crate::playground::widgets::unbroken;

/// So many edges are traced within a millisecond or two.
const SMALL: usize = 1000;

const NEVER_MEETS: &str = "The chain never meets itself.";

pub fn objective(chain: &Chain) -> String {
    format!(
        "Keep the turns, and choose lengths from 1 to {} so that the chain never meets itself.",
        chain.edges()
    )
}

/// Which chain is traced. A frame may need several.
#[derive(Clone, Copy, PartialEq)]
enum WhichLengths {
    Typed,
    /// Played by hand.
    Tried,
    /// As they were before a change.
    Earlier,
    /// Laid so far, in Box.
    Placed,
}

#[derive(Clone)]
struct TraceChain {
    lengths: WhichLengths,
    chain: Arc<Chain>,
    facing: Heading,
    /// The last picture may stand in, so that nothing blinks during a change.
    is_changing: bool,
}

impl PartialEq for TraceChain {
    fn eq(&self, other: &Self) -> bool {
        self.facing == other.facing && self.chain == other.chain
    }
}

impl Query for TraceChain {
    type Answer = Figure;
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

    fn answer(&self, _: &QueryContext<Figure>) -> Figure {
        Figure::new(Chain::clone(&self.chain)).facing(self.facing)
    }
}

fn trace(state: &State, lengths: WhichLengths, chain: Arc<Chain>) -> Result<Arc<Figure>, NoAnswer> {
    let is_changing = lengths == WhichLengths::Typed && state.inputs.is_changing_an_item();
    state.ask(TraceChain { lengths, chain, facing: state.chain().facing, is_changing })
}

fn typed(state: &State) -> Result<Arc<Figure>, NoAnswer> {
    trace(state, WhichLengths::Typed, Arc::clone(&state.chain().puzzle))
}

fn placed_so_far(state: &State, chain: Chain) -> Result<Arc<Figure>, NoAnswer> {
    trace(state, WhichLengths::Placed, Arc::new(chain))
}

#[derive(Clone, PartialEq)]
struct UntangleChain {
    chain: Arc<Chain>,
    method: Method,
    facing: Heading,
}

struct UntangledChain {
    figure: Arc<Figure>,
    /// The edges whose lengths differ from the typed ones.
    changed: Vec<usize>,
    score: Option<Score>,
    /// Until then the search may yet do better.
    is_final: bool,
}

impl Query for UntangleChain {
    type Answer = UntangledChain;

    fn slot(&self) -> usize {
        self.method as usize
    }

    fn is_instant(&self) -> bool {
        self.method == Method::Outward && self.chain.edges() <= SMALL
    }

    fn answer(&self, running: &QueryContext<UntangledChain>) -> UntangledChain {
        let untangled = |layout: &Layout, is_final| UntangledChain {
            figure: Arc::new(Figure::of_simple(layout.chain().clone()).facing(self.facing)),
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

fn untangled(state: &State, method: Method) -> Result<Arc<UntangledChain>, NoAnswer> {
    state.ask(UntangleChain {
        chain: Arc::clone(&state.chain().puzzle),
        method,
        facing: state.chain().facing,
    })
}

pub fn fewest_changes_possible(state: &State) -> Option<usize> {
    let score = untangled(state, Method::Repair).ok()?.score?;
    usize::try_from(score.lower_bound).ok()
}

impl UntangledChain {
    fn is_optimal(&self) -> bool {
        self.is_final && self.score.is_some_and(Score::is_met)
    }

    /// What the method minimises, and how well it has done.
    fn summary(&self, method: Method) -> String {
        let aim = match method {
            Method::Outward => "Each edge ends 1 step beyond all earlier edges",
            Method::Compact => "Compact, least area",
            Method::Repair => "Repair, fewest changes",
        };
        let Some(Score { reached, lower_bound }) = self.score else {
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

/// `edges 1 and 5 cross at (2, 0)`, which wraps only between whole points.
fn in_words(contact: &Contact) -> String {
    contact.to_string().replace(", ", &unbroken(", "))
}
