//! Commands, messages and helpers that the lock's Play tab and the chain's Play tab share.

use std::fmt::Display;

use super::app::{self, NoAnswer};
use crate::playground::app::Command;
use crate::puzzle::Tab;
use crate::text::capitalised;

pub const UNDO: Command = app::UNDO_A_CHANGE.keys("u Backspace");

pub const COMMANDS: &[Command] = &[
    UNDO,
    Command::new("end play", "Esc p F2", "go back to the Answer tab, and keep what you played")
        .runs(|app| app.state.show_tab(Tab::Answer)),
];

pub const NOT_SOLVED: &str = "Solve this puzzle first, or press n for a random one.";
pub const SOLVED: &str = "You have solved it, so there is no hint.";

/// Returns a sentence that gives the best possible score, such as `Optimal is 5.`, or that says why
/// the score is not available.
pub fn about_fewest(fewest: Result<impl Display, NoAnswer>) -> String {
    match fewest {
        Ok(fewest) => capitalised(&format!("{fewest}.")),
        Err(NoAnswer::Hidden) => "The best score is hidden.".to_owned(),
        Err(reason) => reason.to_string(),
    }
}

/// Returns the moves or lengths that a form should offer for editing: all of `played`, or nothing
/// if there are 1,000 or more. Nobody would edit that many numbers on one line.
pub fn unless_too_long_to_edit<T>(played: &[T]) -> &[T] {
    if played.len() < 1000 { played } else { &[] }
}
