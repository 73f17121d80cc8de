//! The grid's numbers around a picture.

use ratatui::layout::Rect;

use super::pen::Pen;
use super::theme::FAINT;
use crate::chain::geometry::{Bounds, Point};
use crate::draw::Viewport;

/// `below` is the row under the picture, and starts where `beside`, the strip at its left, does.
pub fn draw_axes<A>(pen: &mut Pen<A>, viewport: &Viewport, below: Rect, beside: Rect) {
    let Bounds { min, max } = viewport.visible();
    let margin = usize::from(beside.width);
    let widest = min.x.to_string().len().max(max.x.to_string().len());
    for x in ticks(min.x, max.x, usize::from(below.width) / (widest + 1)) {
        let (column, _) = viewport.cell_of(Point { x, y: 0 });
        if (0..viewport.size.columns as i64).contains(&column) {
            let label = x.to_string();
            let end = margin + column as usize + 1;
            pen.put(below, end.saturating_sub(label.len()), 0, &label, FAINT);
        }
    }
    for y in ticks(min.y, max.y, usize::from(beside.height) + 2) {
        let (_, row) = viewport.cell_of(Point { x: 0, y });
        if let Ok(row) = usize::try_from(row) {
            pen.put(beside, 0, row, &format!("{y:>0$}", margin.saturating_sub(1)), FAINT);
        }
    }
    pen.put(below, 0, 0, "x", FAINT);
    pen.put(beside, 0, 0, "y", FAINT);
}

/// Round numbers from `low` to `high`, with at most `room` gaps between them.
fn ticks(low: i64, high: i64, room: usize) -> impl Iterator<Item = i64> {
    let mut strides = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let stride = strides.find(|stride| (high - low) / stride <= room as i64).unwrap_or(i64::MAX);
    (low / stride..=high / stride).map(move |nth| nth * stride)
}
