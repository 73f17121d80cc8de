//! The repair layout, which minimises first the number of changed edges and then the total change
//! in length. The *typed* lengths are the lengths in the input.
//!
//! Four searches propose repairs, and the best repair is returned. [`beam`] fixes one collision at
//! a time, which suits a chain that is nearly simple. [`walk`] places all the edges of a long,
//! tangled chain in one pass. [`push`] starts from a simple layout, either an earlier repair or a
//! compact layout, and restores the typed lengths of as many edges as it can. [`exact`] tries every
//! repair of a short chain.

mod beam;
mod exact;
mod push;
mod walk;

use super::observer::{Observer, WorkBudget};
use super::partial::PartialLayout;
use super::sliding::SlidingLayout;
use super::{Layout, compact, outward};
use crate::chain::Chain;
use crate::chain::geometry::Heading;
use crate::seeded::SeededRng;
use push::PushOptions;

/// The exact search runs to completion if the number of edges and every length are at most this.
const ALWAYS_PROVED: u32 = 12;
/// The exact search is skipped for chains with more edges than this, because it would almost never
/// finish.
const SOMETIMES_PROVED: usize = 30;
/// The heuristics get their full budgets for chains with at least this many edges.
const FULL_EFFORT: u64 = 100;
/// For chains with more edges than this, [`walk`] gives [`push`] a better starting layout than the
/// compact search does.
const LONG_CHAIN: usize = 500;
/// The number of edges that [`walk`] should place in total, over all its parallel attempts. It
/// always makes a minimum number of attempts, so it places more on a very long chain.
const WALK_EDGES: usize = 1_600_000;
const BOUND_WORK: u64 = 60_000_000;
const BEAM_WORK: u64 = 100_000_000;
const SKETCH_WORK: u64 = 25_000_000;
const PUSH_WORK: u64 = 150_000_000;
const POLISH_WORK: u64 = 15_000_000;
const EXACT_WORK: u64 = 150_000_000;

/// The chain to repair, with the derived values that the searches use.
struct RepairInput<'a> {
    chain: &'a Chain,
    lengths: &'a [u32],
    headings: Vec<Heading>,
    /// The maximum length of a changed edge.
    longest: u32,
}

/// How much a repair differs from the input: the number of changed edges, and the total change in
/// length. Costs are compared by the number of edges first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct RepairCost {
    edges: usize,
    total: u64,
}

impl RepairCost {
    fn plus(self, typed: u32, length: u32) -> Self {
        Self {
            edges: self.edges + usize::from(typed != length),
            total: self.total + u64::from(typed.abs_diff(length)),
        }
    }
}

impl<'a> RepairInput<'a> {
    fn new(chain: &'a Chain) -> Self {
        Self {
            chain,
            lengths: chain.lengths(),
            headings: chain.headings().collect(),
            longest: chain.longest_repair(),
        }
    }

    fn change(&self, lengths: &[u32]) -> RepairCost {
        self.lengths
            .iter()
            .zip(lengths)
            .fold(RepairCost::default(), |change, (&typed, &length)| change.plus(typed, length))
    }
}

/// The best repair so far.
struct BestRepair<'a> {
    typed: &'a RepairInput<'a>,
    observer: Observer<'a>,
    lengths: Vec<u32>,
    change: RepairCost,
    /// A proved lower bound: no repair changes fewer edges than this.
    lower_bound: usize,
}

impl BestRepair<'_> {
    /// Stores `lengths` and notifies the observer, if they are better than the best repair so far.
    /// They must give a simple chain.
    fn offer(&mut self, lengths: Vec<u32>) {
        let change = self.typed.change(&lengths);
        if change < self.change {
            (self.lengths, self.change) = (lengths, change);
            (self.observer.improved)(&self.layout());
        }
    }

    fn is_fewest(&self) -> bool {
        self.change.edges == self.lower_bound
    }

    fn layout(&self) -> Layout {
        Layout::new(
            self.typed.chain.with_lengths(self.lengths.clone()),
            self.change.edges as u64,
            self.lower_bound as u64,
        )
    }
}

pub fn solve(chain: &Chain, observer: Observer) -> Layout {
    if chain.is_simple() {
        return Layout::new(chain.clone(), 0, 0);
    }
    let edges = chain.edges();
    let typed = RepairInput::new(chain);
    let lengths = outward::lengths(chain.turns());
    let lower_bound = separate_collisions(&typed, &mut observer.budget(BOUND_WORK)).max(1);
    let mut best = BestRepair {
        typed: &typed,
        observer,
        change: typed.change(&lengths),
        lengths,
        lower_bound,
    };
    (observer.improved)(&best.layout());

    // A short chain has few possible repairs, so it gets a smaller budget and finishes sooner.
    let effort = (edges as u64).min(FULL_EFFORT).pow(2);
    let share = |work: u64| observer.budget(work * effort / FULL_EFFORT.pow(2));
    let mut rng = SeededRng::new(0);
    beam::search(&mut best, &mut share(BEAM_WORK));
    if edges <= LONG_CHAIN {
        // On a short chain, the push search soon stops improving, so it is better to restart it
        // from several different layouts.
        let starts = (400 / edges as u64).clamp(1, 8);
        for _ in 0..starts {
            if !best.is_fewest() {
                let start =
                    compact::sketch(chain.turns(), &mut rng, &mut share(SKETCH_WORK / starts));
                push::search(
                    start,
                    PushOptions::FAR,
                    &mut best,
                    &mut rng,
                    &mut share(PUSH_WORK / starts),
                );
            }
        }
    } else if !best.is_fewest() {
        let attempts = (WALK_EDGES / edges).clamp(6, 32) as u8;
        if let Some(lengths) =
            walk::search(&typed, attempts, &observer.budget(WorkBudget::UNLIMITED))
        {
            best.offer(lengths);
        }
        let start = SlidingLayout::new(chain.turns(), &best.lengths);
        push::search(start, PushOptions::NEAR, &mut best, &mut rng, &mut share(PUSH_WORK));
    }
    push::polish(&mut best, &mut share(POLISH_WORK));
    if edges <= SOMETIMES_PROVED {
        let work = if typed.longest <= ALWAYS_PROVED { WorkBudget::UNLIMITED } else { EXACT_WORK };
        exact::search(&mut best, &mut observer.budget(work));
    }
    best.layout()
}

/// Returns a lower bound on the number of changed edges. It counts sections of the chain that each
/// collide with themselves and share no edge, because each such section needs its own change.
fn separate_collisions(typed: &RepairInput, budget: &mut WorkBudget) -> usize {
    let mut partial = PartialLayout::new();
    let (mut start, mut collisions) = (0, 0);
    while partial.extend(&typed.headings[start..], &typed.lengths[start..], budget).is_some() {
        collisions += 1;
        start += partial.edges() + 1;
        partial.truncate(0);
    }
    collisions
}
