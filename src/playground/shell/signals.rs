//! What Unix tells a program about its terminal and its job.

use std::sync::mpsc::Sender;
use std::{io, thread};

use crossterm::event::Event as Input;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGWINCH};
use signal_hook::iterator::Signals;

use super::Message;
use crate::playground::app::Event;

pub fn forward(sender: Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            drop(sender.send(match signal {
                SIGTSTP => Message::Suspend,
                // Each frame measures the terminal, so the event need not carry the size.
                SIGWINCH => Message::Event(Event::Input(Input::Resize(0, 0))),
                _ => Message::End(128 + signal as u8),
            }));
        }
    });
    Ok(())
}

/// Does what the terminal would on Ctrl-Z, had raw mode not told it not to. We hear it too.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// Returns when we are continued, and says whether the terminal is ours again.
///
/// Unlike SIGSTOP, the system drops SIGTTIN when no shell is there to continue us.
pub fn stop() -> io::Result<bool> {
    signal_hook::low_level::raise(SIGTTIN)?;
    Ok(rustix::termios::tcgetpgrp(io::stdout()).map_or(true, |group| group == getpgrp()))
}
