//! The lock's half of the screen: its views, and the queries and text that those views share.

pub mod answer;
mod assessment;
pub mod calls;
mod captioned;
pub mod greedy;
pub mod play;
mod replayed;
pub mod search;
mod search_trace;

pub use answer::draw_without_plan;
pub use captioned::WINDOW;
pub use play::is_open;

use std::sync::Arc;

use crate::lock::tables::CostTables;
use crate::lock::{self, Lock, Move, Rules};
use crate::playground::app::{NoAnswer, Query, QueryContext, State};
use crate::playground::files::Disk;
use crate::playground::overlays::Pager;
use crate::playground::widgets::{CommandResult, unbroken};
use crate::puzzle::PuzzleKind;
use crate::text::joined;

const INSTRUCTION: &str = "Open it in the fewest moves.";

/// Returns the full statement of the lock puzzle under these rules, for the help screen.
pub fn objective(rules: Rules) -> String {
    let some = |most, noun| format!("{} {noun}{}", up_to(most), if most > 1 { "s" } else { "" });
    let (discs, clicks) = (some(rules.span(), "neighbouring disc"), some(rules.clicks(), "click"));
    format!(
        "Turn the discs to the target in the fewest moves. A move turns {discs} together, by {clicks}."
    )
}

fn one_move(rules: Rules) -> String {
    let discs = if rules.span() > 1 { "neighbours" } else { "disc" };
    format!("A move turns {} {discs} by {}.", up_to(rules.span()), up_to(rules.clicks()))
}

fn up_to(most: u8) -> String {
    if most == 1 { "1".to_owned() } else { format!("1-{most}") }
}

/// Returns whether the lock is small enough to be solved `times` times in a millisecond or two.
fn is_small(lock: &Lock, times: usize) -> bool {
    let states = usize::from(lock.rules().base()).pow(u32::from(lock.rules().span()) - 1);
    lock.discs() * states.max(30) * times <= 60_000
}

/// A query that finds both an optimal plan and the greedy plan for a lock.
#[derive(Clone, PartialEq)]
struct SolveLock(Arc<Lock>);

/// Two plans that open the same lock: an optimal plan, and the plan that the greedy method finds.
struct BestAndGreedyPlans {
    best: Arc<[Move]>,
    greedy: Vec<Move>,
}

impl Query for SolveLock {
    type Answer = BestAndGreedyPlans;

    fn is_instant(&self) -> bool {
        is_small(&self.0, 1)
    }

    fn answer(&self, _: &QueryContext<BestAndGreedyPlans>) -> BestAndGreedyPlans {
        BestAndGreedyPlans {
            best: lock::solve(&self.0).into(),
            greedy: lock::greedy::plan(&self.0),
        }
    }
}

fn plans(state: &State) -> Result<Arc<BestAndGreedyPlans>, NoAnswer> {
    state.ask(SolveLock(Arc::clone(&state.lock().puzzle)))
}

pub fn fewest(state: &State) -> Result<usize, NoAnswer> {
    Ok(plans(state)?.best.len())
}

/// A query that counts the fewest moves that open a lock, without building a plan. The screen uses
/// this query to show what the count was before the user changed the lock.
#[derive(Clone, PartialEq)]
struct CountMoves(Arc<Lock>);

impl Query for CountMoves {
    type Answer = usize;

    fn is_instant(&self) -> bool {
        is_small(&self.0, 1)
    }

    fn answer(&self, _: &QueryContext<usize>) -> usize {
        lock::fewest_moves(&self.0)
    }
}

fn fewest_before_change(state: &State) -> Option<usize> {
    let before = state.before_change(PuzzleKind::Lock)?;
    state.ask(CountMoves(Arc::clone(&before.lock.puzzle))).ok().map(|fewest| *fewest)
}

pub fn open_as_text(state: &mut State) -> CommandResult {
    let lock = Arc::clone(&state.lock().puzzle);
    let write = move |_: &dyn Disk| {
        let plan = lock::solve(&lock);
        let lines = joined(lock::moves::plan_lines(&lock, &plan), "\n");
        Ok(Pager::new("An optimal plan", format!("{}\n{lines}", plan.len())))
    };
    state.start_job(write, State::open_pager)
}

/// A query that builds the solver's tables for a lock.
#[derive(Clone, PartialEq)]
struct BuildTables(Arc<Lock>);

impl Query for BuildTables {
    type Answer = CostTables;

    fn is_instant(&self) -> bool {
        is_small(&self.0, 1)
    }

    fn answer(&self, _: &QueryContext<CostTables>) -> CostTables {
        CostTables::new(&self.0)
    }
}

fn tables(state: &State) -> Result<Arc<CostTables>, NoAnswer> {
    state.ask(BuildTables(Arc::clone(&state.lock().puzzle)))
}

/// Describes a move in words, such as `discs 1-2 by +3`.
fn in_words(step: Move) -> String {
    format!("{} by {:+}", unbroken(step.named_group()), step.clicks())
}
