//! The painters of a failure: its numbers, and its picture.

use crate::draw::{Growth, Picture};
use crate::judge::{Exhibit, Summary};
use crate::playground::app::prelude::*;
use crate::playground::chain;
use crate::playground::widgets::bars::Bars;
use crate::playground::widgets::board::Board;

const LABELS: usize = 7;

/// Where rows are scarce, the lines of each part run on. Returns how many rows it took.
pub fn paint_numbers(pen: &mut Pen, mut area: Rect, run: &Summary) -> usize {
    let top = area.y;
    let mut labels = area.cut_left(LABELS);
    let parts = [
        ("input", &run.input, PLAIN),
        ("yours", &run.output, WRONG),
        ("ours", &run.right_output, RIGHT),
    ];
    let rows: usize = parts.iter().map(|(_, text, _)| wrap(text, area.width).len()).sum();
    let most = (rows > area.height.into()).then(|| usize::from(area.height / 3).max(1));
    for (label, text, style) in parts {
        let lines = match most {
            Some(_) => wrap(&joined(text.lines(), " / "), area.width.saturating_sub(1)),
            None => wrap(text, area.width),
        };
        let most = most.unwrap_or(rows);
        pen.text(&mut labels.cut_top(lines.len().min(most)), label, FAINT);
        for (nth, line) in lines.iter().take(most).enumerate() {
            let more = if nth + 1 == most && lines.len() > most { "…" } else { "" };
            pen.clipped(area.cut_top(1), &format!("{line}{more}"), style);
        }
    }
    (area.y - top).into()
}

pub fn paint_picture(
    pen: &mut Pen,
    mut area: Rect,
    exhibit: &Exhibit,
    state: &State,
    replay: &Replay,
) {
    match exhibit {
        Exhibit::Lock(lock, plan) => {
            let bars = [Bars { name: "plan", plan, ..Bars::default() }];
            let mut board = Board::of(
                lock,
                &bars,
                plan.first().map_or(0..0, |step| step.discs().start..step.discs().start),
            );
            board.has_digits = false;
            pen.clipped(area.cut_top(1), &format!("optimal: {}", count(plan.len(), "move")), FAINT);
            board.draw(pen, area);
        }
        Exhibit::Chain(figure) => {
            let caption = match replay.current() {
                Some(edge) if !replay.is_over() => {
                    let way = figure.heading(edge).name();
                    format!("edge {}: {} {way}", edge + 1, figure.chain.lengths()[edge])
                }
                _ => format!("yours, to edge {}", figure.chain.edges()),
            };
            pen.clipped(area.cut_top(1), &caption, FAINT);
            let mut picture = Picture::of(Arc::clone(figure))
                .numbered()
                .selecting(replay.current())
                .naming(figure.tangle.contacts.first());
            if !replay.is_over() {
                picture.growth = Some(Growth { edges: replay.step(), fraction: replay.motion() });
            }
            chain::show_picture(pen, area, state, picture, None);
        }
    }
}
