//! Provides the table of any disc on request, for the views that display the tables.
//!
//! All the tables of a long lock would not fit in memory, so only every 64th is stored. Any other
//! table is computed again from the nearest stored table to its right.

use super::table::{StepScratch, TableStep};
use super::{Lock, Move};

const CHECKPOINT_INTERVAL: usize = 64;

/// One disc's table: for each state at that disc, the minimum number of moves that remain.
#[derive(Clone)]
pub struct CostTable {
    base: usize,
    cells: Vec<u8>,
    /// The table's minimum. It has been subtracted from every entry of `cells`.
    pub least: usize,
}

impl CostTable {
    pub fn best(&self, state: &[u8]) -> usize {
        let cell = state.iter().fold(0, |cell, &need| cell * self.base + usize::from(need));
        self.least + usize::from(self.cells[cell])
    }
}

/// The tables of one lock, of which some are stored and the rest are computed on request.
pub struct CostTables {
    lock: Lock,
    recurrence: TableStep,
    /// The stored tables: those of discs 0, 64, 128, ..., and then the one past the last disc.
    checkpoints: Vec<CostTable>,
}

impl CostTables {
    pub fn new(lock: &Lock) -> Self {
        let recurrence = TableStep::new(lock.rules());
        let mut table = CostTable {
            base: lock.rules().base().into(),
            cells: recurrence.past_the_end(),
            least: 0,
        };
        let mut tables = Self { lock: lock.clone(), recurrence, checkpoints: vec![table.clone()] };
        let mut scratch = StepScratch::new();
        for disc in (0..lock.discs()).rev() {
            table = tables.before(&table, lock.need(disc + tables.reach()), &mut scratch);
            tables
                .checkpoints
                .extend(disc.is_multiple_of(CHECKPOINT_INTERVAL).then(|| table.clone()));
        }
        tables.checkpoints.reverse();
        tables
    }

    /// Returns the table of `disc`, counted from 0. The table one past the last disc is all zeros.
    pub fn of(&self, disc: usize) -> CostTable {
        self.from(disc).swap_remove(0)
    }

    /// Returns a flag for each move of `plan`, which is true if the move is wasted: it does not
    /// reduce the minimum number of moves that remain. The moves must be sorted by first disc.
    pub fn wasted(&self, plan: &[Move]) -> Vec<bool> {
        let (mut lock, mut scratch) = (self.lock.clone(), StepScratch::new());
        let (mut first, mut tables) = (0, Vec::new());
        let mut before = self.of(0).best(&lock.needs(0..self.reach()));
        let judge = |&step: &Move| {
            let disc = step.discs().start;
            if disc + 1 >= first + tables.len() {
                (first, tables) = (disc + 1, self.from(disc + 1));
            }
            lock.turn(step);
            // The move may also have turned the farthest disc that it can reach. This disc's table
            // depends on that disc's need, so the table is computed again.
            let table = self.before(
                &tables[disc + 1 - first],
                lock.need(disc + self.reach()),
                &mut scratch,
            );
            let after = table.best(&lock.needs(disc..disc + self.reach()));
            std::mem::replace(&mut before, after) <= after
        };
        plan.iter().map(judge).collect()
    }

    /// Returns the tables from `disc` up to and including the next stored table.
    fn from(&self, disc: usize) -> Vec<CostTable> {
        let (checkpoints, mut scratch) = (disc.div_ceil(CHECKPOINT_INTERVAL), StepScratch::new());
        let mut tables = vec![self.checkpoints[checkpoints].clone()];
        for disc in (disc..self.lock.discs().min(checkpoints * CHECKPOINT_INTERVAL)).rev() {
            let next = &tables[tables.len() - 1];
            tables.push(self.before(next, self.lock.need(disc + self.reach()), &mut scratch));
        }
        tables.reverse();
        tables
    }

    fn before(&self, next: &CostTable, farthest_need: u8, scratch: &mut StepScratch) -> CostTable {
        let (cells, added) = self.recurrence.step(&next.cells, farthest_need, scratch);
        CostTable { base: next.base, cells: cells.to_vec(), least: next.least + usize::from(added) }
    }

    fn reach(&self) -> usize {
        usize::from(self.lock.rules().span()) - 1
    }
}
