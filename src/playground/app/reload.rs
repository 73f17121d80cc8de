//! Reloads a puzzle file when it changes on disk, and stays at the same page number.

use std::path::Path;

use super::state::State;
use crate::playground::files::read_again;
use crate::playground::widgets::theme::RIGHT;
use crate::playground::work::OpenedPages;
use crate::text::Error;

/// Starts a job that reloads the next puzzle file that may have changed. Does nothing while another
/// job is running, or while a dialog is open, because the dialog may refer to a page that the
/// reload would replace.
pub(super) fn reload_if_due(state: &mut State) {
    if state.is_waiting || !state.dialogs.is_empty() {
        return;
    }
    let Some(file) = state.reloader.take_next(&state.workspace) else { return };
    let path = file.path.clone();
    _ = state.start_job(
        move |disk| Ok(read_again(disk, file)),
        move |state, found| {
            let mistake = match found {
                Ok(Some(pages)) => reload(state, &path, pages).err(),
                Ok(None) => None,
                Err(mistake) => Some(mistake),
            };
            if mistake.is_some() {
                state.clear_notice();
            }
            state.reloader.note_reading(path, mistake);
            Ok(())
        },
    );
}

pub fn reload(state: &mut State, file: &Path, pages: OpenedPages) -> Result<(), Error> {
    let is_stored = state.autosaver.has_stored(state.workspace.work().id);
    state.workspace.reopen(file, pages)?;
    let rest = if is_stored { " Press Ctrl-R to find your earlier work." } else { "" };
    state.notify(format!("Reloaded {}.{rest}", state.name_of(file)), RIGHT);
    Ok(())
}
