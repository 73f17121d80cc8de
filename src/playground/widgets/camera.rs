//! Looking closer at a chain that is too long to read whole.

use std::cell::RefCell;
use std::sync::Arc;

use super::outcome::{Outcome, require};
use super::pen::Gesture;
use crate::chain::geometry::Point;
use crate::draw::{Drawing, Framing, Glyphs, Viewport};

#[derive(Default)]
pub struct Camera {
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
        self.centre = Some(viewport.moved(viewport.visible().centre(), right, down));
    }

    /// The wheel zooms, and a drag pans.
    pub fn gesture(&mut self, viewport: &Viewport, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Wheel { up: 1.. } => return self.zoom_in(),
            Gesture::Wheel { .. } => return self.zoom_out(),
            Gesture::Drag { right, down } if self.is_close => self.shift(viewport, -right, -down),
            _ => {}
        }
        Ok(())
    }
}
