//! A lesson's file: saving into it, capturing pages for it, and following it as it is edited.

use super::{Offline, small};
use crate::playground::app::state::Effect;
use crate::puzzle::{Document, Settings, from_toml};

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

fn opened(text: &str) -> Offline {
    let mut playground = small();
    playground.put_file("a.toml", text).press("Ctrl-O a.toml Enter");
    playground
}

impl Offline {
    fn pages_of(&self, name: &str) -> Vec<Document> {
        from_toml(&self.file(name), Settings::default()).unwrap()
    }

    fn titles(&self) -> Vec<&str> {
        self.state().work.pages.iter().map(|page| page.title()).collect()
    }

    fn line_in_editor(&self) -> Option<usize> {
        match self.unmet.last() {
            Some(Effect::EditLesson(_, line)) => Some(*line),
            _ => None,
        }
    }
}

#[test]
fn a_copy_of_one_page_leaves_the_lesson_whole() {
    let mut playground = opened(LESSON);
    playground.press("PageDown Ctrl-S copy.toml Down Down Down Right Enter");
    assert_eq!(playground.pages_of("copy.toml").len(), 1);
    playground.press("PageUp Ctrl-S Enter").shows("Saved a.toml");
    assert_eq!(playground.file("a.toml"), LESSON);
}

#[test]
fn one_page_is_saved_among_the_others_of_its_file() {
    let mut playground = opened(LESSON);
    playground.press("Tab Tab Ctrl-U 77 Ctrl-S Down Down Down Right Enter").shows("Saved a.toml");
    assert_eq!(playground.file("a.toml"), LESSON.replace("'42'", "\"77\""));
}

#[test]
fn a_file_loses_a_page_unasked_only_if_it_was_deleted() {
    let mut playground = opened(LESSON);
    playground.run("delete the page").press("Ctrl-S Enter").shows("Saved");
    assert_eq!(playground.pages_of("a.toml").len(), 1);
    playground.press("u Ctrl-S Enter").shows("Saved");
    assert_eq!(playground.pages_of("a.toml").len(), 2);

    playground.press("Ctrl-N Ctrl-S Enter u Ctrl-S Enter").shows("a.toml would lose 1 page");
    assert_eq!(playground.press("Enter").pages_of("a.toml").len(), 3);
    small().put_file("a.toml", LESSON).press("Ctrl-S a.toml Enter").shows("all of its 2 pages?");
}

#[test]
fn a_student_is_offered_a_copy_and_a_teacher_the_lesson() {
    let lesson = LESSON.replace("title = 'One'", "goal.moves = 2");
    let mut student = opened(&lesson);
    student.press("Up Enter Ctrl-S Enter").shows("Saved a-mine.toml");
    student.press("Up Enter Ctrl-S Enter").shows("Saved a-mine.toml");
    assert_eq!(student.file("a.toml"), lesson);
    opened(&lesson).paste("00 43").press("Ctrl-S Enter").shows("Saved a.toml");
}

#[test]
fn a_save_keeps_a_byte_order_mark_and_a_notes_lines() {
    let marked = format!("\u{feff}{LESSON}");
    let mut playground = opened(&marked);
    playground.press("PageDown Ctrl-S Down Down x Enter").shows("several lines");
    playground.press("Esc Ctrl-S Down Three Enter");
    assert_eq!(playground.file("a.toml"), marked.replace("'Two'", "\"Three\""));
}

#[test]
fn a_file_that_would_not_open_again_is_not_written() {
    let mut playground = opened("version = 3\n[[page]]\ntitle = 'Only words'");
    playground.press("Ctrl-S Down Delete Enter").shows("Cannot write a.toml").shows("no words");
}

#[test]
fn edit_names_a_file_and_then_opens_it_at_the_page_or_at_its_mistake() {
    let mut playground = small();
    playground.press("Ctrl-P edit Enter").shows("What is it to be called?").press("Enter");
    assert_eq!(playground.line_in_editor(), Some(3));
    assert!(playground.file("lesson.toml").contains("# goal.moves = 2"));

    let mut playground = opened(LESSON);
    assert_eq!(playground.press("PageDown Ctrl-P edit Enter").line_in_editor(), Some(8));
    playground.save_elsewhere("a.toml", &LESSON.replace("'42'", "42"));
    assert_eq!(playground.press("Ctrl-P edit Enter").line_in_editor(), Some(6));
}

#[test]
fn edit_asks_about_a_puzzle_that_is_not_the_files() {
    let mut playground = opened(LESSON);
    playground.paste("00 77").press("Ctrl-P edit Enter").shows("is not the one in a.toml");
    assert_eq!(playground.press("y").line_in_editor(), Some(4));
    assert!(playground.file("a.toml").contains("77"));
}

#[test]
fn capture_adds_the_screen_as_a_page_and_changes_no_other() {
    let mut playground = opened(LESSON);
    playground.press("PageDown p Up Enter PageUp").paste("123 456").press("b Right Ctrl-K");
    playground.shows("Captured as page 2 of a.toml").press("Ctrl-L").shows("step 1/3");

    let mut pages = playground.pages_of("a.toml");
    let captured = pages.remove(1);
    assert_eq!(pages, from_toml(LESSON, Settings::default()).unwrap());
    assert_eq!((&*captured.view, captured.step), ("lock table", 1));
    assert_eq!(captured.command().unwrap(), "lockchain --lock 123 456");
    assert!(playground.file("a.toml").contains("# The opening."));
    assert_eq!(playground.press("PageUp").inputs()[..2], ["00", "42"]);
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
fn a_reload_follows_the_page_and_keeps_what_was_played() {
    let mut playground = opened(LESSON);
    playground.press("p Up Enter Ctrl-N PageUp");
    let edited = LESSON
        .replace("# The opening.", "[[page]]\ntitle = 'Nought'\nchain.edges = 'L'")
        .replace("'One'", "'First'");
    playground.save_elsewhere("a.toml", &edited).shows("Reloaded a.toml.").lacks("replaced");
    playground.shows("First").shows("made 1 move");
    assert_eq!(playground.titles(), ["Nought", "", "First", "Two"]);
    playground.press("Ctrl-S Enter").shows("Saved");
}

#[test]
fn a_reload_waits_for_a_dialog_and_says_what_it_replaced() {
    let mut playground = opened(LESSON);
    playground.paste("00 77").press("?").save_elsewhere("a.toml", &LESSON.replace("42", "55"));
    assert_eq!(playground.inputs()[1], "77");
    assert_eq!(playground.press("Esc").shows("It replaced a change").inputs()[1], "55");
    assert_eq!(playground.press("Ctrl-X").inputs()[1], "77");
}

#[test]
fn a_page_deleted_here_comes_back_if_it_is_rewritten_in_the_file() {
    let mut playground = opened(LESSON);
    playground.press("Ctrl-P delete Space the Space page Enter");
    playground.save_elsewhere("a.toml", &LESSON.replace("'2'", "'3'"));
    assert_eq!(playground.titles(), ["Two"]);
    playground.save_elsewhere("a.toml", &LESSON.replace("'42'", "'43'"));
    assert_eq!(playground.titles(), ["One", "Two"]);
}
