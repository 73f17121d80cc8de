//! Routes each input event. A key goes to the top dialog if there is one, otherwise to the focused
//! input if it edits text, and otherwise to a command.

use crossterm::event::Event as Input;
use ratatui::layout::Rect;

use super::App;
use super::dispatch::dispatch;
use super::edit::{self, Edit};
use super::paste::paste;
use super::state::State;
use crate::playground::widgets::CommandResult;
use crate::playground::widgets::field::TextEdit;
use crate::playground::widgets::key::Key;
use crate::text::clean;

/// The keys that run their commands even while a dialog is open.
const PASS_DIALOGS: &str = "Ctrl-C Ctrl-Z Ctrl-L Ctrl-P";

impl App {
    pub(super) fn input(&mut self, input: Input) -> CommandResult {
        let layout = self.take_layout();
        if !input.is_mouse() {
            self.release_pointer();
        }
        match input {
            // A terminal sends the same bytes for Esc followed by a key as for Alt with that key.
            Input::Key(event) if self.is_esc_and_a_key(Key::of(event)) => {
                self.queued.push_front(Input::Key(Key::of(event).without_alt().into()));
                self.press_named("Esc")
            }
            Input::Key(event) => self.press(Key::of(event)),
            Input::Paste(text) => self.paste(text),
            Input::Mouse(event) => self.mouse(event, &layout),
            Input::Resize(columns, rows) => {
                self.screen = Rect::new(0, 0, columns, rows);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn is_esc_and_a_key(&self, key: Key) -> bool {
        let has_cursor = self.state.focus().is_input() || !self.state.dialogs.is_empty();
        key != key.without_alt() && !(has_cursor && TextEdit::of(key).is_some())
    }

    pub(super) fn press(&mut self, key: Key) -> CommandResult {
        self.state.begin_input();
        if !self.state.dialogs.is_empty() && !key.is_among(PASS_DIALOGS) {
            return self.press_in_dialog(key);
        }
        let is_redo = key.is_among("Ctrl-Y") && self.state.workspace.history().can_redo();
        if self.state.focus().is_input() && !is_redo && !key.is_among("?") {
            if let Some(text_edit) = TextEdit::of(key) {
                return press_in_input(&mut self.state, text_edit);
            }
            if !key.works_in_inputs() && !key.is_among("Enter Esc Up Down Shift-Left Shift-Right") {
                return Ok(());
            }
        }
        let has_selection = self.state.inputs.selected(self.state.half()).is_some();
        match key.character() {
            Some(digit @ '0'..='9') if has_selection && edit::is_playing(&self.state) => {
                type_character(&mut self.state, digit)
            }
            _ => dispatch(self, key),
        }
    }

    /// Handles the key with this name as if the user had pressed it. Mouse handlers use this.
    pub fn press_named(&mut self, name: &str) -> CommandResult {
        Key::named(name).map_or(Ok(()), |key| self.press(key))
    }

    fn paste(&mut self, text: String) -> CommandResult {
        self.state.begin_input();
        if self.state.dialogs.is_empty() {
            paste(&mut self.state, text)
        } else {
            self.paste_in_dialog(&text)
        }
    }
}

fn press_in_input(state: &mut State, text_edit: TextEdit) -> CommandResult {
    match text_edit {
        TextEdit::Move(_) => {
            state.camera.follow();
            state.inputs.field_mut(state.focus()).apply(&text_edit)
        }
        TextEdit::Insert(text) => {
            clean(&text).chars().try_for_each(|typed| type_character(state, typed))
        }
        _ => edit::apply(state, Edit::Text(text_edit)),
    }
}

fn type_character(state: &mut State, typed: char) -> CommandResult {
    edit::apply(state, Edit::typing(state, typed)?)
}
