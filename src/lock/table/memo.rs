//! A cache of the steps from one table to the next. After a table's minimum is subtracted from its
//! cells, few different tables occur (tens of thousands under the contest's rules). So on a long
//! lock nearly every step has been computed before, and costs one look-up.
//!
//! A table's *twin* is the table of the same lock with every need negated. Turning down costs the
//! same as turning up, so the twin has the same values in a different order. Only the
//! lexicographically smaller of two twins is stored, and each computed step is cached for both.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::step::{StepScratch, TableStep};
use crate::lock::Rules;
use crate::lock::window::{NeedsWindow, WIDEST};

/// The number of links that each table has: one for each possible need. A link is a [`CachedStep`].
const NEEDS: usize = *Rules::BASES.end() as usize;

/// Identifies a table in the memo by the index of its first link. An id is valid until
/// [`Memo::make_room`] clears the memo.
///
/// A stored table's links are followed by those of its twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(u32);

impl TableId {
    /// Returns the number of the stored table, and 0 if this id means that table or 1 if it means
    /// the twin.
    fn place(self) -> (usize, usize) {
        let number = self.0 as usize / NEEDS;
        (number / 2, number % 2)
    }

    fn at(stored: usize, twin: usize) -> Self {
        Self(((2 * stored + twin) * NEEDS) as u32)
    }

    fn link(self, need: u8) -> usize {
        self.0 as usize + usize::from(need)
    }
}

/// A cached step: the table that it leads to, and the moves that it adds. Both are packed into 32
/// bits so that the links fit in the processor's cache.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CachedStep(u32);

impl CachedStep {
    const UNKNOWN: Self = Self(u32::MAX);

    fn new(table: TableId, added: u8) -> Self {
        Self(table.0 << 8 | u32::from(added))
    }

    fn unpack(self) -> (TableId, u8) {
        (TableId(self.0 >> 8), self.0 as u8)
    }
}

/// A copy of a table that stays valid when the memo is cleared.
#[derive(PartialEq, Eq)]
pub struct DetachedTable {
    /// The cells of the table or of its twin, whichever is lexicographically smaller.
    lesser: Vec<u8>,
    /// 0 if `lesser` is the table itself, or 1 if it is the twin.
    twin: usize,
}

/// The tables seen so far and the steps between them, within a memory limit.
pub struct Memo {
    rules: Rules,
    recurrence: TableStep,
    scratch: Box<StepScratch>,
    known: TablePool,
    most_stored: usize,
    /// The amount that each need adds to a cell's index in a stored table. The array is indexed by
    /// 0 for the stored table or 1 for its twin, then by disc, then by need.
    offsets: [[[u16; NEEDS]; WIDEST - 1]; 2],
}

/// The stored tables. It holds one copy of the smaller of each pair of twins seen so far.
struct TablePool {
    table_size: usize,
    /// The cells of all the tables, concatenated.
    tables: Vec<u8>,
    /// Each table's number and 32 bits of its hash. With the hash stored, resizing this hash table
    /// does not have to read the tables again.
    numbers: HashTable<(u32, u32)>,
    links: Vec<CachedStep>,
}

impl Memo {
    pub const PAST_THE_END: TableId = TableId(0);

    pub fn new(rules: Rules, most_bytes: usize) -> Self {
        let recurrence = TableStep::new(rules);
        let first = recurrence.past_the_end();
        let most_stored = most_bytes / (first.len() + 2 * NEEDS * size_of::<CachedStep>());
        // Reserve the full capacity now. Memory costs nothing until it is written, and growing the
        // vectors later would copy their contents.
        let mut known = TablePool {
            table_size: first.len(),
            tables: Vec::with_capacity(most_stored * first.len()),
            numbers: HashTable::new(),
            links: Vec::with_capacity(most_stored * 2 * NEEDS),
        };
        known.find_or_add(&first);
        let width = usize::from(rules.span()) - 1;
        let mut offsets = [[[0; NEEDS]; WIDEST - 1]; 2];
        for (disc, need) in
            (0..width).flat_map(|disc| (0..rules.base()).map(move |need| (disc, need)))
        {
            let window = NeedsWindow::default().with(disc, need);
            for (offsets, window) in offsets.iter_mut().zip([window, window.negated(rules)]) {
                offsets[disc][usize::from(need)] = window.index(rules, width) as u16;
            }
        }
        Self { rules, recurrence, scratch: StepScratch::new(), known, most_stored, offsets }
    }

    /// Returns a function that looks up the value in `table` for the first `span - 1` needs of a
    /// window.
    pub fn cells(&self, table: TableId) -> impl Fn(NeedsWindow) -> u8 {
        let (stored, twin) = table.place();
        let table = table_in(&self.known.tables, self.known.table_size, stored);
        move |NeedsWindow(needs)| {
            let offsets = self.offsets[twin].iter().zip(needs);
            table[offsets
                .map(|(offsets, need)| usize::from(offsets[usize::from(need)]))
                .sum::<usize>()]
        }
    }

    pub fn save(&self, table: TableId) -> DetachedTable {
        let (stored, twin) = table.place();
        DetachedTable {
            lesser: table_in(&self.known.tables, self.known.table_size, stored).to_vec(),
            twin,
        }
    }

    pub fn restore(&mut self, saved: &DetachedTable) -> TableId {
        TableId::at(self.known.find_or_add(&saved.lesser), saved.twin)
    }

    /// Works like [`TableStep::step`], but takes and returns table ids, and caches the result.
    #[inline]
    pub fn step(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        match self.known.links[next.link(need)] {
            CachedStep::UNKNOWN => self.compute_step(next, need),
            link => link,
        }
        .unpack()
    }

    /// Computes a step that is not cached yet. It steps from whichever of `next` and its twin is
    /// stored, and caches the result for both.
    #[cold]
    fn compute_step(&mut self, next: TableId, need: u8) -> CachedStep {
        let (from, twin) = next.place();
        let mut needs = [self.rules.need(need, 0); 2];
        needs[twin] = need;
        let from_table = table_in(&self.known.tables, self.known.table_size, from);
        let (_, added) = self.recurrence.step(from_table, needs[0], &mut self.scratch);
        let twins = self.recurrence.twins(&mut self.scratch);
        let order = twins[0].cmp(twins[1]);
        let to = self.known.find_or_add(twins[usize::from(order.is_gt())]);
        // If a table equals its twin, `is_greater` is false both times, so the table has only one
        // id.
        for (side, is_greater) in [order.is_gt(), order.is_lt()].into_iter().enumerate() {
            self.known.links[TableId::at(from, side).link(needs[side])] =
                CachedStep::new(TableId::at(to, is_greater.into()), added);
        }
        self.known.links[next.link(need)]
    }

    /// Returns true if an empty memo has room for the tables that `steps` steps could create.
    pub fn can_hold(&self, steps: usize) -> bool {
        steps <= self.most_stored
    }

    /// Clears the memo, except for the table `keep`, if `steps` more tables might not fit. Returns
    /// the id of `keep`, which may have changed.
    pub fn make_room(&mut self, keep: TableId, steps: usize) -> TableId {
        if self.can_hold(self.known.numbers.len() + steps) {
            return keep;
        }
        let kept = self.save(keep);
        self.known.tables.clear();
        self.known.numbers.clear();
        self.known.links.clear();
        self.known.find_or_add(&self.recurrence.past_the_end());
        self.restore(&kept)
    }
}

impl TablePool {
    fn find_or_add(&mut self, table: &[u8]) -> usize {
        let hash = FxBuildHasher.hash_one(table) as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(stored, other): &(u32, u32)| {
            other == hash && table_in(&self.tables, self.table_size, stored as usize) == table
        };
        let fresh = self.numbers.len() as u32;
        let (stored, _) = *self
            .numbers
            .entry(widened(hash), is_same, |&(_, hash)| widened(hash))
            .or_insert((fresh, hash))
            .get();
        if stored == fresh {
            self.tables.extend_from_slice(table);
            self.links.extend([CachedStep::UNKNOWN; 2 * NEEDS]);
        }
        stored as usize
    }
}

fn table_in(tables: &[u8], size: usize, stored: usize) -> &[u8] {
    &tables[stored * size..][..size]
}
