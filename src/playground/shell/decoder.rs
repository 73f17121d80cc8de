//! Converts the bytes from a terminal into keys, mouse reports and pastes.
//!
//! This module only finds where each sequence ends, and the `terminput` crate works out what the
//! sequence means. The decoder looks at one byte at a time, so the result does not depend on how
//! the bytes were split between reads.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::Event as Input;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// An Esc with nothing after it for this long is the Esc key, and not the start of a sequence.
const ESC_WAIT: Duration = Duration::from_millis(50);
/// A sequence is dropped if the rest of it takes longer than this to arrive.
const SEQUENCE_WAIT: Duration = Duration::from_millis(400);

/// Collects bytes from the terminal, and produces an input event for each complete sequence.
#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence whose end has not arrived.
    pending: Vec<u8>,
    decoded: VecDeque<Input>,
}

impl Decoder {
    pub fn push(&mut self, byte: u8) {
        // Outside a paste, a control byte is never part of the sequence before it.
        if byte < b' ' && !self.pending.starts_with(PASTE_START) {
            self.end_sequence();
        }
        self.pending.push(byte);
        if is_complete(&self.pending) {
            self.end_sequence();
        }
    }

    pub fn pop(&mut self) -> Option<Input> {
        self.decoded.pop_front()
    }

    /// Returns how long to wait for the next byte before calling [`Self::give_up`]. `None` means
    /// that there is no time limit.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(ESC_WAIT),
            _ => Some(SEQUENCE_WAIT),
        }
    }

    /// Stops waiting for the rest of the current sequence. A lone Esc byte becomes the Esc key, and
    /// any other unfinished sequence is dropped.
    pub fn give_up(&mut self) {
        // If the user pressed Ctrl-C during a paste that never ended, still deliver that key.
        let wants_to_quit = self.pending.contains(&CTRL_C);
        self.end_sequence();
        if wants_to_quit {
            self.push(CTRL_C);
        }
    }

    fn end_sequence(&mut self) {
        let event = terminput::Event::parse_from(&std::mem::take(&mut self.pending));
        let event = event.ok().flatten();
        self.decoded.extend(event.and_then(|event| terminput_crossterm::to_crossterm(event).ok()));
    }
}

fn is_complete(sequence: &[u8]) -> bool {
    match sequence {
        _ if sequence.starts_with(PASTE_START) => sequence.ends_with(PASTE_END),
        [ESC] | [ESC, b'[' | b'O'] => false,
        // These two have fixed lengths: an X10 mouse report, and a Linux console function key.
        [ESC, b'[', b'M', rest @ ..] => rest.len() == 3,
        [ESC, b'[', b'[', rest @ ..] => rest.len() == 1,
        [ESC, b'[' | b'O', .., last] => *last >= b'@',
        [ESC, text @ ..] | text => {
            str::from_utf8(text).err().is_none_or(|error| error.error_len().is_some())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::widgets::key::Key;
    use crate::text::joined;

    /// Decodes `bytes` and returns the names of the keys. A `|` stands for a pause that is longer
    /// than any timeout.
    fn keys(bytes: &str) -> String {
        let mut decoder = Decoder::default();
        for byte in bytes.bytes() {
            if byte == b'|' { decoder.give_up() } else { decoder.push(byte) }
        }
        let inputs = std::iter::from_fn(|| decoder.pop());
        joined(inputs.map(|input| Key::of(input.as_key_event().unwrap())), " ")
    }

    #[test]
    fn esc_is_a_key_of_its_own_before_a_pause_a_sequence_or_a_control_key() {
        assert_eq!(keys("\x1b|[D"), "Esc [ D");
        assert_eq!(keys("\x1b\x1b[D\x1b\x1b|"), "Esc Left Esc Esc");
        assert_eq!(keys("\x1b\x03\x1b\r"), "Esc Ctrl-C Esc Enter");
    }

    #[test]
    fn an_unfinished_or_unknown_sequence_is_dropped_whole_and_never_takes_ctrl_c() {
        assert_eq!(keys("\x1b[5|7"), "7");
        assert_eq!(keys("\x1b[5\x03"), "Ctrl-C");
        assert_eq!(keys("\x1b[E7\x1b[?1;2c8\x1b[!p9"), "7 8 9");
        assert_eq!(keys("\x1b[200~12\x03|"), "Ctrl-C");
    }
}
