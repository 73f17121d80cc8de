//! Tests of how a lesson's page controls what is shown, and hides its answer.

use insta::assert_snapshot;

use super::{HeadlessApp, small};
use crate::judge::tests::Fake;
use crate::playground::app::dispatch;
use crate::playground::work::ViewId;
use crate::puzzle::{RuleOverrides, from_toml, to_toml};

const VERSION_3: &str = include_str!("../../../tests/cases/version-3.toml");

fn at_page(number: usize) -> HeadlessApp {
    let mut playground = small();
    playground.paste(VERSION_3);
    for _ in 1..number {
        playground.press("PageDown");
    }
    playground
}

#[test]
fn version_3_opens_whole_and_is_written_only_when_used() {
    let pages = from_toml(VERSION_3, RuleOverrides::default()).unwrap();
    let written = to_toml(&pages);
    assert!(written.starts_with("version = 3"));
    assert_eq!(from_toml(&written, RuleOverrides::default()).unwrap(), pages);
    assert!(
        small()
            .paste("1 2\n3 4\n5 6")
            .press("Ctrl-S Enter")
            .file("puzzle.toml")
            .starts_with("version = 2")
    );

    let error =
        from_toml(&VERSION_3.replace("version = 3", "version = 2"), RuleOverrides::default());
    assert_eq!(
        error.unwrap_err().to_string(),
        "line 3, column 1: page 1 has an id; that needs version = 3 at the top"
    );
}

#[test]
fn a_page_of_text_has_only_its_words_and_enter_goes_on() {
    let mut playground = at_page(1);
    assert_snapshot!("text_page", playground.text());
    playground.press("Tab 1 p").shows("This page has no puzzle.").press("Enter").shows("Two moves");
}

#[test]
fn a_page_shows_only_its_own_puzzle_tabs_rows_and_drawing() {
    let mut playground = at_page(2);
    assert_snapshot!("spare_page", playground.press("h h").text());
    playground.press("y").shows("This page has no Why tab.").press("z").shows("only the lock");
    playground.press("Tab Tab Enter > >").shows("[Play]").lacks("Current").lacks("Edges");
    playground.press("Ctrl-P box Enter").shows("only the lock");
    at_page(3).shows("✓ Untangled").lacks("crossing");
}

#[test]
fn hints_add_to_the_note() {
    at_page(2).press("h h").shows("Open it.").shows("Hint 1 of 2").shows("Hint 2 of 2");
}

#[test]
fn a_code_goal_can_be_a_smaller_problem() {
    let judged = |page: &str| {
        let mut playground = small();
        // It is right for a spiral, and only up to 20 edges.
        playground.app.state.environment.build_program = Some(|_, _| {
            Ok(Box::new(Fake::of_chains(|chain| {
                (2..chain.edges() as u32 + 2).map(|edge| (edge / 2).min(10)).collect()
            })))
        });
        playground
            .paste(page)
            .press("PageDown PageDown PageDown s a.py Enter")
            .finish_work()
            .press("Ctrl-L");
        playground
    };
    judged(VERSION_3).shows("✓ Done").shows("passed");
    judged(&VERSION_3.replace("size = 20", "size = 30")).shows("wrong answer").lacks("Done");
    judged(&VERSION_3.replace(", shape = \"spiral\"", "")).shows("wrong answer").lacks("Done");
}

/// Pages with a goal, and words that would give each away.
const GOALS: [(&str, &[&str]); 3] = [
    ("lock = { current = '00', target = '42' }\ngoal.moves = 2", &["optimal", "Turning", "best("]),
    ("chain.edges = '3L 2L 2L 3'\ngoal.changes = 1", &["Hint: ", "Untangled", "new lengths"]),
    (
        "lock = { current = '00', target = '42' }\ngoal = { question = 'How many?', answer = 2 }",
        &["optimal", "Optimal is 2", "best("],
    ),
];

/// The screens that result from each key in each view of a page, after these first keys.
fn screens_after_every_key(page: &str, first_keys: &str) -> String {
    let page = format!("version = 3\n[[page]]\nshow.rows = ['inputs', 'now', 'lengths']\n{page}");
    let mut screens = String::new();
    for view in ViewId::ALL.iter().filter(|view| page.contains(view.half.name())) {
        let open = || {
            let mut playground = small();
            playground.paste(&page).press(first_keys).app.state.workspace.show(*view).unwrap();
            playground.press("Ctrl-L").finish_work();
            playground
        };
        let active = dispatch::active(open().state());
        // These keys turn discs by hand, leave the page, or open text that is the same for every puzzle.
        let keys = active.iter().filter_map(|binding| binding.command.first_key());
        for key in keys.filter(|key| !["Up", "Down", "u", "?", "Ctrl-P", "g", "F5"].contains(key)) {
            screens += &open().press(key).text();
        }
    }
    screens
}

#[test]
fn no_command_in_any_view_shows_the_answer_to_a_goal() {
    for (page, answers) in GOALS {
        let hidden = screens_after_every_key(page, "Ctrl-L");
        let given_up = screens_after_every_key(page, "a y");
        for answer in answers {
            assert!(!hidden.contains(answer) && given_up.contains(answer), "{answer} in {page}");
        }
    }
}

#[test]
fn the_answer_shows_once_the_goal_is_reached_or_given_up_on_purpose() {
    at_page(2)
        .press("Esc")
        .lacks("optimal")
        .press("a Enter")
        .lacks("optimal")
        .press("a y")
        .shows("2 moves, optimal");
    at_page(2)
        .press("h h h")
        .shows("want to give up")
        .press("a y h")
        .shows("Hint: one optimal move");
    at_page(2).press("2 Up Up Enter 1 Up Up Enter c Esc").shows("2 moves, optimal");
}

#[test]
fn a_captured_page_does_not_reveal_what_its_source_hid() {
    small().press("Esc a").run("capture").press("Enter").shows("Captured").lacks("optimal");
    at_page(2).run("capture").press("Enter Esc").lacks("optimal");
}

#[test]
fn a_saved_lesson_asks_for_the_same_and_opens_unsolved() {
    let lesson = "version = 3
[[page]]
lock = { current = '0', target = '1' }
goal.moves = 1
[[page]]
hidden = true
chain.edges = '1'
goal.finishes = 'box'
[[page]]
hidden = true
chain.edges = '1'
goal = { question = 'One?', answer = 1, predict = true }";
    let mut playground = small();
    playground.paste(lesson).press("Up Enter").shows("Done").press("Enter Enter").shows("Done");
    playground
        .press("Enter")
        .shows("Answer the question first")
        .press("Enter 1 Enter")
        .shows("Done")
        .lacks("Answer the question first");
    let saved = playground.press("Ctrl-S Enter").file("puzzle.toml");
    assert_eq!(
        from_toml(&saved, RuleOverrides::default()),
        from_toml(lesson, RuleOverrides::default())
    );
    playground.press("PageUp PageUp").shows("Open in 1 move");
}
