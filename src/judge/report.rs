//! How a stress test stands, at any moment of it. The command line and the Code tab both show this.

use std::time::Duration;

use super::inputs::Stage;
use super::{Case, Defect, Ending, Problem, Run, Trial};
use crate::puzzle::Kind;

#[derive(Clone)]
pub struct Report {
    pub(super) tallies: [Tally; Stage::ALL.len()],
    pub slowest: Duration,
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
    /// The sizes allow no smaller input.
    pub is_smallest: bool,
    /// If it is only too slow: each smaller size in words, with its time.
    pub growth: Vec<(String, Duration)>,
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
        let is_whole = problem.is_the_judges && !problem.is_brief && self.wanted_runs.is_none();
        self.has_passed() && is_whole && self.defects.is_empty()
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
        (!self.growth.is_empty()).then(|| format!("right so far, but too slow from {size}"))
    }

    /// A line for each size, with its time as a number and as a bar.
    pub fn times(&self, limit: Duration) -> Vec<String> {
        const BAR: f64 = 30.0;
        let failing = self.trial.case.size_in_words();
        let width = failing.len();
        let line = |size: &str, over: &str, time: Duration| {
            let bar = "#".repeat((BAR * time.div_duration_f64(limit)).round() as usize);
            format!("{size:>width$} {over:>4} {:.3} s  {bar}", time.as_secs_f64())
                .trim_end()
                .to_owned()
        };
        let latest = &self.growth[self.growth.len().saturating_sub(7)..];
        let passed = latest.iter().map(|(size, time)| line(size, "", *time));
        passed.chain([line(&failing, "over", limit)]).collect()
    }
}
