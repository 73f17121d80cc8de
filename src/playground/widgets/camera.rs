//! The camera, which decides what part of a chain is shown. The camera can show the whole chain,
//! zoom in on a part, or hold the picture still while the user changes the chain.

use std::sync::Arc;

use super::outcome::{CommandResult, require};
use super::painter::MouseGesture;
use crate::chain::geometry::{Bounds, Point};
use crate::draw::{Framing, GlyphSet, RenderedPicture, Viewport};

/// The zoom and the position of a chain's picture.
#[derive(Default)]
pub struct ChainCamera {
    /// An earlier drawing whose scale and position are reused, so that the picture does not move.
    held: Option<Arc<RenderedPicture>>,
    /// The viewport to use while the user is changing the chain by dragging the mouse.
    dragged: Option<Viewport>,
    pub is_zoomed_in: bool,
    /// The point that the user has moved the zoomed-in picture to. If this is `None`, the picture
    /// centres on its own point of interest, such as the selected edge.
    centre: Option<Point>,
    /// The picture that was on the screen when the current event arrived.
    pub last_drawing: Option<Arc<RenderedPicture>>,
}

impl ChainCamera {
    /// Lets a zoomed-in picture move to the highlighted part of the chain, by forgetting where the
    /// user had moved it.
    pub fn follow(&mut self) {
        self.centre = None;
        self.held.take_if(|held| !held.hidden_sides.is_empty());
    }

    /// Holds the picture still, at the scale and the position that it had in the last frame.
    pub fn hold(&mut self) {
        self.held = self.last_drawing.clone();
    }

    /// Holds the picture still while the chain changes, but only if the picture is drawn to scale.
    /// A squeezed viewport is valid only for the lengths that it was made for.
    pub fn hold_if_to_scale(&mut self) {
        self.hold();
        self.held.take_if(|held| !held.viewport.is_to_scale());
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// Holds the picture in this viewport until the drag ends, even if the chain grows beyond it.
    pub fn drag_in(&mut self, viewport: &Viewport) {
        self.dragged = Some(viewport.clone());
    }

    pub fn is_dragging(&self) -> bool {
        self.dragged.is_some()
    }

    pub fn end_drag(&mut self) {
        if self.dragged.take().is_some() {
            self.release();
        }
    }

    /// Returns the viewport that is being held still, if any. `whole` is the area that the chain
    /// now covers. A viewport that showed the whole chain is used only while `whole` still fits in
    /// it.
    pub fn held(&self, whole: Bounds) -> Option<Viewport> {
        if self.is_dragging() {
            return self.dragged.clone().filter(Viewport::is_to_scale);
        }
        let held = self.held.as_ref()?;
        (!held.hidden_sides.is_empty() || held.viewport.shows(whole)).then(|| held.viewport.clone())
    }

    pub fn framing(&self) -> Framing {
        if self.is_zoomed_in { Framing::CloseUp(self.centre) } else { Framing::Whole }
    }

    pub fn zoom_in(&mut self) -> CommandResult {
        let last_drawing = self.last_drawing.as_ref();
        let is_readable = last_drawing
            .is_some_and(|last_drawing| last_drawing.viewport.glyphs == GlyphSet::Ascii);
        require(!is_readable, "The picture cannot be zoomed in any further.")?;
        self.is_zoomed_in = true;
        self.release();
        Ok(())
    }

    pub fn zoom_out(&mut self) -> CommandResult {
        require(self.is_zoomed_in, "The picture cannot be zoomed out any further.")?;
        *self = Self::default();
        Ok(())
    }

    /// Scrolls the picture. Each unit of `right` or `down` is a quarter of the picture's width or
    /// height.
    pub fn pan(&mut self, right: i64, down: i64) -> CommandResult {
        let last_drawing = self.last_drawing.clone();
        let last_drawing =
            last_drawing.filter(|last_drawing| !last_drawing.hidden_sides.is_empty());
        let viewport = &last_drawing.ok_or("The whole chain is already on the screen.")?.viewport;
        let quarter = |cells: u64| (cells as i64 / 4).max(1);
        self.shift(
            viewport,
            right * quarter(viewport.size.columns),
            down * quarter(viewport.size.rows),
        );
        Ok(())
    }

    fn shift(&mut self, viewport: &Viewport, right: i64, down: i64) {
        self.release();
        self.centre = Some(viewport.moved(viewport.visible().centre(), right, down));
    }

    /// Moves the camera with the mouse. Scrolling up zooms in at the pointer, scrolling down zooms
    /// out, and dragging scrolls a zoomed-in picture.
    pub fn gesture(&mut self, viewport: &Viewport, gesture: MouseGesture) -> CommandResult {
        match gesture {
            MouseGesture::Wheel { up: 1.., column, row }
                if viewport.glyphs == GlyphSet::Braille =>
            {
                let (origin_column, origin_row) = viewport.cell_of(Point::ORIGIN);
                let pointed =
                    viewport.moved(Point::ORIGIN, column - origin_column, row - origin_row);
                *self = Self { is_zoomed_in: true, centre: Some(pointed), ..Self::default() };
            }
            MouseGesture::Press { .. } if viewport.glyphs == GlyphSet::Braille => {
                return Err("Scroll up or press ] to zoom in.".to_owned());
            }
            MouseGesture::Wheel { up: ..=0, .. } if self.is_zoomed_in => *self = Self::default(),
            MouseGesture::Drag { right, down, .. } if self.is_zoomed_in => {
                self.shift(viewport, -right, -down)
            }
            _ => {}
        }
        Ok(())
    }
}
