//! Runs a solution until it fails, then finds a small input on which it fails the same way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::batch::until_failure;
use super::inputs::{Input, Plan, Stage};
use super::meter::room_for_programs;
use super::misreading::{Evidence, probes};
use super::report::Tally;
use super::shrink::shrink;
use super::{
    Allowance, Cancelled, Case, Cause, Check, Counterexample, Halt, Problem, Report, Runner,
    Shrinking, Trial,
};
use crate::puzzle::generate::ChainShape;

const SHRINK_RUNS: usize = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// Each takes the whole limit to confirm.
const SHRINK_TIMEOUTS: usize = 2;
/// So many random inputs are made at a time.
const BATCH: usize = 200;

pub struct Stress<'a> {
    pub problem: &'a Problem,
    pub program: &'a dyn Runner,
    /// With none, as many as the rules need.
    pub runs: Option<usize>,
    pub seed: u64,
    /// Inputs to try before the runs: those that failed before.
    pub earlier: &'a [Input],
    pub cancelled: Cancelled<'a>,
    /// Hears of every change to the report.
    pub progress: &'a dyn Fn(&Report),
}

/// A stress test under way.
struct Hunt<'a> {
    stress: &'a Stress<'a>,
    report: Report,
    workers: usize,
    evidence: Evidence,
    /// The time of each input that was larger than any before it.
    growth: Vec<(String, Duration)>,
}

impl Stress<'_> {
    /// Being cancelled is an error only while there is no failure to report.
    pub fn run(&self) -> Result<Report, Halt> {
        let plan = Plan::new(self.problem, self.runs, self.seed);
        let mut hunt = Hunt::new(self, &plan);
        let has_halted = AtomicBool::new(false);
        let is_unwanted = || (self.cancelled)() || has_halted.load(Ordering::Relaxed);
        thread::scope(|scope| {
            let Self { program, .. } = *self;
            // It takes as long to build as all the runs take, so the two overlap.
            let sanitized = scope.spawn(move || program.with_sanitizers(&is_unwanted));
            hunt.test(&plan).inspect_err(|_| has_halted.store(true, Ordering::Relaxed))?;
            hunt.investigate();
            hunt.sanitize(sanitized.join().ok().flatten().as_deref(), &plan);
            Ok(())
        })?;
        if (self.cancelled)() && hunt.report.failure.is_none() {
            return Err(Halt::Interrupted);
        }
        Ok(Report { is_finished: true, ..hunt.report })
    }

    fn trial(&self, case: &Case) -> Result<Trial, Halt> {
        Trial::run(self.program, self.problem, case.clone(), self.cancelled)
    }
}

impl<'a> Hunt<'a> {
    fn new(stress: &'a Stress, plan: &Plan) -> Self {
        let Stress { program, problem, earlier, .. } = *stress;
        let tally = |stage| {
            let earlier = earlier.iter().filter(|input| input.stage == stage).count();
            Tally { stage, passed: 0, all: earlier + plan.count(stage) }
        };
        let report = Report {
            tallies: Stage::ALL.map(tally),
            slowest: Duration::ZERO,
            failure: None,
            defects: program.warnings(),
            sanitizers: program.has_sanitizers().then_some(Check::Untried),
            wanted_runs: plan.wanted_runs,
            is_finished: false,
        };
        let workers = if program.can_run_side_by_side() {
            room_for_programs(problem.allowance.megabytes)
        } else {
            1
        };
        (stress.progress)(&report);
        Self { stress, report, workers, evidence: Evidence::default(), growth: Vec::new() }
    }

    /// Runs the inputs in order, up to the first that fails.
    fn test(&mut self, plan: &Plan) -> Result<(), Halt> {
        let (small, large) = plan.chosen.split_at(plan.chosen.len() - plan.count(Stage::Largest));
        self.side_by_side(self.stress.earlier)?;
        self.side_by_side(small)?;
        // The first input of each size runs alone, so that its time is true.
        let by_size = || large.chunk_by(|one, other| one.case.size() == other.case.size());
        for same_size in by_size() {
            self.time(&same_size[0])?;
        }
        self.side_by_side(
            &by_size().flat_map(|same_size| &same_size[1..]).cloned().collect::<Vec<_>>(),
        )?;

        let mut random = plan.random().peekable();
        while random.peek().is_some() && self.report.failure.is_none() {
            self.side_by_side(&random.by_ref().take(BATCH).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn time(&mut self, input: &Input) -> Result<(), Halt> {
        if self.report.failure.is_some() {
            return Ok(());
        }
        let trial = self.stress.trial(&input.case)?;
        if trial.failure.is_none() {
            self.growth.push((input.case.size_in_words(), trial.time));
            self.pass(input, trial);
        } else {
            let growth = if trial.has_timed_out() { self.growth.clone() } else { Vec::new() };
            self.fail(input, trial, growth);
        }
        Ok(())
    }

    fn side_by_side(&mut self, inputs: &[Input]) -> Result<(), Halt> {
        if self.report.failure.is_some() {
            return Ok(());
        }
        let Stress { program, problem, cancelled, .. } = *self.stress;
        let workers = self.workers;
        let passed = |input: &Input, trial| self.pass(input, trial);
        match until_failure(program, problem, inputs, workers, cancelled, passed)? {
            // Programs that share a core slow each other down, so this one gets it to itself.
            Some((index, trial)) if trial.has_timed_out() && workers > 1 => {
                self.workers = 1;
                return self.side_by_side(&inputs[index..]);
            }
            Some((index, trial)) => self.fail(&inputs[index], trial, Vec::new()),
            None => {}
        }
        Ok(())
    }

    fn pass(&mut self, input: &Input, trial: Trial) {
        self.report.tallies[input.stage as usize].passed += 1;
        self.report.slowest = self.report.slowest.max(trial.time);
        self.evidence.add(&trial);
        (self.stress.progress)(&self.report);
    }

    fn fail(&mut self, input: &Input, trial: Trial, growth: Vec<(String, Duration)>) {
        self.evidence.add(&trial);
        self.report.failure = Some(Counterexample {
            stage: input.stage,
            run: self.report.passed() + 1,
            original: input.case.clone(),
            // A smaller input would only pass, after a long wait.
            shrinking: if growth.is_empty() { Shrinking::UnderWay } else { Shrinking::Finished },
            is_smallest: self.is_smallest(&trial.case),
            cause: None,
            growth,
            likelihood: None,
            trial,
        });
        (self.stress.progress)(&self.report);
    }

    fn is_smallest(&self, case: &Case) -> bool {
        case.size() == *self.stress.problem.sizes.start()
    }

    /// Shrinks the failure, and looks for its cause.
    fn investigate(&mut self) {
        let Some(mut failure) = self.report.failure.clone() else { return };
        if failure.shrinking == Shrinking::UnderWay {
            failure.shrinking = self.shrink(&mut failure);
        }
        // Any lengths do for a staircase, so outward's rule would explain nothing.
        let has_a_rule = self.stress.problem.shape != Some(ChainShape::Staircase);
        if failure.shrinking != Shrinking::Interrupted && failure.growth.is_empty() && has_a_rule {
            let in_size = Cause::in_size(&failure.trial, self.stress.problem);
            failure.cause = in_size.or_else(|| Cause::of(&failure.trial));
        }
        if failure.trial.mistake().is_some()
            && self.evidence.likelihood(self.stress.problem).is_some()
        {
            // A few small outputs fit many misreadings, so some more are gathered.
            for trial in probes(self.stress.problem).iter().flat_map(|case| self.stress.trial(case))
            {
                self.evidence.add(&trial);
            }
            failure.likelihood = self.evidence.likelihood(self.stress.problem);
        }
        self.report.failure = Some(failure);
        (self.stress.progress)(&self.report);
    }

    fn shrink(&mut self, failure: &mut Counterexample) -> Shrinking {
        let start = Instant::now();
        let mut runs = 0;
        let mut timeouts = 0;
        let outcome = shrink(failure.trial.case.clone(), |case| {
            if !self.stress.problem.admits(case) {
                return Ok(false);
            }
            if runs >= SHRINK_RUNS || timeouts >= SHRINK_TIMEOUTS || start.elapsed() > SHRINK_TIME {
                return Err(Shrinking::CutShort);
            }
            let trial = self.stress.trial(case).map_err(|halt| match halt {
                Halt::Interrupted => Shrinking::Interrupted,
                _ => Shrinking::CutShort,
            })?;
            runs += 1;
            timeouts += usize::from(trial.has_timed_out());
            self.evidence.add(&trial);
            let is_alike = trial.fails_like(&failure.trial);
            if is_alike {
                failure.is_smallest = self.is_smallest(case);
                failure.trial = trial;
                self.report.failure = Some(failure.clone());
                (self.stress.progress)(&self.report);
            }
            Ok(is_alike)
        });
        outcome.err().unwrap_or(Shrinking::Finished)
    }

    /// Runs the sanitized build on the failure, and on a few small and largest inputs.
    fn sanitize(&mut self, sanitized: Option<&dyn Runner>, plan: &Plan) {
        let Stress { problem, cancelled, .. } = *self.stress;
        let Some(sanitized) = sanitized.filter(|_| !cancelled()) else {
            self.report.sanitizers = self.report.sanitizers.map(|_| Check::Unavailable);
            return;
        };
        // The checks make a program slower and larger. Running out of either proves nothing.
        let allowance =
            Allowance { megabytes: problem.allowance.megabytes.max(1024), ..problem.allowance };
        let failure = self.report.failure.as_ref().filter(|failure| failure.growth.is_empty());
        let failing = failure.map(|failure| &failure.trial.case);
        let mut found = None;
        for case in failing.into_iter().chain(plan.few()) {
            let Ok(run) = sanitized.run(&case.judge_input(problem.format), allowance, cancelled)
            else {
                break;
            };
            found = run.defect;
            if found.is_some() || run.time >= allowance.time {
                break;
            }
        }
        self.report.sanitizers = Some(if found.is_some() { Check::Failed } else { Check::Passed });
        if let Some(defect) = found {
            self.report.defects.retain(|warning| !warning.is_at_the_place_of(&defect));
            self.report.defects.insert(0, defect);
        }
    }
}
