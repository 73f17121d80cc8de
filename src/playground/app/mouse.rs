//! Turns the mouse's events into gestures on what the last frame showed.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::App;
use crate::playground::widgets::pen::Target;
use crate::playground::widgets::{Gesture, Outcome};
use crate::playground::work::Pane;

/// What a frame offers the mouse. In both lists, the later lie over the earlier.
#[derive(Default)]
pub struct Clickable {
    pub targets: Vec<Target<App>>,
    /// A gesture in a pane first gives it the focus.
    pub panes: Vec<(Rect, Pane)>,
}

/// The button is down.
pub struct Drag {
    target: Target<App>,
    start: Position,
}

impl App {
    pub(super) fn mouse(&mut self, event: MouseEvent) -> Outcome {
        // Left of the window or above it, a terminal's coordinate wraps round.
        let within = |at: u16, size: u16| {
            at.cast_signed().max(0).cast_unsigned().min(size.saturating_sub(1))
        };
        let here = Position::new(
            within(event.column, self.screen.width),
            within(event.row, self.screen.height),
        );
        match (event.kind, &self.drag) {
            (MouseEventKind::Drag(_), Some(Drag { target, start })) => {
                let (right, down) = distance(*start, here);
                (target.clone().react)(self, Gesture::Drag { right, down })
            }
            (MouseEventKind::Up(_), Some(Drag { target, .. })) => {
                let target = target.clone();
                self.drag = None;
                (target.react)(self, Gesture::Release)
            }
            (kind, _) => self.begin_gesture(kind, here),
        }
    }

    fn begin_gesture(&mut self, kind: MouseEventKind, here: Position) -> Outcome {
        let Clickable { targets, panes } = &self.clickable;
        let Some(target) = targets.iter().rfind(|target| target.area.contains(here)).cloned()
        else {
            return Ok(());
        };
        let (column, row) = distance(target.area.as_position(), here);
        let gesture = match kind {
            MouseEventKind::Down(MouseButton::Left) => Gesture::Press { column, row },
            MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
            MouseEventKind::ScrollUp => Gesture::Wheel { up: 1, column, row },
            MouseEventKind::ScrollDown => Gesture::Wheel { up: -1, column, row },
            _ => return Ok(()),
        };
        self.state.begin_input();
        self.state.camera.let_go();
        self.drag = match gesture {
            Gesture::Press { .. } => Some(Drag { target: target.clone(), start: here }),
            _ => None,
        };
        if let Some(&(_, pane)) = panes.iter().rfind(|(area, _)| area.contains(here)) {
            self.state.desk.set_focus(pane)?;
        }
        (target.react)(self, gesture)
    }
}

/// In columns and rows.
fn distance(from: Position, to: Position) -> (i64, i64) {
    (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
}
