//! Reads events from a Windows console, which reports whole keys and not bytes.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event as Input};

/// Nothing can interrupt a wait on the console, so no wait is longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

pub struct Reader;

pub struct Interrupter;

impl Interrupter {
    pub fn interrupt(&self) {}
}

impl Reader {
    pub fn open() -> io::Result<(Self, Interrupter)> {
        Ok((Self, Interrupter))
    }

    /// The next event, or `None` if none came in time.
    pub fn next(&mut self, wait: Option<Duration>) -> io::Result<Option<Input>> {
        event::poll(wait.unwrap_or(LONGEST_WAIT))?.then(event::read).transpose()
    }
}
