//! Which discs of a long lock show, and the strip that says where they are in the whole.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::outcome::Outcome;
use super::pen::{Cut, Gesture, Pen};
use super::theme::{ACTIVE, FAINT, STRONG};
use crate::lock::Move;

/// Its copies share one position, so a click on the strip can move it.
#[derive(Clone, Default)]
pub struct DiscWindow(Rc<RefCell<Looking>>);

#[derive(Default)]
struct Looking {
    /// `None` until there is something to open on.
    first: Option<usize>,
    /// How many discs showed in the last frame, if that was not all of them.
    room: Option<usize>,
    /// The window goes after this only when it changes, so the user can look elsewhere.
    followed: Option<Range<usize>>,
}

impl DiscWindow {
    /// `room` of the `discs`. It moves only if `follow` would be out of sight.
    pub(super) fn place(
        &self,
        discs: usize,
        room: usize,
        follow: Option<Range<usize>>,
    ) -> Range<usize> {
        let mut sight = self.0.borrow_mut();
        let last_first = discs.saturating_sub(room);
        let room_now = (room < discs).then_some(room);
        if let Some(wanted) = &follow
            && (follow != sight.followed || room_now != sight.room)
        {
            let is_in_sight = sight.first.is_some_and(|first| {
                first.min(last_first) <= wanted.start && wanted.end <= first + room
            });
            if !is_in_sight {
                sight.first = Some(wanted.start.saturating_sub(room / 4).min(last_first));
            }
        }
        sight.followed = follow;
        sight.room = room_now;
        sight.first = sight.first.map(|first| first.min(last_first));
        let first = sight.first.unwrap_or(0);
        first..discs.min(first + room)
    }

    pub(super) fn is_placed(&self) -> bool {
        self.0.borrow().first.is_some()
    }

    /// By half of what shows.
    pub fn shift(&self, by: isize) -> Outcome {
        let mut sight = self.0.borrow_mut();
        let room = sight.room.ok_or("The whole lock is in sight.")?;
        sight.first =
            Some(sight.first.unwrap_or(0).saturating_add_signed(by * room.div_ceil(2) as isize));
        Ok(())
    }

    pub fn hides_discs(&self) -> bool {
        self.0.borrow().room.is_some()
    }

    /// A cell has `.` for no move, `:` for some, and `#` for at least as many as it has discs.
    pub(super) fn draw_strip<A>(
        &self,
        pen: &mut Pen<A>,
        mut row: Rect,
        discs: usize,
        shown: Range<usize>,
        plan: &[Move],
    ) {
        pen.word(&mut row, "1 ", FAINT);
        let last = format!(" {discs}");
        let cells = usize::from(row.width).saturating_sub(last.len() + "[]".len()).clamp(1, discs);
        let cell_of = |disc: usize| disc * cells / discs;
        let mut moves = vec![0; cells];
        for step in plan {
            moves[cell_of(step.discs().start)] += 1;
        }

        let (window, middle) = (self.clone(), shown.len() / 2);
        pen.on(row.clone().cut_left(cells + 2), move |_, gesture| {
            let column = match gesture {
                Gesture::Press { column, .. } => column,
                Gesture::Drag { column, right, .. } => column + right,
                Gesture::Wheel { up, .. } => return window.shift(-up),
                _ => return Ok(()),
            };
            let disc = column.max(0) as usize * discs / (cells + 1);
            window.0.borrow_mut().first = Some(disc.saturating_sub(middle));
            Ok(())
        });
        for (cell, &moves) in moves.iter().enumerate() {
            if cell == cell_of(shown.start) {
                pen.word(&mut row, "[", ACTIVE);
            }
            let (mark, style) = match moves {
                0 => (".", FAINT),
                _ if moves < discs / cells => (":", STRONG),
                _ => ("#", STRONG),
            };
            pen.word(&mut row, mark, style);
            if cell == cell_of(shown.end - 1) {
                pen.word(&mut row, "]", ACTIVE);
            }
        }
        pen.word(&mut row, &last, FAINT);
    }
}
