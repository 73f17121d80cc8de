//! Saving, opening and exporting.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Refusal, leaving, require_answers, require_complete};
use crate::playground::action::{Effect, FileRequest};
use crate::playground::state::{Dialog, Entry, Field, Form, Label, Opened, Purpose, Source, State};
use crate::playground::theme::Role;
use crate::puzzle::{Document, Kind, Settings, read_any};
use crate::text::{Overwrite, plainly, printable};
use crate::{chain, draw, lock};

const CONTENTS: [(&str, Option<Kind>); 3] = [
    ("both", None),
    ("lock", Some(Kind::Lock)),
    ("chain", Some(Kind::Chain)),
];

fn ask_for_file(
    state: &mut State,
    purpose: Purpose,
    title: &'static str,
    about: &str,
    name: &str,
    more: Vec<(Label, Entry)>,
) {
    let rows = std::iter::once((Label::File, Entry::Text(Field::offering(name))))
        .chain(more)
        .collect();
    state.dialog = Some(Dialog::Form(Form::new(purpose, title, about, rows)));
}

pub fn ask_to_save(state: &mut State, then_quit: bool) {
    let known = state
        .source
        .as_ref()
        .map(|source| source.path.with_extension("toml"));
    let name = known
        .as_deref()
        .and_then(Path::to_str)
        .unwrap_or("puzzle.toml");
    // Enlarging a half suggests saving it alone, but not over a file that holds both.
    let holds_both = state
        .source
        .as_ref()
        .is_some_and(|source| source.document.only().is_none());
    let only = (state.enlarged && !then_quit && !holds_both).then(|| state.focus.half());
    let contents = Entry::choice(
        CONTENTS.map(|(name, _)| name),
        CONTENTS
            .iter()
            .position(|&(_, half)| half == only)
            .unwrap_or(0),
    );
    let more = vec![
        (Label::Title, Entry::Prose(Field::offering(&state.title))),
        (Label::Note, Entry::Prose(Field::offering(&state.note))),
        (Label::Puzzles, contents),
    ];
    let about = "Keeps the rules, the layout, your moves and whether the answers are hidden. To make a lesson, open several files: lockchain a.toml b.toml";
    ask_for_file(
        state,
        Purpose::Save { then_quit },
        "Save",
        about,
        name,
        more,
    );
}

pub fn ask_to_open(state: &mut State) {
    ask_for_file(
        state,
        Purpose::Open,
        "Open",
        "A saved puzzle, or a judge input of either puzzle.",
        "",
        Vec::new(),
    );
}

pub fn ask_to_export(state: &mut State, half: Kind) -> Result<(), Refusal> {
    require_complete(state, half)?;
    let about = format!(
        "Writes the {} as the judge would give it to a program.",
        half.name()
    );
    ask_for_file(
        state,
        Purpose::Export(half),
        "Export judge input",
        &about,
        &format!("{}.txt", half.name()),
        Vec::new(),
    );
    Ok(())
}

pub fn ask_for_picture(state: &mut State) -> Result<(), Refusal> {
    require_complete(state, Kind::Chain)?;
    require_answers(state)?;
    ask_for_file(
        state,
        Purpose::Picture,
        "Export a picture",
        "Writes the typed and the untangled chain as SVG.",
        "chain.svg",
        Vec::new(),
    );
    Ok(())
}

/// The read or write that a file's form asks for.
pub fn request(state: &State, form: &Form, overwrite: Overwrite) -> Result<Effect, Refusal> {
    let mut path = path_of(form.value(Label::File)).ok_or("Type the name of a file.")?;
    if matches!(form.purpose, Purpose::Save { .. }) && path.extension().is_none() {
        path.set_extension("toml");
    }
    let answer = &state.chain.answer;
    let text = match form.purpose {
        Purpose::Save { .. } => crate::puzzle::to_toml(&[to_save(state, form)?], ""),
        Purpose::Export(Kind::Lock) => lock::notation::judge_input(&state.lock.lock),
        Purpose::Export(Kind::Chain) => chain::notation::judge_input(&state.chain.written.chain),
        Purpose::Picture if state.chain.is_awaited() => {
            return Err("There is no result yet.".to_owned());
        }
        Purpose::Picture => draw::svg(
            &answer.typed,
            &answer.result,
            answer.method.name(),
            &state.title,
        ),
        _ => return Ok(Effect::File(FileRequest::Read(path))),
    };
    Ok(Effect::File(FileRequest::Write(path, text, overwrite)))
}

/// No shell has seen this name, so `~` and the quotes of a dragged file are dealt with here.
fn path_of(name: &str) -> Option<PathBuf> {
    let name = ['\'', '"']
        .into_iter()
        .find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(name);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Some(home.join(rest)),
        None => (!name.is_empty()).then(|| name.into()),
    }
}

fn to_save(state: &State, form: &Form) -> Result<Document, Refusal> {
    let only = CONTENTS
        .into_iter()
        .find(|&(name, _)| name == form.value(Label::Puzzles))
        .and_then(|(_, half)| half);
    Kind::ALL
        .into_iter()
        .filter(|&half| only.is_none_or(|only| only == half))
        .try_for_each(|half| require_complete(state, half))?;
    // A field is one line, so a note that was not edited keeps its own line breaks.
    let edited = |label, old: &String| {
        if form.value(label) == printable(old).trim() {
            old.clone()
        } else {
            form.value(label).to_owned()
        }
    };
    Ok(Document {
        title: edited(Label::Title, &state.title),
        note: edited(Label::Note, &state.note),
        ..state.document(only)
    })
}

pub fn written(state: &mut State, path: PathBuf, result: io::Result<()>) -> Option<Effect> {
    let Some(Dialog::Form(mut form)) = state.dialog.take() else {
        return None;
    };
    // If the form comes back, it is the file's name that needs changing.
    form.at = 0;
    match result {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            state.dialog = Some(Dialog::Overwrite(form, path))
        }
        Err(error) => {
            form.error = Some(format!(
                "Cannot write {}: {}.",
                path.display(),
                plainly(&error)
            ));
            state.dialog = Some(Dialog::Form(form));
        }
        Ok(()) => {
            state.say(Role::Right, format!("Saved {}.", path.display()));
            if let Purpose::Save { then_quit } = form.purpose {
                let document = to_save(state, &form).ok()?;
                (state.title, state.note) = (document.title.clone(), document.note.clone());
                state.flags = Settings::default();
                state.source = Some(Source {
                    path,
                    document: Rc::new(document),
                });
                return then_quit.then(|| leaving::leave(state)).flatten();
            }
        }
    }
    None
}

pub fn opened(state: &mut State, path: &Path, bytes: io::Result<Vec<u8>>) {
    let usual = Settings::of(state.lock.rules, state.chain.method);
    let read = bytes.map_err(|error| plainly(&error)).and_then(|bytes| {
        let parsed = read_any(&bytes, Settings::default(), usual, None)
            .map_err(|error| error.to_string())?;
        Ok((
            Opened::all(parsed.value, Some(path)).map_err(|error| error.to_string())?,
            parsed.notice,
        ))
    });
    match (read, &mut state.dialog) {
        (Ok((opened, notice)), _) => {
            state.dialog = None;
            state.remember();
            state.open(opened);
            state.flags = Settings::default();
            if let Some(notice) = notice {
                state.say(Role::Plain, format!("{}: {notice}.", path.display()));
            }
        }
        (Err(reason), Some(Dialog::Form(form))) => {
            form.error = Some(format!("Cannot open {}: {reason}.", path.display()))
        }
        (Err(_), _) => {}
    }
}
