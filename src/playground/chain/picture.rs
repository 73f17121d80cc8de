//! Shows a chain's picture on the screen. This file has the keys and the mouse handling that move
//! the camera, and the query that paints the picture.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::mouse;
use crate::draw::{Framing, Picture, RenderedPicture, Size, Viewport};
use crate::playground::app::{Command, Painter, Query, QueryContext, State, edit};
use crate::playground::widgets::picture::{self as widget, PictureStyle, draw_legend, size_of};
use crate::playground::widgets::{CommandResult, SplitRect, require};

/// A chain with at most this many edges can be painted in much less time than one frame.
const QUICK_TO_PAINT: usize = 10_000;

pub const COMMANDS: &[Command] = &[
    Command::new("zoom in", "]", "zoom in on a chain that is too large to read")
        .runs(|app| app.state.camera.zoom_in()),
    Command::new("zoom out", "[", "show the whole chain again")
        .runs(|app| app.state.camera.zoom_out()),
    Command::new("pan left", "Shift-Left", "scroll the picture left")
        .when(is_zoomed_in)
        .runs(|app| app.state.camera.pan(-1, 0)),
    Command::new("pan right", "Shift-Right", "scroll the picture right")
        .when(is_zoomed_in)
        .runs(|app| app.state.camera.pan(1, 0)),
    Command::new("pan up", "Shift-Up", "scroll the picture up")
        .when(is_zoomed_in)
        .runs(|app| app.state.camera.pan(0, -1)),
    Command::new("pan down", "Shift-Down", "scroll the picture down")
        .when(is_zoomed_in)
        .runs(|app| app.state.camera.pan(0, 1)),
];

fn is_zoomed_in(state: &State) -> CommandResult {
    require(
        state.camera.is_zoomed_in,
        "The picture can only be moved when it is zoomed in. Press ] to zoom in.",
    )
}

/// A query that paints a chain's picture into a [`RenderedPicture`] of the given size.
#[derive(Clone, PartialEq)]
struct PaintPicture {
    picture: Picture,
    size: Size,
    framing: Framing,
    is_second: bool,
}

impl Query for PaintPicture {
    type Answer = RenderedPicture;
    const IS_SECRET: bool = false;

    fn slot(&self) -> usize {
        self.is_second.into()
    }

    fn is_instant(&self) -> bool {
        self.picture.figure.chain.edges() <= QUICK_TO_PAINT
    }

    fn allows_stale_answer(&self) -> bool {
        true
    }

    fn answer(&self, _: &QueryContext<RenderedPicture>) -> RenderedPicture {
        self.picture.paint(self.size, &self.framing)
    }
}

/// A picture that has been drawn on the screen, and the area that it occupies.
#[derive(Clone)]
pub struct PlacedPicture {
    pub area: Rect,
    pub drawing: Arc<RenderedPicture>,
}

/// Shows a picture with its legend below it. Returns `None` if the picture is not ready yet, which
/// can happen because a long chain is painted in the background.
pub fn show(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    picture: Picture,
) -> Option<PlacedPicture> {
    let legend = cut_legend(&mut area);
    let placed = show_bare(painter, area, state, picture)?;
    draw_legend(painter, legend, &[&placed.drawing]);
    Some(placed)
}

pub fn cut_legend(area: &mut Rect) -> Rect {
    area.cut_bottom(usize::from(area.height > 5))
}

/// Shows a picture without a legend. Returns `None` if the picture is not ready yet.
pub fn show_bare(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    picture: Picture,
) -> Option<PlacedPicture> {
    let framing = held(state, &picture).map_or(state.camera.framing(), Framing::Held);
    paint(
        painter,
        area,
        state,
        PaintPicture { picture, size: size_of(area), framing, is_second: false },
    )
}

/// Shows two pictures side by side, each in its own viewport, above one shared legend. Returns the
/// first picture, or `None` if either is not ready yet.
pub fn show_both(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    [first, second]: [(Picture, Viewport); 2],
) -> Option<PlacedPicture> {
    let legend = cut_legend(&mut area);
    let places = [
        area.clone().cut_left(first.1.size.columns as usize),
        area.cut_right(second.1.size.columns as usize),
    ];
    let mut show = |(picture, viewport): (Picture, Viewport), is_second: bool| {
        let query = PaintPicture {
            picture,
            size: viewport.size,
            framing: Framing::Held(viewport),
            is_second,
        };
        paint(painter, places[usize::from(is_second)], state, query)
    };
    let (first, second) = (show(first, false)?, show(second, true)?);
    draw_legend(painter, legend, &[&first.drawing, &second.drawing]);
    Some(first)
}

/// Returns the viewport that the camera is holding still for this picture, if any. Returns `None`
/// during the untangling animation, because that animation chooses its own viewport.
pub fn held(state: &State, picture: &Picture) -> Option<Viewport> {
    state.camera.held(picture.required_area).filter(|_| picture.untangling.is_none())
}

fn paint(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    query: PaintPicture,
) -> Option<PlacedPicture> {
    let (edges, is_replaying, is_second) =
        (query.picture.edges_in_all, query.picture.untangling.is_some(), query.is_second);
    let figure = Arc::clone(&query.picture.figure);
    let drawing = state.ask(query).ok()?;
    widget::draw(painter, area, &drawing, PictureStyle { edges, is_replaying });
    if !is_replaying {
        widget::draw_arrows(painter, area, &drawing);
    }
    if !is_second {
        painter.scrolled.chain = Some(Arc::clone(&drawing));
        let viewport = drawing.viewport.clone();
        painter.on_mouse(area, move |app, gesture| app.state.camera.gesture(&viewport, gesture));
    } else if figure.chain.turns() == state.chain().puzzle.turns() {
        // The second picture has the same edges as the typed chain, so the mouse can select one there.
        let drawing = Arc::clone(&drawing);
        painter.on_mouse(area, move |app, gesture| {
            mouse::item_under(&figure, &drawing, gesture)
                .map_or(Ok(()), |item| edit::pick(&mut app.state, item))
        });
    }
    Some(PlacedPicture { area, drawing })
}
