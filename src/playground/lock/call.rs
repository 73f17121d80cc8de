//! One call of `best(d, p, q)`: the discs that are settled, and what the next ones need.

use crate::draw::bars::signed;
use crate::lock::recurrence::{self, Way};
use crate::lock::tables::Tables;
use crate::lock::{Lock, Move, Rules};
use crate::playground::widgets::unbroken;
use crate::text::joined;

/// What the course calls the needs in a call, and the turns of 2, 3 and 4 discs.
pub const NEEDS: [&str; 3] = ["p", "q", "r"];
pub const TURNS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, PartialEq, Eq)]
pub struct Call {
    pub settled: usize,
    pub needs: Vec<u8>,
}

/// A call with so many discs settled has two left, or fewer, and answers without calling again.
pub fn depth(lock: &Lock) -> usize {
    lock.discs().saturating_sub(2).max(1)
}

/// The moves that start at this disc, in a plan that goes from left to right.
pub fn from_disc(plan: &[Move], disc: usize) -> &[Move] {
    let before = |disc| plan.partition_point(|step| step.discs().start < disc);
    &plan[before(disc)..before(disc + 1)]
}

/// `d, p, q`
pub fn parameters(rules: Rules) -> String {
    joined(["d"].iter().chain(&NEEDS[..usize::from(rules.span()) - 1]), ", ")
}

impl Call {
    /// Where no group has turned the discs that are left.
    pub fn untouched(lock: &Lock, settled: usize) -> Self {
        Self { settled, needs: lock.needs(settled..settled + usize::from(lock.rules().span()) - 1) }
    }

    pub fn after(&self, way: &Way) -> Self {
        Self { settled: self.settled + 1, needs: way.leaves.clone() }
    }

    /// `(2, -3, +5)`
    pub fn key(&self, lock: &Lock) -> String {
        let needs = self.needs.iter().map(|&need| format!(", {}", signed(lock, need, "0")));
        unbroken(format!("({}{})", self.settled, joined(needs, "")))
    }

    pub fn name(&self, lock: &Lock) -> String {
        format!("best{}", self.key(lock))
    }

    pub fn need(&self, lock: &Lock, disc: usize) -> u8 {
        self.needs.get(disc - self.settled).copied().unwrap_or(lock.need(disc))
    }

    pub fn answer(&self, tables: &Tables) -> usize {
        tables.of(self.settled).best(&self.needs)
    }

    /// How many groups of two or more discs start at its first.
    pub fn groups(&self, lock: &Lock) -> usize {
        self.needs.len().min(lock.discs() - self.settled - 1)
    }

    pub fn way_count(&self, lock: &Lock) -> usize {
        usize::from(lock.rules().base()).pow(self.groups(lock) as u32)
    }

    pub fn way(&self, lock: &Lock, shared: &[u8]) -> Way {
        recurrence::way(lock, self.settled, &self.needs, shared)
    }

    /// The way in which `plan` turns its groups.
    pub fn way_in(&self, lock: &Lock, plan: &[Move]) -> Way {
        let turn = |size: usize| {
            let moves =
                plan.iter().filter(|step| step.discs() == (self.settled..self.settled + size));
            moves.fold(0, |turn, step| lock.rules().turned(turn, step.clicks()))
        };
        self.way(lock, &Vec::from_iter((2..self.groups(lock) + 2).map(turn)))
    }

    /// That of the optimal `plan`, if no other is better here.
    pub fn best_way(&self, lock: &Lock, tables: &Tables, plan: &[Move]) -> Way {
        let planned = self.way_in(lock, from_disc(plan, self.settled));
        let is_best = planned.moves + self.after(&planned).answer(tables) == self.answer(tables);
        if is_best { planned } else { self.ranked(lock, tables).swap_remove(0).0 }
    }

    /// Each way, with the fewest moves after it. The least total is first.
    pub fn ranked(&self, lock: &Lock, tables: &Tables) -> Vec<(Way, usize)> {
        let next = tables.of(self.settled + 1);
        let ways = recurrence::ways(lock, self.settled, &self.needs).into_iter();
        let mut ranked: Vec<_> = ways
            .map(|way| {
                let rest = next.best(&way.leaves);
                (way, rest)
            })
            .collect();
        ranked.sort_by_key(|(way, rest)| (way.moves + rest, way.moves));
        ranked
    }
}
