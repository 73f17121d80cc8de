//! How the moves played by hand stand: which were wasted, and how best to go on.

use std::sync::Arc;

use super::is_small;
use crate::lock::{self, Lock, Move};
use crate::playground::app::{NoAnswer, Query, QueryContext, State};

pub struct Assessment {
    /// A shortest plan from where the moves end.
    pub rest: Vec<Move>,
    /// Indices, in order.
    pub wasted: Vec<usize>,
}

pub fn assess(state: &State) -> Result<Arc<Assessment>, NoAnswer> {
    state.ask(AssessMoves {
        lock: Arc::clone(&state.lock().puzzle),
        moves: Arc::clone(&state.lock().moves),
    })
}

#[derive(Clone, PartialEq)]
struct AssessMoves {
    lock: Arc<Lock>,
    moves: Arc<Vec<Move>>,
}

/// After so many moves were made, the fewest in all that could still open the lock.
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
    type Answer = Assessment;

    fn is_instant(&self) -> bool {
        is_small(&self.lock, self.moves.len() + 2)
    }

    /// The total in prospect only ever rises, so bisection finds each move that raised it.
    fn answer(&self, running: &QueryContext<Assessment>) -> Assessment {
        let rest = lock::solve(&self.lock.after(&self.moves));
        running.report(|| Assessment { rest: rest.clone(), wasted: Vec::new() });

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
        Assessment { rest, wasted }
    }
}
