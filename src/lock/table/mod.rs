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
mod reorder;
mod step;
mod walk;

use std::cell::OnceCell;
use std::ops::Range;

use super::window::NeedsWindow;
use super::{Lock, Move, Rules};
use lanes::{LANES, RUN_UP};
use memo::{DetachedTable, Memo, TableId};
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
        Self { rules, memo: Memo::new(rules, bytes), choices: OnceCell::new() }
    }

    pub fn fewest_moves(&mut self, lock: &Lock) -> usize {
        let mut table = Memo::PAST_THE_END;
        let mut moves = 0;
        // Under wide rules the tables are large and seldom repeat, and lanes would overrun the memo.
        let blocks = if self.memo.can_hold(lanes::MOST_STEPS) { LANES } else { 1 };
        for stretch in stretches(lock, blocks * BLOCK).rev() {
            if stretch.len() == LANES * BLOCK {
                let added;
                (table, added) = lanes::sweep(&mut self.memo, lock, stretch, table);
                moves += added;
            } else {
                table = self.sweep(lock, stretch, table, |_, added| moves += usize::from(added));
            }
        }
        moves + usize::from(self.memo.cells(table)(NeedsWindow::at_start(lock)))
    }

    /// Reading a block's moves takes the table at its right end. Guessing those, as [`lanes`]
    /// does, saves a sweep of the whole lock; if a guess is wrong, that sweep is made after all.
    pub fn plan(&mut self, lock: &Lock) -> Vec<Move> {
        let mut ends = self.guess_ends(lock);
        loop {
            match self.walk(lock, &ends) {
                Some(plan) => return plan,
                None => ends = self.true_ends(lock),
            }
        }
    }

    fn guess_ends(&mut self, lock: &Lock) -> Vec<DetachedTable> {
        let guess = |block: Range<usize>| {
            let run_up = block.end..lock.discs().min(block.end + RUN_UP);
            let table = self.sweep(lock, run_up, Memo::PAST_THE_END, |_, _| {});
            self.memo.save(table)
        };
        stretches(lock, BLOCK).map(guess).collect()
    }

    fn true_ends(&mut self, lock: &Lock) -> Vec<DetachedTable> {
        let mut ends = Vec::new();
        let mut table = Memo::PAST_THE_END;
        for block in stretches(lock, BLOCK).rev() {
            ends.push(self.memo.save(table));
            table = self.sweep(lock, block, table, |_, _| {});
        }
        ends.reverse();
        ends
    }

    /// The plan, if each block starts with the table that the one before was taken to end with.
    /// The last block's end is always true, so then all are.
    fn walk(&mut self, lock: &Lock, ends: &[DetachedTable]) -> Option<Vec<Move>> {
        let mut plan = Vec::new();
        let mut window = NeedsWindow::at_start(lock);
        // Only one block's tables are held at a time, which bounds memory under any rules.
        let mut stages = Vec::new();
        for (index, block) in stretches(lock, BLOCK).enumerate() {
            let end = self.memo.restore(&ends[index]);
            let start =
                self.sweep(lock, block.clone(), end, |next, added| stages.push((next, added)));
            if index > 0 && self.memo.save(start) != ends[index - 1] {
                return None;
            }
            let choices = self.choices.get_or_init(|| Choices::new(self.rules));
            let mut left = self.memo.cells(start)(window);
            for (disc, (next, added)) in block.zip(stages.drain(..).rev()) {
                let after = self.memo.cells(next);
                (window, left) = choices.settle(lock, disc, window, left + added, after, &mut plan);
            }
        }
        Some(plan)
    }

    /// Steps leftward over `block`, reporting the table that each step leaves and the moves added.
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
            let (before, added) = self.memo.step(table, lock.need(disc + reach));
            report(table, added);
            table = before;
        }
        table
    }
}

/// The discs in runs of `size`, the last perhaps shorter.
fn stretches(lock: &Lock, size: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let discs = lock.discs();
    (0..discs.div_ceil(size)).map(move |index| index * size..discs.min((index + 1) * size))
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
    moves + usize::from(table[NeedsWindow::at_start(lock).index(lock.rules(), reach)])
}
