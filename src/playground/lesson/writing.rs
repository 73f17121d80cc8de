//! The teacher's editor writes a lesson. The playground opens it there, and captures pages for it.

use crate::playground::app::disk::Disk;
use crate::playground::app::page_state::PageState;
use crate::playground::app::prelude::*;
use crate::playground::app::saving::{Pages, Save};
use crate::playground::app::state::Effect;
use crate::playground::app::work::{Id, Page};
use crate::puzzle::{gallery, page_start};
use crate::text::{Position, decode};

/// Where the user is, in a page's terms.
#[derive(Clone)]
struct Place {
    view: String,
    step: usize,
}

impl Place {
    fn of(app: &mut App) -> Self {
        let view = app.state.view();
        let opening = (view.new)().replay().map(|replay| replay.place());
        let (shown, state) = app.focused();
        let moved = shown.replay_in(state).ok().filter(|replay| Some(replay.place()) != opening);
        Self { view: view.full_name(), step: moved.map_or(0, |replay| replay.step()) }
    }
}

pub fn capture(app: &mut App) -> Outcome {
    require(!app.state.page().is_text(), "This page has no puzzle to capture.")?;
    let place = Place::of(app);
    save_page(&mut app.state, Some(place), |state| {
        let file = state.puzzle_file().map(|file| state.name_of(&file.path)).unwrap_or_default();
        let page = state.page_index + 1;
        state.say(format!(
            "Captured as page {page} of {file}. For its words and goal, choose edit in Ctrl-P."
        ))
    })
}

pub fn edit(app: &mut App) -> Outcome {
    let place = Place::of(app);
    let state = &mut app.state;
    let page = state.page();
    let file = state.puzzle_file();
    let Some((file, saved)) = file.as_ref().and_then(|file| Some((file, file.saved(page.id)?)))
    else {
        // A page that already says where it opens is saved as it is.
        let place = Some(place).filter(|_| page.original.version() == 1);
        return save_page(state, place, open_in_editor);
    };
    let now = page.document(false);
    if now.lock == saved.lock && now.chain == saved.chain || state.mistakes.contains_key(&file.path)
    {
        return open_in_editor(state);
    }
    let about = format!("The puzzle on this page is not the one in {}.", state.name_of(&file.path));
    let path = file.path.clone();
    let save = Save { then: open_in_editor, ..Save::of(Pages::ThisOne) };
    state.open_menu(Menu::question(
        "Edit",
        about,
        ("Save it, and then edit", move |app: &mut App| save.to(&mut app.state, path.clone())),
        ("Edit the file as it is", |app: &mut App| open_in_editor(&mut app.state)),
    ))
}

/// At its mistake if it has one, and otherwise at this page.
fn open_in_editor(state: &mut State) -> Outcome {
    let file = state.puzzle_file().ok_or("This page is in no file.")?;
    let index = file.index_of(state.page().id).unwrap_or(0);
    let mistake = state.mistakes.get(&file.path).and_then(|mistake| mistake.position());
    let find_line = move |disk: &dyn Disk| {
        let bytes = disk.read(&file.path).unwrap_or_default();
        let text = decode(&bytes);
        let place = mistake.unwrap_or_else(|| Position::of(&text, page_start(&text, index)));
        Ok(Effect::EditLesson(file.path.clone(), place.line))
    };
    state.start_job(find_line, State::effect)
}

/// Puts this page in its lesson's file, or the whole lesson in a new one.
fn save_page(state: &mut State, place: Option<Place>, then: fn(&mut State) -> Outcome) -> Outcome {
    let prepare = move |state: &mut State, pages| {
        if let Some(place) = place.clone() {
            make_page(state, place)?;
        }
        Ok::<_, Refusal>(Save { pages, adds_examples: true, then })
    };
    if let Some(file) = state.puzzle_file() {
        return prepare(state, Pages::ThisOne)?.to(state, file.path.clone());
    }
    let about = "A lesson is a plain file, which you write in your own editor. \
                 Each time that you save it, it shows here. What is it to be called?";
    let rows = [Row::path("File", "lesson.toml")];
    state.open_form(FormDialog::new("Lesson", about, rows, move |state, [file]| {
        prepare(state, Pages::All)?.to_named(state, file)
    }))
}

/// A page that is in a file stays as it is there, and the screen becomes a new page after it.
fn make_page(state: &mut State, Place { view, step }: Place) -> Outcome {
    for half in Kind::ALL {
        if let Some(error) = state.page().error(half) {
            return Err(format!("Finish the {} first: {}.", half.name(), error.message));
        }
    }
    let example = gallery::opening(state.lock().rules);
    let mut page = Page { holds: halves_to_keep(state), ..state.page().clone() };
    if let Some(saved) = state.puzzle_file().as_ref().and_then(|file| file.saved(page.id)) {
        state.require_room_for_a_page()?;
        let answers_hidden = state.hides_answers() || state.is_guarded();
        let page_state = PageState { answers_hidden, ..state.page_state().place() };
        *state.page_mut() = Page { id: page.id, ..Page::of(saved.clone(), &example) };
        page = Page { id: Id::fresh(), original: Arc::default(), ..page };
        state.page_states.insert(page.id, page_state);
        state.page_index += 1;
        state.work.pages.insert(state.page_index, Arc::new(page.clone()));
    }
    let original = Document { view, step, ..page.document(state.page_state().answers_hidden) };
    *state.page_mut() = Page { original: Arc::new(original), is_from_gallery: false, ..page };
    state.page_state_mut().step = step;
    Ok(())
}

/// What is on the screen, and a puzzle out of sight unless that is only the example.
fn halves_to_keep(state: &State) -> PerKind<bool> {
    let (example_lock, example_chain) = gallery::opening(state.lock().rules);
    let is_example = PerKind {
        lock: *state.lock().puzzle == example_lock && state.lock().moves.is_empty(),
        chain: *state.chain().tried == example_chain,
    };
    let is_alone = state.is_half_alone();
    PerKind::from_fn(|half| {
        half == state.half() || !is_alone || state.page().holds[half] && !is_example[half]
    })
}
