//! A text field, which holds one line of editable text.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use tui_input::{Input, InputRequest};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::key::Key;
use super::outcome::{CommandResult, require};
use super::painter::{Painter, SplitRect};
use super::theme::{FAINT, PLAIN, SELECTED, WRONG};
use crate::text::{printable, with_commas};

/// The most bytes that a field can hold. This is enough for a chain with the most edges that the
/// playground allows, when every edge has the greatest length.
const MOST_BYTES: usize = 1_300_000;

/// A movement of the cursor, named after its destination.
#[derive(Clone, Copy, PartialEq)]
pub enum CursorMotion {
    Left,
    Right,
    WordStart,
    WordEnd,
    Start,
    End,
}

/// The editing operation that a key performs on a text field.
#[derive(Clone, PartialEq)]
pub enum TextEdit {
    Move(CursorMotion),
    Insert(String),
    /// Deletes the text between the cursor and the destination of the motion. Backspace and Delete
    /// remove the selection instead, if there is one. The other deletions remove the selection only
    /// if the whole text is selected.
    Delete(CursorMotion),
    /// Inserts the text that was last cut.
    Yank,
}

pub const EDITING: [(&str, TextEdit); 13] = [
    ("Left Ctrl-B", TextEdit::Move(CursorMotion::Left)),
    ("Right Ctrl-F", TextEdit::Move(CursorMotion::Right)),
    ("Ctrl-Left Alt-Left Alt-b", TextEdit::Move(CursorMotion::WordStart)),
    ("Ctrl-Right Alt-Right Alt-f", TextEdit::Move(CursorMotion::WordEnd)),
    ("Home Ctrl-A", TextEdit::Move(CursorMotion::Start)),
    ("End Ctrl-E", TextEdit::Move(CursorMotion::End)),
    ("Backspace", TextEdit::Delete(CursorMotion::Left)),
    ("Delete Ctrl-D", TextEdit::Delete(CursorMotion::Right)),
    ("Ctrl-W Alt-Backspace", TextEdit::Delete(CursorMotion::WordStart)),
    ("Alt-d", TextEdit::Delete(CursorMotion::WordEnd)),
    ("Ctrl-U", TextEdit::Delete(CursorMotion::Start)),
    ("Ctrl-K", TextEdit::Delete(CursorMotion::End)),
    ("Ctrl-Y", TextEdit::Yank),
];

impl TextEdit {
    pub fn of(key: Key) -> Option<Self> {
        let listed = || EDITING.into_iter().find(|(keys, _)| key.is_among(keys));
        key.character().map(|typed| Self::Insert(typed.into())).or_else(|| Some(listed()?.1))
    }
}

/// One line of editable text, with a cursor and a selection. The text never contains a control
/// character.
#[derive(Clone, Debug, Default)]
pub struct TextField {
    input: Input,
    /// The selected part of the text, as a range of bytes. Typing replaces the selection.
    selection: Range<usize>,
    /// The text that was last cut, which Ctrl-Y inserts. As in a shell, consecutive cuts are joined
    /// together.
    cut: String,
    is_cutting: bool,
    /// True once the cursor has been moved, or the text has been edited, since the field was made.
    is_placed: bool,
}

impl TextField {
    pub fn new(text: &str) -> Self {
        // This uses `fold` because `all` stops early, which prevents the compiler from vectorising
        // the loop. The speed matters, since a chain's text can be a megabyte long.
        let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
        Self {
            input: Input::new(if is_plain { text.to_owned() } else { printable(text) }),
            ..Self::default()
        }
    }

    /// Creates a field with suggested text. The text is selected, so that typing replaces it.
    pub fn with_selected_text(text: &str) -> Self {
        let field = Self::new(text);
        Self { selection: 0..field.text().len(), ..field }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Returns the position of the cursor, counted in characters and not in bytes.
    pub fn cursor(&self) -> usize {
        self.input.cursor()
    }

    pub fn cursor_byte(&self) -> usize {
        offset(self.text(), self.cursor())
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

    pub fn set_cursor(&mut self, cursor: usize) {
        self.selection = 0..0;
        self.is_placed = true;
        self.is_cutting = false;
        self.input.handle(InputRequest::SetCursor(cursor));
    }

    /// Selects this range of bytes, and puts the cursor at its start.
    pub fn select(&mut self, bytes: Range<usize>) {
        self.set_cursor(self.text()[..bytes.start].chars().count());
        self.selection = bytes;
    }

    /// Selects the text between two characters, which are given by index and in either order.
    pub fn select_between(&mut self, one: usize, other: usize) {
        self.select(offset(self.text(), one.min(other))..offset(self.text(), one.max(other)));
    }

    /// Replaces the text after it was changed from outside the field. The cursor keeps its
    /// position, unless it was at the end, in which case it moves to the end of the new text.
    pub fn set_text(&mut self, text: &str) {
        let cursor =
            if self.cursor_byte() < self.text().len() { self.cursor() } else { usize::MAX };
        self.input = Self::new(text).input.with_cursor(cursor);
        self.selection = 0..0;
        self.is_cutting = false;
    }

    /// Applies the edit that `key` stands for. Returns `None` if the key is not an editing key.
    pub fn press(&mut self, key: Key) -> Option<CommandResult> {
        TextEdit::of(key).map(|edit| self.apply(&edit))
    }

    pub fn apply(&mut self, edit: &TextEdit) -> CommandResult {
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

    fn go(&mut self, motion: CursorMotion) {
        self.input.handle(match motion {
            CursorMotion::Left => InputRequest::GoToPrevChar,
            CursorMotion::Right => InputRequest::GoToNextChar,
            CursorMotion::WordStart => InputRequest::GoToPrevWord,
            CursorMotion::Start => InputRequest::GoToStart,
            CursorMotion::End => InputRequest::GoToEnd,
            // A shell stops at the end of the word. `tui_input` would go on to the start of the
            // next word, so the position is worked out here.
            CursorMotion::WordEnd => {
                let after = &self.text()[self.cursor_byte()..];
                let word = after.trim_start_matches(|mark: char| !mark.is_alphanumeric());
                let passed = after.len() - word.trim_start_matches(char::is_alphanumeric).len();
                InputRequest::SetCursor(self.cursor() + after[..passed].chars().count())
            }
        });
        self.set_cursor(self.cursor());
    }

    fn delete(&mut self, motion: CursorMotion) -> CommandResult {
        let was_cutting = self.is_cutting;
        let from = self.cursor_byte();
        let is_cut = !matches!(motion, CursorMotion::Left | CursorMotion::Right);
        if !self.is_selected() || is_cut && !self.is_all_selected() {
            self.go(motion);
            self.selection = from.min(self.cursor_byte())..from.max(self.cursor_byte());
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

    pub fn insert(&mut self, text: &str) -> CommandResult {
        let kept = self.text().len() - self.selection.len();
        require(
            kept + text.len() <= MOST_BYTES,
            format!("An input holds {} characters.", with_commas(MOST_BYTES)),
        )?;
        let replaced = if self.is_selected() {
            self.selection.clone()
        } else {
            self.cursor_byte()..self.cursor_byte()
        };
        let text = printable(text);
        let mut value = self.input.value_and_reset();
        value.replace_range(replaced.clone(), &text);
        let cursor = value[..replaced.start + text.len()].chars().count();
        self.input = Input::new(value);
        self.set_cursor(cursor);
        Ok(())
    }

    /// Returns the index of the first character to show, so that the cursor is visible in a field
    /// that is `width` columns wide.
    pub fn scroll(&self, width: u16) -> usize {
        self.text()[..first_shown(self.text(), self.cursor_byte(), width.into())].chars().count()
    }

    /// Draws the text, starting at the character with the index `scroll`. If `error` is given, the
    /// character with that index is highlighted as a mistake.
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
        // Combining accents have no width, so a row may hold several times as many characters as it
        // has columns.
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
            let cursor = cells(column(self.cursor_byte()), width);
            painter.cursor = (!cursor.is_empty()).then(|| cursor.as_position());
        }
    }
}

/// Returns the byte offset of the first character to show, so that the cursor is visible. `cursor`
/// is the cursor's byte offset. Up to a third of `width` is left for the text after the cursor.
fn first_shown(text: &str, cursor: usize, width: usize) -> usize {
    // Add 1 because the cursor needs a cell of its own when it is at the end of the text.
    let after = (text.len() - cursor + 1).min(width.div_ceil(3));
    let mut room = width.saturating_sub(after);
    let mut start = cursor;
    for (byte, character) in text[..cursor].char_indices().rev() {
        let Some(left) = room.checked_sub(character.width().unwrap_or(0)) else { break };
        room = left;
        start = byte;
    }
    start
}

/// Returns the byte offset of the character with this index, or the length of `text` if the index
/// is past the end.
fn offset(text: &str, character: usize) -> usize {
    // `Chars::nth` skips many bytes at a time, so this is faster than using `char_indices`.
    let mut rest = text.chars();
    if character > 0 {
        rest.nth(character - 1);
    }
    text.len() - rest.as_str().len()
}
