//! The `lockchain stress` subcommand, which looks for a small input on which a solution fails.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::console::{
    EarlyExit, ensure_not_an_input, print_notice, print_stderr, print_verdict, save,
};
use super::failure::{defect_lines, explain};
use super::flags::{RuleArgs, SolutionArgs};
use crate::judge::{NoVerdict, Problem, Solution, StressReport, StressTest};
use crate::seeded::fresh_seed;
use crate::text::{count, joined, lines_around};

pub const EXAMPLES: &str =
    "Exit codes: 0 all passed, 1 a counterexample, 2 a bad call or build, 130 interrupted.

Examples:
  lockchain stress chain --runs 50 -- lockchain chain
  lockchain stress lock --judge cf-540a --runs 50 -- lockchain lock --span 1 --clicks 1
  lockchain stress lock --seed 1 --save failing.txt -- lockchain lock --solver greedy";
pub const HOW_TO_NAME: &str = "Name a source file, or a command after --, as in: lockchain stress lock -- python3 solution.py";

const INTERRUPTED: u8 = 130;

// The arguments of `lockchain stress`.
#[derive(Args)]
pub struct StressArgs {
    #[command(flatten)]
    solution: SolutionArgs,
    /// How many inputs to try [default: every fixed input, and as many others as take 20 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The same seed tries the same inputs [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the counterexample's judge input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl StressArgs {
    pub fn run(self) -> Result<ExitCode, EarlyExit> {
        let solution =
            self.solution.solution().ok_or_else(|| EarlyExit::Refused(HOW_TO_NAME.to_owned()))?;
        ensure_not_an_input(self.save.as_deref(), solution.files().iter().map(|file| &**file))?;
        let problem = self.rules.problem(self.solution.puzzle, self.solution.limits())?;
        let problem = problem.for_solution(&solution);
        let interrupted = catch_interrupts()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);

        match self.test(&solution, &problem, seed, &interrupted) {
            Ok(report) if report.has_passed() => tell_of_pass(&report, &problem, seed)?,
            Ok(report) => {
                self.tell_of_failure(&report, &problem, seed)?;
                let is_interrupted = interrupted.load(Ordering::Relaxed);
                return Ok(if is_interrupted { INTERRUPTED.into() } else { ExitCode::FAILURE });
            }
            Err(NoVerdict::CannotRun(reason) | NoVerdict::TempDirFailed(reason)) => {
                return Err(EarlyExit::Refused(reason));
            }
            Err(NoVerdict::DoesNotCompile(message)) => {
                print_stderr(&lines_around(&message, 60, 0));
                return Err(EarlyExit::Refused(format!("{} does not compile", solution.name())));
            }
            Err(NoVerdict::Interrupted) => {
                print_notice(&format!("interrupted; the seed was {seed}"));
                return Ok(INTERRUPTED.into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn test(
        &self,
        solution: &Solution,
        problem: &Problem,
        seed: u64,
        interrupted: &AtomicBool,
    ) -> Result<StressReport, NoVerdict> {
        let cancelled = &|| interrupted.load(Ordering::Relaxed);
        let progress = StressProgress::start();
        let program = &*solution.build(cancelled)?;
        let runs = self.runs.map(|runs| runs as usize);
        let progress = &|report: &StressReport| progress.show(report);
        StressTest { problem, program, runs, seed, earlier: &[], cancelled, progress }.run()
    }

    fn tell_of_failure(
        &self,
        report: &StressReport,
        problem: &Problem,
        seed: u64,
    ) -> Result<(), EarlyExit> {
        let Some(failure) = &report.failure else { return Ok(()) };
        print_verdict(&explain(report, failure, problem, seed))?;
        if let Some(path) = &self.save {
            save(path, &failure.trial.case.judge_input(problem.format))?;
            print_notice(&format!("saved the input as {}", path.display()));
        }
        Ok(())
    }
}

/// Reports that the solution passed. The verdict goes to stdout, and the details go to stderr.
fn tell_of_pass(report: &StressReport, problem: &Problem, seed: u64) -> Result<(), EarlyExit> {
    print_verdict(&format!("passed: {}, seed {seed}\n", count(report.runs(), "input")))?;
    if let Some(wanted) = report.wanted_runs {
        print_notice(&format!(
            "some of the fixed cases were left out; --runs {wanted} tries them all"
        ));
    }
    if let Some(unchecked) = report.unchecked() {
        print_notice(&unchecked);
    }
    for defect in &report.defects {
        print_stderr(&format!("warning: {}", defect_lines(defect)));
    }
    print_stderr(&report.evidence(problem).join("\n"));
    Ok(())
}

/// Shows the progress of a stress test. It draws a progress bar if stderr is a terminal, and prints
/// a message as soon as the first failure is found.
struct StressProgress {
    bar: ProgressBar,
    has_announced: Cell<bool>,
}

impl StressProgress {
    fn start() -> Self {
        let bar = ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear);
        if let Ok(style) = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {msg}") {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_message("building");
        Self { bar, has_announced: Cell::new(false) }
    }

    fn show(&self, report: &StressReport) {
        self.bar.set_length(report.runs() as u64);
        self.bar.set_position(report.passed() as u64);
        let Some(failure) = &report.failure else {
            return self.bar.set_message("testing");
        };
        let size = failure.trial.case.size_in_words();
        if !self.has_announced.replace(true) {
            let verdict = joined(&failure.trial.failure, "");
            let news = format!("failed on {size} ({verdict}); looking for the cause");
            self.bar.suspend(|| print_notice(&news));
        }
        self.bar.set_message(format!("now {size}; Ctrl-C prints the smallest so far"));
    }
}

/// Catches Ctrl-C and the other termination signals, and returns a flag that they set.
///
/// The solution runs in its own process group, so it does not get the terminal's signals. We must
/// keep running long enough to kill it.
fn catch_interrupts() -> Result<Arc<AtomicBool>, EarlyExit> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]);
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))
            .map_err(|error| EarlyExit::Refused(format!("cannot catch Ctrl-C: {error}")))?;
    }
    Ok(interrupted)
}
