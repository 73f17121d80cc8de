//! A chain with all that drawing it needs worked out once.

use crate::chain::Chain;
use crate::chain::crossings::{LISTED, Tangle};
use crate::chain::geometry::{Bounds, Heading, Point};

#[derive(Clone, Debug)]
pub struct Figure {
    pub chain: Chain,
    /// The start, then the end of each edge.
    pub points: Vec<Point>,
    pub bounds: Bounds,
    pub tangle: Tangle,
}

/// All else follows from the chain, and the way that it faces.
impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.points[1] == other.points[1] && self.chain == other.chain
    }
}

impl Eq for Figure {}

impl Figure {
    pub fn new(chain: Chain) -> Self {
        let mut figure = Self::of_simple(chain);
        figure.tangle = Tangle::find(&figure.points, LISTED);
        figure
    }

    /// For a layout's result, where there are no crossings to look for.
    pub fn of_simple(chain: Chain) -> Self {
        let points = chain.points();
        Self {
            bounds: Bounds::around(points.iter().copied()),
            tangle: Tangle::default(),
            chain,
            points,
        }
    }

    /// Turned about its start, so that its first edge heads this way.
    pub fn facing(mut self, way: Heading) -> Self {
        let turned =
            |at: Point| Point::ORIGIN.step(way, at.x).step(Heading::North.facing(way), at.y);
        let turned_box = |Bounds { min, max }| Bounds::between(turned(min), turned(max));
        self.points.iter_mut().for_each(|point| *point = turned(*point));
        self.tangle
            .contacts
            .iter_mut()
            .for_each(|contact| contact.place = turned_box(contact.place));
        Self { bounds: turned_box(self.bounds), ..self }
    }

    pub fn edge(&self, edge: usize) -> Bounds {
        Bounds::between(self.points[edge], self.points[edge + 1])
    }

    pub fn heading(&self, edge: usize) -> Heading {
        let (from, to) = (self.points[edge], self.points[edge + 1]);
        match ((to.x - from.x).signum(), to.y > from.y) {
            (1, _) => Heading::East,
            (-1, _) => Heading::West,
            (_, true) => Heading::North,
            (_, false) => Heading::South,
        }
    }

    /// The box around the first `edges` edges.
    pub fn bounds_of_first(&self, edges: usize) -> Bounds {
        Bounds::around(self.points[..=edges].iter().copied())
    }
}
