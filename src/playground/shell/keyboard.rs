//! The thread that reads the terminal. It passes events on as they come, except for two things that
//! one action of the user's can send as many events: a notch of the wheel, and an unmarked paste.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode, MouseEventKind};

#[cfg(not(unix))]
use super::console::{Interrupter, Reader};
#[cfg(unix)]
use super::tty::{Interrupter, Reader};
use super::{HANG_UP, Message};
use crate::playground::app::Event;
use crate::playground::widgets::key::Key;
use crate::puzzle::{RuleOverrides, read_any};

/// No hand types two keys, or turns the wheel two notches, within this time.
const ACTION_GAP: Duration = Duration::from_millis(2);
/// A long paste comes in pieces, each within this time of the last.
const PIECE_GAP: Duration = Duration::from_millis(15);
/// So many characters at once are a paste, whatever they say.
const LONG: usize = 200;

pub struct Keyboard {
    /// The reader takes a pause from here, and reads nothing until that channel closes.
    pauses: Sender<PauseRequest>,
    interrupter: Interrupter,
}

struct PauseRequest {
    /// Dropped once the reader has stopped.
    stopped: Sender<()>,
    resumed: Receiver<()>,
}

impl Keyboard {
    pub fn forward(sender: Sender<Message>) -> io::Result<Self> {
        let (mut reader, interrupter) = Reader::open()?;
        let (pauses, requests) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(inputs) = read_burst(&mut reader) {
                for input in gather(inputs) {
                    drop(sender.send(Message::Event(Event::Input(input))));
                }
                if let Ok(PauseRequest { stopped, resumed }) = requests.try_recv() {
                    drop(stopped);
                    let _ = resumed.recv();
                }
            }
            drop(sender.send(Message::End(HANG_UP)));
        });
        Ok(Self { pauses, interrupter })
    }

    /// Leaves the keys to another program, until what it returns is dropped.
    pub fn pause(&self) -> Sender<()> {
        let (stopped, has_stopped) = mpsc::channel();
        let (resume, resumed) = mpsc::channel();
        drop(self.pauses.send(PauseRequest { stopped, resumed }));
        self.interrupter.interrupt();
        let _ = has_stopped.recv();
        resume
    }
}

/// One event or, if it is text or the wheel, all the events that arrive with it.
fn read_burst(reader: &mut Reader) -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    let mut wait = None;
    while let Some(input) = reader.next(wait)? {
        let is_motion = input.as_mouse_event().is_some_and(|it| it.kind == MouseEventKind::Moved);
        // Windows reports these two, and neither changes anything.
        if is_motion || input.is_key_release() {
            continue;
        }
        let may_go_on = is_wheel(&input) || text_of(&input).is_some();
        burst.push(input);
        if !may_go_on {
            break;
        }
        wait = Some(if burst.len() > 16 { PIECE_GAP } else { ACTION_GAP });
    }
    Ok(burst)
}

fn is_wheel(input: &Input) -> bool {
    input.as_mouse_event().is_some_and(|it| it.kind.is_scroll_up() || it.kind.is_scroll_down())
}

fn text_of(input: &Input) -> Option<char> {
    let key = input.as_key_event()?;
    match Key::of(key) {
        _ if key.code == KeyCode::Enter => Some('\r'),
        key if key.is_among("Ctrl-J") => Some('\n'),
        key => key.character(),
    }
}

/// Makes one notch of repeated wheel reports, and one paste of text that looks like a paste.
fn gather(mut burst: Vec<Input>) -> Vec<Input> {
    burst.dedup_by(|later, earlier| is_wheel(later) && later == earlier);
    let typed: String = burst.iter().map_while(text_of).collect();
    let text = typed.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches('\n');
    let lines = text.lines().filter(|line| !line.is_empty()).count();
    if is_paste(text, lines) {
        // The Enter after a single line is still a key.
        let taken = if lines == 1 { typed.trim_end_matches(['\r', '\n']) } else { &typed };
        burst.splice(..taken.chars().count(), [Input::Paste(text.to_owned())]);
    }
    burst
}

fn is_paste(text: &str, lines: usize) -> bool {
    let is_puzzle = || {
        read_any(text.as_bytes(), RuleOverrides::default(), RuleOverrides::default(), None).is_ok()
    };
    match lines {
        _ if text.len() >= LONG => true,
        0 => false,
        // A script types a row, Enter and a row into the inputs, and those work as keys.
        1 | 2 => text.trim().contains(' ') && !text.starts_with(char::is_alphabetic) && is_puzzle(),
        _ => {
            text.starts_with(|first: char| first.is_ascii_digit()) && text.len() > 20 || is_puzzle()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(text: &str) -> (Option<String>, usize) {
        let key = |character| {
            Input::Key(
                if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) }.into(),
            )
        };
        let inputs = gather(text.chars().map(key).collect());
        (inputs[0].as_paste_event().map(str::to_owned), inputs.len())
    }

    #[test]
    fn a_puzzle_that_arrives_at_once_is_a_paste() {
        assert_eq!(gathered("3\r123\r456\r"), (Some("3\n123\n456".to_owned()), 1));
        assert_eq!(gathered("555 464\r"), (Some("555 464".to_owned()), 2));
        assert_eq!(gathered(&"7".repeat(3000)), (Some("7".repeat(3000)), 1));
    }

    #[test]
    fn keys_that_arrive_at_once_stay_keys() {
        for keys in ["123\r456\r", "n\r", "n12\rpl\rq\r", "LR L", "   ", "\r\r\r"] {
            assert_eq!(gathered(keys), (None, keys.len()), "{keys:?}");
        }
    }
}
