//! What the Code tab judges. It is no part of the work, so no file can name a program to run.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::judge::inputs::Input;
use crate::judge::{Cancelled, Case, LimitFlags, NoVerdict, Problem, Runner, Solution};
use crate::playground::work::UniqueId;

/// Only the shell has one, so nothing else can start a program.
pub type BuildProgram = fn(&Solution, Cancelled) -> Result<Box<dyn Runner>, NoVerdict>;

#[derive(Default)]
pub struct Submission {
    pub solution: Option<Solution>,
    /// A file that was judged in an earlier run, to be offered again.
    pub earlier_file: Option<PathBuf>,
    pub limits: LimitFlags,
    /// An output that was made elsewhere, and the input that it answers.
    pub output: Option<(Case, String)>,
    /// A higher count makes the same solution a new query.
    pub saves: u64,
    /// The page that showed at the last save. Any other rung opens on its task, and not on a verdict.
    pub saved_on: Option<UniqueId>,
    /// The inputs that have failed, once shrunk, the latest first.
    pub failures: Arc<Mutex<Vec<(Problem, Input)>>>,
}
