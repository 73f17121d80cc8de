//! `lockchain lock`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::{Serialize, Serializer};

use super::args::RuleArgs;
use super::console::{Stop, load, with_stdout, write_json};
use super::exhibit::plan_lines;
use crate::lock::solver::Solver;
use crate::lock::table::TableSolver;
use crate::lock::{Lock, Move, dijkstra, greedy};
use crate::puzzle::read_locks;

pub const EXAMPLES: &str = "Examples:
  echo 3 555 464 | lockchain lock
  echo 00000 12098 | lockchain lock --plan
  echo 896521 183995 | lockchain lock --clicks 1 --json";

#[derive(Args)]
pub struct LockArgs {
    /// A judge input, CURRENT TARGET pairs or a saved puzzle; - is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// List the moves below each count
    #[arg(long)]
    plan: bool,
    /// Print one JSON object a lock, with its plan
    #[arg(long)]
    json: bool,
    /// table and dijkstra are exact; greedy is not
    #[arg(long, default_value = "table")]
    solver: Solver,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    moves: usize,
    optimal: bool,
    #[serde(serialize_with = "each_move")]
    plan: &'a [Move],
}

/// Streams the plan, which can have millions of moves.
fn each_move<S: Serializer>(plan: &[Move], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry {
        first: usize,
        last: usize,
        clicks: i8,
    }
    out.collect_seq(plan.iter().map(|step| Entry {
        first: step.first(),
        last: step.last(),
        clicks: step.clicks(),
    }))
}

impl LockArgs {
    pub fn run(self) -> Result<(), Stop> {
        let locks = load(&self.file, |bytes| read_locks(bytes, self.rules.settings()))?;
        if self.solver == Solver::Dijkstra {
            // Before any answer, so that a refusal leaves no half output.
            locks.iter().try_for_each(dijkstra::check_size)?;
        }
        let mut table = TableSolver::new(locks.first().map(Lock::rules).unwrap_or_default());
        with_stdout(|out| {
            for lock in &locks {
                let plan = match self.solver {
                    Solver::Table if !self.plan && !self.json => {
                        writeln!(out, "{}", table.fewest_moves(lock))?;
                        continue;
                    }
                    Solver::Table => table.plan(lock),
                    Solver::Dijkstra => dijkstra::search(lock, || false)?.plan,
                    Solver::Greedy => greedy::plan(lock),
                };
                self.write(out, lock, &plan)?;
            }
            Ok(())
        })
    }

    fn write(&self, out: &mut dyn Write, lock: &Lock, plan: &[Move]) -> io::Result<()> {
        if self.json {
            return write_json(
                out,
                &Answer {
                    moves: plan.len(),
                    optimal: self.solver.is_exact(),
                    plan,
                },
            );
        }
        writeln!(out, "{}", plan.len())?;
        if self.plan {
            plan_lines(lock, plan).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(())
    }
}
