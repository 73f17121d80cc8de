//! What Proof and Box both show of outward's rule: its chain, the part in sight, and the lane.

use std::sync::Arc;

use super::untangled;
use crate::chain::Turn;
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::layout::Method;
use crate::draw::{Figure, Picture, Squeezing};
use crate::playground::app::{NoAnswer, State};

pub fn by_the_rule(state: &State) -> Result<Arc<Figure>, NoAnswer> {
    Ok(Arc::clone(&untangled(state, Method::Outward)?.figure))
}

/// A picture of the start of the `whole` chain. Its gaps are the lesson, so it is never squeezed.
pub fn to_scale(figure: Arc<Figure>, whole: &Figure) -> Picture {
    Picture {
        edges_in_all: whole.chain.edges(),
        squeezing: Squeezing::Never,
        ..Picture::of(figure)
    }
}

/// It holds one edge more than those `laid`, and widens in doublings so that it mostly holds still.
pub fn in_sight(figure: &Figure, laid: usize) -> Bounds {
    let edges = (laid + 1).max(8).next_power_of_two();
    figure.bounds_of_first(edges.min(figure.chain.edges()))
}

/// The line across an edge's `end`, long enough to leave the `sight` both ways.
pub fn lane(end: Point, heading: Heading, sight: Bounds) -> Bounds {
    let across = heading.turned(Turn::Left);
    let reach = (sight.width() + sight.height()) as i64;
    Bounds::between(end.step(across, reach), end.step(across, -reach))
}
