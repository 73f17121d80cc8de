//! The few ways of putting things on the screen, and of making them clickable.
//! Each clips to its area.

use std::rc::Rc;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Styled};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::disc_window::DiscWindow;
use super::outcome::Outcome;
use super::theme::{ACTIVE, FAINT, PLAIN, STRONG};
use crate::draw::Drawing;
use crate::text::printable;

const NO_BREAK: &str = "\u{a0}";

/// Text that wrapping keeps on one line.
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

/// Something that a view has to say.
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

/// Takes a strip off one side of an area, or as much of it as there is.
pub trait SplitRect {
    fn cut_top(&mut self, rows: usize) -> Rect;
    fn cut_bottom(&mut self, rows: usize) -> Rect;
    fn cut_left(&mut self, columns: usize) -> Rect;
    fn cut_right(&mut self, columns: usize) -> Rect;
    /// Leaves a blank row at the top, if there are more than so many.
    fn skip_row_if_over(&mut self, rows: u16);
    /// Trims all four sides, to leave at most this much in the middle.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Counted from the target's corner.
    Press {
        column: i64,
        row: i64,
    },
    /// Where the press was, and how far the pointer is from there.
    Drag {
        column: i64,
        row: i64,
        right: i64,
        down: i64,
    },
    Release,
    /// 1 is a notch up, and -1 a notch down.
    Wheel {
        up: isize,
        column: i64,
        row: i64,
    },
}

type MouseHandler<A> = Rc<dyn Fn(&mut A, Gesture) -> Outcome>;

/// A place on the screen that answers the mouse.
pub struct MouseTarget<A> {
    pub area: Rect,
    pub react: MouseHandler<A>,
}

// Deriving it would ask for an `A` that can be cloned.
impl<A> Clone for MouseTarget<A> {
    fn clone(&self) -> Self {
        Self { area: self.area, react: Rc::clone(&self.react) }
    }
}

/// Which part of each scrolling thing a frame shows.
///
/// Drawing only reports these. The app takes them as its starting point when the next event arrives.
#[derive(Clone, Default)]
pub struct ScrollPositions {
    pub chain: Option<Arc<Drawing>>,
    pub discs: Option<DiscWindow>,
    /// The first line shown of a lesson's note, of a program's report, and of a pager.
    pub note: usize,
    pub report: usize,
    pub pager: usize,
    pub does_pager_overflow: bool,
}

/// A frame being drawn. `A` is what its targets act on: the app, of which no widget knows more.
pub struct Painter<A> {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
    /// The later lie over the earlier.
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

    /// Writes at a column and row of `area`, and returns the cells that it took.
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

    /// Writes at the left of `row`, and takes those cells off it. Whatever does not fit is left out whole.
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

    /// Writes on the top row of `area`, and takes that row off it.
    pub fn line<'a>(&mut self, area: &mut Rect, spans: impl IntoIterator<Item = Span<'a>>) -> Rect {
        let whole = area.cut_top(1);
        let mut row = whole;
        for span in spans {
            self.word(&mut row, &span.content, span.style);
        }
        whole
    }

    /// Like [`line`](Self::line), but in the middle of the row.
    pub fn line_centred(&mut self, area: &mut Rect, spans: Vec<Span>) {
        let mut row = area.cut_top(1);
        let width: usize = spans.iter().map(Span::width).sum();
        row.cut_left(usize::from(row.width).saturating_sub(width) / 2);
        self.line(&mut row, spans);
    }

    /// Wraps anybody's text into the top of `area`, and takes those rows off it.
    pub fn text(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.put(area.cut_top(1), 0, 0, &line, style);
        }
    }

    /// Like [`text`](Self::text), but for a sentence of ours, in which backticks mark keys.
    pub fn say(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line(area, with_keys(&line, style));
        }
    }

    pub fn say_centred(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line_centred(area, with_keys(&line, style));
        }
    }

    /// Says it at the bottom of `area`. It takes `least` rows if they can be spared, so that what
    /// is above holds still as the sentence changes.
    pub fn say_below(&mut self, area: &mut Rect, least: usize, text: &str, style: Style) {
        let least = if area.height > 10 { least } else { 1 };
        let rows = wrap(text, area.width).len().max(least);
        self.say(&mut area.cut_bottom(rows), text, style);
    }

    pub fn say_below_centred(&mut self, area: &mut Rect, text: &str, style: Style) {
        self.say_centred(&mut area.cut_bottom(wrap(text, area.width).len()), text, style);
    }

    /// A band of colour across the top of `area`, which nobody can miss.
    pub fn band(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.put(area.cut_top(1), 0, 0, &format!("{line:^0$}", usize::from(area.width)), style);
        }
    }

    /// Clears `area` and draws a border round it. Returns the inside.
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

    pub fn on(&mut self, area: Rect, react: impl Fn(&mut A, Gesture) -> Outcome + 'static) {
        self.targets.push(MouseTarget { area, react: Rc::new(react) });
    }

    pub fn on_click(&mut self, area: Rect, act: impl Fn(&mut A) -> Outcome + 'static) {
        self.on(area, move |app, gesture| match gesture {
            Gesture::Press { .. } => act(app),
            _ => Ok(()),
        });
    }

    /// `scroll` hears 1 for a notch down, and -1 for a notch up.
    pub fn on_wheel(&mut self, area: Rect, scroll: impl Fn(&mut A, isize) -> Outcome + 'static) {
        self.on(area, move |app, gesture| match gesture {
            Gesture::Wheel { up, .. } => scroll(app, -up),
            _ => Ok(()),
        });
    }
}
