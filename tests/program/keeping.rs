//! Work and progress outlive the playground, however it ends.

use std::fs;
use std::path::Path;

use rustix::process::Signal;

use crate::pty::{DOWN, ESC, F5, Pty, UP, eventually};

fn open(home: &Path, arguments: &str) -> Pty {
    let mut pty =
        Pty::shell(&format!("XDG_STATE_HOME='{}' exec lockchain {arguments}", home.display()));
    pty.shows("quit");
    pty
}

/// The names and texts of the store's files.
fn files(home: &Path) -> Vec<(String, String)> {
    let entries = fs::read_dir(home.join("lockchain")).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| {
            Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?))
        })
        .collect();
    files.sort();
    files
}

fn holds(home: &Path, words: &str) -> bool {
    eventually(|| {
        files(home).iter().any(|(name, text)| name.ends_with(".toml") && text.contains(words))
    })
}

#[test]
fn half_typed_text_and_moves_survive_a_kill_and_a_plain_start() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = open(home.path(), "--view play");
    pty.keys(UP).keys("\r\x1b[Z4L5Rx").shows("4L5Rx");
    assert!(holds(home.path(), "4L5Rx"));
    pty.signal(Signal::KILL);

    let before = files(home.path());
    open(home.path(), "")
        .shows("your earlier work")
        .shows("2 crossings")
        .keys(ESC)
        .keys("yq")
        .exits(0);
    assert_eq!(files(home.path()), before);
    open(home.path(), "--resume").shows("4L5Rx").shows("made 1 move");
}

#[test]
fn two_playgrounds_keep_each_others_work_and_progress() {
    let home = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| open(home.path(), "learn"));
    one.keys("\r:type a plan\r1 -2, 2 +3, 2 +1\r").shows("Done");
    other.keys(DOWN).keys(DOWN).keys("\r:type a plan\r1-3 +2, 4 -3\r").shows("Done");
    one.keys("\x03").exits(0);
    other.signal(Signal::HUP).exits(129);

    let mut pty = open(home.path(), "");
    pty.keys(F5)
        .until("two levels done", |pty| pty.screen().contents().matches("done").count() == 2);
    pty.keys(ESC).keys("\x12").shows("The short way round").shows("Sharing a move");
}

#[test]
fn a_store_that_cannot_be_written_gives_a_notice_and_q_asks() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut pty = open(file.path(), "");
    pty.keys("1").shows("Work and progress are not").keys(ESC).keys("q").shows("Quit and lose it");
    pty.keys("n").exits(0).shows("could not be stored");
}

#[test]
fn resumed_work_is_saved_to_its_own_folder() {
    let lesson = r#"printf 'version = 1\n[lock]\ncurrent = "555"\ntarget = "464"' > x/l.toml"#;
    let mut pty = Pty::shell(&format!(
        "mkdir x y; {lesson}; cd x; lockchain l.toml; cd ../y; lockchain --resume"
    ));
    pty.shows("2 moves").keys("\t\t\x15777").shows("1 move").keys("\x03");
    pty.until("a second start", |pty| pty.starts() == 2).shows("777");
    pty.keys("\x13\r").shows("Saved");
    assert!(pty.file("x/l.toml").contains("777"));
    assert!(!pty.folder.path().join("y/l.toml").exists());
}

#[test]
fn a_lesson_is_edited_reloaded_and_studied_and_its_progress_printed_and_reset() {
    let editor = r#"printf 'sed -e "s/# goal.moves = 2/goal.moves = 1/" -e "s/^# hints/hints/" "$1" > new; mv new "$1"' > editor"#;
    let mut pty = Pty::shell(&format!(
        "{editor}; VISUAL='sh editor' lockchain --lock 0 1 --view play
         lockchain progress lesson.toml; lockchain progress lesson.toml --reset"
    ));
    pty.shows("Optimal is 1").keys("\x10edit\r").shows("Type a name for the file.").keys("\r");
    let lesson = pty.shows("Goal: open it in 1 move").file("lesson.toml");
    pty.save("lesson.toml", &lesson.replace("goal.moves = 1", "goal.moves = one"));
    pty.shows("lesson.toml: line").save("lesson.toml", &lesson.replace("# title", "title"));
    pty.shows("A short heading").keys("h").shows("A small hint").keys(UP).keys("\r").shows("Done");
    pty.keys("q").shows("done    1  A short heading  (1 hint)").shows("[y/N]");
    pty.keys("y\r").exits(0).shows("to do   1  A short heading");
}

#[test]
fn progress_lists_the_course_and_is_not_reset_unasked() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("state/lockchain")).unwrap();
    let done = include_str!("../cases/store-version-1-done.toml");
    fs::write(home.path().join("state/lockchain/done-1.toml"), done).unwrap();

    let refused = crate::shell(home.path(), "lockchain progress --reset");
    assert!(refused.code == 2 && refused.stderr.contains("--yes"), "{refused:?}");
    let listed = crate::shell(home.path(), "lockchain progress").stdout;
    assert!(
        listed.starts_with("done   Lock   1  The short way round\nto do  Lock   2"),
        "{listed}"
    );
    let reset = crate::shell(home.path(), "lockchain progress --reset --yes").stdout;
    assert!(reset.lines().count() > 10 && reset.lines().all(|line| line.starts_with("to do")));
}

#[test]
fn a_long_puzzle_is_never_lost_on_quitting() {
    let mut pty =
        Pty::shell("lockchain gen chain --size 900 --seed 1 | lockchain -; lockchain --resume");
    pty.shows("step 0/900").keys("q").until("a second start", |pty| pty.starts() == 2);
    pty.shows("step 0/900");
}
