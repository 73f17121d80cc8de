//! Lessons: the commands for following a lesson page by page, the commands for writing one, and the
//! built-in course, which has one lesson for each puzzle.

pub mod authoring;
mod banner;
mod goal;
mod lists;
mod question;

pub use banner::{draw as draw_banner, draw_invitation, draw_text_page};
pub use goal::{ask_to_give_up, check as check_goal};
pub use lists::choose_level;

use crate::playground::app::{Command, State};
use crate::playground::widgets::{CommandResult, require};

pub const COURSE: Command = Command::new("course", "F5", "learn both puzzles, level by level")
    .always_in_help()
    .runs(|app| choose_level(&mut app.state));

/// The commands for a lesson's page. If one of these has the same key as a command of the current
/// view, the page's command takes priority.
pub const ON_A_PAGE: &[Command] = &[
    Command::new("go on", "Enter", "go on, once this page's goal is reached")
        .footer("Enter next")
        .when(can_go_on)
        .runs(|app| go_on(&mut app.state)),
    Command::new("answer", "Enter", "answer this page's question")
        .footer("Enter answer")
        .when(question::exists)
        .runs(|app| question::ask(&mut app.state)),
    Command::new(
        "answer",
        "0 1 2 3 4 5 6 7 8 9 -",
        "start the answer to a question that asks for a number",
    )
    .starts_typing()
    .when(|state| require(question::asks_for_a_number(state), ""))
    .runs(|app| question::ask(&mut app.state)),
    Command::new("page hint", "h", "show this page's next hint")
        .footer("h hint")
        .when(has_hint)
        .runs(|app| hint(&mut app.state)),
    Command::new("give up", "", "see this page's answer without reaching its goal")
        .when(|state| {
            require(state.page_rules().withholds_answer(), "This page is not hiding an answer.")
        })
        .runs(|app| ask_to_give_up(&mut app.state)),
    Command::new("next page", "PageDown", "go to the next page")
        .runs(|app| turn_page(&mut app.state, 1)),
    Command::new("previous page", "PageUp", "go to the previous page")
        .runs(|app| turn_page(&mut app.state, -1)),
    Command::new("pages", "Ctrl-G", "list this lesson's pages, and show which are completed")
        .runs(|app| lists::choose_page(&mut app.state)),
    Command::new("scroll down", "Ctrl-Down", "scroll a long note down")
        .runs(|app| scroll_note(&mut app.state, 1)),
    Command::new("scroll up", "Ctrl-Up", "scroll a long note up")
        .runs(|app| scroll_note(&mut app.state, -1)),
];

fn turn_page(state: &mut State, by: isize) -> CommandResult {
    let pages = state.workspace.page_count();
    require(pages > 1, "There is only this page.")?;
    let next =
        state.workspace.page_index().checked_add_signed(by).ok_or("This is the first page.")?;
    state.workspace.turn_to(next)
}

fn scroll_note(state: &mut State, by: isize) -> CommandResult {
    state.note_scroll = state.note_scroll.saturating_add_signed(by);
    Ok(())
}

fn is_last_page(state: &State) -> bool {
    state.workspace.page_index() + 1 == state.workspace.page_count()
}

fn can_go_on(state: &State) -> CommandResult {
    let is_only_text = state.page().is_text() && state.page().original.goal.is_none();
    require(
        is_only_text || state.workspace.page_state().shows_success,
        "Reach this page's goal first.",
    )
}

fn go_on(state: &mut State) -> CommandResult {
    if !is_last_page(state) {
        turn_page(state, 1)
    } else if state.page_rules().is_in_the_course {
        choose_level(state)
    } else {
        lists::choose_page(state)
    }
}

fn has_hint(state: &State) -> CommandResult {
    let hints = state.page().original.hints.len();
    require(hints > 0 && !state.workspace.page_state().shows_success, "There is no hint here.")?;
    require(state.workspace.page_state().hints_shown < hints, "That was the last hint.")
}

fn hint(state: &mut State) -> CommandResult {
    state.workspace.reveal_hint();
    // Scroll to the end of the note, where the newest hint is.
    state.note_scroll = usize::MAX;
    Ok(())
}
