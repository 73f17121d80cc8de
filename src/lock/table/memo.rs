//! Remembers steps. Less its minimum, a table takes few values (tens of thousands under the
//! judge's rules), so on a long lock nearly every step has been made before and is one look-up.
//!
//! Turning down costs what turning up does, so negating every need gives a table's *twin*. Only
//! the lesser of two twins is stored, and each step that is worked out serves both.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::step::{Recurrence, Scratch};
use crate::lock::Rules;
use crate::lock::window::{NeedsWindow, WIDEST};

/// The links that each table has: one for each need.
const NEEDS: usize = *Rules::BASES.end() as usize;

/// A table in the memo, known by where its links start. It lasts until [`Memo::make_room`] forgets.
///
/// A stored table's links are followed by those of its twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(u32);

impl TableId {
    /// Which stored table, and 1 for its twin or 0 for itself.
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

/// A remembered step, packed so that the links stay in cache: the table reached, and the moves added.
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

/// A table that outlasts forgetting: the lesser twin, and which of the two is meant.
#[derive(PartialEq, Eq)]
pub struct DetachedTable {
    lesser: Vec<u8>,
    twin: usize,
}

pub struct Memo {
    rules: Rules,
    recurrence: Recurrence,
    scratch: Box<Scratch>,
    known: TablePool,
    most_stored: usize,
    /// What each disc's need adds to a cell's place in a stored table: for that table, and for its twin.
    offsets: [[[u16; NEEDS]; WIDEST - 1]; 2],
}

/// The lesser of each pair of twins met so far, once.
struct TablePool {
    table_size: usize,
    /// The tables, end to end.
    tables: Vec<u8>,
    /// Each table's number, with part of its hash, so that growing need not read the tables again.
    numbers: HashTable<(u32, u32)>,
    links: Vec<CachedStep>,
}

impl Memo {
    pub const PAST_THE_END: TableId = TableId(0);

    pub fn new(rules: Rules, most_bytes: usize) -> Self {
        let recurrence = Recurrence::new(rules);
        let first = recurrence.past_the_end();
        let most_stored = most_bytes / (first.len() + 2 * NEEDS * size_of::<CachedStep>());
        // Memory costs nothing until it is written, and growing would write it twice.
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
        Self { rules, recurrence, scratch: Scratch::new(), known, most_stored, offsets }
    }

    /// A table, as what it holds for the needs that a window starts with.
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

    /// [`Recurrence::step`], from one table of the memo to another.
    #[inline]
    pub fn step(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        match self.known.links[next.link(need)] {
            CachedStep::UNKNOWN => self.work_out(next, need),
            link => link,
        }
        .unpack()
    }

    /// Steps from the stored one of `next` and its twin, and links both.
    #[cold]
    fn work_out(&mut self, next: TableId, need: u8) -> CachedStep {
        let (from, twin) = next.place();
        let mut needs = [self.rules.need(need, 0); 2];
        needs[twin] = need;
        let from_table = table_in(&self.known.tables, self.known.table_size, from);
        let (_, added) = self.recurrence.step(from_table, needs[0], &mut self.scratch);
        let twins = self.recurrence.twins(&mut self.scratch);
        let order = twins[0].cmp(twins[1]);
        let to = self.known.find_or_add(twins[usize::from(order.is_gt())]);
        // A table that is its own twin is greater on neither side, and so has one id.
        for (side, is_greater) in [order.is_gt(), order.is_lt()].into_iter().enumerate() {
            self.known.links[TableId::at(from, side).link(needs[side])] =
                CachedStep::new(TableId::at(to, is_greater.into()), added);
        }
        self.known.links[next.link(need)]
    }

    /// Whether the tables of so many steps fit once all else is forgotten.
    pub fn can_hold(&self, steps: usize) -> bool {
        steps <= self.most_stored
    }

    /// Forgets all but `keep` if the tables of so many `steps` might not fit. Returns what `keep` is known as now.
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
