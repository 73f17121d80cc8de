//! Runs a solution until it fails, then finds a small input on which it fails the same way.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::inputs::inputs;
use super::shrink::shrink;
use super::{Case, Ending, Program, Verdict};
use crate::lock::Rules;
use crate::puzzle::Kind;

const SHRINK_RUNS: usize = 3000;
/// Time-outs are slow to confirm, so shrinking also stops after this many of their lengths.
const SHRINK_TIMEOUTS: u32 = 20;
const LEAST_SHRINK_TIME: Duration = Duration::from_secs(30);

pub struct Stress<'a> {
    pub kind: Kind,
    pub rules: Rules,
    pub runs: usize,
    pub seed: u64,
    pub program: &'a Program,
    pub interrupted: &'a AtomicBool,
}

#[derive(Clone, Debug)]
pub enum Failure {
    Wrong {
        reason: String,
        exhibit: Option<Case>,
    },
    Unreadable(String),
    Crash(ExitStatus),
    TimeOut,
    EndlessOutput,
}

impl Failure {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crash(status), Self::Crash(other)) => status.to_string() == other.to_string(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// One failed run.
pub struct Trial {
    pub case: Case,
    pub failure: Failure,
    pub stdout: String,
    pub stderr: String,
}

pub struct Counterexample {
    pub smallest: Trial,
    /// Which input failed first, from 1, and what it was.
    pub run: usize,
    pub original: Case,
    /// Shrinking stopped at its budget, so there may be a smaller input.
    pub cut_short: bool,
}

pub enum Progress<'a> {
    Testing { done: usize, next: &'a Case },
    Shrinking(&'a Case),
}

/// Why a stress test ended with no verdict.
pub enum Halt {
    CannotRun(io::Error),
    Interrupted,
}

impl Stress<'_> {
    pub fn run(&self, progress: impl Fn(Progress)) -> Result<Option<Counterexample>, Halt> {
        for (done, case) in inputs(self.kind, self.rules, self.runs, self.seed).enumerate() {
            progress(Progress::Testing { done, next: &case });
            if let Some(mut smallest) = self.fails_on(&case)? {
                let cut_short = !self.shrink(&mut smallest, &progress)?;
                return Ok(Some(Counterexample {
                    smallest,
                    run: done + 1,
                    original: case,
                    cut_short,
                }));
            }
        }
        Ok(None)
    }

    /// Returns whether it finished within its budget.
    fn shrink(&self, smallest: &mut Trial, progress: &impl Fn(Progress)) -> Result<bool, Halt> {
        let time = self
            .program
            .timeout
            .saturating_mul(SHRINK_TIMEOUTS)
            .max(LEAST_SHRINK_TIME);
        let (start, mut runs) = (Instant::now(), 0);
        let outcome = shrink(smallest.case.clone(), |case| {
            runs += 1;
            if runs > SHRINK_RUNS || start.elapsed() > time {
                return Err(None);
            }
            progress(Progress::Shrinking(&smallest.case));
            let trial = self
                .fails_on(case)
                .map_err(Some)?
                .filter(|trial| trial.failure.is_like(&smallest.failure));
            Ok(trial.map(|trial| *smallest = trial).is_some())
        });
        match outcome {
            Ok(()) => Ok(true),
            Err(None) => Ok(false),
            Err(Some(halt)) => Err(halt),
        }
    }

    fn fails_on(&self, case: &Case) -> Result<Option<Trial>, Halt> {
        let run = self
            .program
            .run(&case.judge_input(), self.interrupted)
            .map_err(Halt::CannotRun)?;
        let failure = match run.ending {
            Ending::Interrupted => return Err(Halt::Interrupted),
            Ending::TimedOut => Failure::TimeOut,
            Ending::EndlessOutput => Failure::EndlessOutput,
            Ending::Exited(status) if !status.success() => Failure::Crash(status),
            Ending::Exited(_) => match case.check(&run.stdout) {
                Verdict::Accepted(_) => return Ok(None),
                Verdict::Wrong { reason, exhibit } => Failure::Wrong { reason, exhibit },
                Verdict::Unreadable(reason) => Failure::Unreadable(reason),
            },
        };
        Ok(Some(Trial {
            case: case.clone(),
            failure,
            stdout: run.stdout,
            stderr: run.stderr,
        }))
    }
}
