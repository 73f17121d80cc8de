//! An exact search for the smallest area. It tries every layout that is smaller than the best one
//! known, depth first, and marks the occupied points on a grid.
//!
//! The first and last edges always have length 1, because shortening an end edge never makes a
//! layout worse. A branch is pruned when its bounding box, enlarged by the distances that its
//! remaining turns force, is no smaller than the best area.

use super::lower_bound::SizeLowerBound;
use crate::chain::Turn;
use crate::chain::geometry::{Bounds, Heading, Point, headings};
use crate::chain::layout::observer::WorkBudget;

/// The cost, in budget units, of trying one length.
const STEP_WORK: usize = 7;

/// Returns the lengths of the smallest layout found whose area is less than `area`, if there is
/// one. If the budget is not spent afterwards, the search was complete, and no smaller layout
/// exists.
pub fn smaller_than(
    area: u64,
    turns: &[Turn],
    reach: &SizeLowerBound,
    budget: &mut WorkBudget,
) -> Option<Vec<u32>> {
    let headings: Vec<_> = headings(turns).collect();
    let mut search = AreaSearch {
        grid: VisitedPoints::new(headings.len()),
        headings,
        reach,
        lengths: Vec::new(),
        best_area: area,
        best: None,
    };
    search.grid.set(Point::ORIGIN, true);
    search.place_edge(Point::ORIGIN, Bounds::of(Point::ORIGIN), budget);
    search.best
}

/// The state of the depth-first search for the smallest area.
struct AreaSearch<'a> {
    headings: Vec<Heading>,
    reach: &'a SizeLowerBound,
    grid: VisitedPoints,
    lengths: Vec<u32>,
    best_area: u64,
    best: Option<Vec<u32>>,
}

impl AreaSearch<'_> {
    /// Tries each length for the next edge, which begins at `start`, and recurses on the later
    /// edges.
    fn place_edge(&mut self, start: Point, bounds: Bounds, budget: &mut WorkBudget) {
        let edge = self.lengths.len();
        let Some(&heading) = self.headings.get(edge) else {
            self.best_area = bounds.area();
            self.best = Some(self.lengths.clone());
            return;
        };
        let is_end = edge == 0 || edge + 1 == self.headings.len();
        let longest = if is_end { 1 } else { self.headings.len() as i64 };
        let mut length = 0;
        while length < longest && !budget.is_spent() {
            budget.spend(STEP_WORK);
            let head = start.step(heading, length + 1);
            let bounds = bounds.including(head);
            if bounds.area() >= self.best_area || !self.grid.is_free(head) {
                break;
            }
            length += 1;
            self.grid.set(head, true);
            // A longer edge may leave more room for later edges, so keep trying longer lengths even
            // if this one is pruned.
            if self.reach.least_area_from(edge + 1, head, bounds) < self.best_area {
                self.lengths.push(length as u32);
                self.place_edge(head, bounds, budget);
                self.lengths.pop();
            }
        }
        (1..=length).for_each(|step| self.grid.set(start.step(heading, step), false));
    }
}

/// Records which points within `radius` of the origin are occupied. A layout with no empty grid
/// line always fits in this area, and the smallest layout has no empty line.
struct VisitedPoints {
    radius: i64,
    visited: Vec<bool>,
}

impl VisitedPoints {
    fn new(edges: usize) -> Self {
        let radius = edges.div_ceil(2);
        Self { radius: radius as i64, visited: vec![false; (2 * radius + 1).pow(2)] }
    }

    fn index(&self, point: Point) -> usize {
        ((point.y + self.radius) * (2 * self.radius + 1) + point.x + self.radius) as usize
    }

    fn is_free(&self, point: Point) -> bool {
        point.x.abs().max(point.y.abs()) <= self.radius && !self.visited[self.index(point)]
    }

    fn set(&mut self, point: Point, visited: bool) {
        let index = self.index(point);
        self.visited[index] = visited;
    }
}
