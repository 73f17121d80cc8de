//! A tree of bounding boxes, which finds the edges in an area without checking every edge.
//!
//! Consecutive edges lie close together, so each group of eight edges gets a bounding box, each
//! group of eight such boxes gets another, and so on. Only complete groups have a box, which makes
//! it cheap to add and remove edges at the end.

use super::geometry::Bounds;

const GROUP: usize = 8;

/// The bounding boxes of a list of edges, and of nested groups of those edges.
#[derive(Clone, Debug, Default)]
pub struct BoxTree {
    /// Level 0 holds the box of each edge. Each higher level holds the box of each complete group
    /// in the level below.
    levels: Vec<Vec<Bounds>>,
}

impl BoxTree {
    pub fn push(&mut self, mut bounds: Bounds) {
        for height in 0.. {
            if height == self.levels.len() {
                self.levels.push(Vec::new());
            }
            let level = &mut self.levels[height];
            level.push(bounds);
            if !level.len().is_multiple_of(GROUP) {
                return;
            }
            bounds = level[level.len() - GROUP..].iter().copied().fold(bounds, Bounds::union);
        }
    }

    pub fn truncate(&mut self, mut edges: usize) {
        for level in &mut self.levels {
            level.truncate(edges);
            edges /= GROUP;
        }
    }

    /// Calls `visit` on each edge that intersects `place`, in order. Returns the number of boxes
    /// that were checked.
    pub fn search(&self, place: Bounds, visit: &mut impl FnMut(usize, Bounds)) -> usize {
        let loose = |height: usize| {
            let boxes = self.levels[height].len();
            self.search_among(height, boxes - boxes % GROUP..boxes, place, visit)
        };
        (0..self.levels.len()).rev().map(loose).sum()
    }

    fn search_among(
        &self,
        height: usize,
        among: std::ops::Range<usize>,
        place: Bounds,
        visit: &mut impl FnMut(usize, Bounds),
    ) -> usize {
        let mut looked_at = among.len();
        for (index, &bounds) in among.clone().zip(&self.levels[height][among]) {
            match height {
                _ if !bounds.meets(place) => {}
                0 => visit(index, bounds),
                _ => {
                    looked_at += self.search_among(
                        height - 1,
                        index * GROUP..(index + 1) * GROUP,
                        place,
                        visit,
                    )
                }
            }
        }
        looked_at
    }
}
