//! Assesses the moves that the user has played: which of them were wasted, and what the best way to
//! continue is. A move is wasted if it does not bring the lock nearer to being open.

use std::sync::Arc;

use super::is_small;
use crate::lock::{self, Lock, Move};
use crate::playground::app::{NoAnswer, Query, QueryContext, State};

/// The result of assessing the moves that the user has played.
pub struct MoveAssessment {
    /// A shortest plan that opens the lock from the position after the user's moves.
    pub rest: Vec<Move>,
    /// The indices of the user's wasted moves, in increasing order.
    pub wasted: Vec<usize>,
}

pub fn assess(state: &State) -> Result<Arc<MoveAssessment>, NoAnswer> {
    state.ask(AssessMoves {
        lock: Arc::clone(&state.lock().puzzle),
        moves: Arc::clone(&state.lock().moves),
    })
}

/// A query that assesses the moves that the user has played on a lock.
#[derive(Clone, PartialEq)]
struct AssessMoves {
    lock: Arc<Lock>,
    moves: Arc<Vec<Move>>,
}

/// The best score that is still possible after the user's first `made` moves. `total` counts those
/// moves, plus the fewest further moves that open the lock.
#[derive(Clone, Copy)]
struct BestTotal {
    made: usize,
    total: usize,
}

impl AssessMoves {
    fn best_total(&self, made: usize) -> BestTotal {
        BestTotal { made, total: made + lock::fewest_moves(&self.lock.after(&self.moves[..made])) }
    }
}

impl Query for AssessMoves {
    type Answer = MoveAssessment;

    fn is_instant(&self) -> bool {
        is_small(&self.lock, self.moves.len() + 2)
    }

    /// Finds a shortest way to continue, and then the wasted moves. The best possible total never
    /// falls as moves are made, and a move is wasted exactly when it raises that total. So a binary
    /// search can find the wasted moves without solving the lock after every move.
    fn answer(&self, running: &QueryContext<MoveAssessment>) -> MoveAssessment {
        let rest = lock::solve(&self.lock.after(&self.moves));
        running.report(|| MoveAssessment { rest: rest.clone(), wasted: Vec::new() });

        let end = BestTotal { made: self.moves.len(), total: self.moves.len() + rest.len() };
        let mut stretches = vec![(self.best_total(0), end)];
        let mut wasted = Vec::new();
        while let Some((from, to)) = stretches.pop() {
            if from.total == to.total || running.is_cancelled() {
                continue;
            }
            if from.made + 1 == to.made {
                wasted.push(from.made);
            } else {
                let middle = self.best_total(from.made.midpoint(to.made));
                stretches.extend([(middle, to), (from, middle)]);
            }
        }
        MoveAssessment { rest, wasted }
    }
}
