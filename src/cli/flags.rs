//! The flags that several subcommands share, and the parsers for their values.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{
    PossibleValue, PossibleValuesParser, RangedI64ValueParser, RangedU64ValueParser,
    TypedValueParser,
};
use clap::{Args, ValueEnum};

use crate::chain::layout::LayoutMethod;
use crate::judge::{JUDGES, LARGEST_INPUT, Language, LimitFlags, OnlineJudge, Problem, Solution};
use crate::lock::Rules;
use crate::lock::solver::Solver;
use crate::puzzle::{PuzzleKind, RuleOverrides};
use crate::text::{Error, shell_words};

// The flags that choose a judge and the rules of the lock.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Use that judge's rules, input format, sizes and limits; other flags override them
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = judge())]
    pub judge: Option<&'static OnlineJudge>,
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
    pub fn settings(self) -> RuleOverrides {
        let flags =
            RuleOverrides { span: self.span, clicks: self.clicks, base: self.base, layout: None };
        self.judge.map_or(flags, |judge| judge.under(flags))
    }

    pub fn problem(self, kind: PuzzleKind, limits: LimitFlags) -> Result<Problem, Error> {
        Problem::new(kind, self.judge, self.settings().rules()?, limits)
    }
}

// The arguments that name a solution, and set the limits under which it is tested.
#[derive(Args)]
pub struct SolutionArgs {
    /// Which puzzle the solution solves
    pub puzzle: PuzzleKind,
    #[arg(value_name = "SOURCE", conflicts_with = "command")]
    #[arg(help = format!("A source file ({}), built with the usual compiler", Language::extensions()))]
    source: Option<PathBuf>,
    /// The fewest discs or edges in any input, even a shrunk one
    #[arg(long, value_name = "N", value_parser = size())]
    min_size: Option<usize>,
    /// The most discs or edges in any input [default: the judge's limit]
    #[arg(long, value_name = "N", value_parser = size())]
    max_size: Option<usize>,
    /// How long one run may take, on the wall clock; a fraction is fine [default: the judge's limit on processor time, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How much memory one run may use [default: the judge's limit, or 1024]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(16..=1 << 20))]
    memory: Option<u64>,
    /// More flags for SOURCE's compiler, as one word: "-std=c++23 -DDEBUG"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, requires = "source", value_parser = words)]
    compiler_flags: Option<ShellWords>,
    /// Instead of SOURCE: a program and its arguments, which is run without a shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl SolutionArgs {
    pub fn solution(&self) -> Option<Solution> {
        let command = (!self.command.is_empty()).then(|| Solution::Command(self.command.clone()));
        let flags = self.compiler_flags.clone().unwrap_or_default();
        self.source.clone().map(|path| Solution::File { path, flags }).or(command)
    }

    pub fn limits(&self) -> LimitFlags {
        LimitFlags {
            min_size: self.min_size,
            max_size: self.max_size,
            time: self.timeout,
            megabytes: self.memory,
        }
    }
}

fn judge() -> impl TypedValueParser<Value = &'static OnlineJudge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name))
        .try_map(|name| OnlineJudge::named(&name).ok_or("no such judge"))
}

/// A list of shell words. With this alias, clap treats the list as one value. With a plain `Vec`,
/// it would expect a flag that can be repeated.
type ShellWords = Vec<String>;

fn words(text: &str) -> Result<ShellWords, &'static str> {
    shell_words(text).ok_or("a quote is not closed")
}

fn size() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=LARGEST_INPUT as u64)
}

fn within(range: std::ops::RangeInclusive<u8>) -> RangedI64ValueParser<u8> {
    RangedI64ValueParser::new().range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

/// Implements clap's `ValueEnum` for types that have an `ALL` list and a `name` method, so that the
/// modules that define those types do not depend on clap.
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

named_values!(PuzzleKind, LayoutMethod, Solver);
