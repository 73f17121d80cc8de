//! A plan as bars, each under the discs that its move turns.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::pen::{Cut, Pen};
use super::theme::{ACTIVE, BAR_DOWN, BAR_UP, FAINT, LOST, PLAIN, SELECTED, STRONG};
use crate::draw::bars::lanes;
use crate::lock::Move;
use crate::text::{count, window};

/// The columns at the left that name each row.
pub(super) const LABELS: usize = 7;
/// Room for two brackets, a sign and a digit.
const NARROWEST_BAR: usize = 4;

/// The discs that share a row, as notes share a stave of music.
pub struct Stave {
    pub discs: Range<usize>,
    /// The columns that each disc has.
    pub pitch: usize,
}

impl Stave {
    /// That of the line at a disc's left.
    pub fn column(&self, disc: usize) -> usize {
        LABELS + (disc - self.discs.start) * self.pitch
    }

    /// That of its digit.
    pub fn middle(&self, disc: usize) -> usize {
        self.column(disc) + self.pitch.div_ceil(2)
    }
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
    /// For each bar, a name in place of its number, and a remark at its right. There may be none.
    pub notes: &'a [(String, String)],
}

/// A move's index, and where its bar was drawn.
pub(super) type Drawn = Vec<(usize, Rect)>;

impl Bars<'_> {
    pub(super) fn draw_name<A>(&self, pen: &mut Pen<A>, area: &mut Rect) {
        let name = format!("{}: {}", self.name, count(self.plan.len(), "move"));
        pen.line(area, [name.set_style(STRONG)]);
    }

    /// A numbered row for each move, with `gap` blank rows below it.
    pub(super) fn draw_listed<A>(
        &self,
        pen: &mut Pen<A>,
        area: &mut Rect,
        stave: &Stave,
        gap: usize,
    ) -> Drawn {
        let mut drawn = Vec::new();
        for index in 0..self.plan.len() {
            let row = area.cut_top(1 + gap);
            let style = if self.current == Some(index) { ACTIVE } else { FAINT };
            if let Some((name, remark)) = self.notes.get(index) {
                pen.put(row, 0, 0, name, style);
                pen.put(row, stave.column(stave.discs.end) + 2, 0, remark, PLAIN);
            } else {
                let name = if index == 0 { "move" } else { "" };
                pen.put(row, 0, 0, &format!("{name:4}{:>2}", index + 1), style);
            }
            drawn.push((index, self.draw_bar(pen, row, stave, index)));
        }
        drawn
    }

    /// In as few rows as will hold them.
    pub(super) fn draw_packed<A>(&self, pen: &mut Pen<A>, area: &mut Rect, stave: &Stave) -> Drawn {
        let lanes = lanes(self.plan, stave.discs.clone());
        let has_current =
            |lane: &Vec<usize>| self.current.is_some_and(|index| lane.contains(&index));
        let focus = lanes.iter().position(has_current).unwrap_or(0);
        let shown = window(lanes.len(), area.height.into(), focus);
        if !lanes.is_empty() {
            pen.put(*area, 0, 0, self.name, FAINT);
        }
        let mut drawn = Vec::new();
        for lane in shown.clone() {
            let row = area.cut_top(1);
            for &index in &lanes[lane] {
                drawn.push((index, self.draw_bar(pen, row, stave, index)));
            }
            if lane + 1 == shown.end && shown.len() < lanes.len() {
                pen.put(row, 0, 0, "▼ more", FAINT);
            }
        }
        drawn
    }

    fn draw_bar<A>(&self, pen: &mut Pen<A>, row: Rect, stave: &Stave, index: usize) -> Rect {
        let discs = self.plan[index].discs();
        let start = stave.column(discs.start.max(stave.discs.start));
        let end = stave.column(discs.end.min(stave.discs.end));
        // It lies between its discs' outer lines, or reaches them if it would be too narrow.
        let (start, end) =
            if end - start > NARROWEST_BAR { (start + 1, end) } else { (start, end + 1) };
        let width = end - start;

        let BarLook { open, close, style } = self.look(index);
        // An end that lies on another stave is left open.
        let open = if discs.start < stave.discs.start { '…' } else { open };
        let close = if discs.end > stave.discs.end { '…' } else { close };
        let clicks = format!("{:+}", self.plan[index].clicks()).replace("+0", "0");
        pen.put(row, start, 0, &format!("{open}{clicks:^0$}{close}", width - 2), style)
    }

    fn look(&self, index: usize) -> BarLook {
        let is_current = self.current == Some(index);
        if self.wasted.binary_search(&index).is_ok() {
            BarLook { open: if is_current { '>' } else { '!' }, close: '!', style: LOST }
        } else if is_current {
            BarLook { open: '>', close: '<', style: SELECTED }
        } else if index < self.made || self.plan[index].clicks() == 0 {
            BarLook { open: '[', close: ']', style: FAINT }
        } else {
            let style = if self.plan[index].clicks() > 0 { BAR_UP } else { BAR_DOWN };
            BarLook { open: '[', close: ']', style }
        }
    }
}

/// A bar's ends repeat what its colour says.
struct BarLook {
    open: char,
    close: char,
    style: Style,
}
