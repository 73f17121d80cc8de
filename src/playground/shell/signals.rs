//! Handles Unix signals: requests to exit, terminal resizes, and suspending the process.

use std::sync::mpsc::Sender;
use std::{io, thread};

use crossterm::event::Event as Input;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGWINCH};
use signal_hook::iterator::Signals;

use super::ShellMessage;
use crate::playground::app::Event;

pub fn forward(sender: Sender<ShellMessage>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            drop(sender.send(match signal {
                SIGTSTP => ShellMessage::Suspend,
                // The terminal is measured for every frame, so the event does not need the real
                // size.
                SIGWINCH => ShellMessage::Event(Event::Input(Input::Resize(0, 0))),
                _ => ShellMessage::End(128 + signal as u8),
            }));
        }
    });
    Ok(())
}

/// Sends SIGTSTP to the whole process group, as the terminal would on Ctrl-Z if it were not in raw
/// mode. This process receives the signal too.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// Stops this process until it is continued. Returns true if it is then in the foreground, so that
/// it can use the terminal again.
///
/// This uses SIGTTIN instead of SIGSTOP, because the system discards SIGTTIN if there is no shell
/// that could continue the process.
pub fn stop() -> io::Result<bool> {
    signal_hook::low_level::raise(SIGTTIN)?;
    Ok(rustix::termios::tcgetpgrp(io::stdout()).map_or(true, |group| group == getpgrp()))
}
