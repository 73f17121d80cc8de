//! Text going into an input or a form, by key or by paste.

use tui_input::InputRequest;

use super::{Refusal, forms};
use crate::playground::layout::Screen;
use crate::playground::state::{Dialog, Entry, Field, Opened, Pane, State};
use crate::playground::theme::Role;
use crate::puzzle::{Kind, Settings, read_any};
use crate::text::{Gap, Source, clean, count, grouped};

/// Room for the playground's most edges at their greatest length.
const MOST_BYTES: usize = 1_300_000;

pub fn edit(state: &mut State, request: InputRequest) {
    if let Some(Dialog::Form(form)) = &mut state.dialog {
        form.error = None;
        form.rows[form.at].1.edit(request);
        return forms::edited(state);
    }
    match request {
        InputRequest::InsertChar(character) => {
            insert(state, &clean(character.encode_utf8(&mut [0; 4])))
        }
        InputRequest::DeleteLine => {
            state.remember();
            change(state, |field| field.edit(request));
        }
        _ if Field::changes(request) => {
            state.remember_typing();
            change(state, |field| field.edit(request));
        }
        _ => {
            state.chain.camera.follow();
            if let Some(field) = state.field_mut(state.focus) {
                field.edit(request);
            }
        }
    }
}

fn insert(state: &mut State, text: &str) {
    state.remember_typing();
    change(state, |field| field.insert(text));
}

/// Changes the focused input, and reads its puzzle again.
fn change(state: &mut State, edit: impl FnOnce(&mut Field)) {
    if let Some(field) = state.field_mut(state.focus) {
        edit(field);
    }
    state.drop_borrowed_title();
    match state.focus.half() {
        Kind::Lock => state.lock.reread(),
        Kind::Chain => state.chain.reread(),
    }
}

pub fn paste(state: &mut State, text: &str) -> Result<(), Refusal> {
    state.notice = None;
    match &mut state.dialog {
        _ if state.help.is_some() => Ok(()),
        Some(Dialog::Form(form)) => {
            if let Entry::Text(field) | Entry::Prose(field) = &mut form.rows[form.at].1 {
                require_room(field, text)?;
                field.insert(&one_line(text));
            }
            Ok(())
        }
        Some(_) => Ok(()),
        None => paste_into_pane(state, text),
    }
}

fn paste_into_pane(state: &mut State, text: &str) -> Result<(), Refusal> {
    let cleaned = clean(text);
    let cleaned = cleaned.trim();
    let is_one_line = !cleaned.contains(['\n', '\r']);
    // One line of as many numbers as there are edges, dropped on the drawing, is somebody's answer.
    if state.focus == Pane::Drawing && is_one_line && forms::take_answer(state, cleaned).is_ok() {
        return Ok(());
    }
    let usual = Settings::of(state.lock.rules, state.chain.method);
    let whole = read_any(
        text.as_bytes(),
        Settings::default(),
        usual,
        Some(state.focus.half()),
    );
    let is_whole = |only: Option<Kind>| !is_one_line || !is_a_fragment(state.focus, cleaned, only);
    match (whole, state.field(state.focus)) {
        (Ok(parsed), _) if is_whole(parsed.value[0].only()) => {
            let opened =
                Opened::all(parsed.value, None).map_err(|error| format!("Not pasted: {error}."))?;
            place(state, opened, parsed.notice);
        }
        (_, Some(field)) if is_one_line => {
            require_room(field, cleaned)?;
            state.remember();
            change(state, |field| field.insert(cleaned));
        }
        (Err(error), _) => return Err(format!("Not pasted: {error}.")),
        (Ok(_), _) => {}
    }
    Ok(())
}

/// Whether one line that also reads as a whole puzzle is more likely meant for the caret.
fn is_a_fragment(pane: Pane, line: &str, read_as: Option<Kind>) -> bool {
    let mut words = Source::new(line).words();
    match pane {
        Pane::Current | Pane::Target => {
            read_as == Some(Kind::Lock)
                && words.all(|word| word.text.len() == 1 && word.gap == Gap::Space)
        }
        Pane::Chain => {
            read_as == Some(Kind::Chain) && words.last().is_none_or(|word| word.text != "0")
        }
        Pane::Plan | Pane::Drawing => false,
    }
}

/// Puts whole puzzles where they belong.
fn place(state: &mut State, opened: Vec<Opened>, notice: Option<String>) {
    state.remember();
    let (first, is_several) = (&opened[0].document, opened.len() > 1);
    let what = match (&first.lock, &first.chain) {
        _ if is_several => count(opened.len(), "lock"),
        (Some(lock), None) => format!("a lock of {}", count(lock.discs(), "disc")),
        (None, Some(chain)) => format!("a chain of {}", count(chain.edges(), "edge")),
        _ => "both puzzles".to_owned(),
    };
    let is_bare = first.title.is_empty() && first.note.is_empty() && !first.answers_hidden;
    let (elsewhere, is_hidden) = (
        first.only().filter(|&half| half != state.focus.half()),
        Screen::alone(state).is_some(),
    );
    if !is_several && is_bare {
        state.drop_borrowed_title();
        state.replace_puzzles(first);
        if let Some(half) = elsewhere.filter(|_| is_hidden) {
            state.focus = Pane::view_of(half);
        }
    } else {
        state.open(opened);
    }
    // One puzzle, read as it stands, speaks for itself.
    if let Some(notice) = notice.or_else(|| is_several.then(|| "each has a page".to_owned())) {
        state.say(Role::Plain, format!("Pasted {what}; {notice}."));
    }
}

fn one_line(text: &str) -> String {
    text.trim().replace("\r\n", " ")
}

fn require_room(field: &Field, text: &str) -> Result<(), Refusal> {
    let kept = if field.selected {
        0
    } else {
        field.text().len()
    };
    if kept + text.len() > MOST_BYTES {
        return Err(format!(
            "Not pasted: an input holds {} characters.",
            grouped(MOST_BYTES)
        ));
    }
    Ok(())
}
