//! A lock's drums in their case, at any size, and part of the way through a click.
//!
//! A drum is a strip of digits that rise downward, so turning it up brings the next digit in from below.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::Stave;
use super::pen::Pen;
use super::theme::{ACTIVE, FAINT, RIGHT, SELECTED, STRONG};
use crate::lock::Rules;

/// Each digit is five rows of three dots, and an octal digit is a row. A dot is two cells.
const FONT: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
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
    Cased,
    /// Block digits.
    Large,
}

impl Face {
    pub fn rows(self) -> usize {
        match self {
            Self::Bare => 1,
            Self::Cased => 3,
            Self::Large => 9,
        }
    }

    /// The columns that a disc may have.
    pub fn pitches(self) -> RangeInclusive<usize> {
        if self == Self::Large { 9..=11 } else { 3..=6 }
    }
}

pub struct Drums<'a> {
    pub rules: Rules,
    /// Those that show, and the target's.
    pub digits: [&'a [u8]; 2],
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
            let Some(&digit) = self.digits[0].get(disc) else {
                pen.put(
                    area,
                    self.stave.middle(disc),
                    self.face.rows() / 2,
                    "_",
                    self.style(disc, SELECTED),
                );
                continue;
            };
            let position = f64::from(digit) + offset;
            match self.face {
                Face::Large => self.draw_large(pen, area, disc, position),
                _ => self.draw_small(pen, area, disc, position),
            }
        }
    }

    /// The case is heavy round the selected drums.
    fn draw_case<A>(&self, pen: &mut Pen<A>, area: Rect) {
        let all = self.stave.discs.clone();
        let selected = self.selected.start.max(all.start)..self.selected.end.min(all.end);
        if self.face == Face::Bare {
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
        match self.digits.map(|digits| digits.get(disc)) {
            _ if self.selected.contains(&disc) => selected,
            [now, target] if now == target => RIGHT,
            _ => STRONG,
        }
    }

    fn digit_at(&self, place: i64) -> usize {
        place.rem_euclid(self.rules.base().into()) as usize
    }

    /// Between two digits, the one that is leaving dims before the next comes.
    fn draw_small<A>(&self, pen: &mut Pen<A>, area: Rect, disc: usize, position: f64) {
        let is_between_digits = (position - position.round()).abs() > 0.25;
        let style = if is_between_digits { FAINT } else { self.style(disc, SELECTED) };
        pen.put(
            area,
            self.stave.middle(disc),
            self.face.rows() / 2,
            &self.digit_at(position.round() as i64).to_string(),
            style,
        );
    }

    fn draw_large<A>(&self, pen: &mut Pen<A>, area: Rect, disc: usize, position: f64) {
        // In rows along the strip, on which a digit and the gap below it take six.
        let top = (position * 6.0).round() as i64 - 1;
        for (row, at) in (1..self.face.rows() - 1).zip(top..) {
            let is_own = at.div_euclid(6) == position.round() as i64;
            // At rest, a slice of a neighbour would look like a fault.
            if at.rem_euclid(6) < 5 && (is_own || position.fract() != 0.0) {
                let dots = FONT[self.digit_at(at.div_euclid(6))] >> (3 * (4 - at.rem_euclid(6)));
                let line = [4, 2, 1].map(|bit| if dots & bit == 0 { "  " } else { "██" }).concat();
                pen.put(
                    area,
                    self.stave.middle(disc) - 3,
                    row,
                    &line,
                    if is_own { self.style(disc, ACTIVE) } else { FAINT },
                );
            }
        }
    }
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
