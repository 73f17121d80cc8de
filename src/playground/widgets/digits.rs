//! Draws a row of a lock's digits, and the case (the box) around them.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::DiscRow;
use super::painter::Painter;
use super::theme::{ACTIVE, RIGHT, SELECTED, STRONG};

/// Says whether a row of digits is drawn with a case around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DigitFrame {
    /// The digits are drawn alone, and take one row.
    Bare,
    /// The digits are drawn inside a case, and take three rows.
    Cased,
}

impl DigitFrame {
    pub fn rows(self) -> usize {
        match self {
            Self::Bare => 1,
            Self::Cased => 3,
        }
    }
}

/// A widget that draws the current digits of one row of discs.
pub struct DigitRow<'a> {
    /// The lock's current digits, and then its target digits. Only the current digits are drawn. A
    /// digit that matches its target has a different colour.
    pub digits: [&'a [u8]; 2],
    pub disc_row: &'a DiscRow,
    pub frame: DigitFrame,
    pub selected: Range<usize>,
    pub case: Style,
}

impl DigitRow<'_> {
    pub fn draw<A>(&self, painter: &mut Painter<A>, area: Rect) {
        self.draw_case(painter, area);
        for disc in self.disc_row.discs.clone() {
            let digit = self.digits[0].get(disc).map_or("_".to_owned(), u8::to_string);
            let style = match self.digits.map(|digits| digits.get(disc)) {
                _ if self.selected.contains(&disc) => SELECTED,
                [now, target] if now == target => RIGHT,
                _ => STRONG,
            };
            painter.put(area, self.disc_row.middle(disc), self.frame.rows() / 2, &digit, style);
        }
    }

    /// Draws the case around the digits, with thick lines around the selected discs.
    fn draw_case<A>(&self, painter: &mut Painter<A>, area: Rect) {
        let all = self.disc_row.discs.clone();
        let selected = self.selected.start.max(all.start)..self.selected.end.min(all.end);
        if self.frame == DigitFrame::Bare {
            return;
        }
        self.draw_frame(painter, area, all, ["╭─┬╮", "│ ││", "╰─┴╯"], self.case);
        if !selected.is_empty() {
            self.draw_frame(painter, area, selected, ["┏━┯┓", "┃ │┃", "┗━┷┛"], ACTIVE);
        }
    }

    /// Draws a box around `discs`. `parts` has the characters for the top, middle and bottom rows.
    /// Each has four: the left end, the fill, the divider between two discs, and the right end.
    fn draw_frame<A>(
        &self,
        painter: &mut Painter<A>,
        area: Rect,
        discs: Range<usize>,
        parts: [&str; 3],
        style: Style,
    ) {
        let rows = self.frame.rows();
        for row in 0..rows {
            let part: Vec<char> =
                parts[usize::from(row > 0) + usize::from(row + 1 == rows)].chars().collect();
            let segments = vec![part[1].to_string().repeat(self.disc_row.pitch - 1); discs.len()];
            let line = format!("{}{}{}", part[0], segments.join(&part[2].to_string()), part[3]);
            painter.put(area, self.disc_row.column(discs.start), row, &line, style);
        }
    }
}
