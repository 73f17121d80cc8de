//! The queries that build and run the user's program. Each save of the program makes different
//! queries, which cancel the queries of the previous save.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::largest_answer::LargestAnswer;
use super::{exercise, problem, submission};
use crate::judge::inputs::Input;
use crate::judge::{
    Counterexample, JudgedRun, NoVerdict, OneRunDetails, Problem, Runner, Solution, StressReport,
    StressTest, TestCase,
};
use crate::playground::app::{BuildProgram, NoAnswer, Query, QueryContext, State};
use crate::puzzle::PuzzleKind;

/// How far the judging of the user's program has got, with the results so far.
pub enum JudgingStatus {
    /// There is nothing to judge. Either no program has been chosen, or a coding exercise is still
    /// showing its task.
    Unnamed,
    /// The user supplied an output instead of a program. This holds the result of checking it.
    Given(Arc<OneRunDetails>),
    Building,
    Halted(NoVerdict),
    Judged {
        typed: TypedPuzzleRun,
        tested: Option<StressResult>,
    },
}

/// The status of the program's run on the puzzle that the user typed.
pub enum TypedPuzzleRun {
    OutsideTheSizes,
    Running,
    Ran(Arc<OneRunDetails>),
}

/// The results of the stress test so far, with a summary of any failure that is ready to display.
#[derive(Clone)]
pub struct StressResult {
    pub report: Arc<StressReport>,
    pub failure: Option<Arc<OneRunDetails>>,
    pub largest_answer: Option<Arc<LargestAnswer>>,
}

impl JudgingStatus {
    pub fn report(&self) -> Option<&StressReport> {
        match self {
            Self::Judged { tested: Some(tested), .. } => Some(&tested.report),
            _ => None,
        }
    }

    /// Returns the failure to show, if any. A failure that the stress test found takes priority
    /// over a failure on the typed puzzle.
    pub fn failure(&self) -> Option<&Arc<OneRunDetails>> {
        match self {
            Self::Judged { tested: Some(StressResult { failure: Some(run), .. }), .. } => Some(run),
            Self::Judged { typed: TypedPuzzleRun::Ran(run), .. } | Self::Given(run) => {
                Some(run).filter(|run| run.failure.is_some())
            }
            _ => None,
        }
    }

    pub fn largest_answer(&self) -> Option<&Arc<LargestAnswer>> {
        match self {
            Self::Judged { tested: Some(tested), .. } if self.has_passed() => {
                tested.largest_answer.as_ref()
            }
            _ => None,
        }
    }

    pub fn has_passed(&self) -> bool {
        let is_waiting = matches!(self, Self::Judged { typed: TypedPuzzleRun::Running, .. });
        !is_waiting
            && self.failure().is_none()
            && self.report().is_some_and(StressReport::has_passed)
    }
}

/// An `Arc` that is compared by pointer: two of these are equal only if they share the same value.
struct ByIdentity<T: ?Sized>(Arc<T>);

impl<T: ?Sized> Clone for ByIdentity<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for ByIdentity<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn is_cancelled<'a, A>(running: &QueryContext<'a, A>) -> impl Fn() -> bool + Sync + use<'a, A> {
    let flag = running.cancelled;
    move || flag.load(Ordering::Relaxed)
}

/// A query that builds the user's program. A different count of saves forces a new build.
#[derive(Clone)]
struct BuildSolution {
    solution: Solution,
    saves: u64,
    build: BuildProgram,
}

impl PartialEq for BuildSolution {
    fn eq(&self, other: &Self) -> bool {
        self.solution == other.solution && self.saves == other.saves
    }
}

impl Query for BuildSolution {
    type Answer = Result<Arc<dyn Runner>, NoVerdict>;
    const RUNS_PROGRAMS: bool = true;

    fn answer(&self, running: &QueryContext<Self::Answer>) -> Self::Answer {
        (self.build)(&self.solution, &is_cancelled(running)).map(Arc::from)
    }
}

/// A query that runs the built program on one input, and judges its output.
#[derive(Clone, PartialEq)]
struct RunOnce {
    program: ByIdentity<dyn Runner>,
    problem: Problem,
    case: TestCase,
}

impl Query for RunOnce {
    type Answer = Result<Arc<OneRunDetails>, NoVerdict>;
    const RUNS_PROGRAMS: bool = true;

    fn answer(&self, running: &QueryContext<Self::Answer>) -> Self::Answer {
        let trial = JudgedRun::run(
            &*self.program.0,
            &self.problem,
            self.case.clone(),
            &is_cancelled(running),
        )?;
        Ok(Arc::new(trial.summary(self.problem.format)))
    }
}

/// A query that judges an output that the user supplied, without running any program.
#[derive(Clone, PartialEq)]
struct CheckOutput {
    problem: Problem,
    case: TestCase,
    output: String,
}

impl Query for CheckOutput {
    type Answer = OneRunDetails;

    fn answer(&self, _: &QueryContext<OneRunDetails>) -> OneRunDetails {
        JudgedRun::of_output(self.case.clone(), self.output.clone()).summary(self.problem.format)
    }
}

/// A query that runs the built program on many inputs, and shrinks the first input that fails.
#[derive(Clone, PartialEq)]
struct RunStressTest {
    program: ByIdentity<dyn Runner>,
    problem: Problem,
    failures: ByIdentity<Mutex<Vec<(Problem, Input)>>>,
    wants_largest_answer: bool,
}

impl RunStressTest {
    fn failures(&self) -> MutexGuard<'_, Vec<(Problem, Input)>> {
        self.failures.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores a failing input so that later stress tests try it first. The input is put in front of
    /// `earlier`, which holds the failures that were found for earlier saves.
    fn remember(&self, failure: &Counterexample, earlier: &[(Problem, Input)]) {
        // Do not store an input that timed out. If it were tried first, the test would stop before
        // it had timed the smaller sizes that lead up to it.
        if failure.trial.has_timed_out() {
            return;
        }
        let input = Input { stage: failure.stage, case: failure.trial.case.clone() };
        let mut failures = earlier.to_vec();
        failures.retain(|(_, other)| other.case != input.case);
        failures.insert(0, (self.problem.clone(), input));
        *self.failures() = failures;
    }

    fn tested(&self, report: &StressReport) -> StressResult {
        let show = |failure: &Counterexample| Arc::new(failure.summary(self.problem.format));
        StressResult {
            failure: report.failure.as_ref().map(show),
            report: Arc::new(report.clone()),
            largest_answer: None,
        }
    }
}

impl Query for RunStressTest {
    type Answer = Result<StressResult, NoVerdict>;
    const RUNS_PROGRAMS: bool = true;

    fn answer(&self, running: &QueryContext<Self::Answer>) -> Self::Answer {
        let failures = self.failures().clone();
        let on_this_problem = failures.iter().filter(|(problem, _)| *problem == self.problem);
        let earlier: Vec<_> = on_this_problem.map(|(_, input)| input.clone()).collect();
        let last_stage = Cell::new(None);
        let progress = |report: &StressReport| {
            // Store the failure even if it is not fully shrunk yet, because the next save may
            // cancel this query before the shrinking ends.
            if let Some(failure) = &report.failure {
                self.remember(failure, &failures);
            }
            // Most progress reports are rate-limited. The first report, and any change in the
            // status of a failure, is shown at once, because the next report may take a long time.
            let stage = report.failure.as_ref().map(|failure| failure.shrinking);
            if last_stage.get() == Some(stage) {
                running.report(|| Ok(self.tested(report)));
            } else {
                running.report_now(Ok(self.tested(report)));
            }
            last_stage.set(Some(stage));
        };
        let stress = StressTest {
            problem: &self.problem,
            program: &*self.program.0,
            runs: None,
            seed: crate::seeded::fresh_seed(),
            earlier: &earlier,
            cancelled: &is_cancelled(running),
            progress: &progress,
        };
        let mut tested = self.tested(&stress.run()?);
        if self.wants_largest_answer && tested.report.has_passed() {
            tested.largest_answer =
                LargestAnswer::by(stress.program, stress.problem, stress.cancelled).map(Arc::new);
        }
        Ok(tested)
    }
}

pub fn status(state: &State) -> Result<JudgingStatus, NoAnswer> {
    let submission = submission(state);
    let problem = problem(state)?;
    let case = state.page().case(state.half());
    let solution = if exercise::is_waiting(state) { None } else { submission.solution.clone() };
    let Some(solution) = solution else {
        return match submission.output.clone().filter(|(input, _)| *input == case) {
            Some((_, output)) => {
                state.ask(CheckOutput { problem, case, output }).map(JudgingStatus::Given)
            }
            None => Ok(JudgingStatus::Unnamed),
        };
    };
    let build = state.environment.build_program.ok_or("No program can be run here.")?;
    let program = match state.ask(BuildSolution { solution, saves: submission.saves, build }) {
        Ok(built) => Result::clone(&built),
        Err(NoAnswer::Pending) => return Ok(JudgingStatus::Building),
        Err(reason) => return Err(reason),
    };
    let judged = program.and_then(|program| judged(state, ByIdentity(program), problem, case));
    Ok(judged.unwrap_or_else(JudgingStatus::Halted))
}

/// Starts the run on the typed puzzle and the stress test, and returns their results so far. They
/// run at the same time, so that neither waits for the other.
fn judged(
    state: &State,
    program: ByIdentity<dyn Runner>,
    problem: Problem,
    case: TestCase,
) -> Result<JudgingStatus, NoVerdict> {
    let mut typed = TypedPuzzleRun::OutsideTheSizes;
    if problem.admits(&case) && state.page_rules().has_inputs {
        typed =
            match state.ask(RunOnce { program: program.clone(), problem: problem.clone(), case }) {
                Ok(run) => TypedPuzzleRun::Ran(Result::clone(&run)?),
                Err(_) => TypedPuzzleRun::Running,
            };
    }
    let failures = ByIdentity(Arc::clone(&submission(state).failures));
    let wants_largest_answer = problem.kind == PuzzleKind::Chain && exercise::task(state).is_some();
    let tested = state.ask(RunStressTest { program, problem, failures, wants_largest_answer }).ok();
    Ok(JudgingStatus::Judged {
        typed,
        tested: tested.map(|tested| Result::clone(&tested)).transpose()?,
    })
}
