//! The Save dialog (`Ctrl-S`), and the code for writing files that exports and lessons also use.

mod writing;

pub use writing::{export, write};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playground::app::{FormDialog, State};
use crate::playground::files::PagesToSave;
use crate::playground::overlays::FormRow;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};

const ABOUT: &str = "Saves the puzzles, the rules, your moves and whether the answers are hidden. A page with a goal is saved unsolved. Title and Note are for this page.";

pub fn ask(state: &mut State) -> CommandResult {
    // If several puzzle files are open, the user probably means to save only the current page.
    let save = PagesToSave::of(&state.workspace, state.workspace.puzzle_files().len() < 2);
    let wanted =
        state.workspace.page_state().source.as_ref().or(state.workspace.puzzle_files().pop());
    let wanted = wanted.map_or("puzzle.toml".into(), |file| {
        if file.is_puzzle_file { file.path.clone() } else { file.path.with_extension("toml") }
    });
    let choice = usize::from(!save.is_all);
    state.start_job(
        move |disk| Ok(save.free_name(disk, wanted)),
        move |state, path| {
            let pages = state.workspace.page_count();
            let rows = [
                FormRow::path("File", &state.name_of(&path)),
                FormRow::text("Title", state.page().title()),
                FormRow::text("Note", state.page().note()),
                FormRow::choice("Pages", [format!("all {pages}"), "this one".to_owned()], choice)
                    .shown_if(pages > 1),
            ];
            state.open_form(FormDialog::new("Save", ABOUT, rows, submit))
        },
    )
}

fn submit(state: &mut State, [file, title, note, which]: &[FormRow; 4]) -> CommandResult {
    let has_lines =
        "This note has several lines, so it cannot be edited here. Press Ctrl-P and choose edit.";
    require(
        note.value() == state.page().note() || !state.page().note().trim().contains('\n'),
        has_lines,
    )?;
    let mut save = PagesToSave::of(&state.workspace, which.chosen() == 0);
    save.require_complete(&state.workspace)?;
    let page = &mut save.pages[save.current];
    (page.title, page.note) = (title.value(), note.value());

    let written = save.clone();
    let then = move |state: &mut State, path: &Path, text: String| {
        written.finish(path, &text, &mut state.workspace, &mut state.autosaver);
        Ok(())
    };
    write(state, named_in(file)?, move |path, old| save.draft(path, old), Arc::new(then))
}

/// Returns the path typed in a form's row, with `.toml` added if the name has no extension.
pub fn named_in(row: &FormRow) -> Result<PathBuf, RefusalMessage> {
    let path = row.file()?;
    Ok(if path.extension().is_none() { path.with_extension("toml") } else { path })
}
