//! A plan as bars, each under the discs that its move turns.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::painter::{Painter, SplitRect};
use super::theme::{ACTIVE, BAR_DOWN, BAR_UP, FAINT, LOST, SELECTED, STRONG};
use crate::draw::bars::rows_of_bars;
use crate::lock::Move;
use crate::text::{count, window};

/// The columns at the left that name each row.
pub const LABELS: usize = 7;
/// Room for two brackets, a sign and a digit.
const NARROWEST_BAR: usize = 4;

/// The discs that share a row, as notes share a stave of music.
pub struct DiscRow {
    pub discs: Range<usize>,
    /// The columns that each disc has.
    pub pitch: usize,
}

impl DiscRow {
    /// That of the line at a disc's left.
    pub fn column(&self, disc: usize) -> usize {
        LABELS + (disc - self.discs.start) * self.pitch
    }

    /// That of its digit.
    pub fn middle(&self, disc: usize) -> usize {
        self.column(disc) + self.pitch.div_ceil(2)
    }

    /// Writes a number so that its last digit is under the disc's, or in the middle if it is long.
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

    /// The moves in each row of bars, when as few rows as possible are used. A bar needs an empty
    /// disc before it to have room for its number, or if discs are too narrow for its brackets.
    pub(super) fn rows_of_bars(&self, plan: &[Move], has_numbers: bool) -> Vec<Vec<usize>> {
        rows_of_bars(
            plan,
            self.discs.clone(),
            usize::from(has_numbers || self.pitch < NARROWEST_BAR),
        )
    }
}

/// How far these moves turn each of `discs`, in all.
pub fn totals(moves: &[Move], discs: Range<usize>) -> Vec<i64> {
    let mut totals = vec![0; discs.len()];
    for step in moves {
        for disc in step.discs().filter(|disc| discs.contains(disc)) {
            totals[disc - discs.start] += i64::from(step.clicks());
        }
    }
    totals
}

#[derive(Clone, Copy, Default)]
pub struct Bars<'a> {
    pub name: &'a str,
    pub plan: &'a [Move],
    /// So many moves are past, and faint.
    pub made: usize,
    pub current: Option<usize>,
    /// Indices, in order.
    pub wasted: &'a [usize],
}

/// A move's index, and where its bar was drawn.
pub(super) type BarAreas = Vec<(usize, Rect)>;

impl Bars<'_> {
    pub(super) fn draw_name<A>(&self, painter: &mut Painter<A>, area: &mut Rect) {
        let name = format!("{}: {}", self.name, count(self.plan.len(), "move"));
        painter.line(area, [name.set_style(STRONG)]);
    }

    /// Draws a row for each of `lanes`, which lists the moves in that row. Each bar has its number
    /// before it if `has_numbers`.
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
        // Its ends are the same distance from its outer digits, however many discs it has.
        let start = start + usize::from(disc_row.pitch > NARROWEST_BAR);
        let end = end + usize::from(disc_row.pitch < NARROWEST_BAR);
        let width = end - start;

        let BarStyle { open, close, style } = self.look(index);
        // An end that lies on another stave is left open.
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

    fn look(&self, index: usize) -> BarStyle {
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

/// A bar's ends repeat what its colour says.
struct BarStyle {
    open: char,
    close: char,
    style: Style,
}
