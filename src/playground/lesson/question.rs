//! Asks a lesson page's question, and checks the user's answer.

use crate::playground::app::{FormDialog, Menu, State};
use crate::playground::overlays::FormRow;
use crate::playground::widgets::theme::WRONG;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::puzzle::{Goal, Question};

fn question(state: &State) -> Result<&Question, RefusalMessage> {
    match &state.page().original.goal {
        Some(Goal::Answer(question)) => Ok(question),
        _ => Err("This page asks no question.".to_owned()),
    }
}

pub fn exists(state: &State) -> CommandResult {
    question(state)?;
    require(
        !state.workspace.page_state().is_reached,
        "You have answered the question. Press PageDown to go on without waiting.",
    )
}

/// Returns whether the page has an unanswered question that takes a number. That includes a
/// multiple-choice question in which every choice is a single digit.
pub fn asks_for_a_number(state: &State) -> bool {
    let is_digit = |choice: &String| matches!(choice.as_bytes(), [b'0'..=b'9']);
    exists(state).is_ok() && question(state).is_ok_and(|it| it.choices.iter().all(is_digit))
}

pub fn ask(state: &mut State) -> CommandResult {
    let Question { text, choices, .. } = question(state)?.clone();
    if choices.is_empty() {
        let rows = [FormRow::text("Number", "")];
        return state.open_form(FormDialog::new("Answer", text, rows, |state, [number]| {
            answer(state, number.number().ok_or("Type a whole number.")?)
        }));
    }
    let mut menu = Menu::new("Answer", text).keyed();
    for ((key, choice), number) in keys_for(&choices).into_iter().zip(choices).zip(1..) {
        menu.add(choice, key, "", move |app| answer(&mut app.state, number));
    }
    state.open_menu(menu)
}

/// Returns the key that selects each choice. If every choice is a single digit, each digit is its
/// own key. Otherwise the keys are 1, 2, 3 and so on. Letters are used instead if there are more
/// than nine choices, or if any choice is a number, which could be confused with a digit key.
fn keys_for(choices: &[String]) -> Vec<String> {
    let is_numeric = |choice: &String| {
        choice.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first))
    };
    if choices.iter().all(|choice| choice.len() == 1 && is_numeric(choice)) {
        return choices.to_vec();
    }
    let first = if choices.iter().any(is_numeric) || choices.len() > 9 { 'a' } else { '1' };
    (first..).take(choices.len()).map(String::from).collect()
}

/// Checks the user's answer. A wrong answer shows a notice but still returns `Ok`, so that the
/// dialog closes and the user can see the puzzle again.
fn answer(state: &mut State, given: i64) -> CommandResult {
    match question(state)?.judge(given) {
        Ok(()) => state.workspace.mark_goal_reached(),
        Err(reason) => {
            state.notify(format!("That is not right. {reason} Press Enter to try again."), WRONG)
        }
    }
    Ok(())
}
