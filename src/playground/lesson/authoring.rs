//! The commands for writing a lesson. The author writes the lesson file in their own text editor.
//! The playground can create the file and open it in that editor, but the only change that these
//! commands make to an existing file is to append a page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playground::app::{App, Command, Effect, FormDialog, State, reload};
use crate::playground::files::{Disk, PagesToSave, TextToWrite};
use crate::playground::overlays::FormRow;
use crate::playground::saving::{self, named_in};
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::playground::work::{OpenedPages, Page, first_view};
use crate::puzzle::{
    PageDocument, PerKind, RuleOverrides, Tab, appended, from_toml, new_lesson, page_start,
    with_examples,
};
use crate::text::{Position, decode};

const ABOUT_LESSONS: &str = "A lesson is a text file that you write in your own editor. Each time that you save it, it is shown here. Type a name for the file.";

pub const COMMANDS: &[Command] = &[
    Command::new("edit", "", "open this lesson in your editor, to write its notes and goals")
        .runs(|app| edit(&mut app.state)),
    Command::new("capture", "", "add the puzzle on the screen to the end of a lesson")
        .runs(capture),
];

fn edit(state: &mut State) -> CommandResult {
    if state.workspace.page_state().puzzle_file().is_some() {
        return open_in_editor(state);
    }
    let in_no_file =
        "This page is not in a file yet. Press Ctrl-P and choose capture to add it to one.";
    require(state.workspace.puzzle_files().is_empty(), in_no_file)?;
    let save = PagesToSave::of(&state.workspace, true);
    save.require_complete(&state.workspace)?;
    ask_for_name(state, ABOUT_LESSONS, move |state, path| {
        let (text, save) = (with_examples(&new_lesson(&save.pages)), save.clone());
        let draft = |_: &Path, old: Option<&[u8]>| {
            require(old.is_none(), "it already exists; choose another name")?;
            Ok(TextToWrite::Write(text))
        };
        saving::write(
            state,
            path,
            draft,
            Arc::new(move |state, path, text| {
                save.finish(path, &text, &mut state.workspace, &mut state.autosaver);
                open_in_editor(state)
            }),
        )
    })
}

fn ask_for_name(
    state: &mut State,
    about: &str,
    then: impl Fn(&mut State, PathBuf) -> CommandResult + 'static,
) -> CommandResult {
    let lesson = state.workspace.page_state().puzzle_file().map(|file| state.name_of(&file.path));
    let rows = [FormRow::path("File", lesson.as_deref().unwrap_or("lesson.toml"))];
    state.open_form(FormDialog::new("Lesson", about, rows, move |state, [file]| {
        then(state, named_in(file)?)
    }))
}

/// Opens the current page's lesson file in the user's editor. The editor starts at the line of the
/// file's error if there is one, and otherwise at the line where the current page starts.
fn open_in_editor(state: &mut State) -> CommandResult {
    let path = state
        .workspace
        .page_state()
        .puzzle_file()
        .ok_or("This page is not in a file.")?
        .path
        .clone();
    let index = state
        .workspace
        .pages_in(&path)
        .iter()
        .position(|&index| index == state.workspace.page_index())
        .unwrap_or(0);
    let mistake = state.reloader.mistake_in(&path).and_then(|mistake| mistake.position());
    let find_line = move |disk: &dyn Disk| {
        let bytes = disk.read(&path).unwrap_or_default();
        let text = decode(&bytes);
        let place = mistake.unwrap_or_else(|| Position::of(&text, page_start(&text, index)));
        Ok(Effect::EditLesson(path, place.line))
    };
    state.start_job(find_line, State::effect)
}

fn capture(app: &mut App) -> CommandResult {
    let page = in_view(app)?;
    let about = "Adds the puzzle that you see to the end of this lesson file, and opens the file at that page. \
                 If you have changed anything here, Ctrl-R will list it.";
    ask_for_name(&mut app.state, about, move |state, path| append(state, path, &page))
}

/// Returns a new lesson page that holds the focused puzzle, its current view and its replay step.
/// The current page's own text and goal are not copied.
fn in_view(app: &mut App) -> Result<PageDocument, RefusalMessage> {
    let (view, state) = app.focused();
    require(!state.page_rules().is_text, "This page has no puzzle to capture.")?;
    state.require_complete()?;
    let has_puzzle = PerKind::from_fn(|half| half == state.half());
    let page = Page { has_puzzle, original: Arc::default(), ..state.page().clone() };
    let mut page =
        page.document(state.page_rules().hides_answers || state.page_rules().withholds_answer());
    if state.view().tab != Tab::Play {
        (page.moves, page.tried) = Default::default();
    }
    // Name the view only if the page would not open in that view by default. On a page with a
    // question, naming a view makes that view show its answers.
    if first_view(&page, state.half()) != state.view() {
        page.view = state.view().full_name();
    }
    page.step = view.replay_in(state).map_or(0, |replay| replay.step());
    Ok(page)
}

fn append(state: &mut State, path: PathBuf, page: &PageDocument) -> CommandResult {
    let page = page.clone();
    let draft = move |_: &Path, old: Option<&[u8]>| {
        let Some(old) = old else { return Ok(TextToWrite::Write(new_lesson(&[page]))) };
        from_toml(&decode(old), RuleOverrides::default()).map_err(|error| error.to_string())?;
        let text = str::from_utf8(old).ok().and_then(|old| appended(old, &page));
        Ok(TextToWrite::Write(text.ok_or(
            "a page can only be added to a UTF-8 lesson of [[page]] tables, version 2 or later; choose another name",
        )?))
    };
    saving::write(state, path, draft, Arc::new(reload_and_show_last_page))
}

/// Reads the lesson from `text` after a page has been appended to it, and goes to that new page.
fn reload_and_show_last_page(state: &mut State, path: &Path, text: String) -> CommandResult {
    let known = state
        .workspace
        .puzzle_files()
        .into_iter()
        .find(|file| file.path == path)
        .map(|file| file.reading);
    let (path, file) = (path.to_owned(), path.to_owned());
    let read = move |_: &dyn Disk| {
        OpenedPages::read(text.as_bytes(), Some(file), known.unwrap_or_default())
            .map_err(|error| error.to_string())
    };
    state.start_job(read, move |state, opened| {
        if known.is_some() {
            reload(state, &path, opened.value).map_err(|error| error.to_string())?;
        } else {
            state.workspace.open(opened.value);
        }
        let pages = state.workspace.pages_in(&path);
        state.workspace.turn_to(pages[pages.len() - 1])?;
        // The user's editor may still have the old version of the file, and could overwrite the new
        // page. So save the page in the playground's own store as well.
        state.autosaver.store_now(&state.workspace);
        let name = state.name_of(&path);
        state.show_message(format!(
            "Captured as page {} of {name}. To give it a note and a goal, press Ctrl-P and choose edit.",
            pages.len()
        ))
    })
}
