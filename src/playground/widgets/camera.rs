//! How a chain's picture is framed: whole, close up, or held still while it is changed.

use std::sync::Arc;

use super::outcome::{Outcome, require};
use super::painter::Gesture;
use crate::chain::geometry::{Bounds, Point};
use crate::draw::{Drawing, Framing, GlyphSet, Viewport};

#[derive(Default)]
pub struct Camera {
    /// A frame whose scale and position later frames keep.
    held: Option<Arc<Drawing>>,
    /// The viewport of the drag that is changing the chain.
    dragged: Option<Viewport>,
    pub is_close: bool,
    /// Where a close-up was moved to. Otherwise it follows what is happening.
    centre: Option<Point>,
    /// The picture that was on the screen when the current event arrived.
    pub seen: Option<Arc<Drawing>>,
}

impl Camera {
    /// Lets a close-up move to whatever is highlighted.
    pub fn follow(&mut self) {
        self.centre = None;
        self.held.take_if(|held| !held.hidden_sides.is_empty());
    }

    /// Keeps the scale and the position of the last frame.
    pub fn hold(&mut self) {
        self.held = self.seen.clone();
    }

    /// For a change to the chain. A squeezed picture is true only of the lengths that it was made for.
    pub fn hold_if_to_scale(&mut self) {
        self.hold();
        self.held.take_if(|held| !held.viewport.is_to_scale());
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// Holds the picture in this viewport until the drag ends, even if the chain leaves it.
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

    /// The viewport to keep, if any. A picture of the whole chain is kept only while `whole` fits in it.
    pub fn held(&self, whole: Bounds) -> Option<Viewport> {
        if self.is_dragging() {
            return self.dragged.clone().filter(Viewport::is_to_scale);
        }
        let held = self.held.as_ref()?;
        (!held.hidden_sides.is_empty() || held.viewport.shows(whole)).then(|| held.viewport.clone())
    }

    pub fn framing(&self) -> Framing {
        if self.is_close { Framing::CloseUp(self.centre) } else { Framing::Whole }
    }

    pub fn zoom_in(&mut self) -> Outcome {
        let seen = self.seen.as_ref();
        let is_readable = seen.is_some_and(|seen| seen.viewport.glyphs == GlyphSet::Ascii);
        require(!is_readable, "The picture cannot be zoomed in any further.")?;
        self.is_close = true;
        self.release();
        Ok(())
    }

    pub fn zoom_out(&mut self) -> Outcome {
        require(self.is_close, "The picture cannot be zoomed out any further.")?;
        *self = Self::default();
        Ok(())
    }

    /// By a quarter of the picture.
    pub fn pan(&mut self, right: i64, down: i64) -> Outcome {
        let seen = self.seen.clone();
        let seen = seen.filter(|seen| !seen.hidden_sides.is_empty());
        let viewport = &seen.ok_or("The whole chain is already on the screen.")?.viewport;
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

    /// The wheel zooms in at the pointer and out again, and a drag pans.
    pub fn gesture(&mut self, viewport: &Viewport, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Wheel { up: 1.., column, row } if viewport.glyphs == GlyphSet::Braille => {
                let (origin_column, origin_row) = viewport.cell_of(Point::ORIGIN);
                let pointed =
                    viewport.moved(Point::ORIGIN, column - origin_column, row - origin_row);
                *self = Self { is_close: true, centre: Some(pointed), ..Self::default() };
            }
            Gesture::Press { .. } if viewport.glyphs == GlyphSet::Braille => {
                return Err("Scroll up or press ] to zoom in.".to_owned());
            }
            Gesture::Wheel { up: ..=0, .. } if self.is_close => *self = Self::default(),
            Gesture::Drag { right, down, .. } if self.is_close => {
                self.shift(viewport, -right, -down)
            }
            _ => {}
        }
        Ok(())
    }
}
