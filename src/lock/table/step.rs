//! One step of the recurrence: a disc's table from the table of the disc to its right.
//!
//! With span 3, let `x1`, `x2` and `x3` be the net turns of the groups of 1, 2 and 3 discs that
//! start at this disc, which needs `p`. The next needs `q`, and the one after that `r`:
//!
//! ```text
//! table(p, q) = min over x1 + x2 + x3 = p of
//!               cost(x1) + cost(x2) + cost(x3) + next(q - x2 - x3, r - x3)
//! ```
//!
//! The minimum splits into one pass a group. If only the longest group may turn, it must turn by
//! exactly `p`, so the table is a look-up in `next`. Each shorter group then adds a choice:
//! `table(window) = min over x of cost(x) + table(window after that group turns by x)`.
//!
//! For a pass, the cells are laid out so that turning its group changes only the first
//! coordinate: the group's other needs are stored relative to the first. Turning by `x` then
//! rotates the whole array by `x` rows, and the pass is a few vector instructions a row.

use super::reorder::{Cells, ROOM, Reorder, VECTOR};
use crate::lock::Rules;
use crate::lock::window::NeedsWindow;

/// The cells that a pass works on at once, all in registers.
const BATCH: usize = 8 * VECTOR;

/// The step for one set of rules, with its index arithmetic done in advance.
pub struct Recurrence {
    cells: usize,
    /// The turns of a group, by what they cost, from 0 up. Each is given in cells to rotate by.
    rotations: Vec<Vec<usize>>,
    /// For each need of the disc that enters, each cell's value if only the longest group turns.
    longest: Vec<WidestGroupTurn>,
    /// Before each pass but the first, from the layout of the pass before.
    reorders: Vec<Reorder>,
    /// From a table read backward to its twin.
    negation: Reorder,
}

/// For each cell: the cell of the next table that the turn leads to, and what the turn costs.
struct WidestGroupTurn {
    leads_to: Vec<u16>,
    costs: Vec<u8>,
}

/// Working space for [`Recurrence::step`]. It holds the last table made, and no step reads that.
pub struct Scratch {
    table: Cells,
    /// The table twice over, so that each rotation is a plain slice.
    doubled: Cells,
    twin: Cells,
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { table: [0; 2 * ROOM], doubled: [0; 2 * ROOM], twin: [0; 2 * ROOM] })
    }
}

/// Pads a list with an entry for each cell to whole vectors.
fn padded<T: Clone + Default>(mut cells: Vec<T>) -> Vec<T> {
    cells.resize(cells.len().next_multiple_of(VECTOR), T::default());
    cells
}

impl Recurrence {
    pub fn new(rules: Rules) -> Self {
        let span = usize::from(rules.span());
        let width = span - 1;
        // The needs that each cell stands for in the layout for `group`.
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
            negation: Reorder::new(
                NeedsWindow::all(rules, width)
                    .map(|window| last - window.negated(rules).index(rules, width)),
            ),
            longest: (0..rules.base()).map(longest).collect(),
            reorders: (1..width)
                .rev()
                .map(|group| {
                    Reorder::new(layout(group).map(|window| cell_in_layout(group + 1, window)))
                })
                .collect(),
        }
    }

    /// The table beyond the last disc, where nothing is left to do. Tables are padded to whole vectors.
    pub fn past_the_end(&self) -> Vec<u8> {
        padded(vec![0; self.cells])
    }

    /// The table that the last step made, and its twin: that of the lock with every need negated.
    pub fn twins<'a>(&self, scratch: &'a mut Scratch) -> [&'a [u8]; 2] {
        let Scratch { table, doubled: backward, twin } = scratch;
        let table = &table[..self.cells.next_multiple_of(VECTOR)];
        // Negating reverses a row but for its first cell, so read backward it moves in runs.
        for (to, from) in
            backward.as_chunks_mut().0.iter_mut().zip(table.as_chunks().0.iter().rev())
        {
            *to = u64::from_be_bytes(*from).to_le_bytes();
        }
        self.negation.apply(backward, twin);
        twin[self.cells..table.len()].fill(0);
        [table, &twin[..table.len()]]
    }

    /// The table before `next`, given the `need` of the farthest disc that a move from here reaches.
    ///
    /// Also returns the table's minimum, having taken it out of every cell: what is left stays
    /// small, and repeats from disc to disc.
    pub fn step<'a>(&self, next: &[u8], need: u8, scratch: &'a mut Scratch) -> (&'a [u8], u8) {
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

    /// One pass: the best of turning the group by each amount, and then going on as gathered.
    fn let_group_turn(&self, Scratch { table, doubled, .. }: &mut Scratch) {
        doubled.copy_within(..self.cells, self.cells);
        for (batch, out) in
            table.as_chunks_mut::<BATCH>().0[..self.cells.div_ceil(BATCH)].iter_mut().enumerate()
        {
            let mut best = [u8::MAX; BATCH];
            // Dearest first: each step down in cost adds a move to all the turns before.
            for rotations in self.rotations.iter().rev() {
                best.iter_mut().for_each(|best| *best = best.saturating_add(1));
                // Rotating forward undoes a turn, which costs the same as making it.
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
