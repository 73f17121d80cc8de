//! The types that declare commands. Key dispatch, the footer, the command palette, the help and
//! docs/keys.md are all generated from these declarations.

use super::App;
use super::state::State;
use crate::playground::widgets::CommandResult;
use crate::playground::work::Permission;

/// A user action: its name, keys and description, a test of whether it applies, and its function.
#[derive(Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    /// The names of the keys that run the command, separated by spaces.
    pub keys: &'static str,
    pub about: &'static str,
    /// The command's label in the footer, or `None` if the footer does not show it.
    pub footer: Option<&'static str>,
    /// If true, the help of every view lists this command beside that view's own commands.
    pub is_always_in_help: bool,
    /// If true, the key that ran the command is also the first character of some text, so it is
    /// typed after the command has run.
    pub starts_typing: bool,
    /// The permission that the command needs. It is unavailable on a page that does not give it.
    pub permission: Permission,
    /// Returns an error if the command does not apply in this state. The key is then offered to the
    /// next command that has the same key.
    pub applies: fn(&State) -> CommandResult,
    pub run: fn(&mut App) -> CommandResult,
}

/// A command that acts on a view of type `V`.
pub struct ViewCommand<V> {
    pub command: Command,
    /// An extra test like [`Command::applies`], which can also look at the view.
    pub applies: fn(&V, &State) -> CommandResult,
    pub run: fn(&mut V, &mut State) -> CommandResult,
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

    pub const fn when(self, applies: fn(&State) -> CommandResult) -> Self {
        Self { applies, ..self }
    }

    pub const fn runs(self, run: fn(&mut App) -> CommandResult) -> Self {
        Self { run, ..self }
    }

    pub const fn runs_on_view<V>(
        self,
        run: fn(&mut V, &mut State) -> CommandResult,
    ) -> ViewCommand<V> {
        ViewCommand { command: self, applies: |_, _| Ok(()), run }
    }

    /// Returns an error unless the page allows the command and the command applies in this state.
    pub fn check(&self, state: &State) -> CommandResult {
        state.page_rules().require(self.permission)?;
        (self.applies)(state)
    }

    /// Returns the command's first key, which is the one that the footer and the help show.
    pub fn first_key(&self) -> Option<&'static str> {
        self.keys.split_whitespace().next()
    }
}

impl<V> ViewCommand<V> {
    pub const fn only_if(self, applies: fn(&V, &State) -> CommandResult) -> Self {
        Self { applies, ..self }
    }
}
