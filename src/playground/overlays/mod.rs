//! The boxes that lie over the halves: a form, a menu and a pager.
//!
//! Each takes keys and clicks, and reports what the user did. None knows the app's state.

mod form;
mod menu;
mod pager;
mod row;

pub use form::{FolderListing, Form, FormEvent};
pub use menu::{Menu, MenuEvent};
pub use pager::{KeyHelp, Pager};
pub use row::Row;

use ratatui::layout::{Margin, Rect};

use super::widgets::key::Key;
use super::widgets::painter::Painter;
use super::widgets::theme::PLAIN;
use crate::playground::widgets::{Outcome, SplitRect, StyledText, wrap};

/// The key that a click presses, and a label such as `←→ step`.
pub type FooterItem = (&'static str, &'static str);

/// What was clicked, by its index.
#[derive(Clone, Copy)]
pub enum Click {
    Row(usize),
    /// Among the files that a form lists.
    FileName(usize),
}

/// Where an overlay is drawn, and who hears of the mouse.
pub struct OverlayContext<'a, A> {
    pub screen: Rect,
    /// Shown inside the box, since the box covers its usual place.
    pub notice: Option<&'a StyledText>,
    pub on_click: fn(&mut A, Click) -> Outcome,
    pub on_wheel: fn(&mut A, isize) -> Outcome,
}

impl<A: 'static> OverlayContext<'_, A> {
    /// A sliver of the screen at each side would only look like a second border.
    fn width(&self) -> u16 {
        if self.screen.width > 88 { 80 } else { self.screen.width }
    }

    /// Inside the border and its margins.
    fn text_width(&self) -> u16 {
        self.width().saturating_sub(4)
    }

    /// Draws a box that opens with `about` and ends with any notice, and returns up to `rows` rows
    /// between them. It lies low, so that the top of the puzzle stays in sight.
    fn draw_box(&self, painter: &mut Painter<A>, title: &str, about: &str, rows: usize) -> Rect {
        let notice = self.notice.cloned().unwrap_or_default();
        let notice_rows = wrap(&notice.text, self.text_width()).len();
        let height = wrap(about, self.text_width()).len() + rows + notice_rows + 2;

        let mut screen = self.screen;
        screen.cut_left(usize::from(screen.width - self.width()) / 2);
        screen.cut_bottom(usize::from(screen.height).saturating_sub(height.max(24)) / 2);
        let area = screen.cut_left(self.width().into()).cut_bottom(height);
        painter.on_wheel(area, self.on_wheel);

        let mut inside = painter.frame(area, title, true).inner(Margin::new(1, 0));
        painter.text(&mut inside.cut_bottom(notice_rows), &notice.text, notice.style);
        painter.text(&mut inside, about, PLAIN);
        inside
    }

    fn make_clickable(&self, painter: &mut Painter<A>, area: Rect, click: Click) {
        let on_click = self.on_click;
        painter.on_click(area, move |app| on_click(app, click));
    }
}

/// Where a key goes from `at` in a list, if it is one that moves through lists.
fn moved(key: Key, at: usize, last: usize) -> Option<usize> {
    const STEPS: [(&str, isize); 6] = [
        ("Up Shift-Tab", -1),
        ("Down Tab", 1),
        ("PageUp", -10),
        ("PageDown", 10),
        ("Home", isize::MIN),
        ("End", isize::MAX),
    ];
    let &(_, by) = STEPS.iter().find(|(keys, _)| key.is_among(keys))?;
    Some(at.saturating_add_signed(by).min(last))
}
