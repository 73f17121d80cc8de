//! Describes the properties of small locks. They are used to find what failures have in common.

use super::InputProperty;
use crate::lock::recurrence::{Choice, choices};
use crate::lock::tables::CostTables;
use crate::lock::{Lock, Rules};
use crate::text::count;

/// Returns the properties of `lock`, as phrases that can follow "locks that". Simpler properties
/// come first, and are preferred if several fit the failures.
pub fn properties(lock: &Lock) -> Vec<InputProperty> {
    let rules = lock.rules();
    let discs = 0..lock.discs();
    let mut properties = Vec::new();
    let mut add = |is_so: bool, words: String| properties.extend(is_so.then_some(words));

    add(true, format!("have {}", count(lock.discs(), "disc")));
    for least in 2..=lock.discs() {
        add(true, format!("have {least} discs or more"));
    }
    add(
        lock.current()[0] == 0 || lock.target()[0] == 0,
        "have a row that starts with 0".to_owned(),
    );
    let goes_down = |disc: usize| lock.target()[disc] < lock.current()[disc];
    add(discs.clone().any(goes_down), "have a target digit below the current one".to_owned());
    let wraps = |disc: usize| {
        let lands = lock.current()[disc] as i8 + rules.short_way(lock.need(disc));
        lands != lock.target()[disc] as i8 && 2 * lock.need(disc) != rules.base()
    };
    let top = rules.base() - 1;
    add(
        discs.clone().any(wraps),
        format!("have a disc whose short way passes between {top} and 0"),
    );

    for (disc, choice) in required_choices(lock) {
        let turns = (1..).zip(choice.turns.iter().copied()).filter(|&(_, turn)| turn != 0);
        for (size, turn) in turns {
            let group = match size {
                1 => "one disc turned alone".to_owned(),
                _ => format!("{size} discs turned together"),
            };
            add(true, format!("need {group}"));
            add(disc == 0, format!("need {group} at the left end"));
            add(disc + size == lock.discs(), format!("need {group} at the right end"));
            for kind in kinds_of_turn(rules, turn) {
                add(true, format!("need a turn {kind}"));
                add(true, format!("need {group} {kind}"));
            }
        }
    }
    properties
}

/// Returns phrases that describe `turn`, from the most general to the most specific. They describe
/// the net turn, and not the separate moves that add up to it.
fn kinds_of_turn(rules: Rules, turn: u8) -> Vec<String> {
    let clicks = rules.short_way(turn);
    let (size, most) = (clicks.unsigned_abs(), rules.clicks());
    let mut kinds = Vec::new();
    if 2 * turn != rules.base() {
        kinds.push(if clicks < 0 { "downward overall" } else { "upward overall" }.to_owned());
    }
    kinds.extend(
        (size > most).then(|| format!("by more than a net {}", count(most.into(), "click"))),
    );
    kinds.push(format!("by a net {}, up or down", count(size.into(), "click")));
    kinds.push(match clicks {
        ..0 => format!("by a net {clicks}, which is {turn} clicks up"),
        _ => format!("by a net {clicks:+}"),
    });
    kinds
}

/// Returns each disc's index and the choice that all shortest plans make there. The list starts at
/// the first disc, and stops before the first disc at which the shortest plans differ.
pub fn required_choices(lock: &Lock) -> Vec<(usize, Choice)> {
    let tables = CostTables::new(lock);
    let mut state = lock.needs(0..usize::from(lock.rules().span()) - 1);
    let mut needed = Vec::new();
    for disc in 0..lock.discs() {
        let fewest = tables.of(disc).best(&state);
        let next = tables.of(disc + 1);
        let mut best = choices(lock, disc, &state);
        best.retain(|choice| choice.moves + next.best(&choice.needs_left) == fewest);
        let Ok([only]) = <[Choice; 1]>::try_from(best) else { break };
        state = only.needs_left.clone();
        needed.push((disc, only));
    }
    needed
}
