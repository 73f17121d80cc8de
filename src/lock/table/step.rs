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
const VECTOR: usize = 16;
/// The cells that a pass works on at once, all in registers.
const BATCH: usize = 8 * VECTOR;
/// Room for the largest table. A power of two, so that a mask can stand in for a bounds check.
const ROOM: usize = (*Rules::BASES.end() as usize)
    .pow(*Rules::SPANS.end() as u32 - 1)
    .next_power_of_two();

/// The step for one set of rules, with its index arithmetic done in advance.
pub struct Recurrence {
    cells: usize,
    /// The moves that turn one group by each amount.
    costs: Vec<u8>,
    /// For each need of the disc that enters, each cell's value if only the longest group turns.
    longest: Vec<Longest>,
    /// Before each pass but the first, where each cell lay in the layout of the pass before.
    reorders: Vec<Vec<u16>>,
    /// For each cell, the one with every need negated.
    opposites: Vec<u16>,
}

/// For each cell: the cell of the next table that the turn leads to, and what the turn costs.
struct Longest {
    leads_to: Vec<u16>,
    costs: Vec<u8>,
}

/// Working space for [`Recurrence::step`]. Nothing in it carries over from one step to the next.
pub struct Scratch {
    table: [u8; ROOM],
    /// The table twice over, so that each rotation is a plain slice.
    doubled: [u8; 2 * ROOM],
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            table: [0; ROOM],
            doubled: [0; 2 * ROOM],
        })
    }

    /// Lays the table out anew, a whole vector at a time.
    fn gather(&mut self, from: &[u16]) {
        for (cells, from) in self
            .doubled
            .as_chunks_mut::<VECTOR>()
            .0
            .iter_mut()
            .zip(from.as_chunks::<VECTOR>().0)
        {
            for lane in 0..VECTOR {
                cells[lane] = self.table[usize::from(from[lane]) % ROOM];
            }
        }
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
        let widest: Vec<_> = layout(width).collect();
        let longest = |need: u8| {
            let turn = |window: Window| {
                let rest = window.after(rules, span, window.0[0]).advanced();
                (rest.index(rules, width) as u16, rules.cost(window.0[0]))
            };
            let (leads_to, costs) = widest
                .iter()
                .map(|window| turn(window.with(width, need)))
                .unzip();
            Longest {
                leads_to: padded(leads_to),
                costs: padded(costs),
            }
        };
        Self {
            cells: widest.len(),
            opposites: Window::all(rules, width)
                .map(|window| {
                    Window(window.0.map(|need| rules.need(need, 0))).index(rules, width) as u16
                })
                .collect(),
            costs: (0..rules.base()).map(|need| rules.cost(need)).collect(),
            longest: (0..rules.base()).map(longest).collect(),
            reorders: (1..width)
                .rev()
                .map(|group| {
                    padded(
                        layout(group)
                            .map(|window| cell_in_layout(group + 1, window))
                            .collect(),
                    )
                })
                .collect(),
        }
    }

    /// The table beyond the last disc, where nothing is left to do. Tables are padded to whole vectors.
    pub fn past_the_end(&self) -> Vec<u8> {
        padded(vec![0; self.cells])
    }

    /// The need that lies as far the other way round.
    pub fn opposite(&self, need: u8) -> u8 {
        if need == 0 {
            0
        } else {
            self.costs.len() as u8 - need
        }
    }

    /// The table of the lock in which every need is the opposite.
    pub fn twin(&self, table: &[u8]) -> Vec<u8> {
        let mut twin = table.to_vec();
        twin.iter_mut()
            .zip(&self.opposites)
            .for_each(|(cell, &from)| *cell = table[usize::from(from)]);
        twin
    }

    /// The table before `next`, given the `need` of the farthest disc that a move from here reaches.
    ///
    /// Also returns the table's minimum, having taken it out of every cell: what is left stays
    /// small, and repeats from disc to disc.
    pub fn step<'a>(&self, next: &[u8], need: u8, scratch: &'a mut Scratch) -> (&'a [u8], u8) {
        let longest = &self.longest[usize::from(need)];
        scratch.table[..next.len()].copy_from_slice(next);
        scratch.gather(&longest.leads_to);
        for (cell, &cost) in scratch.doubled.iter_mut().zip(&longest.costs) {
            *cell = cell.wrapping_add(cost);
        }
        self.let_group_turn(scratch);
        for reorder in &self.reorders {
            scratch.gather(reorder);
            self.let_group_turn(scratch);
        }

        let table = &mut scratch.table[..next.len()];
        table[self.cells..].fill(u8::MAX);
        let least = table.iter().copied().fold(u8::MAX, u8::min);
        table
            .iter_mut()
            .for_each(|cell| *cell = cell.wrapping_sub(least));
        table[self.cells..].fill(0);
        (table, least)
    }

    /// One pass: the best of turning the group by each amount, and then going on as gathered.
    fn let_group_turn(&self, Scratch { table, doubled }: &mut Scratch) {
        doubled.copy_within(..self.cells, self.cells);
        // With span 1 there is one cell and no shorter group, so every turn reads that cell.
        let row = self.cells / self.costs.len();
        for (batch, out) in table.as_chunks_mut::<BATCH>().0[..self.cells.div_ceil(BATCH)]
            .iter_mut()
            .enumerate()
        {
            let mut best = [u8::MAX; BATCH];
            // Rotating forward undoes a turn, which costs the same as making it.
            for (turn, &cost) in self.costs.iter().enumerate() {
                let rotated = &doubled[batch * BATCH + turn * row..][..BATCH];
                for (best, &rest) in best.iter_mut().zip(rotated) {
                    *best = (*best).min(rest.wrapping_add(cost));
                }
            }
            *out = best;
        }
    }
}
