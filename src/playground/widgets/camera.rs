//! How a chain's picture is framed: whole, close up, or held still while it is changed.

use std::cell::RefCell;
use std::sync::Arc;

use super::outcome::{Outcome, require};
use super::pen::Gesture;
use crate::chain::geometry::{Bounds, Point};
use crate::draw::{Drawing, Figure, Framing, Glyphs, Viewport};

/// What the mouse is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    Edge(usize),
    /// At the end of this edge.
    Corner(usize),
    Paper,
}

/// How things stood when the button went down.
pub struct Grip {
    pub handle: Handle,
    pub viewport: Viewport,
    pub figure: Arc<Figure>,
    /// The point that follows the mouse.
    pub from: Point,
    /// The edge that the drag has begun to stretch.
    pub stretched: Option<usize>,
}

#[derive(Default)]
pub struct Camera {
    pub grip: Option<Grip>,
    /// Where the wheel was last turned, and on what. An edge may shrink away from under it.
    pub wheeled: Option<((i64, i64), Handle)>,
    held: RefCell<Option<Viewport>>,
    pub is_close: bool,
    /// Where a close-up was moved to. Otherwise it follows what is happening.
    centre: Option<Point>,
    /// What the last frame showed.
    seen: RefCell<Option<Arc<Drawing>>>,
}

impl Camera {
    pub fn follow(&mut self) {
        self.centre = None;
    }

    /// Keeps the scale and the place of the last frame.
    pub fn hold(&mut self) {
        if let Some(seen) = self.seen.get_mut() {
            self.held.replace(Some(seen.viewport.clone()));
        }
    }

    pub fn release(&mut self) {
        self.held.take();
        self.wheeled = None;
    }

    pub fn let_go(&mut self) {
        self.grip = None;
    }

    /// The hold ends once `wanted` is out of sight. A squeezed picture is true only of the lengths that it was made for.
    pub fn held(&self, wanted: Bounds) -> Option<Viewport> {
        self.held.borrow_mut().take_if(|held| !held.shows(wanted) && self.grip.is_none());
        let held =
            self.grip.as_ref().map(|grip| grip.viewport.clone()).or(self.held.borrow().clone());
        held.filter(Viewport::is_to_scale)
    }

    pub fn framing(&self) -> Framing {
        if self.is_close { Framing::CloseUp(self.centre) } else { Framing::Whole }
    }

    pub fn remember(&self, drawing: &Arc<Drawing>) {
        self.seen.replace(Some(Arc::clone(drawing)));
    }

    pub fn zoom_in(&mut self) -> Outcome {
        let seen = self.seen.get_mut().as_ref();
        let is_readable = seen.is_some_and(|seen| seen.viewport.glyphs == Glyphs::Ascii);
        require(!is_readable, "This is as close as it goes.")?;
        self.is_close = true;
        self.release();
        Ok(())
    }

    pub fn zoom_out(&mut self) -> Outcome {
        require(self.is_close, "This is as far out as it goes.")?;
        *self = Self::default();
        Ok(())
    }

    /// By a quarter of the picture.
    pub fn pan(&mut self, right: i64, down: i64) -> Outcome {
        let seen = self.seen.get_mut().clone();
        let seen = seen.filter(|seen| !seen.hidden_sides.is_empty());
        let viewport = &seen.ok_or("The whole chain is in sight.")?.viewport;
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

    /// The wheel zooms, and a drag pans.
    pub fn gesture(&mut self, viewport: &Viewport, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Wheel { up: 1.., .. } => return self.zoom_in(),
            Gesture::Wheel { .. } => return self.zoom_out(),
            Gesture::Drag { right, down } if self.is_close => self.shift(viewport, -right, -down),
            _ => {}
        }
        Ok(())
    }
}
