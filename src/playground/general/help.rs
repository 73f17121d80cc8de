//! One screen about the view that the user is in.

use std::collections::HashSet;

use crate::playground::app::State;
use crate::playground::app::dispatch::{self, Binding, Scope};
use crate::playground::overlays::{KeyHelp, Pager};
use crate::playground::widgets::Outcome;
use crate::playground::{chain, lock};
use crate::puzzle::Kind;

const IN_AN_INPUT: &str = "\n\nYou are in an input, where you can type or paste a puzzle. Type *N to repeat a word N times. Press ↑ or ↓ to change the highlighted item. Press Esc before you use any of the letter keys below.";

pub fn open(state: &mut State) -> Outcome {
    let keys = keys(state);
    let view = state.view();
    let goal = match view.half {
        Kind::Lock => lock::objective(state.lock().rules),
        Kind::Chain => chain::objective(&state.chain().puzzle),
    };
    let help = state.registry.info(view).help;
    // The keys of an input need more rows, so only the view's first paragraph fits with them.
    let text = match help.split_once("\n\n") {
        Some((first, _)) if state.focus().is_input() => format!("{goal} {first}{IN_AN_INPUT}"),
        _ => format!("{goal}\n\n{help}"),
    };
    state.open_pager(Pager::new(format!("Help: {}", view.full_name()), text).with_keys(keys))
}

/// The keys of this view, those that open the others, and the few that are always worth knowing.
fn keys(state: &State) -> Vec<KeyHelp> {
    let mut keys: Vec<KeyHelp> = Vec::new();
    let mut taken = HashSet::new();
    for Binding { command, scope } in dispatch::active(state) {
        let (Some(key), Ok(())) = (command.first_key(), command.check(state)) else { continue };
        // A key belongs to the first command that has it.
        let is_shadowed = command.keys.split(' ').all(|key| taken.contains(key));
        taken.extend(command.keys.split(' '));
        let is_wanted = match scope {
            Scope::Input | Scope::View(..) => true,
            Scope::Opener(view) => view != state.view(),
            Scope::Anywhere => command.is_always_in_help,
        };
        let is_listed = keys.iter().any(|listed| listed.name == command.name);
        if is_wanted && !is_shadowed && !is_listed {
            keys.push(KeyHelp { key, name: command.name });
        }
    }
    keys
}
