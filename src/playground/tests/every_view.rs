//! What must hold of every view in the registry, and so of any that is added.

use crossterm::event::Event;

use super::{HeadlessApp, small};
use crate::lock::Rules;
use crate::playground::REGISTRY;
use crate::playground::work::{MAX_SIZE, ViewId};
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::{PageDocument, PuzzleKind, Tab, to_toml};
use crate::text::joined;

impl HeadlessApp {
    fn go_to(&mut self, view: ViewId) -> &mut Self {
        self.app.state.workspace.show(view).unwrap();
        self.press("Ctrl-L").finish_work()
    }
}

/// For each half, two puzzles with different answers, and the rows that show them as typed.
/// The chains have the same lengths and the same crossing, but they need 1 and 2 changes.
fn lookalikes(half: PuzzleKind) -> ([&'static str; 2], &'static [&'static str]) {
    match half {
        PuzzleKind::Lock => (["000 -> 222", "000 -> 258"], &["arget", "need "]),
        PuzzleKind::Chain => {
            (["2L 2R 2R 2R 1R 3L 3", "2L 2R 2R 2R 1R 3R 3"], &["Edges", "o start"])
        }
    }
}

/// Presses keys that could reveal an answer, and returns the words on the resulting screens.
/// The typed puzzle and any drawing are left out.
fn words_after_revealing_keys(view: ViewId, puzzle: &str, is_hidden: bool) -> Vec<String> {
    let mut playground = small();
    playground.paste(puzzle).press(if is_hidden { "Esc z a" } else { "Esc z" }).go_to(view);
    let (_, typed_rows) = lookalikes(view.half);
    let is_typed = |line: &str| typed_rows.iter().any(|row| line.contains(row));
    // A drawing has no letters but the marks at its ends and its crossings, and the e of e4.
    let is_drawing =
        |line: &str| !line.contains(|mark: char| mark.is_alphabetic() && !"oveX".contains(mark));

    let mut words = Vec::new();
    for key in ["End", "h", "h", "h", "x", "o", "End", "o", "End", "k", "Esc"] {
        let text = playground.press(key).text();
        for line in text.lines().filter(|line| !is_typed(line) && !is_drawing(line)) {
            words.extend(line.split_whitespace().map(str::to_owned));
        }
    }
    words
}

#[test]
fn no_view_tells_hidden_answers_apart() {
    for &view in ViewId::ALL {
        let (puzzles, _) = lookalikes(view.half);
        let [one, other] = puzzles.map(|puzzle| words_after_revealing_keys(view, puzzle, true));
        assert_eq!(one, other, "{}", view.full_name());
    }
}

/// Without this, the test above could pass only because there was nothing to hide.
#[test]
fn every_view_with_answers_tells_those_puzzles_apart_when_they_are_not_hidden() {
    for &view in ViewId::ALL.iter().filter(|view| view.tab != Tab::Code) {
        let (puzzles, _) = lookalikes(view.half);
        let [one, other] = puzzles.map(|puzzle| words_after_revealing_keys(view, puzzle, false));
        assert_ne!(one, other, "{}", view.full_name());
    }
}

#[test]
fn every_view_opens_on_the_largest_puzzles() {
    let lock = LockShape::Random.generate(MAX_SIZE, Rules::default(), 1).unwrap();
    let chain = ChainShape::Random.generate(MAX_SIZE, 1).unwrap();
    let mut playground = small();
    playground.paste(&to_toml(&[PageDocument { lock: Some(lock), ..chain.into() }]));
    for &view in ViewId::ALL {
        playground.go_to(view).press("End").finish_work().press("Left");
        playground.lacks("Solving…");
        playground.shows(match (view.half, view.name) {
            (PuzzleKind::Lock, "answer") => "moves, optimal",
            (PuzzleKind::Lock, "play") => "] 100000",
            (_, "greedy") => "Greedy fixes the discs",
            (_, "calls") => "best(0, ",
            (_, "search") => "at most",
            (_, "answer") => "Edge 99999 ",
            (_, "play") => "You changed 0",
            (_, "box") => "Edge 100000 goes",
            (_, "draw") => "to extend the chain",
            (_, "code") => "Write a program",
            _ => "quit",
        });
    }
}

/// Puzzles this long are solved on threads, so a view may have one answer and lack another.
#[test]
fn every_view_ends_the_same_whichever_of_its_answers_comes_first() {
    let lock = LockShape::Random.generate(1000, Rules::default(), 1).unwrap();
    let chain = ChainShape::Random.generate(6000, 1).unwrap();
    let page = to_toml(&[PageDocument { lock: Some(lock), ..chain.into() }]);
    for &view in ViewId::ALL.iter().filter(|view| view.tab != Tab::Code) {
        let [in_order, backwards] = [false, true].map(|is_backwards| {
            let mut playground = small();
            playground.paste(&page).app.state.workspace.show(view).unwrap();
            playground.press("Ctrl-L").frame();
            assert!(!playground.tasks.is_empty(), "{} waits for nothing", view.full_name());
            while let Some(last) = playground.tasks.len().checked_sub(1) {
                playground.answer(if is_backwards { last } else { 0 });
            }
            playground.lacks("Solving…").text()
        });
        assert_eq!(in_order, backwards);
    }
}

#[test]
fn every_view_can_be_stepped_through_at_every_width() {
    for &view in ViewId::ALL.iter().filter(|view| view.tab != Tab::Code) {
        let mut playground = small();
        playground.go_to(view);
        for key in ["Right", "Right", "End", "Left"] {
            let text = playground.press(key).finish_work().text();
            for columns in 0..=80 {
                playground.input(Event::Resize(columns, 24)).frame();
            }
            assert_eq!(playground.text(), text, "{}", view.full_name());
        }
    }
}

#[test]
fn every_view_is_exported_as_it_shows_with_no_dialog_and_no_hidden_answer() {
    for (&view, hiding) in ViewId::ALL.iter().flat_map(|view| [(view, "Esc"), (view, "Esc a")]) {
        let mut playground = small();
        playground.paste("version = 1\ntitle = '<b>&한글'\nchain.edges = '4L 5R 2R 2R 4L 5'\nlock = { current = '00', target = '42' }");
        let screen = playground.press(hiding).go_to(view).text();
        let svg = playground
            .run("export picture")
            .press("Enter")
            .file(&format!("{}.svg", view.half.name()));

        let text: String = svg.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
        let text = text
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&")
            .replace("&quot;", "\"")
            .replace("&apos;", "'");
        let inked =
            |text: &str| text.replace(|glyph: char| glyph.is_whitespace() || glyph == '█', "");
        let without_footer = joined(screen.lines().take(23), "");
        assert_eq!(inked(&text), inked(&without_footer), "{}", view.full_name());
        assert!(!svg.contains("<b>"));
    }
}

#[test]
fn the_registry_has_each_view_once_and_each_tab_has_one() {
    assert_eq!(Vec::from_iter(REGISTRY.views.iter().map(|view| view.id)), ViewId::ALL);
    for (tab, half) in Tab::ALL.into_iter().flat_map(|tab| PuzzleKind::ALL.map(|half| (tab, half)))
    {
        assert_eq!(ViewId::first_on(tab, half).tab, tab);
    }
}
