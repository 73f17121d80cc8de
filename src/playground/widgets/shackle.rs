//! Draws the shackle, which is the metal loop on top of a padlock. When the lock opens, the shackle
//! first lifts and then swings to one side.

use std::f64::consts::PI;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::DiscRow;
use super::painter::Painter;

/// The fraction of the opening animation that passes before the lifted shackle starts to swing.
const LIFT: f64 = 0.3;

/// The height of the shackle's area, in rows. The top row is empty until the shackle lifts.
pub const ROWS: usize = 3;

/// Draws the shackle in `area`, which must end just above the lock's case. `openness` goes from 0
/// (closed) to 1 (fully open).
pub fn draw<A>(
    painter: &mut Painter<A>,
    area: Rect,
    disc_row: &DiscRow,
    openness: f64,
    style: Style,
) {
    // The shackle's two legs are on the lines between discs, and are at most six discs apart.
    let discs = disc_row.discs.len();
    let inset = (discs / 4).max(discs.saturating_sub(5) / 2);
    let (pivot, closed) = (disc_row.column(inset), disc_row.column(discs - inset));
    let swing = ((openness - LIFT) / (1.0 - LIFT)).max(0.0) * 0.7 * PI;
    let free = (pivot as f64 + (closed - pivot) as f64 * swing.cos()).round().max(0.0) as usize;

    let height = usize::from(area.height);
    let lifted = usize::from(openness > 0.0);
    let first = 1 - lifted;
    let (from, to) = (pivot.min(free), pivot.max(free));
    if from < to {
        painter.put(area, from, first, &format!("┏{}┓", "━".repeat(to - from - 1)), style);
    }
    for row in first + 1..height {
        for column in [Some(pivot), (row + lifted < height).then_some(free)].into_iter().flatten() {
            painter.put(area, column, row, "┃", style);
        }
    }
}
