//! How good somebody's moves are.
//!
//! Moves commute, so a move is not wrong for differing from our plan. It is wrong when it
//! fails to bring the lock one move nearer to open.

use super::table::TableSolver;
use super::{Lock, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The fewest moves that open the lock from its start.
    pub best: usize,
    /// The fewest moves that open the lock after these.
    pub remaining: usize,
    /// The index of the first move that put the optimum out of reach.
    pub first_mistake: Option<usize>,
}

impl Verdict {
    pub fn of(lock: &Lock, moves: &[Move]) -> Self {
        let mut solver = TableSolver::new(lock.rules());
        let mut remaining_after = |made: usize| solver.fewest_moves(&lock.after(&moves[..made]));
        let best = remaining_after(0);
        let remaining = if moves.is_empty() {
            best
        } else {
            remaining_after(moves.len())
        };
        if moves.len() + remaining == best {
            return Self {
                best,
                remaining,
                first_mistake: None,
            };
        }
        // Once out of reach the optimum stays so, which lets bisection find the moment.
        let (mut in_reach, mut lost) = (0, moves.len());
        while lost - in_reach > 1 {
            let made = in_reach.midpoint(lost);
            if made + remaining_after(made) == best {
                in_reach = made;
            } else {
                lost = made;
            }
        }
        Self {
            best,
            remaining,
            first_mistake: Some(in_reach),
        }
    }

    /// The verdict after taking moves back, or adding moves of which only the last can be a mistake.
    /// It costs one solve, where [`Self::of`] may cost twenty.
    pub fn updated(self, lock: &Lock, moves: &[Move]) -> Self {
        let remaining = super::fewest_moves(&lock.after(moves));
        let earlier = self.first_mistake.filter(|&index| index < moves.len());
        let first_mistake =
            earlier.or_else(|| (moves.len() + remaining > self.best).then(|| moves.len() - 1));
        Self {
            remaining,
            first_mistake,
            ..self
        }
    }
}
