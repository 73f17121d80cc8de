//! Converts mouse events into gestures, and sends them to the mouse targets in the last frame.

use crossterm::event::MouseEventKind::{Down, Drag, ScrollDown, ScrollUp, Up};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, FrameLayout};
use crate::playground::widgets::painter::MouseTarget;
use crate::playground::widgets::{CommandResult, MouseGesture};

/// The position and the target where the mouse was last pressed or scrolled. The target stays the
/// same until the drag ends or the wheel is turned somewhere else, even if the picture changes.
#[derive(Clone)]
pub struct MouseCapture {
    target: MouseTarget<App>,
    start: Position,
    is_down: bool,
}

impl App {
    pub(super) fn mouse(&mut self, event: MouseEvent, layout: &FrameLayout) -> CommandResult {
        // When the mouse is to the left of the window or above it, the reported coordinate wraps
        // around to a large number. Treat that as 0.
        let within = |at: u16, size: u16| {
            at.cast_signed().max(0).cast_unsigned().min(size.saturating_sub(1))
        };
        let here = Position::new(
            within(event.column, self.screen.width),
            within(event.row, self.screen.height),
        );
        if matches!(event.kind, Down(_) | ScrollUp | ScrollDown) {
            self.begin_gesture(here, event.kind, layout)?;
        }
        let Some(MouseCapture { target, start, is_down }) = self.pointer.clone() else {
            return Ok(());
        };
        let (column, row) = distance(target.area.as_position(), start);
        let (right, down) = distance(start, here);
        let gesture = match event.kind {
            Down(MouseButton::Left) => MouseGesture::Press { column, row },
            ScrollUp => MouseGesture::Wheel { up: 1, column, row },
            ScrollDown => MouseGesture::Wheel { up: -1, column, row },
            Drag(MouseButton::Left) if is_down => MouseGesture::Drag { column, row, right, down },
            Up(_) if is_down => {
                self.release_pointer();
                MouseGesture::Release
            }
            _ => return Ok(()),
        };
        (target.react)(self, gesture)
    }

    fn begin_gesture(
        &mut self,
        here: Position,
        kind: MouseEventKind,
        layout: &FrameLayout,
    ) -> CommandResult {
        self.state.begin_input();
        let is_at_rest = |pointer: &MouseCapture| pointer.start == here && !pointer.is_down;
        if !matches!(kind, Down(_)) && self.pointer.as_ref().is_some_and(is_at_rest) {
            return Ok(());
        }
        self.release_pointer();
        let FrameLayout { targets, panes, .. } = layout;
        let Some(target) = targets.iter().rfind(|target| target.area.contains(here)).cloned()
        else {
            return Ok(());
        };
        self.pointer =
            Some(MouseCapture { target, start: here, is_down: kind == Down(MouseButton::Left) });
        match panes.iter().rfind(|(area, _)| area.contains(here)) {
            Some(&(_, pane)) => self.state.workspace.set_focus(pane),
            None => Ok(()),
        }
    }

    /// Ends any drag and forgets the current target, so that the next gesture finds a new one.
    pub(super) fn release_pointer(&mut self) {
        self.pointer = None;
        self.state.camera.end_drag();
    }

    pub(super) fn is_button_down(&self) -> bool {
        self.pointer.as_ref().is_some_and(|pointer| pointer.is_down)
    }
}

/// Returns the signed offset from `from` to `to`, in columns and rows.
fn distance(from: Position, to: Position) -> (i64, i64) {
    (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
}
