//! Where a key goes: to the top dialog, or else to the input with the caret, or else to a command.

use crossterm::event::Event as Input;

use super::dispatch::dispatch;
use super::paste::paste;
use super::state::State;
use super::{App, caret};
use crate::chain::notation::Spelling;
use crate::playground::widgets::Outcome;
use crate::playground::widgets::field::edit_of;
use crate::playground::widgets::key::Key;
use crate::playground::work::{Edits, Pane, ViewId};
use crate::puzzle::Tab;
use crate::text::clean;

/// These are commands even while a dialog is open.
const PASS_DIALOGS: &str = "Ctrl-C Ctrl-Z Ctrl-L Ctrl-P";

impl App {
    pub(super) fn input(&mut self, input: Input) -> Outcome {
        match input {
            // Windows reports releases too, which would make every key count twice.
            Input::Key(event) if event.is_release() => Ok(()),
            // A terminal sends Esc and then a key just as it sends Alt and that key.
            Input::Key(event) if self.is_esc_and_a_key(Key::of(event)) => {
                self.queued.push_front(Input::Key(Key::of(event).without_alt().into()));
                self.press_named("Esc")
            }
            Input::Key(event) => self.press(Key::of(event)),
            Input::Paste(text) => self.paste(text),
            Input::Mouse(event) => self.mouse(event),
            _ => Ok(()),
        }
    }

    fn is_esc_and_a_key(&self, key: Key) -> bool {
        let has_caret = self.state.focus().is_input() || !self.state.dialogs.is_empty();
        key != key.without_alt() && !(has_caret && edit_of(key).is_some())
    }

    fn press(&mut self, key: Key) -> Outcome {
        self.state.begin_input();
        self.drag = None;
        self.state.camera.let_go();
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

/// `None` if the key is left for the commands.
fn type_into_input(state: &mut State, key: Key) -> Option<Outcome> {
    if !state.focus().is_input() {
        let input = input_for_text(state, key)?;
        caret::go_to_input(state, input).ok()?;
    }
    let input = state.focus();
    let is_redo = key.is_among("Ctrl-Y") && state.desk.history().can_redo();
    let is_text = key.character().is_some_and(|character| character != '?');
    if is_redo || !is_text && edit_of(key).is_none() {
        let is_command =
            key.passes_inputs() || key.is_among("Enter Esc Up Down Shift-Left Shift-Right");
        return (!is_command).then_some(Ok(()));
    }

    // Cutting text is an undo step of its own.
    if !key.is_among("Ctrl-U Ctrl-K") {
        state.inputs.join(Edits::Typing(input), state.desk.page());
    }
    let is_lettered = input == Pane::Chain && state.chain().spelling == Spelling::Lettered;
    let field = state.inputs.field_mut(input);
    let caret = field.caret_byte();
    // An edge has only one turn, so a letter that is typed on it takes its place.
    if is_lettered
        && key.could_mean("l r")
        && field.text()[caret..].starts_with(['L', 'R', 'l', 'r'])
    {
        field.select(caret..caret + 1);
    }
    let outcome = match key.character() {
        Some(character) => Some(field.insert(&clean(&character.to_string()))),
        None => field.press(key),
    };
    state.inputs.put_on(&mut state.desk);
    state.camera.follow();
    outcome
}

/// On the Answer tab, a key that can only be text goes back to its input.
fn input_for_text(state: &State, key: Key) -> Option<Pane> {
    if state.view() != ViewId::first_on(Tab::Answer, state.half()) || !state.brief().has_inputs {
        return None;
    }
    if key.could_mean("l r") {
        return Some(Pane::Chain);
    }
    key.is_among("0 1 2 3 4 5 6 7 8 9 Backspace").then(|| state.inputs.last_in(state.half()))
}
