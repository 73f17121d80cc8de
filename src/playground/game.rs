//! What the two Play tabs share.

use std::fmt::Display;

use super::app::{self, NoAnswer};
use super::widgets::require;
use crate::playground::app::{Command, State};
use crate::playground::widgets::Outcome;
use crate::puzzle::Tab;
use crate::text::capitalised;

pub const UNDO: Command = app::UNDO_A_CHANGE.keys("u Backspace");

pub const COMMANDS: &[Command] = &[
    UNDO,
    Command::new("end play", "Esc p F2", "leave the game, and keep what you played")
        .runs(|app| app.state.show_tab(Tab::Answer)),
];

/// A game that is won offers another, unless that would replace a level's puzzle.
pub fn offers_another(state: &State, is_won: bool) -> Outcome {
    let is_level = state.brief().has_goal();
    require(is_won && !is_level, "Win this one first, or take a random one with n.")
}

/// What the player is measured against, such as `Optimal is 5.`
pub fn about_fewest(fewest: Result<impl Display, NoAnswer>) -> String {
    match fewest {
        Ok(fewest) => capitalised(&format!("{fewest}.")),
        Err(NoAnswer::Hidden) => "Best is hidden.".to_owned(),
        Err(reason) => reason.to_string(),
    }
}

/// What a form offers for editing. Nobody would edit a thousand numbers on one line.
pub fn if_short<T>(played: &[T]) -> &[T] {
    if played.len() < 1000 { played } else { &[] }
}

/// A hint is refused where it would give a goal away.
pub fn offers_hint(state: &State, is_won: bool) -> Outcome {
    state.brief().require_unguarded()?;
    require(!state.brief().hides_answers, NoAnswer::Hidden)?;
    require(!is_won, "It is solved, and no hint can do better.")
}
