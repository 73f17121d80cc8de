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

use crate::lock::Rules;
use crate::lock::window::Window;

/// Bytes in a vector register on every 64-bit processor.
const LANES: usize = 16;
const MAX_CELLS: usize = (*Rules::BASES.end() as usize).pow(*Rules::SPANS.end() as u32 - 1);

/// The step for one set of rules, with its index arithmetic done in advance.
pub struct Recurrence {
    cells: usize,
    /// The moves that turn one group by each amount.
    costs: Vec<u8>,
    /// For each need of the disc that enters, each cell's value if only the longest group turns.
    longest: Vec<Vec<Lookup>>,
    /// Before each pass but the first, where each cell lay in the layout of the pass before.
    reorders: Vec<Vec<u16>>,
}

#[derive(Clone, Copy)]
struct Lookup {
    cell: u16,
    cost: u8,
}

impl Recurrence {
    pub fn new(rules: Rules) -> Self {
        let span = usize::from(rules.span());
        let width = span - 1;
        // The needs that each cell stands for in the layout for `group`.
        let layout = |group: usize| {
            Window::all(rules, width).map(move |stored| {
                let first = stored.0[0];
                stored
                    .after(rules, group, rules.need(first, 0))
                    .with(0, first)
            })
        };
        let cell_in_layout = |group: usize, window: Window| {
            let first = window.0[0];
            window
                .after(rules, group, first)
                .with(0, first)
                .index(rules, width) as u16
        };
        let look_up = |window: Window| {
            let turn = window.0[0];
            let cell = window
                .after(rules, span, turn)
                .advanced()
                .index(rules, width) as u16;
            Lookup {
                cell,
                cost: rules.cost(turn),
            }
        };
        let widest: Vec<_> = layout(width).collect();
        Self {
            cells: widest.len(),
            costs: (0..rules.base()).map(|need| rules.cost(need)).collect(),
            longest: (0..rules.base())
                .map(|need| {
                    widest
                        .iter()
                        .map(|window| look_up(window.with(width, need)))
                        .collect()
                })
                .collect(),
            reorders: (1..width)
                .rev()
                .map(|group| {
                    layout(group)
                        .map(|window| cell_in_layout(group + 1, window))
                        .collect()
                })
                .collect(),
        }
    }

    /// The table beyond the last disc, where nothing is left to do. Tables are padded to whole vectors.
    pub fn past_the_end(&self) -> Vec<u8> {
        vec![0; self.cells.next_multiple_of(LANES)]
    }

    /// Fills `table` from `next`, given the `need` of the farthest disc that a move from here reaches.
    ///
    /// Returns the table's minimum, having taken it out of every cell: what is left stays small,
    /// and repeats from disc to disc.
    pub fn step(&self, next: &[u8], need: u8, table: &mut [u8]) -> u8 {
        let mut rows = [0; 2 * MAX_CELLS + LANES];
        for (cell, lookup) in rows.iter_mut().zip(&self.longest[usize::from(need)]) {
            *cell = next[usize::from(lookup.cell)].wrapping_add(lookup.cost);
        }
        self.let_group_turn(&mut rows, table);
        for reorder in &self.reorders {
            for (cell, &from) in rows.iter_mut().zip(reorder) {
                *cell = table[usize::from(from)];
            }
            self.let_group_turn(&mut rows, table);
        }

        table[self.cells..].fill(u8::MAX);
        let least = table.iter().copied().fold(u8::MAX, u8::min);
        table
            .iter_mut()
            .for_each(|cell| *cell = cell.wrapping_sub(least));
        table[self.cells..].fill(0);
        least
    }

    /// One pass: the best of turning the group by each amount, and then going on as `rows` says.
    fn let_group_turn(&self, rows: &mut [u8], table: &mut [u8]) {
        // A second copy turns each rotation into a plain slice.
        rows.copy_within(..self.cells, self.cells);
        // With span 1 there is one cell and no shorter group, so every turn reads that cell.
        let row = self.cells / self.costs.len();
        // Rotating forward undoes a turn, which costs the same as making it.
        for (vector, out) in table.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut best = [u8::MAX; LANES];
            for (turn, &cost) in self.costs.iter().enumerate() {
                let rotated = &rows[vector * LANES + turn * row..][..LANES];
                for (best, &rest) in best.iter_mut().zip(rotated) {
                    *best = (*best).min(rest.wrapping_add(cost));
                }
            }
            *out = best;
        }
    }
}
