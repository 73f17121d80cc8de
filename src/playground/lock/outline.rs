//! The recurrence, for a learner to rewrite.

use crate::lock::Rules;
use crate::playground::app::Command;
use crate::playground::overlays::Pager;
use crate::text::joined;

pub const AS_CODE: Command = Command::new("as code", "k", "read the recurrence as code")
    .footer("k as code")
    .runs(|app| app.state.open_pager(as_code(app.state.lock().puzzle.rules())));

/// An outline for the rules in force, and then the recurrence's own source.
pub fn as_code(rules: Rules) -> Pager {
    let between = "Below is the same for any rules, as the Rust that this view runs.";
    let source = include_str!("../../lock/recurrence.rs");
    Pager::new("The recurrence", format!("{}\n\n{between}\n\n{source}", outline(rules).join("\n")))
}

fn outline(rules: Rules) -> Vec<String> {
    let base = rules.base();
    let clicks = rules.clicks();
    let span = usize::from(rules.span());
    let state = &["p", "q", "r"][..span - 1];
    let turns = &["a", "b", "c"][..span - 1];
    let best = |disc: &str, state: String| {
        if span == 1 { format!("best[{disc}]") } else { format!("best[{disc}]({state})") }
    };
    let costs = ["alone"].iter().chain(turns).map(|turn| format!("cost({turn})"));
    let left = (1..span).map(|nth| need_left(state, turns, nth));
    let start = (1..span).map(|disc| format!("need[{disc}]"));

    let mut lines = vec![
        format!("All needs and turns are modulo {base}, from 0 to {}.", base - 1),
        "need[d] = target[d] - current[d], and 0 past the last disc n".to_owned(),
        format!("cost(t) = min(t, {base} - t) / {clicks}, rounded up: the moves in a turn of t"),
        format!("{} = 0", best("n+1", "any state".to_owned())),
        match state {
            [] => "for d from n down to 1:".to_owned(),
            _ => format!("for d from n down to 1, and every state ({}):", state.join(", ")),
        },
    ];
    for (turn, more) in turns.iter().zip(1..) {
        lines.push(format!(
            "  for every turn {turn} of discs d..d+{more} (only 0 if that passes n):"
        ));
    }
    lines.extend([
        format!("    alone = {}, the turn of disc d by itself", need_left(state, turns, 0)),
        format!("    moves = {}", joined(costs, " + ")),
        format!("    total = moves + {}", best("d+1", joined(left, ", "))),
        format!("  {} = the least total", best("d", state.join(", "))),
        format!("The answer is {}.", best("1", joined(start, ", "))),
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
