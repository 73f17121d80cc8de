//! The `lockchain lock` subcommand, which prints the fewest moves that open each lock.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Serialize, Serializer};

use super::console::{
    EarlyExit, ensure_not_an_input, is_stdin, load, print_notice, save, with_stdout, write_json,
};
use super::flags::RuleArgs;
use crate::draw::bars::{PICTURED_DISCS, plan_svg};
use crate::judge::LimitFlags;
use crate::lock::moves::plan_lines;
use crate::lock::solver::{Solver, solve_each};
use crate::lock::table::TableSolver;
use crate::lock::{Lock, Move, dijkstra, greedy};
use crate::puzzle::{PuzzleKind, read_locks};
use crate::text::with_commas;

pub const EXAMPLES: &str = "Examples:
  echo 3 555 464 | lockchain lock
  echo 00000 12098 | lockchain lock --plan
  echo 896521 183995 | lockchain lock --judge hdu-4433 --json
  echo 123456789 451926121 | lockchain lock --svg plan.svg";

// The arguments of `lockchain lock`.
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
    /// Also write a picture of the plan, as bars under the discs
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// The object that `lockchain lock --json` prints for each lock.
#[derive(Serialize)]
struct PlanJson<'a> {
    moves: usize,
    optimal: bool,
    #[serde(serialize_with = "each_move")]
    plan: &'a [Move],
}

/// Serializes the plan one move at a time without copying it, because it can have millions of
/// moves.
fn each_move<S: Serializer>(plan: &[Move], out: S) -> Result<S::Ok, S::Error> {
    /// One move of a plan in the JSON output.
    #[derive(Serialize)]
    struct MoveJson {
        first: usize,
        last: usize,
        clicks: i8,
    }
    out.collect_seq(plan.iter().map(|step| MoveJson {
        first: step.first(),
        last: step.last(),
        clicks: step.clicks(),
    }))
}

impl LockArgs {
    pub fn run(self) -> Result<(), EarlyExit> {
        ensure_not_an_input(self.svg.as_deref(), [&*self.file])?;
        let locks = load(&self.file, |bytes| read_locks(bytes, self.rules.settings()))?;
        if self.solver == Solver::Dijkstra {
            // Check every lock before printing anything, so that an error never leaves partial
            // output.
            locks.iter().try_for_each(dijkstra::check_size)?;
        }
        self.mention_sizes(&locks)?;
        if let Some(path) = &self.svg {
            self.draw(path, &locks)?;
            if is_stdin(path) {
                return Ok(());
            }
        }
        with_stdout(|out| {
            solve_each(&locks, |table, lock| match self.solver {
                Solver::Table if !self.plan && !self.json => {
                    Ok(writeln!(out, "{}", table.fewest_moves(lock))?)
                }
                _ => Ok(self.write(out, lock, &self.solve(table, lock)?)?),
            })
            .collect()
        })
    }

    fn solve(&self, table: &mut TableSolver, lock: &Lock) -> Result<Vec<Move>, EarlyExit> {
        Ok(match self.solver {
            Solver::Table => table.plan(lock),
            Solver::Dijkstra => dijkstra::search(lock)?,
            Solver::Greedy => greedy::plan(lock),
        })
    }

    /// Prints a warning if a lock's size is outside the limits of the judge that `--judge` names.
    /// This is not an error, because the lock can still be solved.
    fn mention_sizes(&self, locks: &[Lock]) -> Result<(), EarlyExit> {
        let problem = self.rules.problem(PuzzleKind::Lock, LimitFlags::default())?;
        if let Some((judge, lock)) =
            self.rules.judge.zip(locks.iter().find(|lock| !problem.sizes.contains(&lock.discs())))
        {
            print_notice(&format!(
                "{} gives {}, not {}",
                judge.name,
                problem.sizes_in_words(),
                lock.discs()
            ));
        }
        Ok(())
    }

    fn draw(&self, path: &Path, locks: &[Lock]) -> Result<(), EarlyExit> {
        let lock = &locks[0];
        if locks.len() > 1 {
            print_notice(&format!("the picture shows the first of the {} locks", locks.len()));
        }
        if lock.discs() > PICTURED_DISCS {
            print_notice(&format!(
                "the picture shows the first {} discs",
                with_commas(PICTURED_DISCS)
            ));
        }
        let plan = self.solve(&mut TableSolver::new(lock.rules()), lock)?;
        let verdict = if self.solver.is_exact() { "optimal" } else { "by greedy" };
        save(path, &plan_svg(lock, &plan, verdict))
    }

    fn write(&self, out: &mut dyn Write, lock: &Lock, plan: &[Move]) -> io::Result<()> {
        if self.json {
            return write_json(
                out,
                &PlanJson { moves: plan.len(), optimal: self.solver.is_exact(), plan },
            );
        }
        writeln!(out, "{}", plan.len())?;
        if self.plan {
            plan_lines(lock, plan).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(())
    }
}
