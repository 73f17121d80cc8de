//! Converts a frame of the terminal screen to an SVG picture, keeping every cell in its place.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use crate::text::{escape_xml, joined};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 18;
const MARGIN: usize = 8;
const FONT: &str = "'DejaVu Sans Mono',Menlo,Consolas,monospace";

/// The colours that an SVG picture uses for the terminal's default background and default text.
#[derive(Clone, Copy)]
pub struct SvgTheme {
    pub background: &'static str,
    pub foreground: &'static str,
}

/// Returns the red, green and blue values of one of the indexed colours 16 to 255, which are the
/// same in every terminal theme. Returns `None` for any other colour.
pub fn rgb(colour: Color) -> Option<[u8; 3]> {
    let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from(step % 6)];
    match colour {
        Color::Indexed(grey @ 232..) => Some([8 + 10 * (grey - 232); 3]),
        Color::Indexed(cube @ 16..) => Some([36, 6, 1].map(|place| level((cube - 16) / place))),
        _ => None,
    }
}

fn hex(colour: Option<Color>) -> Option<String> {
    rgb(colour?).map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

impl SvgTheme {
    pub const WHITE: Self = Self { background: "#ffffff", foreground: "#1f2328" };

    pub fn svg(self, frame: &Buffer) -> String {
        let rows = (0..frame.area.height.into()).map(|row| self.row(frame, row));
        self.document(frame, &joined(rows, "\n"))
    }

    /// Returns a complete SVG document that has the size of `frame`, and contains the SVG elements
    /// in `content`.
    pub fn document(self, frame: &Buffer, content: &str) -> String {
        let width = usize::from(frame.area.width) * CELL_WIDTH + 2 * MARGIN;
        let height = usize::from(frame.area.height) * CELL_HEIGHT + 2 * MARGIN;
        let size = format!(r#"width="{width}" height="{height}""#);
        let background = self.background;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONT}" font-size="15">
<rect {size} rx="{MARGIN}" fill="{background}"/>
{content}
</svg>
"#
        )
    }

    pub fn row(self, frame: &Buffer, row: usize) -> String {
        let columns = usize::from(frame.area.width);
        let cells = glyphs(&frame.content[row * columns..][..columns]);
        let y = MARGIN + row * CELL_HEIGHT;
        let mut x = MARGIN;
        let mut svg = String::new();
        for run in cells.chunk_by(|one, other| one.1 == other.1) {
            let text: String = run.iter().map(|(symbol, _)| *symbol).collect();
            let width = text.width() * CELL_WIDTH;
            svg += &self.run(&text, run[0].1, (x, y), width);
            x += width;
        }
        svg
    }

    fn run(self, text: &str, style: Style, (x, y): (usize, usize), width: usize) -> String {
        let rect = |colour: &str| {
            let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}""#);
            format!(r#"<rect {place} fill="{colour}" shape-rendering="crispEdges"/>"#)
        };
        let mut foreground = hex(style.fg).unwrap_or(self.foreground.to_owned());
        let mut background = hex(style.bg);
        if style.add_modifier.contains(Modifier::REVERSED) {
            background = Some(std::mem::replace(&mut foreground, self.background.to_owned()));
        }

        let mut svg = background.map_or(String::new(), |background| rect(&background));
        if !text.trim().is_empty() {
            let weight =
                if style.add_modifier.contains(Modifier::BOLD) { "bold" } else { "normal" };
            // Some SVG viewers drop the spaces at the ends of a text, and merge the spaces inside
            // it. So trim the text, adjust its position, and use no-break spaces inside it.
            let x = x + (text.width() - text.trim_start().width()) * CELL_WIDTH;
            let width = text.trim().width() * CELL_WIDTH;
            let text = escape_xml(text.trim()).replace(' ', "\u{a0}");
            let place = format!(r#"x="{x}" y="{}" textLength="{width}""#, y + 14);
            svg += &format!(
                r#"<text {place} fill="{foreground}" font-weight="{weight}">{text}</text>"#
            );
        }
        svg
    }
}

/// Returns the symbol and the style of each cell, skipping any cell that is covered by a wide
/// character to its left.
fn glyphs(cells: &[Cell]) -> Vec<(&str, Style)> {
    let mut glyphs = Vec::new();
    let mut column = 0;
    while let Some(cell) = cells.get(column) {
        glyphs.push((cell.symbol(), cell.style()));
        column += cell.symbol().width().max(1);
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_placed_by_its_column_and_not_by_leading_spaces() {
        let row = SvgTheme::WHITE.row(&Buffer::with_lines(["  a b "]), 0);
        assert!(row.starts_with(r#"<text x="26" y="22" textLength="27""#), "{row}");
        assert!(row.ends_with(">a\u{a0}b</text>"), "{row}");
    }
}
