//! The recurrence, for a learner to rewrite.

use super::call::{NEEDS, TURNS, parameters};
use crate::lock::Rules;
use crate::playground::app::Command;
use crate::playground::overlays::Pager;
use crate::playground::widgets::require;
use crate::text::joined;

pub const AS_CODE: Command = Command::new("as code", "k", "read the recurrence as code")
    .footer("k as code")
    .when(|state| require(!state.brief().is_terse(), "This page shows no outline."))
    .runs(|app| app.state.open_pager(as_code(app.state.lock().puzzle.rules())));

/// An outline for the rules in force, and then the recurrence's own source.
pub fn as_code(rules: Rules) -> Pager {
    let between = "Below is the same for any rules, in Rust.";
    let source = include_str!("../../lock/recurrence.rs");
    Pager::new("The recurrence", format!("{}\n\n{between}\n\n{source}", outline(rules).join("\n")))
}

fn outline(rules: Rules) -> Vec<String> {
    let (base, clicks) = (rules.base(), rules.clicks());
    let span = usize::from(rules.span());
    let (state, turns, key) = (&NEEDS[..span - 1], &TURNS[..span - 1], parameters(rules));
    let costs = ["alone"].iter().chain(turns).map(|turn| format!("cost({turn})"));
    let left = (1..span).map(|nth| format!(", {}", need_left(state, turns, nth)));
    let start = (1..span).map(|disc| format!(", need[{}]", disc - 1));
    let mut lines = vec![
        format!("All needs and turns are modulo {base}, from 0 to {}.", base - 1),
        "need[d] = target[d] - current[d], counting from 0, and 0 past the end".to_owned(),
        format!("cost(t) = min(t, {base} - t) / {clicks}, rounded up: the moves in a turn of t"),
        format!("best({key}):"),
        "  if every disc is settled, return 0".to_owned(),
        format!("  if ({key}) is in the memo, return what is stored"),
    ];
    for (turn, discs) in turns.iter().zip(2..) {
        lines.push(format!("  for every turn {turn} of the next {discs} discs:"));
    }
    lines.extend([
        format!("    alone = {}, the turn of the next disc by itself", need_left(state, turns, 0)),
        format!("    moves = {}", joined(costs, " + ")),
        format!("    total = moves + best(d+1{})", joined(left, "")),
        "  store the least total in the memo, and return it".to_owned(),
        format!("The answer is best(0{}).", joined(start, "")),
    ]);
    lines
}

/// What the `nth` disc from `d` still needs after the turns that reach it, as `q - a - b`.
fn need_left(state: &[&str], turns: &[&str], nth: usize) -> String {
    let need = match state.get(nth) {
        Some(name) => name.to_string(),
        None if nth == 0 => "need[d]".to_owned(),
        None => format!("need[d+{nth}]"),
    };
    joined([need.as_str()].iter().chain(&turns[nth.saturating_sub(1)..]), " - ")
}
