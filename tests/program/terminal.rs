//! What can happen to a terminal, and what must be left of it.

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
    // With the signal, and where a wrapper keeps it from us.
    for script in ["exec lockchain", "trap '' HUP; lockchain"] {
        let pair = native_pty_system().openpty(pty::size(80, 24)).unwrap();
        let mut child = pair
            .slave
            .spawn_command(pty::command(script, &std::env::temp_dir()))
            .unwrap();
        let mut seen = Vec::new();
        for byte in std::io::BufReader::new(pair.master.try_clone_reader().unwrap()).bytes() {
            seen.push(byte.unwrap());
            if seen.ends_with(b"quit") {
                break;
            }
        }
        drop(pair);
        assert!(
            eventually(|| child.try_wait().unwrap().is_some()),
            "{script}"
        );
        assert_eq!(child.wait().unwrap().exit_code(), 129, "{script}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_continued() {
    let mut pty = Pty::playground("");
    for _ in 0..2 {
        pty.keys("\x1a").is_restored();
        // It may not have stopped yet, so it is continued until it is seen to be back.
        assert!(eventually(|| pty
            .signal(Signal::CONT)
            .screen()
            .contents()
            .contains("5 moves")));
    }
    pty.keys("1")
        .shows("Current needs 8 more digits")
        .keys("\x03")
        .exits(0);
}

#[test]
fn any_size_is_survived_and_repainted() {
    let mut pty = Pty::playground("");
    pty.resize(2, 2).resize(50, 20).until("one half", |pty| {
        pty.screen().contents().contains("Plan") && !pty.screen().contents().contains("Chain")
    });
    pty.resize(160, 48)
        .shows("2 crossings")
        .keys("\x03")
        .exits(0);
}

#[test]
fn the_cursor_is_at_the_caret_and_the_mouse_can_be_let_go() {
    let mut pty = Pty::playground("");
    pty.keys("555").until("the caret", |pty| {
        pty.screen().cursor_position() == (1, 4) && !pty.screen().hide_cursor()
    });
    assert_ne!(
        pty.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::None
    );
    pty.keys(ESC).keys("m").until("a free mouse", |pty| {
        pty.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None
    });
}

#[test]
fn ascii_is_seven_bit_and_no_color_keeps_reverse_video() {
    let mut pty = Pty::shell("NO_COLOR=1 lockchain --ascii");
    pty.shows("? help");
    let screen = pty.screen();
    assert!(screen.cell(1, 1).unwrap().inverse() && screen.cell(1, 9).unwrap().inverse());
    assert!((0..24).all(|row| {
        (0..80).all(|column| screen.cell(row, column).unwrap().fgcolor() == vt100::Color::Default)
    }));
    pty.keys(ESC)
        .keys("\t\t[[")
        .keys("?")
        .shows("Help")
        .keys("\x03")
        .exits(0);
    assert!(pty.bytes().is_ascii());
}

#[test]
fn pasted_escape_sequences_stay_text() {
    let mut pty = Pty::playground("");
    pty.paste("\x1b]0;owned\x07").shows("\\u{1b}]0;owned");
    assert!(!pty.bytes().contains(&0x07));
}
