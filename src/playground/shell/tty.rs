//! Reads events from a Unix terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use crossterm::event::Event as Input;
use filedescriptor::{POLLIN, pollfd};

use super::decoder::Decoder;

/// Reads bytes from the terminal and decodes them into input events.
pub struct EventReader {
    terminal: File,
    /// The pipe that an [`InputWaitInterrupter`] writes to. A byte in this pipe ends a wait early.
    interruptions: io::PipeReader,
    decoder: Decoder,
}

/// Makes a [`EventReader`] on another thread stop waiting.
pub struct InputWaitInterrupter(io::PipeWriter);

impl InputWaitInterrupter {
    pub fn interrupt(&self) {
        drop((&self.0).write(&[0]));
    }
}

impl EventReader {
    pub fn open() -> io::Result<(Self, InputWaitInterrupter)> {
        // Standard input may be a pipe that supplied a puzzle. In that case, open the terminal
        // directly.
        Self::of(match io::stdin().is_terminal() {
            true => io::stdin().as_fd().try_clone_to_owned()?.into(),
            false => File::open("/dev/tty")?,
        })
    }

    fn of(terminal: File) -> io::Result<(Self, InputWaitInterrupter)> {
        let (interruptions, writer) = io::pipe()?;
        Ok((
            Self { terminal, interruptions, decoder: Decoder::default() },
            InputWaitInterrupter(writer),
        ))
    }

    /// Returns the next event, or `None` if the wait was interrupted or no event arrived within
    /// `wait`. Returns an error once the terminal has closed.
    pub fn next(&mut self, wait: Option<Duration>) -> io::Result<Option<Input>> {
        let mut bytes = [0; 4096];
        loop {
            if let Some(input) = self.decoder.pop() {
                return Ok(Some(input));
            }
            let mut sources = [self.terminal.as_raw_fd(), self.interruptions.as_raw_fd()]
                .map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
            match filedescriptor::poll(&mut sources, wait.or(self.decoder.timeout())) {
                // A signal, such as the one for a resize, interrupted the wait, so wait again.
                Err(_) => {}
                Ok(0) if wait.is_some() => return Ok(None),
                Ok(0) => self.decoder.give_up(),
                Ok(_) if sources[1].revents != 0 => {
                    return self.interruptions.read_exact(&mut [0]).map(|()| None);
                }
                Ok(_) => match self.terminal.read(&mut bytes)? {
                    0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                    count => bytes[..count].iter().for_each(|&byte| self.decoder.push(byte)),
                },
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
    use portable_pty::{PtySize, native_pty_system};
    use rustix::fs::{Mode, OFlags};
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    use super::*;
    use crate::playground::widgets::key::Key;
    use crate::seeded::SeededRng;

    const KEYS: [(&str, &str); 20] = [
        ("7", "7"),
        ("D", "D"),
        ("[", "["),
        ("한", "한"),
        ("\r", "Enter"),
        ("\t", "Tab"),
        ("\x7f", "Backspace"),
        ("\x03", "Ctrl-C"),
        ("\x1b[D", "Left"),
        ("\x1bOA", "Up"),
        ("\x1b[Z", "Shift-Tab"),
        ("\x1b[1;5C", "Ctrl-Right"),
        ("\x1b[15~", "F5"),
        ("\x1b[[B", "F2"),
        ("\x1bf", "Alt-f"),
        ("\x1b\x7f", "Alt-Backspace"),
        ("\x1b\x1b[D", "Esc Left"),
        ("\x1b\x03", "Esc Ctrl-C"),
        ("\x1b[5\x03", "Ctrl-C"),
        ("\x1b[E\x1b[?1;2c", ""),
    ];

    /// Returns some random bytes that a terminal might send, and the events that they should
    /// produce.
    fn random_action(rng: &mut SeededRng) -> (String, Vec<Input>) {
        let key = |name| Input::Key(Key::named(name).unwrap().into());
        let (column, row) = (rng.below(90) as u16, rng.below(60) as u16);
        let mouse =
            |kind| Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE });
        let place = format!("{};{}", column + 1, row + 1);
        match rng.below(10) {
            0 => {
                (format!("\x1b[<0;{place}M"), vec![mouse(MouseEventKind::Down(MouseButton::Left))])
            }
            1 => (
                format!("\x1b\x1b[<64;{place}M"),
                vec![key("Esc"), mouse(MouseEventKind::ScrollUp)],
            ),
            2 => {
                let place = String::from_iter([column, row].map(|at| char::from(33 + at as u8)));
                (format!("\x1b[M@{place}"), vec![mouse(MouseEventKind::Drag(MouseButton::Left))])
            }
            3 => {
                let text = ["3\r555\r464", "", "\x1b[D\x03é"][rng.below(3)];
                (format!("\x1b[200~{text}\x1b[201~"), vec![Input::Paste(text.to_owned())])
            }
            _ => {
                let (bytes, names) = KEYS[rng.below(KEYS.len())];
                (bytes.to_owned(), names.split_whitespace().map(key).collect())
            }
        }
    }

    #[test]
    fn the_same_bytes_give_the_same_events_however_they_are_cut_into_reads() {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal =
            rustix::fs::open(pair.master.tty_name().unwrap(), flags, Mode::empty()).unwrap();
        let mut modes = tcgetattr(&terminal).unwrap();
        modes.make_raw();
        tcsetattr(&terminal, OptionalActions::Now, &modes).unwrap();
        let (mut reader, _interrupter) = EventReader::of(terminal.into()).unwrap();
        let mut keyboard = pair.master.take_writer().unwrap();

        for seed in 0..40 {
            let mut rng = SeededRng::new(seed);
            let (script, expected): (String, Vec<_>) =
                (0..30).map(|_| random_action(&mut rng)).unzip();
            let mut events = Vec::new();
            let mut rest = script.as_bytes();
            while !rest.is_empty() {
                let longest = [1, 4, 200][seed as usize % 3].min(rest.len());
                let piece = rest.split_off(..1 + rng.below(longest)).unwrap();
                keyboard.write_all(piece).unwrap();
                // Wait until the piece has arrived, and read it before writing the next. The reads
                // use a zero wait, so the decoder's own timeouts never expire.
                while rustix::io::ioctl_fionread(&reader.terminal).unwrap() < piece.len() as u64 {
                    std::thread::yield_now();
                }
                events.extend(std::iter::from_fn(|| reader.next(Some(Duration::ZERO)).unwrap()));
            }
            let as_named = |input: Input| {
                input.as_key_event().map_or(input, |key| Input::Key(Key::of(key).into()))
            };
            assert_eq!(
                Vec::from_iter(events.into_iter().map(as_named)),
                expected.concat(),
                "seed {seed}"
            );
        }
    }
}
