//! The few ways of putting things on the screen. Each clips to its area, whatever the size.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use crate::playground::layout::{cut_bottom, cut_left, cut_top, wrap};
use crate::playground::state::Replay;
use crate::playground::theme::{Role, Theme};

/// Some words, and what they mean.
pub type Run = (String, Role);

pub fn run(text: impl Into<String>, role: Role) -> Run {
    (text.into(), role)
}

pub fn width(runs: &[Run]) -> usize {
    runs.iter().map(|(text, _)| text.width()).sum()
}

pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    pub cursor: Option<Position>,
}

impl<'a> Pen<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self {
            buffer,
            theme,
            cursor: None,
        }
    }

    pub fn glyph(&mut self, area: Rect, column: usize, row: usize, glyph: char, role: Role) {
        let style = self.style(role);
        if column < area.width.into()
            && row < area.height.into()
            && let Some(cell) = self
                .buffer
                .cell_mut((area.x + column as u16, area.y + row as u16))
        {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes one row of `area`, with an ellipsis if it is cut short.
    pub fn line(&mut self, area: Rect, row: usize, runs: impl IntoIterator<Item = Run>) {
        let area = cut_top(cut_top(area.intersection(self.buffer.area), row).1, 1).0;
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for (text, role) in runs {
            let room = usize::from(area.right() - x);
            x = self
                .buffer
                .set_stringn(x, area.y, &text, room, self.style(role))
                .0;
            if text.width() > room {
                return self.glyph(area, usize::from(area.width) - 1, 0, '…', role);
            }
        }
    }

    /// Wraps `text` into `area`, and returns what is left below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, role: Role) -> Rect {
        let lines = wrap(text, area.width);
        let (used, rest) = cut_top(area, lines.len());
        let last = usize::from(used.height).saturating_sub(1);
        for (row, line) in lines.iter().enumerate().take(used.height.into()) {
            // Whatever has no row of its own joins the last, where the ellipsis shows that it is cut.
            self.line(
                used,
                row,
                [run(
                    if row == last {
                        lines[row..].join(" ")
                    } else {
                        line.clone()
                    },
                    role,
                )],
            );
        }
        rest
    }

    /// A border with a title in it.
    pub fn frame(&mut self, area: Rect, focused: bool, title: Vec<Run>) {
        let role = if focused { Role::Active } else { Role::Faint };
        let border = if focused {
            BorderType::Thick
        } else {
            BorderType::Rounded
        };
        Block::bordered()
            .border_type(border)
            .border_style(self.style(role))
            .render(area.intersection(self.buffer.area), self.buffer);
        self.in_border(cut_top(area, 1).0, title);
    }

    /// Writes into a frame's bottom border.
    pub fn caption(&mut self, area: Rect, runs: Vec<Run>) {
        if area.height > 1 {
            self.in_border(cut_bottom(area, 1).1, runs);
        }
    }

    /// Writes into a row of border, between its corners.
    pub fn in_border(&mut self, border: Rect, mut runs: Vec<Run>) {
        let room = Rect {
            width: border.width.saturating_sub(2),
            ..cut_left(border, 1).1
        };
        if !runs.is_empty() {
            runs.insert(0, run(" ", Role::Plain));
            runs.extend((width(&runs) < room.width.into()).then(|| run(" ", Role::Plain)));
            self.line(room, 0, runs);
        }
    }

    /// A replay's progress, in a frame's bottom border.
    pub fn progress(&mut self, area: Rect, replay: Replay, noun: &str, steps: usize) {
        let state = if replay.is_playing() {
            run("playing ", Role::Active)
        } else {
            run("replay ", Role::Faint)
        };
        let mut runs = vec![
            state,
            run(
                format!("{noun} {}/{steps} ", replay.step(steps)),
                Role::Plain,
            ),
        ];
        let speed = run(format!(" {}x", replay.speed()), Role::Plain);
        let length = usize::from(area.width)
            .saturating_sub(width(&runs) + speed.0.len() + 4)
            .min(40);
        let done = (replay.progress(steps) * length as f64).round() as usize;
        runs.extend([
            run("■".repeat(done), Role::Active),
            run("·".repeat(length - done), Role::Faint),
            speed,
        ]);
        self.caption(area, runs);
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Greys out what is out of date.
    pub fn fade(&mut self, area: Rect) {
        self.buffer.set_style(area, self.style(Role::Faint));
    }

    /// A style that replaces whatever a cell had.
    fn style(&self, role: Role) -> Style {
        Style::reset().patch(self.theme.style(role))
    }
}
