//! Describes one call of the recursive function `best(d, p, q)`, and the choices that its loop
//! tries. A choice says how far to turn each group of discs that starts at the call's first disc.

use std::collections::HashMap;
use std::ops::Range;

use crate::draw::bars::signed;
use crate::lock::recurrence::{self, Choice};
use crate::lock::{Lock, Move, Rules};
use crate::playground::widgets::unbroken;
use crate::text::joined;

/// The names that the pseudocode gives to a call's needs. [`TURNS`] holds its names for the turns
/// of the groups of 2, 3 and 4 discs.
pub const NEEDS: [&str; 3] = ["p", "q", "r"];
pub const TURNS: [&str; 3] = ["a", "b", "c"];

/// The arguments of one call of the recursive function `best`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// The number of discs at the left that show their targets and that no later move turns. The
    /// screen calls this number `d`.
    pub settled: usize,
    /// How far each of the next discs must still turn. Under the usual rules there are two of these
    /// needs, which the screen calls `p` and `q`.
    pub needs: Vec<u8>,
}

/// Returns the value of `d` at which `best` stops calling itself. Normally two discs are left at
/// that depth. The result is at least 1, even for a lock of one or two discs, so that the first
/// call always has a choice to show.
pub fn base_depth(lock: &Lock) -> usize {
    lock.discs().saturating_sub(2).max(1)
}

/// Returns the parameter list of `best` under these rules, such as `d, p, q`.
pub fn parameters(rules: Rules) -> String {
    joined(["d"].iter().chain(&NEEDS[..usize::from(rules.span()) - 1]), ", ")
}

/// The total turn that a plan gives to each group of neighbouring discs.
pub struct GroupTurns(HashMap<Range<usize>, u8>);

impl GroupTurns {
    pub fn of(plan: &[Move], rules: Rules) -> Self {
        let mut turns = HashMap::new();
        for step in plan {
            let turn = turns.entry(step.discs()).or_default();
            *turn = rules.turned(*turn, step.clicks());
        }
        Self(turns)
    }

    /// Returns the choice that the plan makes in this call: the turn of each group of two or more
    /// discs that starts at the call's first disc. The screen calls these `a`, `b` and `c`.
    pub fn in_call(&self, call: &Call, lock: &Lock) -> Vec<u8> {
        let groups = (0..call.groups(lock)).map(|group| call.settled..call.settled + group + 2);
        groups.map(|discs| self.0.get(&discs).copied().unwrap_or(0)).collect()
    }
}

impl Call {
    /// Returns the call in which `settled` discs are settled, and no move has turned any later
    /// disc.
    pub fn untouched(lock: &Lock, settled: usize) -> Self {
        Self { settled, needs: lock.needs(settled..settled + usize::from(lock.rules().span()) - 1) }
    }

    /// Returns the recursive call that this call makes when it tries `choice`.
    pub fn after(&self, choice: &Choice) -> Self {
        Self { settled: self.settled + 1, needs: choice.needs_left.clone() }
    }

    /// Returns the call's arguments as text, such as `(2, -3, +5)`.
    pub fn key(&self, lock: &Lock) -> String {
        let needs = self.needs.iter().map(|&need| format!(", {}", signed(lock, need, "0")));
        unbroken(format!("({}{})", self.settled, joined(needs, "")))
    }

    pub fn name(&self, lock: &Lock) -> String {
        format!("best{}", self.key(lock))
    }

    /// Returns how far `disc` must still turn in this call. The disc must not be a settled one.
    pub fn need(&self, lock: &Lock, disc: usize) -> u8 {
        self.needs.get(disc - self.settled).copied().unwrap_or(lock.need(disc))
    }

    /// Returns how many groups of two or more discs start at the first disc that is not settled.
    pub fn groups(&self, lock: &Lock) -> usize {
        self.needs.len().min(lock.discs() - self.settled - 1)
    }

    pub fn choice_count(&self, lock: &Lock) -> usize {
        usize::from(lock.rules().base()).pow(self.groups(lock) as u32)
    }

    /// Returns this call's choice in which the groups of 2, 3 and 4 discs turn by `turns`.
    pub fn choice(&self, lock: &Lock, turns: &[u8]) -> Choice {
        recurrence::choice(lock, self.settled, &self.needs, turns)
    }
}
