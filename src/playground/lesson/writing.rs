//! The author's editor writes a lesson. The playground opens it there, and only ever appends to it.

use std::path::{Path, PathBuf};

use crate::playground::app::disk::Disk;
use crate::playground::app::files::{self, Draft};
use crate::playground::app::opening::Opened;
use crate::playground::app::prelude::*;
use crate::playground::app::state::Effect;
use crate::playground::app::work::Page;
use crate::playground::saving::{Save, named_in, require_complete};
use crate::puzzle::{Settings, appended, from_toml, gallery, new_lesson, page_start};
use crate::text::{Position, decode};

const ABOUT_LESSONS: &str = "A lesson is a plain file, which you write in your own editor. \
                             Each time that you save it, it shows here. What is it to be called?";

pub fn edit(state: &mut State) -> Outcome {
    if state.puzzle_file().is_some() {
        return open_in_editor(state);
    }
    let in_no_file = "This page is in no file yet. Ctrl-K adds it to the lesson.";
    require(state.puzzle_files().is_empty(), in_no_file)?;
    let save = Save::of(state, true);
    require_complete(state, &save)?;
    ask_for_name(state, ABOUT_LESSONS.to_owned(), move |state, path| {
        let (text, save) = (new_lesson(&save.pages, state.page_index), save.clone());
        let draft = |_: &Path, old: Option<&[u8]>| {
            require(old.is_none(), "it exists already; choose another name")?;
            Ok(Draft::Write(text))
        };
        files::write(
            state,
            path,
            draft,
            Arc::new(move |state, path, text| save.adopt(state, path, text, open_in_editor)),
        )
    })
}

fn ask_for_name(
    state: &mut State,
    about: String,
    then: impl Fn(&mut State, PathBuf) -> Outcome + 'static,
) -> Outcome {
    let rows = [Row::path("File", "lesson.toml")];
    state.open_form(FormDialog::new("Lesson", about, rows, move |state, [file]| {
        then(state, named_in(file)?)
    }))
}

/// At its mistake if it has one, and otherwise at this page.
fn open_in_editor(state: &mut State) -> Outcome {
    let path = state.puzzle_file().ok_or("This page is in no file.")?.path.clone();
    let index = state.pages_in(&path).iter().position(|&id| id == state.page().id).unwrap_or(0);
    let mistake = state.mistakes.get(&path).and_then(|mistake| mistake.position());
    let find_line = move |disk: &dyn Disk| {
        let bytes = disk.read(&path).unwrap_or_default();
        let text = decode(&bytes);
        let place = mistake.unwrap_or_else(|| Position::of(&text, page_start(&text, index)));
        Ok(Effect::EditLesson(path, place.line))
    };
    state.start_job(find_line, State::effect)
}

pub fn capture(app: &mut App) -> Outcome {
    let page = on_the_screen(app)?;
    let state = &mut app.state;
    let Some(file) = state.puzzle_file().or(state.puzzle_files().pop()).cloned() else {
        return ask_for_name(state, ABOUT_LESSONS.to_owned(), move |state, path| {
            append(state, path, &page)
        });
    };
    if state.files_captured_into.contains(&file.path) {
        return append(state, file.path, &page);
    }
    let path = file.path.clone();
    let tried = page.clone();
    let can_append = move |disk: &dyn Disk| {
        let old = disk.read(&path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        Ok(old.is_some_and(|old| appended(&old, &tried).is_some()))
    };
    state.start_job(can_append, move |state, can_append| {
        let name = state.name_of(&file.path);
        if !can_append {
            let about = format!(
                "A page cannot be added to {name} as it is written. Name a new lesson for this one."
            );
            return ask_for_name(state, about, move |state, path| append(state, path, &page));
        }
        let about = format!("Add what is on the screen to the end of {name}, as a new page?");
        let add = move |app: &mut App| append(&mut app.state, file.path.clone(), &page);
        state.open_menu(Menu::question(
            "Capture",
            about,
            ("Add it", add),
            ("Leave the file alone", |_: &mut App| Ok(())),
        ))
    })
}

/// Whether the page is the user's own, and in no file, so that capturing it moves it into one.
fn is_loose(state: &State) -> bool {
    state.puzzle_file().is_none() && state.page().original.version() == 1
}

/// The puzzles, the view and the step, as a page. A lesson's words and goal stay with their own page.
fn on_the_screen(app: &mut App) -> Result<Document, Refusal> {
    let (view, state) = app.focused();
    require(!state.page().is_text(), "This page has no puzzle to capture.")?;
    require_complete(state, &Save::of(state, false))?;
    state.require_room_for_a_page()?;

    let mut page = Page { has_puzzle: halves_to_keep(state), ..state.page().clone() };
    if !is_loose(state) {
        page.original = Arc::default();
    }
    Ok(Document {
        view: state.view().full_name(),
        step: view.replay_in(state).map_or(0, |replay| replay.step()),
        ..page.document(state.hides_answers() || state.is_guarded())
    })
}

/// What is on the screen, and a puzzle out of sight unless that is only the example.
fn halves_to_keep(state: &State) -> PerKind<bool> {
    let (example_lock, example_chain) = gallery::opening(state.lock().rules);
    let is_example = PerKind {
        lock: *state.lock().puzzle == example_lock && state.lock().moves.is_empty(),
        chain: *state.chain().tried == example_chain,
    };
    PerKind::from_fn(|half| {
        half == state.half()
            || !state.is_half_alone()
            || state.page().has_puzzle[half] && !is_example[half]
    })
}

fn append(state: &mut State, path: PathBuf, page: &Document) -> Outcome {
    let page = page.clone();
    let draft = move |_: &Path, old: Option<&[u8]>| {
        let Some(old) = old else { return Ok(Draft::Write(new_lesson(&[page], 0))) };
        from_toml(&decode(old), Settings::default()).map_err(|error| error.to_string())?;
        let text = str::from_utf8(old).ok().and_then(|old| appended(old, &page));
        Ok(Draft::Write(text.ok_or("no page can be added to it as it is written")?))
    };
    files::write(state, path, draft, Arc::new(take_in))
}

/// Reads the lesson again, and turns to its new last page.
fn take_in(state: &mut State, path: &Path, text: String) -> Outcome {
    let known = state.puzzle_files().into_iter().find(|file| file.path == path);
    let (reading, registry) = (known.map(|file| file.reading).unwrap_or_default(), state.registry);
    let (path, file) = (path.to_owned(), path.to_owned());
    let read = move |_: &dyn Disk| {
        Opened::read(text.as_bytes(), Some(file), reading, registry)
            .map_err(|error| error.to_string())
    };
    state.start_job(read, move |state, opened| {
        let (from, was_loose) = (state.page().id, is_loose(state));
        state.reload(&path, opened.value).map_err(|error| error.to_string())?;
        let pages = state.pages_in(&path);
        let captured = pages[pages.len() - 1];

        // What was on the screen has moved to the new page.
        let example = gallery::opening(state.lock().rules);
        state.work.pages.retain(|page| page.id != from || !was_loose);
        if let Some(page) = state.work.pages.iter_mut().find(|page| page.id == from) {
            *page =
                Arc::new(Page { id: from, ..Page::of(Document::clone(&page.original), &example) });
        }
        state.page_index =
            state.work.pages.iter().position(|page| page.id == captured).unwrap_or(0);
        state.note_written(&[captured], false);
        let name = state.name_of(&path);
        state.files_captured_into.insert(path);
        state.say(format!(
            "Captured as page {} of {name}. For its words and goal, choose edit in Ctrl-P.",
            pages.len()
        ))
    })
}
