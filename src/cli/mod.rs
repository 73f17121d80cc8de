//! The command line: a file a subcommand, and the exit codes that they share.

mod args;
mod chain;
mod check;
mod console;
mod exhibit;
mod failure;
mod flags;
mod generate;
mod lock;
mod manual;
mod play;
mod progress;
mod stress;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Subcommand};
use console::{EarlyExit, complain};

const BAD_CALL: u8 = 2;

/// Runs the program. Bad input is reported here; an error is a fault in the terminal or in us.
pub fn run() -> color_eyre::Result<ExitCode> {
    let subcommand = std::env::args_os().nth(1).unwrap_or_default();
    // To testlib, 2 blames the contestant.
    let bad_call = ExitCode::from(if subcommand == "check" { check::BAD_CALL } else { BAD_CALL });
    let mut words: Vec<_> = std::env::args_os().collect();
    if subcommand == "check" {
        words = check::as_clap_reads(words);
    }
    let outcome = match Cli::try_parse_from(words) {
        Ok(cli) => run_command(cli)?,
        Err(error) if error.use_stderr() => {
            console::relay(&error.to_string());
            if error.kind() == clap::error::ErrorKind::UnknownArgument {
                console::relay(tip(&subcommand.to_string_lossy()));
            }
            return Ok(bad_call);
        }
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(EarlyExit::from),
    };
    Ok(outcome.unwrap_or_else(|stop| match stop {
        EarlyExit::PipeClosed => ExitCode::SUCCESS,
        EarlyExit::Refused(reason) => {
            complain(&reason);
            bad_call
        }
    }))
}

/// What a stray word most likely meant.
fn tip(subcommand: &str) -> &'static str {
    match subcommand {
        "stress" | "watch" => stress::HOW_TO_NAME,
        "lock" => "A lock comes from a file or a pipe, as in: echo 555 464 | lockchain lock",
        "chain" => "A chain comes from a file or a pipe, as in: echo 4L 5R 2 | lockchain chain",
        _ => "",
    }
}

fn run_command(
    Cli { command, playground }: Cli,
) -> color_eyre::Result<Result<ExitCode, EarlyExit>> {
    let done = |outcome: Result<(), EarlyExit>| Ok(outcome.map(|()| ExitCode::SUCCESS));
    let play = |ready: Result<play::PlaygroundSetup, EarlyExit>| {
        ready.map_or_else(|stop| Ok(Err(stop)), |ready| ready.run().map(Ok))
    };
    match command {
        None => play(playground.prepare()),
        Some(Subcommand::Learn(screen)) => play(screen.learn()),
        Some(Subcommand::Watch(args)) => play(args.prepare()),
        Some(Subcommand::Progress(args)) => done(args.run()),
        Some(Subcommand::Lock(args)) => done(args.run()),
        Some(Subcommand::Chain(args)) => done(args.run()),
        Some(Subcommand::Gen(args)) => done(args.run()),
        Some(Subcommand::Completions { shell }) => done(manual::completions(shell)),
        Some(Subcommand::Man) => done(manual::man()),
        Some(Subcommand::Check(args)) => Ok(args.run()),
        Some(Subcommand::Stress(args)) => Ok(args.run()),
    }
}
