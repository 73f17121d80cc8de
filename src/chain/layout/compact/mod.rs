//! The compact layout, which minimises the area of the bounding box.
//!
//! The problem is NP-hard, so there are two searches. [`grow`] builds a good layout for a chain of
//! any size, and is run many times with different random choices. For a short chain, [`exact`] then
//! tries every smaller layout, which either improves the result or proves it optimal.

mod exact;
mod grow;
mod lower_bound;

use super::observer::{Observer, WorkBudget};
use super::sliding::SlidingLayout;
use super::{Layout, outward};
use crate::chain::{Chain, Turn};
use crate::seeded::SeededRng;
use lower_bound::SizeLowerBound;

/// For chains of up to this many edges, the exact search runs to completion.
const ALWAYS_PROVED: usize = 20;
/// The exact search is skipped for chains with more edges than this, because it would almost never
/// finish.
const SOMETIMES_PROVED: usize = 32;
const EXACT_WORK: u64 = 300_000_000;
const GROW_WORK: u64 = 400_000_000;

pub fn solve(typed: &Chain, observer: Observer) -> Layout {
    let turns = typed.turns();
    let reach = SizeLowerBound::new(turns);
    let layout = |lengths, lower_bound| {
        let chain = typed.with_lengths(lengths);
        let area = chain.bounds().area();
        Layout::new(chain, area, lower_bound)
    };
    let edges = typed.edges() as u64;
    let mut budget = observer.budget(GROW_WORK.min(edges * edges.pow(2).min(1000) * 1000));
    let mut best =
        search(turns, reach.least_area(), &mut SeededRng::new(0), &mut budget, |lengths| {
            (observer.improved)(&layout(lengths, reach.least_area()))
        });

    let mut lower_bound = reach.least_area();
    if typed.edges() <= SOMETIMES_PROVED {
        let work = if typed.edges() <= ALWAYS_PROVED { WorkBudget::UNLIMITED } else { EXACT_WORK };
        let mut budget = observer.budget(work);
        if let Some(lengths) = exact::smaller_than(best.area(), turns, &reach, &mut budget) {
            best = SlidingLayout::new(turns, &lengths);
        }
        if !budget.is_spent() {
            lower_bound = best.area();
        }
    }
    layout(best.lengths(), lower_bound)
}

/// Returns a small layout for other searches to start from. No length in it exceeds the number of
/// edges.
pub fn sketch(turns: &[Turn], rng: &mut SeededRng, budget: &mut WorkBudget) -> SlidingLayout {
    search(turns, SizeLowerBound::new(turns).least_area(), rng, budget, |_| {})
}

/// Returns the smallest of the outward layout and as many layouts from [`grow`] as the budget
/// allows. It calls `improved` with the lengths of each new best layout.
fn search(
    turns: &[Turn],
    least_area: u64,
    rng: &mut SeededRng,
    budget: &mut WorkBudget,
    improved: impl Fn(Vec<u32>),
) -> SlidingLayout {
    let mut best = SlidingLayout::new(turns, &outward::lengths(turns));
    improved(best.lengths());
    for attempt in 0.. {
        if best.area() == least_area || budget.is_spent() {
            break;
        }
        // The first two attempts are fast, so that there is soon a result to display.
        let sliding = match attempt {
            0 => grow::grow(turns, 1, rng, budget),
            1 => grow::from_both_ends(turns, budget),
            _ => grow::grow(turns, turns.len().max(100), rng, budget),
        };
        if sliding.area() < best.area() {
            best = sliding;
            improved(best.lengths());
        }
    }
    best
}
