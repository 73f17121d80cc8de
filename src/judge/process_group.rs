//! Starts a program so that it, and everything that it starts, can be ended together.

use std::io;
use std::process::{Child, Command};

/// A running program. Dropping it ends the program's whole group, and waits for that.
pub struct ProcessGroup {
    pub leader: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        // Orphans then become our children, which can be waited for. Without it they are only killed.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        command
            .process_group(0)
            .spawn()
            .map(|leader| Self { leader })
    }

    fn end(&mut self) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
        let group = Pid::from_child(&self.leader);
        // These fail when nothing is left to end, which is the aim.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(|leader| Self { leader })
    }

    fn end(&mut self) {
        if matches!(self.leader.try_wait(), Ok(None)) {
            // Windows has no groups to signal, but this ends a tree.
            let _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.leader.id().to_string()])
                .output();
            let _ = self.leader.kill();
        }
        let _ = self.leader.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}
