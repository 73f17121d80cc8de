//! Showing a picture: the camera's keys and mouse, and the query that paints it.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::draw::{Drawing, Framing, Picture, Size, Viewport};
use crate::playground::app::{Command, Pen, Query, Running, State};
use crate::playground::widgets::picture::{self as widget, Look, cut_legend, draw_legend, size_of};
use crate::playground::widgets::{Outcome, require};

/// So many edges are painted well within a frame.
const QUICK_TO_PAINT: usize = 10_000;

pub const COMMANDS: &[Command] = &[
    Command::new("zoom in", "]", "look at a part of an overview, close enough to read it")
        .runs(|app| app.state.camera.zoom_in()),
    Command::new("zoom out", "[", "look at the whole chain again")
        .runs(|app| app.state.camera.zoom_out()),
    Command::new("pan left", "Shift-Left", "look further left")
        .when(is_close)
        .runs(|app| app.state.camera.pan(-1, 0)),
    Command::new("pan right", "Shift-Right", "look further right")
        .when(is_close)
        .runs(|app| app.state.camera.pan(1, 0)),
    Command::new("pan up", "Shift-Up", "look further up")
        .when(is_close)
        .runs(|app| app.state.camera.pan(0, -1)),
    Command::new("pan down", "Shift-Down", "look further down")
        .when(is_close)
        .runs(|app| app.state.camera.pan(0, 1)),
];

fn is_close(state: &State) -> Outcome {
    require(state.camera.is_close, "Only a close-up can be moved. ] opens one on an overview.")
}

#[derive(Clone, PartialEq)]
struct Paint {
    picture: Picture,
    size: Size,
    /// `None` for a second picture, which is always whole.
    framing: Option<Framing>,
}

impl Query for Paint {
    type Answer = Drawing;
    const IS_SECRET: bool = false;

    fn slot(&self) -> usize {
        self.framing.is_none().into()
    }

    fn is_instant(&self) -> bool {
        self.picture.figure.chain.edges() <= QUICK_TO_PAINT
    }

    fn allows_stale_answer(&self) -> bool {
        true
    }

    fn answer(&self, _: &Running<Drawing>) -> Drawing {
        self.picture.paint(self.size, self.framing.as_ref().unwrap_or(&Framing::Whole))
    }
}

/// A picture that is on the screen.
#[derive(Clone)]
pub struct Placed {
    pub area: Rect,
    pub drawing: Arc<Drawing>,
}

/// Shows a picture over its legend. During a drag it is `held` as it was, or it would move away
/// under the mouse. A long chain may not be painted yet.
pub fn show(
    pen: &mut Pen,
    mut area: Rect,
    state: &State,
    picture: Picture,
    held: Option<&Viewport>,
) -> Option<Placed> {
    let legend = cut_legend(&mut area, picture.sight);
    let placed = show_bare(pen, area, state, picture, held)?;
    draw_legend(pen, legend, &[&placed.drawing]);
    Some(placed)
}

/// With no legend.
pub fn show_bare(
    pen: &mut Pen,
    area: Rect,
    state: &State,
    picture: Picture,
    held: Option<&Viewport>,
) -> Option<Placed> {
    // A squeezed picture is true only of the lengths that it was made for.
    let held = held.filter(|held| held.is_to_scale()).cloned().map(Framing::Held);
    let has_arrows = picture.untangling.is_none();
    let drawing = paint(pen, area, state, picture, held.or(Some(state.camera.framing())))?;
    if has_arrows {
        widget::draw_arrows(pen, area, &drawing);
    }
    state.camera.remember(&drawing);
    let viewport = drawing.viewport.clone();
    pen.on(area, move |app, gesture| app.state.camera.gesture(&viewport, gesture));
    Some(Placed { area, drawing })
}

/// The second of two pictures, which the camera leaves alone.
pub fn show_beside(
    pen: &mut Pen,
    area: Rect,
    state: &State,
    picture: Picture,
) -> Option<Arc<Drawing>> {
    paint(pen, area, state, picture, None)
}

fn paint(
    pen: &mut Pen,
    area: Rect,
    state: &State,
    picture: Picture,
    framing: Option<Framing>,
) -> Option<Arc<Drawing>> {
    let look = Look { edges: picture.edges_in_all, is_replaying: picture.untangling.is_some() };
    let drawing = state.ask(Paint { picture, size: size_of(area), framing }).ok()?;
    widget::draw(pen, area, &drawing, look);
    Some(drawing)
}
