//! Reads the terminal, and tells a paste that has no marks round it from typing.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::event::{self, Event as Input, KeyCode, KeyModifiers, MouseEventKind};

use super::{HANG_UP, Message};
use crate::playground::app::Event;
use crate::playground::widgets::key::Key;
use crate::puzzle::{Settings, read_any};

/// No hand types two keys within this.
const KEY_GAP: Duration = Duration::from_millis(1);
/// A long paste comes in pieces, each within this of the last.
const PIECE_GAP: Duration = Duration::from_millis(15);
/// The pieces of a mouse report come within this of each other.
const REPORT_GAP: Duration = Duration::from_millis(60);

/// So much text at once is a paste, whatever it says.
const LONG: usize = 200;
/// How often the reader looks for a request to pause, where no signal can wake it.
const LOOK_UP: Duration = Duration::from_millis(100);

pub struct Keyboard {
    /// The reader takes a pause from here, and reads nothing until that channel closes.
    pauses: Sender<Pause>,
}

struct Pause {
    /// Dropped once the reader has stopped.
    stopped: Sender<()>,
    resumed: Receiver<()>,
}

impl Keyboard {
    /// On a thread of its own: polling a closed terminal from the main one would spin for ever.
    pub fn forward(sender: Sender<Message>) -> Self {
        let (pauses, requests) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(inputs) = read_inputs() {
                for input in inputs {
                    drop(sender.send(Message::Event(Event::Input(input))));
                }
                if let Ok(Pause { stopped, resumed }) = requests.try_recv() {
                    drop(stopped);
                    let _ = resumed.recv();
                }
            }
            drop(sender.send(Message::End(HANG_UP)));
        });
        Self { pauses }
    }

    /// Leaves the keys to another program, until what it returns is dropped.
    pub fn pause(&self) -> Sender<()> {
        let (stopped, has_stopped) = mpsc::channel();
        let (resume, resumed) = mpsc::channel();
        drop(self.pauses.send(Pause { stopped, resumed }));
        // The reader sleeps until there is an event, and this one is harmless.
        #[cfg(unix)]
        drop(signal_hook::low_level::raise(signal_hook::consts::SIGWINCH));
        let _ = has_stopped.recv();
        resume
    }
}

/// Crossterm takes a mouse report for keys if an Esc comes just before it, or if its own comes alone.
fn read_inputs() -> io::Result<Vec<Input>> {
    let mut burst = read_burst()?;
    let is_lone_esc = burst == [Input::Key(KeyCode::Esc.into())] && !event::poll(Duration::ZERO)?;
    if !is_lone_esc || !event::poll(REPORT_GAP)? {
        return Ok(gather(burst));
    }
    let next = read_burst()?;
    if report_length(&next).is_some() {
        burst.clear();
    }
    burst.extend(gather(next));
    Ok(burst)
}

/// How many keys at the front spell a mouse report, such as `[<35;20;5M`.
fn report_length(burst: &[Input]) -> Option<usize> {
    let text: String = burst.iter().map_while(text_of).collect();
    let end = text
        .strip_prefix("[<")?
        .trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';');
    end.starts_with(['M', 'm']).then(|| text.len() - end.len() + 1)
}

/// One event or, if it is text, all that arrives with it.
fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    while burst.is_empty() || goes_on(&burst)? {
        // It is asked each time round, since Windows follows the key that opens an editor with its release.
        if cfg!(not(unix)) && burst.is_empty() && !event::poll(LOOK_UP)? {
            break;
        }
        match event::read()? {
            // Neither changes anything, and neither may cost a frame.
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
            Input::Key(key) if key.is_release() => {}
            input => burst.push(input),
        }
    }
    Ok(burst)
}

fn goes_on(burst: &[Input]) -> io::Result<bool> {
    let may_be_report = burst.len() < 20
        && burst.iter().map(text_of).zip("[<".chars()).all(|(key, mark)| key == Some(mark));
    let gap = if may_be_report && report_length(burst).is_none() {
        REPORT_GAP
    } else if burst.len() > 16 {
        PIECE_GAP
    } else {
        KEY_GAP
    };
    Ok(burst.last().and_then(text_of).is_some() && event::poll(gap)?)
}

fn text_of(input: &Input) -> Option<char> {
    let key = input.as_key_event().filter(|key| !key.modifiers.contains(KeyModifiers::ALT))?;
    match Key::of(key) {
        _ if key.code == KeyCode::Enter => Some('\r'),
        key if key.is_among("Ctrl-J") => Some('\n'),
        key => key.character(),
    }
}

/// Turns the text at the front of a burst into one paste, if that is what it is.
fn gather(mut burst: Vec<Input>) -> Vec<Input> {
    burst.drain(..report_length(&burst).unwrap_or(0));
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
    let is_puzzle =
        || read_any(text.as_bytes(), Settings::default(), Settings::default(), None).is_ok();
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
