//! The layout with the least area.
//!
//! That is NP-hard, so there are two searches. [`grow`] builds a good layout of any size, and
//! is tried again and again with other dice. For a short chain, [`exact`] then tries everything
//! smaller, and so either improves on it or proves it best.

mod exact;
mod grow;
mod reach;

use super::observer::{Budget, Observer};
use super::sliding::SlidingLayout;
use super::{Layout, outward};
use crate::chain::{Chain, Turn};
use crate::seeded::SeededRng;
use reach::SizeLowerBound;

/// Up to here the exact search runs to its end.
const ALWAYS_PROVED: usize = 20;
/// Beyond this it would almost never finish.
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
        let work = if typed.edges() <= ALWAYS_PROVED { Budget::UNLIMITED } else { EXACT_WORK };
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

/// A small layout with lengths of at most n, as a start for other searches.
pub fn sketch(turns: &[Turn], rng: &mut SeededRng, budget: &mut Budget) -> SlidingLayout {
    search(turns, SizeLowerBound::new(turns).least_area(), rng, budget, |_| {})
}

/// The best of outward and of as many grown layouts as the budget allows.
fn search(
    turns: &[Turn],
    least_area: u64,
    rng: &mut SeededRng,
    budget: &mut Budget,
    improved: impl Fn(Vec<u32>),
) -> SlidingLayout {
    let mut best = SlidingLayout::new(turns, &outward::lengths(turns));
    improved(best.lengths());
    for attempt in 0.. {
        if best.area() == least_area || budget.is_spent() {
            break;
        }
        // The first attempts are quick ones, to have something to show.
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
