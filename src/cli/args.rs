//! The subcommands, and the flags that several of them take.

use clap::builder::{PossibleValue, RangedI64ValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::{chain, check, generate, lock, play, stress};
use crate::chain::layout::Method;
use crate::lock::Rules;
use crate::lock::solver::Solver;
use crate::puzzle::{Kind, Settings};

/// A playground for two contest puzzles: the combination lock (BOJ 1514) and the tangled chain (BOJ 14961)
#[derive(Parser)]
#[command(name = "lockchain", bin_name = "lockchain", version, args_conflicts_with_subcommands = true, max_term_width = 100, after_help = play::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub playground: play::PlayArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the fewest moves that open each lock
    #[command(after_help = lock::EXAMPLES)]
    Lock(lock::LockArgs),
    /// Print lengths that untangle a chain
    #[command(after_help = chain::EXAMPLES)]
    Chain(chain::ChainArgs),
    /// Judge a solution's output
    #[command(after_help = check::EXAMPLES, override_usage = check::USAGE)]
    Check(check::CheckArgs),
    /// Print a judge input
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

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Lock rules")]
pub struct RuleArgs {
    /// The most neighbouring discs in one move, 1 to 4 [default: 3]
    #[arg(long, value_name = "N", value_parser = within(Rules::SPANS))]
    span: Option<u8>,
    /// The most clicks in one move, 1 to 9 [default: 3]
    #[arg(long, value_name = "N", value_parser = within(Rules::CLICKS))]
    clicks: Option<u8>,
    /// The digits on a disc, 2 to 10 [default: 10]
    #[arg(long, value_name = "N", value_parser = within(Rules::BASES))]
    base: Option<u8>,
}

impl RuleArgs {
    pub fn settings(self) -> Settings {
        Settings {
            span: self.span,
            clicks: self.clicks,
            base: self.base,
            layout: None,
        }
    }
}

fn within(range: std::ops::RangeInclusive<u8>) -> RangedI64ValueParser<u8> {
    RangedI64ValueParser::new().range(i64::from(*range.start())..=i64::from(*range.end()))
}

/// Lets clap offer the core's own lists of names, so that the core need not know clap.
macro_rules! named_values {
    ($($name:ty),*) => {$(
        impl ValueEnum for $name {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new(self.name()))
            }
        }
    )*};
}

named_values!(Kind, Method, Solver);
