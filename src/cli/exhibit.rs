//! Formats plans and drawings as plain text, for the subcommands that explain a verdict.

use crate::chain::Chain;
use crate::draw::{self, Size, TracedChain};
use crate::judge::TestCase;
use crate::lock::moves::plan_lines;
use crate::lock::notation::write_row;
use crate::lock::{self, JUDGE_DISCS, Lock};

/// The size of the largest drawing that fits in a terminal together with a verdict.
const SMALL_DRAWING: Size = Size { columns: 96, rows: 45 };
const SHORT_PLAN: usize = 20;

/// Returns a lock's optimal plan or a chain's drawing, under a heading. Returns `None` if the
/// puzzle is too large to be shown usefully, or if the lock is already open.
pub fn exhibit(case: &TestCase) -> Option<String> {
    match case {
        TestCase::Locks(locks) => optimal_plan(locks.first()?),
        TestCase::Chain(chain) => drawing(chain),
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

/// Returns a drawing of the area where the chain first meets itself, or `None` if it never does.
/// Use this for a chain that is too large to draw completely.
pub fn first_meeting(TracedChain { chain, tangle, .. }: &TracedChain) -> Option<String> {
    let place = tangle.contacts.first()?.place.min;
    let heading = format!("your chain around {place} (X crossing, * touch, # overlap)");
    Some(section(&heading, &draw::ascii_around(chain, place, Size { columns: 60, rows: 17 })))
}

/// Returns a section of a report: a blank line, the heading, and the indented body.
pub fn section(heading: &str, body: &str) -> String {
    format!("\n{heading}:\n{}\n", textwrap::indent(body.trim_end(), "  "))
}

/// Returns a section that shows the `command` for opening a puzzle in the playground. If `exhibit`
/// is a chain with the solution's lengths, the heading says "your chain". Otherwise it says "the
/// input".
pub fn how_to_open(command: &str, exhibit: Option<&TestCase>) -> String {
    let what = if matches!(exhibit, Some(TestCase::Chain(_))) { "your chain" } else { "the input" };
    section(&format!("open {what} in the playground"), command)
}
