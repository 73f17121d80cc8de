//! Judges other people's solutions: checks an output, runs a program, and shrinks a failing input.
//!
//! Everything here returns data and prints nothing.

mod case;
mod check;
mod inputs;
mod process_group;
mod run;
mod shrink;
mod stress;

pub use case::Case;
pub use check::{Verdict, check_chain, check_locks};
pub use run::{Ending, Program};
pub use stress::{Counterexample, Failure, Halt, Progress, Stress};
