//! Draws a plan as bars. Each bar is one move, and lies under the discs that the move turns.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::painter::{Painter, SplitRect};
use super::theme::{ACTIVE, BAR_DOWN, BAR_UP, FAINT, LOST, SELECTED, STRONG};
use crate::draw::bars::rows_of_bars;
use crate::lock::Move;
use crate::text::{count, window};

/// The number of columns at the left that are reserved for the label of each row.
pub const LABELS: usize = 7;
/// The smallest width of a bar, which has room for two brackets, a sign and a digit.
const NARROWEST_BAR: usize = 4;

/// A range of discs that are drawn side by side in one row, and the spacing between them.
pub struct DiscRow {
    pub discs: Range<usize>,
    /// The width of each disc, in columns.
    pub pitch: usize,
}

impl DiscRow {
    /// Returns the column of the dividing line at the left of a disc.
    pub fn column(&self, disc: usize) -> usize {
        LABELS + (disc - self.discs.start) * self.pitch
    }

    /// Returns the column in which a disc's digit is drawn.
    pub fn middle(&self, disc: usize) -> usize {
        self.column(disc) + self.pitch.div_ceil(2)
    }

    /// Writes `text` in a disc's column. The last character of a short text, such as `+3`, lines up
    /// with the disc's digit. A longer text is centred on that digit.
    pub fn put<A>(
        &self,
        painter: &mut Painter<A>,
        row: Rect,
        disc: usize,
        text: &str,
        style: Style,
    ) {
        painter.put(
            row,
            self.middle(disc).saturating_sub(text.chars().count() / 2),
            0,
            text,
            style,
        );
    }

    /// Packs the plan's moves into rows of bars, and returns the indices of the moves in each row.
    /// Bars in the same row are kept one disc apart if they need room for their move numbers, or if
    /// the discs are too narrow for a bar's brackets.
    pub(super) fn rows_of_bars(&self, plan: &[Move], has_numbers: bool) -> Vec<Vec<usize>> {
        rows_of_bars(
            plan,
            self.discs.clone(),
            usize::from(has_numbers || self.pitch < NARROWEST_BAR),
        )
    }
}

/// Returns the total number of clicks by which `moves` turn each of `discs`.
pub fn totals(moves: &[Move], discs: Range<usize>) -> Vec<i64> {
    let mut totals = vec![0; discs.len()];
    for step in moves {
        for disc in step.discs().filter(|disc| discs.contains(disc)) {
            totals[disc - discs.start] += i64::from(step.clicks());
        }
    }
    totals
}

/// A plan to draw as bars, with the moves that should be highlighted or dimmed.
#[derive(Clone, Copy, Default)]
pub struct PlanBars<'a> {
    pub name: &'a str,
    pub plan: &'a [Move],
    /// The number of moves at the start of the plan that have already been made. Their bars are
    /// drawn faintly.
    pub made: usize,
    pub current: Option<usize>,
    /// The indices of the wasted moves, which must be in increasing order.
    pub wasted: &'a [usize],
}

/// The bars that were drawn, each as the index of its move and its area on the screen.
pub(super) type BarAreas = Vec<(usize, Rect)>;

impl PlanBars<'_> {
    pub(super) fn draw_name<A>(&self, painter: &mut Painter<A>, area: &mut Rect) {
        let name = format!("{}: {}", self.name, count(self.plan.len(), "move"));
        painter.line(area, [name.set_style(STRONG)]);
    }

    /// Draws as many of `rows_of_bars` as fit, and returns where each bar was drawn. Each entry of
    /// `rows_of_bars` lists the indices of the moves in one row. If `has_numbers` is true, each bar
    /// has its move's number in front of it.
    pub(super) fn draw_rows<A>(
        &self,
        painter: &mut Painter<A>,
        area: &mut Rect,
        disc_row: &DiscRow,
        rows_of_bars: &[Vec<usize>],
        has_numbers: bool,
    ) -> BarAreas {
        let has_current =
            |bar_row: &Vec<usize>| self.current.is_some_and(|index| bar_row.contains(&index));
        let focus = rows_of_bars.iter().position(has_current).unwrap_or(0);
        let shown = window(rows_of_bars.len(), area.height.into(), focus);
        if !rows_of_bars.is_empty() {
            painter.put(*area, 0, 0, if has_numbers { "move" } else { self.name }, FAINT);
        }
        let mut drawn = Vec::new();
        for bar_row in shown.clone() {
            let row = area.cut_top(1);
            for &index in &rows_of_bars[bar_row] {
                let bar = self.draw_bar(painter, row, disc_row, index);
                let number = (index + 1).to_string();
                if has_numbers && number.len() < disc_row.pitch {
                    let column =
                        usize::from(bar.x.saturating_sub(row.x)).saturating_sub(number.len());
                    let style = if self.current == Some(index) { ACTIVE } else { FAINT };
                    painter.put(row, column, 0, &number, style);
                }
                drawn.push((index, bar));
            }
            if bar_row + 1 == shown.end && shown.len() < rows_of_bars.len() {
                painter.put(row, 0, 0, "▼ more", FAINT);
            }
        }
        drawn
    }

    pub fn draw_bar<A>(
        &self,
        painter: &mut Painter<A>,
        row: Rect,
        disc_row: &DiscRow,
        index: usize,
    ) -> Rect {
        let discs = self.plan[index].discs();
        let start = disc_row.column(discs.start.max(disc_row.discs.start));
        let end = disc_row.column(discs.end.min(disc_row.discs.end));
        // Adjust the ends so that they are the same distance from the bar's first and last digits,
        // however many discs the bar covers.
        let start = start + usize::from(disc_row.pitch > NARROWEST_BAR);
        let end = end + usize::from(disc_row.pitch < NARROWEST_BAR);
        let width = end - start;

        let BarStyle { open, close, style } = self.bar_style(index);
        // If the bar continues past either end of this row of discs, draw `…` at that end in place
        // of a bracket.
        let open = if discs.start < disc_row.discs.start { '…' } else { open };
        let close = if discs.end > disc_row.discs.end { '…' } else { close };
        let clicks = format!("{:+}", self.plan[index].clicks()).replace("+0", "0");
        let inside = if discs.len() > 1 && width > 7 {
            format!("{:─^1$}", format!(" {clicks} "), width - 2)
        } else {
            format!("{clicks:^0$}", width - 2)
        };
        painter.put(row, start, 0, &format!("{open}{inside}{close}"), style)
    }

    fn bar_style(&self, index: usize) -> BarStyle {
        let is_current = self.current == Some(index);
        if self.wasted.binary_search(&index).is_ok() {
            BarStyle { open: if is_current { '>' } else { '!' }, close: '!', style: LOST }
        } else if is_current {
            BarStyle { open: '>', close: '<', style: SELECTED }
        } else if index < self.made || self.plan[index].clicks() == 0 {
            BarStyle { open: '[', close: ']', style: FAINT }
        } else {
            let style = if self.plan[index].clicks() > 0 { BAR_UP } else { BAR_DOWN };
            BarStyle { open: '[', close: ']', style }
        }
    }
}

/// The colour of a bar and the characters at its ends. The characters mark a current or wasted
/// move, so that those can be recognised without colour.
struct BarStyle {
    open: char,
    close: char,
    style: Style,
}
