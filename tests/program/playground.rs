//! Each feature of the playground, through the real binary.

use crate::SAMPLE;
use crate::pty::{BACK_TAB, DOWN, END, ESC, PAGE_DOWN, Pty, RIGHT, UP};

const CTRL_S: &str = "\x13";

#[test]
fn it_is_typed_into_replays_and_quits() {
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
    pty.keys("\t2l2l2l2")
        .shows("1 touch")
        .keys("\r")
        .shows("edge 2 heads north")
        .keys("q")
        .exits(0);
    pty.shows("lockchain --lock 123456789 567412490 --chain \"2L 2L 2L 2\"");
}

#[test]
fn the_lock_is_played_by_keys_mouse_and_a_typed_plan() {
    let mut pty = Pty::playground("--lock 00 42");
    pty.keys(ESC)
        .keys("a")
        .shows("Plan: hidden")
        .keys("p")
        .shows("in reach.")
        .keys("a")
        .shows("By hand: 0 moves, best is 2");
    // A drag over both dials, two turns of the wheel, and a right click.
    pty.keys(
        "\x1b[<0;11;11M\x1b[<32;17;11M\x1b[<0;17;11m\x1b[<64;11;11M\x1b[<64;11;11M\x1b[<2;11;11M",
    )
    .shows("in reach: 1 to go");
    pty.keys(DOWN)
        .keys("\r")
        .shows("Move 2 put the optimum")
        .keys("uh\r")
        .shows("Open in 2 moves: optimal!");
    pty.keys("t1-2 +3, 1 +1, 2 -1\r")
        .shows("Your plan: 3 moves")
        .shows("step 1/3");
}

#[test]
fn the_chain_is_played_and_an_answer_is_tried() {
    let mut pty = Pty::playground("");
    pty.keys(BACK_TAB)
        .keys("p")
        .keys(UP)
        .shows("5L 5R 2R")
        .keys("u")
        .shows("4L 5R 2R");
    pty.keys("t")
        .paste("1 1 1 2 3 1\n")
        .keys("\r")
        .shows("the judge would accept")
        .keys("t7 1 1 2 3 1\r")
        .shows("too long");
}

#[test]
fn solvers_the_search_and_the_rules() {
    let mut pty = Pty::playground("--lock 00 42");
    pty.shows("greedy 3")
        .keys(ESC)
        .keys("s")
        .shows("Dijkstra: 2 moves")
        .keys("s")
        .shows("Greedy: 3 moves");
    pty.keys("c")
        .shows("move 1 (!)")
        .keys("w")
        .shows("The frontier")
        .keys(END)
        .shows("Open at cost 2");
    pty.keys("sr")
        .keys(DOWN)
        .keys("1")
        .shows("Plan: 4 moves")
        .keys("\rq")
        .exits(0)
        .shows("--clicks 1");
}

#[test]
fn the_gallery_and_random_puzzles() {
    let mut pty = Pty::playground("");
    pty.keys(ESC)
        .keys("g")
        .keys(END)
        .shows("64 edges")
        .keys("\r")
        .shows("Fold a strip")
        .keys("u")
        .shows("5 moves");
    let generated = crate::answer("gen lock --size 12 --seed 7", "");
    pty.keys("\t\t\tn12\t7\r")
        .shows("12 discs, seed 7")
        .shows(generated.lines().nth(1).unwrap());
}

#[test]
fn layouts_arrive_from_the_background_and_can_be_exported() {
    let mut pty =
        Pty::shell("lockchain gen chain --size 40 --seed 1 | lockchain - --layout compact");
    pty.shows("lower bound")
        .keys("l")
        .shows("repair:")
        .shows("→")
        .keys("fE\r")
        .shows("Saved chain.svg");
    assert!(pty.file("chain.svg").contains("repair: "));
    pty.keys("k").shows("typed: simple").keys("q").exits(0);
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
    pty.keys("\x15a\r").shows("Saved a.toml");
    let saved = pty.file("a.toml");
    assert!(
        ["title = \"Why?\"", "clicks = 2", "moves = \"1-2 +2\""]
            .iter()
            .all(|line| saved.contains(line)),
        "{saved}"
    );

    pty.keys("u")
        .keys(CTRL_S)
        .keys("\r")
        .shows("exists already")
        .keys("1\rn")
        .keys(ESC)
        .keys("onothing\r")
        .shows("Cannot open nothing");
    assert_eq!(pty.file("a.toml"), saved);
    pty.keys("\x15a.toml\r")
        .shows("By hand: 1 move")
        .keys("u")
        .keys(CTRL_S)
        .keys("\ry")
        .shows("Saved a.toml");
    assert!(!pty.file("a.toml").contains("moves"));
    pty.keys("\t\te\r").shows("Saved chain.txt");
    assert_eq!(pty.file("chain.txt"), SAMPLE);
    pty.keys("q").exits(0).shows("lockchain a.toml");
}

#[test]
fn several_files_make_a_lesson_that_keeps_edits() {
    let gallery = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/gallery");
    let mut pty = Pty::playground(&format!(
        "'{gallery}/greedy-loses.toml' '{gallery}/touch.toml'"
    ));
    pty.shows("1/2")
        .shows("No smaller lock")
        .until("one half", |pty| !pty.screen().contents().contains("Chain"));
    pty.keys("\r\x7f3")
        .shows("43")
        .keys(PAGE_DOWN)
        .shows("2/2")
        .shows("1 touch")
        .keys("\x1b[5~")
        .shows("1/2")
        .shows("43");
}

#[test]
fn the_parting_command_covers_flags_the_other_half_and_other_pages() {
    let files =
        r#"printf 'version = 1\n[lock]\ncurrent = "555"\ntarget = "464"' | tee a.toml > b.toml"#;
    let open = |arguments: &str| Pty::shell(&format!("{files}; lockchain {arguments}"));
    open("a.toml --span 1")
        .shows("3 moves")
        .keys("q")
        .exits(0)
        .shows("lockchain a.toml --span 1");
    open("a.toml")
        .shows("2 moves")
        .keys("\t\x157L7")
        .keys(ESC)
        .keys("q")
        .exits(0)
        .shows("--lock 555 464 --chain \"7L 7\"");

    let mut pty = open("a.toml b.toml");
    pty.shows("1/2")
        .keys("\r\x7f9")
        .keys(PAGE_DOWN)
        .keys("q")
        .shows("Another page")
        .keys("y\ry")
        .exits(0);
    assert!(
        pty.shows("lockchain a.toml b.toml")
            .file("a.toml")
            .contains("469")
    );
}

#[test]
fn a_long_puzzle_is_never_lost_on_quitting() {
    let long = "lockchain gen chain --size 900 --seed 1 | lockchain -";
    let mut pty = Pty::shell(long);
    pty.shows("? help")
        .keys("q")
        .shows("Save first?")
        .keys("y\r")
        .exits(0)
        .shows("lockchain puzzle.toml");
    assert_eq!(
        crate::answer("chain", pty.file("puzzle.toml"))
            .split(' ')
            .count(),
        900
    );
}
