//! Animates a chain from its typed lengths to new lengths, and chooses the viewport for each frame.
//!
//! A *pose* is the chain with its first few edges at their new lengths and the rest at their typed
//! lengths. A pose is drawn accurately. Between two poses, the screen position of each corner is
//! interpolated, so the view also pans and zooms smoothly.

use std::ops::Range;
use std::sync::Arc;

use super::TracedChain;
use super::picture::Framing;
use super::viewport::{CellPosition, GlyphSet, Size, SqueezePolicy, Viewport};
use crate::chain::geometry::{Bounds, Point};

/// One frame of the animation that changes a chain's lengths.
#[derive(Clone, PartialEq)]
pub struct UntangleAnimation {
    /// The chain with all its new lengths.
    pub into: Arc<TracedChain>,
    /// The edges whose lengths are changing now. Earlier edges have their new lengths, and later
    /// edges still have their typed lengths.
    pub sliding: Range<usize>,
    /// How far the edges in `sliding` have changed toward their new lengths, from 0 to 1.
    pub share: f64,
    /// The viewport that showed the typed chain before the replay began.
    pub opening: Option<Viewport>,
}

impl UntangleAnimation {
    /// Returns the viewport for this frame and the screen position of each corner. Between two
    /// poses, it returns the less detailed of their two viewports.
    pub(super) fn lay_out(
        &self,
        typed: &TracedChain,
        size: Size,
        framing: &Framing,
    ) -> (Viewport, Vec<CellPosition>) {
        let (before, from) = self.pose(typed, self.sliding.start, size, framing);
        if self.sliding.is_empty() || self.share == 0.0 {
            return (before, from);
        }
        let (after, to) = self.pose(typed, self.sliding.end, size, framing);
        let glide = |(from, to)| {
            pull_toward_window(from, size).toward(pull_toward_window(to, size), self.share)
        };
        let places = from.into_iter().zip(to).map(glide).collect();
        let rank = |viewport: &Viewport| {
            (viewport.glyphs == GlyphSet::Ascii, viewport.is_roomy(), viewport.fit)
        };
        (std::cmp::min_by_key(before, after, rank), places)
    }

    fn pose(
        &self,
        typed: &TracedChain,
        done: usize,
        size: Size,
        framing: &Framing,
    ) -> (Viewport, Vec<CellPosition>) {
        let (head, old_head) = (self.into.points[done], typed.points[done]);
        let trailing = typed.points[done + 1..].iter().map(|point| Point {
            x: point.x + head.x - old_head.x,
            y: point.y + head.y - old_head.y,
        });
        let points: Vec<_> = self.into.points[..=done].iter().copied().chain(trailing).collect();

        let edges = typed.chain.edges();
        let (whole, action) =
            (Bounds::around(points.iter().copied()), self.into.bounds_of_first(done));
        let fitting = |required_area, size, squeezing| {
            Viewport::fitting(&points, required_area, size, squeezing)
        };
        let viewport = if done == 0
            && let Some(opening) = &self.opening
            && opening.size.rows == size.rows
        {
            opening.clone()
        } else if done == 0 || done == edges {
            fitting(whole, size, SqueezePolicy::ByDistance)
        } else if Viewport::holds_any(edges, size) {
            // Limit the room for long edges that have not changed yet. Otherwise they would leave
            // no room for the finished part.
            fitting(whole, size, SqueezePolicy::UpTo(action.width().max(action.height()) as i64))
        } else {
            fitting(with_margin(action, size), size, SqueezePolicy::ByDistance)
        };
        let viewport = framing.fit(viewport, &points, whole, head, SqueezePolicy::ByDistance);
        let places = points.iter().map(|&point| viewport.place(point)).collect();
        (viewport, places)
    }
}

/// Returns `action` enlarged to the window's aspect ratio, with a margin in which the next edges
/// can be seen.
fn with_margin(action: Bounds, size: Size) -> Bounds {
    // A cell is twice as tall as it is wide.
    let shape = size.columns.max(1) as f64 / (2 * size.rows.max(1)) as f64;
    let (width, height) = (action.width() as f64, action.height() as f64);
    let rows = (height.max(width / shape) * 1.15).max(6.0);
    let x = ((rows * shape - width) / 2.0).ceil() as i64;
    let y = ((rows - height) / 2.0).ceil() as i64;
    let Bounds { min, max } = action;
    Bounds { min: Point { x: min.x - x, y: min.y - y }, max: Point { x: max.x + x, y: max.y + y } }
}

/// Moves a position that is far outside the window closer to the window. Otherwise an animated
/// corner would cross the window too fast to be seen.
fn pull_toward_window(CellPosition { column, row }: CellPosition, size: Size) -> CellPosition {
    let along = |at: f64, room: u64| {
        let room = room.max(1) as f64;
        let inside = at.clamp(0.0, room);
        let beyond = at - inside;
        inside + (beyond.abs() / room).ln_1p().copysign(beyond) * room
    };
    CellPosition { column: along(column, size.columns), row: along(row, size.rows) }
}
