//! The playground's colours and text styles. Each colour has one meaning, and nothing is shown by
//! colour alone.
//!
//! The colours are mid-tones from the 256-colour palette, which are readable on both dark and light
//! backgrounds. The terminal's 16 basic colours are avoided, because some terminal themes use one
//! of them as the background.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

const fn foreground(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn on(background: u8, text: u8) -> Style {
    foreground(text).bg(Color::Indexed(background))
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.add_modifier(Modifier::BOLD);
/// The style of labels, borders, and steps that have already been taken.
pub const FAINT: Style = foreground(244);
/// The style of whatever has the focus, and of the name of a key to press.
pub const ACTIVE: Style = foreground(32).add_modifier(Modifier::BOLD);
pub const SELECTED: Style = ACTIVE.add_modifier(Modifier::REVERSED);
pub const RIGHT: Style = foreground(29).add_modifier(Modifier::BOLD);
pub const WRONG: Style = foreground(167).add_modifier(Modifier::BOLD);
pub const CHANGED: Style = foreground(134).add_modifier(Modifier::BOLD);
pub const WON: Style = on(28, 231).add_modifier(Modifier::BOLD);
pub const LOST: Style = on(160, 231).add_modifier(Modifier::BOLD);
pub const NEARLY: Style = on(94, 231).add_modifier(Modifier::BOLD);
/// The style of a place where a chain meets itself.
pub const MEETING: Style = LOST;
pub const BAR_UP: Style = on(25, 231);
pub const BAR_DOWN: Style = on(130, 231);
/// The style of the states that a search reached in its latest step.
pub const FRONTIER: Style = foreground(166);
/// The styles of the states that a search reached in earlier steps, from newest to oldest.
pub const VISITED: [Style; 3] = [foreground(32), foreground(67), foreground(244)];

/// The colours of a chain's edges from its start to its end: gold, green, blue and violet. Red is
/// not used, because it marks the places where the chain meets itself.
pub const RAMP: [u8; 11] = [136, 100, 64, 29, 30, 31, 32, 33, 69, 99, 135];

/// Returns the style of the edge with the index `edge`, in a chain that has `edges` edges.
pub fn edge_style(edge: usize, edges: usize) -> Style {
    let shade = (2 * edge + 1) * RAMP.len() / (2 * edges);
    foreground(RAMP[shade.min(RAMP.len() - 1)]).add_modifier(Modifier::BOLD)
}

/// The display settings: whether to use colour, and whether to use only ASCII characters.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colour: bool,
    /// True if only 7-bit ASCII characters may be drawn.
    pub ascii: bool,
}

impl Theme {
    /// Removes the colours from a finished frame, and replaces its non-ASCII characters, as far as
    /// these settings require.
    pub fn apply(self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            if !self.colour {
                cell.modifier.set(Modifier::DIM, Some(cell.fg) == FAINT.fg);
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or(' ', ascii_fallback));
            }
        }
    }
}

fn ascii_fallback(glyph: char) -> char {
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
