//! Judges users' solutions. This module checks an output, builds and runs a program, shrinks a
//! failing input, and suggests what caused the failure.
//!
//! Everything here returns data and prints nothing.

mod batch;
mod build;
mod case;
mod check;
mod classes;
mod defect;
mod diagnosis;
#[cfg(test)]
mod injected_bug_tests;
pub mod inputs;
mod judges;
mod language;
mod meter;
mod misreading;
pub mod package;
mod pattern;
mod process_group;
#[cfg(test)]
mod pruning_tests;
mod report;
mod run;
mod shrink;
mod solution;
mod stress;
mod summary;
#[cfg(test)]
pub mod tests;
mod times;
mod trial;
mod witness;

pub use case::TestCase;
pub use check::{Mistake, Verdict, check_chain, check_locks};
pub use defect::SourceDefect;
pub use judges::{
    Clock, JUDGES, LARGEST_INPUT, LimitFlags, LockInputFormat, OnlineJudge, Problem, RunLimits,
};
pub use language::Language;
pub use process_group::ExemptFromOrphanCleanup;
pub use report::{CheckStatus, Counterexample, SanitizerStatus, ShrinkStatus, StressReport};
pub use run::{CancelCheck, NoVerdict, Program, Run, RunEnding, Runner};
pub use solution::{Solution, hash_files};
pub use stress::StressTest;
pub use summary::{AnswerDrawing, OneRunDetails};
pub use trial::{JudgedRun, RunFailure};

/// Compiles a regular expression that is part of lockchain. Panics if the pattern is invalid.
fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the tests use every pattern")
}
