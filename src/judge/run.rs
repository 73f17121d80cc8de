//! Runs a solution once, and enforces the limits on its time, memory and output.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::meter::{ResourceUsage, UsageMeter};
use super::process_group::ProcessGroup;
use super::{Clock, RunLimits, SourceDefect};
use crate::text::{decode, io_error_message};

/// The most bytes that a solution may print on stdout. The longest correct answer within the
/// judge's limits takes 60 kB.
const MOST_OUTPUT: usize = 4_000_000;
/// The number of bytes that are stored from the end of stderr.
const STDERR_TAIL: usize = 200_000;
/// How long to wait for the output pipes to close after the program ends. A process that left the
/// process group could keep them open forever.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// How often a running program's time and memory are measured. A program that allocates as fast as
/// it can gains about 50 MB in this time.
const METER_INTERVAL: Duration = Duration::from_millis(10);

/// A function that returns true when the work should stop, because its result is no longer needed.
pub type CancelCheck<'a> = &'a (dyn Fn() -> bool + Sync);

/// A solution that is ready to run. Tests implement this trait with plain functions instead of real
/// programs.
pub trait Runner: Send + Sync {
    fn run(
        &self,
        input: &str,
        allowance: RunLimits,
        cancelled: CancelCheck,
    ) -> Result<Run, NoVerdict>;

    fn can_run_side_by_side(&self) -> bool {
        false
    }

    /// Returns the warnings that the compiler gave for this solution.
    fn warnings(&self) -> Vec<SourceDefect> {
        Vec::new()
    }

    /// Returns whether the solution's language has sanitizers. The installed compiler may still not
    /// support them.
    fn has_sanitizers(&self) -> bool {
        false
    }

    /// Builds the solution again with sanitizers, so that a run reports its first memory error.
    /// Returns `None` if that is not possible.
    fn with_sanitizers(&self, _: CancelCheck) -> Option<Box<dyn Runner>> {
        None
    }
}

/// A command to run. Its arguments are passed exactly as given, without a shell.
#[derive(Clone)]
pub struct Program {
    pub(super) words: Vec<OsString>,
    pub(super) environment: Vec<(String, OsString)>,
    /// The working directory, or `None` to use ours.
    pub(super) folder: Option<PathBuf>,
    /// True if this program must not run at the same time as another that has this flag. A user's
    /// command may use files of its own, which parallel runs would share.
    pub(super) runs_exclusively: bool,
}

/// The reason why a solution could not be judged.
#[derive(Clone, Debug)]
pub enum NoVerdict {
    CannotRun(String),
    /// We could not write to the temporary folder. This is not the solution's fault.
    TempDirFailed(String),
    /// The source does not compile. The string is the compiler's message.
    DoesNotCompile(String),
    Interrupted,
}

impl NoVerdict {
    pub(super) fn temp_dir_failed(error: io::Error) -> Self {
        let folder = std::env::temp_dir();
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        Self::TempDirFailed(format!(
            "cannot write to the temporary folder {} ({variable}): {}",
            folder.display(),
            io_error_message(&error)
        ))
    }
}

/// How a run ended: the program exited, or it exceeded a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunEnding {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    EndlessOutput,
}

impl Default for RunEnding {
    fn default() -> Self {
        Self::Exited(ExitStatus::default())
    }
}

/// The result of running a program once: how it ended, what it printed and what it used.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: RunEnding,
    pub stdout: String,
    pub stderr: String,
    /// The time that the run took, measured on the same clock as its time limit.
    pub time: Duration,
    /// The real time that passed during the run.
    pub wall_time: Duration,
    /// The most memory that the program was measured to use, in megabytes.
    pub megabytes: u64,
    pub defect: Option<SourceDefect>,
}

impl Runner for Program {
    fn run(
        &self,
        input: &str,
        allowance: RunLimits,
        cancelled: CancelCheck,
    ) -> Result<Run, NoVerdict> {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn =
            self.runs_exclusively.then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner));

        let mut command = self.prepare(input).map_err(NoVerdict::temp_dir_failed)?;
        let mut group =
            ProcessGroup::spawn(&mut command).map_err(|error| self.cannot_run(&error))?;
        let stdout =
            PipeReader::start(group.stdout.take(), |bytes| bytes.truncate(MOST_OUTPUT + 1));
        let stderr = PipeReader::start(group.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_TAIL));
        });
        let is_flooded = || stdout.with(|bytes| bytes.len()) > MOST_OUTPUT;
        let start = Instant::now();
        let (ending, time, bytes) =
            self.supervise(group, allowance, &|| cancelled() || is_flooded())?;
        if cancelled() {
            return Err(NoVerdict::Interrupted);
        }
        let stdout = stdout.finish();
        Ok(Run {
            ending: match ending {
                Some(ending) if stdout.len() <= MOST_OUTPUT => ending,
                _ => RunEnding::EndlessOutput,
            },
            stdout: decode(&stdout).into_owned(),
            stderr: decode(&stderr.finish()).into_owned(),
            time,
            wall_time: start.elapsed(),
            megabytes: bytes.div_ceil(1 << 20),
            defect: None,
        })
    }
}

impl Program {
    pub(super) fn command(words: Vec<OsString>) -> Self {
        Self { words, environment: Vec::new(), folder: None, runs_exclusively: true }
    }

    fn prepare(&self, input: &str) -> io::Result<Command> {
        // Pass the input in a file, as judges do. Unlike a pipe, a file cannot fill up and block
        // us, and it does no harm if the program never reads it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;

        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// Waits until the program exits or exceeds a limit. Returns how it ended, its time, and its
    /// peak memory in bytes. The ending is `None` if the program was stopped because `give_up`
    /// returned true.
    fn supervise(
        &self,
        mut group: ProcessGroup,
        allowance: RunLimits,
        give_up: &dyn Fn() -> bool,
    ) -> Result<(Option<RunEnding>, Duration, u64), NoVerdict> {
        let start = Instant::now();
        let mut meter = UsageMeter::of(group.id);
        let mut most_bytes = 0;
        loop {
            let exit =
                group.wait(METER_INTERVAL).transpose().map_err(|error| self.cannot_run(&error))?;
            let usage = match &exit {
                Some(exit) => ResourceUsage {
                    processor_time: exit.rusage.utime + exit.rusage.stime,
                    bytes: exit.rusage.maxrss,
                },
                None => meter.read(),
            };
            most_bytes = usage.bytes.max(most_bytes);
            let time = match allowance.clock {
                Clock::Processor => usage.processor_time,
                Clock::Wall => start.elapsed(),
            };
            let ending = match exit {
                _ if usage.bytes > allowance.megabytes << 20 => RunEnding::OutOfMemory,
                _ if allowance.clock == Clock::Processor && time > allowance.time => {
                    RunEnding::TimedOut
                }
                Some(exit) => RunEnding::Exited(exit.status),
                None if start.elapsed() >= allowance.wall_time() => RunEnding::TimedOut,
                None if give_up() => return Ok((None, time, most_bytes)),
                None => continue,
            };
            return Ok((Some(ending), time, most_bytes));
        }
    }

    fn cannot_run(&self, error: &io::Error) -> NoVerdict {
        let name = self.words[0].to_string_lossy();
        let advice = match error.kind() {
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; give the command as separate words, without quotes".to_owned()
            }
            io::ErrorKind::NotFound
                if !name.contains('/') && std::path::Path::new(&*name).is_file() =>
            {
                format!("; try ./{name}")
            }
            _ => String::new(),
        };
        NoVerdict::CannotRun(format!("cannot run {name}: {}{advice}", io_error_message(error)))
    }
}

/// Reads a pipe on a separate thread, so that the program never blocks because the pipe is full.
struct PipeReader {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// A channel that carries no messages, and disconnects when the pipe closes.
    open: mpsc::Receiver<()>,
}

impl PipeReader {
    fn start(pipe: Option<impl Read + Send + 'static>, trim: fn(&mut Vec<u8>)) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (still_open, open) = mpsc::channel();
        let kept = Arc::downgrade(&bytes);
        thread::spawn(move || {
            let _still_open = still_open;
            let Some(mut pipe) = pipe else { return };
            let mut buffer = vec![0; 1 << 16];
            loop {
                match (pipe.read(&mut buffer), kept.upgrade()) {
                    (Ok(read @ 1..), Some(kept)) => {
                        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                        kept.extend_from_slice(&buffer[..read]);
                        trim(&mut kept);
                    }
                    (Err(error), _) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        });
        Self { bytes, open }
    }

    fn with<T>(&self, look: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        look(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn finish(self) -> Vec<u8> {
        let _ = self.open.recv_timeout(PIPE_GRACE);
        self.with(std::mem::take)
    }
}
