//! Tests that the terminal is restored after signals, suspending and other interruptions.

use std::io::Read;

use portable_pty::native_pty_system;
use rustix::process::Signal;

use crate::pty::{self, ESC, Pty, eventually};

#[test]
fn signals_restore_the_terminal() {
    for (signal, code) in [(Signal::TERM, 143), (Signal::INT, 130), (Signal::HUP, 129)] {
        Pty::playground("").signal(signal).exits(code);
    }
}

#[test]
fn a_hang_up_ends_the_program() {
    // Test once with the signal, and once with a wrapper that stops it from reaching us.
    for script in ["exec lockchain", "trap '' HUP; lockchain"] {
        let (pair, folder) =
            (native_pty_system().openpty(pty::size(80, 24)).unwrap(), tempfile::tempdir().unwrap());
        let mut child = pair.slave.spawn_command(pty::command(script, folder.path())).unwrap();
        let mut output = Vec::new();
        for byte in std::io::BufReader::new(pair.master.try_clone_reader().unwrap()).bytes() {
            output.push(byte.unwrap());
            if output.ends_with(b"quit") {
                break;
            }
        }
        drop(pair);
        assert!(eventually(|| child.try_wait().unwrap().is_some()), "{script}");
        assert_eq!(child.wait().unwrap().exit_code(), 129, "{script}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let mut pty = Pty::shell("set -m; lockchain; echo stopped; read line; fg");
    pty.shows("5 moves").keys("\x1a").shows("stopped").is_restored();
    pty.keys("\r").shows("5 moves").keys("1").shows("Target needs 1 digit").keys("\x03").exits(0);
}

#[test]
fn ctrl_z_carries_on_where_no_shell_could_continue_it() {
    Pty::playground("").keys("\x1a1").shows("Target needs 1 digit").keys("\x03").exits(0);
}

#[test]
fn a_kill_ends_it_while_it_is_suspended() {
    let mut pty = Pty::shell(
        "set -m; lockchain; jobs -p > pid; kill %1; kill -CONT %1; while kill -0 $(cat pid); do sleep 0.05; done; echo gone",
    );
    pty.shows("5 moves").keys("\x1a").shows("gone").is_restored();
}

#[test]
fn a_paste_with_no_marks_is_still_a_paste() {
    Pty::playground("")
        .keys("3\r123\r456\r")
        .shows("Current 123")
        .shows("Target  456")
        .shows("1 move, optimal");
    let mut pty = Pty::playground("");
    for (keys, screen) in
        [("3", "Current 3"), ("\r", "Current 3"), ("1", "Target  1"), ("\r", "step 1/1")]
    {
        pty.keys(keys).shows(screen);
    }
    Pty::playground("").keys(&"7".repeat(3000)).shows("Target needs 3000 digits");
}

#[test]
fn escape_and_a_letter_together_are_two_keys() {
    Pty::playground("").keys("\x1bp").shows("Optimal is 5").shows("Current 123456789");
}

#[test]
fn a_terminal_of_no_size_is_taken_for_80x24() {
    let mut pty = Pty::shell("stty rows 0 cols 0; lockchain");
    assert!(
        pty.shows("2 crossings")
            .shows("quit")
            .screen()
            .rows(0, 80)
            .last()
            .unwrap()
            .contains("quit")
    );
}

#[test]
fn a_resize_is_never_lost_to_a_key() {
    let mut pty = Pty::playground("");
    for rows in (25..45).chain([24]) {
        pty.resize(80, rows).keys("\t").until("the footer on the last row", |pty| {
            pty.screen().rows(0, 80).last().unwrap().contains("quit")
        });
    }
}

#[test]
fn a_locale_that_is_not_utf_8_gets_ascii() {
    assert!(Pty::shell("LC_ALL=C lockchain").shows("? help").bytes().is_ascii());
    assert!(!Pty::shell("LC_ALL= LANG=C.UTF-8 lockchain").shows("? help").bytes().is_ascii());
}

#[test]
fn any_size_is_survived_and_repainted() {
    let mut pty = Pty::playground("");
    pty.resize(2, 2).resize(50, 20).until("one half", |pty| {
        pty.screen().contents().contains("5 moves") && !pty.screen().contents().contains("Chain")
    });
    pty.resize(160, 48).shows("2 crossings").keys("\x03").exits(0);
}

#[test]
fn the_cursor_is_at_the_cursor_and_the_mouse_can_be_let_go() {
    let mut pty = Pty::playground("");
    pty.keys("555").until("the cursor", |pty| {
        pty.screen().cursor_position() == (1, 13) && !pty.screen().hide_cursor()
    });
    assert_ne!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.keys(ESC).keys(":mouse\r").until("a free mouse", |pty| {
        pty.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None
    });
}

#[test]
fn ascii_is_seven_bit_and_no_color_keeps_reverse_video() {
    let mut pty = Pty::shell("NO_COLOR=1 lockchain --ascii");
    pty.shows("? help");
    let screen = pty.screen();
    assert!(screen.cell(1, 10).unwrap().inverse() && screen.cell(1, 18).unwrap().inverse());
    assert!((0..24).all(|row| {
        (0..80).all(|column| screen.cell(row, column).unwrap().fgcolor() == vt100::Color::Default)
    }));
    pty.keys(ESC).keys("\t\t[[").keys("?").shows("Help").keys("\x03").exits(0);
    assert!(pty.bytes().is_ascii());
}

#[test]
fn pasted_escape_sequences_stay_text() {
    let mut pty = Pty::playground("");
    pty.paste("\x1b]0;owned\x07").shows("\\u{1b}]0;owned");
    assert!(!pty.bytes().contains(&0x07));
}

#[test]
fn esc_and_the_next_key_in_one_write_are_two_keys() {
    Pty::playground("").keys("\x1b\x1b[C").shows("step 1/5");
    Pty::playground("--view draw").keys(pty::UP).shows("Edges 1 ").keys("\x1b\x03").exits(0);
}

#[test]
fn a_lone_esc_needs_no_second_key() {
    Pty::playground("").keys("\x1b").shows("REPLAY");
}

#[test]
fn an_unfinished_or_unknown_sequence_blocks_neither_a_resize_nor_ctrl_c() {
    for sequence in ["\x1b[5", "\x1b[E", "\x1b[200~1"] {
        let mut pty = Pty::playground("");
        pty.keys(sequence).resize(80, 30).until("the footer on the last row", |pty| {
            pty.screen().rows(0, 80).last().unwrap().contains("quit")
        });
        pty.keys("\x03").exits(0);
    }
}

#[test]
fn a_notch_that_is_reported_three_times_turns_a_digit_once() {
    let mut pty = Pty::playground("");
    pty.keys(&("\x1b[<64;12;11M".repeat(3) + ESC)).shows("REPLAY").shows("Current 223456789");
}

#[test]
fn a_drag_past_the_left_of_the_window_is_survived() {
    Pty::playground("").keys("\x1b[<0;12;11M\x1b[<32;0;0M\x1b[<0;0;0m7").shows("Current 723");
}

#[test]
fn with_the_mouse_released_the_wheel_sends_no_arrows_until_we_quit() {
    let mut pty = Pty::playground("");
    let has_sent =
        |pty: &Pty, sequence: &str| String::from_utf8_lossy(&pty.bytes()).contains(sequence);
    pty.keys("\x10mouse\r").until("no wheel keys", |pty| has_sent(pty, "?1007l"));
    assert!(!has_sent(&pty, "?1007h"));
    pty.keys("\x03").exits(0).until("wheel keys", |pty| has_sent(pty, "?1007h"));
}

#[test]
fn no_frame_is_drawn_after_the_terminal_is_given_back() {
    for _ in 0..10 {
        let mut pty = Pty::shell("set -m; lockchain; echo stopped; read line; kill %1");
        pty.shows("5 moves").keys(ESC).keys("\x1a").shows("stopped").is_restored();
        let output = String::from_utf8_lossy(&pty.bytes()).into_owned();
        assert!(output.rfind("?2026h") < output.rfind("?1049l"));
        pty.keys("\r");
    }
}
