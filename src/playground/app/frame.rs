//! Drawing a frame, and starting each event from what the screen shows.
//!
//! Drawing is a function of the state. An event such as a click, or a key that scrolls, needs to
//! know where things are on the screen, so the app lays out a frame itself if nobody has drawn the
//! current state. The result is the same whether or not frames are drawn between events.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::App;
use super::dialog::Dialog;
use crate::playground::widgets::painter::{MouseTarget, ScrollPositions};
use crate::playground::work::Pane;

/// One drawn screen: its cells, the position of the cursor, and its layout.
pub struct Frame {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
    pub layout: FrameLayout,
}

/// The positions of things in a frame. In both lists, later items are on top of earlier ones.
#[derive(Default)]
pub struct FrameLayout {
    pub targets: Vec<MouseTarget<App>>,
    /// The area of each pane. Clicking or scrolling in a pane gives it the focus.
    pub panes: Vec<(Rect, Pane)>,
    pub scrolled: ScrollPositions,
}

impl App {
    /// Draws a frame, and returns its cells and the position of the cursor.
    pub fn draw(&mut self) -> (Buffer, Option<Position>) {
        let Frame { buffer, cursor, layout } = (self.state.registry.draw)(self);
        self.layout = Some(layout);
        (buffer, cursor)
    }

    /// Returns the layout of the current state, drawing a frame first if necessary. Also copies the
    /// scroll positions of that frame into the state, so that scrolling continues from what the
    /// user sees.
    pub(super) fn take_layout(&mut self) -> FrameLayout {
        let layout = self.layout.take().unwrap_or_else(|| (self.state.registry.draw)(self).layout);
        let ScrollPositions { chain, discs, note, report, pager, .. } = layout.scrolled.clone();
        let state = &mut self.state;
        state.camera.last_drawing = chain;
        state.window = discs.unwrap_or_else(|| state.window.clone());
        state.note_scroll = note;
        state.report_scroll = report;
        if let Some(Dialog::Pager(open)) = state.dialogs.last_mut() {
            open.scroll = pager;
        }
        layout
    }
}
