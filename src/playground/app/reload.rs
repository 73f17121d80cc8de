//! When a puzzle file changes on disk, it is opened again at the same page.

use std::path::Path;

use super::state::State;
use crate::playground::files::read_again;
use crate::playground::widgets::theme::RIGHT;
use crate::playground::work::OpenedPages;
use crate::text::Error;

/// It waits for any dialog, which may be about a page that is to go.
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
