//! Builds a simple chain one edge at a time, and finds what the next edge would collide with.

use super::observer::WorkBudget;
use crate::chain::box_tree::BoxTree;
use crate::chain::geometry::{Bounds, Heading, Point};

/// The cost, in budget units, of one collision check, in addition to the boxes that it compares.
const LOOK_WORK: usize = 12;

/// The edges that have been placed so far, indexed for fast collision checks.
pub struct PartialLayout {
    points: Vec<Point>,
    boxes: BoxTree,
}

/// The nearest placed edge that a new edge would collide with.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub edge: usize,
    pub bounds: Bounds,
    pub distance: u32,
}

impl PartialLayout {
    pub fn new() -> Self {
        Self { points: vec![Point::ORIGIN], boxes: BoxTree::default() }
    }

    pub fn edges(&self) -> usize {
        self.points.len() - 1
    }

    pub fn head(&self) -> Point {
        self.points[self.edges()]
    }

    pub fn push(&mut self, heading: Heading, length: u32) {
        let end = self.head().step(heading, length.into());
        self.boxes.push(Bounds::between(self.head(), end));
        self.points.push(end);
    }

    pub fn truncate(&mut self, edges: usize) {
        self.points.truncate(edges + 1);
        self.boxes.truncate(edges);
    }

    /// Returns the first obstacle that a new edge would hit, if it started at the current end of
    /// the chain and had this heading and length.
    pub fn obstacle(
        &self,
        heading: Heading,
        length: u32,
        budget: &mut WorkBudget,
    ) -> Option<Obstacle> {
        let head = self.head();
        let ray = Bounds::between(head.step(heading, 1), head.step(heading, length.into()));
        let mut nearest: Option<Obstacle> = None;
        let looked_at = self.boxes.search(ray, &mut |edge, bounds| {
            let distance = bounds.side(heading.opposite()).abs_diff(head.along(heading)) as u32;
            if nearest.is_none_or(|nearest| distance < nearest.distance) {
                nearest = Some(Obstacle { edge, bounds, distance });
            }
        });
        budget.spend(LOOK_WORK + looked_at);
        nearest
    }

    /// Places the remaining edges of a chain, until one collides or the budget is spent. Returns
    /// the obstacle if there was a collision. The edge that collided is not placed.
    pub fn extend(
        &mut self,
        headings: &[Heading],
        lengths: &[u32],
        budget: &mut WorkBudget,
    ) -> Option<Obstacle> {
        while self.edges() < lengths.len() && !budget.is_spent() {
            let (heading, length) = (headings[self.edges()], lengths[self.edges()]);
            if let Some(obstacle) = self.obstacle(heading, length, budget) {
                return Some(obstacle);
            }
            self.push(heading, length);
        }
        None
    }
}
