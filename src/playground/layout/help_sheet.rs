//! The help, set in as many columns as the screen has room for.

use ratatui::layout::{Margin, Rect};

use super::{Screen, cut_left};
use crate::playground::help::{HelpLine, lines};
use crate::playground::state::{Dialog, State};

const COLUMN_WIDTH: u16 = 72;
const GUTTER: u16 = 3;

pub struct HelpSheet {
    /// With its border.
    pub area: Rect,
    pub columns: Vec<Rect>,
    pub lines: Vec<HelpLine>,
}

impl HelpSheet {
    pub fn of(state: &State) -> Self {
        let area = Screen::of(state).above_footer();
        let mut rest = area.inner(Margin::new(2, 1));
        let count = (rest.width / COLUMN_WIDTH).max(1);
        let width = usize::from(rest.width.saturating_sub(GUTTER * (count - 1)) / count);
        let column = |_| {
            let column = cut_left(rest, width).0;
            rest = cut_left(rest, width + usize::from(GUTTER)).1;
            column
        };
        let context = state
            .dialog
            .as_ref()
            .map_or(state.pane_context(), Dialog::context);
        Self {
            area,
            columns: (0..count).map(column).collect(),
            lines: lines(context, state.lock.rules, width.max(1)),
        }
    }

    /// How many lines show at once.
    pub fn page(&self) -> usize {
        self.columns
            .iter()
            .map(|column| usize::from(column.height))
            .sum()
    }

    /// The scroll at which the last line shows.
    pub fn last_scroll(&self) -> usize {
        self.lines.len().saturating_sub(self.page())
    }
}
