//! One meaning for each colour, and no meaning that rests on colour alone.
//!
//! The colours are mid-tones from the 256, which read on dark and on light backgrounds alike.
//! The terminal's own sixteen do not: some themes make one of them the background.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn on(ground: u8, text: u8) -> Style {
    ink(text).bg(Color::Indexed(ground))
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.add_modifier(Modifier::BOLD);
/// Labels, borders and what is past.
pub const FAINT: Style = ink(244);
/// Where the action is: the focus, or a key to press.
pub const ACTIVE: Style = ink(32).add_modifier(Modifier::BOLD);
pub const SELECTED: Style = ACTIVE.add_modifier(Modifier::REVERSED);
pub const RIGHT: Style = ink(29).add_modifier(Modifier::BOLD);
pub const WRONG: Style = ink(167).add_modifier(Modifier::BOLD);
pub const CHANGED: Style = ink(134).add_modifier(Modifier::BOLD);
pub const WON: Style = on(28, 231).add_modifier(Modifier::BOLD);
pub const LOST: Style = on(160, 231).add_modifier(Modifier::BOLD);
pub const NEARLY: Style = on(94, 231).add_modifier(Modifier::BOLD);
/// Where a chain meets itself.
pub const MEETING: Style = LOST;
pub const BAR_UP: Style = on(25, 231);
pub const BAR_DOWN: Style = on(130, 231);
/// What a search has just reached.
pub const FRONTIER: Style = ink(166);
/// What it reached earlier, the latest first.
pub const WAKE: [Style; 3] = [ink(32), ink(67), ink(244)];

/// From a chain's start to its end: gold, green, blue, violet. Red is left to the meetings.
pub const RAMP: [u8; 11] = [136, 100, 64, 29, 30, 31, 32, 33, 69, 99, 135];

/// The colour of one of so many edges.
pub fn along(edge: usize, edges: usize) -> Style {
    let shade = (2 * edge + 1) * RAMP.len() / (2 * edges);
    ink(RAMP[shade.min(RAMP.len() - 1)]).add_modifier(Modifier::BOLD)
}

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colour: bool,
    /// Draw with 7-bit characters only.
    pub ascii: bool,
}

impl Theme {
    /// Takes out of a finished frame what the terminal cannot show.
    pub fn apply(self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            if !self.colour {
                cell.modifier.set(Modifier::DIM, Some(cell.fg) == FAINT.fg);
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or(' ', stand_in));
            }
        }
    }
}

fn stand_in(glyph: char) -> char {
    match glyph {
        '─' => '-',
        '━' => '=',
        '│' | '┃' => '|',
        '·' => '.',
        '┄' | '…' => '~',
        '┆' => ':',
        '─'..='╿' => '+',
        '■' | '█' => '#',
        '▒' => ':',
        '↑' => '^',
        '▼' | '↓' => 'v',
        '→' | '›' => '>',
        '←' | '‹' => '<',
        '★' | '✓' => '*',
        '✗' => 'x',
        '\u{2800}'..='\u{28ff}' => match (glyph as u32 & 0x1b != 0, glyph as u32 & 0xe4 != 0) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, _) => '.',
        },
        ' '..='~' => glyph,
        _ => '?',
    }
}
