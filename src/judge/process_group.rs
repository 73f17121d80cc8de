//! Starts a program so that it, and everything that it starts, can be ended together.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use wait4::{ResUse, Wait4};

/// How many of our children are in use. Orphans are sought only when none is.
static IN_USE: Mutex<usize> = Mutex::new(0);
/// Marks a program that is not a solution, and all that it starts.
const SPARED: &str = "LOCKCHAIN_SPARED";

struct InUse;

impl InUse {
    fn new() -> Self {
        *IN_USE.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        *in_use -= 1;
        #[cfg(target_os = "linux")]
        if *in_use == 0 {
            orphans::end();
        }
    }
}

/// Keeps a child such as the user's editor from being ended as a solution's orphan.
/// Hold it until that child has been waited for.
pub struct ProtectedChild {
    _in_use: InUse,
}

impl ProtectedChild {
    pub fn new(command: &mut Command) -> Self {
        #[cfg(target_os = "linux")]
        orphans::adopt();
        command.env(SPARED, std::process::id().to_string());
        Self { _in_use: InUse::new() }
    }
}

/// A running program. Dropping it ends the program's whole group, and waits for that.
pub struct ProcessGroup {
    pub id: u32,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    /// From the thread that waits for the first process.
    exit: Receiver<io::Result<ResUse>>,
    has_exited: bool,
    /// Ends the group if we are killed outright.
    guard: Option<system::Guard>,
    _in_use: InUse,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let _in_use = InUse::new();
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

    /// `None` if it is still running after `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<io::Result<ResUse>> {
        let mut exit = self.exit.recv_timeout(patience).ok()?;
        self.has_exited = true;
        // A child's peak memory starts at ours. The guard's never rises, so it tells what that was.
        if let Ok(ResUse { rusage, .. }) = &mut exit
            && self.end().is_some_and(|guard| rusage.maxrss <= guard.rusage.maxrss)
        {
            rusage.maxrss = 0;
        }
        Some(exit)
    }

    /// Returns what the guard used.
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

    /// Judges let the stack grow to the memory limit, which is about this.
    const STACK_BYTES: u64 = 256 << 20;

    pub struct Guard {
        leader: Pid,
        shell: Option<Child>,
    }

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Guard)> {
        #[cfg(target_os = "linux")]
        super::orphans::adopt();
        // The child inherits our limit.
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let current = current.map(|bytes| bytes.max(STACK_BYTES).min(maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });

        let leader = command.process_group(0).spawn()?;
        // Its pipe closes when we end, however that happens.
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read _; kill -9 0"]).process_group(leader.id() as i32);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = Guard { leader: Pid::from_child(&leader), shell: shell.spawn().ok() };
        Ok((leader, guard))
    }

    impl Guard {
        /// A signal fails when nothing is left to end, which is the aim.
        pub fn end(self, has_exited: bool) -> Option<ResUse> {
            // Once a group is empty, its number may be another's.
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

    /// Windows ends all that is in a job when the job is closed, even by our own death.
    pub struct Guard(Job);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Guard)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut leader = command.spawn()?;
        // A quick program may be over already, which is no fault.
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

/// Linux hands us the orphans of our children, even those that left the group.
#[cfg(target_os = "linux")]
mod orphans {
    use std::sync::LazyLock;

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
        waitid, waitpid,
    };
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    /// Children that came with the process, such as a shell's `>(tee log)`, are not ours to end.
    static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(children);

    pub fn adopt() {
        LazyLock::force(&INHERITED);
        let _ = set_child_subreaper(Some(getpid()));
    }

    pub fn end() {
        // Ending one orphans its own children, so the search is repeated.
        loop {
            let ours = children().into_iter().filter(|child| !INHERITED.contains(child));
            if ours.filter(|&child| !is_spared(child) && end_one(child)).count() == 0 {
                return;
            }
        }
    }

    fn end_one(child: Pid) -> bool {
        kill_process(child, Signal::KILL).is_ok()
            && waitpid(Some(child), WaitOptions::empty()).is_ok()
    }

    fn is_spared(child: Pid) -> bool {
        let mark = format!("{}={}", super::SPARED, std::process::id());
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
