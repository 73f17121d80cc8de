//! Tests of how the playground responds to keys, pastes, the mouse and the passing of time.

use std::time::Duration;

use crossterm::event::MouseEventKind as Mouse;
use proptest::prelude::*;

use super::{HeadlessApp, SAMPLE, small};
use crate::lock::notation::judge_input;
use crate::lock::{Rules, fewest_moves};
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::to_toml;
use crate::seeded::repeatable;
use crate::text::count;

#[test]
fn typing_replaces_the_examples_and_every_edit_solves() {
    let mut playground = small();
    playground.press("555 Enter 4").shows("Target needs 2 more digits").lacks("earlier");
    playground
        .press("64")
        .shows("2 moves, optimal")
        .press("Home Delete 7 Right Backspace 3 End Backspace 7")
        .shows("3 moves");
    playground
        .press("x")
        .shows("'x' is not a digit")
        .shows("the last valid lock")
        .press("Tab 1 Space -1")
        .shows("read as LR")
        .shows("0 crossings");
}

#[test]
fn a_whole_input_goes_where_it_belongs_from_any_pane_and_takes_the_focus() {
    for tabs in 0..5 {
        let mut playground = small();
        for _ in 0..tabs {
            playground.press("Tab");
        }
        playground.paste("3\r555\r464\r").shows("┏━ Lock");
        playground
            .paste("예제 입력 1 복사\r\n2\r\n4 -1\r\n5 0")
            .shows("skipped the title line")
            .shows("┏━ Chain");
        assert_eq!(playground.inputs(), ["555", "464", "4R 5"]);
    }
}

#[test]
fn the_focused_pane_decides_a_paste_that_fits_both() {
    assert_eq!(small().paste("2\n4 1\n5 0").inputs(), ["41", "50", SAMPLE]);
    assert_eq!(small().press("Shift-Tab Esc").paste("2\n4 1\n5 0").inputs()[2], "4L 5");
}

#[test]
fn a_fragment_goes_to_the_cursor_and_a_broken_input_goes_nowhere() {
    assert_eq!(small().paste("1 2 3\n").inputs()[0], "1 2 3");
    assert_eq!(small().press("Tab Tab Home").paste("1R").inputs()[2], format!("1R{SAMPLE}"));
    assert_eq!(
        small().paste("3\n555\n46").shows("line 3, column 1: the count says 3 discs").inputs(),
        small().inputs()
    );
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
    let mut shown_digits = Vec::new();
    while playground.app.is_animating() {
        let text = playground.wait(Duration::from_millis(50)).text();
        shown_digits.extend(text.lines().find_map(|line| {
            line.split_once("now")?.1.chars().take(30).find(char::is_ascii_digit)
        }));
    }
    shown_digits.dedup();
    assert_eq!(shown_digits, ['0', '1', '2', '3']);
    playground.shows("step 1/1").press("+ Space").shows("step 0/1").shows("2x");
}

#[test]
fn a_morph_ends_with_no_crossings() {
    let mut playground = small();
    playground.press("Shift-Tab Esc o").finish_work().press("Home").shows("X");
    playground
        .press("Space")
        .wait(Duration::from_secs(60))
        .lacks("X")
        .shows("✓ Untangled")
        .shows("least area: 12, optimal");
    playground.run("keep").shows("0 crossings").press("u").shows("2 crossings");
}

#[test]
fn slow_answers_come_later_and_only_for_the_latest_question() {
    let mut playground = small();
    let large = judge_input(&LockShape::Hardest.generate(20_000, Rules::default(), 0).unwrap());
    assert!(playground.paste(&large).text_now().contains("Solving…"));
    playground.paste("555 464").shows("2 moves, optimal");
}

#[test]
fn what_is_too_large_is_refused_in_words() {
    let large = |discs| judge_input(&LockShape::Open.generate(discs, Rules::default(), 0).unwrap());
    small().paste(&large(100_001)).shows("holds 100,000 discs, not 100,001");
    small().paste(&large(1001)).press("Esc w").shows("at most 1,000 discs");
}

#[test]
fn undo_loses_no_moves_and_reveals_no_answers() {
    small()
        .press("Tab 111111111 Esc p Up Enter Up Enter Tab End Backspace 2 Ctrl-X Ctrl-X")
        .shows("made 2 moves");
    small().press("Esc n Enter a u").shows("hidden").lacks("5 moves");
}

#[test]
fn a_gallery_note_goes_when_its_puzzle_is_changed() {
    small()
        .press("F3 End Enter")
        .shows("Fold a strip")
        .press("d Up")
        .lacks("Fold a strip")
        .press("u")
        .shows("Fold a strip");
}

#[test]
fn the_goal_follows_the_rules_and_cancelling_puts_them_back() {
    small()
        .press("Esc v 1")
        .lacks("5 moves")
        .press("Esc")
        .shows("1-3 neighbours")
        .shows("5 moves, optimal");
    small()
        .press("Esc v 1 Enter")
        .shows("A move turns 1 disc by")
        .press("v End l Enter")
        .shows("1-4 neighbours by 1.");
}

#[test]
fn several_pasted_locks_are_announced() {
    small()
        .paste("3\n1 1\n2 2\n1 0")
        .shows("Pasted 3 puzzles")
        .press("PageDown PageDown")
        .shows("3/3")
        .shows("1 move, optimal");
}

#[test]
fn the_lock_is_a_game_against_par() {
    let mut playground = small();
    playground.paste("00 42").press("F2").shows("Optimal is 2").lacks("[ ");
    playground
        .press("2 Up Up Up Up")
        .shows("at most 3 clicks")
        .press("Enter")
        .shows("wasted")
        .shows("best total is now 3");
    playground
        .press("u")
        .lacks("wasted")
        .press("Ctrl-Y")
        .shows("made 1 move")
        .press("c Up Up Enter 1 Up Up Enter")
        .shows("Open in 2 moves: optimal!");
    playground.press("Enter").shows("[Play]").shows("made 0 moves").shows("Random lock of 2 discs");
}

#[test]
fn discs_turn_by_dragging_and_by_the_wheel() {
    let mut playground = small();
    let (column, row) = playground.paste("00 42").press("F2").place_of("now");
    let first = (column + 10, row);
    let second = (column + 16, row);
    playground.drag(first, second).drag(first, (first.0, row - 2)).shows("made 1 move");
    playground
        .press("1")
        .mouse(Mouse::ScrollUp, first)
        .mouse(Mouse::ScrollUp, first)
        .press("Enter")
        .shows("optimal!");
}

#[test]
fn an_edge_is_dragged_and_that_is_one_step() {
    let mut playground = small();
    let (column, row) = playground.paste("3L 2L 2L 3").press("F2 z").place_of("|e4");
    playground
        .drag((column, row), (column, row - 8))
        .shows("Untangled in 1 change: optimal!")
        .shows("3→1");
    playground.press("u").shows("You changed 0");
}

#[test]
fn tabs_footer_items_and_rows_can_be_clicked() {
    let mut playground = small();
    playground
        .press("Esc z")
        .click("Why")
        .shows("[Calls]")
        .click("Calls")
        .click("←→ step")
        .shows("least = infinity")
        .click("more")
        .click("lock play")
        .shows("Optimal is 5");
}

#[test]
fn the_arrows_and_a_drag_draw_the_chain_and_going_back_shortens_it() {
    let mut playground = small();
    for (keys, text) in [
        ("Shift-Tab Esc d c", ""),
        ("Down Down Left", "2R 1"),
        ("Right Up Up", ""),
        ("Right Right Up Up Left", "2L 2L 1"),
        ("Right Down", "2L 1"),
        ("u u", "2L 2L 1"),
    ] {
        assert_eq!(playground.press(keys).inputs()[2], text);
    }
    // The chain keeps facing the direction in which it was drawn.
    playground.press("c Down Down Left").shows("Edge 2 goes west").press("Esc").shows("< end");
    playground.press("d c Right");

    // A length of 1 takes four columns or two rows on the screen.
    let left = crossterm::event::MouseButton::Left;
    playground.mouse(Mouse::Down(left), (20, 12));
    for (place, text) in
        [((28, 12), "3"), ((28, 8), "3L 2"), ((24, 8), "3L 2L 1"), ((28, 10), "3L 1")]
    {
        assert_eq!(playground.mouse(Mouse::Drag(left), place).inputs()[2], text);
    }
    assert_eq!(playground.mouse(Mouse::Up(left), (28, 10)).press("u").inputs()[2], "1");
}

#[test]
fn a_newcomer_is_invited_until_a_level_is_done() {
    let mut playground = small();
    playground
        .shows("New? Press F5 for a course.")
        .press("F5 Enter Down Down Enter Right Up Up Up Enter Up Enter");
    playground
        .shows("Done")
        .press("Ctrl-O")
        .put_file("a", "1 2")
        .press("a Enter z")
        .shows("Edges")
        .lacks("New?");
}

#[test]
fn an_answer_is_judged_as_the_judge_would() {
    let typed = |lengths: &str, verdict: &str| {
        _ = small()
            .press("Shift-Tab Esc")
            .run("type lengths")
            .paste(lengths)
            .press("Enter")
            .shows(verdict)
    };
    typed("1 1 1\r2 3 1\r", "It never meets itself.");
    typed("7 1 1 2 3 1", "limits edge 1 to 6");
    typed("1 1", "has 6 edges, but the answer has 2");
    assert_eq!(
        small()
            .press("Shift-Tab Esc")
            .paste("1 1 1 2 3 1\r")
            .shows("It never meets itself.")
            .inputs()[2],
        SAMPLE
    );
}

#[test]
fn the_palette_finds_a_command_by_name() {
    small()
        .press("1 Ctrl-P undo Enter")
        .shows("5 moves, optimal")
        .press("Esc : redo Enter")
        .shows("Target needs 1 digit");
    small().press("Ctrl-P box Enter").shows("The box is");
}

proptest! {
    #![proptest_config(repeatable(40))]

    #[test]
    fn following_hints_opens_a_lock_at_par(span in 1..=4_u8, clicks in 1..=9_u8, base in 2..=10_u8, discs in 1..15_usize, seed: u64) {
        let lock = LockShape::Random.generate(discs, Rules::new(span, clicks, base).unwrap(), seed).unwrap();
        let best = fewest_moves(&lock);
        prop_assume!(best > 0);
        let mut playground = HeadlessApp::new(120, 30);
        playground.paste(&to_toml(&[lock.into()])).press("F2");
        for _ in 0..best {
            playground.finish_work().press("h Enter");
        }
        playground.shows(&format!("Open in {}: optimal!", count(best, "move")));
    }

    #[test]
    fn following_hints_untangles_a_random_chain_at_par(edges in 4..9_usize, seed in 0..1000_u64) {
        let mut playground = small();
        playground.press(&format!("Shift-Tab Esc z p n {edges} Down {seed} Enter")).lacks("never tangled");
        while !playground.has("optimal!") {
            let before = playground.state().chain().tried.clone();
            playground.press("h").shows("Press h to see which.");
            prop_assert_eq!(&playground.state().chain().tried, &before);
            while playground.state().chain().tried == before {
                playground.press("h").shows("Hint");
            }
        }
    }

    #[test]
    fn a_chain_opens_whole(edges in 1..200_usize, seed: u64, columns in 80..200_u16, rows in 24..60_u16) {
        let text = HeadlessApp::new(columns, rows).paste(&ChainShape::Random.generate(edges, seed).unwrap().to_string()).text();
        let arrows = text.lines().take(rows as usize - 1).any(|line| ["<<", ">>", "^^", "vv"].iter().any(|arrow| line.contains(arrow)));
        prop_assert!(!arrows, "{}", text);
    }
}

#[test]
fn big_cases_are_typed_briefly_and_any_step_can_be_reached() {
    let mut playground = small();
    playground.press("0*100 Tab 04826*20 Esc # 999 Enter").shows("The steps are 0 to");
    playground.press("Ctrl-U 37 Enter").shows("step 37/");
    playground.press("Tab L*999999").shows("over the limit of 100,000 edges");
    playground.press("Backspace Backspace").press("Esc").shows("step 0/10000");
    playground.press("n 16 Down Down Left Enter").shows("Dragon chain of 16 edges");
}
