//! One step of the recurrence, which computes a disc's table from the table of the disc to its
//! right.
//!
//! With span 3, let `x1`, `x2` and `x3` be the net turns of the groups of 1, 2 and 3 discs that
//! start at this disc. This disc needs `p`, the next needs `q`, and the one after that needs `r`:
//!
//! ```text
//! table(p, q) = min over x1 + x2 + x3 = p of
//!               cost(x1) + cost(x2) + cost(x3) + next(q - x2 - x3, r - x3)
//! ```
//!
//! The minimum is computed in one pass for each group. If only the longest group may turn, it turns
//! by exactly `p`, so the table is a look-up in `next`. Each shorter group then adds one pass:
//! `table(window) = min over x of cost(x) + table(window after that group turns by x)`.
//!
//! Before a pass, the cells are arranged so that turning its group changes only the first
//! coordinate: the group's other needs are stored relative to the first need. Turning by `x` then
//! rotates the whole array by `x` rows, so the pass takes only a few vector instructions for each
//! row.

use super::reorder::{CellPermutation, ROOM, TableBuffer, VECTOR};
use crate::lock::Rules;
use crate::lock::window::NeedsWindow;

/// The number of cells that a pass processes at once. They all fit in vector registers.
const BATCH: usize = 8 * VECTOR;

/// Computes steps under one set of rules, using index arithmetic that is done in advance.
pub struct TableStep {
    cells: usize,
    /// The possible turns of a group, indexed by their cost in moves. Each turn is stored as the
    /// number of cells by which it rotates the table.
    rotations: Vec<Vec<usize>>,
    /// How to compute each cell if only the longest group turns. There is one entry for each need
    /// of the farthest disc in that group.
    longest: Vec<WidestGroupTurn>,
    /// The permutations that convert the cell order of one pass to the cell order of the next.
    reorders: Vec<CellPermutation>,
    /// The permutation that converts a reversed table to its twin, which is the table with every
    /// need negated.
    negation: CellPermutation,
}

/// The effect of turning only the longest group. For each cell, it holds the cell of the next table
/// that the turn leads to, and the cost of the turn.
struct WidestGroupTurn {
    leads_to: Vec<u16>,
    costs: Vec<u8>,
}

/// Working buffers for [`TableStep::step`]. They hold the most recently computed table, but no
/// later step depends on their contents.
pub struct StepScratch {
    table: TableBuffer,
    /// Two consecutive copies of the table, so that each rotation of it is an ordinary slice.
    doubled: TableBuffer,
    twin: TableBuffer,
}

impl StepScratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { table: [0; 2 * ROOM], doubled: [0; 2 * ROOM], twin: [0; 2 * ROOM] })
    }
}

/// Pads a list that has one entry for each cell, so that its length is a multiple of [`VECTOR`].
fn padded<T: Clone + Default>(mut cells: Vec<T>) -> Vec<T> {
    cells.resize(cells.len().next_multiple_of(VECTOR), T::default());
    cells
}

impl TableStep {
    pub fn new(rules: Rules) -> Self {
        let span = usize::from(rules.span());
        let width = span - 1;
        // Lists the needs that each cell represents, in the cell order of the pass for `group`.
        let layout = |group: usize| {
            NeedsWindow::all(rules, width).map(move |stored| {
                let first = stored.0[0];
                stored.after(rules, group, rules.need(first, 0)).with(0, first)
            })
        };
        let cell_in_layout = |group: usize, window: NeedsWindow| {
            let first = window.0[0];
            window.after(rules, group, first).with(0, first).index(rules, width)
        };
        let widest: Vec<_> = layout(width).collect();
        let longest = |need: u8| {
            let turn = |window: NeedsWindow| {
                let rest = window.after(rules, span, window.0[0]).advanced();
                (rest.index(rules, width) as u16, rules.cost(window.0[0]))
            };
            let (leads_to, costs) =
                widest.iter().map(|window| turn(window.with(width, need))).unzip();
            WidestGroupTurn { leads_to: padded(leads_to), costs: padded(costs) }
        };
        let cells = widest.len();
        // With span 1 there is one cell and no shorter group, so every turn reads that cell.
        let row = cells / usize::from(rules.base());
        let rotations = |cost: u8| {
            let turns = (0..rules.base()).filter(|&turn| rules.cost(turn) == cost);
            turns.map(|turn| usize::from(turn) * row).collect()
        };
        let last = cells.next_multiple_of(VECTOR) - 1;
        Self {
            cells,
            rotations: (0..=rules.cost(rules.base() / 2)).map(rotations).collect(),
            negation: CellPermutation::new(
                NeedsWindow::all(rules, width)
                    .map(|window| last - window.negated(rules).index(rules, width)),
            ),
            longest: (0..rules.base()).map(longest).collect(),
            reorders: (1..width)
                .rev()
                .map(|group| {
                    CellPermutation::new(
                        layout(group).map(|window| cell_in_layout(group + 1, window)),
                    )
                })
                .collect(),
        }
    }

    /// Returns the table past the last disc. It is all zeros, because no moves remain. Like every
    /// table, it is padded to a multiple of [`VECTOR`] cells.
    pub fn past_the_end(&self) -> Vec<u8> {
        padded(vec![0; self.cells])
    }

    /// Returns the table that the last step computed, and its twin. The twin is the table of the
    /// same lock with every need negated.
    pub fn twins<'a>(&self, scratch: &'a mut StepScratch) -> [&'a [u8]; 2] {
        let StepScratch { table, doubled: backward, twin } = scratch;
        let table = &table[..self.cells.next_multiple_of(VECTOR)];
        // Negation reverses each row, except for the row's first cell. So reverse the whole table
        // first, and the remaining permutation can copy runs of consecutive cells.
        for (to, from) in
            backward.as_chunks_mut().0.iter_mut().zip(table.as_chunks().0.iter().rev())
        {
            *to = u64::from_be_bytes(*from).to_le_bytes();
        }
        self.negation.apply(backward, twin);
        twin[self.cells..table.len()].fill(0);
        [table, &twin[..table.len()]]
    }

    /// Returns a disc's table, given the table `next` of the disc to its right. `need` is the need
    /// of the farthest disc that a move starting at this disc can reach.
    ///
    /// Also returns the table's minimum, which has been subtracted from every cell. The values that
    /// remain are small, and the same tables then occur at many discs.
    pub fn step<'a>(&self, next: &[u8], need: u8, scratch: &'a mut StepScratch) -> (&'a [u8], u8) {
        let longest = &self.longest[usize::from(need)];
        let rows = scratch.doubled.as_chunks_mut::<VECTOR>().0;
        for (cells, leads_to) in rows.iter_mut().zip(longest.leads_to.as_chunks::<VECTOR>().0) {
            for (cell, &from) in cells.iter_mut().zip(leads_to) {
                *cell = next[usize::from(from)];
            }
        }
        for (cells, costs) in rows.iter_mut().zip(longest.costs.as_chunks::<VECTOR>().0) {
            *cells = std::array::from_fn(|lane| cells[lane].wrapping_add(costs[lane]));
        }
        self.let_group_turn(scratch);
        for reorder in &self.reorders {
            reorder.apply(&scratch.table, &mut scratch.doubled);
            self.let_group_turn(scratch);
        }

        let table = &mut scratch.table[..next.len()];
        table[self.cells..].fill(u8::MAX);
        let least = table.iter().copied().fold(u8::MAX, u8::min);
        table.iter_mut().for_each(|cell| *cell = cell.wrapping_sub(least));
        table[self.cells..].fill(0);
        (table, least)
    }

    /// Runs the pass for one group. Each cell of `table` becomes the minimum, over all turns of the
    /// group, of the turn's cost plus the cell of `doubled` that the turn leads to.
    fn let_group_turn(&self, StepScratch { table, doubled, .. }: &mut StepScratch) {
        doubled.copy_within(..self.cells, self.cells);
        for (batch, out) in
            table.as_chunks_mut::<BATCH>().0[..self.cells.div_ceil(BATCH)].iter_mut().enumerate()
        {
            let mut best = [u8::MAX; BATCH];
            // Take the most expensive turns first. Each later round adds 1 to the minimum so far,
            // so in the end every turn has been charged its cost.
            for rotations in self.rotations.iter().rev() {
                best.iter_mut().for_each(|best| *best = best.saturating_add(1));
                // Rotating forward gives the opposite turn, which has the same cost.
                for rotation in rotations {
                    let rotated = &doubled[batch * BATCH + rotation % ROOM..][..BATCH];
                    for (best, &rest) in best.iter_mut().zip(rotated) {
                        *best = (*best).min(rest);
                    }
                }
            }
            *out = best;
        }
    }
}
