//! Counts the moves for several blocks of a long lock at once. The blocks that are processed side
//! by side are called *lanes*.
//!
//! Each look-up in the memo depends on the one before, so a single sweep mostly waits for memory.
//! But a table hardly depends on discs far to its right: a short warm-up sweep from any table
//! nearly always arrives at the true one. So each lane *guesses* its starting table that way, and
//! all the lanes advance together, which overlaps their waits for memory. A lane's result is used
//! only if its guess equals the table that its right neighbour really ended with. Otherwise the
//! block is swept again, so the count is exact.

use std::ops::Range;

use super::BLOCK;
use super::memo::{Memo, TableId};
use crate::lock::Lock;

pub const LANES: usize = 8;
/// The number of discs in the warm-up sweep that guesses a block's starting table.
pub const WARM_UP_DISCS: usize = 128;
/// An upper bound on the steps in one [`sweep`]. If every guess is wrong, each block is swept
/// twice.
pub const MOST_STEPS: usize = LANES * (2 * BLOCK + WARM_UP_DISCS);

/// The progress of one block's sweep, which started from a guessed table.
#[derive(Clone, Copy)]
struct BlockSweep {
    guess: TableId,
    table: TableId,
    moves: usize,
}

/// Sweeps from right to left over `discs`, which must be `LANES` whole blocks. Returns the table at
/// their left end, and the number of moves that they add.
pub fn sweep(memo: &mut Memo, lock: &Lock, discs: Range<usize>, from: TableId) -> (TableId, usize) {
    let reach = usize::from(lock.rules().span()) - 1;
    let needs = lock.needs(discs.start + reach..discs.end + reach);
    let blocks: &[[u8; BLOCK]] = needs.as_chunks().0;
    let from = memo.make_room(from, MOST_STEPS);

    let mut lanes: [BlockSweep; LANES] = std::array::from_fn(|lane| {
        let guess = blocks
            .get(lane + 1)
            .map_or(from, |next| sweep_one_block(memo, &next[..WARM_UP_DISCS], from).0);
        BlockSweep { guess, table: guess, moves: 0 }
    });
    for disc in (0..BLOCK).rev() {
        for (lane, block) in lanes.iter_mut().zip(blocks) {
            let (table, added) = memo.step(lane.table, block[disc]);
            lane.table = table;
            lane.moves += usize::from(added);
        }
    }
    lanes.iter().zip(blocks).rev().fold((from, 0), |(table, total), (lane, block)| {
        let (table, moves) = if lane.guess == table {
            (lane.table, lane.moves)
        } else {
            sweep_one_block(memo, block, table)
        };
        (table, total + moves)
    })
}

/// Sweeps over one list of needs, without lanes. Returns the last table and the moves added.
fn sweep_one_block(memo: &mut Memo, needs: &[u8], from: TableId) -> (TableId, usize) {
    needs.iter().rev().fold((from, 0), |(table, moves), &need| {
        let (table, added) = memo.step(table, need);
        (table, moves + usize::from(added))
    })
}
