//! The commands that walk the history.

use super::command::Command;
use super::state::State;
use crate::playground::widgets::{Outcome, Refusal, require};
use crate::playground::work::Desk;

pub const UNDO: Command = Command::new("undo", "u Ctrl-X", "take back the last change")
    .always_in_help()
    .when(|state| require(state.desk.history().can_undo(), "There is nothing to undo."))
    .runs(|app| travel(&mut app.state, "Undid", Desk::undo));

/// The footer offers it only after a change.
pub const UNDO_A_CHANGE: Command = UNDO
    .footer("u undo")
    .when(|state| require(state.desk.history().has_change(), "There is nothing to undo."));

pub const REDO: Command = Command::new("redo", "Ctrl-Y", "make the change that was taken back")
    .runs(|app| travel(&mut app.state, "Redid", Desk::redo));

fn travel(
    state: &mut State,
    verb: &str,
    step: fn(&mut Desk) -> Result<&'static str, Refusal>,
) -> Outcome {
    let work = state.desk.work().id;
    let what = step(&mut state.desk)?;
    // The files of other work were not being watched.
    if state.desk.work().id != work {
        state.reloader.look_at_all(&state.desk);
    }
    state.say(format!("{verb} a change to {what}."))
}
