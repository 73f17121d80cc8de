//! The command palette, a menu in which the user finds a command by typing its name.

use crate::playground::app::dispatch::{self, CommandScope, ScopedCommand};
use crate::playground::app::{App, Menu, State};
use crate::playground::widgets::CommandResult;

/// The names of the commands in the palette, with the most commonly wanted first. Every command
/// that has no key must be listed here, or the user could not run it.
pub const LISTED: &[&str] = &[
    "new puzzle",
    "random",
    "gallery",
    "chain draw",
    "lock play",
    "chain play",
    "course",
    "rules",
    "layout",
    "undo",
    "redo",
    "save",
    "open",
    "resume",
    "hide answers",
    "enlarge",
    "lock calls",
    "lock greedy",
    "lock search",
    "chain box",
    "lock code",
    "chain code",
    "type a plan",
    "type lengths",
    "keep",
    "slower",
    "faster",
    "go to step",
    "answer as text",
    "export picture",
    "export input",
    "command",
    "run again",
    "pages",
    "give up",
    "capture",
    "edit",
    "forget",
    "mouse",
    "help",
    "quit",
];

pub fn palette(state: &State) -> Menu {
    let all = dispatch::all(state);
    let mut menu = Menu::new("Commands", "Type to search for a command.").filtered();
    for &name in LISTED {
        if let Some(&binding) = all.iter().find(|binding| name_of(binding) == name) {
            let key = binding.command.first_key().unwrap_or_default();
            menu.add(name, key, binding.command.about, move |app| run(app, binding));
        }
    }
    menu
}

pub fn name_of(binding: &ScopedCommand) -> String {
    match binding.scope {
        CommandScope::Opener(view) => view.full_name(),
        _ => binding.command.name.to_owned(),
    }
}

/// Runs a command from the palette. If the command belongs to a view, that view is opened first.
fn run(app: &mut App, binding: ScopedCommand) -> CommandResult {
    app.state.cancel_dialogs();
    if let Some(view) = binding.view() {
        app.state.workspace.show(view)?;
        app.state.page_rules().require_prediction()?;
    }
    binding.applies(app)?;
    binding.run(app)
}
