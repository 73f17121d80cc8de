//! Handles the mouse on a chain's edges and corners. The Answer, Play and Draw views share this
//! code.

use crate::chain::MAX_LENGTH;
use crate::draw::{GlyphSet, RenderedPicture, ScaleFit, TracedChain};
use crate::playground::app::State;
use crate::playground::app::edit::{self, Edit};
use crate::playground::widgets::{CommandResult, MouseGesture, require};
use crate::playground::work::PuzzleItem;

/// Returns the edge (as a length) or the corner (as a turn) on which a mouse gesture began. Returns
/// `None` in a zoomed-out Braille overview, because its edges are too small to point at.
pub fn item_under(
    figure: &TracedChain,
    drawing: &RenderedPicture,
    gesture: MouseGesture,
) -> Option<PuzzleItem> {
    let RenderedPicture { canvas, viewport, .. } = drawing;
    let (MouseGesture::Press { column, row }
    | MouseGesture::Drag { column, row, .. }
    | MouseGesture::Wheel { column, row, .. }) = gesture
    else {
        return None;
    };
    let is_readable =
        |&edge: &usize| viewport.glyphs == GlyphSet::Ascii && edge < figure.chain.edges();
    let edge = canvas.edge_near(column, row).filter(is_readable)?;
    // At a large scale, the cell on each side of a corner also counts as the corner. At a smaller
    // scale, that would leave too few cells for pointing at the edges.
    let reach = i64::from(viewport.fit >= ScaleFit::ToScale(6));
    let is_pointed_at = |&edge: &usize| {
        let (x, y) = viewport.cell_of(figure.points[edge + 1]);
        edge + 1 < figure.chain.edges() && y == row && (x - column).abs() <= reach
    };
    let corner = (edge.saturating_sub(1)..=edge).find(is_pointed_at);
    Some(corner.map_or(PuzzleItem::Length(edge), PuzzleItem::Turn))
}

/// Handles a mouse gesture on a chain's picture. A click selects a length or a turn, the wheel
/// changes it by one step, and a drag stretches the edge. A gesture that is not on the chain moves
/// the camera.
///
/// `figure` and `drawing` are what the screen showed when the gesture began.
pub fn gesture(
    state: &mut State,
    figure: &TracedChain,
    drawing: &RenderedPicture,
    gesture: MouseGesture,
) -> CommandResult {
    // When the picture is zoomed in and part of the chain is off the screen, the user needs the
    // wheel and dragging to move the camera. So they never edit the chain in that case.
    let is_moving_camera = state.camera.is_zoomed_in
        && !drawing.hidden_sides.is_empty()
        && !matches!(gesture, MouseGesture::Press { .. });
    let Some(mut item) = item_under(figure, drawing, gesture).filter(|_| !is_moving_camera) else {
        return state.camera.gesture(&drawing.viewport, gesture);
    };
    let edge = item.index();
    // Treat a corner as its edge during a drag, which can only change a length, and on the Play
    // tab, where the turns cannot be changed.
    let is_drag =
        matches!(gesture, MouseGesture::Drag { right, down, .. } if (right, down) != (0, 0));
    if is_drag || edit::is_playing(state) || state.camera.is_dragging() {
        item = PuzzleItem::Length(edge);
    }
    edit::pick(state, item)?;
    state.camera.hold();
    match gesture {
        MouseGesture::Wheel { up, .. } => edit::apply(state, Edit::step(state, item, up as i64)?),
        MouseGesture::Drag { right, down, .. } => {
            let heading = figure.heading(edge);
            let end = figure.points[edge + 1];
            let pointer = drawing.viewport.moved(end, right, down);
            let added = (pointer.along(heading) - end.along(heading)) * heading.sign();
            if added == 0 && !state.camera.is_dragging() {
                let across = if heading.is_horizontal() { down } else { right / 2 };
                return require(across == 0, "Drag along an edge to resize it.");
            }
            let length = i64::from(figure.chain.lengths()[edge]) + added;
            state.clear_notice();
            state.camera.drag_in(&drawing.viewport);
            edit::apply(state, Edit::Set(item, length.clamp(1, MAX_LENGTH.into())))
        }
        _ => Ok(()),
    }
}
