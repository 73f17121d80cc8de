//! The list of edge cases.

use crate::playground::app::{Menu, State};
use crate::playground::widgets::Outcome;
use crate::playground::work::{OpenedPages, Page};
use crate::puzzle::{PerKind, gallery};

pub fn choose(state: &mut State) -> Outcome {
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

/// It is new work, so the user's own stays in the store. Their other puzzle stays beside it.
fn show(state: &mut State, entry: &Page) -> Outcome {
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
