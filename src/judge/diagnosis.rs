//! Investigates a failure. It shrinks the failing input, and then runs the program on more inputs
//! to find what the failures have in common.

use std::time::Duration;

use super::inputs::{FEW_DISCS, surveyed};
use super::misreading::{ObservedOutputs, probes};
use super::shrink::shrink;
use super::{
    Counterexample, JudgedRun, NoVerdict, ShrinkStatus, StressReport, StressTest, TestCase, pattern,
};
use crate::puzzle::PuzzleKind;
use crate::puzzle::generate::ChainShape;
use crate::text::count;

const SHRINK_RUNS: usize = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// Shrinking stops after this many timeouts, because each one takes the whole time limit.
const SHRINK_TIMEOUTS: usize = 2;
const SURVEY_RUNS: usize = 170;
const SURVEY_TIME: Duration = Duration::from_secs(10);
/// An input with at least this many discs or edges counts as large. A mistake in the algorithm
/// shows on smaller inputs, so a failure that cannot be shrunk further is probably caused by its
/// size.
const LARGE: usize = 16;
const CARRIED_OVER: &str = "It passed the small locks, which test every choice for a single disc. So check what one call passes to the next: the needs, the memo's key, the value that is stored, and any choice that is skipped.";

/// Shrinks and explains the failure in a report, and updates the report as it works.
pub struct Diagnosis<'a> {
    pub stress: &'a StressTest<'a>,
    pub report: &'a mut StressReport,
    pub evidence: &'a mut ObservedOutputs,
}

impl Diagnosis<'_> {
    pub fn run(mut self) {
        let Some(mut failure) = self.report.failure.clone() else { return };
        // Do not shrink if the program is only too slow. It would pass each smaller input, and only
        // after a long wait.
        failure.shrinking = if failure.times.is_some() {
            ShrinkStatus::Finished
        } else {
            self.shrink(&mut failure)
        };
        // Any lengths untangle a staircase, so comparing the program with the outward layout would
        // explain nothing.
        let has_a_rule = self.stress.problem.shape != Some(ChainShape::Staircase);
        if failure.shrinking == ShrinkStatus::Interrupted || failure.times.is_some() || !has_a_rule
        {
            return self.publish(&failure);
        }
        self.publish(&failure);

        let ceiling = self.evidence.ceiling(&failure.trial);
        let found = match failure.trial.case.sizes()[..] {
            _ if failure.trial.has_timed_out() => Vec::new(),
            [size] if size < LARGE => {
                let trials = self.trials(surveyed(self.stress.problem, &failure.trial.case));
                // Shrinking only edits the failing input, so it can miss a smaller, unrelated
                // failure. If these runs found one, start again from it.
                if let Some(trial) = trials.last().filter(|trial| self.is_smaller(trial)) {
                    failure.trial = trial.clone();
                    failure.shrinking = ShrinkStatus::UnderWay;
                    self.publish(&failure);
                    return self.run();
                }
                pattern::describe(&trials)
            }
            [_] if ceiling.is_some() => Vec::new(),
            [size] => Vec::from_iter(self.about_size(size)),
            _ => Vec::from_iter(self.about_several(&failure.trial.case)),
        };
        // The reasons list what the runs showed first, and any guess at the cause last.
        let ceiling = ceiling.filter(|_| failure.trial.case.size() > FEW_DISCS);
        let guess = self.misreading(&failure.trial).or(ceiling);
        let guess = guess.or_else(|| self.carried_over(&failure.trial));
        failure.reasons = found.into_iter().chain(guess).collect();
        self.publish(&failure);
    }

    fn publish(&mut self, failure: &Counterexample) {
        self.report.failure = Some(failure.clone());
        (self.stress.progress)(self.report);
    }

    fn is_smaller(&self, trial: &JudgedRun) -> bool {
        self.report.failure.as_ref().is_some_and(|shown| {
            trial.fails_like(&shown.trial) && trial.case.size() < shown.trial.case.size()
        })
    }

    /// Returns advice on where to look, if the program gives a wrong answer for a short lock
    /// although it passed all the small locks that test each choice.
    fn carried_over(&self, trial: &JudgedRun) -> Option<String> {
        let is_short_lock = self.stress.problem.kind == PuzzleKind::Lock
            && matches!(trial.case.sizes()[..], [discs] if (FEW_DISCS..LARGE).contains(&discs));
        let is_wrong = trial.mistake().is_some() && self.report.has_passed_the_small();
        (is_short_lock && is_wrong).then(|| CARRIED_OVER.to_owned())
    }

    fn trial(&mut self, case: &TestCase) -> Result<JudgedRun, NoVerdict> {
        self.stress.trial(case).inspect(|trial| self.evidence.add(trial))
    }

    fn shrink(&mut self, failure: &mut Counterexample) -> ShrinkStatus {
        let mut waited = Duration::ZERO;
        let mut runs = 0;
        let mut timeouts = 0;
        let outcome = shrink(failure.trial.case.clone(), |case| {
            if !self.stress.problem.admits(case) {
                return Ok(false);
            }
            if runs >= SHRINK_RUNS || timeouts >= SHRINK_TIMEOUTS || waited > SHRINK_TIME {
                return Err(ShrinkStatus::CutShort);
            }
            let trial = self.trial(case).map_err(|halt| match halt {
                NoVerdict::Interrupted => ShrinkStatus::Interrupted,
                _ => ShrinkStatus::CutShort,
            })?;
            runs += 1;
            waited += trial.run.wall_time;
            timeouts += usize::from(trial.has_timed_out());
            let is_alike = trial.fails_like(&failure.trial);
            if is_alike {
                failure.trial = trial;
                self.publish(failure);
            }
            Ok(is_alike)
        });
        outcome.err().unwrap_or(ShrinkStatus::Finished)
    }

    /// Runs the program on each of `cases` in order, and returns the results. It stops early if it
    /// reaches its limit on runs or time, if a run times out, or after a run fails on a smaller
    /// input than the current failure.
    fn trials(&mut self, cases: Vec<TestCase>) -> Vec<JudgedRun> {
        let problem = self.stress.problem;
        let mut trials = Vec::new();
        let mut waited = Duration::ZERO;
        for case in cases.iter().filter(|case| problem.admits(case)).take(SURVEY_RUNS) {
            if waited > SURVEY_TIME || trials.last().is_some_and(|last| self.is_smaller(last)) {
                break;
            }
            let Some(trial) = self.trial(case).ok().filter(|it| !it.has_timed_out()) else { break };
            waited += trial.run.wall_time;
            trials.push(trial);
        }
        trials
    }

    fn about_size(&self, size: usize) -> Option<String> {
        let kind = self.stress.problem.kind;
        let passed = count(*self.evidence.passed_sizes.range(..size).next_back()?, kind.part());
        (self.evidence.shortest_failure == Some(size)).then(|| {
            format!("It was right on {passed}, and on every shorter input. Is an array too small, or does a number overflow?")
        })
    }

    fn about_several(&mut self, case: &TestCase) -> Option<String> {
        let TestCase::Locks(locks) = case else { return None };
        let alone = locks.iter().cloned().map(TestCase::from).collect();
        let passes = self.trials(alone).into_iter().filter(|trial| trial.failure.is_none());
        (passes.count() == locks.len()).then(|| {
            format!("It fails these {} locks together, but passes each alone.", locks.len())
        })
    }

    fn misreading(&mut self, failure: &JudgedRun) -> Option<String> {
        failure.mistake()?;
        self.evidence.likely_misreading(self.stress.problem)?;
        // A few small outputs can match many misreadings, so collect more outputs and check again.
        probes(self.stress.problem).iter().for_each(|case| drop(self.trial(case)));
        self.evidence.likely_misreading(self.stress.problem)
    }
}
