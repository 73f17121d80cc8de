//! A command is a name, keys, a sentence, a test of whether it applies, and a function.
//! Dispatch, the footer, the palette, the help and docs/keys.md all come from these.

use super::App;
use super::state::State;
use crate::playground::widgets::Outcome;
use crate::playground::work::Permission;

#[derive(Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    /// Separated by spaces.
    pub keys: &'static str,
    pub about: &'static str,
    /// Its label in the footer, if it has a place there.
    pub footer: Option<&'static str>,
    /// The help lists it in every view, beside that view's own commands.
    pub is_always_in_help: bool,
    /// Its key is the first character of some text, and is typed once the command has run.
    pub starts_typing: bool,
    /// The command is withheld on a page that does not give this permission.
    pub permission: Permission,
    /// If it does not apply, its key goes on to the next command that has that key.
    pub applies: fn(&State) -> Outcome,
    pub run: fn(&mut App) -> Outcome,
}

/// A command that acts on a view of type `V`.
pub struct ViewCommand<V> {
    pub command: Command,
    /// As [`Command::applies`], for what only the view knows.
    pub applies: fn(&V, &State) -> Outcome,
    pub run: fn(&mut V, &mut State) -> Outcome,
}

impl Command {
    pub const fn new(name: &'static str, keys: &'static str, about: &'static str) -> Self {
        Self {
            name,
            keys,
            about,
            footer: None,
            is_always_in_help: false,
            starts_typing: false,
            permission: Permission::None,
            applies: |_| Ok(()),
            run: |_| Ok(()),
        }
    }

    pub const fn keys(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    pub const fn footer(self, label: &'static str) -> Self {
        Self { footer: Some(label), ..self }
    }

    pub const fn always_in_help(self) -> Self {
        Self { is_always_in_help: true, ..self }
    }

    pub const fn starts_typing(self) -> Self {
        Self { starts_typing: true, ..self }
    }

    pub const fn needs(self, permission: Permission) -> Self {
        Self { permission, ..self }
    }

    pub const fn when(self, applies: fn(&State) -> Outcome) -> Self {
        Self { applies, ..self }
    }

    pub const fn runs(self, run: fn(&mut App) -> Outcome) -> Self {
        Self { run, ..self }
    }

    pub const fn acts<V>(self, run: fn(&mut V, &mut State) -> Outcome) -> ViewCommand<V> {
        ViewCommand { command: self, applies: |_, _| Ok(()), run }
    }

    /// Refuses unless the page allows the command and it applies.
    pub fn check(&self, state: &State) -> Outcome {
        state.page_rules().require(self.permission)?;
        (self.applies)(state)
    }

    /// The one that the footer and the help show.
    pub fn first_key(&self) -> Option<&'static str> {
        self.keys.split_whitespace().next()
    }
}

impl<V> ViewCommand<V> {
    pub const fn only_if(self, applies: fn(&V, &State) -> Outcome) -> Self {
        Self { applies, ..self }
    }
}
