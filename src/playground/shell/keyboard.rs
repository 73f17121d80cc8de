//! The thread that reads input from the terminal.
//!
//! It forwards events as they arrive, except in two cases where one user action can produce many
//! events, which it merges: one notch of the mouse wheel, and a paste that the terminal sends as
//! ordinary keys.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode, MouseEventKind};

#[cfg(not(unix))]
use super::console::{EventReader, InputWaitInterrupter};
#[cfg(unix)]
use super::tty::{EventReader, InputWaitInterrupter};
use super::{HANG_UP, ShellMessage};
use crate::playground::app::Event;
use crate::playground::widgets::key::Key;
use crate::puzzle::{RuleOverrides, read_any};

/// Events that arrive within this time of each other belong to one action. Nobody can type two
/// keys, or turn the wheel two notches, this quickly.
const ACTION_GAP: Duration = Duration::from_millis(2);
/// The longest gap allowed within a long paste, which the terminal sends in several pieces.
const PIECE_GAP: Duration = Duration::from_millis(15);
/// Text of at least this many bytes that arrives all at once is always treated as a paste.
const LONG: usize = 200;

/// A handle to the thread that reads the terminal, which can pause that thread.
pub struct Keyboard {
    /// Sends pause requests to the reading thread.
    pauses: Sender<PauseRequest>,
    interrupter: InputWaitInterrupter,
}

/// Asks the reading thread to stop reading until the sender of the `resumed` channel is dropped.
struct PauseRequest {
    /// The reading thread drops this sender to signal that it has stopped reading.
    stopped: Sender<()>,
    resumed: Receiver<()>,
}

impl Keyboard {
    pub fn forward(sender: Sender<ShellMessage>) -> io::Result<Self> {
        let (mut reader, interrupter) = EventReader::open()?;
        let (pauses, requests) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(inputs) = read_burst(&mut reader) {
                for input in gather(inputs) {
                    drop(sender.send(ShellMessage::Event(Event::Input(input))));
                }
                if let Ok(PauseRequest { stopped, resumed }) = requests.try_recv() {
                    drop(stopped);
                    let _ = resumed.recv();
                }
            }
            drop(sender.send(ShellMessage::End(HANG_UP)));
        });
        Ok(Self { pauses, interrupter })
    }

    /// Stops reading the terminal, so that another program can read it. Reading resumes when the
    /// returned value is dropped.
    pub fn pause(&self) -> Sender<()> {
        let (stopped, has_stopped) = mpsc::channel();
        let (resume, resumed) = mpsc::channel();
        drop(self.pauses.send(PauseRequest { stopped, resumed }));
        self.interrupter.interrupt();
        let _ = has_stopped.recv();
        resume
    }
}

/// Reads one event. If it is a text character or a wheel movement, also reads the events that
/// arrive immediately after it.
fn read_burst(reader: &mut EventReader) -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    let mut wait = None;
    while let Some(input) = reader.next(wait)? {
        let is_motion = input.as_mouse_event().is_some_and(|it| it.kind == MouseEventKind::Moved);
        // Skip mouse movements and key releases. Windows reports them, but the playground does not
        // use them.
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

/// Merges the events of one burst: identical wheel reports become one, and keys that look like
/// pasted text become one paste event.
fn gather(mut burst: Vec<Input>) -> Vec<Input> {
    burst.dedup_by(|later, earlier| is_wheel(later) && later == earlier);
    let typed: String = burst.iter().map_while(text_of).collect();
    let text = typed.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches('\n');
    let lines = text.lines().filter(|line| !line.is_empty()).count();
    if is_paste(text, lines) {
        // If the paste is a single line, the Enter after it stays a separate key.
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
        // A script may type a row of digits, Enter and another row into the inputs. Those must stay
        // keys, so one or two lines count as a paste only if they contain a space.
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
