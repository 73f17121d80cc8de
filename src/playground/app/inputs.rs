//! The three inputs: their carets, and keeping their text and the work's in step.

use std::sync::Arc;

use crate::playground::widgets::field::Field;
use crate::playground::work::{Desk, Page, Pane};
use crate::puzzle::Kind;

#[derive(Default)]
pub struct Inputs {
    /// One for each of [`Pane::INPUTS`].
    fields: [Field; 3],
    /// The input that the last key edited.
    typing: Option<Pane>,
    /// The focused input, once it has been edited. Leaving it clears this.
    edited: Option<Pane>,
}

impl Inputs {
    pub fn field(&self, input: Pane) -> &Field {
        &self.fields[input as usize]
    }

    pub fn field_mut(&mut self, input: Pane) -> &mut Field {
        &mut self.fields[input as usize]
    }

    pub fn is_edited(&self, input: Pane) -> bool {
        self.edited == Some(input)
    }

    pub(super) fn typing(&self) -> Option<Pane> {
        self.typing
    }

    pub(super) fn go_on_typing(&mut self, input: Pane) {
        self.typing = Some(input);
    }

    pub(super) fn end_typing(&mut self) {
        self.typing = None;
    }

    /// Makes the focused input's text part of the work.
    pub(super) fn put_on(&mut self, desk: &mut Desk) {
        let input = desk.place().focus;
        let text = self.field(input).text();
        if text != desk.page().typed(input) {
            let text = Arc::new(text.to_owned());
            self.edited = Some(input);
            let page = desk.edit(input.half());
            match input.half() {
                Kind::Lock => page.lock.retype(input, text),
                Kind::Chain => page.chain.retype(text),
            }
        }
    }

    /// Takes up any text that was changed from elsewhere.
    pub(super) fn follow(&mut self, desk: &Desk) {
        self.edited.take_if(|input| *input != desk.place().focus);
        for input in Pane::INPUTS {
            if self.field(input).text() != desk.page().typed(input) {
                *self.field_mut(input) = Field::new(desk.page().typed(input));
            }
        }
    }

    pub(super) fn of(page: &Page) -> Self {
        Self {
            fields: Pane::INPUTS.map(|input| Field::offering(page.typed(input))),
            ..Self::default()
        }
    }
}
