//! The basic operations for drawing text on the screen, and for making areas respond to the mouse.
//! Every drawing operation is clipped to the area that it is given.

use std::rc::Rc;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Styled};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::disc_window::DiscWindow;
use super::outcome::CommandResult;
use super::theme::{ACTIVE, FAINT, PLAIN, STRONG};
use crate::draw::RenderedPicture;
use crate::text::printable;

const NO_BREAK: &str = "\u{a0}";

/// Replaces the spaces in `text` with no-break spaces, so that wrapping keeps it on one line.
pub fn unbroken(text: impl ToString) -> String {
    text.to_string().replace(' ', NO_BREAK)
}

pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = |line| {
        textwrap::wrap(&printable(line), &options).into_iter().map(String::from).collect::<Vec<_>>()
    };
    text.lines().flat_map(lines).collect()
}

pub fn with_keys(line: &str, style: Style) -> Vec<Span<'_>> {
    let styles = [style, ACTIVE].into_iter().cycle();
    line.split('`').zip(styles).map(|(part, style)| part.set_style(style)).collect()
}

/// A piece of text, and the style to draw it in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StyledText {
    pub text: String,
    pub style: Style,
}

impl StyledText {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, PLAIN)
    }
}

/// Methods that divide up an area. Each `cut_` method removes a strip from one side of the area and
/// returns that strip. If the area is too small, the strip is the whole area.
pub trait SplitRect {
    fn cut_top(&mut self, rows: usize) -> Rect;
    fn cut_bottom(&mut self, rows: usize) -> Rect;
    fn cut_left(&mut self, columns: usize) -> Rect;
    fn cut_right(&mut self, columns: usize) -> Rect;
    /// Removes the top row, to leave it blank, if the area has more than `rows` rows.
    fn skip_row_if_over(&mut self, rows: u16);
    /// Shrinks the area around its centre, to at most `columns` wide and `rows` high.
    fn keep_middle(&mut self, columns: usize, rows: usize);
}

impl SplitRect for Rect {
    fn cut_top(&mut self, rows: usize) -> Rect {
        let strip = Rect { height: rows.min(self.height.into()) as u16, ..*self };
        self.y = strip.bottom();
        self.height -= strip.height;
        strip
    }

    fn cut_bottom(&mut self, rows: usize) -> Rect {
        let rest = self.cut_top(usize::from(self.height).saturating_sub(rows));
        std::mem::replace(self, rest)
    }

    fn cut_left(&mut self, columns: usize) -> Rect {
        let strip = Rect { width: columns.min(self.width.into()) as u16, ..*self };
        self.x = strip.right();
        self.width -= strip.width;
        strip
    }

    fn cut_right(&mut self, columns: usize) -> Rect {
        let rest = self.cut_left(usize::from(self.width).saturating_sub(columns));
        std::mem::replace(self, rest)
    }

    fn keep_middle(&mut self, columns: usize, rows: usize) {
        self.cut_left(usize::from(self.width).saturating_sub(columns) / 2);
        self.cut_top(usize::from(self.height).saturating_sub(rows) / 2);
        *self = self.cut_left(columns).cut_top(rows);
    }

    fn skip_row_if_over(&mut self, rows: u16) {
        if self.height > rows {
            self.cut_top(1);
        }
    }
}

/// A mouse action on a [`MouseTarget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseGesture {
    /// The button was pressed. The position is relative to the top left corner of the target.
    Press {
        column: i64,
        row: i64,
    },
    /// The pointer moved with the button held down. `column` and `row` are where the button was
    /// pressed, and `right` and `down` are how far the pointer now is from there.
    Drag {
        column: i64,
        row: i64,
        right: i64,
        down: i64,
    },
    Release,
    /// The wheel was turned. `up` is 1 for one notch up, and -1 for one notch down.
    Wheel {
        up: isize,
        column: i64,
        row: i64,
    },
}

/// A function that responds to a mouse gesture by changing the app.
type MouseHandler<A> = Rc<dyn Fn(&mut A, MouseGesture) -> CommandResult>;

/// An area of the screen, and the function that handles the mouse in that area.
pub struct MouseTarget<A> {
    pub area: Rect,
    pub react: MouseHandler<A>,
}

// `Clone` is implemented by hand, because deriving it would require `A: Clone`.
impl<A> Clone for MouseTarget<A> {
    fn clone(&self) -> Self {
        Self { area: self.area, react: Rc::clone(&self.react) }
    }
}

/// The scroll position of each scrollable part of the screen, as it was drawn in one frame.
///
/// Drawing does not change the app's state, so it only reports these positions. The app adopts them
/// when the next event arrives.
#[derive(Clone, Default)]
pub struct ScrollPositions {
    pub chain: Option<Arc<RenderedPicture>>,
    pub discs: Option<DiscWindow>,
    /// The index of the first visible line of a lesson's note. `report` and `pager` hold the same
    /// for the Code tab's report and for a pager.
    pub note: usize,
    pub report: usize,
    pub pager: usize,
    pub does_pager_overflow: bool,
}

/// Draws one frame, and collects its mouse targets. `A` is the type that the mouse handlers change.
/// It stands for the app, and is generic so that widgets do not depend on the app.
pub struct Painter<A> {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
    /// The areas that respond to the mouse. Where two overlap, the later one is on top.
    pub targets: Vec<MouseTarget<A>>,
    pub scrolled: ScrollPositions,
}

impl<A> Painter<A> {
    pub fn new(screen: Rect) -> Self {
        Self {
            buffer: Buffer::empty(screen),
            cursor: None,
            targets: Vec::new(),
            scrolled: ScrollPositions::default(),
        }
    }

    /// Writes `text` at a column and a row inside `area`, and returns the cells that the text
    /// covers.
    pub fn put(
        &mut self,
        mut area: Rect,
        column: usize,
        row: usize,
        text: &str,
        style: Style,
    ) -> Rect {
        area.cut_top(row);
        area.cut_left(column);
        let area = area.cut_top(1).intersection(self.buffer.area);
        if area.is_empty() {
            return Rect::ZERO;
        }
        let text = text.replace(NO_BREAK, " ");
        let style = Style::reset().patch(style);
        let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
        Rect { width: end - area.x, ..area }
    }

    /// Writes `text` at the left of `row`, removes those cells from `row`, and returns the cells
    /// that were written. If the whole text does not fit, only `…` is written.
    pub fn word(&mut self, row: &mut Rect, text: &str, style: Style) -> Rect {
        let fits = text.width() <= row.width.into();
        let place = row.cut_left(text.width());
        self.put(place, 0, 0, if fits { text } else { "…" }, style)
    }

    /// Writes one line, which ends in an ellipsis if it does not fit.
    pub fn clipped(&mut self, row: Rect, text: &str, style: Style) {
        self.put(row, 0, 0, text, style);
        if text.width() > row.width.into() {
            self.put(row, usize::from(row.width).saturating_sub(1), 0, "…", FAINT);
        }
    }

    /// Writes `spans` on the top row of `area`, removes that row from `area`, and returns the row.
    pub fn line<'a>(&mut self, area: &mut Rect, spans: impl IntoIterator<Item = Span<'a>>) -> Rect {
        let whole = area.cut_top(1);
        let mut row = whole;
        for span in spans {
            self.word(&mut row, &span.content, span.style);
        }
        whole
    }

    /// Works like [`line`](Self::line), but centres the text in the row.
    pub fn line_centred(&mut self, area: &mut Rect, spans: Vec<Span>) {
        let mut row = area.cut_top(1);
        let width: usize = spans.iter().map(Span::width).sum();
        row.cut_left(usize::from(row.width).saturating_sub(width) / 2);
        self.line(&mut row, spans);
    }

    /// Writes wrapped text at the top of `area`, and removes those rows from `area`. Backticks have
    /// no special meaning, so this is suitable for text from a user or a file.
    pub fn text(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.put(area.cut_top(1), 0, 0, &line, style);
        }
    }

    /// Works like [`text`](Self::text), but highlights any part between backticks as the name of a
    /// key. Use this only for the playground's own messages.
    pub fn caption(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line(area, with_keys(&line, style));
        }
    }

    pub fn caption_centred(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line_centred(area, with_keys(&line, style));
        }
    }

    /// Works like [`caption`](Self::caption), but writes at the bottom of `area`. If `area` is tall enough,
    /// at least `least` rows are used, so that the content above does not move when the length of
    /// the text changes.
    pub fn caption_below(&mut self, area: &mut Rect, least: usize, text: &str, style: Style) {
        let least = if area.height > 10 { least } else { 1 };
        let rows = wrap(text, area.width).len().max(least);
        self.caption(&mut area.cut_bottom(rows), text, style);
    }

    pub fn caption_below_centred(&mut self, area: &mut Rect, text: &str, style: Style) {
        self.caption_centred(&mut area.cut_bottom(wrap(text, area.width).len()), text, style);
    }

    /// Writes centred text at the top of `area`, and removes those rows from `area`. The style
    /// fills the full width, so a background colour makes a band that is easy to notice.
    pub fn band(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.put(area.cut_top(1), 0, 0, &format!("{line:^0$}", usize::from(area.width)), style);
        }
    }

    /// Clears `area` and draws a border with a title around it. Returns the area inside the border.
    pub fn frame(&mut self, area: Rect, title: &str, has_focus: bool) -> Rect {
        let border = if has_focus { BorderType::Thick } else { BorderType::Rounded };
        let style = if has_focus { ACTIVE } else { FAINT };
        let block = Block::bordered().border_type(border).border_style(style);
        let inside = block.inner(area);
        self.clear(area);
        block.render(area.intersection(self.buffer.area), &mut self.buffer);
        let top_border = Rect { y: area.y, height: area.height, ..inside };
        if !title.is_empty() {
            self.put(top_border, 1, 0, &format!(" {title} "), STRONG);
        }
        inside
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    pub fn on_mouse(
        &mut self,
        area: Rect,
        react: impl Fn(&mut A, MouseGesture) -> CommandResult + 'static,
    ) {
        self.targets.push(MouseTarget { area, react: Rc::new(react) });
    }

    pub fn on_click(&mut self, area: Rect, act: impl Fn(&mut A) -> CommandResult + 'static) {
        self.on_mouse(area, move |app, gesture| match gesture {
            MouseGesture::Press { .. } => act(app),
            _ => Ok(()),
        });
    }

    /// Makes `area` respond to the mouse wheel. `scroll` is called with 1 for one notch down, and
    /// with -1 for one notch up.
    pub fn on_wheel(
        &mut self,
        area: Rect,
        scroll: impl Fn(&mut A, isize) -> CommandResult + 'static,
    ) {
        self.on_mouse(area, move |app, gesture| match gesture {
            MouseGesture::Wheel { up, .. } => scroll(app, -up),
            _ => Ok(()),
        });
    }
}
