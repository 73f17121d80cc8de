//! Every key in every footer does what its label says, and a key in the wrong place does no harm.

use std::collections::BTreeSet;

use super::course::at_level;
use super::screens::{SCREENS, reached};
use super::{HeadlessApp, small};
use crate::playground::screen::footer;
use crate::playground::widgets::theme::WRONG;
use crate::playground::work::{Pane, ViewId};
use crate::puzzle::course::levels;
use crate::puzzle::{PuzzleKind, Tab};

/// Key scripts that reach screens which have no snapshot, such as a won game or an empty input.
const MORE: [&str; 14] = [
    "Esc",
    "1",
    "Tab",
    "Tab 1",
    "Tab Tab",
    "Enter",
    "F2",
    "0 Tab 1 F2",
    "0 Tab 1 F2 Up Enter",
    "Esc b End",
    "Shift-Tab Esc d c",
    "Shift-Tab 5 Esc p",
    "Shift-Tab Esc a",
    "Ctrl-S",
];

fn step(playground: &mut HeadlessApp) -> Option<usize> {
    let (view, state) = playground.app.focused();
    view.replay_in(state).ok().map(|replay| replay.step())
}

fn has_dialog(playground: &mut HeadlessApp, title: &str) -> bool {
    !playground.state().dialogs().is_empty() && playground.text().contains(&format!("━ {title}"))
}

/// Whether pressing the key, which led from `before` to `after`, did what `label` says.
fn did_what_it_says(label: &str, before: &mut HeadlessApp, after: &mut HeadlessApp) -> bool {
    let looks_different = before.frame().0 != after.finish_work().frame().0;
    let (old, new) = (before.state(), after.state());
    if match label {
        "Enter replay" | "Enter untangle" => after.app.is_animating(),
        "Space run" => before.app.is_animating() != after.app.is_animating(),
        "←→ step" if old.view() == ViewId::CALLS => looks_different,
        "←→ step" => step(before) != step(after),
        "o step over" => looks_different,
        "f finish" => after.has(") = "),
        "Enter next" if old.focus() == Pane::Current => new.focus() == Pane::Target,
        "Tab Current" | "Tab Target" | "Tab Edges" => label.ends_with(new.focus().label()),
        "Esc view" => new.focus() == Pane::view_of(old.half()),
        "F2 play" => new.view().tab == Tab::Play,
        "> next tab" => new.view() != old.view(),
        "Enter compare" => new.view() == ViewId::CALLS,
        "Enter move" => new.lock().moves.len() == old.lock().moves.len() + 1,
        "Enter another" => new.page().case(new.half()) != old.page().case(old.half()),
        "c restart" => new.chain().tried == new.chain().puzzle && looks_different,
        "c clear" => new.chain().text.is_empty() && looks_different,
        "←↑↓→ draw" => new.chain().text != old.chain().text,
        "q quit" | "Ctrl-C quit" => after.has_quit || has_dialog(after, "Quit"),
        "Esc close" | "Esc cancel" => new.dialogs().len() < old.dialogs().len(),
        "Enter select" => {
            return looks_different && (new.dialogs().is_empty() || old.dialogs().is_empty());
        }
        "? help" => has_dialog(after, "Help"),
        ": more" | "Ctrl-P commands" | "Ctrl-P more" => has_dialog(after, "Commands"),
        "F5 course" => has_dialog(after, "Course"),
        "Enter answer" => has_dialog(after, "Answer"),
        "i starter" => has_dialog(after, "Starter"),
        "s name a file" => has_dialog(after, "Source"),
        "Enter list moves" => has_dialog(after, "One state"),
        "h hint" => after.has("Hint") || after.has("Turning"),
        "x wasted move" => after.has("is wasted"),
        "Ctrl-N new" => {
            Pane::inputs_of(old.half()).iter().all(|&input| new.page().typed(input).is_empty())
        }
        "g gallery" => has_dialog(after, "Gallery"),
        "u undo" | "Ctrl-X undo" => after.has("Undid") || after.has("Cancelled"),
        // These two keys check what was entered, so an error message also counts as success.
        "Enter confirm" | "Enter check" => {
            return looks_different || new.notice().is_some();
        }
        "←→ disc" | "←→ variable" | "←→ edge" | "x other turn" | "↑↓ change" | "Enter ranking"
        | "←→ change" | "↑↓ turn" | "↑↓ length" | "↑↓ choose" | "↑↓ select" | "↑↓ row"
        | "↑↓ scroll" | "Shift-←→ look" => looks_different,
        _ => panic!("nothing checks {label:?}"),
    } {
        after.state().notice().is_none_or(|notice| notice.style != WRONG)
    } else {
        false
    }
}

#[test]
fn every_key_in_every_footer_does_what_it_says() {
    let scripts = SCREENS.iter().map(|&(_, keys)| keys).chain(MORE);
    let mut states: Vec<Box<dyn Fn() -> HeadlessApp>> = Vec::new();
    states.extend(scripts.map(|keys| Box::new(move || reached(keys)) as _));
    for level in PuzzleKind::ALL.into_iter().flat_map(levels) {
        states.push(Box::new(move || at_level(&level.title)));
    }

    let mut checked = BTreeSet::new();
    for state in states {
        let mut before = state();
        before.finish_work().app.state.clear_notice();
        let scrolled = before.app.layout.as_ref().unwrap().scrolled.clone();
        let (items, general_keys) = footer::items(&before.app, &scrolled);
        for &(key, label) in items.iter().chain(general_keys) {
            // At either end of its range, only one of a pair of arrows has anywhere to go.
            let other = match label.split(' ').next() {
                Some("←→") => "Left",
                Some("↑↓") if key == "Up" => "Down",
                Some("↑↓") => "Up",
                _ => key,
            };
            let works = |key: &&str| {
                let mut after = state();
                after.finish_work().app.state.clear_notice();
                did_what_it_says(label, &mut before, after.press(key))
            };
            assert!([key, other].iter().any(works), "{label} in\n{}", before.text());
            checked.insert(label);
        }
    }
    assert!(checked.len() > 40, "{checked:?}");
}

#[test]
fn a_puzzle_typed_into_any_view_but_answer_changes_nothing() {
    for view in ViewId::ALL.iter().filter(|view| view.name != "answer") {
        for puzzle in
            ["3R 2R 4", "2l 3r 1", "rrl", "L*9", "(1L 1R)*4 1", "1 -1 1", "123 321", "555 -> 464"]
        {
            let mut playground = small();
            playground.open(&view.full_name());
            let before = playground.state().workspace.work().clone();
            for character in puzzle.chars() {
                playground.input(crossterm::event::Event::Key(
                    crossterm::event::KeyCode::Char(character).into(),
                ));
            }
            let state = playground.press("Enter").state();
            assert!(*state.workspace.work() == before, "{puzzle} in {}", view.full_name());
        }
    }
    small().press("Esc y 3R").shows("To type a puzzle, press Tab first.");
}

#[test]
fn the_first_enter_plays_both_halves_and_space_pauses_both() {
    let second = std::time::Duration::from_secs(1);
    let mut playground = small();
    playground
        .shows("Enter replay")
        .press("Enter")
        .wait(2 * second)
        .shows("step 2/5")
        .shows("step 2/6");
    playground.press("Space").wait(9 * second).shows("step 2/5").shows("step 2/6");
    playground.press("Space").wait(9 * second).shows("✓ Open in 5 moves").shows("✓ Untangled");
    assert!(!playground.app.is_animating());
}

#[test]
fn tab_counts_from_the_cursor_even_after_a_replay() {
    let mut playground = small();
    for (keys, input) in [
        ("Tab", Pane::Target),
        ("Tab", Pane::Chain),
        ("Tab", Pane::Current),
        ("12 Enter", Pane::Target),
        ("34 Enter Shift-Tab", Pane::Current),
        ("Enter Tab", Pane::Target),
        ("Enter Tab", Pane::Chain),
        ("Esc Tab", Pane::Current),
    ] {
        assert_eq!(playground.press(keys).state().focus(), input, "{keys}");
    }
}

#[test]
fn a_choice_that_is_a_digit_is_its_own_key_and_enter_alone_answers_nothing() {
    let asking = |choices: &str| {
        let mut playground = small();
        playground.paste(&format!("version = 3\n[[page]]\ngoal = {{ question = 'Which?', choices = {choices}, answer = 2 }}"));
        playground.press("Enter Enter");
        playground
    };
    asking("['5', '6', '7']")
        .shows("Press 5 or 6 or 7,")
        .press("2")
        .lacks("Done")
        .press("6")
        .shows("Done");
    asking("['10', '2', '1']").press("2").lacks("Done").press("b").shows("Done");
    asking("['yes', 'no']").press("Down Down Enter").shows("Done");
}

#[test]
fn the_help_keeps_its_columns_apart() {
    let mut playground = small();
    playground.paste("04826*20 0*100").finish_work().press("Esc ?");
    playground.shows(" earlier in the plan ").shows(" earlier discs ").shows(" later discs ");
    small().press("Esc ?").lacks("earlier discs");
}
