//! A lock's drums in their case.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::Stave;
use super::painter::Painter;
use super::theme::{ACTIVE, RIGHT, SELECTED, STRONG};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    /// One row, with no case.
    Bare,
    /// One row in a case.
    Cased,
}

impl Face {
    pub fn rows(self) -> usize {
        match self {
            Self::Bare => 1,
            Self::Cased => 3,
        }
    }
}

pub struct Drums<'a> {
    /// Those that show, and the target's.
    pub digits: [&'a [u8]; 2],
    pub stave: &'a Stave,
    pub face: Face,
    pub selected: Range<usize>,
    pub case: Style,
}

impl Drums<'_> {
    pub fn draw<A>(&self, painter: &mut Painter<A>, area: Rect) {
        self.draw_case(painter, area);
        for disc in self.stave.discs.clone() {
            let digit = self.digits[0].get(disc).map_or("_".to_owned(), u8::to_string);
            let style = match self.digits.map(|digits| digits.get(disc)) {
                _ if self.selected.contains(&disc) => SELECTED,
                [now, target] if now == target => RIGHT,
                _ => STRONG,
            };
            painter.put(area, self.stave.middle(disc), self.face.rows() / 2, &digit, style);
        }
    }

    /// The case is heavy round the selected drums.
    fn draw_case<A>(&self, painter: &mut Painter<A>, area: Rect) {
        let all = self.stave.discs.clone();
        let selected = self.selected.start.max(all.start)..self.selected.end.min(all.end);
        if self.face == Face::Bare {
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
        let rows = self.face.rows();
        for row in 0..rows {
            let part: Vec<char> =
                parts[usize::from(row > 0) + usize::from(row + 1 == rows)].chars().collect();
            let drums = vec![part[1].to_string().repeat(self.stave.pitch - 1); discs.len()];
            let line = format!("{}{}{}", part[0], drums.join(&part[2].to_string()), part[3]);
            painter.put(area, self.stave.column(discs.start), row, &line, style);
        }
    }
}
