//! Runs a solution on many inputs until it fails, and then finds a small input on which it fails in
//! the same way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::batch::until_failure;
use super::diagnosis::Diagnosis;
use super::inputs::{Input, InputPlan, InputStage, TOO_MANY_FOR_RECURSION, every_small_lock};
use super::meter::room_for_programs;
use super::misreading::ObservedOutputs;
use super::report::StageCount;
use super::times::TimesBySize;
use super::{
    CancelCheck, Counterexample, JudgedRun, NoVerdict, Problem, RunEnding, RunLimits, Runner,
    SanitizerStatus, ShrinkStatus, StressReport, TestCase,
};
use crate::text::printable;

/// The number of random inputs that are generated at a time.
const BATCH: usize = 200;
/// The total time allowed for the large random inputs and the locks of four discs.
const EXTRA_TIME: Duration = Duration::from_secs(20);
/// A program counts as slow if an early run, such as the sample, takes more than the time limit
/// divided by this number.
const SLOW_SHARE: u32 = 16;

/// The settings of one stress test: the problem, the program to test, and the callbacks.
pub struct StressTest<'a> {
    pub problem: &'a Problem,
    pub program: &'a dyn Runner,
    /// The number of inputs to run. `None` means all the fixed inputs, and the usual random ones as
    /// far as time allows.
    pub runs: Option<usize>,
    pub seed: u64,
    /// Inputs that failed in earlier tests. They are run first.
    pub earlier: &'a [Input],
    pub cancelled: CancelCheck<'a>,
    /// A callback that is called whenever the report changes.
    pub progress: &'a dyn Fn(&StressReport),
}

/// The state of a stress test that is running.
struct StressRun<'a> {
    stress: &'a StressTest<'a>,
    report: StressReport,
    workers: usize,
    evidence: ObservedOutputs,
    times: TimesBySize,
    /// The unused part of [`EXTRA_TIME`]. It is `None` until the extra runs begin, and stays `None`
    /// if the user chose the number of runs.
    time_left: Option<Duration>,
}

impl StressTest<'_> {
    /// Runs the stress test and returns its report. If the test is cancelled after a failure was
    /// found, the report is still returned. If it is cancelled earlier, the result is
    /// [`NoVerdict::Interrupted`].
    pub fn run(&self) -> Result<StressReport, NoVerdict> {
        let plan = InputPlan::new(self.problem, self.runs, self.seed);
        let mut test = StressRun::new(self, &plan);
        let has_halted = AtomicBool::new(false);
        let is_unwanted = || (self.cancelled)() || has_halted.load(Ordering::Relaxed);
        thread::scope(|scope| {
            let Self { program, .. } = *self;
            // Building with sanitizers takes about as long as all the runs, so do both at the same
            // time.
            let sanitized = scope.spawn(move || program.with_sanitizers(&is_unwanted));
            test.run(&plan).inspect_err(|_| has_halted.store(true, Ordering::Relaxed))?;
            Diagnosis { stress: self, report: &mut test.report, evidence: &mut test.evidence }
                .run();
            if program.has_sanitizers() {
                let outcome = match sanitized.join().ok().flatten() {
                    Some(sanitized) => test.sanitize(&*sanitized, &plan),
                    None => SanitizerStatus::NotRun("the compiler has no sanitizers".to_owned()),
                };
                test.report.sanitizers = Some(outcome);
            }
            Ok(())
        })?;
        if (self.cancelled)() && test.report.failure.is_none() {
            return Err(NoVerdict::Interrupted);
        }
        Ok(StressReport { is_finished: true, ..test.report })
    }

    pub(super) fn trial(&self, case: &TestCase) -> Result<JudgedRun, NoVerdict> {
        JudgedRun::run(self.program, self.problem, case.clone(), self.cancelled)
    }
}

impl<'a> StressRun<'a> {
    fn new(stress: &'a StressTest, plan: &InputPlan) -> Self {
        let StressTest { program, problem, earlier, .. } = *stress;
        let tally = |stage| {
            let earlier = earlier.iter().filter(|input| input.stage == stage).count();
            StageCount { stage, passed: 0, all: earlier + plan.count(stage) }
        };
        let report = StressReport {
            tallies: InputStage::ALL.map(tally),
            slowest: Duration::ZERO,
            megabytes: 0,
            failure: None,
            defects: program.warnings(),
            sanitizers: program.has_sanitizers().then_some(SanitizerStatus::Pending),
            wanted_runs: plan.wanted_runs,
            large_random: 0,
            has_tried_small_locks: false,
            is_finished: false,
        };
        let workers = if program.can_run_side_by_side() {
            room_for_programs(problem.allowance.megabytes)
        } else {
            1
        };
        (stress.progress)(&report);
        Self {
            stress,
            report,
            workers,
            evidence: ObservedOutputs::default(),
            times: TimesBySize::default(),
            time_left: None,
        }
    }

    /// Runs the inputs in order, up to the first that fails.
    fn run(&mut self, plan: &InputPlan) -> Result<(), NoVerdict> {
        let is_growing = |input: &Input| {
            input.stage == InputStage::Largest && input.case.size() <= TOO_MANY_FOR_RECURSION
        };
        let (growing, rest): (Vec<_>, Vec<_>) = plan.chosen.iter().cloned().partition(is_growing);
        let (sample, rest) = rest.split_at(plan.count(InputStage::Sample));
        let (small, large) = rest.split_at(plan.count(InputStage::Exhaustive));
        self.batch(self.stress.earlier, self.workers)?;
        self.batch(sample, 1)?;
        if self.report.failure.as_ref().is_some_and(|failure| failure.trial.has_timed_out()) {
            self.time_smaller(small)?;
        }

        // A slow program would take minutes on the small inputs, only to time out on a slightly
        // larger one. So run the growing sizes first for such a program.
        let is_slow = self.report.slowest > self.stress.problem.allowance.time / SLOW_SHARE;
        let mut batches = [(small, self.workers), (&growing[..], 1)];
        if is_slow {
            batches.reverse();
        }
        for (inputs, workers) in batches {
            self.batch(inputs, workers)?;
        }
        self.batch(large, self.workers)?;
        self.run_random(plan.small_random())?;
        self.run_extra(plan)
    }

    /// Runs the extra inputs: the large random ones, and then every lock of four discs if there is
    /// time. Unless the user has set the number of runs, a slow program gets only as many as fit in
    /// [`EXTRA_TIME`].
    fn run_extra(&mut self, plan: &InputPlan) -> Result<(), NoVerdict> {
        self.time_left = self.stress.runs.is_none().then_some(EXTRA_TIME);
        self.report.large_random = self.run_random(plan.large_random())?;
        let Some(time_left) = self.time_left.filter(|_| self.report.failure.is_none()) else {
            return Ok(());
        };
        let small_locks = every_small_lock(self.stress.problem);
        let inputs = small_locks.len();
        let time_each = (EXTRA_TIME - time_left) / self.report.large_random.max(1) as u32;
        if inputs > 0 && time_each * inputs as u32 <= time_left {
            self.report.tallies[InputStage::Random as usize].all += inputs;
            self.report.has_tried_small_locks = self.run_random(small_locks.into_iter())? == inputs;
        }
        if self.report.failure.is_none() {
            let StageCount { all, passed, .. } =
                &mut self.report.tallies[InputStage::Random as usize];
            *all = *passed;
        }
        Ok(())
    }

    /// Runs `cases` as part of the random stage, until one fails or time runs out. Returns how many
    /// passed.
    fn run_random(&mut self, cases: impl Iterator<Item = TestCase>) -> Result<usize, NoVerdict> {
        let before = self.report.passed();
        let mut inputs = cases.map(|case| Input { stage: InputStage::Random, case }).peekable();
        while self.report.failure.is_none() && self.has_time() && inputs.peek().is_some() {
            self.batch(&Vec::from_iter(inputs.by_ref().take(BATCH)), self.workers)?;
        }
        Ok(self.report.passed() - before)
    }

    fn has_time(&self) -> bool {
        self.time_left != Some(Duration::ZERO)
    }

    /// Runs one input of each smaller size, after the sample or an earlier failing input has timed
    /// out. This gives the report some times to compare with the timeout.
    fn time_smaller(&mut self, small: &[Input]) -> Result<(), NoVerdict> {
        let Some(Counterexample { trial, stage, .. }) = self.report.failure.take() else {
            return Ok(());
        };
        let by_size = small.chunk_by(|one, other| one.case.size() == other.case.size());
        let mut smaller: Vec<Input> =
            by_size.filter_map(|same_size| same_size.last().cloned()).collect();
        smaller.retain(|input| input.case.size() < trial.case.size());
        self.batch(&smaller, 1)?;
        if self.report.failure.is_none() {
            self.fail(stage, trial);
        }
        Ok(())
    }

    fn batch(&mut self, inputs: &[Input], workers: usize) -> Result<(), NoVerdict> {
        if self.report.failure.is_some() {
            return Ok(());
        }
        let StressTest { program, problem, cancelled, .. } = *self.stress;
        let passed = |input: &Input, trial| self.pass(input, trial);
        match until_failure(program, problem, inputs, workers, cancelled, passed)? {
            // Parallel runs can slow each other down. So run the input that timed out again by
            // itself, and use only one worker from now on.
            Some((index, trial)) if trial.has_timed_out() && workers > 1 => {
                self.workers = 1;
                return self.batch(&inputs[index..], 1);
            }
            Some((index, trial)) => self.fail(inputs[index].stage, trial),
            None => {}
        }
        Ok(())
    }

    /// Records a run that passed. Returns whether there is time for another run.
    fn pass(&mut self, input: &Input, trial: JudgedRun) -> bool {
        let waited = trial.run.wall_time / self.workers as u32;
        self.time_left = self.time_left.map(|left| left.saturating_sub(waited));
        self.report.tallies[input.stage as usize].passed += 1;
        self.report.slowest = self.report.slowest.max(trial.run.time);
        self.report.megabytes = self.report.megabytes.max(trial.run.megabytes);
        self.times.add(&trial);
        self.evidence.add(&trial);
        (self.stress.progress)(&self.report);
        self.has_time()
    }

    fn fail(&mut self, stage: InputStage, trial: JudgedRun) {
        let problem = self.stress.problem;
        let size = trial.case.size();
        // If a small input times out although others of that size have passed, the cause is an
        // infinite loop and not the size.
        let is_too_large =
            trial.has_timed_out() && (stage == InputStage::Largest || self.times.largest() < size);
        let times = if is_too_large { self.times.below(size) } else { None };
        let meaning =
            |times: &TimesBySize| times.meaning(problem.kind, size, problem.allowance.time);
        self.evidence.add(&trial);
        self.report.failure = Some(Counterexample {
            stage,
            run: self.report.passed() + 1,
            original: trial.case.clone(),
            shrinking: ShrinkStatus::UnderWay,
            reasons: times.iter().map(meaning).collect(),
            times,
            trial,
        });
        (self.stress.progress)(&self.report);
    }

    /// Runs the build with sanitizers on the failing input, if there is one, and on a few small and
    /// large inputs. Returns what the sanitizers found.
    fn sanitize(&mut self, sanitized: &dyn Runner, plan: &InputPlan) -> SanitizerStatus {
        let StressTest { problem, cancelled, .. } = *self.stress;
        // Sanitizers make a program slower and make it use more memory. So allow more memory, and
        // do not count exceeding either limit as a failure.
        let allowance =
            RunLimits { megabytes: problem.allowance.megabytes.max(1024), ..problem.allowance };
        let failure = self.report.failure.as_ref().map(|failure| &failure.trial);
        let too_slow = failure.filter(|trial| trial.has_timed_out()).map(|trial| trial.case.size());
        let failing = failure.map(|trial| trial.case.clone());
        let is_quick = |case: &&TestCase| too_slow.is_none_or(|size| case.size() < size);
        let mut outcome = SanitizerStatus::NotRun("no run ended in time".to_owned());
        for case in failing.iter().chain(plan.few()).filter(is_quick) {
            let Ok(run) = sanitized.run(&case.judge_input(problem.format), allowance, cancelled)
            else {
                return SanitizerStatus::NotRun("the sanitized build could not be run".to_owned());
            };
            if let Some(defect) = run.defect {
                self.report.defects.retain(|warning| !warning.is_at_the_place_of(&defect));
                self.report.defects.insert(0, defect);
                return SanitizerStatus::Found;
            }
            match (SanitizerStatus::clean(&run), run.ending) {
                (Some(clean), _) => outcome = clean,
                (None, RunEnding::Exited(status)) => {
                    let said = run.stderr.lines().next().map_or(status.to_string(), str::to_owned);
                    return SanitizerStatus::NotRun(format!(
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
