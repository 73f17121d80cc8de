//! Building and running the user's program, as queries. A newer save is a different query, and so
//! cancels the last.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::largest_answer::LargestAnswer;
use super::{exercise, problem, submission};
use crate::judge::inputs::Input;
use crate::judge::{
    Case, Counterexample, JudgedRun, NoVerdict, Problem, Report, RunSummary, Runner, Solution,
    StressTest,
};
use crate::playground::app::{BuildProgram, NoAnswer, Query, QueryContext, State};
use crate::puzzle::Kind;

pub enum JudgingStatus {
    /// Or a rung has yet to be begun.
    Unnamed,
    /// An output that was made elsewhere.
    Given(Arc<RunSummary>),
    Building,
    Halted(NoVerdict),
    Judged {
        typed: TypedPuzzleRun,
        tested: Option<StressResult>,
    },
}

/// The run on the typed puzzle.
pub enum TypedPuzzleRun {
    OutsideTheSizes,
    Running,
    Ran(Arc<RunSummary>),
}

/// The stress test so far, with its failure made ready to show.
#[derive(Clone)]
pub struct StressResult {
    pub report: Arc<Report>,
    pub failure: Option<Arc<RunSummary>>,
    pub largest_answer: Option<Arc<LargestAnswer>>,
}

impl JudgingStatus {
    pub fn report(&self) -> Option<&Report> {
        match self {
            Self::Judged { tested: Some(tested), .. } => Some(&tested.report),
            _ => None,
        }
    }

    /// The failure to lead with: the stress test's, or else the one on the typed puzzle.
    pub fn failure(&self) -> Option<&Arc<RunSummary>> {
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
        !is_waiting && self.failure().is_none() && self.report().is_some_and(Report::has_passed)
    }
}

/// Equal only to itself.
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

#[derive(Clone, PartialEq)]
struct RunOnce {
    program: ByIdentity<dyn Runner>,
    problem: Problem,
    case: Case,
}

impl Query for RunOnce {
    type Answer = Result<Arc<RunSummary>, NoVerdict>;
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

#[derive(Clone, PartialEq)]
struct CheckOutput {
    problem: Problem,
    case: Case,
    output: String,
}

impl Query for CheckOutput {
    type Answer = RunSummary;

    fn answer(&self, _: &QueryContext<RunSummary>) -> RunSummary {
        JudgedRun::of_output(self.case.clone(), self.output.clone()).summary(self.problem.format)
    }
}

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

    /// Puts it before those that `earlier` saves found.
    fn remember(&self, failure: &Counterexample, earlier: &[(Problem, Input)]) {
        // Tried first, a slow input would hide the sizes that lead up to it.
        if failure.trial.has_timed_out() {
            return;
        }
        let input = Input { stage: failure.stage, case: failure.trial.case.clone() };
        let mut failures = earlier.to_vec();
        failures.retain(|(_, other)| other.case != input.case);
        failures.insert(0, (self.problem.clone(), input));
        *self.failures() = failures;
    }

    fn tested(&self, report: &Report) -> StressResult {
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
        let progress = |report: &Report| {
            // It is kept before it is fully shrunk, since the next save may come first.
            if let Some(failure) = &report.failure {
                self.remember(failure, &failures);
            }
            // What comes next may be slow, so the first report and a change of stage show at once.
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

/// The typed puzzle and the stress test run together, so that neither waits for the other.
fn judged(
    state: &State,
    program: ByIdentity<dyn Runner>,
    problem: Problem,
    case: Case,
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
    let wants_largest_answer = problem.kind == Kind::Chain && exercise::task(state).is_some();
    let tested = state.ask(RunStressTest { program, problem, failures, wants_largest_answer }).ok();
    Ok(JudgingStatus::Judged {
        typed,
        tested: tested.map(|tested| Result::clone(&tested)).transpose()?,
    })
}
