//! The undo and redo commands.

use super::command::Command;
use super::state::State;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::playground::work::Workspace;

pub const UNDO: Command = Command::new("undo", "u Ctrl-X", "undo the last change")
    .always_in_help()
    .when(|state| require(state.workspace.history().can_undo(), "There is nothing to undo."))
    .runs(|app| {
        move_in_history(&mut app.state, "Undid", " Press Ctrl-Y to redo it.", Workspace::undo)
    });

/// A variant of [`UNDO`] that appears in the footer. It applies only if the last step changed the
/// current work, so it never undoes the opening of that work.
pub const UNDO_A_CHANGE: Command = UNDO
    .footer("u undo")
    .when(|state| require(state.workspace.history().has_change(), "There is nothing to undo."));

pub const REDO: Command = Command::new("redo", "Ctrl-Y", "redo the change that was undone")
    .runs(|app| move_in_history(&mut app.state, "Redid", "", Workspace::redo));

fn move_in_history(
    state: &mut State,
    verb: &str,
    advice: &str,
    step: fn(&mut Workspace) -> Result<&'static str, RefusalMessage>,
) -> CommandResult {
    let work = state.workspace.work().id;
    let what = step(&mut state.workspace)?;
    // The step switched to other work, whose files were not being watched and may have changed.
    if state.workspace.work().id != work {
        state.reloader.queue_all_reloads(&state.workspace);
    }
    state.show_message(format!("{verb} a change to {what}.{advice}"))
}
