//! The combination lock (BOJ 1514): the fewest moves from the current digits to the target.
//!
//! One move turns a few neighbouring discs together, by the same number of clicks, up or down. The
//! order of the moves does not matter, so a solver only has to know each disc's *need*: its target
//! digit minus its current digit, modulo the base. Discs are numbered from 1.
//!
//! ```
//! use lockchain::lock::{self, Lock, Rules};
//!
//! let mut lock = Lock::new(Rules::default(), vec![5, 5, 5], vec![4, 6, 4])?;
//! let plan = lock::solve(&lock);
//! assert_eq!(plan.len(), 2);
//!
//! for step in plan {
//!     lock.apply(step)?;
//! }
//! assert!(lock.is_open());
//! # Ok::<(), lockchain::Error>(())
//! ```

pub(crate) mod dijkstra;
pub(crate) mod greedy;
pub(crate) mod moves;
pub(crate) mod notation;
mod puzzle;
pub(crate) mod recurrence;
mod rules;
pub(crate) mod solver;
pub(crate) mod table;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(test)]
mod view_tests;
pub(crate) mod window;

pub use moves::Move;
pub use puzzle::Lock;
pub use rules::Rules;

use crate::text::Error;

/// The maximum number of discs in one input.
pub(crate) const MAX_DISCS: usize = 10_000_000;
/// The maximum number of discs in an input from the contest's judge.
pub(crate) const JUDGE_DISCS: usize = 100;

/// Returns a shortest list of moves that opens `lock`. The time is linear in the number of discs.
///
/// The moves are ordered by their first disc, and the same lock always gets the same plan.
///
/// ```
/// use lockchain::lock::{self, Rules};
///
/// let locks = lock::parse("000 -> 022", Rules::default())?;
/// let plan = lock::solve(&locks[0]);
/// assert_eq!((plan[0].first(), plan[0].last(), plan[0].clicks()), (2, 3, 2));
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn solve(lock: &Lock) -> Vec<Move> {
    table::TableSolver::new(lock.rules()).plan(lock)
}

/// Returns the number of moves in a shortest plan. This is faster than [`solve`], and its memory
/// use has a fixed limit, however long the lock is.
///
/// ```
/// use lockchain::lock::{self, Rules};
///
/// let locks = lock::parse("555 737", Rules::default())?;
/// assert_eq!(lock::fewest_moves(&locks[0]), 3);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn fewest_moves(lock: &Lock) -> usize {
    table::TableSolver::new(lock.rules()).fewest_moves(lock)
}

/// Parses one or more locks. The text can be in the judge's format (the number of discs, the
/// current digits and the target), `CURRENT TARGET` pairs with or without a count before them, or
/// two lines that hold the current digits and the target.
///
/// # Errors
///
/// Returns an error with a line and column if the text is in none of these formats, or has more
/// than ten million discs.
///
/// ```
/// use lockchain::lock::{self, Rules};
///
/// let locks = lock::parse("3\n555\n464\n", Rules::default())?;
/// assert_eq!(locks[0].target(), [4, 6, 4]);
/// # Ok::<(), lockchain::Error>(())
/// ```
pub fn parse(text: &str, rules: Rules) -> Result<Vec<Lock>, Error> {
    notation::read(text, rules).map(|parsed| parsed.value)
}
