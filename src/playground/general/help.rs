//! The help screen, which explains the current view and lists its keys.

use std::collections::HashSet;

use crate::playground::app::State;
use crate::playground::app::dispatch::{self, CommandScope, ScopedCommand};
use crate::playground::overlays::{KeyHelp, Pager};
use crate::playground::widgets::CommandResult;
use crate::playground::{chain, lock};
use crate::puzzle::PuzzleKind;

const IN_AN_INPUT: &str = "\n\nYou are in an input, where you can type or paste a puzzle. Type *N to repeat a word N times. Press ↑ or ↓ to change the highlighted item. Press Esc before you use any of the letter keys below.";

pub fn open(state: &mut State) -> CommandResult {
    let keys = keys(state);
    let view = state.view();
    let goal = match view.half {
        PuzzleKind::Lock => lock::objective(state.lock().rules),
        PuzzleKind::Chain => chain::objective(&state.chain().puzzle),
    };
    let help = state.registry.info(view).help;
    // While an input has the focus, the help must also explain typing and list the input's keys.
    // There is then room for only the first paragraph of the view's help.
    let text = match help.split_once("\n\n") {
        Some((first, _)) if state.focus().is_input() => format!("{goal} {first}{IN_AN_INPUT}"),
        _ => format!("{goal}\n\n{help}"),
    };
    state.open_pager(Pager::new(format!("Help: {}", view.full_name()), text).with_keys(keys))
}

/// Returns the keys to list in the help: those of the current view or input, those that open the
/// other views, and the few general keys that are always listed.
fn keys(state: &State) -> Vec<KeyHelp> {
    let mut keys: Vec<KeyHelp> = Vec::new();
    let mut taken = HashSet::new();
    for ScopedCommand { command, scope } in dispatch::active(state) {
        let (Some(key), Ok(())) = (command.first_key(), command.check(state)) else { continue };
        // If several commands have the same key, the key runs the first of them. A command is not
        // listed if earlier commands have taken all of its keys.
        let is_shadowed = command.keys.split(' ').all(|key| taken.contains(key));
        taken.extend(command.keys.split(' '));
        let is_wanted = match scope {
            CommandScope::Input | CommandScope::View(..) => true,
            CommandScope::Opener(view) => view != state.view(),
            CommandScope::Anywhere => command.is_always_in_help,
        };
        let is_listed = keys.iter().any(|listed| listed.name == command.name);
        if is_wanted && !is_shadowed && !is_listed {
            keys.push(KeyHelp { key, name: command.name });
        }
    }
    keys
}
