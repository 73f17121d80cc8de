//! A pager: a dialog that shows scrollable, read-only text, such as the help.

use ratatui::style::Styled;
use ratatui::text::Span;

use super::{FooterItem, OverlayContext, moved};
use crate::playground::widgets::key::Key;
use crate::playground::widgets::painter::Painter;
use crate::playground::widgets::theme::ACTIVE;
use crate::playground::widgets::{SplitRect, wrap};

const USUAL_WIDTH: u16 = 76;
const KEY_WIDTH: usize = 6;

/// One entry in the help's list of keys: a key, and the name of the command that it runs.
pub struct KeyHelp {
    pub key: &'static str,
    pub name: &'static str,
}

/// A dialog that shows scrollable text, and optionally a list of keys below the text.
pub struct Pager {
    title: String,
    text: String,
    /// The text, already wrapped to the usual width. A plan may have a hundred thousand lines, so
    /// the text is wrapped once and not in every frame.
    lines: Vec<String>,
    /// The keys to list in columns below the text.
    keys: Vec<KeyHelp>,
    /// The index of the first line to show. The value may be too large, and is limited when the
    /// pager is drawn.
    pub scroll: usize,
}

impl Pager {
    pub const FOOTER: &[FooterItem] = &[("Esc", "Esc close"), ("Ctrl-P", "Ctrl-P commands")];

    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let lines = wrap(&text, USUAL_WIDTH);
        Self { title: title.into(), lines, text, keys: Vec::new(), scroll: 0 }
    }

    pub fn with_keys(self, keys: Vec<KeyHelp>) -> Self {
        Self { keys, ..self }
    }

    pub fn is_closed_by(key: Key) -> bool {
        key.could_mean("Esc q ? F1 Enter")
    }

    pub fn press(&mut self, key: Key) {
        let scroll = &mut self.scroll;
        if key.is_among("Space") {
            *scroll += 10;
        } else if let Some(moved) = moved(key, *scroll, usize::MAX / 2) {
            *scroll = moved;
        }
    }

    /// Returns the lines of the list of keys, starting with a blank line. The keys are arranged in
    /// as many columns as fit in `width`, and each column is as wide as its longest entry.
    fn key_lines(&self, width: u16) -> Vec<Vec<Span<'static>>> {
        if self.keys.is_empty() {
            return Vec::new();
        }
        let widest = |column: &[KeyHelp]| column.iter().map(KeyHelp::width).max().unwrap_or(0);
        let columns = |rows| self.keys.chunks(rows);
        let fits = |&rows: &usize| columns(rows).map(widest).sum::<usize>() <= width.into();
        let rows = (1..self.keys.len()).find(fits).unwrap_or(self.keys.len());
        let line = |row: usize| {
            let cells =
                columns(rows).filter_map(|column| Some(column.get(row)?.cells(widest(column))));
            cells.flatten().collect()
        };
        [Vec::new()].into_iter().chain((0..rows).map(line)).collect()
    }

    pub fn draw<A: 'static>(&self, painter: &mut Painter<A>, context: &OverlayContext<A>) {
        let width = context.text_width();
        let narrow = (width < USUAL_WIDTH).then(|| wrap(&self.text, width));
        let text = narrow.as_ref().unwrap_or(&self.lines);
        let keys = self.key_lines(width);
        let rows = text.len() + keys.len();
        let mut area = context.draw_box(painter, &self.title, "", rows);
        let last_row = area.cut_bottom(usize::from(rows > area.height.into()));
        let hidden = rows.saturating_sub(area.height.into());
        let scroll = self.scroll.min(hidden);
        painter.scrolled.pager = scroll;
        painter.scrolled.does_pager_overflow = hidden > 0;
        if scroll < hidden {
            painter.put(last_row, 0, 0, "▼ more", ACTIVE);
        }
        let lines = text.iter().map(|line| vec![line.as_str().into()]).chain(keys);
        for line in lines.skip(scroll).take(area.height.into()) {
            painter.line(&mut area, line);
        }
    }
}

impl KeyHelp {
    /// Returns the number of columns that this entry needs, including a space on each side of the
    /// command's name.
    fn width(&self) -> usize {
        self.key.len().max(KEY_WIDTH) + self.name.len() + 2
    }

    fn cells(&self, width: usize) -> [Span<'static>; 2] {
        let key = format!("{:>KEY_WIDTH$} ", self.key);
        let room = width - key.len();
        [key.set_style(ACTIVE), format!("{:room$}", self.name).into()]
    }
}
