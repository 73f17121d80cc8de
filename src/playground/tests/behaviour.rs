//! What keys, pastes, the mouse and time do.

use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;

use super::{Offline, small};
use crate::lock::notation::judge_input;
use crate::lock::{Rules, fewest_moves};
use crate::playground::update::reopening_command;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::seeded::repeatable;

const SAMPLE: &str = "4L 5R 2R 2R 4L 5";

impl Offline {
    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.input(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    fn inputs(&self) -> [&str; 3] {
        [
            &self.state.lock.current,
            &self.state.lock.target,
            &self.state.chain.field,
        ]
        .map(|field| field.text())
    }
}

#[test]
fn typing_replaces_the_examples_and_every_edit_solves() {
    let mut playground = small();
    playground
        .press("555 Enter 4")
        .shows("Target needs 2 more digits")
        .shows("5 moves (stale)");
    playground
        .press("64")
        .shows("2 moves, optimal")
        .press("Home Delete 7 Right Backspace 3 End Backspace 7")
        .shows("3 moves");
    playground
        .press("x")
        .shows("'x' is not a digit")
        .press("Tab Tab 1 Space -1")
        .shows("read as LR")
        .shows("typed: simple");
}

#[test]
fn a_whole_input_goes_where_it_belongs_from_any_pane() {
    for tabs in 0..5 {
        let mut playground = small();
        (0..tabs).for_each(|_| _ = playground.press("Tab"));
        playground
            .paste("3\r555\r464\r")
            .paste("예제 입력 1 복사\r\n2\r\n4 -1\r\n5 0")
            .shows("skipped the title line");
        assert_eq!(playground.inputs(), ["555", "464", "4R 5"]);
    }
}

#[test]
fn the_focused_pane_decides_a_paste_that_fits_both() {
    assert_eq!(small().paste("2\n4 1\n5 0").inputs(), ["41", "50", SAMPLE]);
    assert_eq!(
        small().press("Shift-Tab").paste("2\n4 1\n5 0").inputs()[2],
        "4L 5"
    );
}

#[test]
fn a_fragment_goes_to_the_caret_and_a_broken_input_goes_nowhere() {
    assert_eq!(small().paste("1 2 3\n").inputs()[0], "1 2 3");
    assert_eq!(
        small().press("Tab Tab Tab Home").paste("1R").inputs()[2],
        format!("1R{SAMPLE}")
    );
    let mut playground = small();
    playground
        .paste("3\n555\n46")
        .shows("line 3, column 1: the count says 3 discs");
    assert_eq!(playground.inputs(), small().inputs());
}

#[test]
fn control_characters_never_reach_the_screen() {
    let file =
        "version = 1\ntitle = \"\\u001b[2J\"\nnote = \"\\u0007\\u009b\"\n[chain]\nedges = \"1\"";
    for pasted in ["\x1b]0;x\x07", file] {
        let text = small().paste(pasted).shows("\\u{1b}").text();
        assert!(!text.replace('\n', "").contains(char::is_control));
    }
}

#[test]
fn dials_roll_click_by_click_and_time_stops_at_the_end() {
    let mut playground = small();
    playground.paste("0 -> 3").press("Enter Enter");
    let mut seen = Vec::new();
    while playground.state.is_animating() {
        let text = playground.wait(Duration::from_millis(50)).text();
        seen.extend(
            text.lines()
                .find_map(|line| line.split_once("now")?.1.chars().find(char::is_ascii_digit)),
        );
    }
    seen.dedup();
    assert_eq!(seen, ['0', '1', '2', '3']);
    playground
        .shows("step 1/1")
        .press("+ Space")
        .shows("step 0/1")
        .shows("2x");
}

#[test]
fn a_morph_ends_with_no_crossings() {
    let mut playground = small();
    playground
        .press("Shift-Tab l")
        .finish_work()
        .press("Home")
        .shows("on the way to compact: 2 crossings");
    playground
        .press("Space")
        .wait(Duration::from_secs(60))
        .shows("compact: 3x4")
        .shows("area 12, optimal");
    playground
        .press("k")
        .shows("typed: simple")
        .press("u")
        .shows("2 crossings");
}

#[test]
fn slow_answers_come_later_and_only_for_the_latest_question() {
    let mut playground = small();
    playground
        .paste(&judge_input(
            &LockShape::Hardest
                .generate(20_000, Rules::default(), 0)
                .unwrap(),
        ))
        .shows("solving");
    playground
        .paste("555 464")
        .finish_work()
        .shows("Plan: 2 moves");
    playground
        .press("Shift-Tab l")
        .shows("still improving")
        .finish_work()
        .lacks("still improving");
}

#[test]
fn what_is_too_large_is_refused_in_words() {
    let large = |discs| {
        judge_input(
            &LockShape::Open
                .generate(discs, Rules::default(), 0)
                .unwrap(),
        )
    };
    small()
        .paste(&large(100_001))
        .shows("holds 100,000 discs, not 100,001");
    small()
        .paste(&large(50_001))
        .press("Esc w")
        .finish_work()
        .shows("dijkstra holds at most 50,000 discs");
}

#[test]
fn hidden_answers_stay_hidden() {
    let mut playground = small();
    playground.press("Esc a");
    for key in [
        "Right", "End", "c", "w", "s", "s", "Enter", "Enter", "Tab", "Tab", "End", "k", "l", "v",
    ] {
        playground
            .press(key)
            .finish_work()
            .lacks("5 moves")
            .lacks("discs 1-2")
            .lacks("4x4")
            .lacks("3x4")
            .lacks("greedy 7");
    }
    playground.press("a").shows("7 moves");
}

#[test]
fn play_gives_no_hidden_count_away_until_the_lock_opens() {
    let mut playground = small();
    playground
        .paste("00 42")
        .press("Esc a p")
        .lacks("best is")
        .lacks("to go")
        .press("Down Enter")
        .shows("out of")
        .lacks("to go");
    playground
        .press("h Enter h Enter")
        .shows("3 moves, best is 2");
}

#[test]
fn undo_loses_no_moves_and_reveals_no_answers() {
    small()
        .press("Tab 111111111 Esc p Up Enter Up Enter Esc Enter Backspace 2 Ctrl-X")
        .shows("By hand: 2 moves");
    small().press("Esc n Enter a u").shows("Plan: hidden");
    small()
        .paste("11 22\n33 44")
        .press("p Up Enter Esc Enter Backspace PageDown PageUp Shift-Tab 2")
        .shows("By hand: 1 move");
}

#[test]
fn a_gallery_note_goes_when_its_puzzle_is_changed() {
    small()
        .press("F3 End Enter p")
        .shows("Fold a strip")
        .press("Up")
        .lacks("Fold a strip")
        .press("u")
        .shows("Fold a strip");
}

#[test]
fn cancelling_the_rules_puts_them_back() {
    small()
        .press("Esc r 1")
        .shows("span 1")
        .press("Esc")
        .lacks("span 1")
        .shows("5 moves, optimal");
}

#[test]
fn several_pasted_locks_are_announced() {
    small()
        .paste("3\n1 1\n2 2\n1 0")
        .shows("Pasted 3 locks")
        .press("PageDown PageDown")
        .shows("3/3")
        .shows("Plan: 1 move");
}

#[test]
fn the_comparison_keeps_its_moves_on_a_small_screen() {
    Offline::new(60, 17)
        .paste("00 42")
        .press("Esc c")
        .shows("1! 1-2 +3")
        .shows("is wasted");
}

#[test]
fn the_lock_by_hand_has_verdicts_undo_and_an_ending() {
    let mut playground = small();
    playground
        .paste("00 42")
        .press("F2 2 Up Up Up Up")
        .shows("at most 3 clicks")
        .press("Enter")
        .shows("out of");
    playground
        .press("u")
        .shows("in reach: 2 to go")
        .press("U")
        .shows("By hand: 1 move")
        .press("R Up Up Enter")
        .shows("in reach: 1 to go");
    playground
        .press("1 Up Up Enter")
        .shows("Open in 2 moves: optimal!");
    playground
        .press("R Down Enter f")
        .shows("Your plan: 3 moves")
        .shows("step 1/3");
}

#[test]
fn the_mouse_selects_turns_and_commits() {
    let mut playground = small();
    playground
        .press("F2")
        .mouse(MouseEventKind::Down(MouseButton::Left), 21, 9)
        .mouse(MouseEventKind::Drag(MouseButton::Left), 0, 9);
    playground
        .mouse(MouseEventKind::ScrollDown, 5, 9)
        .mouse(MouseEventKind::Down(MouseButton::Right), 5, 9)
        .shows("discs 3-5 -1");
    playground.press("Shift-Tab Shift-Tab Shift-Tab p");
    let text = playground.text();
    let (row, line) = (0..)
        .zip(text.lines())
        .find(|(_, line)| line.contains("-----X-----+") && !line.contains("o-"))
        .unwrap();
    let column = line.chars().position(|glyph| glyph == 'X').unwrap() as u16;
    playground
        .mouse(MouseEventKind::Down(MouseButton::Left), column + 3, row)
        .press("Up");
    assert_eq!(playground.inputs()[2], "4L 5R 2R 2R 5L 5");
}

#[test]
fn the_chain_by_hand_edits_the_text_and_can_be_undone() {
    let mut playground = small();
    playground.press("Shift-Tab p");
    let steps = [
        ("Right Space", "4L 5L 2R 2R 4L 5"),
        ("i Up", "4L 5L 2L 2R 2R 4L 5"),
        ("End d", "4L 5L 2L 2R 2R 4"),
        ("u u u u", SAMPLE),
        ("U", "4L 5L 2R 2R 4L 5"),
    ];
    for (keys, text) in steps {
        assert_eq!(playground.press(keys).inputs()[2], text);
    }
}

#[test]
fn an_answer_is_judged_as_the_judge_would() {
    small()
        .press("Shift-Tab t")
        .paste("1 1 1\r2 3 1\r")
        .press("Enter")
        .shows("the judge would accept");
    small()
        .press("Shift-Tab t")
        .paste("7 1 1 2 3 1")
        .press("Enter")
        .shows("edge 1 is too long");
    small()
        .press("Shift-Tab")
        .paste("1 1 1 2 3 1\r")
        .shows("the judge would accept");
    assert_eq!(
        small().press("Shift-Tab").paste("1 1 1 1 1 1").inputs()[2],
        "1L 1R 1R 1R 1L 1"
    );
    small()
        .press("Shift-Tab t")
        .paste("1 1")
        .press("Enter")
        .shows("has 6 edges, but the answer has 2");
}

#[test]
fn loading_clearing_randomising_and_rules_can_be_undone() {
    for keys in [
        "F3 Down Enter",
        "Ctrl-U",
        "Esc n 30 Enter",
        "Shift-Tab n Enter",
        "Esc r 1 Enter",
        "12345",
    ] {
        let mut playground = small();
        let before = reopening_command(&playground.state);
        let after = playground.press(keys).text();
        playground.press("Ctrl-X").shows("5 moves, optimal");
        assert_eq!(
            (reopening_command(&playground.state), playground.inputs()),
            (before, small().inputs()),
            "{keys}"
        );
        assert_eq!(
            playground.press("Ctrl-Y").text().lines().nth(1),
            after.lines().nth(1),
            "{keys}"
        );
    }
}

#[test]
fn the_view_follows_the_caret_and_the_crossings_and_can_be_panned() {
    let mut playground = small();
    playground
        .paste("500L 1L 1L 2R 900")
        .press("Shift-Tab v v")
        .lacks("X")
        .press("x")
        .shows("X")
        .shows("edges 1 and 4 cross at (499, 0)");
    playground
        .press("H H H H H H")
        .lacks("X")
        .press("Enter Home")
        .shows("-+");
}

#[test]
fn a_long_puzzle_is_offered_a_save_on_quitting() {
    let mut playground = small();
    playground
        .paste(&ChainShape::Spiral.generate(900, 0).unwrap().to_string())
        .press("Esc q")
        .shows("Save first?");
    assert!(!playground.press("Esc").has_quit && playground.press("q n").has_quit);
    assert!(small().press("Esc q").has_quit);
}

proptest! {
    #![proptest_config(repeatable(40))]

    #[test]
    fn following_hints_ends_in_the_optimal_count(span in 1..=4_u8, clicks in 1..=9_u8, base in 2..=10_u8, discs in 1..15_usize, seed: u64) {
        let lock = LockShape::Random.generate(discs, Rules::new(span, clicks, base).unwrap(), seed).unwrap();
        let best = fewest_moves(&lock);
        let mut playground = small();
        playground.paste(&crate::puzzle::to_toml(&[lock.into()], "")).press("F2");
        (0..best).for_each(|_| _ = playground.press("h Enter"));
        playground.shows(&format!("Open in {}: optimal!", crate::text::count(best, "move")));
    }
}
