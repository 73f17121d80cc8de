//! Remakes the README's animation from the playground's own frames: `cargo run --example demo`.

use std::fmt::Write;
use std::time::Duration;

use lockchain::internal::{Offline, escape_xml};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;
const CELL: (usize, usize) = (9, 18);
const PAPER: &str = "#16181d";

struct Film {
    playground: Offline,
    /// Each frame, and the milliseconds for which it shows.
    frames: Vec<(Buffer, u64)>,
}

impl Film {
    fn hold(&mut self, milliseconds: u64) {
        self.frames.push((self.playground.frame().0, milliseconds));
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.playground.press(key);
            self.hold(160);
        }
    }

    fn watch(&mut self, frames: usize) {
        for _ in 0..frames {
            self.playground.wait(Duration::from_millis(150));
            self.hold(150);
        }
    }

    /// Each row is drawn once for each time that it changes, and is visible only meanwhile.
    fn svg(&self) -> Result<String, std::fmt::Error> {
        let (width, height) = (
            usize::from(COLUMNS) * CELL.0 + 16,
            usize::from(ROWS) * CELL.1 + 16,
        );
        let total: u64 = self.frames.iter().map(|(_, time)| time).sum();
        let font = "'DejaVu Sans Mono',Menlo,Consolas,monospace";
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-8 -8 {width} {height}" font-family="{font}" font-size="15" xml:space="preserve">"#
        );
        writeln!(
            svg,
            r#"<rect x="-8" y="-8" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>"#
        )?;
        for row in 0..usize::from(ROWS) {
            let mut start = 0;
            for still in self
                .frames
                .chunk_by(|one, other| cells(&one.0, row) == cells(&other.0, row))
            {
                let end = start + still.iter().map(|(_, time)| time).sum::<u64>();
                let [from, to] = [start, end].map(|time| time as f64 / total as f64);
                // Where nothing animates, the first frame shows.
                let at_rest = if start == 0 { "visible" } else { "hidden" };
                write!(
                    svg,
                    r#"<g visibility="{at_rest}" transform="translate(0 {})">"#,
                    row * CELL.1
                )?;
                write!(
                    svg,
                    r#"<animate attributeName="visibility" values="hidden;visible;hidden" keyTimes="0;{from:.4};{to:.4}" calcMode="discrete" dur="{total}ms" repeatCount="indefinite"/>"#
                )?;
                write_row(&mut svg, cells(&still[0].0, row))?;
                writeln!(svg, "</g>")?;
                start = end;
            }
        }
        Ok(svg + "</svg>\n")
    }
}

fn cells(frame: &Buffer, row: usize) -> &[Cell] {
    &frame.content[row * usize::from(COLUMNS)..][..COLUMNS.into()]
}

fn write_row(svg: &mut String, cells: &[Cell]) -> std::fmt::Result {
    let mut x = 0;
    for run in cells.chunk_by(|one, other| one.style() == other.style()) {
        let (text, width) = (
            run.iter().map(Cell::symbol).collect::<String>(),
            run.len() * CELL.0,
        );
        let mut ink = match run[0].fg {
            Color::Cyan => "#39c5cf",
            Color::Green => "#56d364",
            Color::Red => "#ff7b72",
            Color::Magenta => "#d2a8ff",
            Color::DarkGray => "#7d8590",
            _ => "#e6edf3",
        };
        if run[0].modifier.contains(Modifier::REVERSED) {
            write!(
                svg,
                r#"<rect x="{x}" width="{width}" height="{}" fill="{ink}"/>"#,
                CELL.1
            )?;
            ink = PAPER;
        }
        if !text.trim().is_empty() {
            let weight = if run[0].modifier.contains(Modifier::BOLD) {
                r#" font-weight="bold""#
            } else {
                ""
            };
            // No-break spaces, since viewers differ on whether plain ones collapse.
            write!(
                svg,
                r#"<text x="{x}" y="14" textLength="{width}" fill="{ink}"{weight}>{}</text>"#,
                escape_xml(&text).replace(' ', "\u{a0}")
            )?;
        }
        x += width;
    }
    Ok(())
}

fn main() -> color_eyre::Result<()> {
    let mut film = Film {
        playground: Offline::new(COLUMNS, ROWS),
        frames: Vec::new(),
    };
    film.hold(1500);
    film.press("0 0 0 0 0 Enter 1 2 0 9 8");
    film.hold(900);
    film.press("Enter");
    film.watch(18);
    film.hold(700);
    film.press("Tab 3 L Space 3 L Space 2 L Space 4 R Space 1 R Space 3");
    film.hold(900);
    film.press("Enter");
    film.watch(36);
    film.hold(2000);
    Ok(std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.svg"),
        film.svg()?,
    )?)
}
