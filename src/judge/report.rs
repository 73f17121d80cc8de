//! How a stress test stands, at any moment of it. The command line and the Code tab both show this.

use std::time::Duration;

use super::inputs::Stage;
use super::times::Times;
use super::{Allowance, Case, Defect, Ending, Problem, Run, Trial};
use crate::puzzle::Kind;

#[derive(Clone)]
pub struct Report {
    pub(super) tallies: [Tally; Stage::ALL.len()],
    pub slowest: Duration,
    /// The most memory of any run.
    pub megabytes: u64,
    pub failure: Option<Counterexample>,
    /// What the sanitizers found, and then the compiler's warnings.
    pub defects: Vec<Defect>,
    /// `None` if the language has none.
    pub(super) sanitizers: Option<Sanitizers>,
    /// How many runs would leave nothing out, if too few were asked for.
    pub wanted_runs: Option<usize>,
    pub is_finished: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub stage: Stage,
    pub passed: usize,
    pub all: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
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
        let has_ended_well = matches!(run.ending, Ending::Exited(status) if status.success());
        (has_ended_well && run.defect.is_none()).then_some(Self::Clean(CleanRun(())))
    }
}

#[derive(Clone)]
pub struct Counterexample {
    /// The smallest failure so far.
    pub trial: Trial,
    pub stage: Stage,
    /// Which input failed first, from 1, and what it was.
    pub run: usize,
    pub original: Case,
    pub shrinking: Shrinking,
    /// If it is only too slow: its times on smaller inputs.
    pub times: Option<Times>,
    /// What other runs have shown, and what this one proves.
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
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
        let tally = self.tallies[Stage::Exhaustive as usize];
        self.wanted_runs.is_none() && tally.passed == tally.all
    }

    /// Each check that applies, in order.
    pub fn checklist(&self, kind: Kind) -> Vec<(Check, &'static str)> {
        let mark = |tally: &Tally| match &self.failure {
            Some(failure) if failure.stage == tally.stage => Check::Failed,
            _ if tally.passed == tally.all => Check::Passed,
            _ => Check::Untried,
        };
        let stages = self.tallies.iter().filter(|tally| tally.all > 0);
        let mut checklist: Vec<_> =
            stages.map(|tally| (mark(tally), tally.stage.label(kind))).collect();
        checklist.extend(self.sanitizers.as_ref().map(|sanitizers| match sanitizers {
            Sanitizers::Pending => (Check::Untried, "memory errors"),
            Sanitizers::NotRun(_) => (Check::Untried, "memory not checked"),
            Sanitizers::Clean(_) => (Check::Passed, "no memory errors"),
            Sanitizers::Found => (Check::Failed, "memory errors"),
        }));
        checklist
    }

    /// Why no memory errors were sought, in a language that has them.
    pub fn unchecked(&self) -> Option<String> {
        let Some(Sanitizers::NotRun(reason)) = &self.sanitizers else { return None };
        Some(format!("memory errors were not sought, as {reason}"))
    }

    /// Whether it has passed all that the judge itself could ask.
    pub fn is_ready_for_the_judge(&self, problem: &Problem) -> bool {
        let is_whole =
            problem.at_the_judge.is_some() && !problem.is_brief && self.wanted_runs.is_none();
        let is_within = self.over_the_judges_limit(problem).is_none();
        self.has_passed() && is_whole && is_within && self.defects.is_empty()
    }

    /// Which of the real judge's limits a run has passed, where ours were looser.
    pub fn over_the_judges_limit(&self, problem: &Problem) -> Option<String> {
        let Allowance { time, megabytes, .. } = problem.at_the_judge?;
        let (took, allowed) = (self.slowest.as_secs_f64(), time.as_secs_f64());
        let mut over = Vec::new();
        if took > allowed {
            over.push(format!("its time limit is {allowed} s, and a run took {took:.3} s"));
        }
        if self.megabytes > megabytes {
            over.push(format!(
                "its memory limit is {megabytes} MB, and a run took {} MB",
                self.megabytes
            ));
        }
        (!over.is_empty()).then(|| format!("the real judge would refuse it: {}", over.join("; ")))
    }

    /// `slowest run 0.030 s of the 2 s allowed`
    pub fn against_the_limit(&self, problem: &Problem) -> String {
        let limit = problem.allowance.time.as_secs_f64();
        format!("slowest run {:.3} s of the {limit} s allowed", self.slowest.as_secs_f64())
    }
}

impl Counterexample {
    /// `right so far, but too slow from 7 discs`
    pub fn too_slow(&self) -> Option<String> {
        let size = self.trial.case.size_in_words();
        self.times.is_some().then(|| format!("right so far, but too slow from {size}"))
    }
}
