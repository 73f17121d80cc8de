//! The gallery menu, which lists the built-in edge cases and previews the selected one.

use crate::playground::app::{Menu, State};
use crate::playground::widgets::CommandResult;
use crate::playground::work::{OpenedPages, Page};
use crate::puzzle::{PerKind, gallery};

pub fn choose(state: &mut State) -> CommandResult {
    let mut menu = Menu::new("Gallery", "").previewing();
    let example = gallery::opening(state.lock().rules);
    let entries: Vec<_> = gallery::entries()
        .map(|entry| Page { is_from_gallery: true, ..Page::of(entry, &example) })
        .collect();
    for entry in entries.clone() {
        menu.add(entry.title().to_owned(), "", "", move |app| show(&mut app.state, &entry));
    }
    show(state, &entries[0])?;
    state.open_menu(menu)
}

/// Opens a gallery entry as new work, so that the user's own work stays unchanged in the store. If
/// the entry has only one of the two puzzles, the user's other puzzle stays beside it, unless that
/// puzzle is only the example or its page has a goal.
fn show(state: &mut State, entry: &Page) -> CommandResult {
    state.workspace.return_to_recorded();
    let is_kept = PerKind::from_fn(|half| {
        !entry.original.holds(half)
            && !state.page().is_example(half)
            && !state.page_rules().has_goal()
    });
    state.open(OpenedPages::unsaved(entry.with_halves_of(state.page(), is_kept)))?;
    state.workspace.set_enlarged(false);
    Ok(())
}
