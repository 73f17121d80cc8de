//! `lockchain stress`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::args::RuleArgs;
use super::console::{Stop, complain, print_verdict, save};
use super::exhibit::{exhibit, how_to_open, section};
use crate::judge::{Case, Counterexample, Failure, Halt, Program, Progress, Stress};
use crate::puzzle::Kind;
use crate::seeded::fresh_seed;
use crate::text::{count, joined, plainly, printable};
use crate::{chain, lock};

pub const EXAMPLES: &str =
    "Exit codes: 0 all passed, 1 a counterexample, 2 a bad call, 130 interrupted.

Examples:
  lockchain stress chain --runs 50 -- lockchain chain
  lockchain stress lock --seed 1 --save failing.txt -- lockchain lock --solver greedy";

const INTERRUPTED: u8 = 130;

#[derive(Args)]
pub struct StressArgs {
    /// Which puzzle the solution solves
    puzzle: Kind,
    /// How many inputs to try: edge cases, then random ones growing to the judge's limits
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The same seed tries the same inputs [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long one run may take; a fraction is fine
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// Write the counterexample's judge input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The solution and its arguments, run through no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0")
}

impl StressArgs {
    pub fn run(self) -> Result<ExitCode, Stop> {
        let mut words = self.command.iter().cloned();
        let program = Program {
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
            timeout: self.timeout,
        };
        let interrupted = catch_interrupts()?;
        let (runs, seed) = (self.runs as usize, self.seed.unwrap_or_else(fresh_seed));
        let stress = Stress {
            kind: self.puzzle,
            rules: self.rules.settings().rules()?,
            runs,
            seed,
            program: &program,
            interrupted: &interrupted,
        };

        // It draws only on a terminal.
        let bar = ProgressBar::new(self.runs.into());
        if let Ok(style) = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {msg}") {
            bar.set_style(style.progress_chars("=> "));
        }
        let outcome = stress.run(|progress| match progress {
            Progress::Testing { done, next } => {
                bar.set_position(done as u64);
                bar.set_message(next.size_in_words());
            }
            Progress::Shrinking(smallest) => bar.set_message(format!(
                "failed; shrinking, now {}",
                smallest.size_in_words()
            )),
        });
        bar.finish_and_clear();

        match outcome {
            Ok(None) => print_verdict(&format!("passed: {}, seed {seed}\n", count(runs, "input")))
                .map(|()| ExitCode::SUCCESS),
            Ok(Some(found)) => {
                print_verdict(&self.report(&found, seed))?;
                if let Some(path) = &self.save {
                    save(path, &found.smallest.case.judge_input())?;
                    complain(&format!("saved the input as {}", path.display()));
                }
                Ok(ExitCode::FAILURE)
            }
            Err(Halt::CannotRun(error)) => Err(Stop::Refused(cannot_run(&program, &error))),
            Err(Halt::Interrupted) => {
                complain(&format!("interrupted; the seed was {seed}"));
                Ok(ExitCode::from(INTERRUPTED))
            }
        }
    }

    fn report(&self, found: &Counterexample, seed: u64) -> String {
        let trial = &found.smallest;
        let mut report = match &trial.failure {
            Failure::Wrong { reason, .. } => format!("wrong answer: {reason}"),
            Failure::Unreadable(reason) => format!("wrong answer, unreadable output: {reason}"),
            Failure::Crash(status) => format!("crash: {status}"),
            Failure::TimeOut => format!(
                "time-out: still running after {} s",
                self.timeout.as_secs_f64()
            ),
            Failure::EndlessOutput => "endless output: stopped at the output limit".to_owned(),
        };
        report += &format!(
            "\nfound on run {} of {} with --seed {seed}",
            found.run, self.runs
        );
        if found.original.size() > trial.case.size() {
            report += &format!(", and shrunk from {}", found.original.size_in_words());
        }
        report += if found.cut_short {
            "; shrinking stopped at its budget\n"
        } else {
            "\n"
        };

        report += &section(
            &format!("input ({})", trial.case.size_in_words()),
            &abridged(&trial.case.judge_input(), 64),
        );
        report += &section("your output", &abridged(&trial.stdout, 8));
        if !trial.stderr.trim().is_empty() {
            report += &section("your stderr", &abridged(&trial.stderr, 40));
        }
        report += &match &trial.case {
            Case::Lock(lock) => section("expected", &lock::fewest_moves(lock).to_string()),
            Case::Chain(chain) => section(
                "one right answer",
                &abridged(&joined(chain::outward(chain).lengths(), " "), 1),
            ),
        };
        let shown = match (&trial.failure, &trial.case) {
            (
                Failure::Wrong {
                    exhibit: Some(case),
                    ..
                },
                _,
            )
            | (_, case @ Case::Lock(_)) => Some(case),
            _ => None,
        };
        report += &shown.and_then(exhibit).unwrap_or_default();
        report
            + &shown
                .unwrap_or(&trial.case)
                .document()
                .command_or_copy()
                .map(|command| how_to_open(&command, shown))
                .unwrap_or_default()
    }
}

/// The solution runs in a group of its own, out of the terminal's reach, so we must live to end it.
fn catch_interrupts() -> Result<Arc<AtomicBool>, Stop> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]);
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))
            .map_err(|error| Stop::Refused(format!("cannot catch Ctrl-C: {error}")))?;
    }
    Ok(interrupted)
}

fn cannot_run(program: &Program, error: &std::io::Error) -> String {
    let name = program.name.to_string_lossy();
    let advice = match error.kind() {
        std::io::ErrorKind::NotFound if name.contains(' ') => {
            "; give the command as separate words, without quotes".to_owned()
        }
        std::io::ErrorKind::NotFound
            if !name.contains('/') && std::path::Path::new(&*name).is_file() =>
        {
            format!("; try ./{name}")
        }
        _ => String::new(),
    };
    format!("cannot run {name}: {}{advice}", plainly(error))
}

/// Someone else's text, cut to a readable size and safe for a terminal.
fn abridged(text: &str, most_lines: usize) -> String {
    const WIDEST: usize = 300;
    let cut = |line: &str| match line.char_indices().nth(WIDEST) {
        Some((at, _)) => format!("{} ...", printable(&line[..at])),
        None => printable(line),
    };
    let mut lines: Vec<_> = text.trim().lines().take(most_lines).map(cut).collect();
    match text.trim().lines().count() {
        0 => lines.push("(nothing)".to_owned()),
        all if all > most_lines => {
            lines.push(format!("... and {}", count(all - most_lines, "more line")))
        }
        _ => {}
    }
    lines.join("\n")
}
