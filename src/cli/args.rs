//! Defines the command line and its subcommands.

use clap::Parser;

use super::{chain, check, generate, lock, play, progress, stress};

/// A playground for two contest puzzles: the combination lock (BOJ 1514) and the tangled chain (BOJ 14961)
#[derive(Parser)]
#[command(name = "lockchain", bin_name = "lockchain", version, args_conflicts_with_subcommands = true, max_term_width = 100, after_help = play::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub playground: play::PlayArgs,
}

// The subcommands. The doc comment on each variant is its `--help` text.
#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Learn both puzzles, level by level
    #[command(after_help = "Examples:\n  lockchain learn")]
    Learn(play::ScreenArgs),
    /// List the levels of the course, or the pages of a lesson, as done or to do
    #[command(after_help = progress::EXAMPLES)]
    Progress(progress::ProgressArgs),
    /// Judge your solution in the playground each time that you save it
    #[command(after_help = play::WATCH_EXAMPLES)]
    Watch(play::WatchArgs),
    /// Print the fewest moves that open each lock
    #[command(after_help = lock::EXAMPLES)]
    Lock(lock::LockArgs),
    /// Print lengths that untangle a chain
    #[command(after_help = chain::EXAMPLES)]
    Chain(chain::ChainArgs),
    /// Judge a solution's output
    #[command(after_help = check::EXAMPLES, override_usage = check::USAGE)]
    Check(check::CheckArgs),
    /// Print a puzzle in the judge's input format
    #[command(after_help = generate::EXAMPLES)]
    Gen(generate::GenArgs),
    /// Find a small input on which a solution fails
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::StressArgs),
    /// Print a shell completion script
    #[command(after_help = "Examples:\n  lockchain completions bash > lockchain.bash")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Examples:\n  lockchain man > lockchain.1")]
    Man,
}
