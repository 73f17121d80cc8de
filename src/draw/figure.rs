//! Computes once the geometry that is needed to draw a chain.

use crate::chain::Chain;
use crate::chain::crossings::{ContactList, LISTED};
use crate::chain::geometry::{Bounds, Heading, Point};

/// A chain with its corner points, bounding box and contacts.
#[derive(Clone, Debug)]
pub struct TracedChain {
    pub chain: Chain,
    /// The start point, followed by the end point of each edge.
    pub points: Vec<Point>,
    pub bounds: Bounds,
    pub tangle: ContactList,
}

/// Compares only the chain and the direction of its first edge, which determine all the other
/// fields.
impl PartialEq for TracedChain {
    fn eq(&self, other: &Self) -> bool {
        self.points[1] == other.points[1] && self.chain == other.chain
    }
}

impl Eq for TracedChain {}

impl TracedChain {
    pub fn new(chain: Chain) -> Self {
        let mut figure = Self::of_simple(chain);
        figure.tangle = ContactList::find(&figure.points, LISTED);
        figure
    }

    /// Creates a figure for a chain that is known to be simple, such as the result of a layout.
    /// This skips the search for contacts.
    pub fn of_simple(chain: Chain) -> Self {
        let points = chain.points();
        Self {
            bounds: Bounds::around(points.iter().copied()),
            tangle: ContactList::default(),
            chain,
            points,
        }
    }

    /// Returns the figure rotated around its start point, so that a first edge that headed east now
    /// has the heading `way`.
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

    /// Returns the bounding box of the first `edges` edges.
    pub fn bounds_of_first(&self, edges: usize) -> Bounds {
        Bounds::around(self.points[..=edges].iter().copied())
    }
}
