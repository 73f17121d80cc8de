//! Starts a program so that it can be killed together with every process that it starts.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use wait4::{ResUse, Wait4};

/// The number of child processes that we are using. Orphans are searched for and killed only when
/// this is 0, so that a child that is in use is never killed.
static IN_USE: Mutex<usize> = Mutex::new(0);
/// The name of an environment variable that protects a process from being killed as an orphan. It
/// is set for a child that is not a solution, and that child's descendants inherit it.
const PROTECTED_ENV_VAR: &str = "LOCKCHAIN_SPARED";

/// Counts one child in `IN_USE` while it exists. On Linux, dropping the last one kills any orphans.
struct OrphanCleanupGuard;

impl OrphanCleanupGuard {
    fn new() -> Self {
        *IN_USE.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self
    }
}

impl Drop for OrphanCleanupGuard {
    fn drop(&mut self) {
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        *in_use -= 1;
        #[cfg(target_os = "linux")]
        if *in_use == 0 {
            orphans::end();
        }
    }
}

/// Protects a child process, such as the user's editor, from being killed as a solution's orphan.
/// Keep this value until you have waited for that child.
pub struct ExemptFromOrphanCleanup {
    _in_use: OrphanCleanupGuard,
}

impl ExemptFromOrphanCleanup {
    pub fn new(command: &mut Command) -> Self {
        #[cfg(target_os = "linux")]
        orphans::adopt();
        command.env(PROTECTED_ENV_VAR, std::process::id().to_string());
        Self { _in_use: OrphanCleanupGuard::new() }
    }
}

/// A running program. Dropping this value kills the program's whole process group, and waits for
/// the program to exit.
pub struct ProcessGroup {
    pub id: u32,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    /// Receives the exit status and the resource usage from the thread that waits for the program.
    exit: Receiver<io::Result<ResUse>>,
    has_exited: bool,
    /// Kills the group even if lockchain itself is killed and cannot clean up.
    guard: Option<system::Guard>,
    _in_use: OrphanCleanupGuard,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let _in_use = OrphanCleanupGuard::new();
        let (mut leader, guard) = system::spawn(command)?;
        let (tell, exit) = mpsc::channel();
        let group = Self {
            id: leader.id(),
            stdout: leader.stdout.take(),
            stderr: leader.stderr.take(),
            exit,
            has_exited: false,
            guard: Some(guard),
            _in_use,
        };
        std::thread::spawn(move || tell.send(leader.wait4()));
        Ok(group)
    }

    /// Waits up to `timeout` for the program to exit, and returns its status and resource usage.
    /// Returns `None` if it is still running.
    pub fn wait(&mut self, timeout: Duration) -> Option<io::Result<ResUse>> {
        let mut exit = self.exit.recv_timeout(timeout).ok()?;
        self.has_exited = true;
        // A child's reported peak memory starts at our own, so it can be too high. The guard
        // process uses almost no memory, so its peak shows that starting value. If the program's
        // peak is no higher, its real peak is unknown, and we report 0.
        if let Ok(ResUse { rusage, .. }) = &mut exit
            && self.end().is_some_and(|guard| rusage.maxrss <= guard.rusage.maxrss)
        {
            rusage.maxrss = 0;
        }
        Some(exit)
    }

    /// Kills the process group. Returns the resource usage of the guard process, if there is one.
    fn end(&mut self) -> Option<ResUse> {
        self.guard.take()?.end(self.has_exited)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
        if !self.has_exited {
            drop(self.exit.recv());
        }
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit,
    };
    use wait4::{ResUse, Wait4};

    /// The stack size for solutions. Judges let the stack grow up to the memory limit, which is
    /// about this much.
    const STACK_BYTES: u64 = 256 << 20;

    /// A shell in the program's process group that kills the whole group if lockchain exits.
    pub struct Guard {
        leader: Pid,
        shell: Option<Child>,
    }

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Guard)> {
        #[cfg(target_os = "linux")]
        super::orphans::adopt();
        // Raise our own stack limit, because the child inherits it.
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let current = current.map(|bytes| bytes.max(STACK_BYTES).min(maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });

        let leader = command.process_group(0).spawn()?;
        // The shell waits on a pipe from us, and then kills the group. The pipe closes when we
        // exit, even if we are killed.
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read _; kill -9 0"]).process_group(leader.id() as i32);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = Guard { leader: Pid::from_child(&leader), shell: shell.spawn().ok() };
        Ok((leader, guard))
    }

    impl Guard {
        /// Kills the process group, and returns the resource usage of the guard's shell. Errors
        /// from sending a signal are ignored, because they mean that the processes are already
        /// gone.
        pub fn end(self, has_exited: bool) -> Option<ResUse> {
            // Signal the group only if it still has a member. The id of an empty group may have
            // been reused by another group.
            if self.shell.is_some() || !has_exited {
                let _ = kill_process_group(self.leader, Signal::KILL);
            }
            if !has_exited {
                let _ = kill_process(self.leader, Signal::KILL);
            }
            self.shell?.wait4().ok()
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    use wait4::ResUse;
    use win32job::{ExtendedLimitInfo, Job};

    /// A Windows job object that contains the program. Windows kills every process in it when its
    /// handle is closed, which also happens if lockchain is killed.
    pub struct Guard(Job);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Guard)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut leader = command.spawn()?;
        // Assigning fails if a fast program has already exited, and that is not an error.
        if let Err(error) = job.assign_process(leader.as_raw_handle() as isize)
            && leader.try_wait()?.is_none()
        {
            leader.kill()?;
            return Err(error.into());
        }
        Ok((leader, Guard(job)))
    }

    impl Guard {
        pub fn end(self, _has_exited: bool) -> Option<ResUse> {
            drop(self.0);
            None
        }
    }
}

/// Kills the processes that a solution leaves behind. On Linux we can become the parent of our
/// children's orphans, so we can find even those that left the process group.
#[cfg(target_os = "linux")]
mod orphans {
    use std::sync::LazyLock;

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
        waitid, waitpid,
    };
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    /// The children that this process had before it started any, such as one from a shell's
    /// `>(tee log)`. They must not be killed.
    static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(children);

    pub fn adopt() {
        LazyLock::force(&INHERITED);
        let _ = set_child_subreaper(Some(getpid()));
    }

    pub fn end() {
        // Killing an orphan turns its children into orphans, so repeat until there are none.
        loop {
            let ours = children().into_iter().filter(|child| !INHERITED.contains(child));
            if ours.filter(|&child| !is_protected(child) && end_one(child)).count() == 0 {
                return;
            }
        }
    }

    fn end_one(child: Pid) -> bool {
        kill_process(child, Signal::KILL).is_ok()
            && waitpid(Some(child), WaitOptions::empty()).is_ok()
    }

    fn is_protected(child: Pid) -> bool {
        let mark = format!("{}={}", super::PROTECTED_ENV_VAR, std::process::id());
        let environment = std::fs::read(format!("/proc/{}/environ", child.as_raw_nonzero()));
        environment.is_ok_and(|all| all.split(|&byte| byte == 0).any(|one| one == mark.as_bytes()))
    }

    fn children() -> Vec<Pid> {
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let has_none = waitid(WaitId::All, only_look).is_err();
        if has_none {
            return Vec::new();
        }
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let us = sysinfo::Pid::from_u32(std::process::id());
        let children = system.processes().values().filter(|process| process.parent() == Some(us));
        children.filter_map(|child| Pid::from_raw(child.pid().as_u32() as i32)).collect()
    }
}
