//! Where a key goes: to the top dialog, or else to the input with the caret, or else to a command.

use crossterm::event::{Event as Input, KeyEvent, KeyModifiers};

use super::App;
use super::dispatch::dispatch;
use super::paste::paste;
use super::state::State;
use crate::playground::widgets::Outcome;
use crate::playground::widgets::key::Key;
use crate::text::clean;

/// These are commands even while a dialog is open.
const PASS_DIALOGS: &str = "Ctrl-C Ctrl-Z Ctrl-L Ctrl-P";

impl App {
    pub(super) fn input(&mut self, input: Input) -> Outcome {
        match input {
            // Windows reports releases too, which would make every key count twice.
            Input::Key(event) if event.is_release() => Ok(()),
            // A terminal sends Esc and then a key just as it sends Alt and that key.
            Input::Key(event) if has_only_alt(event) => {
                self.queued.push_front(Input::Key(Key::of(event).into()));
                self.press_named("Esc")
            }
            Input::Key(event) => self.press(Key::of(event)),
            Input::Paste(text) => self.paste(text),
            Input::Mouse(event) => self.mouse(event),
            _ => Ok(()),
        }
    }

    fn press(&mut self, key: Key) -> Outcome {
        self.state.begin_input();
        self.drag = None;
        self.focused().0.let_go();
        if !self.state.dialogs.is_empty() {
            if key.is_among(PASS_DIALOGS) { dispatch(self, key) } else { self.press_in_dialog(key) }
        } else if let Some(outcome) = type_into_input(&mut self.state, key) {
            outcome
        } else {
            dispatch(self, key)
        }
    }

    /// For the mouse, which can stand in for a key.
    pub fn press_named(&mut self, name: &str) -> Outcome {
        Key::named(name).map_or(Ok(()), |key| self.press(key))
    }

    fn paste(&mut self, text: String) -> Outcome {
        self.state.begin_input();
        if self.state.dialogs.is_empty() {
            paste(&mut self.state, text)
        } else {
            self.paste_in_dialog(&text)
        }
    }
}

fn has_only_alt(event: KeyEvent) -> bool {
    event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
}

/// `None` if the key is left for the commands.
fn type_into_input(state: &mut State, key: Key) -> Option<Outcome> {
    let pane = state.focus();
    if !pane.is_input() || key.is_among("Enter Esc") {
        return None;
    }
    let field = state.inputs.field_mut(pane);
    let edited = match key.character() {
        Some('?') => None,
        Some(character) => Some(field.insert(&clean(&character.to_string()))),
        None => field.press(key),
    };
    if edited.is_none() && key.passes_inputs() {
        return None;
    }
    // Clearing an input is an undo step of its own.
    if !key.is_among("Ctrl-U") {
        state.inputs.go_on_typing(pane);
    }
    state.inputs.put_on(&mut state.desk);
    state.camera.follow();
    edited.or(Some(Ok(())))
}
