//! Runs a solution on one input, and decides whether and how it failed.

use std::fmt;
use std::time::Duration;

use super::run::Run;
use super::{CancelCheck, Mistake, NoVerdict, Problem, RunEnding, Runner, TestCase, Verdict};
use crate::chain::MAX_LENGTH;
use crate::text::whole_number;

/// The way in which a run failed.
#[derive(Clone, Debug)]
pub enum RunFailure {
    Wrong(Mistake),
    Unreadable(String),
    /// The program crashed. The string says how, for example with its exit status.
    Crash(String),
    /// The program exceeded this time limit.
    TimeOut(Duration),
    /// The program exceeded this memory limit, in megabytes.
    OutOfMemory(u64),
    EndlessOutput,
}

impl RunFailure {
    fn in_output(case: &TestCase, output: &str) -> Option<Self> {
        match case.check(output) {
            Verdict::Accepted(_) => None,
            Verdict::Wrong(mistake) => Some(Self::Wrong(mistake)),
            Verdict::Unreadable(reason) => Some(Self::Unreadable(reason)),
        }
    }
}

impl fmt::Display for RunFailure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(mistake) => write!(out, "wrong answer: {}", mistake.reason),
            Self::Unreadable(reason) => write!(out, "wrong answer, unreadable output: {reason}"),
            Self::Crash(status) if status.contains("SIGSEGV") => write!(
                out,
                "crash: {status}; that is a bad index or pointer, or recursion that overflowed the stack"
            ),
            Self::Crash(status) => write!(out, "crash: {status}"),
            Self::TimeOut(limit) => {
                write!(out, "time-out: still running after {} s", limit.as_secs_f64())
            }
            Self::OutOfMemory(megabytes) => write!(out, "over the memory limit of {megabytes} MB"),
            Self::EndlessOutput => out.write_str("endless output: stopped at the output limit"),
        }
    }
}

/// One run of a solution, together with its input and its verdict.
#[derive(Clone, Debug)]
pub struct JudgedRun {
    pub case: TestCase,
    /// How the run failed, or `None` if it was accepted.
    pub failure: Option<RunFailure>,
    pub run: Run,
}

impl JudgedRun {
    pub fn run(
        program: &dyn Runner,
        problem: &Problem,
        case: TestCase,
        cancelled: CancelCheck,
    ) -> Result<Self, NoVerdict> {
        let allowance = problem.allowance;
        let run = program.run(&case.judge_input(problem.format), allowance, cancelled)?;
        let failure = match run.ending {
            RunEnding::TimedOut if run.time < allowance.time => {
                Some(RunFailure::TimeOut(allowance.wall_time()))
            }
            RunEnding::TimedOut => Some(RunFailure::TimeOut(allowance.time)),
            RunEnding::OutOfMemory => Some(RunFailure::OutOfMemory(allowance.megabytes)),
            RunEnding::EndlessOutput => Some(RunFailure::EndlessOutput),
            RunEnding::Exited(status) if !status.success() => {
                Some(RunFailure::Crash(status.to_string()))
            }
            // Python and Java exit with 0 even if a thread other than the main one has crashed.
            RunEnding::Exited(_) => match RunFailure::in_output(&case, &run.stdout) {
                Some(_) if run.stderr.contains("Exception in thread") => {
                    Some(RunFailure::Crash("an exception in a thread".to_owned()))
                }
                failure => failure,
            },
        };
        Ok(Self { case, failure, run })
    }

    /// Judges an output that the user supplied, without running a program.
    pub fn of_output(case: TestCase, stdout: String) -> Self {
        let failure = RunFailure::in_output(&case, &stdout);
        Self { case, failure, run: Run { stdout, ..Run::default() } }
    }

    pub(super) fn fails_like(&self, other: &Self) -> bool {
        match (&self.failure, &other.failure) {
            (Some(RunFailure::Crash(one)), Some(RunFailure::Crash(other))) => one == other,
            (Some(one), Some(other)) => {
                std::mem::discriminant(one) == std::mem::discriminant(other)
            }
            _ => false,
        }
    }

    /// Returns the number that the program printed, if its whole output is one number.
    pub(super) fn number(&self) -> Option<i64> {
        whole_number(self.run.stdout.trim())
    }

    pub fn has_timed_out(&self) -> bool {
        matches!(self.failure, Some(RunFailure::TimeOut(_)))
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        match &self.failure {
            Some(RunFailure::Wrong(mistake)) => Some(mistake),
            _ => None,
        }
    }

    /// Returns the index of the lock or the edge at which the output is wrong, or 0 if the run did
    /// not give a wrong answer.
    pub fn fault_at(&self) -> usize {
        self.mistake().map_or(0, |mistake| mistake.at)
    }

    /// Returns the puzzle to show to the user: the lock whose answer is wrong, or the chain. If the
    /// chain's answer is wrong, the document's `tried` field holds the lengths from the output.
    pub fn puzzle(&self) -> crate::puzzle::PageDocument {
        let mut puzzle = self.case.puzzle(self.fault_at());
        if let (Some(chain), Some(_)) = (&puzzle.chain, self.mistake()) {
            // A chain cannot have a length below 1 or above the maximum, so use the nearest valid
            // length.
            let nearest = |length: i64| length.clamp(1, MAX_LENGTH.into()) as u32;
            let printed = self.run.stdout.split_ascii_whitespace().filter_map(whole_number);
            puzzle.tried = Some(chain.with_lengths(printed.map(nearest).collect()));
        }
        puzzle
    }
}
