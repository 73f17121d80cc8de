//! Making a lesson: pages of the user's own, until they are captured into its file.

use super::writing;
use crate::playground::app::page_state::PageState;
use crate::playground::app::prelude::*;
use crate::playground::app::work::{Id, Page};

pub const COMMANDS: &[Command] = &[
    Command::new("edit", "", "write this lesson's words and goals in your editor")
        .runs(|app| writing::edit(&mut app.state)),
    Command::new("capture", "Ctrl-K", "add this puzzle, view and step to the end of a lesson")
        .runs(writing::capture),
    Command::new(
        "add a page",
        "Ctrl-N",
        "make a lesson: add a page after this one, with the same puzzles",
    )
    .runs(|app| add(&mut app.state)),
    Command::new("delete the page", "", "remove a page that is in no file")
        .runs(|app| delete(&mut app.state)),
];

fn add(state: &mut State) -> Outcome {
    state.require_room_for_a_page()?;
    let page = Page {
        id: Id::fresh(),
        original: Arc::default(),
        is_from_gallery: false,
        has_puzzle: if state.page().is_text() { PerKind::BOTH } else { state.page().has_puzzle },
        ..state.page().clone()
    };
    let page_state = PageState {
        answers_hidden: state.hides_answers() || state.is_guarded(),
        ..state.page_state().place()
    };
    state.page_states.insert(page.id, page_state);
    state.page_index += 1;
    state.work.pages.insert(state.page_index, Arc::new(page));
    state.say(format!(
        "Added page {}. Type its puzzle and go to a view; then Ctrl-K captures it.",
        state.page_index + 1
    ))
}

fn delete(state: &mut State) -> Outcome {
    require(state.work.pages.len() > 1, "This is the only page.")?;
    require(
        state.puzzle_file().is_none(),
        "This page is in a file. To change that, choose edit in Ctrl-P.",
    )?;
    state.work.pages.remove(state.page_index);
    state.page_index = state.page_index.min(state.work.pages.len() - 1);
    state.say("Deleted the page. u brings it back.")
}
