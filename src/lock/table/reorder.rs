//! Permutes the cells of a table quickly, by copying runs of consecutive cells.

use crate::lock::Rules;

/// The size in bytes of the vector registers that every 64-bit processor has.
pub const VECTOR: usize = 16;
/// A size that is enough for the largest table. It is a power of two, so that a bit mask can
/// replace a bounds check.
pub const ROOM: usize =
    (*Rules::BASES.end() as usize).pow(*Rules::SPANS.end() as u32 - 1).next_power_of_two();

/// A buffer that can hold two copies of the largest table.
pub type TableBuffer = [u8; 2 * ROOM];

/// A permutation of the cells, as runs of consecutive cells. Each pair is the index at which a run
/// starts before the permutation and the index at which it starts after.
pub struct CellPermutation(Vec<(u16, u16)>);

impl CellPermutation {
    /// Creates a permutation. `sources` gives, for each cell of the result, the index to copy from.
    pub fn new(sources: impl Iterator<Item = usize>) -> Self {
        let mut runs: Vec<(u16, u16)> = Vec::new();
        for (to, from) in (0..).zip(sources.map(|from| from as u16)) {
            let goes_on = |&(run_from, run_to): &(u16, u16)| {
                from == run_from + (to - run_to) && usize::from(to - run_to) < VECTOR
            };
            if !runs.last().is_some_and(goes_on) {
                runs.push((from, to));
            }
        }
        Self(runs)
    }

    /// Writes the permuted cells of `before` to `after`. It copies a whole vector for each run,
    /// even a short one, and the next run overwrites the excess.
    pub fn apply(&self, before: &TableBuffer, after: &mut TableBuffer) {
        for &(from, to) in &self.0 {
            let (from, to) = (usize::from(from) % ROOM, usize::from(to) % ROOM);
            after[to..to + VECTOR].copy_from_slice(&before[from..from + VECTOR]);
        }
    }
}
