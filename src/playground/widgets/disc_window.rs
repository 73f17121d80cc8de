//! Tracks which discs of a long lock are on the screen, and draws the strip that shows where those
//! discs are in the whole lock.

use std::ops::Range;

use ratatui::layout::Rect;

use super::outcome::CommandResult;
use super::painter::{MouseGesture, Painter, SplitRect};
use super::theme::{ACTIVE, FAINT, STRONG};
use crate::lock::Move;

/// A function that returns the app's [`DiscWindow`], so that a mouse handler can scroll it.
pub type WindowAccessor<A> = fn(&mut A) -> &mut DiscWindow;

/// The scroll position of a lock that has too many discs to fit on the screen.
#[derive(Clone, Default)]
pub struct DiscWindow {
    /// The index of the first visible disc. This is `None` until the window has been scrolled, or
    /// has had a cursor or a move to show.
    first: Option<usize>,
    /// The number of visible discs, or `None` if the whole lock fits.
    room: Option<usize>,
    /// The discs that the window was last asked to show. The window scrolls by itself only when
    /// these discs or its size change, so that the user can scroll away from them.
    followed: Option<Range<usize>>,
}

impl DiscWindow {
    /// Returns this window, resized to show `room` discs of a lock that has `discs` discs. The
    /// window scrolls to the discs in `follow` if they would be off the screen, but only if
    /// `follow` or the window's size has changed.
    pub(super) fn fitted(&self, discs: usize, room: usize, follow: Option<Range<usize>>) -> Self {
        let last_first = discs.saturating_sub(room);
        let mut first = self.first.map(|first| first.min(last_first));
        let limited_room = (room < discs).then_some(room);
        if let Some(wanted) = &follow
            && (follow != self.followed || limited_room != self.room)
            && first.is_none_or(|first| wanted.start < first || first + room < wanted.end)
        {
            first = Some(wanted.start.saturating_sub(room / 4).min(last_first));
        }
        Self { first, room: limited_room, followed: follow }
    }

    pub(super) fn shown(&self, discs: usize) -> Range<usize> {
        let first = self.first.unwrap_or(0);
        first..first + self.room.unwrap_or(discs)
    }

    pub(super) fn is_placed(&self) -> bool {
        self.first.is_some()
    }

    /// Scrolls the window by half of its width for each unit of `by`. A negative `by` scrolls left.
    pub fn shift(&mut self, by: isize) -> CommandResult {
        let half = self.room.ok_or("The whole lock is already on the screen.")?.div_ceil(2);
        self.first = Some(self.first.unwrap_or(0).saturating_add_signed(by * half as isize));
        Ok(())
    }

    pub fn hides_discs(&self) -> bool {
        self.room.is_some()
    }

    /// Draws a one-row overview of the whole lock, with brackets around the visible part. Each cell
    /// stands for several discs. A cell shows `.` if no move starts at its discs, `#` if at least
    /// as many moves start there as it has discs, and `:` otherwise.
    pub(super) fn draw_strip<A: 'static>(
        &self,
        painter: &mut Painter<A>,
        mut row: Rect,
        discs: usize,
        plan: &[Move],
        window_in: WindowAccessor<A>,
    ) {
        let shown = self.shown(discs);
        painter.word(&mut row, "1 ", FAINT);
        let last = format!(" {discs}");
        let cells = usize::from(row.width).saturating_sub(last.len() + "[]".len()).clamp(1, discs);
        let cell_of = |disc: usize| disc * cells / discs;
        let mut moves = vec![0; cells];
        for step in plan {
            moves[cell_of(step.discs().start)] += 1;
        }

        let middle = shown.len() / 2;
        painter.on_mouse(row.clone().cut_left(cells + 2), move |app, gesture| {
            let column = match gesture {
                MouseGesture::Press { column, .. } => column,
                MouseGesture::Drag { column, right, .. } => column + right,
                MouseGesture::Wheel { up, .. } => return window_in(app).shift(-up),
                _ => return Ok(()),
            };
            let disc = column.max(0) as usize * discs / (cells + 1);
            window_in(app).first = Some(disc.saturating_sub(middle));
            Ok(())
        });
        for (cell, &moves) in moves.iter().enumerate() {
            if cell == cell_of(shown.start) {
                painter.word(&mut row, "[", ACTIVE);
            }
            let (mark, style) = match moves {
                0 => (".", FAINT),
                _ if moves < discs / cells => (":", STRONG),
                _ => ("#", STRONG),
            };
            painter.word(&mut row, mark, style);
            if cell == cell_of(shown.end - 1) {
                painter.word(&mut row, "]", ACTIVE);
            }
        }
        painter.word(&mut row, &last, FAINT);
    }
}
