//! The layout that changes the fewest edges, and then changes them least.
//!
//! Four searches offer repairs, and the best is kept. [`beam`] mends one collision at a time,
//! which suits a chain that is nearly simple. [`walk`] lays a long tangle afresh in one pass.
//! [`push`] starts from a simple layout, the walk's or a compact one, and gives edges their typed
//! lengths back. [`exact`] tries everything on a short chain.

mod beam;
mod exact;
mod push;
mod walk;

use super::observer::{Budget, Observer};
use super::partial::PartialLayout;
use super::sliding::SlidingLayout;
use super::{Layout, compact, outward};
use crate::chain::Chain;
use crate::chain::geometry::Heading;
use crate::seeded::SeededRng;
use push::PushOptions;

/// Up to this many edges, of up to this length, the exact search runs to its end.
const ALWAYS_PROVED: u32 = 12;
/// Beyond this many edges it would almost never finish.
const SOMETIMES_PROVED: usize = 30;
/// From this many edges, the heuristics get their whole budgets.
const FULL_EFFORT: u64 = 100;
/// Beyond this many edges, the walk is a better start for pushing than a compact layout is.
const LONG_CHAIN: usize = 500;
/// The edges that all walkers together should lay. The fewest walkers may have to lay more.
const WALK_EDGES: usize = 1_600_000;
const BOUND_WORK: u64 = 60_000_000;
const BEAM_WORK: u64 = 100_000_000;
const SKETCH_WORK: u64 = 25_000_000;
const PUSH_WORK: u64 = 150_000_000;
const POLISH_WORK: u64 = 15_000_000;
const EXACT_WORK: u64 = 150_000_000;

/// The chain to repair, as the searches need it.
struct RepairInput<'a> {
    chain: &'a Chain,
    lengths: &'a [u32],
    headings: Vec<Heading>,
    /// The longest that a changed edge may be.
    longest: u32,
}

/// How far a repair is from the typed chain. Fewer edges come first.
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
    /// Proved: no repair changes fewer edges.
    lower_bound: usize,
}

impl BestRepair<'_> {
    /// Keeps `lengths`, which must be simple, if they are better.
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

    // A short chain has few repairs to find, and should not wait for a long one's budget.
    let effort = (edges as u64).min(FULL_EFFORT).pow(2);
    let share = |work: u64| observer.budget(work * effort / FULL_EFFORT.pow(2));
    let mut rng = SeededRng::new(0);
    beam::search(&mut best, &mut share(BEAM_WORK));
    if edges <= LONG_CHAIN {
        // Pushing settles quickly on a short chain, which then gains more from a fresh start.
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
        let walkers = (WALK_EDGES / edges).clamp(6, 32) as u8;
        if let Some(lengths) = walk::search(&typed, walkers, &observer.budget(Budget::UNLIMITED)) {
            best.offer(lengths);
        }
        let start = SlidingLayout::new(chain.turns(), &best.lengths);
        push::search(start, PushOptions::NEAR, &mut best, &mut rng, &mut share(PUSH_WORK));
    }
    push::polish(&mut best, &mut share(POLISH_WORK));
    if edges <= SOMETIMES_PROVED {
        let work = if typed.longest <= ALWAYS_PROVED { Budget::UNLIMITED } else { EXACT_WORK };
        exact::search(&mut best, &mut observer.budget(work));
    }
    best.layout()
}

/// A lower bound: stretches of the chain that share no edge, and each meet themselves, each need a change.
fn separate_collisions(typed: &RepairInput, budget: &mut Budget) -> usize {
    let mut partial = PartialLayout::new();
    let (mut start, mut collisions) = (0, 0);
    while partial.extend(&typed.headings[start..], &typed.lengths[start..], budget).is_some() {
        collisions += 1;
        start += partial.edges() + 1;
        partial.truncate(0);
    }
    collisions
}
