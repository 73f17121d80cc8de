//! The solution or output that the Code tab judges. It is stored separately from the work, so that
//! opening a file can never choose a program to run.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::judge::inputs::Input;
use crate::judge::{CancelCheck, LimitFlags, NoVerdict, Problem, Runner, Solution, TestCase};
use crate::playground::work::UniqueId;

/// A function that builds a solution into a runnable program. Only the real shell provides one, so
/// a headless playground cannot start programs.
pub type BuildProgram = fn(&Solution, CancelCheck) -> Result<Box<dyn Runner>, NoVerdict>;

/// What the user has given the Code tab to judge for one puzzle, and what is remembered about it.
#[derive(Default)]
pub struct ProgramToJudge {
    pub solution: Option<Solution>,
    /// The solution file from an earlier run of the playground, which is offered to the user again.
    pub earlier_file: Option<PathBuf>,
    pub limits: LimitFlags,
    /// An input, and an output for it that was produced outside the playground.
    pub output: Option<(TestCase, String)>,
    /// The number of times that the solution has been saved or run again. Increasing it changes the
    /// queries, so the same solution is judged again.
    pub saves: u64,
    /// The page that was on the screen when the solution was last saved. A coding exercise on any
    /// other page opens with its task statement instead of a verdict.
    pub saved_on: Option<UniqueId>,
    /// The shrunk inputs on which the solution has failed, each with its problem, the latest first.
    pub failures: Arc<Mutex<Vec<(Problem, Input)>>>,
}
