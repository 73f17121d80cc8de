//! Lower bounds on a chain's width, height and area that follow from its turns alone.
//!
//! Until an edge heads west, every edge that heads east takes the chain at least one step farther
//! east. The same is true for the other headings. This gives a lower bound on the area, both before
//! a search and during it.

use crate::chain::Turn;
use crate::chain::geometry::{Bounds, Heading, Point, headings};

/// The minimum distances that a chain's turns force it to cover.
pub struct SizeLowerBound {
    /// The minimum distance that the chain must go in each heading from the start of each edge.
    /// There is an extra entry for the end of the chain.
    steps: Vec<[u32; 4]>,
    least_width: u64,
    least_height: u64,
}

impl SizeLowerBound {
    pub fn new(turns: &[Turn]) -> Self {
        let headings: Vec<_> = headings(turns).collect();
        let mut steps = vec![[0; 4]; headings.len() + 1];
        for (edge, &heading) in headings.iter().enumerate().rev() {
            steps[edge] = steps[edge + 1];
            steps[edge][heading as usize] += 1;
            steps[edge][heading.opposite() as usize] = 0;
        }
        let least_extent = |heading: Heading| {
            let either_way = steps
                .iter()
                .map(|steps| steps[heading as usize].max(steps[heading.opposite() as usize]));
            u64::from(either_way.max().unwrap_or(0)) + 1
        };
        Self {
            least_width: least_extent(Heading::East),
            least_height: least_extent(Heading::North),
            steps,
        }
    }

    /// Returns a lower bound on the area of any layout. A layout needs at least the minimum width
    /// and height, and a separate grid point for each corner and end.
    pub fn least_area(&self) -> u64 {
        (self.least_width * self.least_height).max(self.steps.len() as u64)
    }

    /// Returns a lower bound on the area of a layout that contains `bounds` and in which `edge`
    /// starts at `head`.
    pub fn least_area_from(&self, edge: usize, head: Point, bounds: Bounds) -> u64 {
        let [east, north, west, south] = self.steps[edge].map(i64::from);
        let ahead = Bounds {
            min: Point { x: head.x - west, y: head.y - south },
            max: Point { x: head.x + east, y: head.y + north },
        };
        let forced = bounds.union(ahead);
        forced.width().max(self.least_width) * forced.height().max(self.least_height)
    }
}
