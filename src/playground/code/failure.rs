//! Draws a failed run of the user's program, either as text or as a picture of the puzzle.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::draw::{GrowthProgress, Picture};
use crate::judge::{AnswerDrawing, OneRunDetails};
use crate::playground::app::{Painter, Replay, State};
use crate::playground::chain;
use crate::playground::widgets::bars::PlanBars;
use crate::playground::widgets::diagram::LockDiagram;
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, WRONG};
use crate::playground::widgets::{SplitRect, wrap};
use crate::text::{count, excerpt, joined};

const LABELS: usize = 7;

/// Draws the run's input, the program's output and the correct output, and returns the number of
/// rows used. If they do not fit, the lines of each part are joined with ` / ` and cut short.
pub fn paint_numbers(painter: &mut Painter, mut area: Rect, run: &OneRunDetails) -> usize {
    let top = area.y;
    let mut labels = area.cut_left(LABELS);
    let parts = [
        ("input", &run.input, PLAIN),
        ("yours", &run.output, WRONG),
        ("right", &run.right_output, RIGHT),
    ];
    let rows: usize = parts.iter().map(|(_, text, _)| wrap(text, area.width).len()).sum();
    let most = (rows > area.height.into()).then(|| usize::from(area.height / 3).max(1));
    for (label, text, style) in parts {
        let lines = match most {
            Some(_) => wrap(&joined(text.lines(), " / "), area.width.saturating_sub(1)),
            None => wrap(text, area.width),
        };
        let most = most.unwrap_or(rows);
        painter.text(&mut labels.cut_top(lines.len().min(most)), label, FAINT);
        for (nth, line) in lines.iter().take(most).enumerate() {
            let more = if nth + 1 == most && lines.len() > most { "…" } else { "" };
            painter.clipped(area.cut_top(1), &format!("{line}{more}"), style);
        }
    }
    (area.y - top).into()
}

/// Draws a picture of a failed run: a lock with an optimal plan, or the chain that the program
/// printed. `run` is the run that failed, and `replay` says how much of the chain to draw.
pub fn paint_picture(
    painter: &mut Painter,
    mut area: Rect,
    exhibit: &AnswerDrawing,
    state: &State,
    (run, replay): (&OneRunDetails, &Replay),
) {
    match exhibit {
        AnswerDrawing::Lock(lock, plan) => {
            let yours = excerpt(&joined(run.output.lines(), " "));
            let caption = format!("yours {yours}; optimal is {}", count(plan.len(), "move"));
            let bars = [PlanBars { name: "plan", plan, ..PlanBars::default() }];
            painter.band(&mut area, &caption, PLAIN);
            // The failing input has been shrunk, so the discs that still have to turn are the ones
            // that cause the failure. Scroll the diagram to the first move.
            let follow = plan.first().map(|step| step.discs());
            let diagram = LockDiagram { follow, opens: true, ..LockDiagram::of(lock, &bars, 0..0) };
            area.keep_middle(area.width.into(), diagram.rows(area));
            diagram.draw(painter, area, &state.window, |app| &mut app.state.window);
        }
        AnswerDrawing::Chain(figure) => {
            let mut picture = Picture::of(Arc::clone(figure))
                .numbered()
                .labelling_edges_of(figure.tangle.contacts.first());

            let mut caption = format!("yours: {}", excerpt(&figure.chain.to_string()));
            // An edge with a length below 1 cannot be drawn, so the picture stops before it, and an
            // arrow shows the direction in which that edge should have gone.
            let drawn = figure.chain.edges();
            if let Some(given) = run.puzzle.chain.as_ref().filter(|_| run.fault_at == drawn) {
                picture = picture.with_trailing_turn(given.turns().get(drawn - 1).copied());
                picture.corner = Some(drawn - 1);
                picture.focus = figure.points[drawn];
                caption =
                    format!("yours: {}; the arrow is edge {}", excerpt(&run.output), drawn + 1);
            } else if figure.tangle.is_simple() {
                picture = picture.selecting(Some(run.fault_at));
            }
            if !replay.is_over() {
                if let Some(edge) = replay.current() {
                    let way = figure.heading(edge).name();
                    caption = format!("edge {}: {} {way}", edge + 1, figure.chain.lengths()[edge]);
                }
                picture = picture.selecting(replay.current());
                picture.growth =
                    Some(GrowthProgress { edges: replay.step(), fraction: replay.motion() });
            }
            painter.band(&mut area, &caption, PLAIN);
            chain::show_picture(painter, area, state, picture);
        }
    }
}
