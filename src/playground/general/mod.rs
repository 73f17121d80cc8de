//! The general commands, which do not belong to any one view.

pub mod files;
mod gallery;
mod help;
pub mod palette;
mod resuming;
mod rules;

use super::{lesson, random, saving};
use crate::playground::app::edit::{self, Edit};
use crate::playground::app::{App, Command, Effect, Menu, REDO, State, UNDO, UNDO_A_CHANGE};
use crate::playground::files::ExitCheck;
use crate::playground::widgets::{CommandResult, require};
use crate::playground::work::{Pane, Permission, ViewId};
use crate::playground::{chain, lock};
use crate::puzzle::{PerKind, PuzzleKind, Tab};

pub const COMMANDS: &[Command] = &[
    NEW_PUZZLE,
    TO_CURRENT,
    TO_TARGET,
    TO_EDGES,
    EDIT_AGAIN,
    EDIT_AGAIN
        .keys("l r")
        .when(|state| require(state.half() == PuzzleKind::Chain && can_edit_again(state), "")),
    Command::new("other half", "Tab Shift-Tab", "on a page with no inputs, go to the other puzzle")
        .when(|state| require(!state.page_rules().has_inputs, "This page has inputs."))
        .runs(|App { state, .. }| {
            require(can_leave_half(state), "This page has nothing to type.")?;
            state.workspace.set_focus(Pane::view_of(state.half().other()))
        }),
    Command::new("previous input", "Shift-Tab", "go to the previous input")
        .runs(|app| move_focus(&mut app.state, -1)),
    Command::new("play again", "Enter", "replay the puzzles that you typed, or both")
        .when(|state| require(state.view().is_answer(), "Enter does nothing here."))
        .runs(replay_both),
    UNDO_A_CHANGE,
    UNDO,
    Command::new("next view", "> F6", "go to the next tab")
        .footer("> next tab")
        .when(has_other_views)
        .runs(|app| move_view(&mut app.state, 1)),
    Command::new("previous view", "<", "go to the previous tab")
        .runs(|app| move_view(&mut app.state, -1)),
    Command::new("back", "Esc", "go back to the Answer tab")
        .runs(|app| app.state.show_tab(Tab::Answer)),
    REDO,
    Command::new("random", "n", "make a puzzle of any size: random, hardest, a spiral and more")
        .always_in_help()
        .needs(Permission::ChangePuzzle)
        .runs(|app| random::ask(&mut app.state)),
    Command::new(
        "gallery",
        "g F3",
        "look through the edge cases, from one disc to the hardest lock",
    )
    .footer("g gallery")
    .always_in_help()
    .runs(|app| gallery::choose(&mut app.state)),
    Command::new("rules", "v", "change the lock's rules, or choose an online judge")
        .always_in_help()
        .needs(Permission::ChangePuzzle)
        .runs(|app| rules::ask(&mut app.state)),
    Command::new("hide answers", "a", "hide or reveal the answers")
        .runs(|app| toggle_answers(&mut app.state)),
    Command::new("enlarge", "z F4", "give this half the whole screen, or show both")
        .always_in_help()
        .runs(|app| toggle_enlarged(&mut app.state)),
    PALETTE,
    Command::new("help", "? F1", "explain this view and its keys")
        .runs(|app| help::open(&mut app.state)),
    Command::new("answer as text", "", "list every move or length as text")
        .needs(Permission::RevealAnswer)
        .runs(|app| answer_as_text(&mut app.state)),
    Command::new("mouse", "", "turn the mouse off so that you can copy text, or turn it on again")
        .runs(|app| toggle_mouse(&mut app.state)),
    Command::new("repaint", "Ctrl-L", "redraw the screen")
        .runs(|app| app.state.effect(Effect::Repaint)),
    Command::new("suspend", "Ctrl-Z", "go to the shell; type fg there to come back")
        .runs(|app| app.state.effect(Effect::Suspend)),
    Command::new("quit", "q", "quit, asking first if work would be lost").runs(quit),
    Command::new("quit now", "Ctrl-C", "quit at once").runs(quit_now),
];

/// The commands that are available while an input has the focus. They are listed in order of
/// priority for a place in the footer.
pub const IN_AN_INPUT: &[Command] = &[
    Command::new("go to Target", "Enter", "after you type a new Current, go to Target")
        .footer("Enter next")
        .when(|state| require(needs_a_target(state), ""))
        .runs(|app| edit::go_to_input(&mut app.state, Pane::Target)),
    Command::new("replay", "Enter", "replay the puzzles that you typed, or both")
        .footer("Enter replay")
        .when(|state| {
            state.require_complete()?;
            require(state.view().is_answer() && !state.page_rules().hides_answers, "")
        })
        .runs(replay_both),
    Command::new("go to the view", "Enter", "leave the input, on any tab but Answer")
        .when(State::require_complete)
        .runs(|app| app.state.workspace.show(app.state.view())),
    TO_CURRENT,
    TO_TARGET,
    TO_EDGES,
    NEW_PUZZLE,
    UNDO_A_CHANGE.keys("Ctrl-X").footer("Ctrl-X undo"),
    Command::new(
        "change up",
        "Up",
        "turn the highlighted digit up, lengthen the edge or flip the turn",
    )
    .runs(|app| edit::step_highlighted(&mut app.state, 1)),
    Command::new("change down", "Down", "turn the digit down, shorten the edge or flip the turn")
        .runs(|app| edit::step_highlighted(&mut app.state, -1)),
    Command::new("leave the input", "Esc", "go to the view, where letters are commands")
        .footer("Esc view")
        .runs(|app| app.state.workspace.show(app.state.view())),
    PALETTE.keys("Ctrl-P").footer("Ctrl-P more"),
    lesson::COURSE.footer("F5 course"),
    Command::new("play", "F2", "try this puzzle by hand")
        .footer("F2 play")
        .runs(|app| app.state.show_tab(Tab::Play)),
];

const PALETTE: Command = Command::new("commands", "Ctrl-P :", "find a command by name")
    .always_in_help()
    .runs(|app| app.state.open_menu(palette::palette(&app.state)));

const NEW_PUZZLE: Command = Command::new("new puzzle", "Ctrl-N", "empty this puzzle's inputs")
    .footer("Ctrl-N new")
    .when(|state| require(state.page_rules().has_inputs, "This page's puzzle is fixed."))
    .runs(|App { state, .. }| {
        edit::apply(state, Edit::Clear)?;
        state.workspace.set_focus(Pane::inputs_of(state.half())[0])
    });

const EDIT_AGAIN: Command = Command::new(
    "edit again",
    "0 1 2 3 4 5 6 7 8 9 Backspace",
    "on the Answer tab, edit at the cursor",
)
.starts_typing()
.when(|state| require(can_edit_again(state), ""))
.runs(|App { state, .. }| state.workspace.set_focus(state.inputs.input_with_cursor(state.half())));

const NEXT_INPUT: Command = Command::new("next input", "Tab", "go to the next input")
    .always_in_help()
    .runs(|app| move_focus(&mut app.state, 1));

// There is one copy of the Tab command for each input, so that the footer can name the input that
// Tab goes to.
const TO_CURRENT: Command =
    NEXT_INPUT.footer("Tab Current").when(|state| is_next(state, Pane::Current));
const TO_TARGET: Command =
    NEXT_INPUT.footer("Tab Target").when(|state| is_next(state, Pane::Target));
const TO_EDGES: Command = NEXT_INPUT.footer("Tab Edges").when(|state| is_next(state, Pane::Chain));

fn is_next(state: &State, input: Pane) -> CommandResult {
    require(state.page_rules().has_inputs && input_after(state, 1) == input, "")
}

/// Returns the item that is `by` places after `here`, wrapping around at either end of the list.
fn neighbour<T: Copy + PartialEq>(items: &[T], here: T, by: isize) -> T {
    let at = items.iter().position(|&item| item == here).unwrap_or(0);
    items[(at + items.len()).saturating_add_signed(by) % items.len()]
}

/// Returns whether Tab may move the focus to the other puzzle. That is not allowed if the page
/// forbids it, or if a page with a goal is enlarged to show one puzzle, where the other puzzle
/// would only be a distraction.
fn can_leave_half(state: &State) -> bool {
    let is_level = state.page_rules().has_goal() && state.workspace.place().enlarged;
    !is_level && state.page_rules().require_half(state.half().other()).is_ok()
}

fn move_focus(state: &mut State, by: isize) -> CommandResult {
    edit::go_to_input(state, input_after(state, by))
}

fn input_after(state: &State, by: isize) -> Pane {
    let inputs = if can_leave_half(state) { &Pane::INPUTS } else { Pane::inputs_of(state.half()) };
    // If the focus is in a view, Tab normally returns to the input that has the cursor. But on the
    // Answer tab of a page with both puzzles, the cursor is still shown in its input during the
    // replay, so Tab goes on to the next input.
    let is_replay = state.view().is_answer() && state.page().has_puzzle == PerKind::BOTH;
    let by = if state.focus().is_input() || is_replay { by } else { by.min(0) };
    neighbour(inputs, state.inputs.input_with_cursor(state.half()), by)
}

/// Returns whether typing in the view should move the focus back to the input and edit the puzzle.
/// This works only on the Answer tab. It is turned off on a page with a question, where the user
/// probably means the key as an answer.
fn can_edit_again(state: &State) -> bool {
    state.view().is_answer() && state.page_rules().has_inputs && !state.page_rules().has_question()
}

/// Returns whether the cursor is in the Current input, and the user still has to type a matching
/// Target. That is so if only Target still holds the example, or if the two differ in length.
fn needs_a_target(state: &State) -> bool {
    let page = state.page();
    let is_half_typed = page.has_example_in(Pane::Target) && !page.has_example_in(Pane::Current);
    let is_uneven = page.lock.error.as_ref().is_some_and(|error| error.mistake.is_none());
    state.focus() == Pane::Current && (is_half_typed || is_uneven)
}

fn has_other_views(state: &State) -> CommandResult {
    state.page_rules().require_view(state.view())?;
    state.page_rules().require_prediction()?;
    require(state.page_rules().only_view.is_none(), "This page has only this view.")
}

fn move_view(state: &mut State, by: isize) -> CommandResult {
    has_other_views(state)?;
    let mut views: Vec<_> = ViewId::all_in(state.half()).collect();
    views.retain(|&view| state.page_rules().require_view(view).is_ok());
    require(!views.is_empty(), "This page has only this view.")?;
    state.workspace.show(neighbour(&views, state.view(), by))
}

fn replay_both(app: &mut App) -> CommandResult {
    app.state.require_complete()?;
    app.state.workspace.show(app.state.view())?;
    app.play_both();
    Ok(())
}

fn answer_as_text(state: &mut State) -> CommandResult {
    state.require_complete()?;
    match state.half() {
        PuzzleKind::Lock => lock::open_as_text(state),
        PuzzleKind::Chain => chain::open_as_text(state),
    }
}

fn toggle_answers(state: &mut State) -> CommandResult {
    if state.page_rules().withholds_answer() {
        return lesson::ask_to_give_up(state);
    }
    state.workspace.toggle_answers();
    Ok(())
}

fn toggle_enlarged(state: &mut State) -> CommandResult {
    let is_fixed = "This view always has the whole screen. Press Esc to go back to the Answer tab.";
    require(!state.view().is_wide(), is_fixed)?;
    state.page_rules().require_half(state.half().other())?;
    state.workspace.set_enlarged(!state.workspace.place().enlarged);
    Ok(())
}

fn toggle_mouse(state: &mut State) -> CommandResult {
    state.environment.has_mouse = !state.environment.has_mouse;
    state.effect(Effect::CaptureMouse(state.environment.has_mouse))?;
    state.show_message(if state.environment.has_mouse {
        "The mouse is on."
    } else {
        "The mouse is off, so text can be selected. Choose mouse again to turn it on."
    })
}

fn quit(app: &mut App) -> CommandResult {
    let leaving = ExitCheck::of(&app.state.workspace, &app.state.autosaver);
    app.state.start_job(
        |disk| Ok(leaving.finish(disk).at_risk),
        |state, at_risk| {
            let Some((work, trouble)) = at_risk else {
                return state.effect(Effect::Quit);
            };
            let which =
                if work.work.id == state.workspace.work().id { "This" } else { "Some earlier" };
            let save = move |app: &mut App| {
                app.state.workspace.restore(work.clone());
                saving::ask(&mut app.state)
            };
            state.open_menu(Menu::question(
                "Quit",
                format!(
                    "{trouble} {which} work has not been saved to a file either. Save it first?"
                ),
                ("Save it", save),
                ("Quit and lose it", quit_now),
            ))
        },
    )
}

fn quit_now(app: &mut App) -> CommandResult {
    app.state.effect(Effect::Quit)
}
