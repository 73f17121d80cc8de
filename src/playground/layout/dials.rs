//! Which discs the dials show, and where.

use std::ops::Range;

use ratatui::layout::Rect;

use super::{Screen, cut_top, inside};
use crate::playground::state::{Drag, LockView, Pane, State};

pub struct Dials {
    /// Their rows of the plan's pane.
    pub area: Rect,
    /// The rest of that pane.
    pub below: Rect,
    /// The indices of the discs that show.
    pub discs: Range<usize>,
    /// The columns from one disc to the next.
    pub pitch: usize,
    /// How many digits show on each side of the current one.
    pub neighbours: i8,
}

impl Dials {
    /// The width of the rows' labels.
    pub const LABELS: usize = 6;
    /// The disc numbers, two borders, the current digits, the marks and the target.
    const FIXED_ROWS: usize = 6;

    pub fn of(state: &State) -> Option<Self> {
        let pane = inside(Screen::of(state).pane(Pane::Plan)?);
        let side = &state.lock;
        let (lock, plan) = side.shown();
        let room = usize::from(pane.width).saturating_sub(Self::LABELS + 2);
        let pitch = [6, 4]
            .into_iter()
            .find(|pitch| pitch * lock.discs() <= room)
            .unwrap_or(3);
        let shown = (room / pitch).clamp(1, lock.discs());

        let focus = match &side.hand {
            Some(hand) if side.view == LockView::Hand => hand.discs.start,
            _ => plan
                .get(side.replay.step(plan.len()))
                .or(plan.last())
                .filter(|_| !state.answers_hidden)
                .map_or(0, |step| step.discs().start),
        };
        // A page at a time, so that the dials hold still while a move rolls.
        let page = shown.saturating_sub(lock.rules().span().into()).max(1);
        let first = match state.drag {
            Some(Drag::Discs { first_shown, .. }) => first_shown,
            _ => (focus / page * page).saturating_sub(usize::from(page > 1)),
        };
        let first = first.min(lock.discs() - shown);
        let neighbours = match pane.height {
            0..12 => 0,
            12..26 => 1,
            _ => 2,
        };
        let (area, below) = cut_top(pane, Self::FIXED_ROWS + 2 * neighbours as usize);
        Some(Self {
            area,
            below,
            discs: first..first + shown,
            pitch,
            neighbours,
        })
    }

    /// The disc nearest to a column of the screen.
    pub fn disc_at(&self, column: u16) -> usize {
        let offset =
            usize::from(column).saturating_sub(usize::from(self.area.x) + Self::LABELS + 1);
        (self.discs.start + offset / self.pitch).min(self.discs.end - 1)
    }
}
