//! Tests of the playground's main features, through the real binary.

use crate::SAMPLE;
use crate::pty::{BACK_TAB, DOWN, END, ESC, PAGE_DOWN, Pty, RIGHT, UP};

const CTRL_S: &str = "\x13";

#[test]
fn both_puzzles_are_typed_replayed_played_and_won() {
    let mut pty = Pty::playground("");
    pty.shows("Current")
        .shows("2 crossings")
        .keys("123456789\r5674")
        .shows("Target needs 5 more digits");
    pty.keys("12490")
        .shows("5 moves, optimal")
        .keys(ESC)
        .keys(RIGHT)
        .keys(RIGHT)
        .shows("step 2/5")
        .keys("+++ ")
        .shows("step 5/5");
    pty.keys("p").shows("Optimal is 5").keys(&"h\r".repeat(5)).shows("Open in 5 moves: optimal!");
    pty.keys("\t\t2l2l2l2").shows("1 crossing").keys("\r").shows("Edge 2 shrinks from 2 to 1");
    pty.keys("p")
        .shows("Optimal is 1")
        .keys(END)
        .keys(DOWN)
        .shows("Untangled in 1 change: optimal!");
    pty.keys("q").exits(0).shows("lockchain --lock 123456789 567412490 --chain \"2L 2L 2L 2\"");
}

#[test]
fn the_lock_is_played_by_mouse_and_by_a_typed_plan() {
    let mut pty = Pty::playground("--lock 00 42 --view play");
    let row =
        pty.shows("Optimal is 2").screen().rows(0, 80).position(|row| row.contains("now")).unwrap()
            + 1;
    // A drag over both discs, and two notches of the wheel.
    let gestures = ["0;17;ROWM", "32;23;ROWM", "0;23;ROWm", "64;17;ROWM", "64;18;ROWM"];
    pty.keys(
        &gestures
            .map(|gesture| format!("\x1b[<{}", gesture.replace("ROW", &row.to_string())))
            .concat(),
    )
    .keys("\r")
    .shows("made 1 move");
    pty.keys("h\r").shows("Open in 2 moves: optimal!");
    pty.keys(":type a plan\r1-2 +3, 1 +1, 2 -1\r").shows("Open in 3 moves, but optimal is 2");
}

#[test]
fn a_flag_opens_each_view_with_the_focus_in_it() {
    Pty::playground("--view calls").keys(END).shows("best(0, +3, +3) = 5");
    Pty::playground("--view greedy").keys("x").shows("is wasted");
    Pty::playground("--view search").keys(END).shows("5 moves");
    Pty::playground("--view box").keys(RIGHT).shows("Edge 2 goes north");
    Pty::playground("--chain '2L 2L 2L 2' --view play").keys(UP).shows("2→3");
    Pty::playground("--chain LR").keys("7").shows("Edges 1L 1R 17 ");
    Pty::playground("--lock 00 42 --output 3")
        .shows("wrong answer: the output says 3, but 2 moves are enough");
}

#[test]
fn the_rules_the_gallery_and_random_puzzles() {
    Pty::playground("--lock 00 42")
        .keys(ESC)
        .keys("v")
        .keys(DOWN)
        .keys("1")
        .shows("4 moves")
        .keys("\rq")
        .exits(0)
        .shows("--clicks 1");
    let mut pty = Pty::playground("");
    pty.keys(ESC)
        .keys("g")
        .keys(END)
        .shows("Fold a strip")
        .keys("\r")
        .shows("Fold a strip")
        .keys("u")
        .shows("5 moves");
    let generated = crate::answer("gen lock --size 12 --seed 7", "");
    pty.keys(ESC)
        .keys("n12\t7\r")
        .shows("12 discs, seed 7")
        .shows(generated.lines().nth(1).unwrap());
}

#[test]
fn layouts_arrive_from_the_background_and_can_be_exported() {
    let mut pty =
        Pty::shell("lockchain gen chain --size 40 --seed 1 | lockchain - --layout compact");
    pty.shows("lower bound")
        .keys("o")
        .shows("Repair, fewest")
        .shows("✓ Untangled")
        .keys(":export picture\r\r")
        .shows("Saved chain.svg");
    assert!(pty.file("chain.svg").contains("Repair"));
    pty.keys(":keep\r").shows("0 crossings").keys("q").exits(0);
}

#[test]
fn saving_asks_before_overwriting_and_a_failure_loses_nothing() {
    let mut pty = Pty::playground("--lock 00 42 --clicks 2");
    pty.keys(ESC)
        .keys("ph\r")
        .keys(CTRL_S)
        .keys("nowhere/a.toml\tWhy?\r")
        .shows("Cannot write nowhere/a.toml")
        .shows("Why?");
    let saved = pty.keys("\x15a\r").shows("Saved a.toml").file("a.toml");
    assert!(
        ["title = \"Why?\"", "clicks = 2", "moves = \"1-2 +2\""]
            .iter()
            .all(|line| saved.contains(line)),
        "{saved}"
    );

    pty.save("b.toml", "theirs").keys(CTRL_S).keys("b\r").shows("by hand").keys(ESC);
    pty.keys("\x0fnothing\r").shows("Cannot open nothing");
    assert_eq!(pty.file("b.toml"), "theirs");
    pty.keys("\x15a.toml\r")
        .shows("made 1 move")
        .keys("c")
        .keys(CTRL_S)
        .keys("\r")
        .shows("Saved a.toml");
    assert!(!pty.file("a.toml").contains("+2"));
    pty.keys("q").exits(0).shows("lockchain --resume");
    assert_eq!(
        Pty::playground("")
            .keys(BACK_TAB)
            .keys(ESC)
            .keys(":export input\r\r")
            .shows("Saved chain.txt")
            .file("chain.txt"),
        SAMPLE
    );
}

#[test]
fn several_files_make_a_lesson_that_keeps_edits() {
    let gallery = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/gallery");
    let mut pty = Pty::playground(&format!("'{gallery}/greedy-loses.toml' '{gallery}/touch.toml'"));
    pty.shows("1/2")
        .shows("the smallest lock")
        .until("one half", |pty| !pty.screen().contents().contains("Chain"));
    pty.keys("\t\t\x1543")
        .shows("Target 43")
        .keys(PAGE_DOWN)
        .shows("2/2")
        .shows("1 crossing")
        .keys("\x1b[5~")
        .shows("1/2")
        .shows("Target 43");
}

#[test]
fn the_parting_command_resumes_changed_work_and_gives_a_lone_pages_puzzles() {
    let files =
        r#"printf 'version = 1\n[lock]\ncurrent = "555"\ntarget = "464"' | tee a.toml > b.toml"#;
    let open = |arguments: &str| Pty::shell(&format!("{files}; lockchain {arguments}"));
    open("a.toml --span 1").shows("3 moves").keys("q").exits(0).shows("--lock 555 464 --span 1");
    open("a.toml")
        .shows("2 moves")
        .keys("\x1b[Z\x157L7")
        .keys(ESC)
        .keys("q")
        .exits(0)
        .shows("--lock 555 464 --chain \"7L 7\"");
    open("a.toml b.toml")
        .shows("1/2")
        .keys("\t\t469")
        .keys(PAGE_DOWN)
        .keys("q")
        .exits(0)
        .shows("lockchain --resume");
}

#[test]
fn a_mouse_report_is_never_read_as_keys() {
    let mut pty = Pty::shell("lockchain --lock 00 42 --view play");
    pty.shows("Optimal is 2");
    // The first is split after its Esc, and the second follows another Esc.
    pty.keys("\x1b").keys("[<35;20;5M").keys("\x1b\x1b[<35;20;5M").keys("\x1b[<32;0;0M");
    pty.shows("[Answer]").keys("\t7").shows("Target  427");
}
