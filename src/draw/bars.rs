//! Shows a lock's plan as bars, one for each move, under the discs that the move turns. This file
//! arranges the bars in rows, and draws them as SVG.

use std::ops::Range;

use super::svg::{END, INK, document, text};
use crate::lock::{Lock, Move};
use crate::text::{count, with_commas};

/// The maximum number of discs in an SVG picture. A picture of more would be too large to read.
pub const PICTURED_DISCS: usize = 1000;
/// The number of discs that the picture shows side by side before it wraps.
const DISCS_PER_LINE: usize = 25;
const PITCH: f64 = 36.0;
const ROW: f64 = 26.0;
const LABELS: f64 = 80.0;
const GREY: &str = "#656d76";
const DOWN: &str = "#bc4c00";

/// Arranges the moves that turn any of `discs` into rows of bars, so that no two bars in a row
/// overlap. Returns the indices into `plan` for each row.
///
/// Two bars in the same row have at least `gap` discs between them.
pub fn rows_of_bars(plan: &[Move], discs: Range<usize>, gap: usize) -> Vec<Vec<usize>> {
    let mut rows_of_bars: Vec<Vec<usize>> = Vec::new();
    let mut taken: Vec<Vec<bool>> = vec![Vec::new(); discs.len() + 1];
    // The first free row at each disc. All earlier rows are already occupied there.
    let mut layers = vec![0; discs.len() + 1];
    for (index, step) in plan.iter().enumerate() {
        let (start, end) = (step.discs().start.max(discs.start), step.discs().end.min(discs.end));
        if start >= end {
            continue;
        }
        let places = start - discs.start..end - discs.start + gap;
        let is_free =
            |bar_row: &usize| places.clone().all(|place| taken[place].get(*bar_row) != Some(&true));
        let floor = places.clone().map(|place| layers[place]).max().unwrap_or(0);
        let bar_row = (floor..rows_of_bars.len()).find(is_free).unwrap_or(rows_of_bars.len());
        rows_of_bars.resize(rows_of_bars.len().max(bar_row + 1), Vec::new());
        rows_of_bars[bar_row].push(index);
        for place in places {
            let column = &mut taken[place];
            column.resize(column.len().max(bar_row + 1), false);
            column[bar_row] = true;
            layers[place] += column[layers[place]..].iter().take_while(|&&taken| taken).count();
        }
    }
    rows_of_bars
}

/// Formats a need as signed clicks in the shorter direction, such as `+3`. Returns the text `zero`
/// if the need is 0.
pub fn signed(lock: &Lock, need: u8, zero: &str) -> String {
    match lock.rules().short_way(need) {
        0 => zero.to_owned(),
        clicks => format!("{clicks:+}"),
    }
}

/// A function that returns the text that one row of the picture shows for a disc.
type DiscLabelFn<'a> = &'a dyn Fn(usize) -> String;

/// Draws the lock and its plan as an SVG document. `verdict` is a phrase for the heading that says
/// how good the plan is.
pub fn plan_svg(lock: &Lock, plan: &[Move], verdict: &str) -> String {
    let shown = lock.discs().min(PICTURED_DISCS);
    let width = (LABELS + PITCH * shown.min(DISCS_PER_LINE) as f64 + 30.0).max(520.0);
    let left = (width - PITCH * shown.min(DISCS_PER_LINE) as f64 + LABELS - 30.0) / 2.0;
    let mut y = 4.0 + ROW;
    let heading = format!("{}, {verdict} ({})", count(plan.len(), "move"), lock.rules());
    let mut parts = vec![text((width / 2.0, y), 16.0, INK, &heading)];
    let plan: Vec<_> = plan.iter().copied().filter(|step| step.discs().start < shown).collect();
    for first in (0..shown).step_by(DISCS_PER_LINE) {
        let discs = first..shown.min(first + DISCS_PER_LINE);
        let x = |disc: usize| left + PITCH * (disc - first) as f64;
        let rows: [(&str, &str, DiscLabelFn); 4] = [
            ("disc", GREY, &|disc| (disc + 1).to_string()),
            ("now", INK, &|disc| lock.current()[disc].to_string()),
            ("target", INK, &|disc| lock.target()[disc].to_string()),
            ("need", END, &|disc| signed(lock, lock.need(disc), "=")),
        ];
        y += ROW / 2.0;
        for (label, colour, cell) in rows {
            y += ROW;
            parts.push(text((left - 34.0, y), 14.0, GREY, label));
            parts.extend(
                discs
                    .clone()
                    .map(|disc| text((x(disc) + PITCH / 2.0, y), 15.0, colour, &cell(disc))),
            );
        }
        for bar_row in rows_of_bars(&plan, discs.clone(), 0) {
            y += ROW;
            for (index, step) in bar_row.into_iter().map(|index| (index, plan[index])) {
                let (from, to) =
                    (x(step.discs().start.max(first)), x(step.discs().end.min(discs.end)));
                let colour = if step.clicks() > 0 { END } else { DOWN };
                let (x, top, width) = (from + 2.0, y - 15.0, to - from - 4.0);
                let name = format!("move {}: {} {:+}", index + 1, step.group(), step.clicks());
                parts.push(format!(r#"<rect x="{x}" y="{top}" width="{width}" height="21" rx="6" fill="{colour}"><title>{name}</title></rect>"#));
                parts.push(text(
                    (from.midpoint(to), y + 1.0),
                    14.0,
                    "white",
                    &format!("{:+}", step.clicks()),
                ));
            }
        }
    }
    let legend = if shown < lock.discs() {
        format!(
            "Only the first {} of {} discs are shown.",
            with_commas(shown),
            with_commas(lock.discs())
        )
    } else {
        format!("A bar is a move. Each column adds up to its need, modulo {}.", lock.rules().base())
    };
    parts.push(text((width / 2.0, y + 1.5 * ROW), 13.0, GREY, &legend));
    document(width, y + 2.2 * ROW, &parts)
}
