//! The commands that save, open and export.

use std::path::PathBuf;

use super::resuming;
use crate::judge::LockInputFormat;
use crate::playground::app::{App, Command, FormDialog, State};
use crate::playground::files::Disk;
use crate::playground::overlays::FormRow;
use crate::playground::saving::{self, export};
use crate::playground::screen;
use crate::playground::widgets::CommandResult;
use crate::playground::widgets::svg::SvgTheme;
use crate::playground::work::{OpenedPages, ReadOptions};
use crate::puzzle::{RuleOverrides, is_saved};
use crate::text::{Error, ParsedWithNotice, decode, io_error_message};

pub const COMMANDS: &[Command] = &[
    Command::new("save", "Ctrl-S", "save every page as a puzzle file")
        .always_in_help()
        .runs(|app| saving::ask(&mut app.state)),
    Command::new("open", "Ctrl-O", "open a puzzle file or a judge input")
        .runs(|app| ask_to_open(&mut app.state)),
    Command::new("export picture", "", "save the screen as an SVG picture").runs(export_picture),
    Command::new("export input", "", "save this puzzle in the judge's input format")
        .when(State::require_complete)
        .runs(|app| export_input(&mut app.state)),
    Command::new("resume", "Ctrl-R", "go back to earlier work")
        .runs(|app| resuming::choose(&mut app.state)),
    Command::new("forget", "", "delete some of your earlier work")
        .runs(|app| resuming::choose_to_forget(&mut app.state)),
];

fn export_input(state: &mut State) -> CommandResult {
    let case = state.page().case(state.half());
    let format = state.workspace.work().judge.map_or(LockInputFormat::One, |judge| judge.format);
    let name = state.half().name();
    let about = format!("Saves the {name} in the judge's input format.");
    export(state, &about, &format!("{name}.txt"), move || case.judge_input(format))
}

fn export_picture(app: &mut App) -> CommandResult {
    let frame = screen::screenshot(app);
    let about = "Saves the screen as an SVG picture. A larger terminal gives a larger picture.";
    let name = format!("{}.svg", app.state.half().name());
    export(&mut app.state, about, &name, move || SvgTheme::WHITE.svg(&frame))
}

fn ask_to_open(state: &mut State) -> CommandResult {
    let about = "Type the name of a puzzle file, or of a file in the judge's input format.";
    let rows = [FormRow::path("File", "")];
    state.open_form(FormDialog::new("Open", about, rows, |state, [file]| open(state, file.file()?)))
}

fn open(state: &mut State, path: PathBuf) -> CommandResult {
    let usual = RuleOverrides::unusual(state.lock().rules, state.chain().method);
    let read = move |disk: &dyn Disk| {
        let cannot = |error: Error| format!("Cannot open {}: {error}.", path.display());
        let bytes =
            disk.read(&path).map_err(|error| cannot(Error::new(io_error_message(&error))))?;
        // A file in a judge's input format does not state any rules, so it is read with the current
        // rules. A saved puzzle file has its own.
        let flags = if is_saved(&decode(&bytes)) { RuleOverrides::default() } else { usual };
        let reading = ReadOptions { flags, prefer: None };
        OpenedPages::read(&bytes, Some(disk.resolve(&path)), reading).map_err(cannot)
    };
    state.start_job(read, |state, ParsedWithNotice { value: opened, notice }| {
        state.close_dialogs();
        state.open(opened)?;
        match notice {
            Some(notice) => state.show_message(format!("Opened; {notice}.")),
            None => Ok(()),
        }
    })
}
