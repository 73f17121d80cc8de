//! What Unix tells a program about its terminal and its job.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::kill_current_process_group;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};

pub enum Signal {
    Suspend,
    /// With the signal's number.
    End(u8),
}

pub fn forward(tell: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let tell_hang_up = tell.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            tell(if signal == SIGTSTP {
                Signal::Suspend
            } else {
                Signal::End(signal as u8)
            });
        }
    });
    // A wrapper may keep SIGHUP from us, and crossterm then reads the dead terminal for ever.
    thread::spawn(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        if retry_on_intr(|| poll(&mut terminal, None)).is_ok()
            && terminal[0].revents().contains(PollFlags::HUP)
        {
            tell_hang_up(Signal::End(SIGHUP as u8));
        }
    });
    Ok(())
}

/// Does what the terminal would on Ctrl-Z, had raw mode not told it not to. We hear it too.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(rustix::process::Signal::TSTP)?)
}

/// Returns when the shell continues us.
pub fn stop() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}
