//! The table solver. It is exact, and its time is linear in the number of discs.
//!
//! The order of the moves does not matter, so a plan can be sorted by the disc at which each move
//! starts. The moves that start to the left of a disc can reach that disc and the next `span - 2`,
//! but no further. The rest of the plan therefore depends only on the needs of those few discs. A
//! disc's *table* holds the minimum number of remaining moves for each combination of those needs,
//! so it summarises the whole lock from that disc on.
//!
//! [`step`] computes a disc's table from the table of its right neighbour. [`memo`] caches those
//! steps, because the same tables occur again and again. This file runs the steps from right to
//! left (a *sweep*) to count the moves, and uses [`lanes`] to do that faster on a long lock.
//! [`walk`] then builds the plan from the tables, from left to right.
//!
//! This solver lets a move extend past the right end of the lock, where the needs do not matter.
//! Shortening such a move to fit gives a legal move with the same effect. So the count is exact,
//! and the plan contains the shortened moves.

mod lanes;
mod memo;
mod reorder;
mod step;
mod walk;

use std::cell::OnceCell;
use std::ops::Range;

use super::window::NeedsWindow;
use super::{Lock, Move, Rules};
use lanes::{LANES, WARM_UP_DISCS};
use memo::{DetachedTable, Memo, TableId};
pub use step::{StepScratch, TableStep};
use walk::Choices;

/// The number of discs that are processed as one block. The memo is only cleared between blocks.
const BLOCK: usize = 4096;
/// The memory limit of the memo. Even with the smallest tables, this limit keeps the number of
/// links below 2^24, so a table's id fits in the 24 bits that a cached step has for it.
const MEMO_BYTES: usize = 64 << 20;

/// Solves any number of locks under one set of rules, and reuses its memo between them.
pub struct TableSolver {
    rules: Rules,
    memo: Memo,
    /// The choices for settling a disc. They are built on first use, because only plans need them.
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
        // With a large span, the tables are large and seldom repeat, and a sweep in lanes could
        // overflow the memo. In that case, sweep one block at a time.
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

    /// Returns a shortest plan.
    ///
    /// Finding a block's moves requires the table at the block's right end. Guessing those tables,
    /// as [`lanes`] does, saves one sweep of the whole lock. If a guess is wrong, that sweep is
    /// made after all, and the plan is built again.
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
            let run_up = block.end..lock.discs().min(block.end + WARM_UP_DISCS);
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

    /// Builds the plan, assuming that `ends` holds the table at the right end of each block.
    /// Returns `None` if the table computed at a block's left end differs from the assumed end of
    /// the block before it. The last block's end is always correct, so if none differs, all are
    /// correct.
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

    /// Sweeps over `block` from right to left, and returns the table at its left end. For each
    /// disc, it calls `report` with the table to the right of that disc and the moves that the step
    /// adds.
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

/// Splits the discs into ranges of `size` discs. The last range may be shorter.
fn stretches(lock: &Lock, size: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let discs = lock.discs();
    (0..discs.div_ceil(size)).map(move |index| index * size..discs.min((index + 1) * size))
}

/// Returns the minimum number of moves, without using a memo. This shows the whole method in one
/// loop, and is the baseline for the benchmark.
pub fn fewest_moves_unmemoised(lock: &Lock) -> usize {
    let recurrence = TableStep::new(lock.rules());
    let reach = usize::from(lock.rules().span()) - 1;
    let (mut table, mut scratch) = (recurrence.past_the_end(), StepScratch::new());
    let mut moves = 0;
    for disc in (0..lock.discs()).rev() {
        let (before, added) = recurrence.step(&table, lock.need(disc + reach), &mut scratch);
        table.copy_from_slice(before);
        moves += usize::from(added);
    }
    moves + usize::from(table[NeedsWindow::at_start(lock).index(lock.rules(), reach)])
}
