//! How a stress test stands, at any moment of it. The command line and the Code tab both show this.

use std::time::Duration;

use super::inputs::{InputStage, LARGE_RANDOM};
use super::times::TimesBySize;
use super::{Case, JudgedRun, Problem, Run, RunEnding, RunLimits, SourceDefect};
use crate::puzzle::Kind;
use crate::text::count;

#[derive(Clone)]
pub struct Report {
    pub(super) tallies: [StageCount; InputStage::ALL.len()],
    pub slowest: Duration,
    /// The most memory of any run.
    pub megabytes: u64,
    pub failure: Option<Counterexample>,
    /// What the sanitizers found, and then the compiler's warnings.
    pub defects: Vec<SourceDefect>,
    /// `None` if the language has none.
    pub(super) sanitizers: Option<Sanitizers>,
    /// How many runs would leave nothing out, if too few were asked for.
    pub wanted_runs: Option<usize>,
    /// How many random inputs of the largest size it has passed.
    pub(super) large_random: usize,
    /// Whether it has passed every lock of four discs.
    pub(super) has_tried_small_locks: bool,
    pub is_finished: bool,
}

#[derive(Clone, Copy)]
pub(super) struct StageCount {
    pub stage: InputStage,
    pub passed: usize,
    pub all: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckStatus {
    Passed,
    Failed,
    /// Not yet, or not at all after a failure.
    Untried,
}

/// How the search for memory errors stands.
#[derive(Clone)]
pub enum Sanitizers {
    Pending,
    /// With the reason.
    NotRun(String),
    Clean(CleanRun),
    Found,
}

/// Only a sanitized run that ended well can make one.
#[derive(Clone)]
pub struct CleanRun(());

impl Sanitizers {
    pub(super) fn clean(run: &Run) -> Option<Self> {
        let has_ended_well = matches!(run.ending, RunEnding::Exited(status) if status.success());
        (has_ended_well && run.defect.is_none()).then_some(Self::Clean(CleanRun(())))
    }
}

#[derive(Clone)]
pub struct Counterexample {
    /// The smallest failure so far.
    pub trial: JudgedRun,
    pub stage: InputStage,
    /// Which input failed first, from 1, and what it was.
    pub run: usize,
    pub original: Case,
    pub shrinking: ShrinkStatus,
    /// If it is only too slow: its times on smaller inputs.
    pub times: Option<TimesBySize>,
    /// What other runs have shown, and then any guess at the cause.
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkStatus {
    UnderWay,
    Finished,
    /// At its budget.
    CutShort,
    Interrupted,
}

impl Report {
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

    /// Each check that applies, in order.
    pub fn checklist(&self, kind: Kind) -> Vec<(CheckStatus, &'static str)> {
        let mark = |tally: &StageCount| match &self.failure {
            Some(failure) if failure.stage == tally.stage => CheckStatus::Failed,
            _ if tally.passed == tally.all => CheckStatus::Passed,
            _ => CheckStatus::Untried,
        };
        let stages = self.tallies.iter().filter(|tally| tally.all > 0);
        let mut checklist: Vec<_> =
            stages.map(|tally| (mark(tally), tally.stage.label(kind))).collect();
        checklist.extend(self.sanitizers.as_ref().map(|sanitizers| match sanitizers {
            Sanitizers::Pending => (CheckStatus::Untried, "memory errors"),
            Sanitizers::NotRun(_) => (CheckStatus::Untried, "memory not checked"),
            Sanitizers::Clean(_) => (CheckStatus::Passed, "no memory errors"),
            Sanitizers::Found => (CheckStatus::Failed, "memory errors"),
        }));
        checklist
    }

    /// Why no memory errors were sought, in a language that has them.
    pub fn unchecked(&self) -> Option<String> {
        let Some(Sanitizers::NotRun(reason)) = &self.sanitizers else { return None };
        Some(format!("memory errors were not checked, because {reason}"))
    }

    /// What a pass has shown, in sentences: the inputs beyond the fixed ones, and the time.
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
    /// `right so far, but too slow from 7 discs`
    pub fn too_slow(&self) -> Option<String> {
        let size = self.trial.case.size_in_words();
        self.times.is_some().then(|| format!("right so far, but too slow from {size}"))
    }
}
