//! Tests that a student's progress is still there in a later run.

use insta::assert_snapshot;

use super::keeping::Home;
use crate::playground::headless::HeadlessApp;

const LESSON: &str = "version = 3
[[page]]
title = 'Welcome'
[[page]]
id = 'sum'
title = 'A sum'
hints = ['Count.', 'Count on.']
goal = { question = 'One and one?', answer = 2 }
[[page]]
note = 'Now for a lock.'
[[page]]
lock = { current = '0', target = '1' }
goal.moves = 1
[[page]]
lock = { current = '0', target = '2' }
goal.moves = 1
";

fn after(keys: &str) -> Home {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    home.open(&["a.toml"]).press(keys).exit_message();
    assert!(home.files().contains(&("a.toml".into(), LESSON.to_owned())));
    home
}

#[test]
fn a_lesson_reopens_at_the_first_page_to_do_and_lists_its_progress() {
    let home = after("Enter h Enter 2 Enter PageDown PageDown PageDown a y Up Up Enter");
    let mut playground = home.open(&["a.toml"]);
    playground.shows("3/5").shows("first page that you have not completed");
    assert_snapshot!("pages", playground.press("Ctrl-G").text());
    playground.press("End Enter").shows("completed earlier").press("Esc").shows("optimal");
    playground.press("PageUp Esc").lacks("optimal");
}

#[test]
fn progress_follows_its_page_through_the_teachers_edits() {
    let home = after("Enter Enter 2 Enter PageDown PageDown Up Enter");
    let first = "[[page]]\ntitle = 'Welcome'";
    let new = "[[page]]\nchain.edges = 'LLL'\ngoal.changes = 1";
    home.put_file("a.toml", &LESSON.replace("A sum", "Adding").replace(first, new));
    let progress_of_pages = home.open(&["a.toml"]).state().workspace.progress_of_pages();
    let completed: Vec<_> = progress_of_pages.iter().map(|page| page.is_done).collect();
    assert_eq!(completed, [false, true, true, true, false]);
}

#[test]
fn progress_follows_its_task_into_any_file_and_no_other_task_gets_it() {
    let home = after("Enter Enter 2 Enter PageDown PageDown Up Enter");
    let completed = |text: &str| {
        home.put_file("b.toml", text);
        Vec::from_iter(
            home.open(&["b.toml"])
                .state()
                .workspace
                .progress_of_pages()
                .iter()
                .map(|page| page.is_done),
        )
    };
    let reworded =
        LESSON.replace("goal.moves", "hints = ['Up.']\ngoal.moves").replace("'sum'", "'other'");
    assert_eq!(
        completed(&reworded.replace(
            "lock = { current = '0', target = '1'",
            "id = 'a'\nlock = { current = '0', target = '1'"
        )),
        [true, true, true, true, false]
    );
    assert_eq!(completed(&LESSON.replace("'1'", "'3'").replace("One and one", "Two")), [false; 5]);
}

#[test]
fn progress_of_earlier_releases_count_and_then_follow_their_tasks() {
    let home = Home::new();
    home.put_file("a.toml", &LESSON.replace("id = 'sum'", "id = 'new'"));
    home.put_file("moved.toml", LESSON);
    std::fs::create_dir_all(home.store_folder()).unwrap();
    // The first record is named after its page's title, and the second after a hash of the page.
    for (file, level) in [("mark-1.toml", "A sum"), ("mark-2.toml", "#67b200d1")] {
        let mark = format!("version = 2\nlevel = 'a.toml: {level}'\nmark = 'done'");
        std::fs::write(home.store_folder().join(file), mark).unwrap();
    }
    home.open(&["a.toml"]).shows("5/5").exit_message();
    home.open(&["moved.toml"]).shows("5/5");
}

#[test]
fn an_exercise_can_be_finished_or_says_why_not() {
    let page = |keys: &str| {
        let mut playground = super::small();
        playground.paste(&format!("version = 3\n[[page]]\nchain.edges = '1'\n{keys}"));
        playground
    };
    page("hidden = true\ngoal.finishes = 'box'").press("Enter").shows("Done");
    let lock = "lock = { current = '00', target = '42' }";
    page(&format!("goal.finishes = 'jobs'\n{lock}")).press("o Up Down Right Right").shows("Done");
    page(&format!("goal.finishes = 'jobs'\nview = 'table'\n{lock}"))
        .press("o Up Down Right Right")
        .shows("Done");
    page(&format!("hidden = true\ngoal.finishes = 'ways'\n{lock}"))
        .press(&"Up ".repeat(9))
        .shows("Done");
    page(&format!("hidden = true\ngoal.finishes = 'jobs'\n{lock}"))
        .press("Up Right Right n Up Right Right n Down Right Right y Up Right Right y")
        .shows("Done");
    for lock in ["{ current = '0', target = '4' }", "{ current = '00', target = '42', span = 1 }"] {
        page(&format!("hidden = true\ngoal.finishes = 'ways'\nlock = {lock}"))
            .shows("cannot be done");
    }
}

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/store-version-2-tasks");

/// Returns a home with a store that an earlier release wrote, and that store's lesson at this path.
pub fn released(lesson: &str) -> Home {
    let home = Home::new();
    std::fs::create_dir_all(home.store_folder()).unwrap();
    for file in std::fs::read_dir(format!("{RELEASED}/store")).unwrap().flatten() {
        std::fs::copy(file.path(), home.store_folder().join(file.file_name())).unwrap();
    }
    home.put_file(lesson, &std::fs::read_to_string(format!("{RELEASED}/lesson.toml")).unwrap());
    home
}

#[test]
fn all_progress_that_was_named_by_a_digest_counts_and_is_stored_under_its_new_name() {
    let home = released("moved.toml");
    let marks = |playground: &HeadlessApp| {
        let progress_of_pages = playground.state().workspace.progress_of_pages();
        Vec::from_iter(progress_of_pages.iter().map(|page| (page.is_done, page.hints)))
    };
    let expected = Vec::from_iter((0..10).map(|page| (page == 0, 1)));
    let playground = home.open(&["moved.toml"]);
    assert_eq!(marks(&playground), expected);

    playground.exit_message();
    for file in std::fs::read_dir(format!("{RELEASED}/store")).unwrap().flatten() {
        std::fs::remove_file(home.store_folder().join(file.file_name())).unwrap();
    }
    assert_eq!(marks(&home.open(&["moved.toml"])), expected);
}

#[test]
fn a_page_done_by_hand_and_its_plain_version_have_separate_progress() {
    let lock = "lock = { current = '00', target = '42' }\ngoal.finishes = 'jobs'";
    for (page, keys) in
        [("chain.edges = '1'\ngoal.finishes = 'box'", "Enter"), (lock, "o Up Down Right Right")]
    {
        let mut playground = super::small();
        playground
            .paste(&format!("version = 3\n[[page]]\n{page}\n[[page]]\nhidden = true\n{page}"));
        playground.press(keys).shows("Done").press("PageDown").lacks("completed earlier");
    }
}

#[test]
fn work_of_the_last_release_opens_with_its_progress_its_loose_page_and_its_practice() {
    let home = released("/lessons/lesson.toml");
    let mut lesson = home.resume(Some("140139"));
    assert_eq!(
        Vec::from_iter(lesson.state().workspace.progress_of_pages().iter().map(|page| page.hints)),
        [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]
    );
    assert_eq!(lesson.press("Ctrl-G End Enter").shows("11/11").inputs()[..2], ["77", "88"]);
    home.resume(Some("212962"))
        .shows("Practice")
        .shows("The box is")
        .press("Esc")
        .shows("crossing")
        .shows("7R 4R 3R");
}
