//! The state of a stress test, during the test and after it. Both the command line and the Code tab
//! show this report.

use std::time::Duration;

use super::inputs::{InputStage, LARGE_RANDOM};
use super::times::TimesBySize;
use super::{JudgedRun, Problem, Run, RunEnding, RunLimits, SourceDefect, TestCase};
use crate::puzzle::PuzzleKind;
use crate::text::count;

/// The results of a stress test so far.
#[derive(Clone)]
pub struct StressReport {
    pub(super) tallies: [StageCount; InputStage::ALL.len()],
    pub slowest: Duration,
    /// The most memory that any passing run used, in megabytes.
    pub megabytes: u64,
    pub failure: Option<Counterexample>,
    /// The defect that the sanitizers found, if any, followed by the compiler's warnings.
    pub defects: Vec<SourceDefect>,
    /// The state of the check for memory errors, or `None` if the language has no sanitizers.
    pub(super) sanitizers: Option<SanitizerStatus>,
    /// The number of runs that would include every fixed input. It is set only if the user asked
    /// for fewer runs than that.
    pub wanted_runs: Option<usize>,
    /// The number of random inputs of the largest size that the solution has passed.
    pub(super) large_random: usize,
    /// True if the solution has passed every lock of four discs.
    pub(super) has_tried_small_locks: bool,
    pub is_finished: bool,
}

/// The number of inputs in one stage of the test, and how many of them have passed.
#[derive(Clone, Copy)]
pub(super) struct StageCount {
    pub stage: InputStage,
    pub passed: usize,
    pub all: usize,
}

/// The status of one item in the report's checklist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckStatus {
    Passed,
    Failed,
    /// The check has not finished yet, or it was skipped, for example because of an earlier
    /// failure.
    Untried,
}

/// The state of the check for memory errors, which runs a build with sanitizers.
#[derive(Clone)]
pub enum SanitizerStatus {
    Pending,
    /// The check could not be done, for the reason given.
    NotRun(String),
    Clean(CleanRun),
    Found,
}

/// Proof that a run with sanitizers exited successfully and found nothing. The field is private, so
/// other modules cannot create this value without such a run.
#[derive(Clone)]
pub struct CleanRun(());

impl SanitizerStatus {
    pub(super) fn clean(run: &Run) -> Option<Self> {
        let has_ended_well = matches!(run.ending, RunEnding::Exited(status) if status.success());
        (has_ended_well && run.defect.is_none()).then_some(Self::Clean(CleanRun(())))
    }
}

/// An input on which the solution fails, and what is known about the failure.
#[derive(Clone)]
pub struct Counterexample {
    /// The run on the smallest failing input found so far.
    pub trial: JudgedRun,
    pub stage: InputStage,
    /// The number of the first run that failed, counting from 1. `original` is that run's input,
    /// before shrinking.
    pub run: usize,
    pub original: TestCase,
    pub shrinking: ShrinkStatus,
    /// The solution's times on smaller inputs. This is set only if the solution is too slow, and
    /// has not been wrong.
    pub times: Option<TimesBySize>,
    /// Sentences about the cause: first what other runs have shown, and then any guess.
    pub reasons: Vec<String>,
}

/// Says whether the failing input is still being shrunk, or why shrinking stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkStatus {
    UnderWay,
    Finished,
    /// Shrinking stopped early, because it reached its limit on runs or time, or a run could not
    /// start.
    CutShort,
    Interrupted,
}

impl StressReport {
    pub fn passed(&self) -> usize {
        self.tallies.iter().map(|tally| tally.passed).sum()
    }

    pub fn runs(&self) -> usize {
        self.tallies.iter().map(|tally| tally.all).sum()
    }

    pub fn has_passed(&self) -> bool {
        self.is_finished && self.failure.is_none()
    }

    pub(super) fn has_passed_the_small(&self) -> bool {
        let tally = self.tallies[InputStage::Exhaustive as usize];
        self.wanted_runs.is_none() && tally.passed == tally.all
    }

    /// Returns the status and the label of each check that applies to this test, in order.
    pub fn checklist(&self, kind: PuzzleKind) -> Vec<(CheckStatus, &'static str)> {
        let mark = |tally: &StageCount| match &self.failure {
            Some(failure) if failure.stage == tally.stage => CheckStatus::Failed,
            _ if tally.passed == tally.all => CheckStatus::Passed,
            _ => CheckStatus::Untried,
        };
        let stages = self.tallies.iter().filter(|tally| tally.all > 0);
        let mut checklist: Vec<_> =
            stages.map(|tally| (mark(tally), tally.stage.label(kind))).collect();
        checklist.extend(self.sanitizers.as_ref().map(|sanitizers| match sanitizers {
            SanitizerStatus::Pending => (CheckStatus::Untried, "memory errors"),
            SanitizerStatus::NotRun(_) => (CheckStatus::Untried, "memory not checked"),
            SanitizerStatus::Clean(_) => (CheckStatus::Passed, "no memory errors"),
            SanitizerStatus::Found => (CheckStatus::Failed, "memory errors"),
        }));
        checklist
    }

    /// Returns a sentence that says why memory errors were not checked, if the language has
    /// sanitizers but they could not be used.
    pub fn unchecked(&self) -> Option<String> {
        let Some(SanitizerStatus::NotRun(reason)) = &self.sanitizers else { return None };
        Some(format!("memory errors were not checked, because {reason}"))
    }

    /// Returns sentences that describe a passed test: which inputs were run besides the fixed ones,
    /// the slowest time, and whether the runs were within the real judge's limits.
    pub fn evidence(&self, problem: &Problem) -> Vec<String> {
        let largest = count(*problem.sizes.end(), problem.kind.part());
        let random = count(self.large_random, "random input");
        let rest = match self.large_random {
            _ if self.has_tried_small_locks => ", and every lock of 4 discs".to_owned(),
            LARGE_RANDOM => String::new(),
            _ => format!(
                "; the usual {LARGE_RANDOM} did not fit in the time or the number of runs allowed"
            ),
        };
        let took = self.slowest.as_secs_f64();
        let limit = problem.allowance.time.as_secs_f64();
        let mut sentences = vec![
            format!("these include {random} of {largest}{rest}"),
            format!("slowest run {took:.3} s of the {limit} s allowed"),
        ];
        sentences.extend(problem.at_the_judge.map(|RunLimits { time, megabytes, .. }| {
            let is_within = self.slowest <= time && self.megabytes <= megabytes;
            let limits = format!("the real judge's {} s and {megabytes} MB", time.as_secs_f64());
            match is_within {
                true => format!("every run stayed within {limits}"),
                false => {
                    format!("it is over {limits}: runs took {took:.3} s and {} MB", self.megabytes)
                }
            }
        }));
        sentences
    }
}

impl Counterexample {
    /// Returns text such as `right so far, but too slow from 7 discs`, or `None` if the solution
    /// failed for another reason than being slow.
    pub fn too_slow(&self) -> Option<String> {
        let size = self.trial.case.size_in_words();
        self.times.is_some().then(|| format!("right so far, but too slow from {size}"))
    }
}
