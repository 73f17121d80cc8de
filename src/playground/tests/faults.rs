//! Tests against losing work, revealing a hidden answer, or sending a key to the wrong place.

use std::io::ErrorKind;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{SAMPLE, small};

#[test]
fn one_undo_takes_back_one_step_whichever_half_it_was_in() {
    let mut playground = small();
    playground
        .press("Tab Tab 1L1 Tab Esc p Up Enter Up Enter Shift-Tab Esc u")
        .shows("made 1 move");
    assert_eq!(playground.inputs()[2], "1L1");
    playground.press("Ctrl-Y").shows("made 2 moves");
}

#[test]
fn a_cancelled_form_keeps_the_redo() {
    let mut playground = small();
    let random = playground.press("Esc n Enter").inputs().map(str::to_owned);
    assert_eq!(
        playground.press("u v Left Esc Ctrl-Y").inputs(),
        random.each_ref().map(String::as_str)
    );
}

#[test]
fn a_random_puzzle_does_not_end_play() {
    small().press("F2 n Enter").shows("[Play]").lacks("optimal");
}

#[test]
fn only_enter_makes_a_turn_a_move() {
    let mut playground = small();
    playground.press("F2 Up Up Up Right 2").shows("made 0 moves").shows("First press Enter");
    playground.press("Enter").shows("made 1 move");
    assert_eq!(crate::lock::moves::write_plan(&playground.state().lock().moves), "1 +3");
}

#[test]
fn play_cannot_change_the_puzzle() {
    let mut playground = small();
    playground.press("Tab Tab F2 Right Right Up Delete").shows("You changed 1");
    assert_eq!(playground.inputs()[2], SAMPLE);
}

#[test]
fn a_save_adds_no_puzzle_that_the_user_only_looked_at() {
    let mut playground = small();
    playground.put_file("a.toml", "version = 1\n[lock]\ncurrent = '55' # mine\ntarget = '46'\n");
    playground.press("Ctrl-O a.toml Enter z Shift-Tab Esc z Ctrl-S Enter");
    assert_eq!(
        playground.file("a-2.toml"),
        "version = 1\n\n[lock]\ncurrent = \"55\"\ntarget = \"46\"\n"
    );
}

#[test]
fn a_file_is_replaced_only_when_asked_and_never_if_it_was_written_by_hand() {
    let mut playground = small();
    let saved = playground.press("Ctrl-S Enter").file("puzzle.toml");
    playground.put_file("puzzle.toml", "# theirs").press("Ctrl-S puzzle Enter").shows("by hand");
    assert_eq!(playground.file("puzzle.toml"), "# theirs");

    playground.put_file("b.toml", &saved).press("Esc").paste("11 22").press("Ctrl-S b Enter Enter");
    assert_eq!(playground.shows("Replace it?").file("b.toml"), saved);
    assert_ne!(playground.press("y").file("b.toml"), saved);
}

#[test]
fn a_write_that_fails_says_why_and_can_be_tried_again() {
    for keys in [
        "Ctrl-S Enter",
        "Ctrl-P export Space input Enter Enter",
        "Ctrl-P picture Enter Enter",
        "Esc j i Enter",
    ] {
        let mut playground = small();
        playground.disk.refusal = Some(ErrorKind::StorageFull);
        playground.press(keys).shows("Cannot write").shows("no storage space").lacks("Saved");
        assert!(playground.disk.files.borrow_mut().is_empty(), "{keys}");

        playground.disk.refusal = None;
        playground.press("Enter").lacks("Cannot write");
        assert_eq!(playground.disk.files.borrow_mut().len(), 1, "{keys}");
    }
}

#[test]
fn a_save_that_fails_leaves_the_file_and_does_not_count_as_a_save() {
    let mut playground = small();
    let saved = playground.press("Ctrl-S Enter").file("puzzle.toml");
    assert!(!playground.exit_message().contains("could not be stored"));

    playground.paste("00 42").disk.refusal = Some(ErrorKind::PermissionDenied);
    playground.press("Ctrl-S Enter").shows("Cannot write puzzle.toml: permission denied.");
    assert_eq!(playground.file("puzzle.toml"), saved);
    assert!(playground.exit_message().contains("could not be stored"));
}

#[test]
fn a_half_typed_puzzle_is_not_passed_off_as_another() {
    let mut playground = small();
    playground.press("12345678901234567890 Enter 1234567890123456789");
    assert!(playground.exit_message().starts_with("Some work could not be stored."));
    assert!(!playground.press("Esc q").shows("Save it first?").has_quit);
    assert!(playground.press("n").has_quit);
}

#[test]
fn a_dragged_in_file_name_opens_and_names_complete() {
    for typed in ["my\\ lock.txt", "'my lock.txt'", "\"my lock.txt\" ", "my lock.txt"]
        .into_iter()
        .skip(usize::from(cfg!(windows)))
    {
        assert_eq!(
            small()
                .put_file("my lock.txt", "55 46")
                .press("Ctrl-O")
                .paste(typed)
                .press("Enter")
                .inputs()[0],
            "55"
        );
    }
    assert_eq!(
        small()
            .put_file("lock.txt", "55 46")
            .press("Ctrl-O")
            .shows("lock.txt")
            .press("l Tab Enter")
            .inputs()[0],
        "55"
    );
}

#[test]
fn a_combining_accent_is_kept_in_a_title() {
    assert!(
        small()
            .press("Ctrl-S Down Cafe\u{301} Enter")
            .shows("Cafe\u{301}")
            .file("puzzle.toml")
            .contains("Cafe\u{301}")
    );
}

#[test]
fn alt_and_a_letter_is_escape_and_then_the_command() {
    let mut playground = small();
    playground
        .input(Event::Key(KeyEvent::new(KeyCode::Char('p'), KeyModifiers::ALT)))
        .shows("[Play]");
    assert_eq!(playground.inputs(), small().inputs());
}

#[test]
fn caps_lock_and_other_layouts_reach_the_command_or_say_why_not() {
    for key in ["B", "и", "И", "ㅠ"] {
        small().press("Esc").press(key).shows("[Calls]");
    }
    small().press("Esc ξ").shows("ξ does nothing here");
}

#[test]
fn keeping_a_layout_waits_for_its_search() {
    let mut waited = small();
    waited.press("Shift-Tab Esc o").finish_work().run("keep");
    assert_eq!(small().press("Shift-Tab Esc o").run("keep").inputs()[2], waited.inputs()[2]);
    assert_ne!(waited.inputs()[2], SAMPLE);
}

#[test]
fn undo_is_bounded_in_bytes_and_still_reaches_back() {
    let mut playground = small();
    playground.paste(&"L".repeat(99_999)).press("Esc d");
    for _ in 0..60 {
        playground.press("Up Down");
    }
    assert!((50 << 20..=64 << 20).contains(&playground.state().workspace.history().bytes()));
    playground.press("u u u u u u u u u u").shows("Undid a change to the chain.");
}
