//! The mouse on a chain's edges and corners, which is the same in Answer, Play and Draw.

use std::sync::Arc;

use crate::chain::geometry::Heading;
use crate::chain::{Chain, MAX_LENGTH};
use crate::draw::{Drawing, Figure, Fit, Glyphs};
use crate::playground::app::{State, caret};
use crate::playground::widgets::camera::{Grip, Handle};
use crate::playground::widgets::{Gesture, Outcome};
use crate::playground::work::{Spot, TypedChain};
use crate::puzzle::Kind;

/// What a view does with the spot that the mouse is on.
#[derive(Clone, Copy)]
pub struct Hands {
    pub point: fn(&mut State, Spot) -> Outcome,
    /// Adds to the length, or flips the turn, that was last pointed at.
    pub change: fn(&mut State, i64) -> Outcome,
    /// The chain that `change` changes.
    pub chain: fn(&State) -> &Chain,
    pub flips_turns: bool,
}

/// For the typed chain.
pub const TYPING: Hands = Hands {
    point: caret::touch,
    change: caret::change,
    chain: |state| &state.chain().puzzle,
    flips_turns: true,
};

/// The focus stays in the view.
pub fn point_only(state: &mut State, spot: Spot) -> Outcome {
    caret::point_at(state, spot);
    Ok(())
}

pub fn handle_at(
    figure: &Figure,
    Drawing { canvas, viewport, .. }: &Drawing,
    column: i64,
    row: i64,
) -> Handle {
    let Some(edge) = canvas.edge_near(column, row).filter(|&edge| edge < figure.chain.edges())
    else {
        return Handle::Paper;
    };
    // A corner may take the cells beside it, where that leaves its edge some.
    let reach = i64::from(viewport.fit >= Fit::ToScale(4));
    let is_at_its_end = |&edge: &usize| {
        let (x, y) = viewport.cell_of(figure.points[edge + 1]);
        viewport.glyphs == Glyphs::Ascii && y == row && (x - column).abs() <= reach
    };
    let corner = (edge.saturating_sub(1)..=edge).find(is_at_its_end);
    corner
        .filter(|&edge| edge + 1 < figure.chain.edges())
        .map_or(Handle::Edge(edge), Handle::Corner)
}

impl Hands {
    /// Away from the chain, the mouse moves the camera.
    pub fn gesture(
        self,
        state: &mut State,
        figure: &Arc<Figure>,
        drawing: &Drawing,
        gesture: Gesture,
    ) -> Outcome {
        match gesture {
            Gesture::Press { column, row } => {
                if let handle @ (Handle::Edge(edge) | Handle::Corner(edge)) =
                    handle_at(figure, drawing, column, row)
                {
                    (self.point)(state, Spot::Length(edge))?;
                    state.camera.hold();
                    let (viewport, from) = (drawing.viewport.clone(), figure.points[edge + 1]);
                    state.camera.grip = Some(Grip {
                        handle,
                        viewport,
                        figure: Arc::clone(figure),
                        from,
                        stretched: None,
                    });
                }
            }
            Gesture::Drag { right, down } if state.camera.grip.is_some() => {
                return self.drag(state, right, down);
            }
            Gesture::Release => {
                if let Some(Grip { handle: Handle::Corner(edge), stretched: None, .. }) =
                    state.camera.grip.take()
                    && self.flips_turns
                {
                    (self.point)(state, Spot::Turn(edge))?;
                    return (self.change)(state, 1);
                }
            }
            Gesture::Wheel { up, column, row } => {
                let same_place = state.camera.wheeled.filter(|&(cell, _)| cell == (column, row));
                let handle = same_place
                    .map_or_else(|| handle_at(figure, drawing, column, row), |(_, handle)| handle);
                if let Handle::Edge(edge) | Handle::Corner(edge) = handle {
                    let is_turn = self.flips_turns && handle == Handle::Corner(edge);
                    (self.point)(
                        state,
                        if is_turn { Spot::Turn(edge) } else { Spot::Length(edge) },
                    )?;
                    state.camera.wheeled = Some(((column, row), handle));
                    return (self.change)(state, up as i64);
                }
            }
            _ => {}
        }
        state.camera.gesture(&drawing.viewport, gesture)
    }

    /// A drag along an edge stretches it. One across it stretches the edge before, which carries it along.
    fn drag(self, state: &mut State, right: i64, down: i64) -> Outcome {
        let Some(Grip {
            handle: Handle::Edge(held) | Handle::Corner(held),
            viewport,
            figure,
            from,
            stretched,
        }) = &mut state.camera.grip
        else {
            return Ok(());
        };
        let mouse = viewport.moved(*from, right, down);
        let ahead = |edge: usize| {
            let heading = figure.heading(edge);
            (mouse.along(heading) - from.along(heading)) * heading.sign()
        };
        // A cell is twice as tall as it is wide.
        let is_along = figure.heading(*held).is_horizontal() == (right.abs() >= 2 * down.abs());
        let edge = stretched.unwrap_or(if is_along { *held } else { held.saturating_sub(1) });
        if stretched.is_none() && ahead(edge) == 0 {
            return Ok(());
        }
        *stretched = Some(edge);
        let length =
            (i64::from(figure.chain.lengths()[edge]) + ahead(edge)).clamp(1, MAX_LENGTH.into());
        let by = length - i64::from((self.chain)(state).lengths()[edge]);
        (self.point)(state, Spot::Length(edge))?;
        if by == 0 { Ok(()) } else { (self.change)(state, by) }
    }
}

/// Makes it the typed chain, facing this way, with the caret at its end.
pub fn retype(state: &mut State, chain: Chain, facing: Heading) {
    *state.chain_mut() = TypedChain { facing, ..TypedChain::of(chain, state.chain().method, None) };
    state.inputs.renew(state.desk.page(), Kind::Chain);
}
