//! The outward layout, which is the contest solution: end each edge one step outside the bounding
//! box of the edges before it.
//!
//! The next edge is perpendicular, so it runs along a line just outside that box, where there are
//! no other edges. It therefore meets nothing, and it also ends outside the box. Each edge enlarges
//! the box by 1, alternately in width and height, so with n edges no length exceeds n / 2 + 1.

use crate::chain::Turn;
use crate::chain::geometry::{Bounds, Heading, Point, headings};

/// Returns the length at which an edge that starts at `head` ends one step outside `bounds`.
pub fn to_pass(bounds: Bounds, head: Point, heading: Heading) -> u32 {
    bounds.side(heading).abs_diff(head.along(heading)) as u32 + 1
}

pub fn lengths(turns: &[Turn]) -> Vec<u32> {
    let mut head = Point::ORIGIN;
    let mut bounds = Bounds::of(head);
    let lengths = headings(turns).map(|heading| {
        let length = to_pass(bounds, head, heading);
        head = head.step(heading, length.into());
        bounds = bounds.including(head);
        length
    });
    lengths.collect()
}

/// Returns the lengths that result from applying the outward layout from both ends of the chain,
/// and joining the two halves with edge `middle`.
///
/// The middle edge ends outside the bounding box of each half, so the two boxes lie side by side.
/// For a spiral, this halves the area.
pub fn from_both_ends(turns: &[Turn], middle: usize) -> Vec<u32> {
    let backward: Vec<_> = turns[middle..].iter().rev().map(|turn| turn.flipped()).collect();
    let (mut front, back) = (lengths(&turns[..middle]), lengths(&backward));
    // In each half, the middle edge extends one step past the box. One step between the two boxes
    // is enough, so subtract the other.
    front[middle] += back[backward.len()] - 1;
    front.extend(back.iter().rev().skip(1));
    front
}
