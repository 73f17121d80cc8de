//! The hoop on top of a lock. It lifts, and then swings aside.

use std::f64::consts::PI;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::Stave;
use super::drums::Face;
use super::pen::Pen;

/// The part of the opening that it spends on lifting.
const LIFT: f64 = 0.3;

/// The rows that it needs, besides the one just above the case.
pub fn rows(face: Face) -> usize {
    match face {
        Face::Large(2..) => 5,
        Face::Large(_) => 4,
        _ => 2,
    }
}

/// `area` ends just above the case. `openness` goes from 0 to 1.
pub fn draw<A>(
    pen: &mut Pen<A>,
    area: Rect,
    stave: &Stave,
    face: Face,
    openness: f64,
    style: Style,
) {
    // Its legs stand on the lines between discs, at most six discs apart.
    let discs = stave.discs.len();
    let inset = (discs / 4).max(discs.saturating_sub(5) / 2);
    let (pivot, closed) = (stave.column(inset), stave.column(discs - inset));
    let swing = ((openness - LIFT) / (1.0 - LIFT)).max(0.0) * 0.7 * PI;
    let free = (pivot as f64 + (closed - pivot) as f64 * swing.cos()).round().max(0.0) as usize;

    let [left, top, right, leg] = match face {
        Face::Large(_) => ["▄", "█", "▄", "█"],
        _ => ["┏", "━", "┓", "┃"],
    };
    let height = usize::from(area.height);
    let lift = if rows(face) > 4 { 2 } else { 1 };
    let lifted = ((openness / LIFT).min(1.0) * lift as f64).ceil() as usize;
    let first = lift - lifted;
    let (from, to) = (pivot.min(free), pivot.max(free));
    if from < to {
        pen.put(area, from, first, &format!("{left}{}{right}", top.repeat(to - from - 1)), style);
    }
    let thickness = if matches!(face, Face::Large(_)) { 2 } else { 1 };
    for row in first + 1..height {
        for column in [Some(pivot), (row + lifted < height).then_some(free)].into_iter().flatten() {
            let inward = if column == to && from < to { thickness - 1 } else { 0 };
            pen.put(area, column.saturating_sub(inward), row, &leg.repeat(thickness), style);
        }
    }
}
