//! The names of the three lock solvers, and helpers that solve a list of locks.

use super::Lock;
use super::table::TableSolver;

/// Calls `solve` on each lock, with a table solver for that lock's rules, and returns the results.
/// Consecutive locks with the same rules share one solver, and so share its cache.
pub fn solve_each<'a, T>(
    locks: &'a [Lock],
    mut solve: impl FnMut(&mut TableSolver, &'a Lock) -> T,
) -> impl Iterator<Item = T> {
    let mut shared = None;
    locks.iter().map(move |lock| {
        shared.take_if(|(rules, _)| *rules != lock.rules());
        solve(
            &mut shared.get_or_insert_with(|| (lock.rules(), TableSolver::new(lock.rules()))).1,
            lock,
        )
    })
}

pub fn fewest_moves_of_each(locks: &[Lock]) -> impl Iterator<Item = usize> {
    solve_each(locks, TableSolver::fewest_moves)
}

/// An algorithm that finds a plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solver {
    #[default]
    Table,
    Dijkstra,
    Greedy,
}

impl Solver {
    pub const ALL: [Self; 3] = [Self::Table, Self::Dijkstra, Self::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Dijkstra => "dijkstra",
            Self::Greedy => "greedy",
        }
    }

    /// Returns true if this solver always finds a shortest plan.
    pub fn is_exact(self) -> bool {
        self != Self::Greedy
    }
}
