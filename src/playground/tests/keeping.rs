//! Tests that store work in a real folder, and then resume it.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::HeadlessApp;
use crate::playground::app::Event;
use crate::playground::files::entry;
use crate::playground::headless::MemoryDisk;
use crate::playground::work::OpenedPages;
use crate::playground::{ReadOptions, StartOptions};
use crate::puzzle::RuleOverrides;
use crate::store::Store;
use crate::text::joined;

/// A user's files, and their store, which outlive any playground.
pub struct Home {
    folder: tempfile::TempDir,
    files: MemoryDisk,
}

impl Home {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), files: MemoryDisk::default() }
    }

    pub fn store_folder(&self) -> PathBuf {
        self.folder.path().join("store")
    }

    pub fn store(&self) -> Store {
        Store::at(Some(self.store_folder()))
    }

    pub fn put_file(&self, name: &str, text: &str) {
        self.files.files.borrow_mut().insert(name.into(), text.to_owned());
    }

    pub fn files(&self) -> Vec<(PathBuf, String)> {
        self.files.files.borrow().clone().into_iter().collect()
    }

    fn put_entry(&self, name: &str, text: &str) {
        fs::create_dir_all(self.store_folder()).unwrap();
        fs::write(self.store_folder().join(format!("work-{name}.toml")), text).unwrap();
    }

    pub fn start(&self, start: StartOptions) -> HeadlessApp {
        let disk =
            MemoryDisk { files: Rc::clone(&self.files.files), store: self.store(), refusal: None };
        let mut playground = HeadlessApp::starting(start, disk, Rect::new(0, 0, 80, 24));
        playground.send(crate::playground::app::Event::Answered).finish_work();
        playground
    }

    pub fn plain(&self) -> HeadlessApp {
        self.start(StartOptions::default())
    }

    pub fn resume(&self, entry: Option<&str>) -> HeadlessApp {
        self.start(StartOptions {
            resumes: true,
            entry: entry.map(str::to_owned),
            ..StartOptions::default()
        })
    }

    pub fn open(&self, names: &[&str]) -> HeadlessApp {
        self.open_under(RuleOverrides::default(), names)
    }

    pub fn open_under(&self, flags: RuleOverrides, names: &[&str]) -> HeadlessApp {
        let mut start = StartOptions { flags, ..StartOptions::default() };
        for &name in names {
            let text = self.files.files.borrow()[&PathBuf::from(name)].clone();
            let opened = OpenedPages::read(
                text.as_bytes(),
                Some(name.into()),
                ReadOptions { flags, prefer: None },
            )
            .unwrap();
            start.files.append(opened.value).unwrap();
        }
        self.start(start)
    }
}

pub fn resumed(text: &str) -> HeadlessApp {
    let home = Home::new();
    home.put_entry("1", text);
    home.resume(None)
}

const LESSON: &str = "version = 2
[[page]]
title = 'One'
lock = { current = '00', target = '42' }
[[page]]
title = 'Two'
chain.edges = 'LLL'
";

#[test]
fn resuming_brings_back_the_same_screen() {
    for keys in [
        "12 Tab 3x Esc",
        "F2 Up Enter Right Down Enter Left",
        "Esc b End",
        "F2 Shift-Tab Esc p Up > <",
        "F5 Down Down Enter h",
        "Esc a Tab 1 Esc",
    ] {
        let mut playground = super::small();
        // Undo is not kept, so the footer may offer less.
        let screen =
            |playground: &mut HeadlessApp| joined(playground.text().lines().take(23).skip(1), "\n");
        let before = screen(playground.press(keys));
        assert_eq!(
            screen(&mut resumed(&entry::write(&playground.state().workspace.snapshot()).unwrap())),
            before,
            "{keys}"
        );
    }
}

#[test]
fn every_version_of_the_store_opens_whole() {
    for fixture in [
        include_str!("../../../tests/cases/store-version-1.toml"),
        include_str!("../../../tests/cases/store-version-2.toml"),
    ] {
        let mut playground = resumed(fixture);
        playground.shows("2/2").shows("Target needs 1 more digit");
        assert_eq!(playground.inputs(), ["12", "3", "3L 2L 2L 3"]);
        playground.press("PageUp").shows("Beating greedy").shows("made 1 move");
        assert_eq!(playground.state().chain().tried.to_string(), "3L 2L 2L 1");
        assert_eq!(playground.state().workspace.work().judge.unwrap().name, "boj");
    }
}

#[test]
fn looking_writes_nothing() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let exit_message = |playground: &mut HeadlessApp, keys| playground.press(keys).exit_message();
    assert!(
        exit_message(&mut home.plain(), "Esc a b Right F3 Enter F3 Down Enter").contains("--lock")
    );
    assert!(exit_message(&mut home.open(&["a.toml"]), "a PageDown y").is_empty());
    assert!(exit_message(&mut home.plain(), "F5 Enter PageDown").is_empty());
    let mut teacher = home.open(&["a.toml"]);
    teacher.save_elsewhere("a.toml", &LESSON.replace("One", "First")).shows("First").exit_message();
    assert!(!home.store_folder().exists());
}

#[test]
fn work_is_one_entry_and_remembers_a_change_of_view_alone() {
    let home = Home::new();
    home.plain().paste(LESSON).exit_message();
    for (keys, words) in [("Esc b", "[Calls]"), ("a", "hidden"), ("PageDown", "2/2")] {
        home.resume(None).press(keys).exit_message();
        home.resume(None).shows(words);
    }
    assert_eq!(home.store().entries().len(), 1);
}

#[test]
fn the_parting_command_names_the_work_whatever_ran_since() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    let exit_message = home.open(&["a.toml"]).press("PageDown Tab Ctrl-U 3").exit_message();
    home.plain().press("7").exit_message();
    let mut again = home.resume(exit_message.rsplit(' ').next());
    assert!(again.shows("2/2").shows("Edges 3").exit_message() == exit_message);
    home.resume(Some("nothing")).shows("no work named nothing");
}

#[test]
fn a_resumed_file_is_saved_again_and_again_unasked() {
    let home = Home::new();
    home.plain().paste("11 22").press("Ctrl-S Enter").exit_message();
    for lock in ["33 44", "55 66"] {
        home.resume(None)
            .paste(lock)
            .press("Ctrl-S Enter")
            .shows("Saved puzzle.toml")
            .exit_message();
    }
}

#[test]
fn one_of_several_files_is_saved_by_itself_and_the_work_is_still_stored() {
    let home = Home::new();
    let puzzle = "version = 1\n\n[lock]\ncurrent = \"00\"\ntarget = \"42\"\n";
    home.put_file("a.toml", puzzle);
    home.put_file("b.toml", puzzle);
    let mut playground = home.open(&["a.toml", "b.toml"]);
    playground.paste("00 43").press("Ctrl-S Enter").shows("Saved a.toml");
    assert_eq!(playground.file("a.toml"), puzzle.replace("42", "43"));
    assert!(playground.exit_message().contains("lockchain --resume"));
}

#[test]
fn resumed_work_stays_as_it_was_if_its_file_has_changed() {
    let home = Home::new();
    home.put_file("a.toml", LESSON);
    home.open(&["a.toml"]).paste("00 43").exit_message();
    home.put_file("a.toml", &LESSON.replace("42", "44"));
    let mut playground = home.resume(None);
    assert_eq!(playground.shows("has changed since").inputs()[1], "43");
    playground.press("Ctrl-S Enter").shows("Saved puzzle.toml");
}

#[test]
fn a_bad_entry_is_skipped_and_left_and_the_rest_is_kept() {
    for (text, notice) in
        [("version = 1\nat =", "damaged"), ("version = 2", "damaged"), ("version = 3", "newer")]
    {
        let home = Home::new();
        home.put_entry("bad", text);
        home.plain().lacks(notice);
        home.resume(None).shows(notice).press("7").exit_message();
        home.plain().press("Ctrl-R").shows(notice).press("Enter").shows("Current 7");
        assert_eq!(fs::read_to_string(home.store_folder().join("work-bad.toml")).unwrap(), text);
    }
}

#[test]
fn a_puzzle_that_many_pages_share_is_stored_once() {
    let stored = |pages| {
        let text = format!("version = 2\n{}", "[[page]]\nchain.edges = 'L*9999'\n".repeat(pages));
        entry::write(&super::small().paste(&text).state().workspace.snapshot()).unwrap().len()
    };
    assert!(stored(21) < stored(2) + 20 * 500);
}

#[test]
fn work_is_named_after_what_the_user_typed() {
    let home = Home::new();
    for keys in ["Shift-Tab 1L2", "Shift-Tab 3R4", "12 Tab 34"] {
        home.plain().press(keys).exit_message();
    }
    home.plain()
        .press("Ctrl-R")
        .shows("Chain 1L2")
        .shows("Chain 3R4")
        .shows("Lock 12 to 34")
        .lacks("123456789 to");
}

#[test]
fn a_mark_stays_for_as_long_as_storing_fails() {
    let mut playground = super::small();
    playground.send(Event::Stored(Some("The disk is full.".to_owned()))).shows("The disk is full.");
    playground.press("1 2 Esc").lacks("is full").click("not stored").shows("The disk is full.");
    playground.send(Event::Stored(None)).lacks("not stored");
}

#[test]
fn quitting_asks_about_any_work_that_is_neither_saved_nor_kept() {
    for keys in ["F2 Up Enter", "Esc", "Esc a"] {
        assert!(
            !super::small()
                .press("7 Tab 8")
                .press(keys)
                .press("q")
                .shows("Save it first?")
                .has_quit
        );
    }
    let mut playground = super::small();
    playground.press("F2 Up Enter F3 Enter q").shows("Some earlier work").press("y Enter");
    assert!(playground.file("puzzle.toml").contains("moves"));
    assert!(playground.press("q").has_quit);
}

#[test]
fn work_is_forgotten_only_on_purpose_and_not_while_it_is_open() {
    let home = Home::new();
    let mut first = home.plain();
    first.press("7").exit_message();
    home.plain().press("Ctrl-P forget Enter").shows("no earlier work to forget");
    drop(first);
    home.plain().press("Ctrl-P forget Enter Enter Enter");
    assert_eq!(home.store().entries().len(), 1);
    home.plain().press("Ctrl-P forget Enter Enter y").shows("is deleted");
    assert_eq!(fs::read_dir(home.store_folder()).unwrap().count(), 0);
}
