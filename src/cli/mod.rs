//! The command line. This module parses the arguments, runs the subcommand and chooses the exit
//! code. The subcommands themselves are in the submodules.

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
use console::{EarlyExit, print_notice};

const BAD_CALL: u8 = 2;

/// Runs the program and returns its exit code. Bad input from the user is reported here, and is not
/// returned as an error. An error means that the terminal failed or that lockchain has a bug.
pub fn run() -> color_eyre::Result<ExitCode> {
    let subcommand = std::env::args_os().nth(1).unwrap_or_default();
    // `check` uses another exit code for a bad call, because in testlib the code 2 means that the
    // contestant's output is unreadable.
    let bad_call = ExitCode::from(if subcommand == "check" { check::BAD_CALL } else { BAD_CALL });
    let mut words: Vec<_> = std::env::args_os().collect();
    if subcommand == "check" {
        words = check::as_clap_reads(words);
    }
    let outcome = match Cli::try_parse_from(words) {
        Ok(cli) => run_command(cli)?,
        Err(error) if error.use_stderr() => {
            console::print_stderr(&error.to_string());
            if error.kind() == clap::error::ErrorKind::UnknownArgument {
                console::print_stderr(tip(&subcommand.to_string_lossy()));
            }
            return Ok(bad_call);
        }
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(EarlyExit::from),
    };
    Ok(outcome.unwrap_or_else(|stop| match stop {
        EarlyExit::PipeClosed => ExitCode::SUCCESS,
        EarlyExit::Refused(reason) => {
            print_notice(&reason);
            bad_call
        }
    }))
}

/// Returns advice to print after clap rejects an unknown argument of `subcommand`, or an empty
/// string if there is none.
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
