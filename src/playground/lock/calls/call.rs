//! One call of `best(d, p, q)`, and the choices that its loop tries.

use std::collections::HashMap;
use std::ops::Range;

use crate::draw::bars::signed;
use crate::lock::recurrence::{self, Choice};
use crate::lock::{Lock, Move, Rules};
use crate::playground::widgets::unbroken;
use crate::text::joined;

/// The names of a call's needs, and of the turns of 2, 3 and 4 discs together.
pub const NEEDS: [&str; 3] = ["p", "q", "r"];
pub const TURNS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// The number of discs that are settled, which the screen calls `d`.
    pub settled: usize,
    /// What the next discs still need: `p` and `q` under the usual rules.
    pub needs: Vec<u8>,
}

/// The value of `d` at which `best` stops calling itself. Two discs are then left, or fewer in a
/// lock so short that the first call would otherwise have no choices to show.
pub fn base_depth(lock: &Lock) -> usize {
    lock.discs().saturating_sub(2).max(1)
}

/// The parameters of `best` under these rules, such as `d, p, q`.
pub fn parameters(rules: Rules) -> String {
    joined(["d"].iter().chain(&NEEDS[..usize::from(rules.span()) - 1]), ", ")
}

/// How far a plan turns each group of discs, in total.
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

    /// The plan's values of `a` and `b` in this call.
    pub fn in_call(&self, call: &Call, lock: &Lock) -> Vec<u8> {
        let groups = (0..call.groups(lock)).map(|group| call.settled..call.settled + group + 2);
        groups.map(|discs| self.0.get(&discs).copied().unwrap_or(0)).collect()
    }
}

impl Call {
    /// The call for a lock in which no move has touched the discs after the settled ones.
    pub fn untouched(lock: &Lock, settled: usize) -> Self {
        Self { settled, needs: lock.needs(settled..settled + usize::from(lock.rules().span()) - 1) }
    }

    /// The call that this one makes for a choice.
    pub fn after(&self, choice: &Choice) -> Self {
        Self { settled: self.settled + 1, needs: choice.needs_left.clone() }
    }

    /// Its arguments, such as `(2, -3, +5)`.
    pub fn key(&self, lock: &Lock) -> String {
        let needs = self.needs.iter().map(|&need| format!(", {}", signed(lock, need, "0")));
        unbroken(format!("({}{})", self.settled, joined(needs, "")))
    }

    pub fn name(&self, lock: &Lock) -> String {
        format!("best{}", self.key(lock))
    }

    /// What any disc that is not settled still needs.
    pub fn need(&self, lock: &Lock, disc: usize) -> u8 {
        self.needs.get(disc - self.settled).copied().unwrap_or(lock.need(disc))
    }

    /// How many groups of two or more discs start at the first disc that is not settled.
    pub fn groups(&self, lock: &Lock) -> usize {
        self.needs.len().min(lock.discs() - self.settled - 1)
    }

    pub fn choice_count(&self, lock: &Lock) -> usize {
        usize::from(lock.rules().base()).pow(self.groups(lock) as u32)
    }

    /// The choice in which the groups of 2, 3 and 4 discs take these turns.
    pub fn choice(&self, lock: &Lock, turns: &[u8]) -> Choice {
        recurrence::choice(lock, self.settled, &self.needs, turns)
    }
}
