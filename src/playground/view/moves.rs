//! A list of moves, each with the lock after it.

use ratatui::layout::Rect;

use super::pen::{Pen, Run, run, width};
use crate::lock::{Lock, Move};
use crate::playground::layout::window;
use crate::playground::theme::Role;

/// What a row shows of the lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Digits,
    /// The clicks still needed, the short way.
    Needs,
}

pub struct MoveList<'a> {
    pub lock: &'a Lock,
    pub plan: &'a [Move],
    /// The index of the move to keep in view. It is marked as next if `has_cursor`.
    pub focus: usize,
    pub has_cursor: bool,
    pub mistake: Option<usize>,
    pub column: Column,
}

impl MoveList<'_> {
    pub fn draw(&self, pen: &mut Pen, area: Rect) {
        // Needs are read against the start, so that gets a row.
        let first_row = usize::from(self.column == Column::Needs);
        let shown = window(
            self.plan.len(),
            usize::from(area.height).saturating_sub(first_row),
            self.focus,
        );
        let numbers = self.plan.len().to_string().len();
        let name = |step: Move| {
            if self.column == Column::Digits && area.width >= 34 {
                step.named_group()
            } else {
                step.group()
            }
        };
        let names = self.plan[shown.clone()]
            .iter()
            .map(|&step| name(step).len())
            .max()
            .unwrap_or(0);
        // Needs bring their own space, and two lists of them must share 80 columns.
        let pad = if self.column == Column::Digits {
            " "
        } else {
            ""
        };
        let label_width = numbers + names + 6 + 2 * pad.len();

        let pitch = if self.column == Column::Needs { 3 } else { 1 };
        let room = usize::from(area.width).saturating_sub(label_width) / pitch;
        let room = if room >= self.lock.discs() {
            room
        } else {
            room.saturating_sub(2_usize.div_ceil(pitch))
        };
        let centre = self
            .plan
            .get(self.focus)
            .or(self.plan.last())
            .map_or(0, |step| step.first());
        let discs = window(self.lock.discs(), room, centre);

        let mut lock = self.lock.after(&self.plan[..shown.start]);
        if self.column == Column::Needs {
            let label = run(format!("{:>1$}", "need", label_width), Role::Faint);
            pen.line(
                area,
                0,
                std::iter::once(label).chain(self.discs(&lock, discs.clone(), None)),
            );
        }
        for (row, index) in shown.enumerate() {
            let step = self.plan[index];
            lock.turn(step);
            let is_next = self.has_cursor && index == self.focus;
            let role = match () {
                () if self.mistake == Some(index) => Role::Wrong,
                () if is_next => Role::Active,
                () => Role::Plain,
            };
            let (cursor, flag) = (
                if is_next { '>' } else { ' ' },
                if self.mistake == Some(index) {
                    '!'
                } else {
                    ' '
                },
            );
            let mut runs = vec![run(
                format!(
                    "{cursor}{pad}{:numbers$}{flag} {:names$} {:+}{pad}",
                    index + 1,
                    name(step),
                    step.clicks()
                ),
                role,
            )];
            debug_assert_eq!(width(&runs), label_width);
            runs.extend(self.discs(&lock, discs.clone(), Some(step)));
            pen.line(area, first_row + row, runs);
        }
    }

    fn discs(&self, lock: &Lock, discs: std::ops::Range<usize>, step: Option<Move>) -> Vec<Run> {
        let disc = |disc: usize| {
            let text = match (self.column, lock.rules().short_way(lock.need(disc))) {
                (Column::Digits, _) => lock.current()[disc].to_string(),
                (Column::Needs, 0) => "  =".to_owned(),
                (Column::Needs, clicks) => format!("{clicks:+3}"),
            };
            let role = match step {
                Some(step) if step.discs().contains(&disc) => Role::Changed,
                Some(_) => Role::Faint,
                None => Role::Plain,
            };
            (text, role)
        };
        let more = |is_cut: bool| is_cut.then(|| run("…", Role::Faint));
        more(discs.start > 0)
            .into_iter()
            .chain(discs.clone().map(disc))
            .chain(more(discs.end < lock.discs()))
            .collect()
    }
}
