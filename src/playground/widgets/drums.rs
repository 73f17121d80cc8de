//! A lock's drums in their case, at any size, and part of the way through a click.
//!
//! A drum is a strip of digits that rise downward, so turning it up brings the next digit in from below.

use std::ops::Range;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::Stave;
use super::pen::Pen;
use super::theme::{ACTIVE, FAINT, RIGHT, SELECTED, STRONG};
use crate::lock::Lock;
use crate::text::joined;

const GLYPHS: &str = "0123456789+-=";
/// Each of those is five rows of three dots, and an octal digit is a row.
const FONT: [u16; 13] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
    0o02720, 0o00700, 0o07070,
];
const CLICK_TIME: Duration = Duration::from_millis(130);

/// How many clicks the drums still have to roll, to show what the player has turned them to.
#[derive(Clone, Copy, Default)]
pub struct Roll(f64);

impl Roll {
    pub fn add(&mut self, clicks: i8) {
        self.0 += f64::from(clicks);
    }

    pub fn is_moving(self) -> bool {
        self.0 != 0.0
    }

    /// How far the drums are past their digits.
    pub fn offset(self) -> f64 {
        -self.0
    }

    /// It hurries when it is several clicks behind.
    pub fn advance(&mut self, time: Duration) {
        let left = self.0.abs();
        let rolled = time.div_duration_f64(CLICK_TIME) * left.ceil();
        self.0 = (left - rolled).max(0.0).copysign(self.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    /// One row, with no case.
    Bare,
    /// One row in a case.
    Window,
    /// With the digit above and the digit below.
    Drum,
    /// Block digits. A dot is so many columns wide, and so many half rows high.
    Large(usize),
}

impl Face {
    pub fn rows(self) -> usize {
        match self {
            Self::Bare => 1,
            Self::Window => 3,
            Self::Drum => 5,
            Self::Large(dot) => 2 + digit_rows(dot) + 2 * margin_rows(dot),
        }
    }
}

pub fn digit_rows(dot: usize) -> usize {
    (5 * dot).div_ceil(2)
}

fn margin_rows(dot: usize) -> usize {
    dot.div_ceil(2)
}

pub struct Drums<'a> {
    pub lock: &'a Lock,
    pub stave: &'a Stave,
    pub face: Face,
    pub selected: Range<usize>,
    /// The clicks by which the selected drums are past their digits.
    pub offset: f64,
    pub case: Style,
}

impl Drums<'_> {
    pub fn draw<A>(&self, pen: &mut Pen<A>, area: Rect) {
        self.draw_case(pen, area);
        for disc in self.stave.discs.clone() {
            let offset = if self.selected.contains(&disc) { self.offset } else { 0.0 };
            let position = f64::from(self.lock.current()[disc]) + offset;
            match self.face {
                Face::Large(dot) => self.draw_large(pen, area, disc, position, dot),
                _ => self.draw_small(pen, area, disc, position),
            }
        }
    }

    /// The case is heavy round the selected drums.
    fn draw_case<A>(&self, pen: &mut Pen<A>, area: Rect) {
        let all = self.stave.discs.clone();
        let selected = self.selected.start.max(all.start)..self.selected.end.min(all.end);
        if self.face == Face::Bare {
            pen.put(area, self.stave.column(all.start), 0, "[", FAINT);
            pen.put(area, self.stave.column(all.end), 0, "]", FAINT);
            return;
        }
        self.draw_frame(pen, area, all, ["╭─┬╮", "│ ││", "╰─┴╯"], self.case);
        if !selected.is_empty() {
            self.draw_frame(pen, area, selected, ["┏━┯┓", "┃ │┃", "┗━┷┛"], ACTIVE);
        }
    }

    /// Each of `parts` is a row's left end, its filling, its joint and its right end.
    fn draw_frame<A>(
        &self,
        pen: &mut Pen<A>,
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
            pen.put(area, self.stave.column(discs.start), row, &line, style);
        }
    }

    fn style(&self, disc: usize, selected: Style) -> Style {
        match self.lock.need(disc) {
            _ if self.selected.contains(&disc) => selected,
            0 => RIGHT,
            _ => STRONG,
        }
    }

    fn digit_at(&self, place: i64) -> usize {
        place.rem_euclid(self.lock.rules().base().into()) as usize
    }

    fn draw_small<A>(&self, pen: &mut Pen<A>, area: Rect, disc: usize, position: f64) {
        let nearest = position.round() as i64;
        let middle = self.face.rows() / 2;
        let mut put = |row: usize, place: i64, style| {
            pen.put(area, self.stave.middle(disc), row, &self.digit_at(place).to_string(), style);
        };

        let is_between_digits = (position - position.round()).abs() > 0.25;
        if is_between_digits && self.face != Face::Bare {
            put(middle - 1, position.floor() as i64, ACTIVE);
            put(middle + 1, position.ceil() as i64, ACTIVE);
            return;
        }
        put(middle, nearest, self.style(disc, SELECTED));
        if self.face == Face::Drum {
            put(middle - 1, nearest - 1, FAINT);
            put(middle + 1, nearest + 1, FAINT);
        }
    }

    fn draw_large<A>(&self, pen: &mut Pen<A>, area: Rect, disc: usize, position: f64, dot: usize) {
        // In half rows along the strip, on which a digit and the gap below it take six dots.
        let period = 6 * dot as i64;
        let top = (position * period as f64).round() as i64 - 2 * margin_rows(dot) as i64;
        let own = self.style(disc, ACTIVE);
        for row in 0..self.face.rows() - 2 {
            let halves = [0, 1].map(|half| top + 2 * row as i64 + half);
            let dots = halves.map(|at| {
                dots_of(self.digit_at(at.div_euclid(period)), at.rem_euclid(period) as usize / dot)
            });
            let inked = if dots[0] == 0 { halves[1] } else { halves[0] };
            let is_own = inked.div_euclid(period) == position.round() as i64;
            // At rest, a slice of a neighbour would look like a fault.
            if !is_own && position.fract() == 0.0 {
                continue;
            }
            let column = self.stave.middle(disc) - 3 * dot / 2;
            pen.put(area, column, row + 1, &blocks(dots, dot), if is_own { own } else { FAINT });
        }
    }
}

/// Digits and signs in blocks, with their middle at `middle`.
pub fn draw_large_text<A>(
    pen: &mut Pen<A>,
    area: Rect,
    middle: usize,
    text: &str,
    dot: usize,
    style: Style,
) {
    let glyphs: Vec<_> = text.chars().filter_map(|glyph| GLYPHS.find(glyph)).collect();
    for row in 0..digit_rows(dot) {
        let part =
            |&glyph: &usize| blocks([0, 1].map(|half| dots_of(glyph, (2 * row + half) / dot)), dot);
        let line = joined(glyphs.iter().map(part), &" ".repeat(dot));
        pen.put(area, middle.saturating_sub(line.chars().count() / 2), row, &line, style);
    }
}

/// One row of a digit, as three bits. Below the digit there are none.
fn dots_of(digit: usize, row: usize) -> u16 {
    4_usize.checked_sub(row).map_or(0, |rows_below| FONT[digit] >> (3 * rows_below) & 0o7)
}

/// Two rows of dots as one row of text.
fn blocks([upper, lower]: [u16; 2], dot: usize) -> String {
    let glyph = |bit| {
        [" ", "▀", "▄", "█"][usize::from(upper & bit != 0) + 2 * usize::from(lower & bit != 0)]
    };
    [4, 2, 1].map(|bit| glyph(bit).repeat(dot)).concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_comes_to_rest_without_passing_its_digit() {
        let mut roll = Roll::default();
        roll.add(-3);
        let offsets = std::iter::from_fn(|| {
            roll.advance(Duration::from_millis(33));
            roll.is_moving().then(|| roll.offset())
        });
        let offsets: Vec<_> = offsets.take(100).collect();
        assert!((3..10).contains(&offsets.len()), "{offsets:?}");
        assert!(offsets.is_sorted_by(|earlier, later| earlier > later && *later > 0.0));
    }
}
