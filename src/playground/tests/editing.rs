//! Tests of editing a puzzle through its text and through its picture.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind as Mouse};

use super::small;
use crate::playground::HeadlessApp;
use crate::playground::widgets::theme::WRONG;
use crate::puzzle::generate::ChainShape;

impl HeadlessApp {
    /// The cell of a digit in the last row with this name.
    fn digit(&mut self, row: &str, disc: usize) -> (u16, u16) {
        let text = self.text();
        let y = text.lines().position(|line| line.contains(&format!(" {row} "))).unwrap();
        let mut digits = text
            .lines()
            .nth(y)
            .unwrap()
            .chars()
            .zip(0..)
            .filter(|(glyph, _)| glyph.is_ascii_digit());
        (digits.nth(disc - 1).unwrap().1, y as u16)
    }

    /// The cell of the typed chain's start.
    fn start(&mut self) -> (u16, u16) {
        let text = self.text();
        let places = text
            .lines()
            .zip(0..)
            .filter_map(|(line, y)| Some((line[..line.find("o-")?].chars().count() as u16, y)));
        places.min().unwrap()
    }

    /// The cell at the end of the typed chain's first edge.
    fn first_corner(&mut self) -> (u16, u16) {
        let (x, y) = self.start();
        let text = self.text();
        let along = text
            .lines()
            .nth(y.into())
            .unwrap()
            .chars()
            .skip(x.into())
            .position(|glyph| "+'.".contains(glyph));
        (x + along.unwrap() as u16, y)
    }

    fn has_red(&mut self) -> bool {
        self.finish_work()
            .frame()
            .0
            .content
            .iter()
            .any(|cell| Some(cell.fg) == WRONG.fg && cell.symbol() != " ")
    }
}

#[test]
fn discs_appear_digit_by_digit_and_the_example_adds_none() {
    let mut playground = small();
    playground
        .press("F4 12345")
        .shows("│  4  ┃  5  ┃")
        .shows("Target needs 5 digits.")
        .lacks("earlier");
    assert!(!playground.has_red() && playground.text().matches(" _ ").count() == 5);
    playground
        .press("Tab 999999")
        .shows("Current needs 1 more digit.")
        .press("Ctrl-U Shift-Tab Ctrl-U")
        .shows("a digit for each disc");
    assert!(!playground.has_red() && playground.press("x").has_red());
}

#[test]
fn no_key_on_the_way_to_a_chain_is_a_mistake() {
    for (text, chain) in [
        ("3L3L3L2", "3L 3L 3L 2"),
        ("4 1 5 -1 2 0", "4L 5R 2"),
        ("3 4 1 5 -1 2 0", "4L 5R 2"),
        ("(2L 1R)*2 3", "2L 1R 2L 1R 3"),
        ("(4, 1), (5, 0)", "4L 5"),
        ("L*3", "1L 1L 1L 1"),
    ] {
        let mut playground = small();
        playground.press("Shift-Tab");
        for key in text.chars() {
            playground.input(Event::Key(KeyCode::Char(key).into())).lacks("earlier");
        }
        assert!(playground.state().page().is_complete(), "{text}");
        assert_eq!(playground.state().chain().puzzle.to_string(), chain);
    }
    small().press("Shift-Tab 3L3L").shows("Edge 3 needs a length.").shows("<-.");
}

#[test]
fn up_and_down_change_what_the_cursor_is_on_however_it_is_spelt() {
    for (input, text, keys, changed) in [
        (0, "123456789", "Up", "123456780"),
        (0, "1 2 3", "Home Right Down", "1 1 3"),
        (0, "0*5", "Up", "00001"),
        (0, "7 0*3 1", "Home Up", "80001"),
        (2, "3L3R9", "Up", "3L3R10"),
        (2, "3L3R9", "Home Right Down", "3R3R9"),
        (2, "3L3R", "Up", "3L3L"),
        (2, "3L 2", "Home Right r", "3R 2"),
        (2, "2 4 1 5 0", "Up", "2 4 1 6 0"),
        (2, "2 4 1 5 0", "Home Right Right Right Right Up", "2 4 -1 5 0"),
        (2, "(4, -1), (5, 0)", "Home Up", "(5, -1), (5, 0)"),
        (2, "LLR", "Home Up", "RLR"),
        (2, "LR", "Up", "LL"),
        (2, "LR", "End Up", "1L 1R 2"),
        (2, "(2L)*2 1", "Home Right Up", "3L 2L 1"),
        (2, "1", "Down", "1"),
        (2, "1L*3 1", "Down", "1L*3 1"),
        (2, "2 1 1", "Home Down", "1L 1"),
        (2, "-1", "Up", "1L 1"),
    ] {
        let mut playground = small();
        playground.press(["Ctrl-L", "Tab", "Shift-Tab"][input]);
        text.chars().for_each(|key| _ = playground.input(Event::Key(KeyCode::Char(key).into())));
        assert_eq!(playground.press(keys).inputs()[input], changed, "{text}: {keys}");
    }
}

#[test]
fn the_verdict_says_what_a_run_of_changes_did_and_the_run_is_one_undo_step() {
    let mut playground = small();
    playground
        .press("00 Tab 22 Up")
        .shows("1 → 2 moves")
        .press("Up Up")
        .shows("1 → 2 moves")
        .shows("Ctrl-X undo");
    assert_eq!(playground.press("Ctrl-X").shows(" 1 move, optimal").inputs()[1], "22");
    playground
        .press("Tab Ctrl-Left Ctrl-Left Down Down")
        .shows("2 → 1 crossing")
        .press("Down")
        .shows("2 → 0 crossings");
    assert_eq!(playground.press("Ctrl-X").inputs()[2], super::SAMPLE);
}

#[test]
fn a_click_puts_the_cursor_on_a_digit_and_the_wheel_turns_it() {
    let mut playground = small();
    let (digit_cell, target) = (playground.digit("now", 3), playground.digit("target", 2));
    playground
        .mouse(Mouse::ScrollUp, digit_cell)
        .mouse(Mouse::ScrollUp, digit_cell)
        .mouse(Mouse::ScrollDown, target);
    assert_eq!(playground.inputs()[..2], ["125456789", "441926121"]);
    assert_eq!(playground.drag(digit_cell, digit_cell).press("7").inputs()[0], "127456789");

    playground.press("Ctrl-U Ctrl-K 0*9").mouse(Mouse::ScrollUp, digit_cell);
    assert_eq!(playground.inputs()[0], "001000000");
}

#[test]
fn a_corner_is_dragged_to_stretch_and_clicked_to_select_while_the_picture_holds_still() {
    let mut playground = small();
    playground.press("Shift-Tab 4L2L1L3");
    let (start, corner) = (playground.start(), playground.first_corner());
    let unit = (corner.0 - start.0) / 4;
    playground.mouse(Mouse::Down(MouseButton::Left), corner);
    playground.mouse(Mouse::Drag(MouseButton::Left), (corner.0 - 2 * unit, corner.1));
    assert_eq!(playground.start(), start);
    assert_eq!(playground.mouse(Mouse::Up(MouseButton::Left), corner).inputs()[2], "2L2L1L3");
    let corner = playground.first_corner();
    assert_eq!(playground.drag(corner, corner).inputs()[2], "2L2L1L3");
    assert_eq!(playground.press("Up").inputs()[2], "2R2L1L3");
    assert_eq!(playground.press("Ctrl-X Ctrl-X").inputs()[2], "4L2L1L3");

    // The edge shrinks away from under the mouse, and the wheel stays with it.
    let (x, y) = playground.first_corner();
    playground.mouse(Mouse::ScrollDown, (x - 2, y)).mouse(Mouse::ScrollDown, (x - 2, y));
    assert_eq!(playground.inputs()[2], "2L2L1L3");
}

#[test]
fn answer_and_play_share_the_cursor() {
    small().press("Home Right Right F2 Up").shows("Turning disc 3 by +1");
    assert_eq!(small().press("Shift-Tab 3L2L1 F2 Right Tab Up").inputs()[2], "3L3L1");
}

#[test]
fn a_fixed_puzzle_stays_fixed() {
    let mut playground = small();
    playground.paste("version = 3\n[[page]]\nshow.rows = ['now', 'target']\nlock = { current = '00', target = '42' }");
    let digit_cell = playground.digit("now", 1);
    playground
        .mouse(Mouse::ScrollUp, digit_cell)
        .shows("fixed")
        .drag(digit_cell, digit_cell)
        .press("Up 7 Backspace");
    assert_eq!(playground.inputs()[..2], ["00", "42"]);
}

#[test]
fn no_ordinary_key_loses_text() {
    for (keys, input, text) in [
        ("123 Enter 456 Enter Backspace", 1, "45"),
        ("123 Enter 456 Enter Backspace 7 Enter 8", 1, "4578"),
        ("123 Tab 456 Shift-Tab 7", 0, "1237"),
        ("123456789 Tab 987654321 Shift-Tab 7", 0, "1234567897"),
        ("Shift-Tab 3L2 Enter L1", 2, "3L2L1"),
        ("Shift-Tab 3L2 Enter 0", 2, "3L20"),
        ("123 Left Ctrl-U", 0, "3"),
        ("123 Left Ctrl-K", 0, "12"),
        ("123 Ctrl-B Ctrl-B Ctrl-D", 0, "13"),
        ("123 Ctrl-H", 0, "12"),
        ("12 Space 34 Alt-Backspace", 0, "12 "),
        ("12 Space 34 Alt-b Alt-d", 0, "12 "),
        ("123 Enter 456 Enter Shift-Tab Ctrl-U 555", 0, "555"),
        ("123 Enter 456 Enter r l", 2, super::SAMPLE),
        ("Shift-Tab 7L Space 8R Space 9 Ctrl-W Ctrl-W Ctrl-W Ctrl-Y", 2, "7L 8R 9"),
        ("Shift-Tab 7L Space 8R Space 9 Ctrl-W Ctrl-W Ctrl-W Ctrl-X", 2, "7L "),
        ("123 Backspace Backspace Ctrl-X", 0, "123"),
        ("Ctrl-U 0 Ctrl-Y", 0, "0123456789"),
        ("12 Space 34 Home Alt-f 5", 0, "125 34"),
        ("12 Space 34 Home Alt-d", 0, " 34"),
        ("12 Space 34 Ctrl-W Ctrl-A Ctrl-Y", 0, "3412 "),
    ] {
        assert_eq!(small().press(keys).inputs()[input], text, "{keys}");
    }
}

#[test]
fn enter_replays_only_what_was_typed() {
    let second = Duration::from_secs(1);
    small().press("Shift-Tab 3L2L1 Enter").wait(second).shows("step 1/3").shows("step 0/5");
    small().press("00 Enter 42 Enter").wait(2 * second).shows("step 1/2").shows("step 0/6");
}

#[test]
fn a_drawing_does_not_continue_the_example_and_a_drag_stops_at_the_window() {
    let mut playground = small();
    assert_eq!(playground.press("Shift-Tab Esc d Up").inputs()[2], "1");
    playground.press("c").drag((20, 12), (u16::MAX, 12));
    assert!(playground.state().chain().puzzle.lengths()[0] <= 10);
}

#[test]
fn long_rows_scroll_together() {
    let mut playground = small();
    playground
        .paste(&format!("{0}7{0} {0}8{0}", "0".repeat(50)))
        .press("Home")
        .press(&"Right ".repeat(50));
    assert_eq!(playground.place_of("0700").0, playground.place_of("0800").0);
    playground.shows("turns disc 51 ");
}

#[test]
fn the_gallery_shows_each_entry_and_esc_restores_the_users_own() {
    let mut playground = small();
    playground.press("12 Tab 34 Tab 3L1 F3 Down").shows("━ Gallery").shows("One disc");
    assert_eq!((playground.inputs()[0].len(), playground.inputs()[2]), (1, "3L1"));
    assert_eq!(playground.press("End Esc").inputs(), ["12", "34", "3L1"]);
    assert_eq!(playground.press("F3 End Enter").shows("Fold a strip").inputs()[0], "12");
}

#[test]
fn the_invitation_goes_once_the_user_types_or_opens_the_course() {
    small().shows("New?").press("1 Ctrl-X").lacks("New?");
    small().press("F5 Esc").lacks("New?");
}

#[test]
fn enter_goes_on_to_target_from_a_current_that_was_retyped_shorter() {
    let mut playground = small();
    playground.press("1 2 3 4 Enter 5 6 7 8 Shift-Tab Ctrl-U 0 0 Enter Ctrl-U 4 2");
    playground.shows("Current 00 ").shows("Target  42 ").shows("2 moves");
}

#[test]
fn a_key_that_cannot_replace_the_selected_item_is_refused() {
    let mut playground = small();
    let digit_cell = playground.digit("now", 3);
    playground.drag(digit_cell, digit_cell).press("Space").shows("Type a digit").press("q");
    assert_eq!(playground.inputs(), small().inputs());
}

#[test]
fn moves_come_back_with_their_lock_and_a_notice_says_when_they_go() {
    let mut playground = small();
    let digit_cell = playground.press("F2 Up Enter Esc").digit("now", 3);
    playground.mouse(Mouse::ScrollUp, digit_cell).shows("Play starts again");
    playground
        .mouse(Mouse::ScrollDown, digit_cell)
        .lacks("starts again")
        .press("F2")
        .shows("made 1 move");
}

#[test]
fn the_wheel_zooms_an_overview_and_never_edits_it() {
    let mut playground = small();
    let chain = ChainShape::Random.generate(200, 1).unwrap().to_string();
    let start = playground.paste(&chain).shows("overview").place_of("⠤");
    for _ in 0..3 {
        playground.mouse(Mouse::ScrollUp, start).lacks("overview");
    }
    let edge = playground.place_of("--");
    playground.drag(edge, (edge.0 - 8, edge.1));
    let edge = playground.place_of("--");
    assert_eq!(playground.mouse(Mouse::ScrollDown, edge).shows("overview").inputs()[2], chain);
}

#[test]
fn the_picture_is_fitted_again_when_a_drag_ends() {
    let mut playground = small();
    let (x, y) = playground.first_corner();
    playground.mouse(Mouse::Down(MouseButton::Left), (x, y));
    playground.mouse(Mouse::Drag(MouseButton::Left), (x - 9, y)).shows("<<");
    playground.mouse(Mouse::Up(MouseButton::Left), (x - 9, y)).lacks("<<").shows("Edges 1L 5R");
}

#[test]
fn a_drag_is_stored_before_it_ends_and_only_its_own_button_continues_it() {
    let mut playground = small();
    let (x, y) = playground.first_corner();
    playground.mouse(Mouse::Down(MouseButton::Left), (x, y));
    playground.mouse(Mouse::Drag(MouseButton::Left), (x - 3, y));
    assert!(playground.state().workspace.snapshot().work.pages[0].chain.text.starts_with("3L"));
    playground.mouse(Mouse::Down(MouseButton::Right), (x, y));
    playground.mouse(Mouse::Drag(MouseButton::Right), (x - 6, y)).shows("Edges 3L 5R");
}

#[test]
fn below_a_mistake_is_the_chain_from_before_the_typing_began() {
    let mut playground = small();
    playground.press("Shift-Tab -1L Space 2").shows("the last valid chain");
    assert_eq!(playground.state().chain().puzzle.to_string(), super::SAMPLE);
}

#[test]
fn a_digit_starts_the_answer_to_a_question() {
    let mut playground = small();
    let page = "version = 3\n[[page]]\nlock = { current = '00', target = '42' }";
    playground.paste(&format!("{page}\ngoal = {{ question = 'How many?', answer = 42 }}"));
    assert_eq!(playground.press("42 Enter").shows("Done").inputs()[0], "00");
}

#[test]
fn ctrl_n_starts_another_puzzle_and_the_footer_says_where_keys_go() {
    let mut playground = small();
    playground.press("123 Enter 456").shows(" EDIT ").shows("Ctrl-N new");
    playground.press("Enter").shows(" REPLAY ").shows("Ctrl-N new");
    assert_eq!(playground.press("Ctrl-N 55 Enter 46").inputs(), ["55", "46", super::SAMPLE]);
    assert_eq!(playground.press("Ctrl-X Ctrl-X Ctrl-X").inputs()[..2], ["123", "456"]);
}

#[test]
fn during_a_replay_the_wheel_on_a_digit_steps_and_does_not_edit() {
    for row in ["now", "target"] {
        let mut playground = small();
        let digit = playground.press("Esc Right").digit(row, 1);
        playground.mouse(Mouse::ScrollDown, digit).shows("step 2/5");
        for _ in 0..4 {
            playground.mouse(Mouse::ScrollUp, digit);
        }
        assert_eq!(playground.shows("step 0/5").inputs(), small().inputs());
    }
}

#[test]
fn a_drag_in_an_input_selects_its_text() {
    let mut playground = small();
    let (x, y) = playground.place_of("123456789");
    assert_eq!(playground.drag((x + 5, y), (x + 1, y)).press("0").inputs()[0], "106789");
}

#[test]
fn undo_takes_back_a_stray_digit_and_leaves_the_complete_lock() {
    let mut playground = small();
    playground.press("Ctrl-N 12345 Tab 67890 5 Ctrl-X").shows("Ctrl-Y");
    assert_eq!(playground.inputs()[..2], ["12345", "67890"]);
}

#[test]
fn a_click_on_the_untangled_chain_selects_that_edge_of_the_typed_one() {
    let mut playground = small();
    playground.click("-3-").press("7");
    assert_eq!(playground.inputs()[2], "4L 5R 2R 2R 7L 5");
}

#[test]
fn the_footer_says_that_digits_edit_during_a_replay() {
    small().press("Enter").shows("REPLAY  0-9 edit").shows("Ctrl-N new");
}

#[test]
fn digits_typed_past_the_last_disc_are_added_and_overwrite_nothing() {
    let mut playground = small();
    let cell = playground.digit("now", 9);
    assert_eq!(playground.drag(cell, cell).press("123").inputs()[0], "12345678123");
}

#[test]
fn undo_leaves_the_highlight_on_the_length_that_was_typed() {
    let mut playground = small();
    playground.click("-3-").press("7 Ctrl-X Up");
    assert_eq!(playground.inputs()[2], "4L 5R 2R 2R 5L 5");
}

#[test]
fn after_undo_the_arrows_and_typing_change_the_same_edge() {
    let mut playground = small();
    playground.press("Tab Tab 7 Ctrl-X").shows("resizes edge 6").press("Up 3");
    assert_eq!(playground.inputs()[2], "4L 5R 2R 2R 4L 63");
}
