//! Reads events from a Windows console, which reports whole keys and not bytes.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event as Input};

/// The longest that a read waits when it is given no timeout. A wait on the console cannot be
/// interrupted, so it has to end regularly.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Reads input events from the console.
pub struct EventReader;

/// The counterpart of the Unix interrupter. It does nothing, because every wait ends soon anyway.
pub struct InputWaitInterrupter;

impl InputWaitInterrupter {
    pub fn interrupt(&self) {}
}

impl EventReader {
    pub fn open() -> io::Result<(Self, InputWaitInterrupter)> {
        Ok((Self, InputWaitInterrupter))
    }

    /// Returns the next event, or `None` if none arrived in time.
    pub fn next(&mut self, wait: Option<Duration>) -> io::Result<Option<Input>> {
        event::poll(wait.unwrap_or(LONGEST_WAIT))?.then(event::read).transpose()
    }
}
