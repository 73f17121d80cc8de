//! A lesson's file: saving into it, capturing pages for it, and following it as it is edited.

use super::keeping::Home;
use super::{HeadlessApp, small};
use crate::playground::app::Effect;
use crate::puzzle::{PageDocument, RuleOverrides, from_toml};

const LESSON: &str = "version = 2

# The opening.
[[page]]
title = 'One'
lock = { current = '00', target = '42' }

[[page]]
title = 'Two'
note = \"\"\"
A line,
and another.\"\"\"
lock = { current = '1', target = '2' }
";

fn opened(text: &str) -> HeadlessApp {
    let mut playground = small();
    playground.put_file("a.toml", text).press("Ctrl-O a.toml Enter");
    playground
}

impl HeadlessApp {
    fn pages_of(&self, name: &str) -> Vec<PageDocument> {
        from_toml(&self.file(name), RuleOverrides::default()).unwrap()
    }

    pub(super) fn capture(&mut self) -> &mut Self {
        self.run("capture").press("Enter")
    }

    fn titles(&self) -> Vec<&str> {
        self.state().workspace.work().pages.iter().map(|page| page.title()).collect()
    }

    fn line_in_editor(&self) -> Option<usize> {
        match self.unhandled_effects.last() {
            Some(Effect::EditLesson(_, line)) => Some(*line),
            _ => None,
        }
    }
}

#[test]
fn a_lesson_written_by_hand_is_saved_only_under_a_new_name() {
    for lesson in [LESSON, &LESSON.replace("title = 'One'", "goal.moves = 2")] {
        let mut playground = opened(lesson);
        playground.press("p Up Enter Ctrl-S a.toml Enter").shows("choose another name");
        playground.press("Esc Ctrl-S Enter").shows("Saved a-2.toml");
        assert_eq!(
            (playground.file("a.toml"), playground.pages_of("a-2.toml").len()),
            (lesson.to_owned(), 2)
        );
    }
}

#[test]
fn pages_as_lockchain_wrote_them_are_replaced_unless_they_set_a_goal() {
    let mut playground = small();
    playground
        .paste("1 2\n3 4\n5 6")
        .press("Ctrl-S Enter")
        .paste("11 22")
        .press("Ctrl-S Enter")
        .shows("Saved puzzle.toml");
    assert!(playground.file("puzzle.toml").contains("target = \"22\""));
    assert_eq!(playground.press("Ctrl-X").inputs()[0], "1");

    playground.paste(&LESSON.replace("title = 'One'", "goal.moves = 2"));
    playground.press("Ctrl-S b Enter Ctrl-S Enter").shows("Saved b-2.toml");
    playground.press("Ctrl-S Enter").shows("Saved b-3.toml");
}

#[test]
fn a_copy_of_one_page_leaves_the_work_with_its_lesson() {
    let mut playground = opened(LESSON);
    playground.press("PageDown Ctrl-S copy.toml Down Down Down Right Enter");
    assert_eq!(playground.pages_of("copy.toml").len(), 1);
    playground.save_elsewhere("a.toml", &LESSON.replace("Two", "Second")).shows("Second");
}

#[test]
fn one_puzzle_written_by_hand_is_saved_under_a_new_name_and_then_follows_that_file() {
    let old = "version = 1\n# mine\nnote = \"a\\nb\"\nlock = { current = '1', target = '2' }\n";
    let mut playground = opened(old);
    playground.press("Ctrl-S Down Down x Enter").shows("several lines");
    playground.press("Esc Tab Tab Backspace 7 Ctrl-S Down Two Enter").shows("Saved a-2.toml");
    playground.shows("Two").press("8 Backspace Backspace 9 Ctrl-S Enter").shows("Saved a-2.toml");
    assert_eq!(playground.file("a.toml"), old);
    assert_eq!(playground.pages_of("a-2.toml")[0].command().unwrap(), "lockchain --lock 1 9");
}

#[test]
fn a_file_that_the_first_release_saved_is_saved_in_place() {
    let mut playground = opened(include_str!("../../../tests/cases/version-1.toml"));
    playground.press("Ctrl-S Enter").shows("Saved a.toml");
}

#[test]
fn a_file_that_would_not_open_again_is_not_written() {
    let mut playground = opened("version = 3\n[[page]]\ntitle = 'Only words'");
    playground.press("Ctrl-S Down Delete Enter").shows("Cannot write").shows("no words");
}

#[test]
fn an_export_never_replaces_a_puzzle_file() {
    opened(LESSON).run("export input").press("a.toml Enter").shows("it is a puzzle file");
}

#[test]
fn edit_names_a_file_and_then_opens_it_at_the_page_or_at_its_mistake() {
    let mut playground = small();
    playground.press("Ctrl-P edit Enter").shows("Type a name for the file.").press("Enter");
    assert_eq!(playground.line_in_editor(), Some(3));
    assert!(playground.file("lesson.toml").contains("# goal.moves = 2"));

    let mut playground = opened(LESSON);
    assert_eq!(playground.press("PageDown Ctrl-P edit Enter").line_in_editor(), Some(8));
    playground.save_elsewhere("a.toml", &LESSON.replace("'42'", "42"));
    assert_eq!(playground.press("Ctrl-P edit Enter").line_in_editor(), Some(6));
}

#[test]
fn capture_asks_and_only_appends() {
    let mut playground = opened(LESSON);
    playground
        .press("PageDown p Up Enter PageUp")
        .paste("123 456")
        .press("w Right")
        .run("capture")
        .press("Esc");
    assert_eq!(playground.file("a.toml"), LESSON);
    playground
        .capture()
        .shows("Captured as page 3 of a.toml")
        .press("Ctrl-L")
        .shows("after 1 move");

    let once = playground.file("a.toml");
    let captured = playground.pages_of("a.toml").remove(2);
    assert!(once.starts_with(LESSON));
    assert_eq!((&*captured.view, captured.step), ("lock search", 1));
    assert_eq!(captured.command().unwrap(), "lockchain --lock 123 456");

    let twice = playground.capture().file("a.toml");
    assert!(twice.starts_with(&once) && !twice[LESSON.len()..].contains('#'), "{twice}");
    assert_eq!(playground.press("PageUp PageUp PageUp").inputs()[..2], ["00", "42"]);
}

#[test]
fn a_file_that_takes_no_page_is_left_for_a_new_one() {
    let old = "version = 1\nchain.edges = 'L' # mine";
    let mut playground = opened(old);
    playground
        .capture()
        .shows("a UTF-8 lesson of [[page]]")
        .press("Ctrl-U lesson Enter")
        .shows("page 1 of lesson.toml");
    assert_eq!(playground.file("a.toml"), old);
}

#[test]
fn flags_reach_only_the_captured_page() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let mut playground =
        home.open_under(RuleOverrides { span: Some(1), ..RuleOverrides::default() }, &["a.toml"]);
    let spans = playground
        .capture()
        .pages_of("a.toml")
        .into_iter()
        .map(|page| page.lock.unwrap().rules().span());
    assert_eq!(Vec::from_iter(spans), [3, 3, 1]);
}

#[test]
fn a_captured_page_that_an_older_buffer_overwrites_is_still_in_the_store() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let mut playground = home.open(&["a.toml"]);
    playground
        .paste("123 456")
        .capture()
        .save_elsewhere("a.toml", LESSON)
        .shows("Press Ctrl-R")
        .shows("2/2");
    assert_eq!(playground.press("Ctrl-R Enter").shows("has changed since").inputs()[1], "456");
}

#[test]
fn a_mistake_shows_with_its_line_over_the_last_good_lesson() {
    for (right, wrong, mistake) in [
        (
            "title = 'One'",
            "goal = 2",
            "line 5, column 8: found the number `2`, expected keys such as",
        ),
        ("title = 'One'", "view = 'tabel'", "line 5, column 1: page 1: there is no view"),
        (
            "title = 'One'",
            "title = 'One'\ngoal.question = '?'",
            "line 6, column 1: page 1 has a bad goal",
        ),
        (LESSON, "", "line 1, column 1: a puzzle file starts with version"),
    ] {
        let mut playground = opened(LESSON);
        playground.save_elsewhere("a.toml", &LESSON.replace(right, wrong));
        playground.press("Right").shows(mistake).shows("One").shows("last good version");
        playground.save_elsewhere("a.toml", LESSON).lacks("last good version");
    }
}

#[test]
fn a_reload_opens_the_file_again_at_the_same_page_and_undo_starts_again() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let mut playground = home.open(&["a.toml"]);
    playground.press("PageDown").save_elsewhere("a.toml", &LESSON.replace("Two", "Second"));
    playground.shows("Reloaded a.toml.").lacks("Ctrl-R").shows("Second");

    playground.press("p Up Enter").save_elsewhere("a.toml", LESSON).shows("Press Ctrl-R");
    playground.press("p").shows("made 0 moves").press("u").shows("nothing to undo");
    playground.press("Ctrl-R Enter").shows("Second").shows("Open in 1 move");
}

#[test]
fn a_reload_leaves_the_pages_of_other_files_alone() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    home.put_file("b.toml", "version = 1\ntitle = 'Other'\nlock = { current = '1', target = '2' }");
    let mut playground = home.open(&["a.toml", "b.toml"]);
    playground
        .press("PageDown PageDown p Up Enter")
        .save_elsewhere("a.toml", &LESSON.replace("One", "First"));
    assert_eq!(playground.shows("Open in 1 move").titles(), ["First", "Two", "Other"]);
}

#[test]
fn a_reload_waits_for_a_dialog_and_leaves_work_on_a_changed_puzzle_in_the_store() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let mut playground = home.open(&["a.toml"]);
    playground.paste("00 77").press("?").save_elsewhere("a.toml", &LESSON.replace("42", "55"));
    assert_eq!(playground.inputs()[1], "77");
    assert_eq!(playground.press("Esc").shows("Press Ctrl-R").inputs()[1], "55");
    assert_eq!(playground.press("Ctrl-R Enter").inputs()[1], "77");
}

#[test]
fn capture_takes_only_the_puzzle_in_view_and_no_view_that_is_the_default() {
    let mut playground = small();
    playground.press("00 Tab 42 F2 Up Enter Esc").capture().press("z Shift-Tab 1L2").capture();
    let pages = "[[page]]\n\n[page.lock]\ncurrent = \"00\"\ntarget = \"42\"\n\n[[page]]\n\n[page.chain]\nedges = \"1L 2\"\n";
    assert_eq!(playground.file("lesson.toml"), format!("version = 3\n\n{pages}"));

    let question = "[[page]]\ngoal = { question = 'How many?', answer = 2 }";
    let edited = playground.file("lesson.toml").replacen("[[page]]", question, 1);
    playground
        .save_elsewhere("lesson.toml", &edited)
        .press("PageUp")
        .shows("How many?")
        .lacks("optimal");
}

#[test]
fn the_lesson_in_the_manual_takes_the_answer_that_its_view_shows() {
    let blocks = include_str!("../../../docs/formats.md").split("```");
    let lesson = blocks.filter_map(|block| block.strip_prefix("toml\n")).nth(1).unwrap();
    let mut playground = small();
    playground.paste(lesson).finish_work().shows("best(0, +4, +2) = 2, the smallest");
    playground.press("Enter 2 Enter").shows("Shown once the goal is reached.");
}
