//! An exact, depth-first search that tries every repair of a short chain.
//!
//! Each suffix of the chain must be simple by itself. So the number of changes that a suffix needs
//! alone is a lower bound on the changes that any repair must make in it. The suffixes are solved
//! from shortest to longest, and each uses the bounds from the shorter ones. The whole chain comes
//! last. Only for the whole chain does the search continue after its first solution, to reduce the
//! total change in length.

use super::{BestRepair, RepairCost, RepairInput};
use crate::chain::layout::observer::WorkBudget;
use crate::chain::layout::partial::PartialLayout;

pub(super) fn search(best: &mut BestRepair, budget: &mut WorkBudget) {
    let edges = best.lengths.len();
    let mut search = RepairSearch {
        typed: best.typed,
        tail_needs: vec![0; edges + 1],
        partial: PartialLayout::new(),
        lengths: best.typed.lengths.to_vec(),
        allowed: 0,
        total_below: 0,
        found: None,
    };
    for start in (0..edges).rev() {
        search.allowed = search.tail_needs[start + 1];
        loop {
            best.lower_bound = best.lower_bound.max(search.allowed);
            // If the best repair so far has this many changes, it already shows that they are
            // enough for every suffix.
            let is_known = search.allowed == best.change.edges;
            search.total_below = if is_known { best.change.total } else { u64::MAX };
            if !is_known || start == 0 {
                search.place_edge(start, RepairCost::default(), start == 0, budget);
            }
            match search.found.take() {
                Some(lengths) if start == 0 => return best.offer(lengths),
                Some(_) => break,
                None if budget.is_spent() => return,
                None if is_known => break,
                None => search.allowed += 1,
            }
        }
        search.tail_needs[start] = search.allowed;
    }
}

/// The state of the depth-first search for a repair.
struct RepairSearch<'a> {
    typed: &'a RepairInput<'a>,
    /// The minimum number of changes that make the suffix starting at each edge simple. An entry is
    /// 0 until it has been computed.
    tail_needs: Vec<usize>,
    partial: PartialLayout,
    lengths: Vec<u32>,
    /// The maximum number of edges that the current search may change.
    allowed: usize,
    /// The search accepts only repairs whose total change in length is less than this.
    total_below: u64,
    found: Option<Vec<u32>>,
}

impl RepairSearch<'_> {
    /// Tries each length for `edge`, starting with the closest to its typed length, and recurses on
    /// the later edges.
    fn place_edge(
        &mut self,
        edge: usize,
        change: RepairCost,
        find_least: bool,
        budget: &mut WorkBudget,
    ) {
        let Some(&typed) = self.typed.lengths.get(edge) else {
            self.found = Some(self.lengths.clone());
            self.total_below = if find_least { change.total } else { 0 };
            return;
        };
        let heading = self.typed.headings[edge];
        let still_needed = self.tail_needs[edge + 1];
        let may_change = change.edges + 1 + still_needed <= self.allowed;
        // Making the first or last edge longer never removes a collision.
        let is_end = self.partial.edges() == 0 || edge + 1 == self.lengths.len();
        let longest = if may_change && !is_end { self.typed.longest } else { typed };
        let free = self
            .partial
            .obstacle(heading, longest, budget)
            .map_or(longest, |obstacle| obstacle.distance - 1);

        for length in nearest_first(typed, free) {
            let change = change.plus(typed, length);
            // Each change that is still needed adds at least 1 to the total. The remaining lengths
            // in this loop differ at least as much from the typed one, so stop here.
            if change.edges + still_needed > self.allowed
                || change.total + still_needed as u64 >= self.total_below
                || budget.is_spent()
            {
                return;
            }
            self.lengths[edge] = length;
            self.partial.push(heading, length);
            self.place_edge(edge + 1, change, find_least, budget);
            self.partial.truncate(self.partial.edges() - 1);
        }
    }
}

/// Returns the lengths from 1 to `most`, in order of increasing distance from `typed`.
fn nearest_first(typed: u32, most: u32) -> impl Iterator<Item = u32> {
    let (mut shorter, mut longer) =
        ((1..=typed.min(most)).rev().peekable(), (typed + 1..=most).peekable());
    std::iter::from_fn(move || match (shorter.peek(), longer.peek()) {
        (Some(short), Some(long)) if long - typed < typed - short => longer.next(),
        (Some(_), _) => shorter.next(),
        (None, _) => longer.next(),
    })
}
