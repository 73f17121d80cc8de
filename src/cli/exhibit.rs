//! Plans and drawings as plain text, for the subcommands that explain themselves.

use crate::chain::Chain;
use crate::draw::{self, Figure, Size};
use crate::judge::Case;
use crate::lock::moves::plan_lines;
use crate::lock::notation::write_row;
use crate::lock::{self, JUDGE_DISCS, Lock};

/// What fits in a terminal beside a verdict.
const SMALL_DRAWING: Size = Size { columns: 96, rows: 45 };
const SHORT_PLAN: usize = 20;

/// A lock's optimal plan or a chain's drawing, under a heading, if it is small enough to take in.
pub fn exhibit(case: &Case) -> Option<String> {
    match case {
        Case::Locks(locks) => optimal_plan(locks.first()?),
        Case::Chain(chain) => drawing(chain),
    }
}

pub fn optimal_plan(lock: &Lock) -> Option<String> {
    if lock.discs() > JUDGE_DISCS || lock.is_open() {
        return None;
    }
    let plan = lock::solve(lock);
    let mut lines: Vec<_> = plan_lines(lock, &plan).take(SHORT_PLAN).collect();
    if plan.len() > SHORT_PLAN {
        lines.push(format!("and {} more", plan.len() - SHORT_PLAN));
    }
    Some(section(&format!("an optimal plan from {}", write_row(lock.current())), &lines.join("\n")))
}

pub fn drawing(chain: &Chain) -> Option<String> {
    let heading = "your chain (o start, X crossing, * touch, # overlap)";
    draw::ascii(chain, SMALL_DRAWING).ok().map(|drawing| section(heading, &drawing))
}

/// For a chain that is too large to draw whole.
pub fn first_meeting(Figure { chain, tangle, .. }: &Figure) -> Option<String> {
    let place = tangle.contacts.first()?.place.min;
    let heading = format!("your chain around {place} (X crossing, * touch, # overlap)");
    Some(section(&heading, &draw::ascii_around(chain, place, Size { columns: 60, rows: 17 })))
}

/// A blank line, a heading, and the body indented below it.
pub fn section(heading: &str, body: &str) -> String {
    format!("\n{heading}:\n{}\n", textwrap::indent(body.trim_end(), "  "))
}

/// `exhibit` is what the command opens, if that is not simply the input.
pub fn how_to_open(command: &str, exhibit: Option<&Case>) -> String {
    let what = if matches!(exhibit, Some(Case::Chain(_))) { "your chain" } else { "the input" };
    section(&format!("open {what} in the playground"), command)
}
