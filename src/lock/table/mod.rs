//! The table solver: exact, and linear in the discs.
//!
//! Moves commute, so sort a plan by the disc at which each move starts. Once the moves that
//! start left of a disc are made, they have touched only that disc and the next `span - 2`.
//! Those few needs are therefore all that the rest of the plan depends on, and a *table* of the
//! fewest moves for each combination of them says everything about the lock from there on.
//!
//! [`step`] makes a disc's table from its right neighbour's. [`memo`] remembers steps, because
//! the same tables keep coming back. This file runs them from right to left for the count,
//! with [`lanes`] to hurry a long lock, and [`walk`] reads the plan off them from left to right.
//!
//! A move may hang off the right end here, where the needs do not matter. Cut at the end, it is
//! still a legal move with the same effect, so the count is exact and the plan is cut to fit.

mod lanes;
mod memo;
mod step;
mod walk;

use std::cell::OnceCell;
use std::ops::Range;

use super::window::Window;
use super::{Lock, Move, Rules};
use lanes::LANES;
use memo::{Memo, TableId};
pub use step::{Recurrence, Scratch};
use walk::Choices;

/// Discs are taken a block at a time, and the memo may forget between blocks.
const BLOCK: usize = 4096;
/// Even the smallest tables then number under the 2^24 links that a link can name.
const MEMO_BYTES: usize = 64 << 20;

/// Solves any number of locks under one set of rules, sharing what it learns.
pub struct TableSolver {
    rules: Rules,
    memo: Memo,
    /// Only plans need these.
    choices: OnceCell<Choices>,
}

impl TableSolver {
    pub fn new(rules: Rules) -> Self {
        Self::with_memo_bytes(rules, MEMO_BYTES)
    }

    pub(super) fn with_memo_bytes(rules: Rules, bytes: usize) -> Self {
        Self {
            rules,
            memo: Memo::new(Recurrence::new(rules), bytes),
            choices: OnceCell::new(),
        }
    }

    pub fn fewest_moves(&mut self, lock: &Lock) -> usize {
        let mut table = Memo::PAST_THE_END;
        let mut moves = 0;
        // Under wide rules the tables are large and seldom repeat, and lanes would overrun the memo.
        let blocks = if self.memo.can_hold(lanes::MOST_STEPS) {
            LANES
        } else {
            1
        };
        for stretch in stretches(lock, blocks * BLOCK).rev() {
            if stretch.len() == LANES * BLOCK {
                let added;
                (table, added) = lanes::sweep(&mut self.memo, lock, stretch, table);
                moves += added;
            } else {
                table = self.sweep(lock, stretch, table, |_, added| moves += usize::from(added));
            }
        }
        moves + usize::from(self.memo.table(table)[first_cell(lock)])
    }

    pub fn plan(&mut self, lock: &Lock) -> Vec<Move> {
        // Keeping only the table at each block's right end bounds memory under any rules.
        let mut block_ends = Vec::new();
        let mut table = Memo::PAST_THE_END;
        for block in stretches(lock, BLOCK).rev() {
            block_ends.push(self.memo.table(table).to_vec());
            if block.start > 0 {
                table = self.sweep(lock, block, table, |_, _| {});
            }
        }

        let mut plan = Vec::new();
        let mut window = Window::at_start(lock);
        let mut tables = Vec::new();
        for (block, end) in stretches(lock, BLOCK).zip(block_ends.iter().rev()) {
            let end_id = self.memo.id_of(end);
            self.sweep(lock, block.clone(), end_id, |table, added| {
                tables.push((table, added))
            });
            let choices = self.choices.get_or_init(|| Choices::new(self.rules));
            for disc in block {
                let Some((table, added)) = tables.pop() else {
                    break;
                };
                let next = tables
                    .last()
                    .map_or(end.as_slice(), |&(next, _)| self.memo.table(next));
                let stage = walk::Stage {
                    disc,
                    table: self.memo.table(table),
                    added,
                    next,
                };
                window = choices.settle(lock, &stage, window, &mut plan);
            }
        }
        plan
    }

    /// Steps leftward over `block`, reporting each disc's table and the moves taken out of it.
    fn sweep(
        &mut self,
        lock: &Lock,
        block: Range<usize>,
        from: TableId,
        mut report: impl FnMut(TableId, u8),
    ) -> TableId {
        let reach = usize::from(self.rules.span()) - 1;
        let mut table = self.memo.make_room(from, block.len());
        for disc in block.rev() {
            let added;
            (table, added) = self.memo.step(table, lock.need(disc + reach));
            report(table, added);
        }
        table
    }
}

/// The discs in runs of `size`, the last perhaps shorter.
fn stretches(lock: &Lock, size: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let discs = lock.discs();
    (0..discs.div_ceil(size)).map(move |index| index * size..discs.min((index + 1) * size))
}

/// Where the first disc's table holds the answer.
fn first_cell(lock: &Lock) -> usize {
    Window::at_start(lock).index(lock.rules(), usize::from(lock.rules().span()) - 1)
}

/// The same count with no memo: the whole method in one loop, and the benchmark's baseline.
pub fn fewest_moves_unmemoised(lock: &Lock) -> usize {
    let recurrence = Recurrence::new(lock.rules());
    let reach = usize::from(lock.rules().span()) - 1;
    let (mut table, mut scratch) = (recurrence.past_the_end(), Scratch::new());
    let mut moves = 0;
    for disc in (0..lock.discs()).rev() {
        let (before, added) = recurrence.step(&table, lock.need(disc + reach), &mut scratch);
        table.copy_from_slice(before);
        moves += usize::from(added);
    }
    moves + usize::from(table[first_cell(lock)])
}
