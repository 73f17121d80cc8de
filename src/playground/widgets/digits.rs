//! A lock's drums in their case.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::DiscRow;
use super::painter::Painter;
use super::theme::{ACTIVE, RIGHT, SELECTED, STRONG};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DigitFrame {
    /// One row, with no case.
    Bare,
    /// One row in a case.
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

pub struct DigitRow<'a> {
    /// Those that show, and the target's.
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

    /// The case is heavy round the selected drums.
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

    /// Each of `parts` is a row's left end, its filling, its joint and its right end.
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
            let drums = vec![part[1].to_string().repeat(self.disc_row.pitch - 1); discs.len()];
            let line = format!("{}{}{}", part[0], drums.join(&part[2].to_string()), part[3]);
            painter.put(area, self.disc_row.column(discs.start), row, &line, style);
        }
    }
}
