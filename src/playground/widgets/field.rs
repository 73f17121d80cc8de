//! One line of editable text.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use tui_input::{Input, InputRequest};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::key::Key;
use super::outcome::{Outcome, require};
use super::painter::{Painter, SplitRect};
use super::theme::{FAINT, PLAIN, SELECTED, WRONG};
use crate::text::{grouped, printable};

/// Room for the playground's most edges at their greatest length.
const MOST_BYTES: usize = 1_300_000;

/// A place that the cursor can go to.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Left,
    Right,
    WordStart,
    WordEnd,
    Start,
    End,
}

/// What a key does to a field.
#[derive(Clone, PartialEq)]
pub enum TextEdit {
    Move(Motion),
    Insert(String),
    /// Deletes the text between the cursor and that place. Backspace and Delete take the selection
    /// if there is one, and so does any other deletion if the whole text is selected.
    Delete(Motion),
    /// Inserts the text that was last cut.
    Yank,
}

pub const EDITING: [(&str, TextEdit); 13] = [
    ("Left Ctrl-B", TextEdit::Move(Motion::Left)),
    ("Right Ctrl-F", TextEdit::Move(Motion::Right)),
    ("Ctrl-Left Alt-Left Alt-b", TextEdit::Move(Motion::WordStart)),
    ("Ctrl-Right Alt-Right Alt-f", TextEdit::Move(Motion::WordEnd)),
    ("Home Ctrl-A", TextEdit::Move(Motion::Start)),
    ("End Ctrl-E", TextEdit::Move(Motion::End)),
    ("Backspace", TextEdit::Delete(Motion::Left)),
    ("Delete Ctrl-D", TextEdit::Delete(Motion::Right)),
    ("Ctrl-W Alt-Backspace", TextEdit::Delete(Motion::WordStart)),
    ("Alt-d", TextEdit::Delete(Motion::WordEnd)),
    ("Ctrl-U", TextEdit::Delete(Motion::Start)),
    ("Ctrl-K", TextEdit::Delete(Motion::End)),
    ("Ctrl-Y", TextEdit::Yank),
];

impl TextEdit {
    pub fn of(key: Key) -> Option<Self> {
        let listed = || EDITING.into_iter().find(|(keys, _)| key.is_among(keys));
        key.character().map(|typed| Self::Insert(typed.into())).or_else(|| Some(listed()?.1))
    }
}

/// Its text never holds a control character.
#[derive(Clone, Debug, Default)]
pub struct Field {
    input: Input,
    /// Typing replaces these bytes.
    selection: Range<usize>,
    /// The text that Ctrl-Y inserts. As in a shell, cuts that follow each other add to it.
    cut: String,
    is_cutting: bool,
    /// The user has put the caret where it is.
    is_placed: bool,
}

impl Field {
    pub fn new(text: &str) -> Self {
        // `all` would stop early, and so could not be vectorised over a megabyte of edges.
        let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
        Self {
            input: Input::new(if is_plain { text.to_owned() } else { printable(text) }),
            ..Self::default()
        }
    }

    /// A suggestion, which typing replaces.
    pub fn offering(text: &str) -> Self {
        let field = Self::new(text);
        Self { selection: 0..field.text().len(), ..field }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// In characters.
    pub fn caret(&self) -> usize {
        self.input.cursor()
    }

    pub fn caret_byte(&self) -> usize {
        offset(self.text(), self.caret())
    }

    pub fn is_selected(&self) -> bool {
        !self.selection.is_empty()
    }

    pub fn is_all_selected(&self) -> bool {
        self.selection == (0..self.text().len())
    }

    pub fn is_placed(&self) -> bool {
        self.is_placed
    }

    pub fn set_caret(&mut self, caret: usize) {
        self.selection = 0..0;
        self.is_placed = true;
        self.is_cutting = false;
        self.input.handle(InputRequest::SetCursor(caret));
    }

    /// Puts the caret at the start of these bytes.
    pub fn select(&mut self, bytes: Range<usize>) {
        self.set_caret(self.text()[..bytes.start].chars().count());
        self.selection = bytes;
    }

    /// Selects the text between two characters, which are given by index and in either order.
    pub fn select_between(&mut self, one: usize, other: usize) {
        self.select(offset(self.text(), one.min(other))..offset(self.text(), one.max(other)));
    }

    /// For a text that was changed from elsewhere. The caret keeps its place, or stays at the end.
    pub fn set_text(&mut self, text: &str) {
        let caret = if self.caret_byte() < self.text().len() { self.caret() } else { usize::MAX };
        self.input = Self::new(text).input.with_cursor(caret);
        self.selection = 0..0;
        self.is_cutting = false;
    }

    /// `None` if the key is not one that edits text.
    pub fn press(&mut self, key: Key) -> Option<Outcome> {
        TextEdit::of(key).map(|edit| self.apply(&edit))
    }

    pub fn apply(&mut self, edit: &TextEdit) -> Outcome {
        match *edit {
            TextEdit::Insert(ref text) => self.insert(text),
            TextEdit::Yank => self.insert(&self.cut.clone()),
            TextEdit::Delete(motion) => self.delete(motion),
            TextEdit::Move(motion) => {
                self.go(motion);
                Ok(())
            }
        }
    }

    fn go(&mut self, motion: Motion) {
        self.input.handle(match motion {
            Motion::Left => InputRequest::GoToPrevChar,
            Motion::Right => InputRequest::GoToNextChar,
            Motion::WordStart => InputRequest::GoToPrevWord,
            Motion::Start => InputRequest::GoToStart,
            Motion::End => InputRequest::GoToEnd,
            // The crate would go on to the start of the next word, which a shell does not.
            Motion::WordEnd => {
                let after = &self.text()[self.caret_byte()..];
                let word = after.trim_start_matches(|mark: char| !mark.is_alphanumeric());
                let passed = after.len() - word.trim_start_matches(char::is_alphanumeric).len();
                InputRequest::SetCursor(self.caret() + after[..passed].chars().count())
            }
        });
        self.set_caret(self.caret());
    }

    fn delete(&mut self, motion: Motion) -> Outcome {
        let was_cutting = self.is_cutting;
        let from = self.caret_byte();
        let is_cut = !matches!(motion, Motion::Left | Motion::Right);
        if !self.is_selected() || is_cut && !self.is_all_selected() {
            self.go(motion);
            self.selection = from.min(self.caret_byte())..from.max(self.caret_byte());
        }
        if is_cut && self.is_selected() {
            let earlier = if was_cutting { &self.cut } else { "" };
            let deleted = &self.text()[self.selection.clone()];
            let is_backward = self.selection.start < from;
            self.cut = if is_backward { [deleted, earlier] } else { [earlier, deleted] }.concat();
        }
        self.insert("")?;
        self.is_cutting = is_cut;
        Ok(())
    }

    pub fn insert(&mut self, text: &str) -> Outcome {
        let kept = self.text().len() - self.selection.len();
        require(
            kept + text.len() <= MOST_BYTES,
            format!("An input holds {} characters.", grouped(MOST_BYTES)),
        )?;
        let replaced = if self.is_selected() {
            self.selection.clone()
        } else {
            self.caret_byte()..self.caret_byte()
        };
        let text = printable(text);
        let mut value = self.input.value_and_reset();
        value.replace_range(replaced.clone(), &text);
        let caret = value[..replaced.start + text.len()].chars().count();
        self.input = Input::new(value);
        self.set_caret(caret);
        Ok(())
    }

    /// The index of the first character to show in so many columns, so that the caret is in sight.
    pub fn scroll(&self, width: u16) -> usize {
        self.text()[..first_shown(self.text(), self.caret_byte(), width.into())].chars().count()
    }

    /// Draws the text from the character with the index `scroll`, and marks that with the index `error`.
    pub fn draw<A>(
        &self,
        painter: &mut Painter<A>,
        row: Rect,
        scroll: usize,
        has_focus: bool,
        error: Option<usize>,
    ) {
        let text = self.text();
        let width = usize::from(row.width);
        let start = offset(text, scroll);
        // Accents take no cell, so a row may hold several times its width in characters.
        let shown = &text[start..start + offset(&text[start..], 4 * width + 1)];
        let column = |byte: usize| shown[..byte.saturating_sub(start).min(shown.len())].width();
        let cells = |from: usize, to: usize| {
            let mut cells = row.clone().cut_left(to);
            cells.cut_left(from);
            cells
        };

        painter.put(row, 0, 0, shown, PLAIN);
        if start > 0 {
            painter.put(row, 0, 0, "…", FAINT);
        }
        if shown.width() > width {
            painter.put(row, width.saturating_sub(1), 0, "…", FAINT);
        }
        if let Some(error) =
            error.filter(|&error| error >= scroll).map(|error| column(offset(text, error)))
        {
            painter
                .buffer
                .set_style(cells(error, error + 1), WRONG.add_modifier(Modifier::REVERSED));
        }
        if has_focus {
            painter.buffer.set_style(
                cells(column(self.selection.start), column(self.selection.end)),
                SELECTED,
            );
            let caret = cells(column(self.caret_byte()), width);
            painter.cursor = (!caret.is_empty()).then(|| caret.as_position());
        }
    }
}

/// The byte from which to show `text`, leaving up to a third of the width for what follows the caret.
fn first_shown(text: &str, caret: usize, width: usize) -> usize {
    // The caret takes a cell of its own at the end of the text.
    let after = (text.len() - caret + 1).min(width.div_ceil(3));
    let mut room = width.saturating_sub(after);
    let mut start = caret;
    for (byte, character) in text[..caret].char_indices().rev() {
        let Some(left) = room.checked_sub(character.width().unwrap_or(0)) else { break };
        room = left;
        start = byte;
    }
    start
}

/// The byte at which a character starts, or the end.
fn offset(text: &str, character: usize) -> usize {
    // `Chars::nth` skips in blocks, which `char_indices` does not.
    let mut rest = text.chars();
    if character > 0 {
        rest.nth(character - 1);
    }
    text.len() - rest.as_str().len()
}
