//! The forms in which the user chooses a program to judge. The program can be an existing source
//! file, a command, or a starter file that the playground writes.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{exercise, problem};
use crate::judge::{Language, Solution};
use crate::playground::app::{Effect, FormDialog, ProgramToJudge, State};
use crate::playground::files::Disk;
use crate::playground::overlays::FormRow;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::text::{Overwrite, io_error_message, shell_words};

pub fn ask_for_source(state: &mut State) -> CommandResult {
    let endings = Language::extensions();
    let about = format!(
        "Type the name of your source file, which must end in one of {endings}. It is built and run now, and each time that you save it. Flags are optional arguments for the compiler."
    );
    let rows = [FormRow::path("File", ""), FormRow::text("Flags", "")];
    state.open_form(FormDialog::new("Source", about, rows, |state, [file, flags]| {
        let path = file.file()?;
        language_of(&path)?;
        submit(state, Solution::File { path, flags: words(flags)? })
    }))
}

fn words(row: &FormRow) -> Result<Vec<String>, RefusalMessage> {
    shell_words(&row.value()).ok_or_else(|| "A quote is not closed.".to_owned())
}

pub fn ask_for_command(state: &mut State) -> CommandResult {
    let about = "Type a program and its arguments, such as: node solution.js. It is run directly, without a shell.";
    let rows = [FormRow::text("Command", "")];
    state.open_form(FormDialog::new("Command", about, rows, |state, [command]| {
        let words = words(command)?;
        require(!words.is_empty(), "Type a command.")?;
        submit(state, Solution::Command(words.into_iter().map(Into::into).collect()))
    }))
}

pub fn ask_for_starter(state: &mut State) -> CommandResult {
    let about = format!(
        "Creates a starter program, which only reads the input. The end of its name sets the language: {}. If the file already exists, it is judged and not replaced.",
        Language::extensions()
    );
    let rows = [FormRow::path("File", &format!("{}.py", state.half().name()))];
    state.open_form(FormDialog::new("Starter", about, rows, write_starter))
}

fn write_starter(state: &mut State, [file]: &[FormRow; 1]) -> CommandResult {
    let path = file.file()?;
    let text = language_of(&path)?.starter(&problem(state)?);
    start_file(state, path, |_| Ok(text))
}

/// Writes a new source file with the contents that `text` returns, and makes it the program to
/// judge. If the file already exists, it is judged as it is and is not overwritten.
pub fn start_file(
    state: &mut State,
    path: PathBuf,
    text: impl FnOnce(&dyn Disk) -> io::Result<String> + Send + 'static,
) -> CommandResult {
    let name = state.name_of(&path);
    let write = move |disk: &dyn Disk| match text(disk)
        .and_then(|text| disk.write(&path, &text, Overwrite::Refuse))
    {
        Ok(()) => Ok((path, true)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((path, false)),
        Err(error) => Err(format!("Cannot write {name}: {}.", io_error_message(&error))),
    };
    state.start_job(write, |state, (path, is_new)| {
        let name = state.name_of(&path);
        state.close_dialogs();
        submit(state, Solution::File { path, flags: Vec::new() })?;
        if !is_new {
            return state.show_message(format!("{name} already exists, so it is judged as it is."));
        }
        // A new file cannot pass yet, so a coding exercise goes on showing its task, and not a
        // verdict, until the user saves the file.
        exercise::await_save(state);
        state.show_message(format!(
            "Wrote {name}. Press e to edit it. It is judged each time that you save it."
        ))
    })
}

fn language_of(path: &Path) -> Result<&'static Language, RefusalMessage> {
    Language::of(path)
        .ok_or_else(|| format!("The name must end in one of {}.", Language::extensions()))
}

pub fn submit(state: &mut State, solution: Solution) -> CommandResult {
    let kind = state.half();
    let ProgramToJudge { limits, saves, .. } = state.submissions[kind];
    state.submissions[kind] = ProgramToJudge {
        solution: Some(solution.clone()),
        limits,
        saves,
        ..ProgramToJudge::default()
    };
    state.judge_again(kind)?;

    if let Solution::File { path, .. } = &solution
        && exercise::task(state).is_some()
    {
        state.autosaver.keep_source(kind, state.environment.folder.join(path));
    }
    state.effect(Effect::Watch(kind, solution))
}
