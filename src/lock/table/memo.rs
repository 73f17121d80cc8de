//! Remembers steps. Less its minimum, a table takes few values (tens of thousands under the
//! judge's rules), so on a long lock nearly every step has been made before and is one look-up.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::step::Recurrence;

/// A table's number in the memo. It lasts until [`Memo::make_room`] forgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(u32);

/// A remembered step, packed so that all links stay in cache: the table reached, and the moves added.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link(u32);

impl Link {
    /// Zero, so that fresh rows of links cost nothing to prepare.
    const UNKNOWN: Self = Self(0);

    fn new(table: TableId, added: u8) -> Self {
        Self(table.0 << 8 | u32::from(added + 1))
    }

    fn unpack(self) -> (TableId, u8) {
        (TableId(self.0 >> 8), (self.0 as u8).wrapping_sub(1))
    }
}

type Links = [Link; *crate::lock::Rules::BASES.end() as usize];

pub struct Memo {
    recurrence: Recurrence,
    most_tables: usize,
    /// The tables, end to end.
    tables: Vec<u8>,
    numbers: HashTable<TableId>,
    /// For each table, a link for each need.
    links: Vec<Links>,
    /// Where a step is worked out; as long as every table.
    draft: Vec<u8>,
}

impl Memo {
    pub const PAST_THE_END: TableId = TableId(0);

    pub fn new(recurrence: Recurrence, most_bytes: usize) -> Self {
        let draft = recurrence.past_the_end();
        let most_tables = most_bytes / (draft.len() + size_of::<Links>());
        let mut memo = Self {
            recurrence,
            most_tables,
            tables: Vec::new(),
            numbers: HashTable::new(),
            links: Vec::new(),
            draft,
        };
        memo.number_draft();
        memo
    }

    pub fn table(&self, id: TableId) -> &[u8] {
        table_in(&self.tables, self.draft.len(), id)
    }

    /// [`Recurrence::step`], by table number.
    #[inline]
    pub fn step(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        match self.links[next.0 as usize][usize::from(need)] {
            Link::UNKNOWN => self.work_out(next, need),
            link => link.unpack(),
        }
    }

    #[cold]
    fn work_out(&mut self, next: TableId, need: u8) -> (TableId, u8) {
        let next_table = table_in(&self.tables, self.draft.len(), next);
        let added = self.recurrence.step(next_table, need, &mut self.draft);
        let table = self.number_draft();
        self.links[next.0 as usize][usize::from(need)] = Link::new(table, added);
        (table, added)
    }

    /// Forgets all but `keep` if `steps` more tables might not fit. Returns the number of `keep`.
    pub fn make_room(&mut self, keep: TableId, steps: usize) -> TableId {
        if self.links.len() + steps <= self.most_tables {
            return keep;
        }
        let kept = self.table(keep).to_vec();
        self.tables.clear();
        self.numbers.clear();
        self.links.clear();
        self.number(&self.recurrence.past_the_end());
        self.number(&kept)
    }

    /// The number of `table`, which is new if the table is.
    pub fn number(&mut self, table: &[u8]) -> TableId {
        self.draft.copy_from_slice(table);
        self.number_draft()
    }

    fn number_draft(&mut self) -> TableId {
        let draft = self.draft.as_slice();
        let table = |id: &TableId| table_in(&self.tables, draft.len(), *id);
        let fresh = TableId(self.links.len() as u32);
        let entry = self.numbers.entry(
            FxBuildHasher.hash_one(draft),
            |id| table(id) == draft,
            |id| FxBuildHasher.hash_one(table(id)),
        );
        let id = *entry.or_insert(fresh).get();
        if id == fresh {
            self.tables.extend_from_slice(draft);
            self.links.push(std::array::from_fn(|_| Link::UNKNOWN));
        }
        id
    }
}

fn table_in(tables: &[u8], size: usize, id: TableId) -> &[u8] {
    &tables[id.0 as usize * size..][..size]
}
