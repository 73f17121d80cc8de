//! The memo of the recursive function `best`, which records the calls that have returned.
//!
//! A long lock has millions of calls, so the memo does not list them all. The choices of any one
//! call lead to every possible call with the next `d`. So once a call has returned, the memo holds
//! every call with a greater `d`, and one number is enough to record that.

use super::call::{Call, base_depth};
use crate::lock::Lock;
use crate::text::{count, joined};

/// The set of calls of `best` that have returned, stored in a compact form.
#[derive(Debug, PartialEq)]
pub struct Memo {
    /// The memo holds every call whose `d` is at least this.
    complete_from: usize,
    /// The calls in the memo whose `d` is below `complete_from`, each with its answer. The most
    /// recent call is last.
    entries: Vec<(Call, usize)>,
}

/// Returns how many distinct calls have a `d` of at least `from`. `from` must not be 0.
pub fn calls_from(lock: &Lock, from: usize) -> usize {
    let choices = |settled| Call::untouched(lock, settled).choice_count(lock);
    // A group of discs cannot extend past the end of the lock, so the deepest level may have fewer
    // calls than the other levels.
    let last = base_depth(lock);
    last.checked_sub(from).map_or(0, |levels| levels * choices(0) + choices(last - 1))
}

impl Memo {
    pub fn new(lock: &Lock) -> Self {
        Self { complete_from: base_depth(lock) + 1, entries: Vec::new() }
    }

    pub fn contains(&self, call: &Call) -> bool {
        call.settled >= self.complete_from || self.entries.iter().any(|(stored, _)| stored == call)
    }

    pub fn store(&mut self, call: &Call, answer: usize) {
        if !self.contains(call) {
            self.complete_from = self.complete_from.min(call.settled + 1);
            self.entries.retain(|(stored, _)| stored.settled < self.complete_from);
            self.entries.push((call.clone(), answer));
        }
    }

    pub fn len(&self, lock: &Lock) -> usize {
        self.len_after_finishing(lock, self.complete_from - 1)
    }

    /// Returns how many calls the memo will hold just before a call with `d = settled` returns.
    pub fn len_after_finishing(&self, lock: &Lock, settled: usize) -> usize {
        let kept = self.entries.iter().filter(|(stored, _)| stored.settled <= settled);
        kept.count() + calls_from(lock, self.complete_from.min(settled + 1))
    }

    /// Returns the memo's contents as text. At most `listed` entries are written out, starting with
    /// the most recent.
    pub fn describe(&self, lock: &Lock, listed: usize) -> String {
        let latest = self.entries.iter().rev().take(listed);
        let entries = latest.map(|(call, answer)| format!("{}: {answer}", call.key(lock)));
        let more = if listed < self.entries.len() { ", …" } else { "" };
        let (from, last) = (self.complete_from, base_depth(lock));
        let others = match calls_from(lock, from) {
            0 => String::new(),
            calls if from == last => format!(", and the {} with d = {last}", count(calls, "call")),
            calls => format!(", and the {calls} calls with d = {from} to {last}"),
        };
        format!("memo = {{{}{more}}}{others}", joined(entries, ", "))
    }
}
