//! Runs a solution until it fails, then finds a small input on which it fails the same way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::batch::until_failure;
use super::inputs::{Input, Plan, Stage};
use super::inquiry::Inquiry;
use super::meter::room_for_programs;
use super::misreading::Evidence;
use super::report::Tally;
use super::{
    Allowance, Cancelled, Case, Counterexample, Ending, Halt, Problem, Report, Runner, Sanitizers,
    Shrinking, Trial,
};
use crate::text::printable;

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
struct Test<'a> {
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
        let mut test = Test::new(self, &plan);
        let has_halted = AtomicBool::new(false);
        let is_unwanted = || (self.cancelled)() || has_halted.load(Ordering::Relaxed);
        thread::scope(|scope| {
            let Self { program, .. } = *self;
            // It takes as long to build as all the runs take, so the two overlap.
            let sanitized = scope.spawn(move || program.with_sanitizers(&is_unwanted));
            test.run(&plan).inspect_err(|_| has_halted.store(true, Ordering::Relaxed))?;
            Inquiry { stress: self, report: &mut test.report, evidence: &mut test.evidence }.run();
            if program.has_sanitizers() {
                let outcome = match sanitized.join().ok().flatten() {
                    Some(sanitized) => test.sanitize(&*sanitized, &plan),
                    None => Sanitizers::NotRun("the compiler has no sanitizers".to_owned()),
                };
                test.report.sanitizers = Some(outcome);
            }
            Ok(())
        })?;
        if (self.cancelled)() && test.report.failure.is_none() {
            return Err(Halt::Interrupted);
        }
        Ok(Report { is_finished: true, ..test.report })
    }

    pub(super) fn trial(&self, case: &Case) -> Result<Trial, Halt> {
        Trial::run(self.program, self.problem, case.clone(), self.cancelled)
    }
}

impl<'a> Test<'a> {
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
            sanitizers: program.has_sanitizers().then_some(Sanitizers::Pending),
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
    fn run(&mut self, plan: &Plan) -> Result<(), Halt> {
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
            is_smallest: self.stress.problem.is_least(&trial.case),
            reasons: Vec::new(),
            growth,

            trial,
        });
        (self.stress.progress)(&self.report);
    }

    /// Runs the sanitized build on the failure, and on a few small and largest inputs.
    fn sanitize(&mut self, sanitized: &dyn Runner, plan: &Plan) -> Sanitizers {
        let Stress { problem, cancelled, .. } = *self.stress;
        // The checks make a program slower and larger. Running out of either proves nothing.
        let allowance =
            Allowance { megabytes: problem.allowance.megabytes.max(1024), ..problem.allowance };
        let failure = self.report.failure.as_ref().filter(|failure| failure.growth.is_empty());
        let failing = failure.map(|failure| failure.trial.case.clone());
        let mut outcome = Sanitizers::NotRun("no run ended in time".to_owned());
        for case in failing.iter().chain(plan.few()) {
            let Ok(run) = sanitized.run(&case.judge_input(problem.format), allowance, cancelled)
            else {
                return Sanitizers::NotRun("the sanitized build could not be run".to_owned());
            };
            if let Some(defect) = run.defect {
                self.report.defects.retain(|warning| !warning.is_at_the_place_of(&defect));
                self.report.defects.insert(0, defect);
                return Sanitizers::Found;
            }
            match (Sanitizers::clean(&run), run.ending) {
                (Some(clean), _) => outcome = clean,
                (None, Ending::Exited(status)) => {
                    let said = run.stderr.lines().next().map_or(status.to_string(), str::to_owned);
                    return Sanitizers::NotRun(format!(
                        "the sanitized build stopped: {}",
                        printable(&said)
                    ));
                }
                (None, _) => break,
            }
        }
        outcome
    }
}
