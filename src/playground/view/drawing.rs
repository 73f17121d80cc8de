//! The drawing's pane: the typed chain beside the untangled one.

use std::ops::Range;

use ratatui::layout::Rect;

use super::drawing_text;
use super::pen::{Pen, Run, run, width};
use crate::chain::layout::Method;
use crate::draw::{Figure, Ink, Scene, Viewport};
use crate::playground::layout::{Drawing, Panel, cut_left, inside};
use crate::playground::state::{Pane, Side, State};
use crate::playground::theme::Role;

pub fn draw(pen: &mut Pen, state: &State, area: Rect) {
    let (side, Some(drawing)) = (&state.chain, Drawing::of(state)) else {
        return;
    };
    pen.frame(area, state.focus == Pane::Drawing, Vec::new());
    titles(pen, state, &drawing, area);
    for panel in &drawing.panels {
        paint(
            pen,
            panel.area,
            &scene(state, &drawing, panel),
            panel.viewport,
        );
        scroll_bars(pen, panel);
    }
    drawing_text::draw(pen, state, &drawing);
    if !side.by_hand && !state.answers_hidden {
        pen.progress(
            area,
            side.replay,
            if side.answer.method == Method::Outward {
                "edge"
            } else {
                "step"
            },
            side.answer.steps(),
        );
    }
    if side.fault.is_some() || side.is_awaited() {
        pen.fade(inside(area));
    }
}

fn scene<'a>(state: &'a State, drawing: &Drawing, panel: &'a Panel) -> Scene<'a> {
    let answer = &state.chain.answer;
    let mut scene = Scene {
        selected: drawing.replayed_edge(state).or(drawing.selected),
        ..Scene::of(&panel.figure)
    };
    match (panel.side, answer.method) {
        (Side::Result, Method::Outward) if drawing.progress.is_some() => {
            scene.growth = drawing.progress;
            // The box that the edge of interest has to leave.
            scene.frame = drawing
                .replayed_edge(state)
                .map(|edge| panel.figure.bounds_of_first(edge));
        }
        (Side::Result, Method::Repair) => scene.changed_from = Some(&answer.typed.chain),
        _ => {}
    }
    scene
}

pub fn paint(pen: &mut Pen, area: Rect, scene: &Scene, viewport: Viewport) {
    for (row, cells) in scene.paint(viewport).rows().enumerate() {
        for (column, (glyph, ink)) in cells.enumerate().filter(|&(_, (glyph, _))| glyph != ' ') {
            let role = match ink {
                Ink::Frame => Role::Faint,
                Ink::Line => Role::Plain,
                Ink::Changed => Role::Changed,
                Ink::End => Role::Active,
                Ink::Selected => Role::Selected,
                Ink::Contact => Role::Wrong,
            };
            pen.glyph(area, column, row, glyph, role);
        }
    }
}

/// `2 crossings` or `simple`.
pub fn tangle(figure: &Figure) -> Run {
    run(
        figure.tangle.to_string(),
        if figure.tangle.is_simple() {
            Role::Right
        } else {
            Role::Wrong
        },
    )
}

fn title(state: &State, drawing: &Drawing, panel: &Panel) -> Vec<Run> {
    let (side, figure) = (&state.chain, &panel.figure);
    let name = |name: &str| run(format!("{name}: "), Role::Strong);
    match (panel.side, side.answer.method) {
        (Side::Typed, _) => vec![
            name(if side.by_hand { "By hand" } else { "typed" }),
            tangle(figure),
        ],
        (Side::Result, method) if method != Method::Outward && drawing.progress.is_some() => vec![
            name(&format!("on the way to {}", method.name())),
            tangle(figure),
        ],
        (Side::Result, method) => vec![
            name(method.name()),
            run(
                format!("{}x{}", figure.bounds.width(), figure.bounds.height()),
                Role::Plain,
            ),
        ],
    }
}

/// Each title lies over its chain, as far as the other leaves room.
fn titles(pen: &mut Pen, state: &State, drawing: &Drawing, area: Rect) {
    let side = &state.chain;
    let mut titles: Vec<_> = drawing
        .panels
        .iter()
        .map(|panel| title(state, drawing, panel))
        .collect();
    if side.fault.is_some() || side.is_awaited() {
        titles.truncate(1);
        titles[0].push(run(
            if side.fault.is_some() {
                " (stale)"
            } else {
                " (solving…)"
            },
            Role::Faint,
        ));
    }
    let (Some(second), Some(panel)) = (titles.get(1).cloned(), drawing.panels.get(1)) else {
        return pen.in_border(area, titles.swap_remove(0));
    };
    let latest = usize::from(area.width).saturating_sub(width(&second) + 4);
    let start = usize::from(panel.area.x.saturating_sub(area.x))
        .max(width(&titles[0]) + 3)
        .min(latest);
    pen.in_border(cut_left(area, start + 2).0, titles.swap_remove(0));
    pen.in_border(cut_left(area, start).1, second);
}

/// Where the window lies in the whole.
fn scroll_bars(pen: &mut Pen, panel: &Panel) {
    let Panel { area, viewport, .. } = *panel;
    let bar = |share: Range<f64>, length: u16| {
        let (length, cells) = (usize::from(length), f64::from(length));
        let start = ((share.start * cells).round() as usize).min(length.saturating_sub(1));
        let thumb = start..((share.end * cells).round() as usize).max(start + 1);
        (0..length).map(move |at| (at, thumb.contains(&at)))
    };
    let glyph = |is_thumb| if is_thumb { '█' } else { '░' };
    for (at, is_thumb) in viewport
        .share_across()
        .into_iter()
        .flat_map(|share| bar(share, area.width))
    {
        pen.glyph(
            Rect {
                y: area.bottom(),
                height: area.height.min(1),
                ..area
            },
            at,
            0,
            glyph(is_thumb),
            Role::Faint,
        );
    }
    for (at, is_thumb) in viewport
        .share_down()
        .into_iter()
        .flat_map(|share| bar(share, area.height))
    {
        pen.glyph(
            Rect {
                x: area.right(),
                width: area.width.min(1),
                ..area
            },
            0,
            at,
            glyph(is_thumb),
            Role::Faint,
        );
    }
}
