//! Writes a file in the background, with checks that prevent overwriting it by accident.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playground::app::{App, FormDialog, Menu, State};
use crate::playground::files::{Disk, TextToWrite, read_if_there};
use crate::playground::overlays::FormRow;
use crate::playground::widgets::theme::RIGHT;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::puzzle::is_saved;
use crate::text::{MAX_BYTES, Overwrite, decode, io_error_message};

/// A callback that runs after a file has been written. It receives the file's path and new text.
pub type AfterWrite = Arc<dyn Fn(&mut State, &Path, String) -> CommandResult + Send + Sync>;

/// Starts a job that writes a file, and calls `then` once the file is written.
///
/// `draft` decides what to write, and whether to ask the user first. It runs on a background
/// thread, and receives the file's absolute path and its current bytes, if the file exists.
pub fn write(
    state: &mut State,
    path: PathBuf,
    draft: impl FnOnce(&Path, Option<&[u8]>) -> Result<TextToWrite, RefusalMessage> + Send + 'static,
    then: AfterWrite,
) -> CommandResult {
    let name = state.name_of(&path);
    let attempt = move |disk: &dyn Disk| {
        let path = disk.resolve(&path);
        let old = read_if_there(disk, &path)?;
        let draft = draft(&path, old.as_deref())?;
        if let TextToWrite::Write(text) = &draft {
            let most = MAX_BYTES / 1_000_000;
            require(
                text.len() as u64 <= MAX_BYTES,
                format!("it would be over the limit of {most} MB"),
            )?;
            let overwrite = if old.is_some() { Overwrite::Allow } else { Overwrite::Refuse };
            disk.write(&path, text, overwrite).map_err(|error| io_error_message(&error))?;
        }
        Ok((path, old, draft))
    };
    state.start_job(
        move |disk| {
            attempt(disk).map_err(|why: RefusalMessage| format!("Cannot write {name}: {why}."))
        },
        move |state, (path, old, draft)| match draft {
            TextToWrite::Write(text) => {
                state.close_dialogs();
                state.notify(format!("Saved {}.", state.name_of(&path)), RIGHT);
                then(state, &path, text)
            }
            TextToWrite::Replace(text) => ask_to_replace(state, path, old, text, then),
        },
    )
}

fn ask_to_replace(
    state: &mut State,
    path: PathBuf,
    seen: Option<Vec<u8>>,
    text: String,
    then: AfterWrite,
) -> CommandResult {
    let about = format!("{} already exists. Replace it?", state.name_of(&path));
    let replace = move |app: &mut App| {
        let (seen, text) = (seen.clone(), text.clone());
        let draft = move |_: &Path, old: Option<&[u8]>| {
            require(old == seen.as_deref(), "it has just changed")?;
            Ok(TextToWrite::Write(text))
        };
        write(&mut app.state, path.clone(), draft, Arc::clone(&then))
    };
    state.open_menu(Menu::question(
        "Replace",
        about,
        ("Replace it", replace),
        ("Keep it", |_: &mut App| Ok(())),
    ))
}

/// Asks for a file name, and writes `text` to that file. This is for exports, such as pictures, so
/// it refuses to overwrite a puzzle file, and asks before it replaces any other file.
pub fn export(
    state: &mut State,
    about: &str,
    name: &str,
    text: impl Fn() -> String + Send + Sync + 'static,
) -> CommandResult {
    let text = Arc::new(text);
    let rows = [FormRow::path("File", name)];
    state.open_form(FormDialog::new("Export", about, rows, move |state, [file]| {
        let text = Arc::clone(&text);
        let draft = move |_: &Path, old: Option<&[u8]>| match old {
            Some(old) if is_saved(&decode(old)) => Err("it is a puzzle file".to_owned()),
            Some(_) => Ok(TextToWrite::Replace(text())),
            None => Ok(TextToWrite::Write(text())),
        };
        write(state, file.file()?, draft, Arc::new(|_, _, _| Ok(())))
    }))
}
