//! What Unix tells a program about its terminal and its job.

use std::sync::mpsc::Sender;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN};

use super::{HANG_UP, Message};

pub fn forward(sender: Sender<Message>) -> io::Result<()> {
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let hang_up = sender.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            drop(sender.send(if signal == SIGTSTP {
                Message::Suspend
            } else {
                Message::End(128 + signal as u8)
            }));
        }
    });
    // A wrapper may keep SIGHUP from us, and crossterm then reads the dead terminal for ever.
    thread::spawn(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        if retry_on_intr(|| poll(&mut terminal, None)).is_ok()
            && terminal[0].revents().contains(PollFlags::HUP)
        {
            drop(hang_up.send(Message::End(HANG_UP)));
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
