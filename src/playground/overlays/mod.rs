//! The dialogs that are drawn on top of the puzzles: a form, a menu and a pager.
//!
//! Each dialog takes key presses and clicks, and reports what the user did. None of them depends on
//! the app's state.

mod form;
mod menu;
mod pager;
mod row;

pub use form::{FolderListing, Form, FormEvent};
pub use menu::{Menu, MenuEvent};
pub use pager::{KeyHelp, Pager};
pub use row::FormRow;

use ratatui::layout::{Margin, Rect};

use super::widgets::key::Key;
use super::widgets::painter::Painter;
use super::widgets::theme::PLAIN;
use crate::playground::widgets::{CommandResult, SplitRect, StyledText, wrap};

/// An entry in the footer: the name of the key that a click on the entry presses, and a label such
/// as `←→ step`.
pub type FooterItem = (&'static str, &'static str);

/// The part of a dialog that the user clicked, identified by its index.
#[derive(Clone, Copy)]
pub enum OverlayClick {
    Row(usize),
    /// The user clicked the file name with this index, among those that a form suggests.
    FileName(usize),
}

/// What a dialog needs in order to be drawn: its area, the current notice and the mouse handlers.
pub struct OverlayContext<'a, A> {
    pub screen: Rect,
    /// The current notice, if any. The notice is shown inside the dialog, because the dialog covers
    /// the place where notices usually go.
    pub notice: Option<&'a StyledText>,
    pub on_click: fn(&mut A, OverlayClick) -> CommandResult,
    pub on_wheel: fn(&mut A, isize) -> CommandResult,
}

impl<A: 'static> OverlayContext<'_, A> {
    /// Returns the width of the dialog's box. On a narrow screen the box takes the full width,
    /// because a thin strip of the screen at each side would look like a second border.
    fn width(&self) -> u16 {
        if self.screen.width > 88 { 80 } else { self.screen.width }
    }

    /// Returns the width that is left for text inside the box's border and margins.
    fn text_width(&self) -> u16 {
        self.width().saturating_sub(4)
    }

    /// Draws a box with `about` at its top and any notice at its bottom. Returns the area between
    /// them, which has up to `rows` rows. The box is placed low on the screen, so that the top of
    /// the puzzle stays visible.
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

    fn make_clickable(&self, painter: &mut Painter<A>, area: Rect, click: OverlayClick) {
        let on_click = self.on_click;
        painter.on_click(area, move |app| on_click(app, click));
    }
}

/// Returns the index that `key` moves to from the index `at`, in a list whose last index is `last`.
/// Returns `None` if the key is not one that moves through a list.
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
