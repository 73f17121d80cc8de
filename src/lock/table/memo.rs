//! Remembers steps. Less its minimum, a table takes few values (tens of thousands under the
//! judge's rules), so on a long lock nearly every step has been made before and is one look-up.
//!
//! Turning down costs what turning up does, so negating every need gives a table's *twin*. Each
//! step that is worked out is remembered for the twins too, which saves misses.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::step::{Recurrence, Scratch};
use crate::lock::Rules;

/// The links that each table has: one for each need.
const NEEDS: usize = *Rules::BASES.end() as usize;

/// A table in the memo, known by where its links start. It lasts until [`Memo::make_room`] forgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(u32);

/// A remembered step, packed so that the links stay in cache: the table reached, and the moves added.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link(u32);

impl Link {
    const UNKNOWN: Self = Self(u32::MAX);

    fn new(table: TableId, added: u8) -> Self {
        Self(table.0 << 8 | u32::from(added))
    }

    fn unpack(self) -> (TableId, u8) {
        (TableId(self.0 >> 8), self.0 as u8)
    }
}

pub struct Memo {
    recurrence: Recurrence,
    scratch: Box<Scratch>,
    known: Known,
    most_tables: usize,
}

/// Each table met so far, once.
struct Known {
    table_size: usize,
    /// The tables, end to end.
    tables: Vec<u8>,
    /// With part of each table's hash, so that growing need not read the tables again.
    ids: HashTable<(TableId, u32)>,
    links: Vec<Link>,
    twins: Vec<TableId>,
}

impl Memo {
    pub const PAST_THE_END: TableId = TableId(0);

    pub fn new(recurrence: Recurrence, most_bytes: usize) -> Self {
        let first = recurrence.past_the_end();
        let mut known = Known {
            table_size: first.len(),
            tables: Vec::new(),
            ids: HashTable::new(),
            links: Vec::new(),
            twins: Vec::new(),
        };
        known.id_of(&first, &recurrence);
        let most_tables = most_bytes / (first.len() + NEEDS * size_of::<Link>());
        Self {
            recurrence,
            scratch: Scratch::new(),
            known,
            most_tables,
        }
    }

    pub fn table(&self, id: TableId) -> &[u8] {
        table_in(&self.known.tables, self.known.table_size, id)
    }

    pub fn id_of(&mut self, table: &[u8]) -> TableId {
        self.known.id_of(table, &self.recurrence)
    }

    /// [`Recurrence::step`], from one table of the memo to another.
    #[inline]
    pub fn step(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        match self.known.links[next.0 as usize + usize::from(need)] {
            Link::UNKNOWN => self.work_out(next, need),
            link => link.unpack(),
        }
    }

    #[cold]
    fn work_out(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        let next_table = table_in(&self.known.tables, self.known.table_size, next);
        let (table, added) = self.recurrence.step(next_table, need, &mut self.scratch);
        let id = self.known.id_of(table, &self.recurrence);
        self.known.links[next.0 as usize + usize::from(need)] = Link::new(id, added);
        let twin_link =
            self.known.twin(next).0 as usize + usize::from(self.recurrence.opposite(need));
        self.known.links[twin_link] = Link::new(self.known.twin(id), added);
        (id, added)
    }

    /// Whether the tables of so many steps, with their twins, fit once all else is forgotten.
    pub fn can_hold(&self, steps: usize) -> bool {
        2 * steps <= self.most_tables
    }

    /// Forgets all but `keep` if the tables of so many `steps` might not fit. Returns what `keep` is known as now.
    pub fn make_room(&mut self, keep: TableId, steps: usize) -> TableId {
        if self.known.ids.len() + 2 * steps <= self.most_tables {
            return keep;
        }
        let kept = self.table(keep).to_vec();
        self.known.tables.clear();
        self.known.ids.clear();
        self.known.links.clear();
        self.known.twins.clear();
        self.id_of(&self.recurrence.past_the_end());
        self.id_of(&kept)
    }
}

impl Known {
    fn twin(&self, id: TableId) -> TableId {
        self.twins[id.0 as usize / NEEDS]
    }

    /// A new table is added with its twin, which may be itself.
    fn id_of(&mut self, table: &[u8], recurrence: &Recurrence) -> TableId {
        let id = self.find_or_add(table);
        if self.twins.len() < self.ids.len() {
            let twin = self.find_or_add(&recurrence.twin(table));
            self.twins.push(twin);
            self.twins.resize(self.ids.len(), id);
        }
        id
    }

    fn find_or_add(&mut self, table: &[u8]) -> TableId {
        let hash = FxBuildHasher.hash_one(table) as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(id, other): &(TableId, u32)| {
            other == hash && table_in(&self.tables, self.table_size, id) == table
        };
        let fresh = TableId(self.links.len() as u32);
        let (id, _) = *self
            .ids
            .entry(widened(hash), is_same, |&(_, hash)| widened(hash))
            .or_insert((fresh, hash))
            .get();
        if id == fresh {
            self.tables.extend_from_slice(table);
            self.links.extend([Link::UNKNOWN; NEEDS]);
        }
        id
    }
}

fn table_in(tables: &[u8], size: usize, id: TableId) -> &[u8] {
    &tables[id.0 as usize / NEEDS * size..][..size]
}
