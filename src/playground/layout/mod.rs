//! Where everything lies on the screen. Drawing and the mouse both work from these.

mod dials;
mod drawing;
mod help_sheet;
mod screen;

use std::ops::Range;

use ratatui::layout::{Margin, Rect};

pub use dials::Dials;
pub use drawing::{Drawing, Panel};
pub use help_sheet::HelpSheet;
pub use screen::{Screen, banner_lines, message};

/// What is inside a pane's border.
pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

/// The first `rows` of `area`, as far as it has them, and the rest.
pub fn cut_top(area: Rect, rows: usize) -> (Rect, Rect) {
    let rows = rows.min(area.height.into()) as u16;
    (
        Rect {
            height: rows,
            ..area
        },
        Rect {
            y: area.y + rows,
            height: area.height - rows,
            ..area
        },
    )
}

/// The rest of `area`, and its last `rows`.
pub fn cut_bottom(area: Rect, rows: usize) -> (Rect, Rect) {
    cut_top(area, usize::from(area.height).saturating_sub(rows))
}

/// The first `columns` of `area`, as far as it has them, and the rest.
pub fn cut_left(area: Rect, columns: usize) -> (Rect, Rect) {
    let columns = columns.min(area.width.into()) as u16;
    (
        Rect {
            width: columns,
            ..area
        },
        Rect {
            x: area.x + columns,
            width: area.width - columns,
            ..area
        },
    )
}

/// Up to `room` of `all` items, with `focus` as near to their middle as the ends allow.
pub fn window(all: usize, room: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(room / 2).min(all.saturating_sub(room));
    start..all.min(start + room)
}

/// `text` in lines of `width` cells, broken at plain spaces only.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(width).max(1))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| line.replace('\u{a0}', " "))
        .collect()
}
