//! Quitting without losing work: the command that brings a puzzle back, or an offer to save it.

use crate::playground::action::Effect;
use crate::playground::state::{Dialog, Source, State};
use crate::puzzle::{Document, Kind, Settings, gallery};
use crate::text::{joined, quoted};

/// Quits, unless something would be lost.
pub fn leave(state: &mut State) -> Option<Effect> {
    let pages_away = if reopening_command(state).is_none() {
        Some(0)
    } else {
        state.lesson.distance_to_edited()
    };
    state.dialog = pages_away.map(|pages_away| Dialog::Leaving { pages_away });
    state
        .dialog
        .is_none()
        .then_some(Effect::Quit { keep_copy: false })
}

/// The shell command that opens what is on screen, unless that is unsaved and too long.
pub fn reopening_command(state: &State) -> Option<String> {
    let typed = || state.document(None).command();
    let Some(Source { path, document }) = state
        .source
        .as_ref()
        .filter(|source| is_all_in(state, &source.document))
    else {
        return typed();
    };
    let files = format!(
        "lockchain {}",
        joined(state.lesson.paths(path).into_iter().map(quoted), " ")
    );
    if path
        .extension()
        .is_some_and(|extension| extension == "toml")
    {
        let layout = Some(state.chain.method)
            .filter(|&method| document.chain.is_some() && method != document.layout);
        return Some(
            files
                + &Settings {
                    layout: layout.or(state.flags.layout),
                    ..state.flags
                }
                .flags(),
        );
    }
    // A judge input holds no rules, and may fit both puzzles.
    let read_as = if document.only() == Some(Kind::Lock) {
        " --as lock"
    } else {
        ""
    };
    let by_file = || {
        format!(
            "{files}{read_as}{}",
            Settings::unusual(state.lock.rules, state.chain.method).flags()
        )
    };
    Some(
        typed()
            .filter(|_| state.lesson.place().is_none())
            .unwrap_or_else(by_file),
    )
}

/// Whether opening `document` afresh brings back both puzzles: its own, and the example for any other.
fn is_all_in(state: &State, document: &Document) -> bool {
    let (lock, chain) = gallery::opening(state.lock.rules);
    (&state.lock.lock, &state.chain.written.chain)
        == (
            document.lock.as_ref().unwrap_or(&lock),
            document.chain.as_ref().unwrap_or(&chain),
        )
}
