//! The hoop on top of a lock. It lifts, and then swings aside.

use std::f64::consts::PI;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::DiscRow;
use super::painter::Painter;

/// The part of the opening that it spends on lifting.
const LIFT: f64 = 0.3;

/// The top row is empty until the shackle lifts into it.
pub const ROWS: usize = 3;

/// `area` ends just above the case. `openness` goes from 0 to 1.
pub fn draw<A>(
    painter: &mut Painter<A>,
    area: Rect,
    disc_row: &DiscRow,
    openness: f64,
    style: Style,
) {
    // Its legs stand on the lines between discs, at most six discs apart.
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
